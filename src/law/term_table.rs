//! One player's cells under a law, as the table that a short program needs. It knows no geometry, only cell numbers.

use super::formula::Formula;
use super::linear::Linear;
use super::segment::CellWord;
use crate::board::Board;

/// The longest word that is looked for within a wall, and the fewest further cells that are worth a stretch.
const LONGEST_WORD: usize = 12;
const FEWEST_REPEATING: usize = 16;
/// A wall's other cells are cut into words of at most this length, which fit on a line.
const LONGEST_PLAIN: usize = 60;

/// Consecutive cells, on which a word is repeated. The word has a 1 for each cell that the player holds.
pub struct Stretch {
    pub word: CellWord,
    pub length: Linear,
}

/// From `first_cell` on, the cells come in bands 0, 1, 2 and so on, each of which consists of the same stretches.
pub struct TermTable {
    pub stretches: Vec<Stretch>,
    pub first_cell: i64,
    /// The number, from 1, that the table gives to the first piece of band 0.
    pub first_piece: i64,
    /// The number from which on the table is known to have the game's own pieces.
    pub first_true_piece: i64,
}

impl TermTable {
    /// The table of a player. `center` must have the cells inside the formula's first ring, into which the table is
    /// extended for as long as it is true.
    pub fn new(formula: &Formula, player: usize, center: &Board) -> TermTable {
        let first_piece = formula.inside[player] as i64 + 1;
        let first_cell = formula.first_cell() as i64;
        let mut table = TermTable { stretches: Vec::new(), first_cell, first_piece, first_true_piece: first_piece };
        let mut wall = Vec::new();
        for segment in formula.segments_by_cell() {
            let word = segment.word_by_cell();
            let bits = word.codes().iter().map(|&code| u8::from(usize::from(code) == player + 1));
            if segment.length.step == 0 {
                wall.extend(bits.cycle().take(segment.length.first as usize));
            } else {
                table.push_wall(&std::mem::take(&mut wall));
                table.push(&bits.collect::<Vec<_>>(), segment.length);
            }
        }
        table.push_wall(&wall);
        while table.add_earlier_band() && table.check_first_band(player, center) {}
        table
    }

    /// The cells of a band.
    pub fn cells(&self) -> Linear {
        self.stretches.iter().fold(Linear::default(), |cells, stretch| cells + stretch.length)
    }

    /// The player's pieces in a band.
    pub fn pieces(&self) -> Linear {
        self.stretches.iter().fold(Linear::default(), |pieces, Stretch { word, length }| {
            pieces + Linear { first: word.pieces_on(0, length.first), step: word.pieces_on(0, length.step) }
        })
    }

    fn push(&mut self, bits: &[u8], length: Linear) {
        let word = CellWord::new(bits, 1);
        match self.stretches.last_mut() {
            _ if length == Linear::default() => {}
            Some(last) if last.word == word && last.length.first % word.length() == 0 => {
                last.length = last.length + length
            }
            _ => self.stretches.push(Stretch { word, length }),
        }
    }

    /// Adds cells that are the same in every band, with a stretch of its own for each long run of a short word.
    fn push_wall(&mut self, mut bits: &[u8]) {
        let run_at_start = |bits: &[u8]| {
            let run_of = |word: usize| word + bits.iter().zip(&bits[word..]).take_while(|(a, b)| a == b).count();
            let mut runs = (1..=LONGEST_WORD.min(bits.len())).map(|word| (word, run_of(word)));
            runs.find(|&(word, cells)| cells >= word + FEWEST_REPEATING)
        };
        while !bits.is_empty() {
            let (word, cells) = run_at_start(bits).unwrap_or_else(|| {
                let most = LONGEST_PLAIN.min(bits.len());
                let plain = (1..most).find(|&start| run_at_start(&bits[start..]).is_some()).unwrap_or(most);
                (plain, plain)
            });
            self.push(&bits[..word], Linear::constant(cells as i64));
            bits = &bits[cells..];
        }
    }

    /// Makes band −1 the new band 0. Returns false, and changes nothing, if there is no room for that band.
    fn add_earlier_band(&mut self) -> bool {
        let cells = self.cells().at(-1);
        let has_room = cells <= self.first_cell && self.stretches.iter().all(|stretch| stretch.length.at(-1) >= 0);
        if has_room {
            self.first_cell -= cells;
            self.first_piece -= self.pieces().at(-1);
            self.stretches.iter_mut().for_each(|stretch| stretch.length.first -= stretch.length.step);
        }
        has_room
    }

    /// Compares band 0 with the game from its last cell down, and takes in the pieces that agree. Returns whether all do.
    fn check_first_band(&mut self, player: usize, center: &Board) -> bool {
        let cells = self.first_cell..self.first_cell + self.cells().first;
        let owners = center.owners(cells.rev().map(|cell| center.cell_order().position(cell as u64)));
        let stretches = self.stretches.iter().rev();
        let bits =
            stretches.flat_map(|Stretch { word, length }| (0..length.first).rev().map(|cell| word.code_at(cell)));
        for (bit, owner) in bits.zip(owners) {
            if (bit == 1) != (owner == Some(player)) {
                return false;
            }
            self.first_true_piece -= i64::from(bit);
        }
        true
    }
}
