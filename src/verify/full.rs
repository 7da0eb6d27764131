//! Checks a stored board, trusting it for nothing but who stands on each cell.

use std::ops::Range;

use rayon::prelude::*;

use super::definition::{Coverage, Definition};
use super::path::CellPath;
use super::report::CheckReport;
use super::slice::{LegSlice, PieceLookup};
use super::threat::RiderLines;
use crate::board::Board;
use crate::game::Mechanics;
use crate::geometry::Region;

/// A check of every cell of a stored board.
pub struct FullCheck<'a> {
    board: &'a Board,
    definition: Definition,
    pub(super) lines: RiderLines,
    /// Each player's pieces before each leg that touches a tile, and then on the whole board.
    before: Vec<Vec<u64>>,
    coverage: Coverage,
    /// No piece lies on a leg from this one on.
    used_legs: i64,
    /// The board is known on the legs below this one.
    known_legs: i64,
}

impl<'a> FullCheck<'a> {
    /// Prepares to check a board after `turns` turns, by counting its pieces.
    /// The board may lack the pieces from the cell `known_cells` on. An error from `check_stop` ends the count.
    pub fn count<E: Send>(
        mechanics: &Mechanics,
        board: &'a Board,
        turns: u64,
        known_cells: Option<u64>,
        check_stop: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<FullCheck<'a>, E> {
        let definition = Definition::new(mechanics);
        let path = definition.path;
        let tiles = board.tiles_in(Region::EVERYWHERE);
        let tiled_legs = tiles.map(|tile| path.legs_to_hold(tile.cells().corner_cells())).max().unwrap_or(0);
        let before = count_by_leg(board, path, tiled_legs, &check_stop)?;
        let mut check = FullCheck {
            board,
            definition,
            lines: RiderLines::new(mechanics),
            coverage: Coverage { turns, is_exact: known_cells.is_none() },
            used_legs: before.array_windows().rposition(|[start, end]| start != end).map_or(0, |last| last as i64 + 1),
            known_legs: known_cells.map_or(i64::MAX, |cells| path.leg_of(cells)),
            before,
        };
        if mechanics.has_lines() {
            check.add_rider_lines(check_stop)?;
        }
        if known_cells.is_some() {
            // Nothing can be missing before the first turn on which a search leaves the known legs.
            check.coverage.turns = turns.min(check.first_time_on(check.known_legs));
        }
        Ok(check)
    }

    /// Checks every cell, on all cores. Each calls `on_progress` with the cells that it has just checked,
    /// and an error from that ends the check.
    pub fn check<E: Send>(&self, on_progress: impl Fn(u64) -> Result<(), E> + Sync) -> Result<CheckReport, E> {
        let turns = self.coverage.turns;
        // A job also reads the legs within reach of its own, so it should be much wider than that.
        let width = 128 * self.definition.reach().max(2);
        let mut report = CheckReport::default();
        let mut legs = 0..self.used_legs.min(self.known_legs);
        loop {
            let jobs = legs.clone().step_by(width as usize).map(|leg| leg..legs.end.min(leg + width));
            let found = jobs.par_bridge().map(|legs| self.check_legs(legs, &on_progress));
            report = report.merged(found.try_reduce(CheckReport::default, |a, b| Ok(a.merged(b)))?);
            // If someone has too few pieces, the cell that it missed may lie beyond all the others.
            let sure_until = report.fault.map_or(turns, |fault| fault.time.min(turns));
            if legs.end == self.known_legs || self.first_time_on(legs.end) >= sure_until {
                return Ok(report);
            }
            legs = legs.end..(legs.end + legs.end / 4 + 1).min(self.known_legs);
        }
    }

    fn check_legs<E>(&self, legs: Range<i64>, on_progress: impl Fn(u64) -> Result<(), E>) -> Result<CheckReport, E> {
        let Definition { path, schedule, .. } = &self.definition;
        let mut lookup = PieceLookup::default();
        let mut report = CheckReport::default();
        for leg in legs {
            lookup.move_to(&path.legs_around(leg, self.definition.reach()), schedule, |leg| self.slice(leg));
            report = report.merged(self.definition.check(self.coverage, &lookup, &self.lines, leg, |_| true));
            on_progress(path.steps(leg).end as u64)?;
        }
        Ok(report)
    }

    fn pieces_before(&self, leg: i64) -> &[u64] {
        &self.before[leg.min(self.used_legs) as usize]
    }

    /// The first turn on which someone's search comes to a leg.
    fn first_time_on(&self, leg: i64) -> u64 {
        self.definition.schedule.times(self.pieces_before(leg)).into_iter().min().unwrap_or(0)
    }

    fn slice(&self, leg: i64) -> LegSlice {
        let path = self.definition.path;
        let owners = owners(self.board, path, leg, path.steps(leg));
        LegSlice { leg, first_step: 0, before: self.pieces_before(leg).into(), owners }
    }

    fn add_rider_lines<E>(&mut self, check_stop: impl Fn() -> Result<(), E>) -> Result<(), E> {
        for leg in 0..self.used_legs {
            if self.pieces_before(leg) == self.pieces_before(leg + 1) {
                continue;
            }
            check_stop()?;
            let slice = self.slice(leg);
            for (step, piece) in slice.steps().zip(slice.pieces(&self.definition.schedule)) {
                if let Some(piece) = piece {
                    self.lines.add(piece, self.definition.path.point(leg, step));
                }
            }
        }
        Ok(())
    }
}

/// Each player's pieces before each of the first `legs` legs, and then on all of them.
fn count_by_leg<E: Send>(
    board: &Board,
    path: CellPath,
    legs: i64,
    check_stop: impl Fn() -> Result<(), E> + Sync,
) -> Result<Vec<Vec<u64>>, E> {
    let count = |leg: i64| {
        let mut pieces = vec![0; board.players()];
        for player in owners(board, path, leg, path.steps(leg)).into_iter().flatten() {
            pieces[usize::from(player)] += 1;
        }
        check_stop().map(|()| pieces)
    };
    let on_legs: Vec<Vec<u64>> = (0..legs).into_par_iter().map(count).collect::<Result<_, E>>()?;
    let mut before = vec![vec![0; board.players()]];
    for (leg, on_leg) in on_legs.into_iter().enumerate() {
        before.push(before[leg].iter().zip(on_leg).map(|(earlier, own)| earlier + own).collect());
    }
    Ok(before)
}

/// The player on each of some cells of a leg.
pub(super) fn owners(board: &Board, path: CellPath, leg: i64, steps: Range<i64>) -> Vec<Option<u8>> {
    board.owners(steps.map(|step| path.point(leg, step))).map(|owner| Some(owner? as u8)).collect()
}
