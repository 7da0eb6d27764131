//! The verifier's own boards: the table in "The rings" of `docs/laws.md`, about which Lemma 1 speaks.
//!
//! A *row* is one side of one ring. Rows are numbered in the order of their cells, and a row's cells have *positions*
//! from 0 in that order too. Row 0 is the origin, and the other rows of ring 0 are empty.

use std::ops::Range;

use glam::I64Vec2;

use crate::geometry::CellOrder;

/// A side of the rings. On ring r ≥ 1 it has the cells r × `out` + step × `ahead`, counterclockwise.
#[derive(Clone, Copy)]
pub struct RingSide {
    pub out: I64Vec2,
    pub ahead: I64Vec2,
    /// The steps of the side's two corners on ring 1.
    pub corners: [i64; 2],
    /// 1 if the first corner belongs to the side before, and otherwise 0.
    skipped: i64,
}

impl RingSide {
    #[inline]
    fn first_and_last_step(&self, ring: i64) -> [i64; 2] {
        [self.corners[0] * ring + self.skipped, self.corners[1] * ring]
    }
}

const fn side(out: [i64; 2], ahead: [i64; 2], corners: [i64; 2], skipped: i64) -> RingSide {
    RingSide { out: I64Vec2::from_array(out), ahead: I64Vec2::from_array(ahead), corners, skipped }
}

const SPIRAL: &[RingSide] = &[
    side([1, 0], [0, 1], [-1, 1], 1),
    side([0, 1], [-1, 0], [-1, 1], 1),
    side([-1, 0], [0, -1], [-1, 1], 1),
    side([0, -1], [1, 0], [-1, 1], 1),
];
const HEX: &[RingSide] = &[
    side([1, 0], [-1, 1], [0, 1], 1),
    side([0, 1], [-1, 0], [0, 1], 1),
    side([-1, 1], [0, -1], [0, 1], 1),
    side([-1, 0], [1, -1], [0, 1], 1),
    side([0, -1], [1, 0], [0, 1], 1),
    side([1, -1], [0, 1], [0, 1], 1),
];
const DIAMOND: &[RingSide] = &[
    side([1, 0], [-1, 1], [0, 1], 1),
    side([0, 1], [-1, -1], [0, 1], 1),
    side([-1, 0], [1, -1], [0, 1], 1),
    side([0, -1], [1, 1], [0, 1], 1),
];
const QUADRANT: &[RingSide] = &[side([1, 0], [0, 1], [0, 1], 0), side([0, 1], [-1, 0], [-1, 0], 1)];
const ANTIDIAGONAL: &[RingSide] = &[side([1, 0], [-1, 1], [0, 1], 0)];

#[derive(Clone, Copy)]
pub struct BoardRow {
    pub number: i64,
    pub ring: i64,
    /// The row's index in [`RingBoard::sides`].
    pub side: usize,
    pub length: i64,
    first_point: I64Vec2,
    pub direction: I64Vec2,
}

impl BoardRow {
    #[inline]
    pub fn point(&self, position: i64) -> I64Vec2 {
        self.first_point + position * self.direction
    }
}

#[derive(Clone, Copy)]
pub struct RingBoard {
    pub sides: &'static [RingSide],
    /// Whether the even rings are numbered clockwise.
    alternates: bool,
}

impl RingBoard {
    /// The board with this name, unless it has no straight sides.
    pub fn new(name: CellOrder) -> Option<RingBoard> {
        let sides = match name {
            CellOrder::Spiral => SPIRAL,
            CellOrder::Hex => HEX,
            CellOrder::Diamond => DIAMOND,
            CellOrder::Quadrant => QUADRANT,
            CellOrder::Antidiagonal => ANTIDIAGONAL,
            CellOrder::Hilbert => return None,
        };
        Some(RingBoard { sides, alternates: name == CellOrder::Quadrant })
    }

    #[inline]
    pub fn is_clockwise(&self, ring: i64) -> bool {
        self.alternates && ring % 2 == 0
    }

    /// The number of a ring's first row.
    #[inline]
    pub fn first_row(&self, ring: i64) -> i64 {
        ring * self.sides.len() as i64
    }

    pub fn row(&self, number: i64) -> BoardRow {
        let ring = number / self.sides.len() as i64;
        let earlier_rows = (number - self.first_row(ring)) as usize;
        let side = if self.is_clockwise(ring) { self.sides.len() - 1 - earlier_rows } else { earlier_rows };
        let RingSide { out, ahead, .. } = self.sides[side];
        let [first, last] = if ring == 0 { [0, 0] } else { self.sides[side].first_and_last_step(ring) };
        let length = if ring == 0 { i64::from(number == 0) } else { last + 1 - first };
        let (step, direction) = if self.is_clockwise(ring) { (last, -ahead) } else { (first, ahead) };
        BoardRow { number, ring, side, length, first_point: ring * out + step * ahead, direction }
    }

    /// The rows of some rings, in the order of their cells.
    pub fn rows(&self, rings: Range<i64>) -> impl Iterator<Item = BoardRow> {
        (self.first_row(rings.start)..self.first_row(rings.end)).map(|number| self.row(number))
    }

    /// The number of the row that holds a point, and the point's position there, unless the point is off the board.
    pub fn locate(&self, point: I64Vec2) -> Option<(i64, i64)> {
        for (index, side) in (0..).zip(self.sides) {
            // Cramer's rule: `out` and `ahead` have the determinant 1.
            let ring = point.perp_dot(side.ahead);
            let step = side.out.perp_dot(point);
            let [first, last] = side.first_and_last_step(ring);
            if ring > 0 && first <= step && step <= last {
                let clockwise = (self.first_row(ring + 1) - 1 - index, last - step);
                return Some(if self.is_clockwise(ring) {
                    clockwise
                } else {
                    (self.first_row(ring) + index, step - first)
                });
            }
        }
        (point == I64Vec2::ZERO).then_some((0, 0))
    }
}
