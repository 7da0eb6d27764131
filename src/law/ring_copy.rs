//! Copies of some rings of a game, or of parts of them, at a byte for each cell.
//!
//! A cell is named here by its ring and its *index*, which counts counterclockwise along the whole ring. A straight
//! wall is then a straight line on every board, even where it lies on a corner.

use std::ops::Range;

use glam::I64Vec2;
use itertools::Itertools;

use crate::bits::{low_bits, ones};
use crate::engine::{Run, Sink};
use crate::game::Mechanics;
use crate::geometry::CellOrder;

impl CellOrder {
    pub(super) fn ring_length(self, ring: i64) -> i64 {
        (self.cells_inside(ring as u64 + 1) - self.cells_inside(ring as u64)) as i64
    }

    /// The cells with these indices. On an unbounded board, indices beyond a ring's ends go on into its neighbors.
    fn cells_at_indices(self, ring: i64, indices: Range<i64>) -> Range<u64> {
        let length = self.ring_length(ring);
        let offsets = if self.is_clockwise(ring) { length - indices.end..length - indices.start } else { indices };
        let cell = |offset: i64| self.cells_inside(ring as u64).saturating_add_signed(offset);
        cell(offsets.start)..cell(offsets.end)
    }

    pub(super) fn point_at_index(self, ring: i64, index: i64) -> I64Vec2 {
        self.position(self.cells_at_indices(ring, index..index + 1).start)
    }
}

/// A copy of some ranges of a game's cells, at a byte for each: 0 if it is empty, and otherwise its player's number.
pub struct SparseCopy {
    pub(super) mechanics: Mechanics,
    /// The first cell and the codes of each range. The ranges rise, and do not touch.
    ranges: Vec<(u64, Vec<u8>)>,
}

impl SparseCopy {
    /// An empty copy of some rows, each of which is a ring and some of its indices.
    pub(super) fn new(mechanics: &Mechanics, rows: impl Iterator<Item = (i64, Range<i64>)>) -> SparseCopy {
        let ranges = rows.map(|(ring, indices)| mechanics.cell_order.cells_at_indices(ring, indices));
        let join =
            |a: Range<u64>, b: Range<u64>| if b.start <= a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) };
        let joined = ranges.sorted_by_key(|cells| cells.start).coalesce(join);
        let ranges = joined.map(|cells| (cells.start, vec![0; (cells.end - cells.start) as usize])).collect();
        SparseCopy { mechanics: mechanics.clone(), ranges }
    }

    /// How many cells must have settled before the copy is whole.
    pub fn end(&self) -> u64 {
        self.ranges.last().map_or(0, |(first, codes)| first + codes.len() as u64)
    }

    /// How many of the ranges lie wholly before a cell.
    fn ranges_before(&self, cell: u64) -> usize {
        self.ranges.partition_point(|(first, codes)| first + codes.len() as u64 <= cell)
    }

    /// The codes at some indices of a ring, which must have been copied.
    pub(super) fn row(&self, ring: i64, indices: Range<i64>) -> Vec<u8> {
        let cell_order = self.mechanics.cell_order;
        let cells = cell_order.cells_at_indices(ring, indices);
        let (first, codes) = &self.ranges[self.ranges_before(cells.start)];
        let mut row = codes[(cells.start - first) as usize..(cells.end - first) as usize].to_vec();
        if cell_order.is_clockwise(ring) {
            row.reverse();
        }
        row
    }
}

impl Sink for SparseCopy {
    fn take(&mut self, run: Run) {
        let code = self.mechanics.turns.player_in(run.seat) as u8 + 1;
        let run_cells = run.first().cell()..run.last().cell() + 1;
        let bit_0 = run.start.cell() as i64;
        let skipped = self.ranges_before(run_cells.start);
        for (first, codes) in self.ranges[skipped..].iter_mut().take_while(|(first, _)| *first < run_cells.end) {
            let end = run_cells.end.min(*first + codes.len() as u64);
            for cell in (run_cells.start.max(*first)..end).step_by(64) {
                let word = run.read(cell as i64 - bit_0) & low_bits((end - cell).min(64) as usize);
                ones(word).for_each(|bit| codes[(cell - *first) as usize + bit] = code);
            }
        }
    }
}

/// A copy of some whole rings.
pub struct RingCopy {
    pub cell_order: CellOrder,
    /// The rings that are copied, which never include ring 0.
    pub rings: Range<i64>,
    cells: SparseCopy,
}

impl RingCopy {
    pub fn new(mechanics: &Mechanics, rings: Range<i64>) -> RingCopy {
        let cell_order = mechanics.cell_order;
        let cells = SparseCopy::new(mechanics, rings.clone().map(|ring| (ring, 0..cell_order.ring_length(ring))));
        RingCopy { cell_order, rings, cells }
    }

    pub fn memory(&self) -> u64 {
        self.cells.ranges.iter().map(|(_, codes)| codes.len() as u64).sum()
    }

    /// The codes of a ring's side, which is given by its index in [`CellOrder::polygon_sides`].
    pub fn row(&self, ring: i64, side: usize) -> Vec<u8> {
        let length_of = |side: usize| self.cell_order.polygon_sides()[side].span(ring).count() as i64;
        let start = (0..side).map(length_of).sum();
        self.cells.row(ring, start..start + length_of(side))
    }
}

impl Sink for RingCopy {
    fn take(&mut self, run: Run) {
        if self.rings.contains(&run.start.ring) {
            self.cells.take(run);
        }
    }
}
