//! Finds out whether a small window of the board repeats, and how.

use glam::{I64Vec2, IVec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::bits::low_bits;
use crate::board::pattern::{Bits, code_at};
use crate::board::{Board, TILE_CELLS, TILE_LEVEL, Tile};

/// A window's line must fit a word.
pub const WIDEST_WINDOW: i64 = 64;

/// A pattern that repeats in two directions. Where it starts plays no part.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Texture {
    /// The shortest shift (x, y) that changes nothing, and the shortest in another direction.
    pub periods: [[i32; 2]; 2],
    /// The cells in the part that repeats.
    pub cells: u32,
    /// Each player's pieces on those.
    pub pieces: Vec<u32>,
}

impl Texture {
    pub fn is_solid(&self) -> bool {
        self.pieces.contains(&self.cells)
    }
}

/// What a window shows.
#[derive(Clone, PartialEq)]
pub enum Sample {
    Periodic(Texture),
    /// It repeats in one direction only, as stripes and straight borders do.
    Striped,
    /// Irregular, but beside a periodic window, as on a rough border. Only a ring of windows can tell.
    Seam,
    Irregular,
}

impl Sample {
    pub fn texture(&self) -> Option<&Texture> {
        if let Sample::Periodic(texture) = self { Some(texture) } else { None }
    }

    /// Whether it may be just the border between two territories.
    pub fn is_border(&self) -> bool {
        matches!(self, Sample::Striped | Sample::Seam)
    }
}

/// Looks at the squares of one grid over a board, and at equal ones only once.
pub struct Windows<'a> {
    board: &'a Board,
    side: i64,
    /// Every shift of less than half a window, up to its sign, shortest first.
    shifts: Vec<IVec2>,
    /// By a pattern's id, whether its lines are columns, and the window's place in it.
    known: FxHashMap<(u64, bool, I64Vec2), Sample>,
}

impl<'a> Windows<'a> {
    /// `side` is a power of two, up to [`WIDEST_WINDOW`].
    pub fn new(board: &'a Board, side: i64) -> Windows<'a> {
        let longest = side as i32 / 2 - 1;
        let all = (0..=longest).flat_map(|y| (-longest..=longest).map(move |x| IVec2::new(x, y)));
        let mut shifts: Vec<_> = all.filter(|shift| shift.y > 0 || shift.x > 0).collect();
        shifts.sort_by_key(|shift| (shift.length_squared(), shift.y, -shift.x));
        Windows { board, side, shifts, known: FxHashMap::default() }
    }

    /// The window that holds a cell.
    pub fn at(&mut self, cell: I64Vec2) -> Sample {
        let players = self.board.players();
        let Some(tile) = self.board.tile(cell >> TILE_LEVEL) else {
            return Sample::Periodic(Texture { periods: [[1, 0], [0, 1]], cells: 1, pieces: vec![0; players] });
        };
        let window = Window { tile, corner: cell & (TILE_CELLS - self.side), side: self.side as i32 };
        let known = self.known.entry((tile.pattern.id(), tile.is_vertical(), window.corner));
        known.or_insert_with(|| window.sample(&self.shifts, players)).clone()
    }
}

struct Window<'a> {
    tile: Tile<'a>,
    /// Within the tile.
    corner: I64Vec2,
    side: i32,
}

impl Window<'_> {
    /// An (x, y) as (along the tile's lines, across them).
    fn turned(&self, point: IVec2) -> IVec2 {
        if self.tile.is_vertical() { IVec2::new(point.y, point.x) } else { point }
    }

    fn sample(&self, shifts: &[IVec2], players: usize) -> Sample {
        let start = self.turned(self.corner.as_ivec2());
        let lines: Vec<&[Bits]> =
            (start.y..start.y + self.side).map(|line| self.tile.pattern.line(line as usize)).collect();
        let word = |line: &[Bits], plane: usize| line[plane][start.x as usize / 64] >> (start.x % 64);
        let planes: Vec<Vec<_>> =
            (0..lines[0].len()).map(|plane| lines.iter().map(|line| word(line, plane)).collect()).collect();
        let keeps = |&&shift: &&IVec2| {
            let shift =
                Some(self.turned(shift)).map(|shift| if shift.y < 0 { -shift } else { shift }).unwrap_or_default();
            let (overlap, skipped) =
                (low_bits((self.side - shift.x.abs()) as usize), [(-shift.x).max(0), shift.x.max(0)]);
            let same = |(from, to): (&u64, &u64)| (from >> skipped[0] ^ to >> skipped[1]) & overlap == 0;
            planes.iter().all(|words| words.iter().zip(&words[shift.y as usize..]).all(same))
        };
        let Some(&first) = shifts.iter().find(keeps) else { return Sample::Irregular };
        let Some(&second) = shifts.iter().filter(|shift| shift.perp_dot(first) != 0).find(keeps) else {
            return Sample::Striped;
        };

        // The part that repeats is the parallelogram that the two span.
        let (area, mut pieces) = (first.perp_dot(second), vec![0; players]);
        let (low, high) =
            (first.min(IVec2::ZERO) + second.min(IVec2::ZERO), first.max(IVec2::ZERO) + second.max(IVec2::ZERO));
        let is_inside = |point: &IVec2| {
            [point.perp_dot(second), first.perp_dot(*point)]
                .iter()
                .all(|part| (0..area.abs()).contains(&(part * area.signum())))
        };
        for point in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))).filter(is_inside) {
            let place = self.turned(point - low);
            if let Some(player) = code_at(lines[place.y as usize], (start.x + place.x) as usize).checked_sub(1) {
                pieces[player] += 1;
            }
        }
        Sample::Periodic(Texture { periods: [first.into(), second.into()], cells: area.unsigned_abs(), pieces })
    }
}
