//! Adds straight runs to a tile's lines, a whole line of cells at a time whichever way the runs go.

use glam::I64Vec2;

use super::pattern::{LINE_WORDS, LINES, LineBits, TILE_CELLS, cells_with, fill_empty};
use super::strip::{Direction, TileSpan};
use super::tile::is_vertical;
use crate::bits::for_this_cpu;

/// The number of parallel diagonals that cross a tile.
const DIAGONALS: usize = 2 * LINES - 1;

for_this_cpu!(
    /// Adds a span's runs to all the lines of the tile at `key`. `diagonals` is scratch space.
    pub fn paint(span: &TileSpan, key: I64Vec2, lines: &mut [LineBits], diagonals: &mut Vec<LineBits>) {
        let planes = lines.len() / LINES;
        let direction = span.strip.direction;
        let line_axis = usize::from(is_vertical(key));
        if direction.slope != 0 {
            diagonals.clear();
            diagonals.resize(DIAGONALS * planes, [0; LINE_WORDS]);
            add_runs(span, key, Direction { axis: line_axis, ..direction }, diagonals, planes);
            shear(diagonals, direction.slope > 0);
            return add_lines(lines, diagonals);
        }
        // Only a tile that holds two sides has runs that cross its lines.
        let is_crossed = direction.axis != line_axis;
        if is_crossed {
            transpose(lines);
        }
        add_runs(span, key, direction, lines, planes);
        if is_crossed {
            transpose(lines);
        }
    }
);

for_this_cpu!(
    /// Adds each run to one of `lines`, which are those that cross the tile in `direction`, by rising intercept.
    /// A bit's index is its cell's coordinate on the direction's axis.
    fn add_runs(span: &TileSpan, key: I64Vec2, direction: Direction, lines: &mut [LineBits], planes: usize) {
        let lowest_intercept = direction.intercept(key * TILE_CELLS) - direction.slope.max(0) * (TILE_CELLS - 1);
        for run in span.runs() {
            let index = (direction.intercept(run.start()) - lowest_intercept) as usize;
            let cells = run.line(direction.axis, key[direction.axis], span.buffer);
            fill_empty(&mut lines[index * planes..][..planes], cells, usize::from(run.player) + 1);
        }
    }
);

/// Gives each empty cell of a tile's `lines` the code that it has in `added`.
#[inline(always)]
fn add_lines(lines: &mut [LineBits], added: &[LineBits]) {
    let planes = lines.len() / LINES;
    for (line, added) in lines.chunks_exact_mut(planes).zip(added.chunks_exact(planes)) {
        let empty = cells_with(line, 0);
        for (plane, added) in line.iter_mut().zip(added) {
            *plane = std::array::from_fn(|word| plane[word] | added[word] & empty[word]);
        }
    }
}

/// The lower `size` bits of every 2 × `size` bits of a word.
#[inline(always)]
fn low_halves(size: usize) -> u64 {
    u64::MAX / ((1 << size) + 1)
}

/// Turns a tile's [`DIAGONALS`] into its lines, at the front of the slice. Bit b moves b lines toward the front, or
/// 255 − b if the diagonals rise: first by whole words, and then by each lower power of two.
#[inline(always)]
fn shear(diagonals: &mut [LineBits], rises: bool) {
    let planes = diagonals.len() / DIAGONALS;
    let distances: [usize; LINE_WORDS] =
        std::array::from_fn(|word| 64 * planes * if rises { LINE_WORDS - 1 - word } else { word });
    for index in 0..(LINES + 63) * planes {
        diagonals[index] = std::array::from_fn(|word| diagonals[index + distances[word]][word]);
    }
    for size in [32, 16, 8, 4, 2, 1] {
        let moved = if rises { low_halves(size) } else { !low_halves(size) };
        for index in 0..(LINES + size - 1) * planes {
            let [near, far] = [diagonals[index], diagonals[index + size * planes]];
            diagonals[index] = std::array::from_fn(|word| near[word] & !moved | far[word] & moved);
        }
    }
}

for_this_cpu!(
    /// Transposes each plane of a tile's lines, by swapping ever smaller blocks across the diagonal.
    pub fn transpose(lines: &mut [LineBits]) {
        let planes = lines.len() / LINES;
        let words = lines.as_flattened_mut();
        for index in 0..64 * planes {
            let word_of = |row: usize, column: usize| (row * 64 * planes + index) * LINE_WORDS + column;
            for row in 1..LINE_WORDS {
                (0..row).for_each(|column| words.swap(word_of(row, column), word_of(column, row)));
            }
        }
        for size in [32, 16, 8, 4, 2, 1] {
            let low_halves = low_halves(size);
            for pair in lines.chunks_exact_mut(2 * size * planes) {
                let (first, second) = pair.split_at_mut(size * planes);
                for (a, b) in first.iter_mut().zip(second) {
                    let difference: LineBits = std::array::from_fn(|word| (a[word] >> size ^ b[word]) & low_halves);
                    *a = std::array::from_fn(|word| a[word] ^ difference[word] << size);
                    *b = std::array::from_fn(|word| b[word] ^ difference[word]);
                }
            }
        }
    }
);
