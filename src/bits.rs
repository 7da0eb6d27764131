//! Bitsets as slices of words, lowest bit first.

use std::ops::Range;

/// Compiles a function twice, portably and for x86 CPUs with AVX2 and BMI2, and picks one at run
/// time. Whatever it inlines is compiled both ways too, hence the `#[inline(always)]` on hot helpers.
///
/// Call it with parentheses: rustfmt formats the function between those, and leaves one between braces alone.
macro_rules! for_this_cpu {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $function
    };
}
pub(crate) use for_this_cpu;

/// A word with its lowest `count` bits set; all of them if `count` is 64 or more.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}

/// Whether `differences`, the OR of the XORs of several pairs of words, is zero.
#[inline(always)]
pub fn none_differ(differences: u64) -> bool {
    // For wasm, LLVM 22 turns two such words into a comparison of 128 bits that it then cannot compile.
    let differences = if cfg!(target_family = "wasm") { std::hint::black_box(differences) } else { differences };
    differences == 0
}

/// The 64 bits that start `shift` (0 to 63) bits into `low` and run on into `high`.
#[inline(always)]
pub fn funnel(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}

/// `word` shifted left by `shift` (0 to 63) bits, as a low word and the bits that carry out of it.
#[inline(always)]
pub fn shift_wide(word: u64, shift: usize) -> [u64; 2] {
    [word << shift, word >> 1 >> (63 - shift)]
}

/// The 64 bits from `bit` on. The slice must have a word after the one that holds `bit`.
#[inline(always)]
pub fn read(words: &[u64], bit: usize) -> u64 {
    // With the higher word first, one bounds check covers both.
    let high = words[bit / 64 + 1];
    funnel(words[bit / 64], high, bit % 64)
}

/// ORs 64 bits in from `bit` on. The slice must have a word after the one that holds `bit`.
#[inline(always)]
pub fn or_at(words: &mut [u64], bit: usize, value: u64) {
    let [low, high] = shift_wide(value, bit % 64);
    words[bit / 64] |= low;
    words[bit / 64 + 1] |= high;
}

/// ORs the bits of `source` from `bit` on into all of `target`.
#[inline(always)]
pub fn or_shifted(target: &mut [u64], source: &[u64], bit: usize) {
    let source = &source[bit / 64..][..=target.len()];
    for ((word, &low), &high) in target.iter_mut().zip(source).zip(&source[1..]) {
        *word |= funnel(low, high, bit % 64);
    }
}

/// The mask of the bits of word number `word` that lie within `bits`.
#[inline(always)]
pub fn mask_within(word: usize, bits: &Range<usize>) -> u64 {
    low_bits(bits.end.saturating_sub(word * 64)) & !low_bits(bits.start.saturating_sub(word * 64))
}

/// The indices of a word's set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The length of the shortest stretch of low bits of `word` that has `count` ones.
#[inline(always)]
pub fn length_with_ones(word: u64, count: u32) -> usize {
    let mut too_short = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        let ones_below = (word & low_bits(too_short + step)).count_ones();
        too_short += step * usize::from(ones_below < count);
    }
    too_short + 1
}
