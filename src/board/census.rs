//! How many pieces each player has, ring by ring, and how far they extend.

use std::io::Result;
use std::sync::Arc;

use glam::I64Vec2;

use super::computed::InfiniteBoard;
use crate::engine::{Run, Sink, Tally};
use crate::game::{Goal, TurnOrder};
use crate::geometry::{Bounds, CellOrder, RING_LIMIT, Region, hilbert};
use crate::words::{Reader, Writer, require};

/// A seat's pieces up to and including a ring.
#[derive(Clone, Copy, Default)]
struct RingTotal {
    ring: u64,
    pieces: u64,
}

const CHUNK: usize = 512;

/// A total for each ring on which a seat has pieces, from the center outward. Clones share the full chunks.
#[derive(Clone, Default)]
struct RingTotals {
    /// The chunks of [`CHUNK`] totals, which will not change.
    full: Vec<Arc<[RingTotal]>>,
    /// The last chunk, whose last total may still grow. It is empty only if `full` is too.
    latest: Vec<RingTotal>,
}

impl RingTotals {
    fn record(&mut self, total: RingTotal) {
        self.latest.pop_if(|last| last.ring == total.ring);
        if self.latest.len() == CHUNK {
            self.full.push(self.latest.drain(..).collect());
        }
        self.latest.push(total);
    }

    /// The pieces on the rings below `ring`.
    fn inside(&self, ring: u64) -> u64 {
        let is_inside = |total: &RingTotal| total.ring < ring;
        let chunk = if self.latest.first().is_some_and(is_inside) {
            &self.latest[..]
        } else {
            let begun = self.full.partition_point(|chunk| is_inside(&chunk[0]));
            let Some(chunk) = self.full[..begun].last() else { return 0 };
            chunk
        };
        let inside = &chunk[..chunk.partition_point(is_inside)];
        inside.last().map_or(0, |total| total.pieces)
    }

    fn memory(&self) -> u64 {
        ((self.full.len() + 1) * CHUNK * size_of::<RingTotal>()) as u64
    }

    fn save(&self, out: &mut Writer) -> Result<()> {
        out.word((self.full.len() * CHUNK + self.latest.len()) as u64)?;
        // Differences are small and repeat, so they deflate well.
        let mut before = RingTotal::default();
        for &total in self.full.iter().flat_map(|chunk| chunk.iter()).chain(&self.latest) {
            out.words(&[total.ring - before.ring, total.pieces - before.pieces])?;
            before = total;
        }
        Ok(())
    }

    /// Reads the totals of a seat with this tally.
    fn load(from: &mut Reader, cell_order: CellOrder, tally: Tally) -> Result<RingTotals> {
        let mut totals = RingTotals::default();
        let mut total = RingTotal::default();
        for _ in 0..from.count(size_of::<RingTotal>() as u64)? {
            total.ring += from.up_to(RING_LIMIT as u64 - total.ring)?;
            let most_pieces = cell_order.cells_inside(total.ring + 1).min(tally.pieces);
            total.pieces += from.up_to(most_pieces - total.pieces)?;
            totals.record(total);
        }
        require(total.pieces == tally.pieces)?;
        require(cell_order.cells_inside(total.ring) <= tally.passed().max(1))?;
        Ok(totals)
    }
}

/// The counts of a game's pieces, in all and by ring.
#[derive(Clone)]
pub struct Census {
    cell_order: CellOrder,
    turns: TurnOrder,
    by_seat: Vec<Tally>,
    by_ring: RingCounts,
    /// The greatest |x| and the greatest |y| of any piece. It is not tracked on the Hilbert curve.
    half_extent: I64Vec2,
}

#[derive(Clone)]
enum RingCounts {
    /// Each seat's totals, of which the last has as many pieces as the seat's tally.
    Recorded(Vec<RingTotals>),
    Computed(Arc<dyn InfiniteBoard>),
}

impl Census {
    pub fn new(cell_order: CellOrder, turns: TurnOrder) -> Census {
        let by_seat = vec![Tally::default(); turns.seats()];
        let by_ring = RingCounts::Recorded(vec![RingTotals::default(); turns.seats()]);
        Census { cell_order, turns, by_seat, by_ring, half_extent: I64Vec2::ZERO }
    }

    /// The census of a computed board, from each player's tally. A player's first seat is given all its pieces.
    pub(super) fn computed(infinite: Arc<dyn InfiniteBoard>, tallies: Vec<Tally>, half_extent: I64Vec2) -> Census {
        let (cell_order, turns) = (infinite.cell_order(), infinite.turns());
        let mut untaken = tallies;
        let by_seat = turns.iter().map(|player| std::mem::take(&mut untaken[player])).collect();
        Census { cell_order, turns, by_seat, by_ring: RingCounts::Computed(infinite), half_extent }
    }

    /// A player's pieces below a cell, if the board is computed.
    pub(super) fn computed_pieces_below(&self, player: usize, cell: u64) -> Option<u64> {
        let RingCounts::Computed(infinite) = &self.by_ring else { return None };
        let first_seat = self.turns.seats_of(player).iter().next()?;
        Some(infinite.pieces_below(player, cell.min(self.by_seat[first_seat].passed())))
    }

    /// Each seat's totals by ring. A computed board records none.
    fn totals(&self) -> &[RingTotals] {
        if let RingCounts::Recorded(totals) = &self.by_ring { totals } else { &[] }
    }

    pub fn cell_order(&self) -> CellOrder {
        self.cell_order
    }

    pub fn turns(&self) -> TurnOrder {
        self.turns
    }

    /// Each player's tally.
    pub fn tallies(&self) -> Vec<Tally> {
        Tally::by_player(&self.by_seat, self.turns)
    }

    pub fn pieces(&self) -> u64 {
        self.by_seat.iter().map(|tally| tally.pieces).sum()
    }

    /// How many cells every player's search has passed.
    pub fn settled(&self) -> u64 {
        Tally::settled(&self.tallies())
    }

    /// How many cells the fastest player's search has passed.
    pub fn furthest(&self) -> u64 {
        Tally::furthest(&self.by_seat)
    }

    /// How many of the cells that are shown are settled, in a game that has reached `goal`.
    pub fn settled_at(&self, goal: Goal) -> u64 {
        if let Goal::Cells(cells) = goal { cells } else { self.settled() }
    }

    /// The smallest region that holds every piece, around cell 0 or from it.
    /// On the Hilbert curve it holds every cell that a search has passed.
    pub fn extent(&self) -> Region {
        if self.cell_order != CellOrder::Hilbert {
            return self.cell_order.extent(self.half_extent);
        }
        let last_cells = hilbert::squares(0..self.furthest()).map(|square| square.region().max - 1);
        self.cell_order.extent(last_cells.fold(I64Vec2::ZERO, I64Vec2::max))
    }

    /// What a picture of every piece must show.
    pub fn bounds(&self) -> Bounds {
        self.cell_order.bounds(self.extent(), self.furthest())
    }

    /// A part of [`Census::bounds`] that is wholly settled, or else the first cell.
    pub fn settled_bounds(&self) -> Bounds {
        self.cell_order.bounds_within(self.extent(), self.settled())
    }

    /// A player's pieces on the rings below `ring`.
    pub fn pieces_inside(&self, player: usize, ring: u64) -> u64 {
        let recorded = || self.turns.seats_of(player).iter().map(|seat| self.totals()[seat].inside(ring)).sum();
        self.computed_pieces_below(player, self.cell_order.cells_inside(ring)).unwrap_or_else(recorded)
    }

    pub fn memory(&self) -> u64 {
        self.totals().iter().map(RingTotals::memory).sum()
    }

    pub(super) fn save(&self, out: &mut Writer) -> Result<()> {
        out.words(&self.half_extent.as_u64vec2().to_array())?;
        for (tally, totals) in self.by_seat.iter().zip(self.totals()) {
            tally.save(out)?;
            totals.save(out)?;
        }
        Ok(())
    }

    pub(super) fn load(from: &mut Reader, cell_order: CellOrder, turns: TurnOrder) -> Result<Census> {
        let x = from.up_to(RING_LIMIT as u64)? as i64;
        let y = from.up_to(RING_LIMIT as u64)? as i64;
        let load_seat = |_| {
            let tally = Tally::load(from)?;
            Ok((tally, RingTotals::load(from, cell_order, tally)?))
        };
        let (by_seat, totals) = (0..turns.seats()).map(load_seat).collect::<Result<_>>()?;
        let by_ring = RingCounts::Recorded(totals);
        Ok(Census { cell_order, turns, by_seat, by_ring, half_extent: I64Vec2::new(x, y) })
    }
}

impl Sink for Census {
    fn take(&mut self, run: Run) {
        self.by_seat[run.seat].add(run.pieces, run.last().cell());
        let total = RingTotal { ring: run.start.ring as u64, pieces: self.by_seat[run.seat].pieces };
        let RingCounts::Recorded(totals) = &mut self.by_ring else { unreachable!("a computed board takes no runs") };
        totals[run.seat].record(total);
        if self.cell_order != CellOrder::Hilbert {
            for end in [run.first(), run.last()] {
                self.half_extent = self.half_extent.max(end.position().abs());
            }
        }
    }
}
