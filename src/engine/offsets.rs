//! Distances along a side, from a piece to the cells that it closes in some row.

use std::collections::BTreeMap;

use super::slab::Slab;
use crate::bits::{for_this_cpu, ones};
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
pub struct Spread {
    pub behind: u32,
    pub ahead: u32,
}

impl Offsets {
    /// A piece closes its own cell.
    pub const OWN_CELL: Offsets = Offsets { ahead: 1, behind: 0 };

    pub fn only(offset: i64) -> Offsets {
        debug_assert!(offset.abs() <= MAX_REACH);
        if offset < 0 {
            Offsets { ahead: 0, behind: 1 << (64 + offset) }
        } else {
            Offsets { ahead: 1 << offset, behind: 0 }
        }
    }

    /// What some leaps close on a side, by the rings that a row lies further out. None of them is empty.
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

    /// Without the negative ones.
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
        let mut rest = u128::from(self.ahead) << 64 | u128::from(self.behind);
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| i64::from(rest.trailing_zeros()) - 64);
            rest &= rest.wrapping_sub(1);
            lowest
        })
    }

    #[inline(always)]
    pub fn spread(self) -> Spread {
        Spread { behind: 64 - self.behind.trailing_zeros(), ahead: (self.ahead | 1).ilog2() }
    }

    /// The offsets as one word in which bit `zero` stands for the offset 0.
    #[inline(always)]
    pub fn mask(self, zero: u32) -> u64 {
        self.ahead << zero | self.behind.unbounded_shr(64 - zero)
    }

    /// Sets the bits at these offsets from those of `source`, which has a word more than `target` on either hand.
    #[inline(always)]
    pub fn spread_onto(self, target: &mut [Slab], source: &[u64]) {
        spread_onto(self, target, source);
    }

    /// The cells at these offsets from one bit of a word: in the word before, in that one, and in the next.
    #[inline(always)]
    pub fn around_bit(self, bit: u32) -> [u64; 3] {
        [self.behind << bit, self.mask(bit), self.ahead >> 1 >> (63 - bit)]
    }

    /// The cells at these offsets from those of a word, from [`MAX_REACH`] cells before it on.
    #[inline(always)]
    pub fn around(self, word: u64) -> [u64; 2] {
        // By far the commonest in a crowd.
        if self == Offsets::OWN_CELL {
            return [word << MAX_REACH, word >> (64 - MAX_REACH)];
        }
        let mut cells = [0, word * (self.ahead >> MAX_REACH)];
        for shift in ones(self.mask(MAX_REACH as u32)) {
            cells[0] |= word << shift;
            cells[1] |= word >> 1 >> (63 - shift);
        }
        cells
    }
}

for_this_cpu!(
    fn spread_onto(offsets: Offsets, target: &mut [Slab], source: &[u64]) {
        let slabs_from = |word: usize| source[word..].as_chunks().0;
        for (first, shifts) in [(0, offsets.ahead & !1), (1, offsets.behind)] {
            let low = slabs_from(first);
            let high = std::hint::black_box(slabs_from(first + 1));
            for shift in ones(shifts) {
                for (target, (low, high)) in target.iter_mut().zip(low.iter().zip(high)) {
                    target.add(Slab::funnel(low, high, 64 - shift));
                }
            }
        }
        if offsets.ahead & 1 == 1 {
            target.iter_mut().zip(slabs_from(1)).for_each(|(target, &own)| target.add(Slab(own)));
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_set_just_their_own_bits_from_anywhere_in_a_word() {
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
                let mut target = [Slab::EMPTY];
                offsets.spread_onto(&mut target, &source);
                assert_eq!(set_in(&target[0].0), from(64 + bit));
            }
        }
    }
}
