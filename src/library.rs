//! The parts of the public API that wrap the crate's insides, so that those stay free to change.

use crate::engine::{Engine, OutOfCells};
use crate::game::Rules;
use crate::geometry::spiral;
use crate::geometry::{CELL_LIMIT, RING_LIMIT};

/// A game played for its counts, at up to billions of pieces a second. For the pieces themselves,
/// see [`Placements`](crate::Placements).
///
/// ```
/// let mut game = knights::Game::new(&knights::Rules::default());
/// game.advance(10_000_000)?;
/// assert_eq!(game.last_cell(1), Some(10_166_385));
/// # Ok::<(), knights::OutOfCells>(())
/// ```
pub struct Game(Engine);

impl Game {
    /// Starts a game on an empty board.
    pub fn new(rules: &Rules) -> Game {
        Game(Engine::new(rules.mechanics()))
    }

    /// Places exactly `pieces` more pieces, of all players together.
    pub fn advance(&mut self, pieces: u64) -> Result<(), OutOfCells> {
        self.0.advance(pieces, &mut ())
    }

    /// The pieces placed so far, of all players together.
    pub fn pieces(&self) -> u64 {
        self.0.pieces()
    }

    /// The cell that a player, counted from 1, took last. None if it has not moved, or does not exist.
    pub fn last_cell(&self, player: usize) -> Option<u64> {
        self.0.tallies().get(player.checked_sub(1)?)?.last_cell
    }

    /// How many cells, from cell 0 on, every player's search has passed. The empty ones among them stay empty.
    pub fn settled_cells(&self) -> u64 {
        self.0.settled()
    }
}

/// The (x, y) of a cell of the square spiral, with x to the right and y up. None from cell 10^18 on.
///
/// ```
/// assert_eq!(knights::position(2), Some((1, 1)));
/// assert_eq!(knights::position(u64::MAX), None);
/// ```
pub fn position(cell: u64) -> Option<(i64, i64)> {
    (cell < CELL_LIMIT).then(|| spiral::position(cell))
}

/// The number of the cell at (x, y) on the square spiral. None if that would be 10^18 or more.
///
/// ```
/// assert_eq!(knights::cell_at(2, -1), Some(9));
/// assert_eq!(knights::cell_at(i64::MIN, 0), None);
/// ```
pub fn cell_at(x: i64, y: i64) -> Option<u64> {
    let near = x.unsigned_abs().max(y.unsigned_abs()) <= RING_LIMIT as u64;
    near.then(|| spiral::cell_at(x, y)).filter(|&cell| cell < CELL_LIMIT)
}
