//! A bitset over cell numbers, in pages that are made when first written and recycled once passed.

use std::collections::VecDeque;
use std::io::Result;
use std::ops::Range;

use super::block::{BLOCK_CELLS, BLOCK_WORDS, Block, Blocks};
use crate::words::{Reader, Writer, require};

const PAGE_BLOCKS: usize = 64;
const PAGE_WORDS: usize = PAGE_BLOCKS * BLOCK_WORDS;
const PAGE_CELLS: u64 = PAGE_WORDS as u64 * 64;

type Page = Blocks<PAGE_BLOCKS>;

pub static EMPTY_PAGE: [Block; PAGE_BLOCKS] = [Block([0; BLOCK_WORDS]); PAGE_BLOCKS];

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
        for _ in 0..passed {
            self.spare.extend(self.pages.pop_front().flatten());
        }
        self.floor = floor;
    }

    /// Whether nobody will read the cells below `end`.
    #[inline(always)]
    pub fn has_passed(&self, end: i64) -> bool {
        end <= self.floor as i64
    }

    pub fn memory(&self) -> u64 {
        self.pages_made * PAGE_CELLS / 8 + (self.pages.capacity() * size_of::<Page>()) as u64
    }

    /// The page that holds a cell. One that was never written, or has been dropped, is empty.
    #[inline(always)]
    pub fn page(&self, cell: u64) -> &[Block; PAGE_BLOCKS] {
        let index = (cell / PAGE_CELLS).wrapping_sub(self.floor / PAGE_CELLS);
        match self.pages.get(usize::try_from(index).unwrap_or(usize::MAX)) {
            Some(Some(page)) => &page.0,
            _ => &EMPTY_PAGE,
        }
    }

    #[inline(always)]
    fn page_mut(&mut self, cell: u64) -> &mut Page {
        let index = (cell / PAGE_CELLS - self.floor / PAGE_CELLS) as usize;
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
        self.pages[index] = recycled.or_else(|| Some(Page::new()));
    }

    /// Stores the pages from the one that holds `floor` on.
    pub fn save(&self, out: &mut Writer, floor: u64) -> Result<()> {
        let numbered = (self.floor / PAGE_CELLS..).zip(&self.pages).filter(|&(number, _)| number >= floor / PAGE_CELLS);
        let pages: Vec<_> = numbered.filter_map(|(number, page)| Some((number, page.as_ref()?))).collect();
        out.word(pages.len() as u64)?;
        pages.into_iter().try_for_each(|(number, page)| out.word(number).and_then(|()| out.words(page)))
    }

    /// Fills an empty layer that is read from `floor` on, and in which no page lies beyond the cell `top`.
    pub fn load(&mut self, from: &mut Reader, floor: u64, top: u64) -> Result<()> {
        self.raise_floor(floor);
        for _ in 0..from.count(PAGE_CELLS / 8)? {
            let number = from.up_to(top / PAGE_CELLS)?;
            require(number >= floor / PAGE_CELLS)?;
            from.fill(self.page_mut(number * PAGE_CELLS))?;
        }
        Ok(())
    }

    /// The bytes of the page table for a stretch of cells.
    pub fn table_bytes(cells: u64) -> u64 {
        cells / PAGE_CELLS * size_of::<Page>() as u64
    }

    /// The word that holds a cell.
    #[inline(always)]
    pub fn word(&self, cell: u64) -> u64 {
        self.page(cell)[(cell % PAGE_CELLS) as usize / BLOCK_CELLS].0[(cell / 64) as usize % BLOCK_WORDS]
    }

    #[inline(always)]
    pub fn set(&mut self, cell: u64) {
        if cell >= self.floor {
            self.page_mut(cell)[(cell / 64) as usize % PAGE_WORDS] |= 1 << (cell % 64);
        }
    }

    /// Sets cell `zero + i` for each set bit i of `source`, all of which lie within `bits`.
    /// `source` must have a spare block before those bits and two after them.
    #[inline(always)]
    pub fn or_from(&mut self, source: &[u64], bits: Range<usize>, zero: i64) {
        let (start, end) = (((zero + bits.start as i64) as u64).max(self.floor), (zero + bits.end as i64) as u64);
        let mut cell = if start < end { start - start % BLOCK_CELLS as u64 } else { end };
        while cell < end {
            let blocks = blocks_in_page(cell, (end - cell).div_ceil(BLOCK_CELLS as u64) as usize);
            let bit = (cell as i64 - zero) as usize;
            let windows = source[bit / 64..].array_windows().step_by(BLOCK_WORDS);
            for (target, source) in self.page_mut(cell).0[blocks.clone()].iter_mut().zip(windows) {
                Block::or_shifted(target, source, bit % 64);
            }
            cell += (blocks.len() * BLOCK_CELLS) as u64;
        }
    }
}

/// Of `count` blocks from `cell` on, those that lie in the same page, as indices into it.
#[inline(always)]
pub fn blocks_in_page(cell: u64, count: usize) -> Range<usize> {
    let first = (cell % PAGE_CELLS) as usize / BLOCK_CELLS;
    first..PAGE_BLOCKS.min(first + count)
}
