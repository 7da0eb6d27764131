//! Rebuilds turn order from runs: a player's i-th piece belongs to round i.

use std::collections::VecDeque;

use super::{Run, Sink};
use crate::game::spiral::Place;

/// One piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The turn, counted from 1 over all players.
    pub turn: u64,
    /// The player, counted from 1.
    pub player: usize,
    /// The cell's number on the spiral.
    pub cell: u64,
    /// Cells to the right of the centre.
    pub x: i64,
    /// Cells above the centre.
    pub y: i64,
}

/// A sink that gives back, as an iterator, what it has taken so far.
pub struct Turns {
    waiting: Vec<VecDeque<Place>>,
    turn: u64,
    next_player: usize,
}

impl Turns {
    pub fn new(players: usize) -> Turns {
        Turns { waiting: vec![VecDeque::new(); players], turn: 0, next_player: 0 }
    }
}

impl Sink for Turns {
    fn take(&mut self, run: Run) {
        let waiting = &mut self.waiting[run.player];
        run.places().for_each(|place| waiting.push_back(place));
    }
}

impl Iterator for Turns {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        let place = self.waiting[self.next_player].pop_front()?;
        let (player, (x, y)) = (self.next_player + 1, place.position());
        self.turn += 1;
        self.next_player = if player == self.waiting.len() { 0 } else { player };
        Some(Placement { turn: self.turn, player, cell: place.cell(), x, y })
    }
}
