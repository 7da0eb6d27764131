//! Finds out whether a small window of the board repeats, and how.

use glam::{I64Vec2, IVec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Tiling;
use crate::bits::low_bits;
use crate::board::pattern::Bits;
use crate::board::{Board, TILE_CELLS, TILE_LEVEL, Tile};

/// A window's line must fit a word.
pub const WIDEST_WINDOW: i64 = 64;
/// The bit that stands for no shift, in a word with one for each shift along a line.
const NO_SHIFT: i32 = WIDEST_WINDOW as i32 / 2 - 1;

/// A pattern that repeats in two directions. It has one description, wherever it starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Texture {
    /// The shortest shift (x, y) that changes nothing, and the shortest in another direction.
    pub periods: [[i32; 2]; 2],
    /// The cells in the part that repeats.
    pub cells: u32,
    /// Each player's pieces on those.
    pub pieces: Vec<u32>,
    /// The [`Tiling`]'s rows from the bottom up, with a digit for each cell and `/` between. Earlier surveys lack it.
    #[serde(default)]
    pub motif: String,
}

impl Texture {
    /// `codes` are those of the tiling's rectangle.
    fn new(periods: [IVec2; 2], codes: &[u8], players: usize) -> Texture {
        let tiling = Tiling::of_periods(periods);
        let least = tiling.least_shift(codes);
        let rows: Vec<_> = least.chunks(tiling.rectangle().size().x as usize).map(digits).collect();
        let pieces_of = |player: usize| codes.iter().filter(|&&code| usize::from(code) == player).count() as u32;
        let pieces = (1..=players).map(pieces_of).collect();
        Texture { periods: periods.map(Into::into), cells: codes.len() as u32, pieces, motif: rows.join("/") }
    }

    pub fn is_solid(&self) -> bool {
        self.pieces.contains(&self.cells)
    }
}

/// A digit in base 36 for each code: 0 for an empty cell, and otherwise its player's number.
pub fn digits(codes: &[u8]) -> String {
    codes.iter().map(|&code| char::from_digit(code.into(), 36).expect("there are at most 32 players")).collect()
}

/// What a window shows.
#[derive(Clone, PartialEq)]
pub enum Sight {
    Periodic(Texture),
    /// It repeats in one direction only, as stripes and straight borders do.
    Striped,
    /// Irregular, but beside a periodic window, as on a rough border. Only a ring of windows can tell.
    Seam,
    Irregular,
}

impl Sight {
    pub fn texture(&self) -> Option<&Texture> {
        if let Sight::Periodic(texture) = self { Some(texture) } else { None }
    }

    /// Whether it may be just the border between two territories.
    pub fn is_border(&self) -> bool {
        matches!(self, Sight::Striped | Sight::Seam)
    }
}

/// Looks at the squares of one grid over a board, and at equal ones only once.
pub struct WindowGrid<'a> {
    board: &'a Board,
    /// A power of two, so that no window spans two tiles.
    width: i64,
    /// Every shift of less than half a window, up to its sign, shortest first.
    shifts: Vec<IVec2>,
    known: FxHashMap<WindowKey, Sight>,
    /// Those that two shifts keep. A territory has few different ones, and each is dear to read.
    repeating: FxHashMap<Swatch, Sight>,
}

/// Windows with equal keys hold the same.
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
        shifts.sort_by_key(|shift| (shift.length_squared(), shift.y, -shift.x));
        WindowGrid { board, width, shifts, known: FxHashMap::default(), repeating: FxHashMap::default() }
    }

    pub fn width(&self) -> i64 {
        self.width
    }

    /// What the window that holds a cell shows.
    pub fn at(&mut self, cell: I64Vec2) -> Sight {
        let players = self.board.players();
        let Some(tile) = &self.board.tile(cell >> TILE_LEVEL) else {
            return Sight::Periodic(Texture::new([IVec2::X, IVec2::Y], &[0], players));
        };
        let corner = cell & (TILE_CELLS - self.width);
        let key = WindowKey { pattern_id: tile.pattern.id(), is_vertical: tile.is_vertical(), corner };
        let look = || {
            let swatch = Swatch::cut(tile, corner.as_ivec2(), self.width as i32);
            let mut keeping = swatch.shifts_keeping(&self.shifts);
            let Some(first) = keeping.next() else { return Sight::Irregular };
            let Some(second) = keeping.find(|shift| shift.perp_dot(first) != 0) else { return Sight::Striped };
            drop(keeping);
            let read =
                |swatch: &Swatch| swatch.texture([first, second], players).map_or(Sight::Striped, Sight::Periodic);
            self.repeating.entry(swatch).or_insert_with_key(read).clone()
        };
        self.known.entry(key).or_insert_with(look).clone()
    }
}

/// An (x, y) as (along a tile's lines, across them).
fn turned(point: IVec2, is_vertical: bool) -> IVec2 {
    if is_vertical { IVec2::new(point.y, point.x) } else { point }
}

/// A copy of one window's cells.
#[derive(PartialEq, Eq, Hash)]
struct Swatch {
    width: i32,
    is_vertical: bool,
    /// For each bit of the cells' codes, a word for each line.
    planes: Vec<Vec<u64>>,
}

impl Swatch {
    /// `corner` is the window's lowest cell, within the tile.
    fn cut(tile: &Tile, corner: IVec2, width: i32) -> Swatch {
        let is_vertical = tile.is_vertical();
        let start = turned(corner, is_vertical);
        let lines: Vec<_> = (start.y..start.y + width).map(|line| tile.pattern.line(line as usize)).collect();
        let word = |bits: &Bits| bits[start.x as usize / 64] >> (start.x % 64) & low_bits(width as usize);
        let plane = |plane: usize| lines.iter().map(|line| word(&line[plane])).collect();
        Swatch { width, is_vertical, planes: (0..lines[0].len()).map(plane).collect() }
    }

    /// Those that leave it equal to itself, wherever it and its shifted copy overlap.
    fn shifts_keeping(&self, shifts: &[IVec2]) -> impl Iterator<Item = IVec2> {
        let mut candidates = [None; WIDEST_WINDOW as usize / 2];
        shifts.iter().copied().filter(move |&shift| {
            let shift = turned(shift, self.is_vertical);
            let shift = if shift.y < 0 { -shift } else { shift };
            let candidates = *candidates[shift.y as usize].get_or_insert_with(|| self.candidates_across(shift.y));
            candidates >> (shift.x + NO_SHIFT) & 1 == 1 && self.is_kept_by(shift)
        })
    }

    /// A bit for each shift along the lines that, with so many lines across, keeps one cell of each line. Few others do.
    #[inline(never)]
    fn candidates_across(&self, lines: i32) -> u64 {
        let mut candidates = low_bits(self.width as usize - 1) << (NO_SHIFT + 1 - self.width / 2);
        for line in 0..(self.width - lines) as usize {
            // Scattered, so that no straight border hides from them all.
            let bit = (line as i32 * 27) & (self.width - 1);
            let unlike = |words: &Vec<u64>| words[line + lines as usize] ^ (words[line] >> bit & 1).wrapping_neg();
            let unlike =
                self.planes.iter().fold(0, |cells, words| cells | unlike(words)) & low_bits(self.width as usize);
            candidates &= !(unlike << (NO_SHIFT - bit).max(0) >> (bit - NO_SHIFT).max(0));
            if candidates == 0 {
                break;
            }
        }
        candidates
    }

    /// `shift` is along the lines and across them, and the second is not negative.
    #[inline(never)]
    fn is_kept_by(&self, shift: IVec2) -> bool {
        let overlap = low_bits((self.width - shift.x.abs()) as usize);
        let from_bit = (-shift.x).max(0);
        let to_bit = shift.x.max(0);
        let same = |(from, to): (&u64, &u64)| (from >> from_bit ^ to >> to_bit) & overlap == 0;
        self.planes.iter().all(|words| words.iter().zip(&words[shift.y as usize..]).all(same))
    }

    /// None unless all its cells agree. Two shifts can keep a window and never compare the cells in its corners.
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

    /// At an (x, y) from the window's lowest cell.
    fn code_at(&self, point: IVec2) -> u8 {
        let IVec2 { x: bit, y: line } = turned(point, self.is_vertical);
        let digit = |words: &[u64]| (words[line as usize] >> bit & 1) as u8;
        self.planes.iter().rev().fold(0, |code, words| code << 1 | digit(words))
    }
}
