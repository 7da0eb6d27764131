//! Pieces on one tile that lie along neither of its axes, and how they are added to the tile's lines.

use glam::I64Vec2;

use super::pattern::{LINE_WORDS, LINES, LineBits, TILE_CELLS, TILE_LEVEL, fill_empty};
use crate::bits::{for_this_cpu, funnel, mask_within, ones};
use crate::engine::Run;
use crate::game::PlayerSet;
use crate::geometry::hilbert::{Square, TABLE_CELLS, TABLE_LEVEL};
use crate::geometry::{Region, Side};

/// A bit for each cell of a tile.
type TileBitmap = [LineBits; LINES];

/// The part of a slanted or Hilbert run that lies on one tile.
pub struct TileFragment {
    /// The cells that have a piece, in the order that `shape` gives. At least one is set.
    cells: LineBits,
    player: u8,
    shape: FragmentShape,
}

enum FragmentShape {
    /// Bit y is the tile's cell in row y whose x is `x_at_0` + y if the run rises and `x_at_0` − y if it falls,
    /// modulo the tile's width.
    Slanted { x_at_0: u8, rises: bool },
    /// The bits are consecutive cells of the Hilbert curve.
    Hilbert { corner: [u8; 2], path: &'static [[u8; 2]; LINES] },
}

/// Splits a run into fragments, and calls `keep` with each that lies on one of `tiles` and with its tile's key.
pub fn split(run: Run, player: usize, tiles: Region, mut keep: impl FnMut(I64Vec2, TileFragment)) {
    let keep = |point: I64Vec2, cells: LineBits, shape: FragmentShape| {
        if cells != [0; LINE_WORDS] && tiles.contains(point >> TILE_LEVEL) {
            keep(point >> TILE_LEVEL, TileFragment { cells, player: player as u8, shape });
        }
    };
    match run.start.side {
        _ if tiles.area() == 0 => {}
        Side::Hilbert => split_hilbert(run, keep),
        _ => split_slanted(run, tiles.in_cells(TILE_LEVEL), keep),
    }
}

#[inline(always)]
fn read(run: Run, bit: i64) -> LineBits {
    std::array::from_fn(|word| run.read(bit + 64 * word as i64))
}

fn split_hilbert(run: Run, mut keep: impl FnMut(I64Vec2, LineBits, FragmentShape)) {
    let first = run.first().cell();
    for cell in (first - first % LINES as u64..=run.last().cell()).step_by(LINES) {
        let square = Square::holding(cell, TABLE_LEVEL);
        let path = &square.path().points.as_chunks().0[cell as usize % TABLE_CELLS / LINES];
        let corner = square.corner.as_u8vec2().to_array();
        keep(square.corner, read(run, cell as i64 - run.start.cell() as i64), FragmentShape::Hilbert { corner, path });
    }
}

fn split_slanted(run: Run, kept: Region, mut keep: impl FnMut(I64Vec2, LineBits, FragmentShape)) {
    let start = run.start.position();
    let ahead = run.start.side.ahead();
    let [a, b] = [kept.min, kept.max - 1].map(|corner| (corner - start) * ahead);
    let mut bit = (run.first().along - run.start.along).max(a.min(b).max_element());
    let end = (run.last().along - run.start.along).min(a.max(b).min_element()) + 1;
    while bit < end {
        let point = start + ahead * bit;
        // The distance from the tile's edges, in the direction of the run.
        let inside = I64Vec2::select(ahead.cmpgt(I64Vec2::ZERO), point, !point) & (TILE_CELLS - 1);
        let length = TILE_CELLS - inside.max_element();
        let on_tile = inside.y as usize..(inside.y + length) as usize;
        let mut cells = read(run, bit - inside.y);
        cells.iter_mut().enumerate().for_each(|(word, cells)| *cells &= mask_within(word, &on_tile));
        if ahead.y < 0 {
            cells.reverse();
            cells = cells.map(u64::reverse_bits);
        }
        let x_at_0 = (point.x - ahead.x * ahead.y * point.y) as u8;
        keep(point, cells, FragmentShape::Slanted { x_at_0, rises: ahead.x == ahead.y });
        bit += length;
    }
}

for_this_cpu!(
    /// Adds fragments to all the lines of a tile, which are columns if it is `vertical`.
    pub fn apply(lines: &mut [LineBits], vertical: bool, fragments: &[TileFragment]) {
        let planes = lines.len() / LINES;
        let players: PlayerSet = fragments.iter().map(|fragment| usize::from(fragment.player)).collect();
        for player in players.iter() {
            let rows = rows_of(fragments.iter().filter(|fragment| usize::from(fragment.player) == player));
            let bitmap = if vertical { transposed(&rows) } else { rows };
            for (line, cells) in lines.chunks_exact_mut(planes).zip(bitmap) {
                fill_empty(line, cells, player + 1);
            }
        }
    }
);

/// Draws fragments into rows. Slanted ones are gathered by `x_at_0`, then transposed and sheared all at once.
#[inline(always)]
fn rows_of<'a>(fragments: impl Iterator<Item = &'a TileFragment>) -> TileBitmap {
    let mut rows = [LineBits::default(); LINES];
    // The falling and the rising fragments, by their `x_at_0`.
    let mut sheared: [Option<TileBitmap>; 2] = [None; 2];
    for fragment in fragments {
        match fragment.shape {
            FragmentShape::Slanted { x_at_0, rises } => {
                let bitmap = sheared[usize::from(rises)].get_or_insert([LineBits::default(); LINES]);
                bitmap[usize::from(x_at_0)].iter_mut().zip(fragment.cells).for_each(|(word, cells)| *word |= cells);
            }
            FragmentShape::Hilbert { corner, path } => {
                for (path, cells) in path.chunks_exact(64).zip(fragment.cells) {
                    for [x, y] in ones(cells).map(|step| path[step]) {
                        rows[usize::from(corner[1] + y)][usize::from(corner[0] / 64)] |= 1 << x;
                    }
                }
            }
        }
    }
    for (bitmap, rises) in sheared.iter().zip([false, true]) {
        let Some(bitmap) = bitmap else { continue };
        for (y, (row, by_x_at_0)) in rows.iter_mut().zip(transposed(bitmap)).enumerate() {
            let first = if rises { LINES - y } else { y };
            let word = |index: usize| by_x_at_0[(first / 64 + index) % LINE_WORDS];
            for (index, cells) in row.iter_mut().enumerate() {
                *cells |= funnel(word(index), word(index + 1), first % 64);
            }
        }
    }
    rows
}

/// Transposes a bitmap, by swapping ever smaller blocks across the diagonal.
#[inline(always)]
fn transposed(bitmap: &TileBitmap) -> TileBitmap {
    let mut result: TileBitmap =
        std::array::from_fn(|line| std::array::from_fn(|word| bitmap[word * 64 + line % 64][line / 64]));
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for pair in result.chunks_exact_mut(2 * size) {
            let (first, second) = pair.split_at_mut(size);
            for (a, b) in first.as_flattened_mut().iter_mut().zip(second.as_flattened_mut()) {
                let difference = (*a >> size ^ *b) & low_halves;
                *a ^= difference << size;
                *b ^= difference;
            }
        }
    }
    result
}
