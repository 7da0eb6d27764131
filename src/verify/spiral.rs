//! The checker's own square spiral, so that a slip in the engine's cannot hide itself.

use std::ops::Range;

use glam::I64Vec2;

/// For the right, top, left and bottom sides. A side is walked a quarter turn to the left of this.
const OUTWARD: [I64Vec2; 4] = [I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y];

/// One side of one ring. Its cells are counted in steps from its middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    pub ring: i64,
    pub side: usize,
}

impl Edge {
    /// A ring's four edges, in the order of their cells.
    pub fn of_ring(ring: i64) -> [Edge; 4] {
        [0, 1, 2, 3].map(|side| Edge { ring, side })
    }

    /// The edge that a point lies on, and its step there.
    #[inline]
    pub fn through(point: I64Vec2) -> (Edge, i64) {
        let I64Vec2 { x, y } = point;
        if -x < y && y <= x || point == I64Vec2::ZERO {
            (Edge { ring: x, side: 0 }, y)
        } else if -y <= x && x < y {
            (Edge { ring: y, side: 1 }, -x)
        } else if x <= y && y < -x {
            (Edge { ring: -x, side: 2 }, -y)
        } else {
            (Edge { ring: -y, side: 3 }, x)
        }
    }

    /// Each edge ends on a corner. The centre is the first edge of ring 0.
    pub fn steps(self) -> Range<i64> {
        if self == Edge::default() { 0..1 } else { 1 - self.ring..self.ring + 1 }
    }

    #[inline]
    pub fn point(self, step: i64) -> I64Vec2 {
        OUTWARD[self.side] * self.ring + OUTWARD[self.side].perp() * step
    }

    /// The number of a cell on the spiral.
    pub fn cell(self, step: i64) -> u64 {
        let inner_rings = if self.ring == 0 { 0 } else { (2 * self.ring - 1).pow(2) };
        let earlier_sides = 2 * self.ring * self.side as i64;
        (inner_rings + earlier_sides + step - self.steps().start) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_spiral_that_the_engine_plays_on() {
        let edges = (0..40).flat_map(Edge::of_ring);
        let cells = edges.flat_map(|edge| edge.steps().map(move |step| (edge, step)));
        for (cell, (edge, step)) in (0..).zip(cells) {
            assert_eq!(Some(edge.point(step).into()), crate::position(cell));
            assert_eq!(Edge::through(edge.point(step)), (edge, step));
            assert_eq!(edge.cell(step), cell);
        }
    }
}
