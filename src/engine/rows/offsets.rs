//! Distances along a side, from a piece to the cells that it closes in some row.

use std::collections::BTreeMap;

use super::block::Block512;
use crate::bits::{for_this_cpu, ones, shift_wide};
use crate::game::{MAX_REACH, Moves};
use crate::geometry::Side;

/// A set of offsets, each within ±[`MAX_REACH`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Offsets {
    /// Bit i stands for the offset i.
    ahead: u64,
    /// Bit i stands for the offset i - 64.
    behind: u64,
}

/// How many cells a set of offsets reaches either way.
#[derive(Clone, Copy)]
pub struct OffsetExtent {
    pub behind: u32,
    pub ahead: u32,
}

impl Offsets {
    /// The offset 0 alone, by which a piece closes the cell that it stands on.
    pub const OWN_CELL: Offsets = Offsets { ahead: 1, behind: 0 };

    pub fn only(offset: i64) -> Offsets {
        debug_assert!(offset.abs() <= MAX_REACH);
        if offset < 0 {
            Offsets { ahead: 0, behind: 1 << (64 + offset) }
        } else {
            Offsets { ahead: 1 << offset, behind: 0 }
        }
    }

    /// The offsets of some leaps on a side, keyed by how many rings outward they land. No entry is empty.
    pub fn by_row(moves: &Moves, side: Side, has_own_cell: bool) -> BTreeMap<i64, Offsets> {
        let mut rows = BTreeMap::<i64, Offsets>::new();
        let leaps = moves.leaps.iter().map(|leap| side.to_frame(leap.dx, leap.dy));
        for (out, along) in leaps.chain(has_own_cell.then_some((0, 0))) {
            let row = rows.entry(out).or_default();
            *row = row.with(Offsets::only(along));
        }
        rows
    }

    #[inline(always)]
    pub fn with(self, other: Offsets) -> Offsets {
        Offsets { ahead: self.ahead | other.ahead, behind: self.behind | other.behind }
    }

    /// The offsets that are not negative.
    #[inline(always)]
    pub fn forward(self) -> Offsets {
        Offsets { behind: 0, ..self }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.ahead | self.behind == 0
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = i64> {
        ones(self.behind).map(|bit| bit as i64 - 64).chain(ones(self.ahead).map(|bit| bit as i64))
    }

    #[inline(always)]
    pub fn extent(self) -> OffsetExtent {
        OffsetExtent { behind: 64 - self.behind.trailing_zeros(), ahead: (self.ahead | 1).ilog2() }
    }

    /// The offsets as one word in which bit `zero` stands for the offset 0.
    #[inline(always)]
    pub fn mask(self, zero: u32) -> u64 {
        self.ahead << zero | self.behind.unbounded_shr(64 - zero)
    }

    /// The cells at these offsets from one bit of a word, as three words: the previous, the same and the next.
    #[inline(always)]
    pub fn around_bit(self, bit: u32) -> [u64; 3] {
        let [before, from_behind] = shift_wide(self.behind, bit as usize);
        let [from_ahead, after] = shift_wide(self.ahead, bit as usize);
        [before, from_behind | from_ahead, after]
    }

    /// The cells at these offsets from any bit of `word`, as 128 bits that start [`MAX_REACH`] cells before the word.
    #[inline(always)]
    pub fn around(self, word: u64) -> [u64; 2] {
        // Among many seats this is by far the commonest dependency.
        if self == Offsets::OWN_CELL {
            return shift_wide(word, MAX_REACH as usize);
        }
        let mut cells = [0, word * (self.ahead >> MAX_REACH)];
        for shift in ones(self.mask(MAX_REACH as u32)) {
            let [low, high] = shift_wide(word, shift);
            cells = [cells[0] | low, cells[1] | high];
        }
        cells
    }
}

for_this_cpu!(
    /// ORs into `target` the shifts of `source` by each offset. `source` has one more word than `target` at each end.
    pub fn or_dilated(offsets: Offsets, target: &mut [Block512], source: &[u64]) {
        let blocks_from = |word: usize| source[word..].as_chunks().0;
        for (first, shifts) in [(0, offsets.ahead & !1), (1, offsets.behind)] {
            let low = blocks_from(first);
            let high = std::hint::black_box(blocks_from(first + 1));
            for shift in ones(shifts) {
                for (target, (low, high)) in target.iter_mut().zip(low.iter().zip(high)) {
                    target.add(Block512::funnel(low, high, 64 - shift));
                }
            }
        }
        if offsets.ahead & 1 == 1 {
            target.iter_mut().zip(blocks_from(1)).for_each(|(target, &own)| target.add(Block512(own)));
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_set_just_their_own_bits_from_anywhere_in_a_word() {
        let set_in = |words: &[u64]| -> Vec<i64> {
            (0..words.len() * 64).filter(|bit| words[bit / 64] >> (bit % 64) & 1 == 1).map(|bit| bit as i64).collect()
        };
        for list in [&[0][..], &[-32, -1, 0, 1, 32], &[-5, -3], &[31]] {
            let offsets = list.iter().copied().map(Offsets::only).fold(Offsets::default(), Offsets::with);
            let from = |place: i64| list.iter().map(|offset| place + offset).collect::<Vec<_>>();
            for bit in 0..64 {
                assert_eq!(set_in(&offsets.around(1 << bit)), from(MAX_REACH + bit));
                assert_eq!(set_in(&offsets.around_bit(bit as u32)), from(64 + bit));
                let mut source = [0; 10];
                source[2] = 1 << bit;
                let mut target = [Block512::EMPTY];
                or_dilated(offsets, &mut target, &source);
                assert_eq!(set_in(&target[0].0), from(64 + bit));
            }
        }
    }
}
