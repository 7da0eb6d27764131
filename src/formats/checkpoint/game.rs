//! An engine with its board, and how the two are stored.

use std::io;

use crate::board::Builder;
use crate::engine::{Engine, Tally};
use crate::game::Rules;
use crate::geometry::Region;
use crate::words::{Reader, Writer};

/// A game that has been played some way: the engine, and the board that it has filled.
pub struct PlayedGame {
    pub engine: Engine,
    pub builder: Builder,
    /// The first cell that is not shown, once a goal in cells has left a piece off the board. The game is then *cut*:
    /// its board lacks pieces that the engine has played, so it can never show more cells.
    pub cut_at: Option<u64>,
}

impl PlayedGame {
    /// A game with no pieces yet, whose board keeps the cells in or near `kept`.
    pub fn new(rules: &Rules, kept: Region) -> PlayedGame {
        let mechanics = rules.mechanics();
        PlayedGame { engine: Engine::new(mechanics), builder: Builder::within(mechanics, kept), cut_at: None }
    }

    pub fn pieces(&self) -> u64 {
        self.engine.pieces()
    }

    /// How many cells the fastest player has passed.
    pub fn furthest(&self) -> u64 {
        Tally::furthest(self.engine.tallies_by_seat())
    }

    pub fn memory(&self) -> u64 {
        self.engine.memory() + self.builder.memory()
    }

    pub(super) fn save(&mut self, out: &mut Writer) -> io::Result<()> {
        out.word(self.cut_at.unwrap_or(u64::MAX))?;
        self.engine.save(out)?;
        self.builder.save(out)
    }

    /// Reads a game, and whether it is *sound*: surely not misplayed by the first release.
    pub(super) fn load(from: &mut Reader, rules: &Rules) -> io::Result<(PlayedGame, bool)> {
        let (cut_at, is_sound, engine) = load_up_to_board(from, rules)?;
        let builder = Builder::load(from, rules.mechanics())?;
        Ok((PlayedGame { engine, builder, cut_at }, is_sound))
    }
}

pub(super) fn load_cut(from: &mut Reader) -> io::Result<Option<u64>> {
    let cell = from.word()?;
    Ok((cell != u64::MAX).then_some(cell))
}

/// Reads the start of a game: where it is cut, whether it is sound, and its engine.
pub(super) fn load_up_to_board(from: &mut Reader, rules: &Rules) -> io::Result<(Option<u64>, bool, Engine)> {
    let cut_at = load_cut(from)?;
    let is_sound = match from.version {
        1 => !first_release_could_misplay(rules.player_count()),
        2 => from.up_to(1)? == 1,
        _ => true,
    };
    Ok((cut_at, is_sound, Engine::load(from, rules.mechanics())?))
}

/// Whether the first release could misplace pieces among so many players. Its cursors could pass a cell that had been
/// closed only by a piece which was then taken back. With two players, such a piece is always played again.
pub fn first_release_could_misplay(players: usize) -> bool {
    players >= 3
}
