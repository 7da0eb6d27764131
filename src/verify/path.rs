//! The checker's own boards, so that a mistake in the engine's cannot hide itself.
//!
//! A board's cells come in *legs*: the sides of its rings, or on the Hilbert curve squares of 16 × 16 cells.

use std::ops::Range;

use fast_hilbert::{h2xy, xy2h};
use glam::{I64Vec2, UVec2};

use crate::bisect::first_where;
use crate::geometry::CellOrder;

/// The curve of any even order begins as the board does.
const HILBERT_ORDER: u8 = 32;
const SQUARE_SIDE: i64 = 16;
const SQUARE_CELLS: i64 = SQUARE_SIDE * SQUARE_SIDE;

/// The path through a board's cells. Legs are numbered in the order of their cells, and a leg's steps from 0.
/// Some legs of ring 0 have no cells.
#[derive(Clone, Copy)]
pub struct CellPath(pub CellOrder);

impl CellPath {
    pub fn legs_in_a_ring(self) -> i64 {
        match self.0 {
            CellOrder::Hex => 6,
            CellOrder::Spiral | CellOrder::Diamond => 4,
            CellOrder::Quadrant => 2,
            CellOrder::Antidiagonal | CellOrder::Hilbert => 1,
        }
    }

    fn ring_and_side(self, leg: i64) -> (i64, i64) {
        (leg / self.legs_in_a_ring(), leg % self.legs_in_a_ring())
    }

    /// A corner of ring 1, on a board whose rings end on the corner (ring, 0).
    fn corner(self, index: i64) -> I64Vec2 {
        let corners: &[_] = match self.0 {
            CellOrder::Hex => &[[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]],
            _ => &[[1, 0], [0, 1], [-1, 0], [0, -1]],
        };
        corners[index as usize % corners.len()].into()
    }

    pub fn first_cell(self, leg: i64) -> u64 {
        let (ring, side) = self.ring_and_side(leg);
        let inner_rings = || ring * (ring - 1) / 2;
        (match self.0 {
            _ if leg == 0 => 0,
            CellOrder::Spiral => 1 + 8 * inner_rings() + 2 * side * ring,
            CellOrder::Hex | CellOrder::Diamond => 1 + self.legs_in_a_ring() * inner_rings() + side * ring,
            CellOrder::Quadrant => ring * ring + side * (ring + 1),
            CellOrder::Antidiagonal => inner_rings() + ring,
            CellOrder::Hilbert => leg * SQUARE_CELLS,
        }) as u64
    }

    pub fn steps(self, leg: i64) -> Range<i64> {
        0..(self.first_cell(leg + 1) - self.first_cell(leg)) as i64
    }

    /// The leg that holds a cell of a game.
    pub fn leg_of(self, cell: u64) -> i64 {
        let is_beyond = |leg: u64| self.first_cell(leg as i64 + 1) > cell;
        let bound = (0..).map(|power| 1 << power).find(|&leg| is_beyond(leg)).expect("the legs never end");
        first_where(0..bound, is_beyond) as i64
    }

    #[inline]
    pub fn point(self, leg: i64, step: i64) -> I64Vec2 {
        let (ring, side) = self.ring_and_side(leg);
        match self.0 {
            _ if leg == 0 && step == 0 => I64Vec2::ZERO,
            CellOrder::Spiral => {
                let outward = [I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y][side as usize];
                outward * ring + outward.perp() * (step + 1 - ring)
            }
            CellOrder::Hex | CellOrder::Diamond => {
                self.corner(side) * (ring - step - 1) + self.corner(side + 1) * (step + 1)
            }
            CellOrder::Quadrant => {
                let on_odd_ring =
                    if side == 0 { I64Vec2::new(ring, step) } else { I64Vec2::new(ring - 1 - step, ring) };
                if ring % 2 == 1 { on_odd_ring } else { flipped(on_odd_ring) }
            }
            CellOrder::Antidiagonal => I64Vec2::new(ring - step, step),
            CellOrder::Hilbert => UVec2::from(h2xy((leg * SQUARE_CELLS + step) as u64, HILBERT_ORDER)).into(),
        }
    }

    /// The leg that a point lies on and its step there, unless the point is off the board.
    #[inline]
    pub fn locate(self, point: I64Vec2) -> Option<(i64, i64)> {
        match self.0 {
            _ if point == I64Vec2::ZERO => Some((0, 0)),
            CellOrder::Spiral => {
                let (ring, side, from_middle) = match point.into() {
                    (x, y) if -x < y && y <= x => (x, 0, y),
                    (x, y) if -y <= x && x < y => (y, 1, -x),
                    (x, y) if x <= y && y < -x => (-x, 2, -y),
                    (x, y) => (-y, 3, x),
                };
                Some((4 * ring + side, from_middle + ring - 1))
            }
            CellOrder::Hex | CellOrder::Diamond => (0..self.legs_in_a_ring()).find_map(|side| {
                let to_go = point.perp_dot(self.corner(side + 1));
                let gone = self.corner(side).perp_dot(point);
                (to_go >= 0 && gone > 0).then(|| ((to_go + gone) * self.legs_in_a_ring() + side, gone - 1))
            }),
            _ if point.min_element() < 0 => None,
            CellOrder::Quadrant => {
                let ring = point.max_element();
                let I64Vec2 { x, y } = if ring % 2 == 1 { point } else { flipped(point) };
                Some(if x == ring { (2 * ring, y) } else { (2 * ring + 1, ring - 1 - x) })
            }
            CellOrder::Antidiagonal => Some((point.x + point.y, point.y)),
            CellOrder::Hilbert => {
                let cell = xy2h(point.x as u32, point.y as u32, HILBERT_ORDER) as i64;
                Some((cell / SQUARE_CELLS, cell % SQUARE_CELLS))
            }
        }
    }

    /// A sorted list of legs that hold every point within `reach` of a leg, in x and in y.
    pub fn legs_around(self, leg: i64, reach: i64) -> Vec<i64> {
        if self.0 == CellOrder::Hilbert {
            let squares = (reach + SQUARE_SIDE - 1) / SQUARE_SIDE;
            let shifts = (-squares..=squares).flat_map(|x| (-squares..=squares).map(move |y| I64Vec2::new(x, y)));
            let points = shifts.map(|shift| self.point(leg, 0) + shift * SQUARE_SIDE);
            let mut legs: Vec<_> = points.filter_map(|point| Some(self.locate(point)?.0)).collect();
            legs.sort_unstable();
            return legs;
        }
        let rings = if matches!(self.0, CellOrder::Spiral | CellOrder::Quadrant) { reach } else { 2 * reach };
        let (ring, _) = self.ring_and_side(leg);
        ((ring - rings).max(0) * self.legs_in_a_ring()..(ring + rings + 1) * self.legs_in_a_ring()).collect()
    }

    /// How many of the first legs it takes to hold the square with these corners.
    /// The square must be 2^k cells wide, and lie at a multiple of its width.
    pub fn legs_to_hold(self, corners: [I64Vec2; 4]) -> i64 {
        let last = corners.into_iter().filter_map(|corner| Some(self.locate(corner)?.0)).max().unwrap_or(0);
        let side = (corners[3].x - corners[0].x + 1) / SQUARE_SIDE;
        let whole = if self.0 == CellOrder::Hilbert { side * side } else { self.legs_in_a_ring() };
        (last / whole + 1) * whole
    }
}

fn flipped(point: I64Vec2) -> I64Vec2 {
    I64Vec2::new(point.y, point.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_boards_are_those_that_the_engine_plays_on() {
        for path in CellOrder::ALL.map(CellPath) {
            let places = (0..120).flat_map(|leg| path.steps(leg).map(move |step| (leg, step)));
            for (cell, (leg, step)) in (0..).zip(places) {
                let point = path.point(leg, step);
                assert_eq!((point, path.locate(point)), (path.0.position(cell), Some((leg, step))), "{:?}", path.0);
                assert_eq!((path.first_cell(leg) + step as u64, path.leg_of(cell)), (cell, leg));
            }
            let far = path.leg_of(crate::geometry::CELL_LIMIT);
            assert_eq!(path.point(far, 0), path.0.position(path.first_cell(far)));
        }
    }
}
