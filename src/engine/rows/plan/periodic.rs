//! Makes and grows a [`RowPlan`]'s periodic runs, and finds new ones among its dense bits.

use std::ops::Range;

use super::{MARGIN, PeriodicRun, RowPlan};
use crate::bits::for_this_cpu;
use crate::engine::rows::block::{BLOCK_CELLS, BLOCK_WORDS, Block512, block_ceil, block_of};
use crate::engine::rows::pattern::BitPattern;
use crate::engine::rows::row_bits::{bits_before, bits_from, word_ceil, word_of};
use crate::engine::rows::set::MIN_PERIODIC_BLOCKS;

/// Dense bits are probed for a period once in this many blocks.
const PROBE_STEP: i64 = 32;

impl RowPlan {
    /// Places a pattern's pieces on `range`, which lies beyond all earlier pieces. The cursor and the round stay.
    #[inline(always)]
    pub fn append_pattern(&mut self, pattern: BitPattern, range: Range<i64>) {
        let shortest = if pattern == BitPattern::EMPTY { MIN_PERIODIC_BLOCKS * BLOCK_CELLS } else { 1 };
        if range.end - range.start >= shortest {
            append_pattern(self, pattern, range);
        }
    }

    #[inline(always)]
    fn append_dense(&mut self, pattern: BitPattern, range: Range<i64>) {
        let words = word_of(range.start)..word_ceil(range.end);
        let length = (words.end - words.start) as usize;
        let target = &mut self.taken[words.start..words.end + BLOCK_WORDS];
        let earlier = target[0];
        // Whole blocks are quicker to write than words, and all that they overshoot was clear.
        let blocks = target[..length + 7].as_chunks_mut().0;
        for (block, own) in blocks.iter_mut().zip(pattern.blocks_from(words.start * 64, BLOCK_CELLS)) {
            *block = own.0;
        }
        target[length..].fill(0);
        target[length - 1] &= bits_before(range.end);
        target[0] = earlier | target[0] & bits_from(range.start);
    }

    /// The first word of the last dense stretch. The margin of a new run begins no earlier.
    #[inline(always)]
    fn dense_start(&self) -> i64 {
        self.runs.last().map_or(word_ceil(self.first), |last| last.words.end)
    }

    /// Grows the last run forward over the blocks that follow its pattern. Its margin still ends by word `limit`.
    #[inline(always)]
    fn grow_last_run(&mut self, limit: i64) {
        let Some(run) = self.runs.last_mut() else { return };
        let end = run.words.end;
        let after = self.taken[end + MARGIN..limit].as_chunks().0.iter();
        run.words.end += matching_words(after, run.pattern.blocks_from((end + MARGIN) * 64, BLOCK_CELLS));
        if end < run.words.end {
            self.taken[end..run.words.end].fill(0);
        }
    }

    /// Shortens the last run if the cursor has come back into its margin.
    #[inline(always)]
    pub fn restore_margin(&mut self) {
        let end = word_of(self.cursor) - MARGIN;
        if let Some(run) = self.runs.pop_if(|run| run.words.end > end) {
            // The cursor is beyond the run's words, so removing one block is enough.
            let blocks = run.blocks().start..run.blocks().end - 1;
            let dense = (blocks.end * BLOCK_WORDS - 1).max(run.words.start)..run.words.end;
            let own = run.pattern.words_from(dense.start * 64);
            self.taken[dense].iter_mut().zip(own).for_each(|(word, own)| *word = own);
            if !blocks.is_empty() {
                self.runs.push(PeriodicRun::on(blocks, run.pattern));
            }
        }
    }

    /// Makes each run as long as it can be, and finds new ones. Otherwise periodic spans would shrink with every ring.
    /// `spare` is scratch space, and is empty before and after.
    #[inline(always)]
    pub fn compress(&mut self, spare: &mut Vec<PeriodicRun>) {
        std::mem::swap(&mut self.runs, spare);
        for run in spare.drain(..) {
            find_runs(self, run.words.start);
            push_run(self, run);
        }
        find_runs(self, word_of(self.cursor));
    }
}

/// The length in words of the leading blocks that equal the expected ones.
#[inline(always)]
fn matching_words<'a>(blocks: impl Iterator<Item = &'a [u64; 8]>, expected: impl Iterator<Item = Block512>) -> i64 {
    let mut words = 0;
    for (block, expected) in blocks.zip(expected) {
        if !expected.equals(block) {
            break;
        }
        words += BLOCK_WORDS;
    }
    words
}

for_this_cpu!(
    fn append_pattern(plan: &mut RowPlan, pattern: BitPattern, range: Range<i64>) {
        let blocks = block_ceil(range.start + 64)..block_of(range.end - 64);
        if blocks.end - blocks.start < MIN_PERIODIC_BLOCKS {
            return plan.append_dense(pattern, range);
        }
        let run = PeriodicRun::on(blocks, pattern);
        if pattern != BitPattern::EMPTY {
            for margin in [range.start..run.words.start * 64, run.words.end * 64..range.end] {
                plan.append_dense(pattern, margin);
            }
        }
        push_run(plan, run);
    }
);

for_this_cpu!(
    /// Adds a run after the last, and grows it backward over the blocks that follow its pattern.
    fn push_run(plan: &mut RowPlan, mut run: PeriodicRun) {
        let start = run.words.start;
        let before = plan.taken[plan.dense_start()..start - MARGIN].as_rchunks().1.iter().rev();
        let expected = run.pattern.blocks_from((start - MARGIN - BLOCK_WORDS) * 64, -BLOCK_CELLS);
        run.words.start -= matching_words(before, expected);
        let joined = plan.runs.pop_if(|last| last.words.end + MARGIN == run.words.start && last.pattern == run.pattern);
        let absorbed = joined.as_ref().map_or(run.words.start, |last| last.words.end)..start;
        if !absorbed.is_empty() {
            plan.taken[absorbed].fill(0);
        }
        run.words.start = joined.map_or(run.words.start, |last| last.words.start);
        plan.runs.push(run);
    }
);

for_this_cpu!(
    /// Turns what repeats between the last run and word `limit` into runs.
    fn find_runs(plan: &mut RowPlan, limit: i64) {
        const PROBE_BLOCKS: i64 = MIN_PERIODIC_BLOCKS + 2;
        plan.grow_last_run(limit);
        // The probes shift with the ring, so a later ring finds what this one misses. Further rings inherit the run.
        let mut block = block_ceil(plan.dense_start() * 64) + plan.row.ring % PROBE_STEP;
        while (block + PROBE_BLOCKS) * BLOCK_WORDS <= limit {
            let words = &plan.taken[block * BLOCK_WORDS..(block + PROBE_BLOCKS) * BLOCK_WORDS];
            let follows = |pattern: &BitPattern| {
                let expected = pattern.blocks_from(block * BLOCK_CELLS, BLOCK_CELLS);
                matching_words(words.as_chunks().0.iter(), expected) == words.len() as i64
            };
            if let Some(pattern) = BitPattern::guess([words[0], words[1]], block * BLOCK_CELLS).filter(follows) {
                let run = PeriodicRun::on(block + 1..block + 1 + MIN_PERIODIC_BLOCKS, pattern);
                plan.taken[run.words.clone()].fill(0);
                push_run(plan, run);
                plan.grow_last_run(limit);
                block = block_ceil(plan.dense_start() * 64);
            }
            block += PROBE_STEP;
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::rows::row_bits::RowBits;
    use crate::geometry::spiral::place_at;

    /// The rings cover every position of the probes.
    #[test]
    fn a_period_among_bits_is_found_and_compressed_whole() {
        let pattern = BitPattern::repeating(0b10110, 7);
        for ring in 40_000..40_000 + PROBE_STEP {
            let mut closed = RowBits::default();
            closed.fit(-ring..ring);
            let mut rng = fastrand::Rng::with_seed(7);
            closed[-600..600].fill_with(|| rng.u64(..));
            pattern.fill(closed.blocks_mut(-30..40), -30);

            let mut plan = RowPlan::default();
            plan.start(place_at(ring, -35_000), 0);
            plan.take_dense(&closed, 35_000, u64::MAX);
            plan.compress(&mut Vec::new());
            let runs: Vec<_> = plan.runs.iter().map(|run| (run.blocks(), run.pattern)).collect();
            assert_eq!(runs, [(-29..39, pattern.complement())]);
        }
    }
}
