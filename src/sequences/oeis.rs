//! The sequences that the OEIS has of these games. To add one, add a row to `oeis.tsv`.

use super::Listing;
use crate::game::{InputError, Rules, quoted};

/// One row of the table.
pub struct Entry {
    pub id: &'static str,
    /// The index of the first term.
    pub offset: i64,
    pub lists: &'static str,
    pub players: &'static str,
}

pub fn entries() -> impl Iterator<Item = Entry> {
    include_str!("oeis.tsv").lines().filter(|row| !row.starts_with('#')).map(|row| {
        let [id, offset, lists, players] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row} needs four fields")
        };
        Entry { id, offset: offset.parse().expect("an offset is a number"), lists, players }
    })
}

impl Entry {
    /// None if the word does not look like an A-number.
    pub fn find(word: &str) -> Option<Result<Entry, InputError>> {
        let number: u32 = word.trim().strip_prefix(['A', 'a'])?.parse().ok()?;
        let entry = entries().find(|entry| entry.id == format!("A{number:06}"));
        Some(entry.ok_or_else(|| {
            InputError::new(format!("{} is not a known sequence: `knights terms --list` shows them", quoted(word)))
        }))
    }

    pub fn game(&self) -> (Rules, Listing) {
        let rules = self.players.parse().expect("the table's players are valid");
        let listing = Listing::all(&rules).find(|listing| listing.to_string() == self.lists);
        (rules, listing.expect("the table's listings are valid"))
    }
}
