//! Adds pieces to a [`RowPlan`], and takes them back.

use super::RowPlan;
use crate::bits::{length_with_ones, low_bits};
use crate::engine::rows::pattern::BitPattern;
use crate::engine::rows::row_bits::{RowBits, bits_before, bits_from, word_ceil, word_of};

impl RowPlan {
    /// Takes the cell under the cursor.
    #[inline(always)]
    pub fn take(&mut self) {
        debug_assert!(self.cursor < self.end);
        self.taken[word_of(self.cursor)] |= 1 << (self.cursor & 63);
        self.cursor += 1;
        self.reached = self.cursor;
        self.round += 1;
    }

    /// Takes every cell that is not `closed`, until the seat comes to `end` or to `end_round`. Both must lie ahead.
    #[inline(always)]
    pub fn take_dense(&mut self, closed: &RowBits, end: i64, end_round: u64) {
        let words = word_of(self.cursor)..word_ceil(end);
        let closed = &closed[words.clone()];
        let taken = &mut self.taken[words.clone()];
        let last = taken.len() - 1;
        let mut wanted = end_round - self.round;
        let mut index = 0;
        let mut free = !closed[0] & bits_from(self.cursor);
        while index < last && u64::from(free.count_ones()) < wanted {
            taken[index] |= free;
            wanted -= u64::from(free.count_ones());
            index += 1;
            if index == 1 {
                index += take_blocks(&mut taken[1..last], &closed[1..last], &mut wanted);
            }
            free = !closed[index];
        }
        if index == last {
            free &= bits_before(end);
        }
        self.cursor = end;
        if u64::from(free.count_ones()) >= wanted {
            let length = length_with_ones(free, wanted as u32);
            free &= low_bits(length);
            self.cursor = (words.start + index as i64) * 64 + length as i64;
        }
        taken[index] |= free;
        wanted -= u64::from(free.count_ones());
        let last_word = taken[..=index].iter().rposition(|&word| word != 0).unwrap_or(0);
        let reached = (words.start + last_word as i64 + 1) * 64 - i64::from(taken[last_word].leading_zeros());
        self.advance_to(end_round - wanted, reached);
    }

    /// Takes every cell of `free`, until the seat comes to `end` or to `end_round`. Both must lie ahead.
    #[inline(always)]
    pub fn take_periodic(&mut self, free: BitPattern, mut end: i64, end_round: u64) {
        let round = end_round.min(self.round + free.count(self.cursor..end));
        if round == end_round {
            end = free.end_of(round - self.round, self.cursor);
        }
        self.append_pattern(free, self.cursor..end);
        self.cursor = end;
        self.advance_to(round, end);
    }

    /// Takes back the pieces from `round` on, and puts the cursor right after the last piece that is left.
    #[inline(always)]
    pub fn roll_back_to(&mut self, round: u64) {
        debug_assert!((self.first_round..=self.round).contains(&round), "only rounds that were planned are kept");
        if round == self.first_round {
            self.clear();
            self.cursor = self.first;
        } else {
            self.cursor = self.remove_from(round);
            self.restore_margin();
        }
        self.reached = self.cursor;
        self.round = round;
    }

    /// Removes the pieces from `round` on, and returns the position after the last piece left. One must be left.
    #[inline(always)]
    fn remove_from(&mut self, round: u64) -> i64 {
        let mut end = word_ceil(self.cursor);
        loop {
            let start = self.runs.last().map_or(word_of(self.first), |run| run.words.end);
            for (index, word) in self.taken[start..end].iter_mut().enumerate().rev() {
                self.round -= u64::from(word.count_ones());
                if self.round < round {
                    let length = length_with_ones(*word, (round - self.round) as u32);
                    *word &= low_bits(length);
                    return (start + index as i64) * 64 + length as i64;
                }
                *word = 0;
            }
            let run = self.runs.pop().expect("a piece is left");
            self.round -= run.pieces();
            end = run.words.start;
            if self.round < round {
                let kept = end * 64..run.pattern.end_of(round - self.round, end * 64);
                self.append_pattern(run.pattern, kept.clone());
                return kept.end;
            }
        }
    }
}

/// Takes the free cells of eight words at a time while they are fewer than `wanted`. Returns how many words it took.
#[inline(always)]
fn take_blocks(taken: &mut [u64], closed: &[u64], wanted: &mut u64) -> usize {
    let mut words = 0;
    for (taken, closed) in taken.as_chunks_mut::<8>().0.iter_mut().zip(closed.as_chunks::<8>().0) {
        let free = closed.map(|word| !word);
        let pieces: u64 = free.iter().map(|word| u64::from(word.count_ones())).sum();
        if pieces >= *wanted {
            break;
        }
        *taken = free;
        *wanted -= pieces;
        words += 8;
    }
    words
}
