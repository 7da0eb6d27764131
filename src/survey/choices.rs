//! What the games of a survey are chosen from.

use super::hashes::checksum;
use crate::formats::text;
use crate::game::notation::{BoardAndTurns, PlayerSelector, WrittenPlayer, build_rules, parse_moves, split};
use crate::game::{InputError, Leap, MAX_REACH, Moves, Rules, TurnOrder};
use crate::geometry::{CellOrder, Lattice};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum VaryAvoid {
    /// Each player with and without avoiding its own color.
    Own,
    /// Every choice of who avoids whom.
    Matrix,
}

/// A game of a family.
pub struct FamilyMember {
    pub rules: Rules,
    /// The comment on the game's line in a file of games.
    pub note: Option<String>,
}

/// The options that make up a family. A game is a number in a mixed radix, with one digit for each choice.
pub enum Choices {
    Pieces { cell_order: CellOrder, turns: TurnOrder, pool: Vec<Moves>, vary: Option<VaryAvoid> },
    Listed(Vec<ListedGame>),
}

pub struct ListedGame {
    /// The game as it is printed. Parsed rules would take a hundred times the memory.
    words: String,
    seats: usize,
    note: Option<String>,
}

impl Choices {
    pub const MAX_FILE_BYTES: u64 = 1 << 20;

    /// The leapers a,b with 0 ≤ a ≤ b and 1 ≤ b ≤ `reach`.
    pub fn leapers(lattice: Lattice, reach: i64) -> Result<Vec<Moves>, InputError> {
        let too_far = |why| InputError::new(format!("the leaper {reach},{reach} {why}"));
        Leap::new(reach, reach).check_reach(lattice).map_err(too_far)?;
        Ok((1..=reach).flat_map(|b| (0..=b).map(move |a| Moves::leaper(lattice, Leap::new(a, b)))).collect())
    }

    /// Reads a list of pieces, such as `knight, zebra` or `(1,2) [2,3]`, and keeps each of them once.
    pub fn pool(lattice: Lattice, text: &str) -> Result<Vec<Moves>, InputError> {
        let mut pool = Vec::new();
        for word in split::words(text)? {
            let moves = parse_moves(&word, lattice)?;
            if !pool.contains(&moves) {
                pool.push(moves);
            }
        }
        if pool.is_empty() {
            return Err(InputError::new("the pool is empty: write it like --pool knight zebra"));
        }
        Ok(pool)
    }

    /// Reads a game from each line. A `#` at the start, or after a space, begins a note. `setting` overrides the lines.
    pub fn from_file(bytes: &[u8], setting: &BoardAndTurns) -> Result<Choices, InputError> {
        if bytes.len() as u64 > Choices::MAX_FILE_BYTES {
            return Err(InputError::new("it is too large: the limit is 1 MiB"));
        }
        let mut games = Vec::new();
        for (number, line) in (1..).zip(text::decode(bytes).lines().map(str::trim)) {
            if line.starts_with('#') {
                continue;
            }
            let (words, note) = line.split_once(" #").unwrap_or((line, ""));
            // A spreadsheet puts quotes around a line with a comma.
            let words = words.replace('"', " ");
            if words.contains(|letter| !" ,;".contains(letter)) {
                let rules = Rules::parse(&words, setting, CellOrder::default());
                let rules = rules.map_err(|error| InputError::new(format!("line {number}: {error}")))?;
                let note = Some(note.trim().to_string()).filter(|note| !note.is_empty());
                games.push(ListedGame { words: rules.to_string(), seats: rules.turns().seats(), note });
            }
        }
        if games.is_empty() { Err(InputError::new("it has no games")) } else { Ok(Choices::Listed(games)) }
    }

    /// How many values each digit has.
    pub(super) fn radices(&self) -> Vec<u64> {
        match *self {
            Choices::Pieces { turns, ref pool, vary, .. } => {
                let players = turns.player_count();
                let switches = match vary {
                    None => 0,
                    Some(VaryAvoid::Own) => players,
                    Some(VaryAvoid::Matrix) => players * players,
                };
                [vec![pool.len() as u64; players], vec![2; switches]].concat()
            }
            Choices::Listed(ref games) => vec![games.len() as u64],
        }
    }

    /// The decimal logarithm of the number of games, which itself may overflow any integer.
    pub fn log_size(&self) -> f64 {
        self.radices().into_iter().map(|radix| (radix as f64).log10()).sum()
    }

    pub fn size(&self) -> Option<u64> {
        self.radices().into_iter().try_fold(1, u64::checked_mul)
    }

    pub fn longest_round(&self) -> usize {
        match self {
            Choices::Pieces { turns, .. } => turns.seats(),
            Choices::Listed(games) => games.iter().map(|game| game.seats).max().unwrap_or(0),
        }
    }

    pub fn has_riders(&self) -> bool {
        match self {
            Choices::Pieces { pool, .. } => pool.iter().any(Moves::rides),
            Choices::Listed(games) => {
                (0..games.len()).any(|game| self.member(&[game as u64]).rules.mechanics().has_lines())
            }
        }
    }

    pub(super) fn member(&self, digits: &[u64]) -> FamilyMember {
        match *self {
            Choices::Pieces { cell_order, turns, ref pool, vary } => {
                let players = turns.player_count();
                let avoids = |player: usize, other: usize| match vary {
                    None => other != player,
                    Some(VaryAvoid::Own) => other != player || digits[players + player] == 1,
                    Some(VaryAvoid::Matrix) => digits[players + player * players + other] == 1,
                };
                let written = |player: usize| {
                    let avoided = (0..players).filter(|&other| avoids(player, other));
                    let avoid = PlayerSelector::Listed(avoided.map(|other| other as i64 + 1).collect());
                    WrittenPlayer { avoid, ..pool[digits[player] as usize].clone().into() }
                };
                let mut rules =
                    build_rules(cell_order, (0..players).map(written).collect()).expect("the players are valid");
                rules.set_turns(turns);
                FamilyMember { rules, note: None }
            }
            Choices::Listed(ref games) => {
                let ListedGame { words, note, .. } = &games[digits[0] as usize];
                FamilyMember { rules: words.parse().expect("printed rules read back"), note: note.clone() }
            }
        }
    }

    pub(super) fn description(&self) -> String {
        match self {
            Choices::Pieces { cell_order, turns, pool, vary } => {
                let reach = (1..=MAX_REACH).find(|reach| reach * (reach + 3) / 2 >= pool.len() as i64).unwrap_or(0);
                let pieces = if Choices::leapers(cell_order.lattice(), reach).as_ref() == Ok(pool) {
                    format!("the leapers of reach {reach}")
                } else {
                    pool.iter().map(Moves::to_string).collect::<Vec<_>>().join(" ")
                };
                let avoiding = match vary {
                    None => "",
                    Some(VaryAvoid::Own) => ", with and without avoiding their own color",
                    Some(VaryAvoid::Matrix) => ", with every avoid matrix",
                };
                let board = if *cell_order == CellOrder::default() {
                    String::new()
                } else {
                    format!(", on the board {}", cell_order.name())
                };
                let order = if turns.is_usual() { String::new() } else { format!(", with the turns {turns}") };
                format!("{} players from {pieces}{avoiding}{board}{order}", turns.player_count())
            }
            Choices::Listed(games) => {
                let lines: String = games.iter().map(|game| format!("{}\n", game.words)).collect();
                format!("a list of {} games (checksum {})", games.len(), checksum(&lines))
            }
        }
    }
}
