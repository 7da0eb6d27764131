//! The measures of a game at its goal.

use super::{Halt, Simulation};
use crate::game::Goal;
use crate::measures::{Structure, Summary};

impl Simulation {
    /// Goes to a goal, and returns the game's summary there, with the structure of its board if that can be measured.
    pub fn measure(&mut self, goal: Goal) -> Result<Summary, Halt> {
        if !Structure::is_measured_on(self.rules.cell_order()) {
            let tallies = self.tallies_at(goal)?;
            return Ok(Summary::new(&self.rules, goal, &tallies, None));
        }
        let board = self.board_at(goal)?;
        self.try_saving();
        let census = board.census();
        // A copy searches, since a simulation uses any law that it knows, and this one may have to play every piece.
        let structure = Structure::of(&board, census.settled_at(goal), || self.fresh_copy().prove(goal).ok()?.ok());
        // A search that was stopped must not pass for one that has found no law.
        self.control.check_stop()?;
        Ok(Summary::new(&self.rules, goal, &census.tallies(), structure))
    }
}
