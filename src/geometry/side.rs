//! The straight stretches of every cell order, in one table.

use std::ops::Range;

use glam::I64Vec2;

use super::CellOrder;

/// A side of the rings, whose rows all run the same way. A cell order's sides are listed in walking order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    #[default]
    Right,
    Top,
    Left,
    Bottom,
    HexUpperRight,
    HexTop,
    HexUpperLeft,
    HexLowerLeft,
    HexBottom,
    HexLowerRight,
    DiamondUpperRight,
    DiamondUpperLeft,
    DiamondLowerLeft,
    DiamondLowerRight,
    // The first two are on even rings, and the others on odd ones.
    QuadrantRightward,
    QuadrantDownward,
    QuadrantUpward,
    QuadrantLeftward,
    Antidiagonal,
    /// The whole Hilbert curve, which is not straight. Only riders use its frame, where a ring is y and `along` is x.
    Hilbert,
}

/// The linear function `step` × ring + `at_0`.
#[derive(Clone, Copy)]
pub struct ByRing {
    pub step: i64,
    pub at_0: i64,
}

impl ByRing {
    #[inline(always)]
    fn on(self, ring: i64) -> i64 {
        self.step * ring + self.at_0
    }
}

/// A side's coordinate frame. A place is at `ring` × `out` + (`along` + `shift`) × `ahead`.
/// The two vectors span the lattice.
struct SideFrame {
    cell_order: CellOrder,
    /// The side's index in [`CellOrder::sides`].
    index: usize,
    previous: Side,
    next: Side,
    row_number: ByRing,
    out: I64Vec2,
    ahead: I64Vec2,
    /// The determinant of `out` and `ahead`, which is ±1.
    handedness: i64,
    shift: i64,
    /// A row's first `along`, and its last.
    ends: [ByRing; 2],
    /// The cell at `along` = 0 has the number `ring` × `origin.on(ring)` / 2 + `shift`.
    origin: ByRing,
}

const fn frame(
    cell_order: CellOrder,
    index: usize,
    [out, ahead]: [[i64; 2]; 2],
    ends: [[i64; 2]; 2],
    origin: [i64; 2],
) -> SideFrame {
    const fn by_ring([step, at_0]: [i64; 2]) -> ByRing {
        ByRing { step, at_0 }
    }
    let sides = cell_order.sides();
    SideFrame {
        cell_order,
        index,
        previous: sides[(index + sides.len() - 1) % sides.len()],
        next: sides[(index + 1) % sides.len()],
        row_number: by_ring([cell_order.rows_in_a_ring(), index as i64 % cell_order.rows_in_a_ring()]),
        out: I64Vec2::from_array(out),
        ahead: I64Vec2::from_array(ahead),
        handedness: out[0] * ahead[1] - out[1] * ahead[0],
        shift: 0,
        ends: [by_ring(ends[0]), by_ring(ends[1])],
        origin: by_ring(origin),
    }
}

const fn spiral(index: usize, vectors: [[i64; 2]; 2]) -> SideFrame {
    frame(CellOrder::Spiral, index, vectors, [[-1, 1], [1, 0]], [8, 4 * index as i64 - 6])
}

const fn hex(index: usize, vectors: [[i64; 2]; 2]) -> SideFrame {
    frame(CellOrder::Hex, index, vectors, [[0, 1], [1, 0]], [6, 2 * index as i64 - 6])
}

const fn diamond(index: usize, vectors: [[i64; 2]; 2]) -> SideFrame {
    frame(CellOrder::Diamond, index, vectors, [[0, 1], [1, 0]], [4, 2 * index as i64 - 4])
}

/// A side of the quadrant that runs from a wall to the diagonal.
const fn from_wall(index: usize, vectors: [[i64; 2]; 2]) -> SideFrame {
    frame(CellOrder::Quadrant, index, vectors, [[0, 0], [1, 0]], [2, 0])
}

/// A side of the quadrant that runs from the diagonal to a wall. Position p of its mirror is −1 − p here, so
/// that the words of the two line up.
const fn to_wall(index: usize, vectors: [[i64; 2]; 2]) -> SideFrame {
    SideFrame { shift: 1, ..frame(CellOrder::Quadrant, index, vectors, [[-1, 0], [0, -1]], [2, 4]) }
}

static FRAMES: [SideFrame; Side::Hilbert as usize + 1] = [
    spiral(0, [[1, 0], [0, 1]]),
    spiral(1, [[0, 1], [-1, 0]]),
    spiral(2, [[-1, 0], [0, -1]]),
    spiral(3, [[0, -1], [1, 0]]),
    hex(0, [[1, 0], [-1, 1]]),
    hex(1, [[0, 1], [-1, 0]]),
    hex(2, [[-1, 1], [0, -1]]),
    hex(3, [[-1, 0], [1, -1]]),
    hex(4, [[0, -1], [1, 0]]),
    hex(5, [[1, -1], [0, 1]]),
    diamond(0, [[1, 0], [-1, 1]]),
    diamond(1, [[0, 1], [-1, -1]]),
    diamond(2, [[-1, 0], [1, -1]]),
    diamond(3, [[0, -1], [1, 1]]),
    from_wall(0, [[0, 1], [1, 0]]),
    to_wall(1, [[1, 0], [0, -1]]),
    from_wall(2, [[1, 0], [0, 1]]),
    to_wall(3, [[0, 1], [-1, 0]]),
    frame(CellOrder::Antidiagonal, 0, [[1, 0], [-1, 1]], [[0, 0], [1, 0]], [1, 1]),
    frame(CellOrder::Hilbert, 0, [[0, 1], [1, 0]], [[0, 0], [2, 0]], [2, 0]),
];

impl CellOrder {
    #[inline(always)]
    pub const fn sides(self) -> &'static [Side] {
        use Side::*;
        match self {
            CellOrder::Spiral => &[Right, Top, Left, Bottom],
            CellOrder::Hex => &[HexUpperRight, HexTop, HexUpperLeft, HexLowerLeft, HexBottom, HexLowerRight],
            CellOrder::Diamond => &[DiamondUpperRight, DiamondUpperLeft, DiamondLowerLeft, DiamondLowerRight],
            CellOrder::Quadrant => &[QuadrantRightward, QuadrantDownward, QuadrantUpward, QuadrantLeftward],
            CellOrder::Antidiagonal => &[Antidiagonal],
            CellOrder::Hilbert => &[Hilbert],
        }
    }

    #[inline(always)]
    pub const fn rows_in_a_ring(self) -> i64 {
        if matches!(self, CellOrder::Quadrant) { 2 } else { self.sides().len() as i64 }
    }
}

impl Side {
    /// The most sides that a cell order has.
    pub const MOST: usize = 6;

    #[inline(always)]
    fn frame(self) -> &'static SideFrame {
        &FRAMES[self as usize]
    }

    #[inline(always)]
    pub fn cell_order(self) -> CellOrder {
        self.frame().cell_order
    }

    /// The side's index in [`CellOrder::sides`].
    #[inline(always)]
    pub fn index(self) -> usize {
        self.frame().index
    }

    /// The side that the cell order walks after this one.
    #[inline(always)]
    pub fn next(self) -> Side {
        self.frame().next
    }

    #[inline(always)]
    pub fn previous(self) -> Side {
        self.frame().previous
    }

    /// Whether the side's rows end in a corner, round which a leap reaches the next side. Otherwise they end at a wall.
    #[inline(always)]
    pub fn has_corner(self) -> bool {
        !matches!(self, Side::QuadrantDownward | Side::QuadrantLeftward | Side::Antidiagonal)
    }

    /// On the quadrant, the side that runs the opposite way on the rings between this side's.
    #[inline(always)]
    pub fn mirror(self) -> Option<Side> {
        (self.cell_order() == CellOrder::Quadrant).then(|| CellOrder::Quadrant.sides()[3 - self.index()])
    }

    /// Whether `ring` has a row on this side.
    #[inline(always)]
    pub fn lies_on(self, ring: i64) -> bool {
        self.cell_order() != CellOrder::Quadrant || self.index() as i64 / 2 == ring & 1
    }

    /// The step from one cell of a row to the next.
    #[inline(always)]
    pub fn ahead(self) -> I64Vec2 {
        self.frame().ahead
    }

    /// Whether the side's rows run along neither axis.
    #[inline(always)]
    pub fn is_slanted(self) -> bool {
        self.ahead().x * self.ahead().y != 0
    }

    /// The (x, y) that lies `out` rings outward and `along` in walking direction on this side.
    #[inline(always)]
    pub fn to_board(self, out: i64, along: i64) -> (i64, i64) {
        (self.frame().out * out + self.frame().ahead * along).into()
    }

    /// The inverse of [`Side::to_board`]: (out, along).
    #[inline(always)]
    pub fn to_frame(self, x: i64, y: i64) -> (i64, i64) {
        let SideFrame { out, ahead, handedness, .. } = *self.frame();
        let vector = I64Vec2::new(x, y) * handedness;
        (vector.perp_dot(ahead), out.perp_dot(vector))
    }

    /// What to add to a place's `along` to get the `along` that [`Side::to_frame`] gives for its (x, y).
    #[inline(always)]
    pub fn shift(self) -> i64 {
        self.frame().shift
    }

    /// A row's first `along`, and its last.
    pub fn ends(self) -> [ByRing; 2] {
        self.frame().ends
    }

    #[inline(always)]
    pub(super) fn row_number(self, ring: i64) -> i64 {
        self.frame().row_number.on(ring)
    }

    #[inline(always)]
    pub(super) fn along_range(self, ring: i64) -> Range<i64> {
        let [first, last] = self.frame().ends;
        first.on(ring)..last.on(ring) + 1
    }

    /// The number of the cell at `along` = 0 on this side of `ring`.
    #[inline(always)]
    pub fn origin(self, ring: i64) -> i64 {
        ((ring * self.frame().origin.on(ring)) >> 1) + self.shift()
    }
}
