//! Whom a piece keeps off a cell.

use super::stretch::TimedPiece;
use crate::game::{Mechanics, Moves, PlayerSet};

#[derive(Clone, Copy)]
pub struct Threat {
    /// Those who avoid the piece's player, if it attacks the cell.
    pub avoiding: PlayerSet,
    /// Those who spare its player, and would attack it from the cell.
    pub sparing: PlayerSet,
}

impl Threat {
    /// `attacks_cell` tells whether moves lead from the piece to the cell, and `attacks_piece` whether they lead back.
    pub fn new(
        mechanics: &Mechanics,
        owner: usize,
        attacks_cell: impl Fn(&Moves) -> bool,
        attacks_piece: impl Fn(&Moves) -> bool,
    ) -> Threat {
        let players = &mechanics.players;
        let all = || 0..players.len();
        Threat {
            avoiding: all()
                .filter(|&player| players[player].avoids.contains(owner) && attacks_cell(&players[owner].moves))
                .collect(),
            sparing: all()
                .filter(|&player| players[player].spares.contains(owner) && attacks_piece(&players[player].moves))
                .collect(),
        }
    }

    #[inline]
    pub fn victims(self) -> PlayerSet {
        self.avoiding.with(self.sparing)
    }
}

/// A piece that keeps some players off a cell, if it stands there first.
#[derive(Clone, Copy)]
pub struct Blocker {
    pub piece: TimedPiece,
    pub threat: Threat,
}
