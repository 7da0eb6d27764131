//! Copies of parts of a board, with the turn of each piece worked out by counting.

use std::ops::Range;

use crate::game::Mechanics;

/// Consecutive cells of one leg.
#[derive(Clone)]
pub struct Stretch {
    pub leg: i64,
    pub first_step: i64,
    /// Each player's pieces on all the cells below the first.
    pub before: Vec<u64>,
    /// For each cell, the player on it.
    pub owners: Vec<Option<u8>>,
}

impl Stretch {
    pub fn steps(&self) -> Range<i64> {
        self.first_step..self.first_step + self.owners.len() as i64
    }

    /// The piece on each cell.
    pub fn pieces(&self, clock: &Clock) -> impl Iterator<Item = Option<TimedPiece>> {
        let mut counts = self.before.clone();
        self.owners.iter().map(move |&owner| {
            let player = owner?;
            let count = &mut counts[usize::from(player)];
            *count += 1;
            Some(TimedPiece { player, time: clock.time(player.into(), *count - 1) })
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedPiece {
    pub player: u8,
    /// Its turn, counted from 0.
    pub time: u64,
}

/// Tells when each player moves.
pub struct Clock {
    round: u64,
    /// For each player, its turns in the first round.
    turns: Vec<Vec<u64>>,
}

impl Clock {
    pub fn new(mechanics: &Mechanics) -> Clock {
        let mut turns = vec![Vec::new(); mechanics.player_count()];
        (0..).zip(mechanics.turns.iter()).for_each(|(turn, player)| turns[player].push(turn));
        Clock { round: mechanics.turns.seats() as u64, turns }
    }

    /// The turn, counted from 0, on which a player moves when it has so many pieces.
    #[inline]
    pub fn time(&self, player: usize, pieces: u64) -> u64 {
        match self.turns[player][..] {
            [only] => pieces * self.round + only,
            ref own => pieces / own.len() as u64 * self.round + own[(pieces % own.len() as u64) as usize],
        }
    }

    /// The same for each player.
    pub fn times(&self, pieces: &[u64]) -> Vec<u64> {
        pieces.iter().enumerate().map(|(player, &pieces)| self.time(player, pieces)).collect()
    }
}
