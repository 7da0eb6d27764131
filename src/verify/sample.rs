//! Checks square windows of a board that is too large to check whole.
//!
//! Unlike a full check, it must be told how many pieces lie below each window.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;
use glam::I64Vec2;
use rayon::prelude::*;

use super::definition::{Coverage, Definition};
use super::full::{FullCheck, owners};
use super::path::CellPath;
use super::report::CheckReport;
use super::slice::{LegSlice, PieceLookup, TimedPiece};
use super::threat::RiderLines;
use crate::board::Board;
use crate::engine::{Run, Sink};
use crate::game::{Mechanics, TurnOrder};
use crate::geometry::Region;

/// A window has the cells within this distance of its middle, in x and y.
const RADIUS: i64 = 32;

pub(super) struct SampleWindow {
    pub middle: I64Vec2,
    /// The cells within reach of the window. No slice is empty.
    slices: Vec<LegSlice>,
}

/// A check of some windows of a board.
pub struct SampleCheck {
    definition: Definition,
    lines: RiderLines,
    pub(super) windows: Vec<SampleWindow>,
}

impl SampleCheck {
    /// Lays `count` windows, as yet empty, over the first `cells` cells. One is at the center, and the rest
    /// are spread evenly out to the last ring: three in four on a corner or a wall, where faults are likeliest.
    pub fn new(mechanics: &Mechanics, count: u64, cells: u64) -> SampleCheck {
        let definition = Definition::new(mechanics);
        let path = definition.path;
        let sides = path.legs_in_a_ring();
        let last_ring = path.leg_of(cells.saturating_sub(1)) / sides;
        let mut rng = Rng::with_seed(cells);
        let middle = |index: u64| {
            let ring = last_ring - (i128::from(last_ring) * i128::from(index) / i128::from(count.max(2) - 1)) as i64;
            let leg = if ring == 0 { 0 } else { ring * sides + rng.i64(0..sides) };
            let steps = path.steps(leg);
            let step = match index % 4 {
                3 => rng.i64(steps),
                1 if path.0.is_bounded() => steps.start,
                _ => steps.end - 1,
            };
            path.point(leg, step)
        };
        let middles: Vec<_> = (0..count).map(middle).collect();
        let window = |middle| SampleWindow::empty(path, middle, RADIUS + definition.reach(), mechanics.player_count());
        let windows = middles.into_par_iter().map(window).collect();
        SampleCheck { windows, definition, lines: RiderLines::new(mechanics) }
    }

    /// The most bytes that so many windows take.
    pub fn memory(mechanics: &Mechanics, count: u64) -> u64 {
        let width = 2 * (RADIUS + Definition::new(mechanics).reach()) as u64 + 1;
        let cell_bytes = width * width * size_of::<Option<u8>>() as u64;
        let slice_bytes = (size_of::<LegSlice>() + 8 * mechanics.player_count() + 64) as u64;
        count * (cell_bytes + 4 * width * slice_bytes)
    }

    /// Fills the windows from a stored board, and from its own counts. An error from `check_stop` ends the copying.
    pub fn copy_from<E: Send>(
        &mut self,
        mechanics: &Mechanics,
        board: &Board,
        check_stop: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let path = self.definition.path;
        let fill = |slice: &mut LegSlice| {
            let first_cell = path.first_cell(slice.leg) + slice.first_step as u64;
            slice.before = (0..mechanics.player_count()).map(|player| board.pieces_below(player, first_cell)).collect();
            slice.owners = owners(board, path, slice.leg, slice.steps());
        };
        self.windows.par_iter_mut().try_for_each(|window| {
            window.slices.iter_mut().for_each(fill);
            check_stop()
        })?;
        if mechanics.has_lines() {
            self.lines = FullCheck::count(mechanics, board, 0, None, check_stop)?.lines;
        }
        Ok(())
    }

    /// Checks the windows against the first `turns` turns, on all cores. Each calls `on_progress` with the windows
    /// that it has just checked, and an error from that ends the check.
    pub fn check<E: Send>(
        self,
        turns: u64,
        on_progress: impl Fn(u64) -> Result<(), E> + Sync,
    ) -> Result<CheckReport, E> {
        let coverage = Coverage { turns, is_exact: true };
        let check = |SampleWindow { middle, slices }| {
            let legs: Vec<_> = slices.iter().map(|slice| slice.leg).collect();
            let mut lookup = PieceLookup::default();
            slices.into_iter().for_each(|slice| lookup.add(slice, &self.definition.schedule));
            let is_wanted = |point: I64Vec2| (point - middle).abs().max_element() <= RADIUS;
            let check_leg = |leg: i64| self.definition.check(coverage, &lookup, &self.lines, leg, is_wanted);
            let report = legs.into_iter().map(check_leg).fold(CheckReport::default(), CheckReport::merged);
            on_progress(1).map(|()| report)
        };
        self.windows.into_par_iter().map(check).try_reduce(CheckReport::default, |a, b| Ok(a.merged(b)))
    }
}

impl SampleWindow {
    fn empty(path: CellPath, middle: I64Vec2, radius: i64, players: usize) -> SampleWindow {
        let mut ends = BTreeMap::new();
        let points = Region::around(middle, middle).grown(radius).points();
        for (leg, step) in points.filter_map(|point| path.locate(point)) {
            let [first, last] = ends.entry(leg).or_insert([step; 2]);
            *first = step.min(*first);
            *last = step.max(*last);
        }
        let slice = |(leg, [first_step, last]): (i64, [i64; 2])| LegSlice {
            leg,
            first_step,
            before: vec![0; players],
            owners: (first_step..=last).map(|_| None).collect(),
        };
        SampleWindow { middle, slices: ends.into_iter().map(slice).collect() }
    }
}

/// Fills a sample's windows as the engine plays, so that the board need not fit in memory.
pub struct SampleFiller<'a> {
    /// The sample's slices, in the order of their first cells. They may overlap.
    slices: Vec<UnfilledSlice<'a>>,
    lines: &'a mut RiderLines,
    turns: TurnOrder,
    seats: Vec<SeatProgress>,
}

/// A slice of the sample, with the numbers of its cells.
struct UnfilledSlice<'a> {
    cells: Range<u64>,
    slice: &'a mut LegSlice,
}

/// How far one seat has come.
#[derive(Clone, Default)]
struct SeatProgress {
    pieces: u64,
    /// How many of the slices the seat has come to.
    reached: usize,
    /// How many of the first slices the seat has left behind, which is at most `reached`.
    left: usize,
}

impl<'a> SampleFiller<'a> {
    pub fn new(sample: &'a mut SampleCheck, turns: TurnOrder) -> SampleFiller<'a> {
        let path = sample.definition.path;
        let unfilled = |slice: &'a mut LegSlice| {
            let first = path.first_cell(slice.leg) + slice.first_step as u64;
            UnfilledSlice { cells: first..first + slice.owners.len() as u64, slice }
        };
        let mut slices: Vec<_> =
            sample.windows.iter_mut().flat_map(|window| &mut window.slices).map(unfilled).collect();
        slices.sort_by_key(|unfilled| unfilled.cells.start);
        SampleFiller { slices, lines: &mut sample.lines, turns, seats: vec![SeatProgress::default(); turns.seats()] }
    }

    /// Completes the sample when the game is over. A seat's pieces all lie below the slices that it never came to.
    pub fn finish(mut self) {
        for (player, progress) in self.turns.iter().zip(&self.seats) {
            for unfilled in &mut self.slices[progress.reached..] {
                unfilled.slice.before[player] += progress.pieces;
            }
        }
    }
}

impl Sink for SampleFiller<'_> {
    fn take(&mut self, run: Run) {
        let round_length = self.seats.len() as u64;
        let player = self.turns.player_in(run.seat);
        let progress = &mut self.seats[run.seat];
        let first = run.first().cell();
        let last = run.last().cell();

        let newly_reached =
            self.slices[progress.reached..].iter_mut().take_while(|unfilled| unfilled.cells.start <= last);
        for UnfilledSlice { cells, slice } in newly_reached {
            let earlier_in_run = run.pieces_below(cells.start.max(first));
            slice.before[player] += progress.pieces + earlier_in_run;
            progress.reached += 1;
        }
        while progress.left < progress.reached && self.slices[progress.left].cells.end <= first {
            progress.left += 1;
        }
        for UnfilledSlice { cells, slice } in &mut self.slices[progress.left..progress.reached] {
            for cell in cells.start.max(first)..cells.end.min(last + 1) {
                if run.holds(cell) {
                    slice.owners[(cell - cells.start) as usize] = Some(player as u8);
                }
            }
        }
        if self.lines.wants(player) {
            for (round, place) in (progress.pieces..).zip(run.places()) {
                let piece = TimedPiece { player: player as u8, time: round * round_length + run.seat as u64 };
                self.lines.add(piece, place.position());
            }
        }
        progress.pieces += run.pieces;
    }
}
