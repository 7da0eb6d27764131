//! The choice of a sequence, which `knights terms` and `knights check` share.

use super::args::{RulesArgs, SimulationArgs};
use crate::game::InputError;
use crate::game::count::{MAX_PIECES, parse_count, parse_count_up_to, parse_signed};
use crate::geometry::CELL_LIMIT;
use crate::sequences::oeis::OeisEntry;
use crate::sequences::{Derived, Listing, NamedSequence};

#[derive(clap::Args)]
pub struct SequenceArgs {
    #[command(flatten)]
    pub rules: RulesArgs,
    /// The cells of this player, counted from 1
    #[arg(long, value_name = "K", group = "listing", value_parser = parse_count)]
    player: Option<u64>,
    /// The cells that stay empty forever
    #[arg(long, group = "listing")]
    empty: bool,
    /// A sequence derived from the game
    #[arg(long, value_name = "KIND", ignore_case = true)]
    derive: Vec<Derivation>,
    /// The index of the first term [default: an A-number's own; 0 by cell and along an axis; otherwise 1]
    #[arg(long, value_name = "I", allow_hyphen_values = true, value_parser = |text: &str| parse_signed(text, MAX_PIECES as i64))]
    offset: Option<i64>,
    /// Look for empty cells only below cell N [default: 1e8, or 100 for each term; fewer with riders]
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_count_up_to(text, CELL_LIMIT))]
    search: Option<u64>,
    #[command(flatten)]
    simulation: SimulationArgs,
}

/// A value of `--derive`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Derivation {
    Listing(Derived),
    /// The first differences of the sequence that the other arguments name.
    FirstDifferences,
}

impl SequenceArgs {
    fn listings(&self) -> impl Iterator<Item = Listing> {
        let player = self.player.map(|player| Listing::Player(player.try_into().unwrap_or(usize::MAX)));
        let derived = self.derive.iter().filter_map(|derivation| match *derivation {
            Derivation::Listing(derived) => Some(Listing::Derived(derived)),
            Derivation::FirstDifferences => None,
        });
        player.into_iter().chain(self.empty.then_some(Listing::Empty)).chain(derived)
    }

    fn listing(&self) -> Option<Listing> {
        self.listings().next()
    }

    /// Whether the user named a game, or what to list of one.
    pub fn names_anything(&self) -> bool {
        self.rules.names_a_game() || self.listing().is_some()
    }

    pub fn sequence(&mut self) -> Result<NamedSequence, InputError> {
        if let [first, second, ..] = self.listings().collect::<Vec<_>>()[..] {
            return Err(InputError::new(format!("{first} cannot be used with {second}: a sequence lists one thing")));
        }
        let differences = self.derive.iter().filter(|&&derivation| derivation == Derivation::FirstDifferences).count();
        if differences > 1 {
            return Err(InputError::new("first-differences is given twice"));
        }
        let has_listing = self.listing().is_some();
        let entry = self.rules.take_entry(has_listing)?;
        let rules = self.rules.scene()?.rules;
        let is_differenced = differences == 1;
        let listing = self.listing().or(is_differenced.then_some(Listing::Player(1)));
        let listing = listing.map(|listing| listing.check(&rules)).transpose()?;
        let SequenceArgs { offset, search, .. } = *self;
        let control = self.simulation.control();
        let mut sequence =
            NamedSequence { rules, listing, offset, is_differenced, search, control, ..Default::default() };
        if let Some(entry) = &entry {
            sequence.take_from(entry);
        }
        Ok(sequence)
    }
}

impl RulesArgs {
    /// Removes an A-number that stands for the players, and refuses whatever would contradict it.
    pub fn take_entry(&mut self, has_listing: bool) -> Result<Option<OeisEntry>, InputError> {
        let [word] = &self.players[..] else { return Ok(None) };
        let with_advice = |error| InputError::new(format!("{error}: `knights terms --list` shows them"));
        let Some(entry) = OeisEntry::find(word).transpose().map_err(with_advice)? else { return Ok(None) };
        self.players.clear();
        let OeisEntry { id, players, .. } = entry;
        if self.names_a_game() {
            return Err(InputError::new(format!(
                "{id} already says who plays ({players}): give either the A-number, or the players and what to list"
            )));
        }
        if has_listing {
            return Err(InputError::new(format!(
                "{id} already says what it lists; for something else, give its players: {players}"
            )));
        }
        Ok(Some(entry))
    }
}
