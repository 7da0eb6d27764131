//! The part of a batch that a cluster works on, and the moves of a single seat.

use super::dependencies::Dependencies;
use super::window_cache::WindowCache;
use crate::bits::or_at;
use crate::engine::paths::PathCounts;
use crate::engine::rows::{BLOCK_CELLS, BitPattern, RowPlan, RowSet, add_attacks, block_of, word_of};
use crate::game::{MAX_REACH, SeatSet};

/// Lock-step needs dense bits, and expands this many blocks of a periodic span at a time.
const EXPANDED_BLOCKS: i64 = 3;

/// The fields of the same names in a `Batch`, borrowed while a cluster plays.
pub struct Workspace<'a> {
    pub plans: &'a mut [RowPlan],
    pub closed: &'a mut [RowSet],
    pub dependencies: &'a Dependencies,
    pub cache: &'a mut WindowCache,
    pub paths: &'a mut PathCounts,
}

/// How far a group may go before it must wait for its neighbors.
#[derive(Clone, Copy)]
pub struct Horizon {
    /// The first round that the group may not play.
    pub round: u64,
    /// The first position that the group may not take.
    pub along: i64,
}

impl Workspace<'_> {
    /// Moves a seat's cursor to the next free cell. Returns false if there is none before its plan's `end`.
    #[inline(always)]
    pub fn seek(&mut self, seat: usize) -> bool {
        let plan = &mut self.plans[seat];
        let free = self.closed[seat].first_clear(plan.cursor, plan.end);
        plan.append_pattern(BitPattern::EMPTY, plan.cursor..free);
        plan.cursor = free;
        free < plan.end
    }

    /// Takes every free cell before the horizon, for a seat whose pieces close no cells ahead of it.
    #[inline(always)]
    pub fn take_all_free(&mut self, seat: usize, horizon: Horizon) {
        let plan = &mut self.plans[seat];
        let closed = &self.closed[seat];
        let limit = horizon.along.min(plan.end);
        for span in closed.spans_from(block_of(plan.cursor)) {
            let round = plan.round;
            if round >= horizon.round || plan.cursor >= limit {
                return;
            }
            let end = limit.min(span.end * BLOCK_CELLS);
            if let Some(pattern) = span.pattern {
                plan.take_periodic(pattern.complement(), end, horizon.round);
                self.paths.periodic += plan.round - round;
            } else {
                plan.take_dense(&closed.bits, end, horizon.round);
                self.paths.dense += plan.round - round;
            }
        }
    }

    /// Makes the dense bits of some seats' closed sets valid from `along` on. Returns where they end.
    #[inline(always)]
    pub fn expand(&mut self, seats: SeatSet, along: i64) -> i64 {
        let mut end = i64::MAX;
        for seat in seats.iter() {
            end = end.min(self.closed[seat].expand(block_of(along), block_of(along) + EXPANDED_BLOCKS));
        }
        end * BLOCK_CELLS
    }

    /// Adds what the pieces of `source` from position `from` on close to the closed sets of its targets among `seats`.
    #[inline(always)]
    pub fn propagate(&mut self, source: usize, from: i64, seats: SeatSet) {
        let targets = self.dependencies.targets[source].among(seats);
        let plan = &self.plans[source];
        if plan.reached <= from || targets.is_empty() {
            return;
        }
        // So few cells hold no periodic run.
        if plan.reached - from <= 64 {
            return self.propagate_word(source, from, plan.taken.read(from), targets);
        }
        for target in targets.iter() {
            let from = self.plans[target].cursor.max(from - MAX_REACH);
            add_attacks(plan, self.dependencies.by_target(source)[target], &mut self.closed[target], from);
        }
    }

    /// Does the work of [`Workspace::propagate`] for the one piece that `source` has just placed.
    #[inline(always)]
    pub fn propagate_last(&mut self, source: usize, targets: SeatSet) {
        let along = self.plans[source].cursor - 1;
        let offsets = self.dependencies.by_target(source);
        for target in targets.iter() {
            let words = self.closed[target].words_mut(word_of(along) - 1..word_of(along) + 2);
            let cells = offsets[target].around_bit(along as u32 % 64);
            words.iter_mut().zip(cells).for_each(|(word, cells)| *word |= cells);
        }
    }

    /// Does the work of [`Workspace::propagate`] for one word of `pieces`, whose bit 0 is at `along`.
    #[inline(always)]
    fn propagate_word(&mut self, source: usize, along: i64, pieces: u64, targets: SeatSet) {
        let start = along - MAX_REACH;
        let offsets = self.dependencies.by_target(source);
        for target in targets.iter() {
            let [low, high] = offsets[target].around(pieces);
            let words = self.closed[target].words_mut(word_of(start)..word_of(start) + 3);
            or_at(words, start as usize % 64, low);
            or_at(words, start as usize % 64 + 64, high);
        }
    }
}
