//! Pieces on one tile that lie along neither of its axes, and how they are painted onto its lines.

use glam::I64Vec2;

use super::pattern::{Bits, LINE_WORDS, LINES, TILE_CELLS, TILE_LEVEL};
use super::stroke::put;
use crate::bits::{for_this_cpu, funnel, mask_within, ones};
use crate::engine::Run;
use crate::game::PlayerSet;
use crate::geometry::hilbert::{Square, TABLE_CELLS, TABLE_LEVEL};
use crate::geometry::{Region, Side};

/// A bit for each cell of a tile.
type Sheet = [Bits; LINES];

pub struct Scrap {
    /// At least one is set.
    cells: Bits,
    player: u8,
    lie: Lie,
}

enum Lie {
    /// Bit y is the tile's cell in row y whose x is `x_at_0` + y, or if it does not rise − y, wrapped round the tile.
    Slanted { x_at_0: u8, rises: bool },
    /// The bits are consecutive cells of the Hilbert curve.
    Curled { corner: [u8; 2], path: &'static [[u8; 2]; LINES] },
}

/// Calls `keep` with the key of each of some tiles on which a run has pieces, and with those.
pub fn cut(run: Run, player: usize, tiles: Region, mut keep: impl FnMut(I64Vec2, Scrap)) {
    let keep = |point: I64Vec2, cells: Bits, lie: Lie| {
        if cells != [0; LINE_WORDS] && tiles.contains(point >> TILE_LEVEL) {
            keep(point >> TILE_LEVEL, Scrap { cells, player: player as u8, lie });
        }
    };
    match run.start.side {
        _ if tiles.area() == 0 => {}
        Side::Hilbert => cut_curled(run, keep),
        _ => cut_slanted(run, tiles.in_cells(TILE_LEVEL), keep),
    }
}

#[inline(always)]
fn read(run: Run, bit: i64) -> Bits {
    std::array::from_fn(|word| run.read(bit + 64 * word as i64))
}

fn cut_curled(run: Run, mut keep: impl FnMut(I64Vec2, Bits, Lie)) {
    let first = run.first().cell();
    for cell in (first - first % LINES as u64..=run.last().cell()).step_by(LINES) {
        let square = Square::holding(cell, TABLE_LEVEL);
        let path = &square.path().points.as_chunks().0[cell as usize % TABLE_CELLS / LINES];
        let corner = square.corner.as_u8vec2().to_array();
        keep(square.corner, read(run, cell as i64 - run.start.cell() as i64), Lie::Curled { corner, path });
    }
}

fn cut_slanted(run: Run, kept: Region, mut keep: impl FnMut(I64Vec2, Bits, Lie)) {
    let start = I64Vec2::from(run.start.position());
    let ahead = run.start.side.ahead();
    let [a, b] = [kept.min, kept.max - 1].map(|corner| (corner - start) * ahead);
    let mut bit = (run.first().along - run.start.along).max(a.min(b).max_element());
    let end = (run.last().along - run.start.along).min(a.max(b).min_element()) + 1;
    while bit < end {
        let point = start + ahead * bit;
        // The cells from the tile's edges, the way that the row runs.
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
        keep(point, cells, Lie::Slanted { x_at_0, rises: ahead.x == ahead.y });
        bit += length;
    }
}

for_this_cpu!(
    /// Adds scraps to all the lines of a tile, which are columns if it is `vertical`.
    pub fn paint(lines: &mut [Bits], vertical: bool, scraps: &[Scrap]) {
        let planes = lines.len() / LINES;
        let players: PlayerSet = scraps.iter().map(|scrap| usize::from(scrap.player)).collect();
        for player in players.iter() {
            let rows = rows_of(scraps.iter().filter(|scrap| usize::from(scrap.player) == player));
            let sheet = if vertical { transposed(&rows) } else { rows };
            for (line, cells) in lines.chunks_exact_mut(planes).zip(sheet) {
                put(line, cells, player + 1);
            }
        }
    }
);

#[inline(always)]
fn rows_of<'a>(scraps: impl Iterator<Item = &'a Scrap>) -> Sheet {
    let mut rows = [Bits::default(); LINES];
    // For those that fall and those that rise, the scraps by their `x_at_0`.
    let mut sheared: [Option<Sheet>; 2] = [None; 2];
    for scrap in scraps {
        match scrap.lie {
            Lie::Slanted { x_at_0, rises } => {
                let sheet = sheared[usize::from(rises)].get_or_insert([Bits::default(); LINES]);
                sheet[usize::from(x_at_0)].iter_mut().zip(scrap.cells).for_each(|(word, cells)| *word |= cells);
            }
            Lie::Curled { corner, path } => {
                for (path, cells) in path.chunks_exact(64).zip(scrap.cells) {
                    for [x, y] in ones(cells).map(|step| path[step]) {
                        rows[usize::from(corner[1] + y)][usize::from(corner[0] / 64)] |= 1 << x;
                    }
                }
            }
        }
    }
    for (sheet, rises) in sheared.iter().zip([false, true]) {
        let Some(sheet) = sheet else { continue };
        for (y, (row, by_x_at_0)) in rows.iter_mut().zip(transposed(sheet)).enumerate() {
            let first = if rises { LINES - y } else { y };
            let word = |index: usize| by_x_at_0[(first / 64 + index) % LINE_WORDS];
            row.iter_mut()
                .enumerate()
                .for_each(|(index, cells)| *cells |= funnel(word(index), word(index + 1), first % 64));
        }
    }
    rows
}

/// Swaps ever smaller blocks across the diagonal.
#[inline(always)]
fn transposed(sheet: &Sheet) -> Sheet {
    let mut turned: Sheet =
        std::array::from_fn(|line| std::array::from_fn(|word| sheet[word * 64 + line % 64][line / 64]));
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for pair in turned.chunks_exact_mut(2 * size) {
            let (first, second) = pair.split_at_mut(size);
            for (a, b) in first.as_flattened_mut().iter_mut().zip(second.as_flattened_mut()) {
                let difference = (*a >> size ^ *b) & low_halves;
                *a ^= difference << size;
                *b ^= difference;
            }
        }
    }
    turned
}
