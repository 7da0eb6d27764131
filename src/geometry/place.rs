//! Cells by the ring, the side and the distance along it.

use std::ops::Range;

use glam::I64Vec2;

use super::{CellOrder, Side, hilbert};

/// One side of one ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub ring: i64,
    pub side: Side,
}

impl Row {
    /// The inverse of [`Row::number`].
    #[inline(always)]
    pub fn numbered(cell_order: CellOrder, number: i64) -> Row {
        let sides = cell_order.sides();
        Row { ring: number / cell_order.rows_in_a_ring(), side: sides[number as usize % sides.len()] }
    }

    /// The row's number, counting all rows in the order of their cells.
    #[inline(always)]
    pub fn number(self) -> i64 {
        self.side.row_number(self.ring)
    }

    /// The `along` of each of the row's cells. In ring 0 the first row has cell 0, and the other rows are empty.
    #[inline(always)]
    pub fn along_range(self) -> Range<i64> {
        if self.ring == 0 && self.side.index() == 0 { 0..1 } else { self.side.along_range(self.ring) }
    }

    #[inline(always)]
    pub fn place(self, along: i64) -> Place {
        Place { ring: self.ring, side: self.side, along }
    }

    #[inline(always)]
    pub fn cells(self) -> Range<u64> {
        let range = self.along_range();
        self.place(range.start).cell()..self.place(range.end).cell()
    }
}

/// A cell, as its row and its position `along` that row. The position rises with the cell and may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub ring: i64,
    pub side: Side,
    pub along: i64,
}

impl Place {
    #[inline(always)]
    pub fn row(self) -> Row {
        Row { ring: self.ring, side: self.side }
    }

    /// The place `cells` further along, as if the row had no ends. Its [`Place::cell`] is higher by as much.
    #[inline(always)]
    pub fn ahead(self, cells: i64) -> Place {
        Place { along: self.along + cells, ..self }
    }

    #[inline(always)]
    pub fn cell(self) -> u64 {
        (self.side.origin(self.ring) + self.along) as u64
    }

    #[inline(always)]
    pub fn position(self) -> I64Vec2 {
        match self.side {
            Side::Hilbert => hilbert::position(self.cell()),
            side => side.to_board(self.ring, self.along + side.shift()).into(),
        }
    }

    /// How many cells the row has from this one on.
    #[inline(always)]
    pub fn cells_left(self) -> u64 {
        (self.side.along_range(self.ring).end - self.along) as u64
    }
}
