//! Rebuilds turn order from runs: a seat's i-th piece belongs to round i.

use std::collections::VecDeque;

use super::Engine;
use super::run::{Run, Sink};
use crate::game::{Rules, TurnOrder};
use crate::geometry::Place;

/// One piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The turn, counted from 1 over all players.
    pub turn: u64,
    /// The player, counted from 1.
    pub player: usize,
    /// The cell's number on its board.
    pub cell: u64,
    /// Cells to the right of cell 0. On hexagons, `x` and `y` are axial coordinates.
    pub x: i64,
    /// Cells above cell 0.
    pub y: i64,
}

/// A sink that queues the pieces that it takes, and returns them in turn order.
pub struct Turns {
    order: TurnOrder,
    /// For each seat, its pieces of consecutive rounds.
    waiting: Vec<VecDeque<Place>>,
    /// For each seat, the turn of its first waiting piece.
    next_turns: Vec<u64>,
    /// The seat after the one whose piece was returned last.
    next_seat: usize,
}

impl Turns {
    /// An empty queue for the pieces that `engine` has yet to place.
    pub fn of(engine: &Engine) -> Turns {
        let order = engine.turns;
        let seats = order.seats() as u64;
        let next_turns = (1..).zip(&engine.state.tallies).map(|(seat, tally)| tally.pieces * seats + seat).collect();
        let next_seat = (engine.pieces() % seats) as usize;
        Turns { order, waiting: vec![VecDeque::new(); order.seats()], next_turns, next_seat }
    }

    /// Removes the earliest waiting piece. Call this between steps of the engine, when no earlier piece can still come.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Placement> {
        let seats = self.waiting.len();
        let mut in_turn = (self.next_seat..seats).chain(0..self.next_seat);
        // A seat has nothing waiting, while others do, only once its pieces are cut off for good.
        let seat = in_turn.find(|&seat| !self.waiting[seat].is_empty())?;
        let place = self.waiting[seat].pop_front()?;
        let (x, y) = place.position().into();
        let turn = self.next_turns[seat];
        self.next_turns[seat] += seats as u64;
        self.next_seat = if seat + 1 == seats { 0 } else { seat + 1 };
        Some(Placement { turn, player: self.order.player_in(seat) + 1, cell: place.cell(), x, y })
    }
}

impl Sink for Turns {
    fn take(&mut self, run: Run) {
        let waiting = &mut self.waiting[run.seat];
        run.places().for_each(|place| waiting.push_back(place));
    }
}

/// A game's pieces in turn order. The iterator ends only if the game reaches cell 10^18.
///
/// ```
/// use knights::{Placements, Rules};
///
/// // OEIS A392177: Black's cells in Red & Black Knights.
/// let black = Placements::new(&Rules::default()).filter(|piece| piece.player == 1);
/// assert_eq!(black.take(5).map(|piece| piece.cell).collect::<Vec<_>>(), [0, 2, 5, 9, 11]);
/// ```
pub struct Placements {
    engine: Engine,
    turns: Turns,
}

impl Placements {
    /// Starts a game on an empty board.
    pub fn new(rules: &Rules) -> Placements {
        let engine = Engine::new(rules.mechanics());
        Placements { turns: Turns::of(&engine), engine }
    }
}

impl Iterator for Placements {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        self.turns.pop().or_else(|| {
            // Playing ahead lets the engine work in batches. At the cell limit it places what it still can.
            let ahead = (self.engine.pieces() / 4).clamp(1, 1 << 14);
            let _ = self.engine.advance(ahead, &mut self.turns);
            self.turns.pop()
        })
    }
}
