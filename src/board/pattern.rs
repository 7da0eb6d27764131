//! What a tile's cells hold, wherever the tile lies: its distinct lines, their order, and their counts.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use super::shared::Pooled;
use crate::bits::{for_this_cpu, ones};

/// A tile is 2 to this power cells wide.
pub const TILE_LEVEL: u32 = 8;
pub const TILE_CELLS: i64 = 1 << TILE_LEVEL;
pub const LINES: usize = TILE_CELLS as usize;
pub const LINE_WORDS: usize = LINES / 64;

/// A pattern counts its pieces in blocks that are 2 to this power cells wide.
pub const COUNTED_LEVEL: u32 = 4;
const COUNTED_BLOCKS: usize = LINES >> COUNTED_LEVEL;

/// A bit for each cell of a line.
pub type LineBits = [u64; LINE_WORDS];
/// One player's pieces in each block, by row across the lines and then along them.
pub type BlockCounts = [[u16; COUNTED_BLOCKS]; COUNTED_BLOCKS];

/// How many bit planes hold a cell's code, which is 0 if it is empty and otherwise its player's number from 1.
/// A line has one [`LineBits`] for each plane, the lowest first.
pub fn planes_for(players: usize) -> usize {
    players.ilog2() as usize + 1
}

/// The code of the cell at `bit` of a line.
#[inline(always)]
pub fn code_at(line: &[LineBits], bit: usize) -> usize {
    let digit = |plane: &LineBits| (plane[bit / 64 % LINE_WORDS] >> (bit % 64) & 1) as usize;
    line.iter().rev().fold(0, |code, plane| code << 1 | digit(plane))
}

/// The cells of a line that hold `code`.
#[inline(always)]
pub fn cells_with(line: &[LineBits], code: usize) -> LineBits {
    let mut cells = [!0; LINE_WORDS];
    for (digit, plane) in line.iter().enumerate() {
        let flip = if code >> digit & 1 == 1 { 0 } else { !0 };
        cells.iter_mut().zip(plane).for_each(|(cells, plane)| *cells &= plane ^ flip);
    }
    cells
}

/// Gives `code` to the empty cells among `cells`.
#[inline(always)]
pub fn fill_empty(line: &mut [LineBits], cells: LineBits, code: usize) {
    // A checkpoint that was tampered with could put two pieces on one cell, and their codes must not mix.
    let empty = cells_with(line, 0);
    for plane in ones(code as u64) {
        for word in 0..LINE_WORDS {
            line[plane][word] |= cells[word] & empty[word];
        }
    }
}

/// The cells of a tile. In a regular texture a few lines repeat, so each distinct line is stored once.
pub struct Pattern {
    /// The hash of `order` and `distinct`.
    hash: u64,
    /// The number of players, which no cell's code exceeds.
    players: usize,
    /// The index of each line among the distinct ones.
    pub order: [u8; LINES],
    /// The distinct lines, in the order in which they first appear, so that equal tiles have equal patterns.
    distinct: Box<[LineBits]>,
    /// Each player's pieces by block. This and `totals` are empty until a pool takes the pattern in.
    pub counts: Box<[BlockCounts]>,
    /// Each player's pieces on the whole tile.
    pub totals: Box<[u32]>,
}

impl Pattern {
    /// Packs all the lines of a tile.
    pub fn of(players: usize, lines: &[LineBits]) -> Pattern {
        debug_assert_eq!(lines.len(), LINES * planes_for(players));
        let (order, distinct) = find_distinct(lines, planes_for(players));
        let mut hasher = FxHasher::default();
        order.hash(&mut hasher);
        distinct.as_flattened().hash(&mut hasher);
        Pattern { hash: hasher.finish(), players, order, distinct, counts: Box::new([]), totals: Box::new([]) }
    }

    pub fn distinct_lines(&self) -> std::slice::ChunksExact<'_, LineBits> {
        self.distinct.chunks_exact(planes_for(self.players))
    }

    #[inline(always)]
    pub fn line(&self, index: usize) -> &[LineBits] {
        let planes = planes_for(self.players);
        &self.distinct[usize::from(self.order[index]) * planes..][..planes]
    }

    /// Appends all the tile's lines to `lines`.
    pub fn unpack_onto(&self, lines: &mut Vec<LineBits>) {
        (0..LINES).for_each(|index| lines.extend_from_slice(self.line(index)));
    }

    /// The smallest range of lines outside which this pattern equals another.
    pub fn lines_unlike(&self, other: &Pattern) -> Range<usize> {
        let mut different = (0..LINES).filter(|&index| self.line(index) != other.line(index));
        let Some(first) = different.next() else { return 0..0 };
        let last = different.next_back().unwrap_or(first);
        first..last + 1
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        self.order == other.order && self.distinct == other.distinct
    }
}

impl Eq for Pattern {}

impl Pooled for Pattern {
    fn complete(&mut self) {
        self.counts = (1..=self.players).map(|code| count(self, code)).collect();
        let total = |counts: &BlockCounts| counts.as_flattened().iter().copied().map(u32::from).sum();
        self.totals = self.counts.iter().map(total).collect();
    }

    fn bytes(&self) -> u64 {
        (size_of::<Pattern>() + size_of_val(&*self.distinct) + size_of_val(&*self.counts)) as u64
    }
}

for_this_cpu!(
    /// A pattern's `order` and `distinct` lines.
    fn find_distinct(lines: &[LineBits], planes: usize) -> ([u8; LINES], Box<[LineBits]>) {
        const SLOTS: usize = 4 * LINES;
        let mut order = [0; LINES];
        let mut distinct = Vec::<LineBits>::with_capacity(lines.len());
        // A hash table of the distinct lines' numbers, with linear probing.
        let mut slots: [Option<u8>; SLOTS] = [None; SLOTS];
        let same = |a: &[LineBits], b: &[LineBits]| a.iter().zip(b).all(|(a, b)| a == b);
        for (number, line) in order.iter_mut().zip(lines.chunks_exact(planes)) {
            let mut hasher = FxHasher::default();
            line.as_flattened().iter().for_each(|&word| hasher.write_u64(word ^ word >> 32));
            let mut slot = hasher.finish() as usize % SLOTS;
            while slots[slot].is_some_and(|known| !same(line, &distinct[usize::from(known) * planes..])) {
                slot = (slot + 1) % SLOTS;
            }
            *number = *slots[slot].get_or_insert_with(|| {
                distinct.extend(line.iter().copied());
                (distinct.len() / planes - 1) as u8
            });
        }
        (order, distinct[..].into())
    }
);

for_this_cpu!(
    fn count(pattern: &Pattern, code: usize) -> BlockCounts {
        // A word holds four blocks' parts of a line, and all four are counted at once.
        let mut rows = [[0u64; LINE_WORDS]; COUNTED_BLOCKS];
        for index in 0..LINES {
            let cells = cells_with(pattern.line(index), code);
            for (sums, word) in rows[index >> COUNTED_LEVEL].iter_mut().zip(cells) {
                *sums += ones_by_quarter(word);
            }
        }
        rows.map(|row| std::array::from_fn(|block| (row[block / 4] >> (block % 4 * 16)) as u16))
    }
);

/// Replaces each 16 bits of a word by how many of them are set.
#[inline(always)]
fn ones_by_quarter(word: u64) -> u64 {
    let by_2 = word - (word >> 1 & 0x5555_5555_5555_5555);
    let by_4 = (by_2 & 0x3333_3333_3333_3333) + (by_2 >> 2 & 0x3333_3333_3333_3333);
    let by_8 = (by_4 + (by_4 >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
    (by_8 + (by_8 >> 8)) & 0x00ff_00ff_00ff_00ff
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of a tile of three players, drawn from only a few different ones.
    fn drawn_lines() -> Vec<LineBits> {
        let mut rng = fastrand::Rng::with_seed(5);
        let choices: [[LineBits; 2]; 40] =
            std::array::from_fn(|_| [(); 2].map(|()| [(); LINE_WORDS].map(|()| rng.u64(..))));
        (0..LINES).flat_map(|index| choices[if index < 40 { index } else { rng.usize(..40) }]).collect()
    }

    #[test]
    fn a_pattern_keeps_each_line_once_and_counts_each_block() {
        let lines = drawn_lines();
        let mut pattern = Pattern::of(3, &lines);
        pattern.complete();
        assert_eq!(pattern.distinct_lines().len(), 40);

        let mut counts = [BlockCounts::default(); 3];
        let mut totals = [0; 3];
        for (index, line) in lines.chunks(2).enumerate() {
            assert_eq!(pattern.line(index), line);
            for bit in 0..LINES {
                if let Some(player) = code_at(line, bit).checked_sub(1) {
                    counts[player][index / 16][bit / 16] += 1;
                    totals[player] += 1;
                }
            }
        }
        assert_eq!(*pattern.counts, counts);
        assert_eq!(*pattern.totals, totals);
    }

    #[test]
    fn the_lines_that_differ_are_bounded_tightly() {
        let original = Pattern::of(3, &drawn_lines());
        for (changed, expected) in [(&[][..], 0..0), (&[7], 7..8), (&[0, 30, 255], 0..256), (&[100, 102], 100..103)] {
            let mut lines = drawn_lines();
            changed.iter().for_each(|index| lines[2 * index + 1][3] ^= 1);
            assert_eq!(Pattern::of(3, &lines).lines_unlike(&original), expected);
        }
    }
}
