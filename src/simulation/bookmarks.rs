//! A few earlier positions of a game, so that going back need not start from the first piece.

use super::target::Target;
use crate::board::Board;
use crate::engine::EngineState;
use crate::formats::checkpoint::PlayedGame;
use crate::game::Rules;
use crate::geometry::Region;

pub(super) const MOST_BOOKMARKS: usize = 16;
/// A live game gets a new bookmark whenever it has grown by this share.
const GROWTH: f64 = 0.04;

/// An uncut position that a game can return to.
struct Bookmark {
    engine: EngineState,
    board: Board,
}

impl Bookmark {
    fn pieces(&self) -> u64 {
        self.board.census().pieces()
    }

    fn restore(&self, game: &mut PlayedGame) {
        game.engine.return_to(&self.engine);
        game.builder.return_to(&self.board);
        game.cut_at = None;
    }
}

/// Positions of one game, by rising pieces. Their boards keep the same cells as the game's.
#[derive(Default)]
pub(super) struct Bookmarks(Vec<Bookmark>);

impl Bookmarks {
    /// The bytes that the bookmarks hold beside what the game counts. Their tiles are in the game's own pools.
    pub fn memory(&self) -> u64 {
        self.0.iter().map(|bookmark| bookmark.engine.memory() + bookmark.board.table_bytes()).sum()
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How many cells the fastest player had passed at the last bookmark.
    pub fn furthest(&self) -> Option<u64> {
        self.0.last().map(|bookmark| bookmark.board.census().furthest())
    }

    /// Forgets all bookmarks, and returns whether there were any.
    pub fn clear(&mut self) -> bool {
        !std::mem::take(&mut self.0).is_empty()
    }

    /// Marks the position of an uncut game.
    pub fn add(&mut self, game: &mut PlayedGame) {
        self.0.push(Bookmark { engine: game.engine.state(), board: game.builder.board().clone() });
    }

    /// Whether the game has grown enough for a new bookmark, and one fits in `memory` bytes.
    pub fn is_due(&self, game: &PlayedGame, memory: u64) -> bool {
        let marked_pieces = self.0.last().map_or(0, Bookmark::pieces);
        let has_grown = game.pieces() as f64 > marked_pieces as f64 * (1.0 + GROWTH);
        has_grown && game.cut_at.is_none() && game.engine.memory() <= memory
    }

    /// Marks the game's position if that is due, and then keeps within `memory` bytes.
    pub fn follow(&mut self, game: &mut PlayedGame, memory: u64) {
        if self.is_due(game, memory) {
            self.add(game);
        }
        self.shrink_to(memory);
    }

    /// Marks a position that the game has passed since its last bookmark, and then keeps within `memory` bytes.
    pub fn add_passed(&mut self, engine: EngineState, board: Board, memory: u64) {
        self.0.push(Bookmark { engine, board });
        self.shrink_to(memory);
    }

    fn shrink_to(&mut self, memory: u64) {
        while self.0.len() > MOST_BOOKMARKS || self.memory() > memory {
            self.0.remove(self.least_useful());
        }
    }

    /// The bookmark whose loss leaves the smallest gap for how far back it lies, so that recent ones stay dense.
    fn least_useful(&self) -> usize {
        let pieces: Vec<_> = self.0.iter().map(|bookmark| bookmark.pieces() as f64).collect();
        let newest = pieces.len() - 1;
        let loss = |index: usize| {
            let before = index.checked_sub(1).map_or(0.0, |before| pieces[before]);
            (pieces[index + 1] - before) / (pieces[newest] - pieces[index])
        };
        (0..newest).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(newest)
    }

    /// Takes the game back to the last bookmark before `target`, unless it can reach that as it is. Returns false if
    /// there is no such bookmark.
    pub fn lead_to(&mut self, target: Target, game: &mut PlayedGame) -> bool {
        if target.is_reachable_from(game) {
            return true;
        }
        self.0.retain(|bookmark| target.passes_through(&bookmark.board.census().tallies()));
        self.0.last().map(|bookmark| bookmark.restore(game)).is_some()
    }

    /// A game at the last bookmark, or else at its start. Its board keeps the cells `kept`.
    pub fn last_game(&self, rules: &Rules, kept: Region) -> PlayedGame {
        let mut game = PlayedGame::new(rules, kept);
        if let Some(bookmark) = self.0.last() {
            bookmark.restore(&mut game);
        }
        game
    }

    /// Drops the boards, as the game has dropped its own. Only the last bookmark stays, with its census alone.
    pub fn keep_nothing(&mut self, rules: &Rules) {
        let mut game = self.last_game(rules, Region::NOWHERE);
        game.builder.keep_nothing();
        if self.clear() {
            self.add(&mut game);
        }
    }
}
