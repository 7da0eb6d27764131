//! A bit for each cell of a row. Word number w has the cells from `along` = 64 w on.

use std::ops::{Index, IndexMut, Range};

use super::slab::{SLAB_WORDS, Slab, slab_from, slab_of};
use crate::bits;

/// On either hand, for leaps that overshoot the row and for shifted reads.
const SPARE_CELLS: i64 = 256;

/// The number of the word that holds a place.
#[inline(always)]
pub fn word_of(along: i64) -> i64 {
    along >> 6
}

/// The number of the first word that lies wholly at or beyond a place.
#[inline(always)]
pub fn word_from(along: i64) -> i64 {
    word_of(along + 63)
}

/// The cells of its word from a place on.
#[inline(always)]
pub fn bits_from(along: i64) -> u64 {
    !0 << (along & 63)
}

/// The cells before a place, of the word that holds the last of them.
#[inline(always)]
pub fn bits_before(along: i64) -> u64 {
    !0 >> (-along & 63)
}

/// Indexed by the numbers of its words.
#[derive(Clone, Default)]
pub struct Strip {
    /// The number of its first word.
    first: i64,
    slabs: Vec<Slab>,
}

impl Strip {
    /// The slabs that it has for these places.
    #[inline(always)]
    pub fn slabs_on(alongs: Range<i64>) -> Range<i64> {
        slab_of(alongs.start - SPARE_CELLS)..slab_from(alongs.end + SPARE_CELLS)
    }

    /// Gives it room for these places. Its words are then any of those that it had, or empty.
    #[inline(always)]
    pub fn fit(&mut self, alongs: Range<i64>) {
        let slabs = Strip::slabs_on(alongs);
        self.first = slabs.start * SLAB_WORDS;
        let length = (slabs.end - slabs.start) as usize;
        if self.slabs.len() < length {
            self.slabs = vec![Slab::EMPTY; length + length / 32];
        }
    }

    pub fn memory(&self) -> u64 {
        size_of_val(&self.slabs[..]) as u64
    }

    #[inline(always)]
    pub fn slabs(&self, slabs: Range<i64>) -> &[Slab] {
        &self.slabs[self.indices(slabs)]
    }

    #[inline(always)]
    pub fn slabs_mut(&mut self, slabs: Range<i64>) -> &mut [Slab] {
        let indices = self.indices(slabs);
        &mut self.slabs[indices]
    }

    #[inline(always)]
    fn indices(&self, slabs: Range<i64>) -> Range<usize> {
        let first = self.first >> SLAB_WORDS.ilog2();
        (slabs.start - first) as usize..(slabs.end - first) as usize
    }

    /// The 64 cells from `along` on.
    #[inline(always)]
    pub fn read(&self, along: i64) -> u64 {
        let [low, high] = self[word_of(along)..word_of(along) + 2] else { unreachable!("two words were asked for") };
        bits::funnel(low, high, along as usize % 64)
    }

    /// The 512 cells from `along` on.
    #[inline(always)]
    pub fn read_slab(&self, along: i64) -> Slab {
        let words = &self[word_of(along)..word_of(along) + SLAB_WORDS + 1];
        let [low, high] = [words.first_chunk(), words.last_chunk()].map(|words| words.expect("they are nine"));
        Slab::funnel(low, std::hint::black_box(high), along as usize % 64)
    }
}

impl Index<i64> for Strip {
    type Output = u64;

    #[inline(always)]
    fn index(&self, word: i64) -> &u64 {
        &bytemuck::cast_slice(&self.slabs)[(word - self.first) as usize]
    }
}

impl IndexMut<i64> for Strip {
    #[inline(always)]
    fn index_mut(&mut self, word: i64) -> &mut u64 {
        &mut bytemuck::cast_slice_mut(&mut self.slabs)[(word - self.first) as usize]
    }
}

impl Index<Range<i64>> for Strip {
    type Output = [u64];

    #[inline(always)]
    fn index(&self, words: Range<i64>) -> &[u64] {
        &bytemuck::cast_slice(&self.slabs)[(words.start - self.first) as usize..(words.end - self.first) as usize]
    }
}

impl IndexMut<Range<i64>> for Strip {
    #[inline(always)]
    fn index_mut(&mut self, words: Range<i64>) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.slabs)
            [(words.start - self.first) as usize..(words.end - self.first) as usize]
    }
}
