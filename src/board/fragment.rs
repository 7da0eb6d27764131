//! The pieces of the Hilbert curve, which follow no strip, and how they are added to a tile's lines.

use glam::I64Vec2;

use super::paint::transpose;
use super::pattern::{LINE_WORDS, LINES, LineBits, TILE_LEVEL, fill_empty};
use crate::bits::{for_this_cpu, ones};
use crate::engine::Run;
use crate::game::PlayerSet;
use crate::geometry::Region;
use crate::geometry::hilbert::{Square, TABLE_CELLS, TABLE_LEVEL};

/// One player's pieces on as many consecutive cells of the curve as a line has. Those lie on one tile.
pub struct TileFragment {
    /// The cells that have a piece. At least one is set.
    cells: LineBits,
    player: u8,
    /// The point of the tile from which `path` counts.
    corner: [u8; 2],
    path: &'static [[u8; 2]; LINES],
}

/// Splits a run into fragments, and calls `keep` with each that lies on one of `tiles` and with its tile's key.
pub fn split(run: Run, player: usize, tiles: Region, mut keep: impl FnMut(I64Vec2, TileFragment)) {
    let first = run.first().cell();
    for cell in (first - first % LINES as u64..=run.last().cell()).step_by(LINES) {
        let square = Square::holding(cell, TABLE_LEVEL);
        let bit = cell as i64 - run.start.cell() as i64;
        let cells: LineBits = std::array::from_fn(|word| run.read(bit + 64 * word as i64));
        if cells != [0; LINE_WORDS] && tiles.contains(square.corner >> TILE_LEVEL) {
            let path = &square.path().points.as_chunks().0[cell as usize % TABLE_CELLS / LINES];
            let corner = square.corner.as_u8vec2().to_array();
            keep(square.corner >> TILE_LEVEL, TileFragment { cells, player: player as u8, corner, path });
        }
    }
}

for_this_cpu!(
    /// Adds fragments to all the lines of a tile, which are columns if it is `vertical`.
    pub fn apply(lines: &mut [LineBits], vertical: bool, fragments: &[TileFragment]) {
        let planes = lines.len() / LINES;
        let players: PlayerSet = fragments.iter().map(|fragment| usize::from(fragment.player)).collect();
        for player in players.iter() {
            let mut bitmap = rows_of(fragments.iter().filter(|fragment| usize::from(fragment.player) == player));
            if vertical {
                transpose(&mut bitmap);
            }
            for (line, cells) in lines.chunks_exact_mut(planes).zip(bitmap) {
                fill_empty(line, cells, player + 1);
            }
        }
    }
);

/// Draws fragments into the rows of a tile.
#[inline(always)]
fn rows_of<'a>(fragments: impl Iterator<Item = &'a TileFragment>) -> [LineBits; LINES] {
    let mut rows = [LineBits::default(); LINES];
    for &TileFragment { cells, corner, path, .. } in fragments {
        for (path, cells) in path.chunks_exact(64).zip(cells) {
            for [x, y] in ones(cells).map(|step| path[step]) {
                rows[usize::from(corner[1] + y)][usize::from(corner[0] / 64)] |= 1 << x;
            }
        }
    }
    rows
}
