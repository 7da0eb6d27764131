//! A proved formula, and its pieces by their turns, each found by one bisection.

use super::formula::Formula;
use crate::bisect::first_where;
use crate::engine::{OutOfCells, Tally};
use crate::game::Goal;
use crate::geometry::CELL_LIMIT;
use crate::geometry::spiral::place_of;

/// The end of the cells that a law answers for: those of the widest [`Region`](crate::geometry::Region), which goes
/// some way past the limit of a game.
pub const LAW_CELL_LIMIT: u64 = ((1 << 30) - 1) * ((1 << 30) - 1);

/// A formula that is proved to be the game. Only a [`LawFinder`](super::LawFinder) makes one.
///
/// `Eq` lets two `Arc`s of one law compare by their addresses alone.
#[derive(Debug, PartialEq, Eq)]
pub struct Law {
    pub(super) formula: Formula,
}

impl Law {
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The cell that a player takes in a round, counted from 0. The player must have left the center by then.
    pub fn cell_in_round(&self, player: usize, round: u64) -> u64 {
        let formula = &self.formula;
        debug_assert!(round >= formula.inside[player]);
        first_where(formula.first_cell()..LAW_CELL_LIMIT, |cell| formula.pieces_below(player, cell + 1) > round)
    }

    /// How many turns are played before the game reaches its last cell.
    pub fn most_pieces(&self) -> u64 {
        let players = self.formula.players();
        let last_turn = |player: usize| self.formula.pieces_below(player, CELL_LIMIT) * players as u64 + player as u64;
        (0..players).map(last_turn).min().expect("there is a player")
    }

    /// Refuses a goal that lies beyond the game's last cell.
    pub fn check(&self, goal: Goal) -> Result<(), OutOfCells> {
        if matches!(goal, Goal::Pieces(pieces) if pieces > self.most_pieces()) { Err(OutOfCells) } else { Ok(()) }
    }

    /// The tallies of the pieces that `goal` shows below cell `cells`, if every player has left the center by then.
    pub fn tallies(&self, goal: Goal, cells: u64) -> Option<Vec<Tally>> {
        let formula = &self.formula;
        let cells =
            Some(cells.min(goal.cells_shown()).min(LAW_CELL_LIMIT)).filter(|&cells| cells >= formula.first_cell())?;
        let turns = if let Goal::Pieces(pieces) = goal { pieces } else { u64::MAX / 2 };
        let tally = |player: usize| {
            let pieces = Tally::share(turns, player, formula.players()).min(formula.pieces_below(player, cells));
            (pieces > formula.inside[player])
                .then(|| Tally { pieces, last_cell: Some(self.cell_in_round(player, pieces - 1)) })
        };
        (0..formula.players()).map(tally).collect()
    }

    pub fn has_empty_cells(&self) -> bool {
        let segments = self.formula.rows.iter().flatten().filter(|segment| segment.length.at(1) > 0);
        segments.flat_map(|segment| segment.word.codes()).any(|&code| code == 0)
    }

    /// The first cell from this one on that has this owner. The law must have such cells.
    pub fn next_cell_of(&self, owner: Option<usize>, mut cell: u64) -> u64 {
        let code = owner.map_or(0, |player| player as u8 + 1);
        loop {
            let location = self.formula.locate(place_of(cell));
            let codes = location.segment.word.codes();
            let cells_left = location.segment.length.at(location.band) - location.offset;
            let (behind, ahead) = codes.split_at(location.offset as usize % codes.len());
            match ahead.iter().chain(behind).take(cells_left as usize).position(|&other| other == code) {
                Some(steps) => return cell + steps as u64,
                None => cell += cells_left as u64,
            }
        }
    }
}
