//! Finds out whether a small window of the board repeats, and how.

use glam::{I64Vec2, IVec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Tiling;
use crate::bits::low_bits;
use crate::board::pattern::LineBits;
use crate::board::{Board, TILE_CELLS, TILE_LEVEL, Tile};
use crate::geometry::Lattice;

/// The width of the widest window, whose lines each fill a `u64`.
pub const WIDEST_WINDOW: i64 = 64;
/// The bit that stands for no shift, in a word with one for each shift along a line.
const NO_SHIFT: i32 = WIDEST_WINDOW as i32 / 2 - 1;

/// A pattern that repeats in two directions. A texture has one description, wherever it starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Texture {
    /// The shortest shift (x, y) that changes nothing, and the shortest in another direction. On hexagons, the
    /// shifts are in axial coordinates, and their lengths are those that are drawn.
    pub periods: [[i32; 2]; 2],
    /// How many cells the repeating part has.
    pub cells: u32,
    /// Each player's pieces in the repeating part.
    pub pieces: Vec<u32>,
    /// The rows of the repeating part from the bottom up, with a digit for each cell and `/` between.
    /// Earlier surveys lack it.
    #[serde(default)]
    pub motif: String,
}

impl Texture {
    /// The texture whose tiling's rectangle holds `codes`.
    fn new(periods: [IVec2; 2], codes: &[u8], players: usize) -> Texture {
        let tiling = Tiling::of_periods(periods);
        let least = tiling.least_shift(codes);
        let rows: Vec<_> = least.chunks(tiling.rectangle().size().x as usize).map(digits).collect();
        let pieces_of = |player: usize| codes.iter().filter(|&&code| usize::from(code) == player).count() as u32;
        let pieces = (1..=players).map(pieces_of).collect();
        Texture { periods: periods.map(Into::into), cells: codes.len() as u32, pieces, motif: rows.join("/") }
    }

    /// Gives a texture of one cell the unit periods. The first release's surveys recorded longer ones too.
    pub(super) fn normalized(self) -> Texture {
        if self.cells == 1 { Texture { periods: [[1, 0], [0, 1]], ..self } } else { self }
    }

    /// Whether one player holds every cell.
    pub fn is_solid(&self) -> bool {
        self.pieces.contains(&self.cells)
    }
}

/// A digit in base 36 for each code: 0 for an empty cell, and otherwise its player's number.
pub fn digits(codes: &[u8]) -> String {
    codes.iter().map(|&code| char::from_digit(code.into(), 36).expect("there are at most 32 players")).collect()
}

/// How the cells of a window repeat.
#[derive(Clone, PartialEq)]
pub enum WindowKind {
    Periodic(Texture),
    /// The window repeats in one direction only, as stripes and straight borders do.
    Striped,
    Irregular,
}

impl WindowKind {
    pub fn texture(&self) -> Option<&Texture> {
        if let WindowKind::Periodic(texture) = self { Some(texture) } else { None }
    }
}

/// Classifies the windows of a square grid over a board, and equal ones only once.
pub struct WindowGrid<'a> {
    board: &'a Board,
    /// The width of a window: a power of two, so that no window spans two tiles.
    pub width: i64,
    /// Every shift of less than half a window, up to its sign, shortest first.
    shifts: Vec<IVec2>,
    by_key: FxHashMap<WindowKey, WindowKind>,
    /// The windows that two shifts leave unchanged. A territory has few different ones, and each is slow to read.
    by_cells: FxHashMap<WindowCells, WindowKind>,
}

/// Identifies a window without reading it: windows with equal keys hold the same cells.
#[derive(PartialEq, Eq, Hash)]
struct WindowKey {
    pattern_id: u64,
    is_vertical: bool,
    /// The window's lowest cell, within its tile.
    corner: I64Vec2,
}

impl<'a> WindowGrid<'a> {
    pub fn new(board: &'a Board, width: i64) -> WindowGrid<'a> {
        debug_assert!(width.count_ones() == 1 && width <= WIDEST_WINDOW);
        let longest = width as i32 / 2 - 1;
        let all = (0..=longest).flat_map(|y| (-longest..=longest).map(move |x| IVec2::new(x, y)));
        let mut shifts: Vec<_> = all.filter(|shift| shift.y > 0 || shift.x > 0).collect();
        // The axes of hexagons are drawn 60° apart.
        let shear = i32::from(board.cell_order().lattice() == Lattice::Hex);
        shifts.sort_by_key(|shift| (shift.length_squared() + shear * shift.x * shift.y, shift.y, -shift.x));
        WindowGrid { board, width, shifts, by_key: FxHashMap::default(), by_cells: FxHashMap::default() }
    }

    /// Classifies the window that holds a cell.
    pub fn at(&mut self, cell: I64Vec2) -> WindowKind {
        let players = self.board.players();
        let Some(tile) = &self.board.tile(cell >> TILE_LEVEL) else {
            return WindowKind::Periodic(Texture::new([IVec2::X, IVec2::Y], &[0], players));
        };
        let corner = cell & (TILE_CELLS - self.width);
        let key = WindowKey { pattern_id: tile.pattern.id(), is_vertical: tile.is_vertical(), corner };
        let classify = || {
            let cells = WindowCells::copy(tile, corner.as_ivec2(), self.width as i32);
            let mut invariant = cells.invariant_shifts(&self.shifts);
            let Some(first) = invariant.next() else { return WindowKind::Irregular };
            let Some(second) = invariant.find(|shift| shift.perp_dot(first) != 0) else { return WindowKind::Striped };
            drop(invariant);
            let read = |cells: &WindowCells| {
                cells.texture([first, second], players).map_or(WindowKind::Striped, WindowKind::Periodic)
            };
            self.by_cells.entry(cells).or_insert_with_key(read).clone()
        };
        self.by_key.entry(key).or_insert_with(classify).clone()
    }
}

/// Converts between (x, y) and (along a tile's lines, across them).
fn in_line_order(point: IVec2, is_vertical: bool) -> IVec2 {
    if is_vertical { IVec2::new(point.y, point.x) } else { point }
}

/// A copy of one window's cells.
#[derive(PartialEq, Eq, Hash)]
struct WindowCells {
    width: i32,
    is_vertical: bool,
    /// The bit planes of the cells' codes, each with a word for each line.
    planes: Vec<Vec<u64>>,
}

impl WindowCells {
    /// Copies the window whose lowest cell, within the tile, is `corner`.
    fn copy(tile: &Tile, corner: IVec2, width: i32) -> WindowCells {
        let is_vertical = tile.is_vertical();
        let start = in_line_order(corner, is_vertical);
        let lines: Vec<_> = (start.y..start.y + width).map(|line| tile.pattern.line(line as usize)).collect();
        let word = |bits: &LineBits| bits[start.x as usize / 64] >> (start.x % 64) & low_bits(width as usize);
        let plane = |plane: usize| lines.iter().map(|line| word(&line[plane])).collect();
        WindowCells { width, is_vertical, planes: (0..lines[0].len()).map(plane).collect() }
    }

    /// The `shifts` that leave the window unchanged, wherever it and its shifted copy overlap.
    fn invariant_shifts(&self, shifts: &[IVec2]) -> impl Iterator<Item = IVec2> {
        let mut candidates = [None; WIDEST_WINDOW as usize / 2];
        shifts.iter().copied().filter(move |&shift| {
            let shift = in_line_order(shift, self.is_vertical);
            let shift = if shift.y < 0 { -shift } else { shift };
            let candidates = *candidates[shift.y as usize].get_or_insert_with(|| self.candidates_across(shift.y));
            candidates >> (shift.x + NO_SHIFT) & 1 == 1 && self.is_invariant_under(shift)
        })
    }

    /// A quick filter for the shifts that go `lines` lines across: a bit for each shift along the lines that leaves
    /// one cell of each line unchanged.
    #[inline(never)]
    fn candidates_across(&self, lines: i32) -> u64 {
        let mut candidates = low_bits(self.width as usize - 1) << (NO_SHIFT + 1 - self.width / 2);
        for line in 0..(self.width - lines) as usize {
            // The tested cells are scattered, so that no straight border misses them all.
            let bit = (line as i32 * 27) & (self.width - 1);
            let differing = |words: &[u64]| words[line + lines as usize] ^ (words[line] >> bit & 1).wrapping_neg();
            let in_any_plane = self.planes.iter().fold(0, |cells, words| cells | differing(words));
            let different = in_any_plane & low_bits(self.width as usize);
            candidates &= !(different << (NO_SHIFT - bit).max(0) >> (bit - NO_SHIFT).max(0));
            if candidates == 0 {
                break;
            }
        }
        candidates
    }

    /// Tests one shift, given as (along the lines, across them). Its second part must not be negative.
    #[inline(never)]
    fn is_invariant_under(&self, shift: IVec2) -> bool {
        let overlap = low_bits((self.width - shift.x.abs()) as usize);
        let from_bit = (-shift.x).max(0);
        let to_bit = shift.x.max(0);
        let same = |(from, to): (&u64, &u64)| (from >> from_bit ^ to >> to_bit) & overlap == 0;
        self.planes.iter().all(|words| words.iter().zip(&words[shift.y as usize..]).all(same))
    }

    /// The texture with these periods, if every cell agrees with it. Two shifts can leave a window unchanged and
    /// yet never compare the cells in its corners.
    fn texture(&self, periods: [IVec2; 2], players: usize) -> Option<Texture> {
        let tiling = Tiling::of_periods(periods);
        let mut codes = vec![None; tiling.rectangle().area() as usize];
        for y in 0..self.width {
            for (x, index) in (0..self.width).zip(tiling.indices_from(I64Vec2::new(0, y.into()))) {
                let code = self.code_at(IVec2::new(x, y));
                if *codes[index].get_or_insert(code) != code {
                    return None;
                }
            }
        }
        Some(Texture::new(periods, &codes.into_iter().collect::<Option<Vec<_>>>()?, players))
    }

    /// The code at an (x, y) from the window's lowest cell.
    fn code_at(&self, point: IVec2) -> u8 {
        let IVec2 { x: bit, y: line } = in_line_order(point, self.is_vertical);
        let digit = |words: &[u64]| (words[line as usize] >> bit & 1) as u8;
        self.planes.iter().rev().fold(0, |code, words| code << 1 | digit(words))
    }
}
