//! Counts in, color out. The renderers count pieces in different ways, and all turn the counts into color here.

use std::ops::Range;

use glam::{Vec3A, Vec4};

use super::Palette;
use super::vivid::VividAverage;
use crate::bits::{for_this_cpu, low_bits};
use crate::board::TILE_LEVEL;
use crate::board::pattern::{COUNTED_LEVEL, LINES, Pattern, cells_with};

/// Turns counts of pieces into a *sum*: their total color in `xyz`, and their number in `w`.
pub struct Mixer {
    /// The sum of one cell, by the cell's code. An empty cell's is zero.
    cell_sums: Vec<Vec4>,
}

impl Mixer {
    /// A mixer of the pieces' own colors, or for a vivid look of their square roots.
    pub fn new(palette: &Palette, is_vivid: bool) -> Mixer {
        Mixer::relative_to(Vec3A::ZERO, &palette.mixing_colors(is_vivid)[1..])
    }

    /// A mixer of the pieces' colors as a vivid average encodes them.
    pub fn of_vivid(palette: &Palette, average: VividAverage) -> Mixer {
        let colors: Vec<_> = palette.mixing_colors(true)[1..].iter().map(|&root| average.encode(root)).collect();
        Mixer::relative_to(Vec3A::ZERO, &colors)
    }

    /// A mixer of the pieces' differences from the background, whose sums need no count of the empty cells.
    pub fn of_differences(palette: &Palette) -> Mixer {
        let colors = palette.linear();
        Mixer::relative_to(colors[0], &colors[1..])
    }

    fn relative_to(base: Vec3A, colors: &[Vec3A]) -> Mixer {
        let pieces = colors.iter().map(|&color| (color - base).extend(1.0));
        Mixer { cell_sums: [Vec4::ZERO].into_iter().chain(pieces).collect() }
    }

    /// A mixer whose sums are `factor` times this one's.
    pub fn scaled(&self, factor: f32) -> Mixer {
        Mixer { cell_sums: self.cell_sums.iter().map(|&sum| sum * factor).collect() }
    }

    pub fn players(&self) -> usize {
        self.cell_sums.len() - 1
    }

    /// The sum of `count` cells that hold `code`. The twin of `weigh` in texel.wgsl.
    #[inline(always)]
    pub fn weigh(&self, code: usize, count: f32) -> Vec4 {
        self.cell_sums[code] * count
    }

    /// The sum of a count for each player.
    #[inline(always)]
    pub fn mix(&self, counts: impl Iterator<Item = f32>) -> Vec4 {
        (1..).zip(counts).map(|(code, count)| self.weigh(code, count)).sum()
    }
}

for_this_cpu!(
    /// Sets `sums[columns]` to the sums of those blocks of 2^`level` cells a side, in one row across a pattern's lines.
    /// The twin of `mix_block` in blocks.wgsl.
    pub fn mix_blocks(
        mixer: &Mixer,
        pattern: &Pattern,
        level: u32,
        row: usize,
        columns: Range<usize>,
        sums: &mut [Vec4],
    ) {
        let sums = &mut sums[columns.clone()];
        sums.fill(Vec4::ZERO);
        for player in 0..mixer.players() {
            let mut counts = [0; LINES];
            count_blocks(pattern, player, level, row, &columns, &mut counts);
            for (sum, &count) in sums.iter_mut().zip(&counts[columns.clone()]) {
                *sum += mixer.weigh(player + 1, count as i32 as f32);
            }
        }
    }
);

/// Adds one player's pieces to `counts`, for each block in `columns` and perhaps for others of the row.
#[inline(always)]
fn count_blocks(pattern: &Pattern, player: usize, level: u32, row: usize, columns: &Range<usize>, counts: &mut [u32]) {
    if level == TILE_LEVEL {
        counts[0] += pattern.totals[player];
    } else if let Some(shift) = level.checked_sub(COUNTED_LEVEL) {
        for finer in &pattern.counts[player][row << shift..(row + 1) << shift] {
            finer.iter().enumerate().for_each(|(column, &count)| counts[column >> shift] += u32::from(count));
        }
    } else {
        let side = 1 << level;
        let per_word = 64 >> level;
        for line in row * side..(row + 1) * side {
            let pieces = cells_with(pattern.line(line), player + 1);
            for word in columns.start / per_word..columns.end.div_ceil(per_word) {
                for (block, count) in counts[word * per_word..][..per_word].iter_mut().enumerate() {
                    *count += (pieces[word] >> (block * side) & low_bits(side)).count_ones();
                }
            }
        }
    }
}
