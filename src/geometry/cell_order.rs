//! The orders in which cells are numbered, which users call boards: from cell numbers to places and points, and back.

use glam::I64Vec2;
use strum::{IntoStaticStr, VariantArray};

use super::{CELL_LIMIT, Lattice, Place, Region, Row, hilbert, spiral};

/// An order that numbers cells ring by ring. The Hilbert curve has no rings, so there ring r is cells r² to r² + 2r.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum CellOrder {
    #[default]
    Spiral,
    Hex,
    Diamond,
    Quadrant,
    Antidiagonal,
    Hilbert,
}

impl CellOrder {
    pub const ALL: [CellOrder; 6] = *CellOrder::VARIANTS.as_array().expect("there are six cell orders");

    /// The board's name, as `--board` spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    #[inline(always)]
    pub fn lattice(self) -> Lattice {
        if self == CellOrder::Hex { Lattice::Hex } else { Lattice::Square }
    }

    /// Whether the board has only the cells with x, y ≥ 0.
    #[inline(always)]
    pub fn is_bounded(self) -> bool {
        matches!(self, CellOrder::Quadrant | CellOrder::Antidiagonal | CellOrder::Hilbert)
    }

    /// A region with all the board's cells that a game can reach, in which no cell's number overflows.
    #[inline(always)]
    pub fn everywhere(self) -> Region {
        // The edges are multiples of 2^22, so that they cut no page of a board.
        let edge = match self {
            CellOrder::Spiral => 128 << 22,
            CellOrder::Hex => 139 << 22,
            CellOrder::Diamond => 170 << 22,
            CellOrder::Quadrant | CellOrder::Hilbert => 256 << 22,
            CellOrder::Antidiagonal => 340 << 22,
        };
        Region { min: I64Vec2::splat(if self.is_bounded() { 0 } else { -edge }), max: I64Vec2::splat(edge) }
    }

    /// How many cells the rings below this one have together.
    #[inline(always)]
    pub fn cells_inside(self, ring: u64) -> u64 {
        match self {
            _ if ring == 0 => 0,
            CellOrder::Spiral => (2 * ring - 1).pow(2),
            CellOrder::Hex => 3 * ring * (ring - 1) + 1,
            CellOrder::Diamond => 2 * ring * (ring - 1) + 1,
            CellOrder::Quadrant | CellOrder::Hilbert => ring * ring,
            CellOrder::Antidiagonal => ring * (ring + 1) / 2,
        }
    }

    /// The limit of `cells_inside(ring)` / `ring`² for large rings.
    #[inline(always)]
    pub fn area(self) -> f64 {
        match self {
            CellOrder::Spiral => 4.0,
            CellOrder::Hex => 3.0,
            CellOrder::Diamond => 2.0,
            CellOrder::Quadrant | CellOrder::Hilbert => 1.0,
            CellOrder::Antidiagonal => 0.5,
        }
    }

    /// A ring's rows, in the order of their cells.
    #[inline(always)]
    pub fn rows_of(self, ring: i64) -> impl Iterator<Item = Row> {
        self.sides().iter().filter(move |side| side.lies_on(ring)).map(move |&side| Row { ring, side })
    }

    #[inline(always)]
    pub fn place_of(self, cell: u64) -> Place {
        if self == CellOrder::Spiral { spiral::place_of(cell) } else { self.search_place_of(cell) }
    }

    fn search_place_of(self, cell: u64) -> Place {
        let mut ring = (cell as f64 / self.area()).sqrt() as u64 + 1;
        while self.cells_inside(ring) > cell {
            ring -= 1;
        }
        let row = self.rows_of(ring as i64).find(|row| cell < row.cells().end).expect("a ring's rows have its cells");
        row.place(cell as i64 - row.side.origin(row.ring))
    }

    /// The place of a point, unless the point is off the board.
    #[inline(always)]
    pub fn place_at(self, point: I64Vec2) -> Option<Place> {
        if self == CellOrder::Spiral { Some(spiral::place_at(point.x, point.y)) } else { self.search_place_at(point) }
    }

    fn search_place_at(self, point: I64Vec2) -> Option<Place> {
        if self.is_bounded() && point.min_element() < 0 {
            return None;
        }
        if self == CellOrder::Hilbert {
            return Some(self.place_of(hilbert::cell_at(point)));
        }
        let ring = self.ring_of(point);
        self.rows_of(ring).find_map(|row| {
            let (out, ahead) = row.side.to_frame(point.x, point.y);
            let along = ahead - row.side.shift();
            (out == ring && row.along_range().contains(&along)).then_some(row.place(along))
        })
    }

    /// The (x, y) of a cell. x points right and y points up.
    pub fn position(self, cell: u64) -> I64Vec2 {
        self.place_of(cell).position()
    }

    /// The cell at a point, unless the point is outside [`CellOrder::everywhere`].
    #[inline(always)]
    pub fn cell_at(self, point: I64Vec2) -> Option<u64> {
        match self {
            _ if !self.everywhere().contains(point) => None,
            CellOrder::Spiral => Some(spiral::cell_at(point.x, point.y)),
            CellOrder::Hilbert => Some(hilbert::cell_at(point)),
            _ => self.place_at(point).map(Place::cell),
        }
    }

    /// The cell at a point, unless the point is off the board or beyond the last cell of a game.
    pub fn playable_cell_at(self, point: I64Vec2) -> Option<u64> {
        self.cell_at(point).filter(|&cell| cell < CELL_LIMIT)
    }

    /// The cell after the one at `point`, if the two touch.
    pub fn step_from(self, point: I64Vec2) -> Option<I64Vec2> {
        let next = self.position(self.cell_at(point)? + 1);
        (self.lattice().steps(next - point) == 1).then_some(next)
    }

    /// A number of cells, from cell 0 on, that covers all of a region's part of the board.
    pub fn cells_to_hold(self, region: Region) -> u64 {
        let region = region.intersection(self.everywhere());
        if region.area() == 0 {
            return 0;
        }
        if self == CellOrder::Hilbert {
            return hilbert::Square::around(region).cells().end;
        }
        let rings = region.corner_cells().into_iter().filter_map(|corner| Some(self.place_at(corner)?.ring));
        self.cells_inside(rings.max().unwrap_or(0) as u64 + 1)
    }
}
