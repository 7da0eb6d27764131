//! The pieces that a seat has planned on its row, compressed where they are periodic.
//!
//! This file reads a plan. `take.rs` adds and removes pieces, and `periodic.rs` makes the periodic runs.

mod periodic;
mod take;

use std::ops::Range;

use super::block::{BLOCK_CELLS, BLOCK_WORDS, block_ceil, block_of};
use super::offsets::{Offsets, or_dilated};
use super::pattern::BitPattern;
use super::row_bits::{RowBits, word_ceil, word_of};
use super::set::{MIN_PERIODIC_BLOCKS, RowSet};
use crate::bits::for_this_cpu;
use crate::game::MAX_REACH;
use crate::geometry::{Place, Row, Side};

/// This many dense words at either end of a [`PeriodicRun`] follow its pattern too. A leap is at most half a word, so
/// the attacks on the outer word follow from the dense bits alone, and those on the inner word from the pattern alone.
pub const MARGIN: i64 = 2;

/// Words of a plan whose pieces follow a pattern, and whose dense bits are clear. Together with the inner word of each
/// margin they fill whole blocks.
#[derive(Clone)]
pub struct PeriodicRun {
    pub words: Range<i64>,
    pub pattern: BitPattern,
}

impl PeriodicRun {
    #[inline(always)]
    pub fn on(blocks: Range<i64>, pattern: BitPattern) -> PeriodicRun {
        PeriodicRun { words: blocks.start * BLOCK_WORDS + 1..blocks.end * BLOCK_WORDS - 1, pattern }
    }

    #[inline(always)]
    pub fn blocks(&self) -> Range<i64> {
        block_of(self.words.start * 64)..block_ceil(self.words.end * 64)
    }

    #[inline(always)]
    pub fn pieces(&self) -> u64 {
        self.pattern.count(self.words.start * 64..self.words.end * 64)
    }
}

/// One seat's planned pieces on one row. Positions count along the side, and `first <= reached <= cursor <= end`.
#[derive(Default)]
pub struct RowPlan {
    pub row: Row,
    /// The positions of the whole row.
    pub row_range: Range<i64>,
    /// The position at which the plan began.
    pub first: i64,
    /// A bound on the pieces: none lies at this position or beyond.
    pub reached: i64,
    /// The first position that the seat has not passed.
    pub cursor: i64,
    /// The first position that the seat may not take yet: its tail, its meeting limit or the row's end.
    pub end: i64,
    /// The round in which the plan began.
    pub first_round: u64,
    /// The seat's next round. The plan has one piece for each of `first_round..round`.
    pub round: u64,
    /// A round in which other members of the seat's group have moved, and this seat has not.
    pub partial_round: Option<u64>,
    /// Whether the seat has played in lock-step, which leaves its closed set out of date behind the cursor.
    pub used_lockstep: bool,
    /// How many rounds suit a window of a group that this seat is first in. The value outlasts the plan.
    pub pace: u8,
    /// A set bit for each piece outside the periodic runs.
    pub taken: RowBits,
    /// The periodic runs, in order. With their margins they lie within `first..cursor`.
    pub runs: Vec<PeriodicRun>,
}

impl RowPlan {
    /// Starts afresh at `place`, with room up to the end of the row.
    #[inline(always)]
    pub fn start(&mut self, place: Place, round: u64) {
        self.clear();
        self.row = place.row();
        self.row_range = self.row.along_range();
        // Attacks are computed for whole blocks of rows further out, which are longer.
        self.taken.fit(self.row_range.start - 2 * BLOCK_CELLS..self.row_range.end + 2 * BLOCK_CELLS);
        self.first = place.along;
        self.reached = place.along;
        self.cursor = place.along;
        self.end = self.row_range.end;
        self.first_round = round;
        self.round = round;
        self.partial_round = None;
        self.used_lockstep = false;
    }

    #[inline(always)]
    fn clear(&mut self) {
        if self.round > self.first_round {
            for index in 0..=self.runs.len() {
                let words = self.dense_words(index);
                self.taken[words].fill(0);
            }
        }
        self.runs.clear();
    }

    /// Makes this plan the mirror image of `other`, as the rows of `side` see it. The result is good only for
    /// [`add_attacks`].
    #[inline(always)]
    pub fn mirror(&mut self, other: &RowPlan, side: Side) {
        self.start(Place { side, ..other.row.place(-other.cursor) }, other.first_round);
        self.cursor = -other.first;
        self.advance_to(other.round, self.cursor);
        for words in (0..=other.runs.len()).map(|index| other.dense_words(index)) {
            let pairs = self.taken[-words.end..-words.start].iter_mut().zip(other.taken[words].iter().rev());
            pairs.for_each(|(word, other)| *word = other.reverse_bits());
        }
        for PeriodicRun { words, pattern } in other.runs.iter().rev() {
            self.runs.push(PeriodicRun { words: -words.end..-words.start, pattern: pattern.mirrored() });
        }
    }

    /// The dense words before periodic run number `index`, or with `index == runs.len()` those after the last run.
    #[inline(always)]
    pub fn dense_words(&self, index: usize) -> Range<i64> {
        let start = index.checked_sub(1).map_or(word_of(self.first), |before| self.runs[before].words.end);
        let end = self.runs.get(index).map_or(word_ceil(self.reached).max(start), |run| run.words.start);
        start..end
    }

    /// Records that new pieces, all before `reached`, have brought the seat to `round`.
    #[inline(always)]
    pub fn advance_to(&mut self, round: u64, reached: i64) {
        if round > self.round {
            self.reached = reached;
        }
        self.round = round;
    }
}

for_this_cpu!(
    /// Adds to `set`, which is a row of the plan's side, the cells at `offsets` from the plan's pieces. Cells before
    /// `from` may be left out.
    pub fn add_attacks(plan: &RowPlan, offsets: Offsets, set: &mut RowSet, from: i64) {
        let mut block = block_of(from.max(plan.first - MAX_REACH)).max(set.blocks.start);
        let end = block_ceil(plan.reached + MAX_REACH).min(set.blocks.end);
        if block >= end {
            return;
        }
        if plan.runs.is_empty() && (set.blocks.end - end) + (block - set.blocks.start) < MIN_PERIODIC_BLOCKS {
            set.make_all_dense();
        }
        let mut writer = set.writer(block);
        let passed = plan.runs.partition_point(|run| run.blocks().end <= block);
        let mut runs = plan.runs[passed..].iter();
        loop {
            let run = runs.next().filter(|run| run.blocks().start < end);
            let dense_end = run.map_or(end, |run| block.max(run.blocks().start));
            let source = &plan.taken[block * BLOCK_WORDS - 1..dense_end * BLOCK_WORDS + 1];
            if block < dense_end {
                or_dilated(offsets, writer.blocks_mut(block..dense_end), source);
            }
            let Some(run) = run else { break };
            block = end.min(run.blocks().end);
            writer.add_pattern(dense_end..block, run.pattern.dilate(offsets.iter()));
        }
        writer.finish();
    }
);
