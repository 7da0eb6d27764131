//! The unit in which bitsets move between the layers and the tapes.
//!
//! Whole, aligned blocks make every inner loop a fixed number of vector instructions, with no head or tail.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::bits::{funnel, low_bits, mask_within};

pub const BLOCK_WORDS: usize = 8;
pub const BLOCK_CELLS: usize = BLOCK_WORDS * 64;

/// One cache line.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [u64; BLOCK_WORDS]);

impl std::ops::BitOr for Block {
    type Output = Block;

    #[inline(always)]
    fn bitor(mut self, other: Block) -> Block {
        for word in 0..BLOCK_WORDS {
            self.0[word] |= other.0[word];
        }
        self
    }
}

impl Block {
    pub const FULL: Block = Block([!0; BLOCK_WORDS]);

    /// The part of block number `block` that lies within `bits`.
    #[inline(always)]
    pub fn within(block: usize, bits: &Range<usize>) -> Block {
        let mut mask = Block::FULL;
        for word in 0..BLOCK_WORDS {
            mask.0[word] = mask_within(block * BLOCK_WORDS + word, bits);
        }
        mask
    }

    #[inline(always)]
    pub fn without(mut self, other: Block) -> Block {
        for word in 0..BLOCK_WORDS {
            self.0[word] &= !other.0[word];
        }
        self
    }

    /// ORs in the bits that start `shift` (0 to 63) bits into `source`.
    #[inline(always)]
    pub fn or_shifted(&mut self, source: &[u64; BLOCK_WORDS + 1], shift: usize) {
        let mut sum = *self;
        for word in 0..BLOCK_WORDS {
            sum.0[word] |= funnel(source[word], source[word + 1], shift);
        }
        *self = sum;
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        let mut all = !0;
        for word in self.0 {
            all &= word;
        }
        all == !0
    }

    #[inline(always)]
    pub fn count_ones(&self) -> u64 {
        let mut count = 0;
        for word in self.0 {
            count += u64::from(word.count_ones());
        }
        count
    }
}

/// The first clear bit from `bit` on.
#[inline(always)]
pub fn first_clear(blocks: &[Block], bit: usize) -> Option<usize> {
    let words: &[u64] = bytemuck::cast_slice(blocks);
    let (mut word, mut bits) = (bit / 64, words[bit / 64] | low_bits(bit % 64));
    while bits == !0 {
        word += 1;
        while word % BLOCK_WORDS == 0 && blocks.get(word / BLOCK_WORDS)?.is_full() {
            word += BLOCK_WORDS;
        }
        bits = words[word];
    }
    Some(word * 64 + bits.trailing_ones() as usize)
}

/// A fixed number of blocks that can also be used as words.
pub struct Blocks<const N: usize>(pub Box<[Block; N]>);

impl<const N: usize> Blocks<N> {
    pub fn new() -> Blocks<N> {
        Blocks(Box::new([Block::default(); N]))
    }
}

impl<const N: usize> std::ops::Deref for Blocks<N> {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0[..])
    }
}

impl<const N: usize> std::ops::DerefMut for Blocks<N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0[..])
    }
}
