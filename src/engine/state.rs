//! The state of a game between two batches, and its layout in a checkpoint (see `docs/formats.md`).

use std::io;

use super::maps::{AttackMaps, HilbertMaps};
use super::tally::Tally;
use crate::game::Exclusions;
use crate::geometry::{CELL_LIMIT, CellOrder, Place};
use crate::words::{Reader, Writer, require};

/// The game has reached cell 10^18, and goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has reached cell 10^18, which is the limit")]
#[non_exhaustive]
pub struct OutOfCells;

/// Everything that decides a game's next pieces.
#[derive(Clone)]
pub struct EngineState {
    pub(super) maps: Maps,
    /// The cell from which each seat's search goes on. A cursor never moves back, and every cell between a seat's
    /// last piece and its cursor is closed to it by a final piece.
    pub(super) cursors: Vec<u64>,
    /// Each seat's tally. Seats that have moved in the current round have one piece more than the rest.
    pub(super) tallies: Vec<Tally>,
    /// The sum of the tallies' pieces, which also tells whose turn it is.
    pub pieces: u64,
}

/// The cells that are closed by final pieces, which have gone to a sink. Planned pieces are never here.
#[derive(Clone)]
pub enum Maps {
    /// The maps of a board with straight rows, which is every board but the Hilbert curve.
    Rows(AttackMaps),
    Hilbert(HilbertMaps),
}

impl EngineState {
    pub(super) fn new(exclusions: &Exclusions) -> EngineState {
        let maps = match exclusions.cell_order {
            CellOrder::Hilbert => Maps::Hilbert(HilbertMaps::new(exclusions)),
            _ => Maps::Rows(AttackMaps::new(exclusions)),
        };
        let seats = exclusions.seats;
        EngineState { maps, cursors: vec![0; seats], tallies: vec![Tally::default(); seats], pieces: 0 }
    }

    /// The bytes that the maps take.
    pub fn memory(&self) -> u64 {
        match &self.maps {
            Maps::Rows(maps) => maps.memory(),
            Maps::Hilbert(maps) => maps.memory(),
        }
    }

    /// Whether each seat has as many pieces as it has had turns.
    pub(super) fn follows_turn_order(&self) -> bool {
        let share = |seat: usize| Tally::share(self.pieces, seat, self.tallies.len());
        self.tallies.iter().enumerate().all(|(seat, tally)| tally.pieces == share(seat))
    }

    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        for (tally, &cursor) in self.tallies.iter().zip(&self.cursors) {
            tally.save(out)?;
            out.word(cursor)?;
        }
        match &self.maps {
            Maps::Rows(maps) => maps.save(out, &self.cursors),
            Maps::Hilbert(maps) => maps.save(out),
        }
    }

    /// Fills a new state from what [`EngineState::save`] wrote.
    pub(super) fn load(&mut self, from: &mut Reader) -> io::Result<()> {
        for (tally, cursor) in self.tallies.iter_mut().zip(&mut self.cursors) {
            *tally = Tally::load(from)?;
            *cursor = from.up_to(CELL_LIMIT)?;
            require(tally.passed() <= *cursor)?;
        }
        self.pieces = self.tallies.iter().map(|tally| tally.pieces).sum();
        require(self.follows_turn_order())?;
        match &mut self.maps {
            Maps::Rows(maps) => maps.load(from, &self.cursors),
            Maps::Hilbert(maps) => maps.load(from, &self.cursors),
        }
    }
}

/// The fields of an [`EngineState`], borrowed for play once the kind of its maps is known.
pub struct StateMut<'a, M> {
    pub maps: &'a mut M,
    pub cursors: &'a mut [u64],
    pub tallies: &'a mut [Tally],
    pub pieces: &'a mut u64,
}

/// A game on a board with straight rows.
pub type RowGame<'a> = StateMut<'a, AttackMaps>;

impl RowGame<'_> {
    /// Adds pieces of one row to a seat's tally, and puts its cursor after the `last` of them.
    #[inline(always)]
    pub fn record(&mut self, seat: usize, pieces: u64, last: Place) {
        let cell = last.cell();
        let is_new_ring = self.tallies[seat].passed() <= self.maps.cell_order.cells_inside(last.ring as u64);
        self.tallies[seat].add(pieces, cell);
        self.cursors[seat] = cell + 1;
        if is_new_ring {
            self.maps.drop_passed_rows(seat, self.cursors);
        }
    }
}
