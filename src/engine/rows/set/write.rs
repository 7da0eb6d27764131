//! Adds cells to a [`RowSet`], splitting and merging its spans as needed.

use std::ops::Range;

use super::{MIN_PERIODIC_BLOCKS, RowSet, RowSpan, or_blocks};
use crate::engine::rows::block::{Block512, block_ceil, block_of};
use crate::engine::rows::pattern::BitPattern;
use crate::engine::rows::row_bits::word_of;

impl RowSet {
    /// A writer that adds cells from `block` on.
    #[inline(always)]
    pub fn writer(&mut self, block: i64) -> SpanWriter<'_> {
        self.last_written = self.index_of(block);
        SpanWriter { index: self.last_written, old_spans: self.spans.len(), first: 0, new_end: 0, set: self }
    }

    /// Makes these words dense, and returns them so that cells can be added.
    #[inline(always)]
    pub fn words_mut(&mut self, words: Range<i64>) -> &mut [u64] {
        if !self.is_dense {
            self.make_dense(block_of(words.start * 64)..block_ceil(words.end * 64));
        }
        &mut self.bits[words]
    }

    #[inline(never)]
    fn make_dense(&mut self, blocks: Range<i64>) {
        let mut writer = self.writer(blocks.start);
        writer.blocks_mut(blocks);
        writer.finish();
    }

    /// Makes the set one dense span.
    #[inline(always)]
    pub fn make_all_dense(&mut self) {
        if !self.is_dense {
            self.expand(self.blocks.start, self.blocks.end);
            self.spans.clear();
            self.spans.push(RowSpan { end: self.blocks.end, pattern: None });
            self.is_dense = true;
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, along: i64) {
        self.words_mut(word_of(along)..word_of(along) + 1)[0] |= 1 << (along & 63);
    }

    /// Adds another set of the same row, from block `first` on.
    #[inline(always)]
    pub fn add(&mut self, other: &RowSet, mut first: i64) {
        if other.is_dense {
            self.make_all_dense();
            let blocks = first..self.blocks.end;
            return or_blocks(self.bits.blocks_mut(blocks.clone()), other.bits.blocks(blocks));
        }
        let mut writer = self.writer(first);
        for span in other.spans_from(first) {
            let blocks = first..span.end;
            match span.pattern {
                Some(pattern) => writer.add_pattern(blocks, pattern),
                None => or_blocks(writer.blocks_mut(blocks.clone()), other.bits.blocks(blocks)),
            }
            first = span.end;
        }
        writer.finish();
    }
}

/// Adds cells to a set in rising order of blocks, in one pass over its spans. The set is valid again after `finish`.
///
/// Once a span changes, the writer appends new spans after the old ones, and `finish` drops those that they replace.
pub struct SpanWriter<'a> {
    set: &'a mut RowSet,
    /// How many spans the set had before the writer appended any.
    old_spans: usize,
    /// The index of the first old span that the new spans replace.
    first: usize,
    /// The block at which the new spans end so far.
    new_end: i64,
    /// The index of the current old span. Later writes touch no span before it.
    index: usize,
}

impl SpanWriter<'_> {
    #[inline(always)]
    pub fn add_pattern(&mut self, blocks: Range<i64>, pattern: BitPattern) {
        if pattern != BitPattern::EMPTY {
            self.merge(blocks, Some(pattern));
        }
    }

    /// Makes these blocks dense, and returns them so that cells can be added.
    #[inline(always)]
    pub fn blocks_mut(&mut self, blocks: Range<i64>) -> &mut [Block512] {
        let old = self.set.spans[self.index];
        if old.pattern.is_some() || old.end < blocks.end {
            self.merge(blocks.clone(), None);
        }
        self.set.bits.blocks_mut(blocks)
    }

    #[inline(always)]
    fn has_new_spans(&self) -> bool {
        self.set.spans.len() > self.old_spans
    }

    /// Adds the pattern `new` to some blocks, or without a pattern makes them dense.
    #[inline(never)]
    fn merge(&mut self, blocks: Range<i64>, new: Option<BitPattern>) {
        let mut block = blocks.start;
        loop {
            let old = self.set.spans[self.index];
            let end = old.end.min(blocks.end);
            if block < end {
                self.merge_within_span(block..end, old.pattern, new);
                block = end;
            }
            if end == blocks.end {
                return;
            }
            if self.has_new_spans() {
                self.push(old);
            }
            self.index += 1;
        }
    }

    /// Does the work of [`SpanWriter::merge`] for blocks of the current span, whose pattern is `old`.
    #[inline(always)]
    fn merge_within_span(&mut self, blocks: Range<i64>, old: Option<BitPattern>, new: Option<BitPattern>) {
        let pattern = match (old, new) {
            (Some(BitPattern::FULL), _) | (_, Some(BitPattern::FULL)) => Some(BitPattern::FULL),
            (Some(old), Some(new)) => old.with(new),
            _ => None,
        };
        if pattern != old {
            if !self.has_new_spans() {
                self.begin_new_spans();
            }
            self.push(RowSpan { end: blocks.start, pattern: old });
            if let (None, Some(old)) = (pattern, old) {
                old.fill(self.set.bits.blocks_mut(blocks.clone()), blocks.start);
            }
            self.push(RowSpan { end: blocks.end, pattern });
        }
        if let (None, Some(new)) = (pattern, new) {
            new.or_into(self.set.bits.blocks_mut(blocks.clone()), blocks.start);
        }
    }

    /// Starts the new spans with a copy of the span before the current one, since that span may grow.
    #[inline(always)]
    fn begin_new_spans(&mut self) {
        self.first = self.index.saturating_sub(1);
        self.new_end = self.set.blocks.start;
        if self.index > 0 {
            let before = self.set.spans[self.first];
            self.set.spans.push(before);
            self.new_end = before.end;
        }
    }

    /// Appends a new span unless it is empty. A short periodic span becomes dense, and equal neighbors are joined.
    #[inline(always)]
    fn push(&mut self, mut span: RowSpan) {
        if span.end <= self.new_end {
            return;
        }
        let last = self.set.spans[self.old_spans..].last().map(|last| last.pattern);
        if let Some(pattern) = span.pattern
            && span.end - self.new_end < MIN_PERIODIC_BLOCKS
            && last != Some(span.pattern)
        {
            pattern.fill(self.set.bits.blocks_mut(self.new_end..span.end), self.new_end);
            span.pattern = None;
        }
        match self.set.spans.last_mut() {
            Some(grown) if last == Some(span.pattern) => grown.end = span.end,
            _ => self.set.spans.push(span),
        }
        self.new_end = span.end;
    }

    #[inline(always)]
    pub fn finish(&mut self) {
        if self.has_new_spans() {
            self.replace_spans();
        }
    }

    #[inline(never)]
    fn replace_spans(&mut self) {
        // The span after the current one goes through `push` too, since the two may join.
        let rest = self.old_spans.min(self.index + 2);
        for index in self.index..rest {
            self.push(self.set.spans[index]);
        }
        if rest < self.old_spans {
            self.set.spans.extend_from_within(rest..self.old_spans);
        }
        self.set.spans.drain(self.first..self.old_spans);
        self.set.last_written = self.first;
        self.set.is_dense = matches!(self.set.spans[..], [RowSpan { pattern: None, .. }]);
    }
}
