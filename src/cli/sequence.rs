//! The choice of a sequence, which `knights terms` and `knights check` share.

use anyhow::anyhow;

use super::args::{MemoryArgs, RulesArgs};
use super::progress::ProgressMeter;
use super::shortcut::LawArgs;
use crate::game::count::{MAX_PIECES, parse_count, parse_count_up_to, parse_signed};
use crate::game::{InputError, Rules};
use crate::geometry::CELL_LIMIT;
use crate::play::HeadStart;
use crate::sequences::oeis::OeisEntry;
use crate::sequences::{Cutoffs, Derived, Listing, Query, Shortfall};

#[derive(clap::Args)]
pub struct SequenceArgs {
    #[command(flatten)]
    pub rules: RulesArgs,
    /// The cells of this player, counted from 1
    #[arg(long, value_name = "K", group = "listing", value_parser = parse_count)]
    player: Option<u64>,
    /// The cells that stay empty for ever
    #[arg(long, group = "listing")]
    empty: bool,
    /// A sequence derived from the game
    #[arg(long, value_name = "KIND", ignore_case = true)]
    derive: Vec<Derivation>,
    /// The index of the first term [default: 1, or an A-number's own]
    #[arg(long, value_name = "I", allow_hyphen_values = true, value_parser = |text: &str| parse_signed(text, MAX_PIECES as i64))]
    offset: Option<i64>,
    /// Look for empty cells below this one [default: 1e8, or 100 for each term; fewer among riders]
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_count_up_to(text, CELL_LIMIT))]
    search: Option<u64>,
    #[command(flatten)]
    law: LawArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

/// What `--derive` takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Derivation {
    Listing(Derived),
    /// Of whatever else is named.
    FirstDifferences,
}

/// A sequence as far as the user has named it.
pub struct Sequence {
    pub id: Option<&'static str>,
    pub rules: Rules,
    pub listing: Option<Listing>,
    pub offset: Option<i64>,
    /// What it adds to each term of its listing.
    excess: i64,
    /// Its terms are then the steps from each of those to the next.
    is_differenced: bool,
    search: Option<u64>,
    law: LawArgs,
    memory: u64,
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

    pub fn sequence(&mut self) -> Result<Sequence, InputError> {
        if let [first, second, ..] = self.listings().collect::<Vec<_>>()[..] {
            return Err(InputError::new(format!("{first} cannot be used with {second}: a sequence lists one thing")));
        }
        let differences = self.derive.iter().filter(|&&derivation| derivation == Derivation::FirstDifferences).count();
        if differences > 1 {
            return Err(InputError::new("first-differences is given twice"));
        }
        let entry = self.take_entry()?;
        let rules = self.rules.scene()?.rules;
        let is_differenced = differences == 1;
        let listing = self.listing().or(is_differenced.then_some(Listing::Player(1)));
        let listing = listing.map(|listing| listing.check(&rules)).transpose()?;
        let SequenceArgs { offset, search, law, .. } = *self;
        let memory = self.memory.budget();
        let mut sequence =
            Sequence { id: None, rules, listing, offset, excess: 0, is_differenced, search, law, memory };
        if let Some(entry) = &entry {
            sequence.take_from(entry);
        }
        Ok(sequence)
    }

    /// Removes an A-number that stands for the players, and refuses whatever would contradict it.
    fn take_entry(&mut self) -> Result<Option<OeisEntry>, InputError> {
        let [word] = &self.rules.players[..] else { return Ok(None) };
        let Some(entry) = OeisEntry::find(word).transpose()? else { return Ok(None) };
        self.rules.players.clear();
        let OeisEntry { id, players, .. } = entry;
        if self.rules.names_a_game() {
            return Err(InputError::new(format!(
                "{id} already says who plays ({players}): give either it, or a game with what to list"
            )));
        }
        if self.listing().is_some() {
            return Err(InputError::new(format!(
                "{id} already says what it lists; for something else, give its players: {players}"
            )));
        }
        Ok(Some(entry))
    }
}

impl Sequence {
    /// Becomes the entry's sequence. An offset that the user gave stays.
    pub fn take_from(&mut self, entry: &OeisEntry) {
        let (rules, listing) = entry.game();
        self.id = Some(entry.id);
        self.rules = rules;
        self.listing = Some(listing);
        self.excess = entry.excess();
        self.offset.get_or_insert(entry.offset);
    }

    /// For a sentence.
    pub fn name(&self, listing: Listing) -> String {
        let name = self.id.map_or_else(|| format!("{} ({listing})", self.rules), String::from);
        if self.is_differenced { format!("the first differences of {name}") } else { name }
    }

    /// So many terms after the first `skipped`.
    pub fn terms(
        &self,
        listing: Listing,
        skipped: u64,
        count: u64,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<i64>> + use<>> {
        Ok(with_progress(self.endless(listing, skipped, count)?, count))
    }

    /// The terms after the first `skipped`, without end or until an error. At least `wanted` will be asked for.
    pub fn endless(
        &self,
        listing: Listing,
        skipped: u64,
        wanted: u64,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<i64>> + use<>> {
        // Every piece among riders takes longer than the last, so a search there must stop sooner.
        let has_riders = self.rules.mechanics().has_lines();
        let least = if has_riders { 100_000 } else { 100_000_000 };
        let per_term = if has_riders { 2 } else { 100 };
        let cutoffs = Cutoffs {
            memory: self.memory,
            search: self.search.unwrap_or((skipped + wanted).saturating_mul(per_term).max(least)),
            search_per_term: if self.search.is_some() { 0 } else { per_term },
        };
        let query = Query { rules: &self.rules, listing, skipped, cutoffs };
        let start = if query.needs_every_piece() {
            query.way().without_law("records are counted piece by piece")?;
            HeadStart::none(&self.rules)
        } else {
            self.law.head_start(&self.rules, query.way(), self.memory)?
        };
        let mut progress = ProgressMeter::towards(query.way());
        let Sequence { excess, is_differenced, .. } = *self;
        let mut previous = None;
        Ok(query.terms(start, &mut |done| progress.set(done))?.filter_map(move |term| match term {
            Ok(term) if is_differenced => previous.replace(term).map(|previous| Ok(term - previous)),
            Ok(term) => Some(Ok(term + excess)),
            Err(shortfall) => Some(Err(explain(shortfall))),
        }))
    }
}

fn explain(shortfall: Shortfall) -> anyhow::Error {
    match shortfall {
        Shortfall::Halt(halt) => halt.into(),
        Shortfall::NoneBelow { cell, found } => {
            let amount = if found == 0 { "none".into() } else { format!("only {found}") };
            let advice = if cell < CELL_LIMIT { "--search N looks further" } else { "that is the limit" };
            anyhow!("empty cells: {amount} found below cell {cell}; {advice}")
        }
    }
}

/// The first `count` terms, with a progress bar.
fn with_progress<T>(terms: impl Iterator<Item = T>, count: u64) -> impl Iterator<Item = T> {
    let mut progress = ProgressMeter::new(count, "terms");
    (0..count).zip(terms).map(move |(found, term)| {
        if found % 256 == 0 {
            progress.set(found);
        }
        term
    })
}
