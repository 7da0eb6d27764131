//! A bitset over cell numbers, in pages that are made when first written and recycled once passed.

use std::collections::VecDeque;
use std::ops::Range;

use crate::bits::or_shifted;

const PAGE_WORDS: usize = 512;
const PAGE_CELLS: u64 = PAGE_WORDS as u64 * 64;

type Page = Box<[u64; PAGE_WORDS]>;

#[derive(Default)]
pub struct Layer {
    /// Nobody will read a cell below this one again, so writes there may be dropped.
    floor: u64,
    /// Starts with the page that holds `floor`.
    pages: VecDeque<Option<Page>>,
    spare: Vec<Page>,
    pages_made: u64,
}

impl Layer {
    #[inline(always)]
    pub fn raise_floor(&mut self, floor: u64) {
        let passed = (floor / PAGE_CELLS - self.floor / PAGE_CELLS).min(self.pages.len() as u64);
        if passed > 0 {
            self.spare.extend(self.pages.drain(..passed as usize).flatten());
        }
        self.floor = floor;
    }

    pub fn memory(&self) -> u64 {
        self.pages_made * PAGE_CELLS / 8 + (self.pages.capacity() * size_of::<Page>()) as u64
    }

    #[inline(always)]
    fn page(&self, word: u64) -> Option<&Page> {
        let index = (word / PAGE_WORDS as u64).wrapping_sub(self.floor / PAGE_CELLS);
        self.pages.get(usize::try_from(index).ok()?)?.as_ref()
    }

    #[inline(always)]
    fn page_mut(&mut self, word: u64) -> &mut Page {
        let index = (word / PAGE_WORDS as u64 - self.floor / PAGE_CELLS) as usize;
        if !matches!(self.pages.get(index), Some(Some(_))) {
            self.make_page(index);
        }
        self.pages[index].as_mut().expect("the page was just made")
    }

    #[cold]
    fn make_page(&mut self, index: usize) {
        if index >= self.pages.len() {
            self.pages.resize_with(index + 1, || None);
        }
        let recycled = self.spare.pop().map(|mut page| {
            page.fill(0);
            page
        });
        self.pages_made += u64::from(recycled.is_none());
        self.pages[index] = recycled.or_else(|| Some(Box::new([0; PAGE_WORDS])));
    }

    #[inline(always)]
    pub fn word(&self, word: u64) -> u64 {
        self.page(word).map_or(0, |page| page[word as usize % PAGE_WORDS])
    }

    #[inline(always)]
    pub fn set(&mut self, cell: u64) {
        if cell >= self.floor {
            self.page_mut(cell / 64)[(cell / 64) as usize % PAGE_WORDS] |= 1 << (cell % 64);
        }
    }

    /// ORs this layer's words from `first_word` on into `target`.
    #[inline(always)]
    pub fn or_into(&self, first_word: u64, target: &mut [u64]) {
        for (word, part) in by_page(first_word, target.len()) {
            if let Some(page) = self.page(word) {
                let source = &page[word as usize % PAGE_WORDS..];
                target[part].iter_mut().zip(source).for_each(|(target, source)| *target |= source);
            }
        }
    }

    /// Sets cell `zero + i` for each set bit i of `source`, all of which lie within `bits`.
    /// `source` must have a spare word before those bits and two after them.
    #[inline(always)]
    pub fn or_from(&mut self, source: &[u64], bits: Range<usize>, zero: i64) {
        let (start, end) = (((zero + bits.start as i64) as u64).max(self.floor), (zero + bits.end as i64) as u64);
        if start >= end {
            return;
        }
        for (word, part) in by_page(start / 64, (end.div_ceil(64) - start / 64) as usize) {
            let target = &mut self.page_mut(word)[word as usize % PAGE_WORDS..][..part.len()];
            or_shifted(target, source, (word as i64 * 64 - zero) as usize);
        }
    }
}

/// Cuts `count` words from `first_word` on at page ends: each part's first word, and its range within the count.
#[inline(always)]
fn by_page(first_word: u64, count: usize) -> impl Iterator<Item = (u64, Range<usize>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let (word, start) = (first_word + done as u64, done);
        done = count.min(done + PAGE_WORDS - word as usize % PAGE_WORDS);
        (start < done).then_some((word, start..done))
    })
}
