//! Fills a sample's windows as the engine plays, so that the board need not fit in memory.

use std::ops::Range;

use super::sample::SampleCheck;
use super::slice::{LegSlice, TimedPiece};
use super::threat::RiderLines;
use crate::engine::{Run, Sink};
use crate::game::TurnOrder;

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
