//! The engine's state as words. `docs/large-boards.md` has the layout.

use std::io::Result;

use super::{Engine, Tally};
use crate::game::Mechanics;
use crate::geometry::CELL_LIMIT;
use crate::words::{Reader, Writer, require};

impl Engine {
    pub fn save(&self, out: &mut Writer) -> Result<()> {
        for (tally, &cursor) in self.game.tallies.iter().zip(&self.game.cursors) {
            tally.save(out)?;
            out.word(cursor)?;
        }
        match &self.game.quilt {
            Some(quilt) => quilt.save(out),
            None => self.game.marks.save(out, &self.game.cursors),
        }
    }

    pub fn load(from: &mut Reader, mechanics: &Mechanics) -> Result<Engine> {
        let mut engine = Engine::new(mechanics);
        let game = &mut engine.game;
        for (tally, cursor) in game.tallies.iter_mut().zip(&mut game.cursors) {
            *tally = Tally::load(from)?;
            *cursor = from.up_to(CELL_LIMIT)?;
            require(tally.passed() <= *cursor)?;
        }
        game.pieces = game.tallies.iter().map(|tally| tally.pieces).sum();
        require(game.is_in_turn())?;
        match &mut game.quilt {
            Some(quilt) => quilt.load(from, &game.cursors)?,
            None => game.marks.load(from, &game.cursors)?,
        }
        Ok(engine)
    }
}
