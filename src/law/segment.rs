//! The parts of a formula's rows, and the words of cells that repeat in them.

use super::linear::Linear;

/// The part of one side of one ring that belongs to a wall or to a sector, as it is in each band.
#[derive(Debug, PartialEq, Eq)]
pub struct Segment {
    /// The `along` of the segment's first cell, going counterclockwise. The word begins there.
    pub start: Linear,
    /// The number of cells, which is constant in a wall and grows by whole words in a sector.
    pub length: Linear,
    pub word: CellWord,
    /// Each player's pieces on the cells of the band that are numbered before this segment's.
    pub earlier: Vec<Linear>,
    /// Whether the segment's cells are numbered from its end to its start.
    pub is_backward: bool,
}

impl Segment {
    pub fn end(&self) -> Linear {
        self.start + self.length
    }

    pub fn pieces(&self, player: usize) -> Linear {
        let [first, step] = [self.length.first, self.length.step].map(|cells| self.word.pieces_on(player, cells));
        Linear { first, step }
    }

    /// The segment's word in the order in which its cells are numbered.
    pub fn word_by_cell(&self) -> CellWord {
        let offset = |index: i64| if self.is_backward { self.length.first - 1 - index } else { index };
        let codes: Vec<_> = (0..self.word.length()).map(|index| self.word.code_at(offset(index))).collect();
        CellWord::new(&codes, self.word.players)
    }
}

/// One side of one ring: a wall, a sector, a wall and so on, with a wall at each end.
pub type SegmentRow = Vec<Segment>;

/// A sequence of cells that repeats. A cell's code is 0 if it is empty, and otherwise its player's number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellWord {
    /// The codes of one period, which is not empty and is no repetition of a shorter one.
    codes: Box<[u8]>,
    players: usize,
    /// Each player's pieces on each prefix of `codes`, from the empty one to the whole.
    counts: Box<[u32]>,
}

impl CellWord {
    /// The shortest word that gives `codes` when it is repeated a whole number of times.
    pub fn new(codes: &[u8], players: usize) -> CellWord {
        let repeats_after =
            |&length: &usize| codes.len().is_multiple_of(length) && codes[length..] == codes[..codes.len() - length];
        let codes: Box<[u8]> = (1..=codes.len()).find(repeats_after).map_or(&[0][..], |length| &codes[..length]).into();
        let mut counts = vec![0; players];
        for &code in &codes {
            let start = counts.len();
            counts.extend_from_within(start - players..);
            if let Some(player) = usize::from(code).checked_sub(1) {
                counts[start + player] += 1;
            }
        }
        CellWord { codes, players, counts: counts.into() }
    }

    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    pub fn length(&self) -> i64 {
        self.codes.len() as i64
    }

    /// Divides `cells` into whole words and the cells left over. Most walls are one word, and need no division.
    fn split(&self, cells: i64) -> (i64, usize) {
        let length = self.length();
        if (0..length).contains(&cells) {
            (0, cells as usize)
        } else {
            (cells.div_euclid(length), cells.rem_euclid(length) as usize)
        }
    }

    /// The code `offset` cells into the word, repeated in both directions.
    pub fn code_at(&self, offset: i64) -> u8 {
        self.codes[self.split(offset).1]
    }

    pub fn pieces(&self, player: usize) -> i64 {
        self.counts[self.codes.len() * self.players + player].into()
    }

    /// A player's pieces on the first `cells` cells of the repeated word.
    #[inline]
    pub fn pieces_on(&self, player: usize, cells: i64) -> i64 {
        let (words, rest) = self.split(cells);
        words * self.pieces(player) + i64::from(self.counts[rest * self.players + player])
    }
}
