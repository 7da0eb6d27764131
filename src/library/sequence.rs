//! A game's integer sequences.

use strum::IntoEnumIterator;

use super::{Control, Error, parse_count};
use crate::game::count::counted;
use crate::game::{InputError, Rules, quoted};
use crate::sequences::oeis::OeisEntry;
use crate::sequences::{Derived, Listing, NamedSequence};

/// A sequence that `knights terms` can print.
///
/// ```
/// use knights::{Control, Sequence};
///
/// let black = Sequence::oeis("A392177")?;
/// assert_eq!(black.terms(black.first_index(), 5, &Control::new())?, [0, 2, 5, 9, 11]);
/// assert_eq!(black.first_differences().terms(2, 3, &Control::new())?, [3, 4, 2]);
/// # Ok::<(), knights::Error>(())
/// ```
#[derive(Clone)]
pub struct Sequence(pub(super) NamedSequence);

impl Sequence {
    /// The sequence with this A-number, among those that `knights terms --list` shows.
    pub fn oeis(id: &str) -> Result<Sequence, InputError> {
        let no_number = || InputError::new(format!("{} is not an A-number, such as A392177", quoted(id)));
        let entry = OeisEntry::find(id).ok_or_else(no_number)??;
        let mut sequence = NamedSequence::default();
        sequence.take_from(&entry);
        Ok(Sequence(sequence))
    }

    /// The cells of a player, counted from 1.
    pub fn player(rules: &Rules, player: usize) -> Result<Sequence, InputError> {
        Ok(Sequence::of(rules, Listing::Player(player).check(rules)?))
    }

    /// The cells that stay empty forever. Some games have none, so the search ends at cell `search`. By default that is
    /// 10^8, or 100 for each term.
    pub fn empty_cells(rules: &Rules, search: Option<u64>) -> Sequence {
        Sequence(NamedSequence { search, ..Sequence::of(rules, Listing::Empty).0 })
    }

    /// A sequence that `--derive` names, such as `turn-by-cell`.
    pub fn derived(rules: &Rules, kind: &str) -> Result<Sequence, InputError> {
        let derived = Derived::iter().find(|derived| derived.name().eq_ignore_ascii_case(kind));
        let kinds = || Vec::from_iter(Derived::iter().map(Derived::name)).join(", ");
        let derived =
            derived.ok_or_else(|| InputError::new(format!("{} cannot be derived: try {}", quoted(kind), kinds())))?;
        Ok(Sequence::of(rules, Listing::Derived(derived).check(rules)?))
    }

    fn of(rules: &Rules, listing: Listing) -> Sequence {
        Sequence(NamedSequence { rules: rules.clone(), listing: Some(listing), ..Default::default() })
    }

    /// The sequence that has term n + 1 minus term n at index n. A second call changes nothing.
    pub fn first_differences(mut self) -> Sequence {
        self.0.is_differenced = true;
        self
    }

    /// The rules of the sequence's game.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The index of the first term: an OEIS entry's own offset, 0 for a sequence by cell or along an axis, or else 1.
    pub fn first_index(&self) -> i64 {
        self.0.first_index()
    }

    /// Returns `count` terms from the index `from` on. A law, if there is one, gives far terms at once.
    pub fn terms(&self, from: i64, count: u64, control: &Control) -> Result<Vec<i64>, Error> {
        let skipped = self.0.terms_before(from)?;
        parse_count(&from.to_string())?;
        let mut terms = control.room_for(count, &counted(count, "term"))?;
        let sequence = NamedSequence { control: control.clone(), ..self.0.clone() };
        let listing = sequence.listing.expect("each constructor names one");
        for term in sequence.terms(listing, skipped, count).map_err(Error::of)? {
            terms.push(term.map_err(Error::of)?);
        }
        Ok(terms)
    }
}
