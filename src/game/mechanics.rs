//! Which game it is: the board, who plays, in what order, and what each player keeps away from.

use super::{MAX_PLAYERS, Moves, PlayerSet, TurnOrder};
use crate::geometry::CellOrder;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub moves: Moves,
    /// The players whose pieces must not attack a cell that this player takes.
    pub avoids: PlayerSet,
    /// The players whose pieces this player must not attack from a cell that it takes.
    pub spares: PlayerSet,
}

/// All that decides where the pieces go, and nothing else.
///
/// The engines are given only this, so a new rule has to be a field here. Equality is derived, so
/// checkpoints and replays then tell the games apart with no more work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mechanics {
    pub cell_order: CellOrder,
    /// From 1 to [`MAX_PLAYERS`] players. Their sets name only these players, and their moves use the board's lattice.
    pub players: Vec<Player>,
    pub turns: TurnOrder,
}

impl Mechanics {
    /// A game in which the players move in the order of their numbers.
    pub fn new(cell_order: CellOrder, players: Vec<Player>) -> Mechanics {
        assert!((1..=MAX_PLAYERS).contains(&players.len()));
        assert!(players.iter().all(|player| player.moves.lattice == cell_order.lattice()));
        Mechanics { cell_order, turns: TurnOrder::usual(players.len()), players }
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    /// The moves from a piece of `owner` to the cells that it closes to `blocked`.
    pub fn excluded_moves(&self, owner: usize, blocked: usize) -> Moves {
        let Player { moves, avoids, spares } = &self.players[blocked];
        let mut excluded = Moves::none(moves.lattice);
        if avoids.contains(owner) {
            excluded.add(self.players[owner].moves.clone());
        }
        if spares.contains(owner) {
            excluded.add(moves.reversed());
        }
        excluded
    }

    /// The longest leap of any player, in steps from cell to cell.
    pub fn reach(&self) -> i64 {
        self.players.iter().map(|player| player.moves.reach()).max().unwrap_or(0)
    }

    /// The most rings that any player's leap can cross.
    pub fn ring_reach(&self) -> i64 {
        let leaps = self.players.iter().flat_map(|player| &player.moves.leaps);
        leaps.map(|leap| self.cell_order.ring_of(leap.vector())).max().unwrap_or(0)
    }

    /// Whether a rider's lines close cells to anyone. Such a board is nearly empty, and slow to play.
    pub fn has_lines(&self) -> bool {
        let mut riders = self.players.iter().enumerate().filter(|(_, player)| player.moves.rides());
        let is_avoided = |index: usize| self.players.iter().any(|player| player.avoids.contains(index));
        riders.any(|(index, rider)| is_avoided(index) || !rider.spares.is_empty())
    }
}
