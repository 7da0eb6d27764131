//! Rules in, runs of pieces out. `docs/engine.md` explains the algorithm.
//!
//! The engine counts in *seats*, the turns of one round. A player with several turns has several seats.

mod batch;
mod hilbert;
mod maps;
mod paths;
pub mod plain;
mod rows;
mod run;
mod state;
mod tally;
#[cfg(test)]
mod tests;
mod turns;

use std::io;

use crate::bits::for_this_cpu;
use crate::game::{Exclusions, Mechanics, SeatSet, TurnOrder};
use crate::words::{Reader, Writer};
use batch::{Batch, end_plans};
pub use paths::PathCounts;
pub use rows::BitPattern;
pub use run::{Below, Run, Shape, Sink};
pub use state::{EngineState, OutOfCells};
use state::{Maps, RowGame, StateMut};
pub use tally::Tally;
pub use turns::{Placement, Placements, Turns};

/// The word-parallel engine: a plain value that plays when it is asked to.
pub struct Engine {
    state: EngineState,
    /// The player in each seat. Only the queries need this, since play goes by seat.
    turns: TurnOrder,
    /// Scratch space and statistics, which have no bearing on the next pieces.
    batch: Batch,
}

impl Engine {
    pub fn new(mechanics: &Mechanics) -> Engine {
        let exclusions = Exclusions::new(mechanics);
        Engine { state: EngineState::new(&exclusions), turns: mechanics.turns, batch: Batch::new(&exclusions) }
    }

    /// Places exactly `count` more pieces and hands them to `sink`.
    pub fn advance(&mut self, count: u64, sink: &mut dyn Sink) -> Result<(), OutOfCells> {
        let EngineState { maps, cursors, tallies, pieces } = &mut self.state;
        let goal = pieces.saturating_add(count);
        let outcome = match maps {
            Maps::Rows(maps) => {
                let game = &mut StateMut { maps, cursors, tallies, pieces };
                let outcome = play_rows(game, &mut self.batch, goal, sink);
                end_plans(&mut self.batch, game, SeatSet::all(self.turns.seats()), sink);
                outcome
            }
            Maps::Hilbert(maps) => {
                self.batch.paths.single += count;
                hilbert::play(StateMut { maps, cursors, tallies, pieces }, goal, sink)
            }
        };
        debug_assert!(self.state.follows_turn_order(), "the tallies follow the turn order");
        outcome
    }

    pub fn pieces(&self) -> u64 {
        self.state.pieces
    }

    pub fn tallies_by_seat(&self) -> &[Tally] {
        &self.state.tallies
    }

    /// Each player's tally.
    pub fn tallies(&self) -> Vec<Tally> {
        Tally::by_player(&self.state.tallies, self.turns)
    }

    /// How many cells, from cell 0 on, every player's search has passed.
    pub fn settled(&self) -> u64 {
        Tally::settled(&self.tallies())
    }

    pub fn paths(&self) -> PathCounts {
        self.batch.paths
    }

    pub fn memory(&self) -> u64 {
        self.state.memory()
    }

    /// The cell that a player would take if it were that player's turn.
    pub fn next_cell(&self, player: usize) -> u64 {
        let seats = self.turns.seats_of(player).iter();
        let seat = seats.max_by_key(|&seat| self.state.cursors[seat]).expect("every player has a seat");
        match &self.state.maps {
            Maps::Rows(maps) => maps.first_free(seat, self.state.cursors[seat]),
            Maps::Hilbert(maps) => maps.first_free(seat, self.state.cursors[seat]),
        }
    }

    pub fn state(&self) -> EngineState {
        self.state.clone()
    }

    /// Restores a state, which must come from an engine with the same rules.
    pub fn return_to(&mut self, state: &EngineState) {
        self.state.clone_from(state);
    }

    pub fn save(&self, out: &mut Writer) -> io::Result<()> {
        self.state.save(out)
    }

    pub fn load(from: &mut Reader, mechanics: &Mechanics) -> io::Result<Engine> {
        let mut engine = Engine::new(mechanics);
        engine.state.load(from)?;
        Ok(engine)
    }
}

for_this_cpu!(
    /// Plays until there are `goal` pieces: in batches where possible, and otherwise one piece at a time.
    fn play_rows(game: &mut RowGame, batch: &mut Batch, goal: u64, sink: &mut dyn Sink) -> Result<(), OutOfCells> {
        let seats = game.cursors.len() as u64;
        // A batch is costly to begin, so a contested corner gets one to three rounds to clear before the next one.
        let rounds_between_batches = (seats + 28) / 16;
        // A rider's line crosses the whole board, so with riders no two seats are independent and no batch begins.
        let mut next_batch_at = if game.maps.has_lines() { goal } else { 0 };
        while *game.pieces < goal {
            let next_seat = *game.pieces % seats;
            let pieces_left = goal - *game.pieces;
            if next_seat == 0 && pieces_left >= seats && *game.pieces >= next_batch_at {
                batch.play(game, goal / seats, sink);
                next_batch_at = *game.pieces + rounds_between_batches * seats;
                continue;
            }
            for seat in next_seat..seats.min(next_seat.saturating_add(pieces_left)) {
                batch.play_turn(game, seat as usize, sink)?;
            }
        }
        Ok(())
    }
);
