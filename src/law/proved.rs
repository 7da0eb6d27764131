//! A proved formula, and its pieces by their turns, each found by one bisection.

use std::collections::VecDeque;

use glam::I64Vec2;

use super::formula::{CellLocation, Formula};
use super::layout::Part;
use crate::bisect::first_where;
use crate::engine::{OutOfCells, Tally};
use crate::game::Goal;
use crate::geometry::CELL_LIMIT;

/// The end of the cells that a law answers for, which lies some way past the limit of a game.
pub const LAW_CELL_LIMIT: u64 = CELL_LIMIT + CELL_LIMIT / 200;

/// A formula that is proved to be the game. Only a [`LawFinder`](super::LawFinder) makes one.
///
/// `Eq` lets two `Arc`s of one law compare by their addresses alone.
#[derive(Debug, PartialEq, Eq)]
pub struct Law {
    pub(super) formula: Formula,
    parts: Vec<Part>,
}

impl Law {
    pub(super) fn new(formula: Formula) -> Law {
        Law { parts: formula.layout(), formula }
    }

    /// The walls and sectors that can be seen, counterclockwise from the positive x axis.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The cell of a player's n-th piece, counted from 0. The player must have left the center by then.
    pub fn nth_cell(&self, player: usize, n: u64) -> u64 {
        let formula = &self.formula;
        debug_assert!(n >= formula.inside[player]);
        first_where(formula.first_cell()..LAW_CELL_LIMIT, |cell| formula.pieces_below(player, cell + 1) > n)
    }

    /// How many turns are played before the game reaches its last cell.
    pub fn most_pieces(&self) -> u64 {
        let formula = &self.formula;
        let last_turn = |player: usize| formula.turns.turn_after(player, formula.pieces_below(player, CELL_LIMIT));
        (0..formula.players()).map(last_turn).min().expect("there is a player")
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
            let seats = formula.turns.seats_of(player).iter();
            let own_turns: u64 = seats.map(|seat| Tally::share(turns, seat, formula.turns.seats())).sum();
            let pieces = own_turns.min(formula.pieces_below(player, cells));
            (pieces > formula.inside[player])
                .then(|| Tally { pieces, last_cell: Some(self.nth_cell(player, pieces - 1)) })
        };
        (0..formula.players()).map(tally).collect()
    }

    pub fn has_empty_cells(&self) -> bool {
        let rows = self.formula.sides.iter().flat_map(|side| &side.rows);
        let segments = rows.flatten().filter(|segment| segment.length.at(1) > 0);
        segments.flat_map(|segment| segment.word.codes()).any(|&code| code == 0)
    }

    /// The first cell from this one on that has this owner. The law must have such cells.
    pub fn next_cell_of(&self, owner: Option<usize>, mut cell: u64) -> u64 {
        let code = owner.map_or(0, |player| player as u8 + 1);
        loop {
            let CellLocation { segment, band, offset, .. } = self.formula.locate_cell(cell);
            let (direction, cells_left) =
                if segment.is_backward { (-1, offset + 1) } else { (1, segment.length.at(band) - offset) };
            let has_owner = |steps: &i64| segment.word.code_at(offset + direction * steps) == code;
            match (0..cells_left.min(segment.word.length())).find(has_owner) {
                Some(steps) => return cell + steps as u64,
                None => cell += cells_left as u64,
            }
        }
    }

    /// Fills an empty queue with the cells and points of a player's next few pieces from `cell` on, which are at least
    /// one. Returns the first cell that has not been read.
    #[inline]
    pub fn read_pieces(&self, player: usize, cell: u64, pieces: &mut VecDeque<(u64, I64Vec2)>) -> u64 {
        const CELLS_AT_ONCE: i64 = 1024;
        let formula = &self.formula;
        let first_cell = self.next_cell_of(Some(player), cell);
        let first = formula.cell_order.polygon_place_of(first_cell);
        let side = formula.sides[first.side].side;
        let span = side.span(first.ring);
        let is_clockwise = formula.cell_order.is_clockwise(first.ring);
        let alongs = if is_clockwise {
            span.start.max(first.along + 1 - CELLS_AT_ONCE)..first.along + 1
        } else {
            first.along..span.end.min(first.along + CELLS_AT_ONCE)
        };
        formula.read_row(first.ring, first.side, alongs.clone(), |along, code| {
            if usize::from(code) == player + 1 {
                let piece = (first_cell + along.abs_diff(first.along), side.to_board(first.ring, along).into());
                if is_clockwise { pieces.push_front(piece) } else { pieces.push_back(piece) }
            }
        });
        first_cell + (alongs.end - alongs.start) as u64
    }
}
