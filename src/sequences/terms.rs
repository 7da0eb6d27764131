//! The terms of a listing, worked out just as far as they are asked for.

use glam::I64Vec2;
use itertools::Itertools;

use super::{Derived, Listing};
use crate::engine::Placement;
use crate::game::count::MAX_PIECES;
use crate::game::{Goal, Rules};
use crate::geometry::{CELL_LIMIT, RING_LIMIT, Region};
use crate::simulation::{CellKind, Need, Progress, Simulation};

/// Terms without end, or until an error.
type Terms = Box<dyn Iterator<Item = anyhow::Result<i64>>>;

/// The search for empty cells has reached its bound, `cell`.
#[derive(Debug, thiserror::Error)]
#[error("empty cells: {} found below cell {cell}", if *found == 0 { "none".into() } else { format!("only {found}") })]
pub struct TooFewEmptyCells {
    cell: u64,
    found: u64,
}

impl TooFewEmptyCells {
    pub fn can_look_further(&self) -> bool {
        self.cell < CELL_LIMIT
    }
}

/// Where the search for empty cells gives up, since some games leave none.
#[derive(Clone, Copy)]
pub enum SearchBound {
    /// The search ends at the cell that the user has given.
    Given(u64),
    /// The search ends at cell `least`, or after `per_term` cells for each term if that is more.
    /// A law that leaves cells empty lifts this bound.
    Usual { least: u64, per_term: u64 },
}

impl SearchBound {
    pub fn usual(rules: &Rules, terms: u64) -> SearchBound {
        // Every piece among riders takes longer than the last, so a search there must stop sooner.
        let (least, per_term) = if rules.mechanics().has_lines() { (100_000, 2) } else { (100_000_000, 100) };
        SearchBound::Usual { least: terms.saturating_mul(per_term).max(least), per_term }
    }

    fn end_for(self, term: u64) -> u64 {
        match self {
            SearchBound::Given(cell) => cell.min(CELL_LIMIT),
            SearchBound::Usual { least, per_term } => term.saturating_mul(per_term).max(least).min(CELL_LIMIT),
        }
    }
}

/// Some terms of a game's sequence, from any one on.
pub struct Query {
    pub simulation: Simulation,
    /// How many terms come before the first that is wanted.
    pub skipped: u64,
}

impl Query {
    pub fn terms(mut self, listing: Listing, bound: SearchBound) -> anyhow::Result<Terms> {
        let skipped = self.skipped;
        let turns = self.simulation.rules().turns();
        let derived = match listing {
            Listing::Player(player) => {
                let seats = turns.seats() as u64;
                let turn = if turns.is_usual() {
                    skipped.saturating_mul(seats)
                } else {
                    turns.turn_after(player - 1, skipped)
                };
                return self.by_turn(turn, move |piece| (piece.player == player).then_some(piece.cell as i64));
            }
            Listing::Empty => return self.empty_cells(bound),
            Listing::Derived(derived) => derived,
        };
        let turn_of_cell = move |_, owner: Option<usize>, pieces: &[i64]| {
            owner.map_or(0, |player| turns.turn_after(player, pieces[player] as u64 - 1) as i64 + 1)
        };
        match derived {
            Derived::SignedCellByTurn => self.by_turn(skipped, |piece| {
                let cell = piece.cell as i64;
                Some(if piece.player == 2 { -cell } else { cell })
            }),
            Derived::CellGapByRound => {
                let mut previous_cell = 0;
                self.by_turn(skipped.saturating_mul(turns.seats() as u64), move |piece| {
                    let gap = piece.cell as i64 - previous_cell;
                    previous_cell = piece.cell as i64;
                    (piece.player == 2).then_some(gap)
                })
            }
            Derived::TurnByCell => self.by_cell(skipped, turn_of_cell),
            Derived::TurnByTakenCell => {
                self.simulation.reach(Goal::Pieces(skipped), Need::Nothing)?;
                let (first_cell, mut taken) = self.simulation.skip_cells(CellKind::Taken, skipped, CELL_LIMIT)?;
                let turns = self.by_cell(first_cell, turn_of_cell)?;
                Ok(Box::new(turns.filter(|turn| !matches!(turn, Ok(0))).skip_while(move |turn| {
                    taken += 1;
                    turn.is_ok() && taken <= skipped
                })))
            }
            Derived::TakenCellByTurn => self.taken_cell_by_turn(),
            Derived::LeadByCell => self.by_cell(skipped, |_, _, pieces| pieces[0] - pieces.get(1).unwrap_or(&0)),
            Derived::SignedCellByCell => self.by_cell(skipped, |cell, owner, _| owner.map_or(0, sign) * cell as i64),
            Derived::SignedPieceByCell => {
                self.by_cell(skipped, |_, owner, pieces| owner.map_or(0, |player| sign(player) * pieces[player]))
            }
            Derived::PositiveXAxis => self.along_axis(1),
            Derived::NegativeXAxis => self.along_axis(-1),
            Derived::RecordLeadByTurn => self.by_records(|player, is_record| if is_record { sign(player) } else { 0 }),
            Derived::RecordBalanceByTurn => self.by_records(|_, is_record| if is_record { 1 } else { -1 }),
        }
    }

    /// A running sum of what each piece scores, given its player and whether it is on a higher cell than any before.
    fn by_records(self, score: fn(usize, bool) -> i64) -> anyhow::Result<Terms> {
        let skipped = Goal::Pieces(self.skipped).without_law("records are counted piece by piece")?;
        let mut report = self.simulation.control.reporter();
        let mut highest = None;
        let mut sum = 0;
        let mut sums = self.by_turn(0, move |piece| {
            sum += score(piece.player - 1, Some(piece.cell) > highest);
            highest = highest.max(Some(piece.cell));
            Some(sum)
        })?;
        for done in 0..skipped.count() {
            sums.next().transpose()?;
            if done % (1 << 16) == 0 {
                report(Progress::towards(skipped, done))?;
            }
        }
        Ok(sums)
    }

    /// A term for some of the pieces after so many turns, in turn order.
    fn by_turn(self, turns: u64, mut term: impl FnMut(Placement) -> Option<i64> + 'static) -> anyhow::Result<Terms> {
        let pieces = self.simulation.placements(turns, None)?.flatten_ok();
        Ok(Box::new(pieces.filter_map(move |piece| piece.map(&mut term).map_err(Into::into).transpose())))
    }

    /// A term for each cell from `first` on, given its owner and each player's pieces up to and including it.
    fn by_cell(
        mut self,
        first: u64,
        term: impl Fn(u64, Option<usize>, &[i64]) -> i64 + 'static,
    ) -> anyhow::Result<Terms> {
        let mut cells = self.simulation.cells_from(first, Region::EVERYWHERE)?;
        let mut pieces = Vec::new();
        for player in 0..self.simulation.rules().player_count() {
            pieces.push(cells.pieces_below(player, first)? as i64);
        }
        Ok(Box::new((first..).map(move |cell| {
            let owner = cells.final_owner(cell)?;
            owner.into_iter().for_each(|player| pieces[player] += 1);
            Ok(term(cell, owner, &pieces))
        })))
    }

    /// For each turn, how many cells up to and including its own are taken in the end.
    fn taken_cell_by_turn(mut self) -> anyhow::Result<Terms> {
        self.simulation.reach(Goal::Pieces(self.skipped), Need::Tallies)?;
        let mut for_cells = self.simulation.fresh_copy();
        let mut pieces = self.simulation.placements(self.skipped, None)?.flatten_ok();
        // Each player's cells ascend, so no later piece stands below the lowest of one round.
        let round: Vec<_> = pieces.by_ref().take(for_cells.rules().turns().seats()).collect();
        let lowest = round.iter().flatten().map(|piece| piece.cell).min().unwrap_or(0);
        let mut cells = for_cells.cells_from(lowest, Region::EVERYWHERE)?;
        let players = for_cells.rules().player_count();
        Ok(Box::new(round.into_iter().chain(pieces).map(move |piece| {
            let cell = piece?.cell;
            let below = (0..players).map(|player| cells.pieces_below(player, cell)).sum::<Result<u64, _>>()?;
            Ok(below as i64 + 1)
        })))
    }

    fn empty_cells(self, mut bound: SearchBound) -> anyhow::Result<Terms> {
        let Query { mut simulation, mut skipped } = self;
        if skipped > 0 {
            // The first term lies beyond cell `skipped`, and perhaps as far out as the bound.
            let way = bound.end_for(skipped + 1).min(MAX_PIECES.max(skipped));
            simulation.reach(Goal::Cells(way), Need::Nothing)?;
        }
        let start = |simulation: &mut Simulation, skipped: u64, bound: SearchBound| {
            let (cell, found) = simulation.skip_cells(CellKind::Empty, skipped, bound.end_for(skipped + 1))?;
            simulation.cells_from(cell, Region::EVERYWHERE).map(|cells| (cells, cell, found))
        };
        let (mut cells, mut next_cell, mut found) = start(&mut simulation, skipped, bound)?;
        Ok(Box::new(std::iter::repeat_with(move || {
            loop {
                let end = bound.end_for(found.max(skipped) + 1);
                if let Some(cell) = cells.next_empty(next_cell..end)? {
                    next_cell = cell + 1;
                    found += 1;
                    if found > skipped {
                        return Ok(cell as i64);
                    }
                } else if matches!(bound, SearchBound::Usual { .. }) && simulation.has_endless_empty_cells()? {
                    bound = SearchBound::Given(CELL_LIMIT);
                    let given_out = found.max(skipped);
                    (cells, next_cell, found) = start(&mut simulation, given_out, bound)?;
                    skipped = given_out;
                } else {
                    return Err(TooFewEmptyCells { cell: end, found }.into());
                }
            }
        })))
    }

    fn along_axis(mut self, direction: i64) -> anyhow::Result<Terms> {
        let cell_order = self.simulation.rules().cell_order();
        let cell_of = move |distance: u64| {
            let point = I64Vec2::X * direction * distance.min(CELL_LIMIT) as i64;
            cell_order.playable_cell_at(point).unwrap_or(CELL_LIMIT)
        };
        let axis = Region::around(I64Vec2::ZERO, I64Vec2::new(direction * RING_LIMIT, 0));
        let mut cells = self.simulation.cells_from(cell_of(self.skipped), axis)?;
        Ok(Box::new((self.skipped..).map(cell_of).map(move |cell| {
            let owner = cells.final_owner(cell)?;
            Ok(owner.map_or(0, sign) * cell as i64)
        })))
    }
}

/// The sign of a player's terms: 1 for the first player, -1 for the second, and 0 for the rest.
fn sign(player: usize) -> i64 {
    [1, -1].get(player).copied().unwrap_or(0)
}
