//! A small square of a game's cells, from where its board is most varied.

use glam::I64Vec2;
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::game::{Goal, Rules};
use crate::geometry::{CellOrder, Lattice, RING_LIMIT, Region};
use crate::measures::digits;
use crate::picture::opening::shares;
use crate::simulation::{Control, Halt, Simulation};

pub const SIDE: i64 = 48;
/// How many positions along each axis are tried.
const POSITIONS: i64 = 12;
/// A close-up is plain if more than this share of its cells have one color.
const PLAIN: f64 = 0.9;

#[derive(Clone, Serialize, Deserialize)]
pub struct CloseUp {
    /// The coordinates of the top left cell.
    pub x: i64,
    pub y: i64,
    /// The rows from the top down, with a digit for each cell.
    pub rows: Vec<String>,
}

impl CloseUp {
    pub fn center(&self) -> I64Vec2 {
        // A survey's file could hold any number.
        let first = I64Vec2::new(self.x, self.y).clamp(I64Vec2::splat(-RING_LIMIT), I64Vec2::splat(RING_LIMIT));
        first + I64Vec2::new(self.rows.first().map_or(0, String::len) as i64, -(self.rows.len() as i64)) / 2
    }

    /// The most varied of some squares among the first `settled` cells. They can all miss the walls between solid
    /// territories, and then the close-up is of the first cells, where the players always meet.
    pub fn of(board: &Board, settled: u64) -> CloseUp {
        let lattice = board.cell_order().lattice();
        let within = board.cell_order().square_within(settled);
        let size = within.size().min(I64Vec2::splat(SIDE));
        let square_at = |position: I64Vec2| {
            let min = within.min + (within.size() - size) * (2 * position + 1) / (2 * POSITIONS);
            Region { min, max: min + size }
        };
        let positions = Region { min: I64Vec2::ZERO, max: I64Vec2::splat(POSITIONS) }.points();
        let rated = positions.map(square_at).map(|square| (variety(board, shown_part(square, lattice)), square));
        let (_, square) = rated.max_by(|(a, _), (b, _)| a.total_cmp(b)).expect("there are positions");
        let best = CloseUp::of_square(board, square);
        if best.is_plain(lattice) { CloseUp::of_square(board, first_square(board.cell_order(), settled)) } else { best }
    }

    /// Gives a stored close-up, unless an older survey has left it plain or left it out. Its replacement shows the
    /// first cells, which take only a moment to play.
    pub fn mended(stored: Option<&CloseUp>, rules: &Rules, settled: u64) -> Result<CloseUp, Halt> {
        let square = first_square(rules.cell_order(), settled);
        let is_first_square = |stored: &CloseUp| [stored.x, stored.y] == [square.min.x, square.max.y - 1];
        let lattice = rules.cell_order().lattice();
        if let Some(stored) = stored.filter(|stored| is_first_square(stored) || !stored.is_plain(lattice)) {
            return Ok(stored.clone());
        }
        let cells = rules.cell_order().cells_to_hold(square).min(settled);
        let board = Simulation::new(rules, Control::new().laws(false)).board_at(Goal::Cells(cells))?;
        Ok(CloseUp::of_square(&board, square))
    }

    fn of_square(board: &Board, square: Region) -> CloseUp {
        let row = |y: i64| {
            let owners = board.owners((square.min.x..square.max.x).map(|x| I64Vec2::new(x, y)));
            digits(&Vec::from_iter(owners.map(|owner| owner.map_or(0, |player| player as u8 + 1))))
        };
        CloseUp { x: square.min.x, y: square.max.y - 1, rows: (square.min.y..square.max.y).rev().map(row).collect() }
    }

    fn is_plain(&self, lattice: Lattice) -> bool {
        let size = I64Vec2::new(self.rows.first().map_or(0, String::len) as i64, self.rows.len() as i64);
        let shown = shown_part(Region { min: I64Vec2::ZERO, max: size.min(I64Vec2::splat(SIDE)) }, lattice);
        let mut counts = [0; 256];
        for digit in shown.points().filter_map(|at| self.rows[at.y as usize].as_bytes().get(at.x as usize)) {
            counts[usize::from(*digit)] += 1;
        }
        counts.into_iter().any(|count| f64::from(count) > PLAIN * shown.area() as f64)
    }
}

/// The part of a close-up that the atlas is sure to show. Hexagons make a rhombus, whose ends it cuts off.
fn shown_part(square: Region, lattice: Lattice) -> Region {
    if lattice == Lattice::Hex { square.grown(-square.size().min_element() * 3 / 10) } else { square }
}

/// The square of a close-up around cell 0, or from it on a board with a corner, cut to the first `settled` cells.
fn first_square(cell_order: CellOrder, settled: u64) -> Region {
    let min = I64Vec2::splat(if cell_order.is_bounded() { 0 } else { -SIDE / 2 });
    Region { min, max: min + SIDE }.intersection(cell_order.square_within(settled))
}

/// A score that is highest where all players and the empty cells have equal shares of the square.
fn variety(board: &Board, square: Region) -> f64 {
    shares(board, square).into_iter().map(f64::sqrt).sum()
}
