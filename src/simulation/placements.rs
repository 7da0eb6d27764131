//! A game's pieces in turn order, from any turn on.

use std::collections::VecDeque;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use glam::I64Vec2;

use super::pacer::{Pacer, a_little_further};
use super::target::has_reached;
use super::{Halt, Need, Simulation};
use crate::engine::{Engine, OutOfCells, Placement, Tally, Turns};
use crate::game::Goal;
use crate::law::Law;

/// So few pieces at a time stay in cache, and count for nothing against the budget.
const BATCH_PIECES: u64 = 4096;

/// A game's pieces in turn order, a few at a time. Where the game cannot go on there is an error, and a caller stops at the first.
type Batches = Box<dyn Iterator<Item = Result<Vec<Placement>, Halt>>>;

impl Simulation {
    /// The pieces after the first `skipped`, as far as `end` or else without end.
    pub fn placements(mut self, skipped: u64, end: Option<Goal>) -> Result<Batches, Halt> {
        if let Some(end) = end.filter(|end| end.needs_law()) {
            self.reach(end, Need::Nothing)?;
        }
        self.reach(Goal::Pieces(skipped), Need::Tallies)?;
        let batches = match self.law().filter(|_| self.jumped_to.is_some()) {
            Some(law) => {
                let goal = end.unwrap_or(Goal::Pieces(law.most_pieces()));
                law.check(goal)?;
                let last_turn = Tally::last_turn(&law.tallies(goal, u64::MAX).unwrap_or_default(), self.rules.turns());
                by_law(law.clone(), &self.tallies(), skipped..last_turn, end)
            }
            None => played(self.take_bare_engine(), end, self.control.budget()),
        };
        let control = self.control;
        Ok(Box::new(batches.map(move |batch| control.check_stop().and(batch))))
    }
}

/// The pieces that an engine goes on to place.
fn played(mut engine: Engine, end: Option<Goal>, budget: u64) -> Batches {
    let mut turns = Turns::of(&engine);
    let mut pacer = Pacer::with_at_most(BATCH_PIECES);
    let slices = iter::from_fn(move || {
        let goal = end.unwrap_or(Goal::Pieces(a_little_further(&engine)));
        let played = (!has_reached(&engine, goal)).then(|| pacer.play(&mut engine, goal, &mut turns, budget))?;
        let mut batch = Vec::with_capacity(BATCH_PIECES as usize);
        batch.extend(iter::from_fn(|| turns.pop()));
        // The pieces before an error are given out first.
        Some(iter::once(Ok(batch)).chain(played.err().map(Err)))
    });
    Box::new(slices.flatten())
}

/// The pieces that a law gives for some turns, counted from 0. Each player has the pieces of its tally before those.
fn by_law(law: Arc<Law>, tallies: &[Tally], turns: Range<u64>, end: Option<Goal>) -> Batches {
    let next_cells = (0..).zip(tallies).map(|(player, own)| law.nth_cell(player, own.pieces));
    let mut players: Vec<_> = next_cells.map(|cell| Lookahead { pieces: VecDeque::new(), cell }).collect();
    let cells_shown = end.map_or(u64::MAX, Goal::cells_shown);
    let batches = turns.clone().step_by(BATCH_PIECES as usize).map(move |first| {
        let order = law.formula().turns;
        let in_turn = order.iter().cycle().skip((first % order.seats() as u64) as usize);
        let pieces = (first..turns.end.min(first + BATCH_PIECES)).zip(in_turn).map(|(before, player)| {
            let (cell, I64Vec2 { x, y }) = players[player].next(&law, player);
            Placement { turn: before + 1, player: player + 1, cell, x, y }
        });
        let mut batch = Vec::with_capacity(BATCH_PIECES as usize);
        batch.extend(pieces.filter(|piece| piece.cell < cells_shown));
        Ok(batch)
    });
    let beyond_last_cell = iter::repeat(Err(OutOfCells.into())).take_while(move |_| end.is_none());
    Box::new(batches.chain(beyond_last_cell))
}

/// A player's next few pieces, since a law is read faster by the row than by the cell.
struct Lookahead {
    /// The cell and the point of each piece.
    pieces: VecDeque<(u64, I64Vec2)>,
    /// The first cell that has not been read.
    cell: u64,
}

impl Lookahead {
    #[inline]
    fn next(&mut self, law: &Law, player: usize) -> (u64, I64Vec2) {
        if self.pieces.is_empty() {
            self.cell = law.read_pieces(player, self.cell, &mut self.pieces);
        }
        self.pieces.pop_front().expect("a piece has been read")
    }
}
