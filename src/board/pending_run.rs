//! A straight run that waits to be merged, and how its pieces are read a tile's line at a time.

use std::ops::Range;

use glam::{I8Vec2, I64Vec2, IVec2};

use super::pattern::{LINE_WORDS, LineBits, TILE_CELLS, TILE_LEVEL};
use crate::bits::{funnel, low_bits};
use crate::engine::{BitPattern, Run, Shape};
use crate::geometry::Region;

/// One player's pieces on a row, a column or a diagonal. An *axis* is 0 for x and 1 for y.
#[derive(Clone, Copy)]
pub struct PendingRun {
    /// The cell of bit 0.
    start: IVec2,
    /// The step from one bit's cell to the next.
    ahead: I8Vec2,
    pub player: u8,
    word_count: u32,
    bits: RunBits,
}

#[derive(Clone, Copy)]
enum RunBits {
    /// The run's words begin at this index of the buffer that all pending runs share.
    Words(u32),
    /// A repeating pattern, which is indexed from the run's start.
    Periodic(BitPattern),
}

/// The bits of a straight run that lie on `cells`, and neither before its first piece nor after its last.
pub fn bits_on(run: Run, cells: Region) -> Range<i64> {
    let start = run.start.position();
    let mut bits = run.first().along - run.start.along..run.last().along - run.start.along + 1;
    for axis in 0..2 {
        let offsets = cells.min[axis] - start[axis]..cells.max[axis] - start[axis];
        let within = match run.start.side.ahead()[axis] {
            0 if offsets.contains(&0) => continue,
            0 => 0..0,
            1 => offsets,
            _ => 1 - offsets.end..1 - offsets.start,
        };
        bits = bits.start.max(within.start)..bits.end.min(within.end);
    }
    bits
}

impl PendingRun {
    /// The part of a run that has these `bits`, rounded to whole words. Dense words are appended to `buffer`.
    pub fn new(run: Run, player: usize, bits: Range<i64>, buffer: &mut Vec<u64>) -> PendingRun {
        let kept_words = bits.start as usize / 64..(bits.end as usize).div_ceil(64);
        let start = run.start.ahead(kept_words.start as i64 * 64);
        let word_count = kept_words.len() as u32;
        let bits = match run.shape {
            Shape::Words(words) => {
                let first = buffer.len() as u32;
                buffer.extend_from_slice(&words[kept_words]);
                RunBits::Words(first)
            }
            Shape::Periodic { pattern, .. } => RunBits::Periodic(pattern.seen_from(start.along)),
        };
        let ahead = start.side.ahead().as_i8vec2();
        PendingRun { start: start.position().as_ivec2(), ahead, player: player as u8, word_count, bits }
    }

    #[inline(always)]
    pub fn start(&self) -> I64Vec2 {
        self.start.as_i64vec2()
    }

    /// The run's pieces whose coordinate on `axis` is one of a tile's, from the lowest coordinate up.
    /// `tile` is that tile's own coordinate on the axis.
    #[inline(always)]
    pub fn line(&self, axis: usize, tile: i64, buffer: &[u64]) -> LineBits {
        let line = self.line_as_played(axis, tile, buffer);
        let [a, b, c, d] = line;
        if self.ahead[axis] > 0 { line } else { [d, c, b, a].map(u64::reverse_bits) }
    }

    /// The bits of [`PendingRun::line`], in the direction in which the run was played.
    #[inline(always)]
    fn line_as_played(&self, axis: usize, tile: i64, buffer: &[u64]) -> LineBits {
        let offset = tile * TILE_CELLS - i64::from(self.start[axis]);
        let bit = if self.ahead[axis] > 0 { offset } else { 1 - TILE_CELLS - offset };
        match self.bits {
            RunBits::Words(first) => read_words(&buffer[first as usize..][..self.word_count as usize], bit),
            RunBits::Periodic(pattern) => read_pattern(pattern, self.bit_count(), bit),
        }
    }

    #[inline(always)]
    fn bit_count(&self) -> i64 {
        i64::from(self.word_count) * 64
    }

    /// Reads a word from each cache line of the run's part on some `tiles` along `axis`, and returns their XOR.
    #[inline(always)]
    pub fn touch(&self, axis: usize, tiles: Range<i64>, buffer: &[u64]) -> u64 {
        const CACHE_LINE_WORDS: usize = 8;
        let RunBits::Words(first) = self.bits else { return 0 };
        let word_of = |tile: i64| {
            let bit = (tile * TILE_CELLS - i64::from(self.start[axis])) * i64::from(self.ahead[axis]);
            first as usize + (bit >> 6).clamp(0, i64::from(self.word_count) - 1) as usize
        };
        let [a, b] = [tiles.start, tiles.end].map(word_of);
        let words = &buffer[a.min(b)..=a.max(b)];
        words.iter().step_by(CACHE_LINE_WORDS).fold(words[words.len() - 1], |all, word| all ^ word)
    }

    /// The number of tiles after which the run's lines repeat, as far as [`PendingRun::repeats_until`] says.
    pub fn period(&self) -> i64 {
        match self.bits {
            RunBits::Words(_) => 1,
            // A pattern's period is at most 64, so its factors of two divide a tile.
            RunBits::Periodic(pattern) => pattern.period() >> pattern.period().trailing_zeros(),
        }
    }

    /// The end of the first few `tiles` along `axis`, on which the run repeats itself. It is after the first tile.
    #[inline(always)]
    pub fn repeats_until(&self, axis: usize, tiles: Range<i64>, buffer: &[u64]) -> i64 {
        if let RunBits::Words(_) = self.bits {
            let first = self.line_as_played(axis, tiles.start, buffer);
            let mut end = tiles.start + 1;
            while end < tiles.end && self.line_as_played(axis, end, buffer) == first {
                end += 1;
            }
            return end;
        }
        let start = i64::from(self.start[axis]);
        let lowest = if self.ahead[axis] > 0 { start } else { start + 1 - self.bit_count() };
        let whole_tiles_end = (lowest + self.bit_count()) >> TILE_LEVEL;
        let begins_inside = lowest > tiles.start * TILE_CELLS;
        if begins_inside { tiles.start + 1 } else { whole_tiles_end.clamp(tiles.start + 1, tiles.end) }
    }
}

/// A line of the bits from `bit` on. Those that lie outside `words` are zero.
#[inline(always)]
fn read_words(words: &[u64], bit: i64) -> LineBits {
    let first = (bit >> 6) as usize;
    let line_of = |words: &[u64; LINE_WORDS + 1]| {
        std::array::from_fn(|index| funnel(words[index], words[index + 1], bit as usize % 64))
    };
    match words.get(first..).and_then(<[u64]>::first_chunk) {
        Some(words) => line_of(words),
        None => line_of(&std::array::from_fn(|index| words.get(first.wrapping_add(index)).copied().unwrap_or(0))),
    }
}

/// A line of a pattern's bits from `bit` on. Those that lie outside its first `length` are zero.
#[inline(always)]
fn read_pattern(pattern: BitPattern, length: i64, bit: i64) -> LineBits {
    let mut line = [0; LINE_WORDS];
    line.iter_mut().zip(pattern.words_from(bit)).for_each(|(word, own)| *word = own);
    if bit < 0 || bit + TILE_CELLS > length {
        for (word, first) in line.iter_mut().zip((bit..).step_by(64)) {
            let before = |end: i64| low_bits((end - first).max(0) as usize);
            *word &= before(length) & !before(0);
        }
    }
    line
}
