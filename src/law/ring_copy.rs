//! A copy of some whole rings of a game, at a byte for each cell.

use std::ops::Range;

use crate::engine::{Run, Sink};
use crate::game::TurnOrder;
use crate::geometry::CellOrder;

pub struct RingCopy {
    pub cell_order: CellOrder,
    turns: TurnOrder,
    /// The rings that are copied, which never include ring 0.
    pub rings: Range<i64>,
    /// Each cell's code, ring by ring and counterclockwise: 0 if the cell is empty, and otherwise its player's number
    /// from 1.
    codes: Vec<u8>,
}

impl RingCopy {
    pub fn new(cell_order: CellOrder, turns: TurnOrder, rings: Range<i64>) -> RingCopy {
        let [first_cell, end_cell] = [rings.start, rings.end].map(|ring| cell_order.cells_inside(ring as u64));
        RingCopy { cell_order, turns, rings, codes: vec![0; (end_cell - first_cell) as usize] }
    }

    pub fn memory(&self) -> u64 {
        self.codes.len() as u64
    }

    /// The indices of a ring's codes.
    fn indices_of(&self, ring: i64) -> Range<usize> {
        let [first, start, end] =
            [self.rings.start, ring, ring + 1].map(|ring| self.cell_order.cells_inside(ring as u64));
        (start - first) as usize..(end - first) as usize
    }

    /// The codes of a ring's side, which is given by its index in [`CellOrder::polygon_sides`].
    pub fn row(&self, ring: i64, side: usize) -> &[u8] {
        let sides = self.cell_order.polygon_sides();
        let before: usize = sides[..side].iter().map(|side| side.span(ring).count()).sum();
        &self.codes[self.indices_of(ring)][before..][..sides[side].span(ring).count()]
    }
}

impl Sink for RingCopy {
    fn take(&mut self, run: Run) {
        let ring = run.start.ring;
        if !self.rings.contains(&ring) {
            return;
        }
        let code = self.turns.player_in(run.seat) as u8 + 1;
        let first_cell = self.cell_order.cells_inside(ring as u64);
        let is_clockwise = self.cell_order.is_clockwise(ring);
        let indices = self.indices_of(ring);
        let codes = &mut self.codes[indices];
        run.places().for_each(|place| {
            let index = (place.cell() - first_cell) as usize;
            codes[if is_clockwise { codes.len() - 1 - index } else { index }] = code;
        });
    }
}
