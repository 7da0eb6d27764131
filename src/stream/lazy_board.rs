//! A board that is played only as far as the questions about it need.

use super::{Driver, Halt, memory_allowance};
use crate::board::Board;
use crate::game::spiral::position;
use crate::game::{Goal, Rules};

pub struct LazyBoard {
    driver: Driver,
    pub board: Board,
    settled: u64,
    allowance: u64,
}

impl LazyBoard {
    /// `board` must be empty, and must keep the cells that will be asked about.
    pub fn new(rules: &Rules, board: Board) -> LazyBoard {
        LazyBoard { driver: Driver::new(rules), board, settled: 0, allowance: memory_allowance() }
    }

    /// Who holds a cell in the end: plays until it is taken or settled.
    pub fn final_owner(&mut self, cell: u64) -> Result<Option<usize>, Halt> {
        self.final_owner_reporting(cell, |_| {})
    }

    /// The same, and calls `report` now and then with the number of settled cells.
    pub fn final_owner_reporting(&mut self, cell: u64, mut report: impl FnMut(u64)) -> Result<Option<usize>, Halt> {
        let (x, y) = position(cell);
        loop {
            let owner = self.board.owner(x, y);
            if owner.is_some() || cell < self.settled {
                return Ok(owner);
            }
            if self.board.memory() + self.driver.engine().memory() > self.allowance {
                return Err(Halt::Memory);
            }
            self.driver.play_slice(Goal::Pieces(self.driver.a_little_further()), &mut self.board)?;
            self.settled = self.driver.engine().settled();
            report(self.settled);
        }
    }
}
