//! How many pieces a player or a seat has, and how far it has come.

use std::io::Result;

use crate::game::TurnOrder;
use crate::game::count::MAX_PIECES;
use crate::geometry::CELL_LIMIT;
use crate::words::{Reader, Writer, require};

/// The pieces that one player or one seat has placed so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many pieces there are, which is at most [`Tally::passed`].
    pub pieces: u64,
    /// The cell of the latest piece, which is `None` exactly if there are no pieces.
    pub last_cell: Option<u64>,
}

impl Tally {
    pub fn add(&mut self, pieces: u64, last_cell: u64) {
        debug_assert!(pieces > 0);
        self.pieces += pieces;
        self.last_cell = Some(last_cell);
    }

    /// Merges seats' tallies by player. A player's seats have the same cells closed, so the highest is the latest.
    pub fn by_player(by_seat: &[Tally], turns: TurnOrder) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); turns.player_count()];
        for (player, tally) in turns.iter().zip(by_seat) {
            tallies[player].pieces += tally.pieces;
            tallies[player].last_cell = tallies[player].last_cell.max(tally.last_cell);
        }
        tallies
    }

    /// How many pieces a seat has after `turns` turns of the game.
    pub fn share(turns: u64, seat: usize, seats: usize) -> u64 {
        turns.saturating_add((seats - 1 - seat) as u64) / seats as u64
    }

    /// How many cells the player's search has passed.
    pub fn passed(&self) -> u64 {
        self.last_cell.map_or(0, |cell| cell + 1)
    }

    /// How many cells the fastest player's search has passed.
    pub fn furthest(tallies: &[Tally]) -> u64 {
        tallies.iter().map(Tally::passed).max().unwrap_or(0)
    }

    /// How many cells every player's search has passed.
    pub fn settled(tallies: &[Tally]) -> u64 {
        tallies.iter().map(Tally::passed).min().unwrap_or(0)
    }

    /// The turn of the last piece, from each player's tally.
    pub fn last_turn(tallies: &[Tally], turns: TurnOrder) -> u64 {
        let last_turn = |(player, tally): (usize, &Tally)| Some(turns.turn_after(player, tally.pieces.checked_sub(1)?));
        tallies.iter().enumerate().filter_map(last_turn).max().map_or(0, |turn| turn.saturating_add(1))
    }

    pub fn save(&self, out: &mut Writer) -> Result<()> {
        out.words(&[self.pieces, self.passed()])
    }

    pub fn load(from: &mut Reader) -> Result<Tally> {
        // A search for a cell may overshoot the most pieces that can be asked for.
        let pieces = from.up_to(100 * MAX_PIECES)?;
        let passed = from.up_to(CELL_LIMIT)?;
        require(pieces <= passed && (pieces == 0) == (passed == 0))?;
        Ok(Tally { pieces, last_cell: passed.checked_sub(1) })
    }
}
