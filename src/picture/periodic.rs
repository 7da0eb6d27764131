//! A periodic texture at its place on the board, and a quick test of whether some cells follow it.

use glam::{I64Vec2, IVec2};

use crate::board::pattern::planes_for;
use crate::board::{Board, TILE_LEVEL, TilePoint};
use crate::geometry::Region;
use crate::measures::{Texture, Tiling};

/// The narrowest *probe* is 2^this cells wide. A probe is an aligned square of cells that is compared with a texture.
pub const PROBE_LEVEL: u32 = 3;

/// A texture with its phase, continued across the plane. The same texture, shifted by a cell, is another one.
pub struct PlacedTexture {
    tiling: Tiling,
    /// The codes of the tiling's cells: 0 for an empty cell, and otherwise its player's number from 1.
    codes: Vec<u8>,
    /// The most cells, along x or y, after which the texture repeats.
    pub period: i64,
    /// The row, and then the column, of a probe that starts on each of the tiling's cells.
    probe_lines: Vec<[ProbeLine; 2]>,
}

struct ProbeLine {
    /// The bit planes of the line's codes.
    planes: Vec<u64>,
    /// The tiling's cell on which the probe's next line starts.
    next: usize,
}

impl PlacedTexture {
    /// Reads the phase from a window that has `texture` throughout.
    pub fn new(board: &Board, window: Region, texture: &Texture) -> PlacedTexture {
        let periods = texture.periods.map(IVec2::from);
        let tiling = Tiling::of_periods(periods);
        let mut codes = vec![0; tiling.rectangle().area() as usize];
        for (cell, owner) in window.points().zip(board.owners(window.points())) {
            codes[tiling.index_of(cell)] = owner.map_or(0, |player| player as u8 + 1);
        }
        let period = periods[0].abs().max(periods[1].abs()).max_element().into();
        let probe_line = |start: I64Vec2, along: I64Vec2| {
            let mut planes = vec![0; planes_for(board.players())];
            for bit in 0..probe_width(period) {
                let code = codes[tiling.index_of(start + along * bit)];
                planes.iter_mut().zip(0..).for_each(|(word, plane)| *word |= u64::from(code >> plane & 1) << bit);
            }
            ProbeLine { planes, next: tiling.index_of(start + 1 - along) }
        };
        let starts = tiling.rectangle().points();
        let probe_lines = starts.map(|start| [I64Vec2::X, I64Vec2::Y].map(|along| probe_line(start, along))).collect();
        PlacedTexture { tiling, codes, period, probe_lines }
    }

    pub fn code_at(&self, cell: I64Vec2) -> u8 {
        self.codes[self.tiling.index_of(cell)]
    }

    /// Whether the probe that holds `cell` matches, and so does one a little further along each axis.
    /// Beside a territory, lone probes match its texture by chance.
    pub fn prevails_at(&self, board: &Board, cell: I64Vec2) -> bool {
        let step = 2 * probe_width(self.period);
        let goes_on = |axis: I64Vec2| [step, -step].into_iter().any(|step| self.matches_at(board, cell + axis * step));
        self.matches_at(board, cell) && I64Vec2::AXES.into_iter().all(goes_on)
    }

    /// Whether the board has this texture on every cell of the probe that holds `cell`.
    pub fn matches_at(&self, board: &Board, cell: I64Vec2) -> bool {
        let Some(tile) = board.tile(cell >> TILE_LEVEL) else { return false };
        let width = probe_width(self.period);
        let corner = cell & -width;
        let TilePoint { line: first_line, bit } = TilePoint::in_tile(tile.key, corner);
        let mask = (1 << width) - 1;
        let mut start = self.tiling.index_of(corner);
        (first_line..first_line + width as usize).all(|line| {
            let expected = &self.probe_lines[start][usize::from(tile.is_vertical())];
            start = expected.next;
            let planes = tile.pattern.line(line).iter().map(|plane| plane[bit / 64] >> (bit % 64) & mask);
            planes.eq(expected.planes.iter().copied())
        })
    }
}

/// The width of a texture's probes. A narrower probe could miss a sparse texture's pieces, and match a solid field.
fn probe_width(period: i64) -> i64 {
    (period as u64).next_power_of_two().max(1 << PROBE_LEVEL) as i64
}
