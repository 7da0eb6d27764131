//! A game's pieces in turn order, from any turn on.

use std::collections::VecDeque;
use std::sync::Arc;

use super::pacer::{Pacer, a_little_further};
use super::target::has_reached;
use super::{Control, Halt, Need, Simulation};
use crate::engine::{Engine, OutOfCells, Placement, Sink, Tally, Turns};
use crate::game::{Goal, Rules};
use crate::geometry::Place;
use crate::geometry::spiral::place_of;
use crate::law::Law;

/// So few pieces at a time stay in cache, and count for nothing against the budget.
const BATCH_PIECES: u64 = 4096;

/// Gives a game's pieces in turn order.
pub struct PlacementReader {
    source: PieceSource,
    /// The goal at which the pieces end, if they do.
    end: Option<Goal>,
    /// The error that follows the last batch.
    halt: Option<Halt>,
    control: Control,
}

enum PieceSource {
    Engine { engine: Box<Engine>, turns: Turns, pacer: Pacer },
    Law { law: Arc<Law>, turn: u64, last_turn: u64, players: Vec<Lookahead> },
}

impl Simulation {
    /// The pieces after the first `skipped`, as far as `end` or else without end.
    pub fn placements(mut self, skipped: u64, end: Option<Goal>) -> Result<PlacementReader, Halt> {
        if let Some(end) = end.filter(|end| end.needs_law()) {
            self.reach(end, Need::Nothing)?;
        }
        self.reach(Goal::Pieces(skipped), Need::Tallies)?;
        let source = match self.law().filter(|_| self.jumped_to.is_some()) {
            Some(law) => {
                let goal = end.unwrap_or(Goal::Pieces(law.most_pieces()));
                law.check(goal)?;
                let tallies = law.tallies(goal, u64::MAX).unwrap_or_default();
                let lookahead = |(player, own): (usize, Tally)| Lookahead::from(law.cell_in_round(player, own.pieces));
                let players = self.tallies().into_iter().enumerate().map(lookahead).collect();
                let last_turn = Tally::last_turn(&tallies, self.rules.turns());
                PieceSource::Law { law: law.clone(), turn: skipped, last_turn, players }
            }
            None => {
                let engine = self.take_bare_engine();
                let pacer = Pacer::with_at_most(BATCH_PIECES);
                PieceSource::Engine { turns: Turns::of(&engine), engine: engine.into(), pacer }
            }
        };
        Ok(PlacementReader { source, end, halt: None, control: self.control })
    }
}

impl PlacementReader {
    /// Adds the next few pieces to `batch`, also if it then fails. Returns false at the end.
    fn read_batch(&mut self, batch: &mut Vec<Placement>) -> Result<bool, Halt> {
        self.control.check_stop()?;
        let cells_shown = self.end.map_or(u64::MAX, Goal::cells_shown);
        match &mut self.source {
            PieceSource::Engine { engine, .. } if self.end.is_some_and(|end| has_reached(engine, end)) => {
                return Ok(false);
            }
            PieceSource::Engine { engine, turns, pacer } => {
                let goal = self.end.unwrap_or(Goal::Pieces(a_little_further(engine)));
                let played = pacer.play(engine, goal, turns, self.control.budget());
                batch.extend(std::iter::from_fn(|| turns.pop()));
                played?;
            }
            PieceSource::Law { turn, last_turn, .. } if *turn >= *last_turn => {
                return self.end.map(|_| false).ok_or(OutOfCells.into());
            }
            PieceSource::Law { law, turn, last_turn, players } => {
                let turns = *turn..(*turn + BATCH_PIECES).min(*last_turn);
                *turn = turns.end;
                let in_turn = (0..players.len()).cycle().skip((turns.start % players.len() as u64) as usize);
                let pieces = turns.zip(in_turn).map(|(before, player)| {
                    let place = players[player].next(law, player);
                    let (x, y) = place.position().into();
                    Placement { turn: before + 1, player: player + 1, cell: place.cell(), x, y }
                });
                batch.extend(pieces.filter(|piece| piece.cell < cells_shown));
            }
        }
        Ok(true)
    }

    /// The next few pieces, of which there is at least one. Returns None at the end.
    pub fn next_batch(&mut self) -> Result<Option<Vec<Placement>>, Halt> {
        let mut batch = Vec::with_capacity(BATCH_PIECES as usize);
        while batch.is_empty() {
            // The pieces before an error are given out first.
            self.halt.clone().map_or(Ok(()), Err)?;
            match self.read_batch(&mut batch) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(halt) => self.halt = Some(halt),
            }
        }
        Ok(Some(batch))
    }

    /// The pieces one by one. Where the game cannot go on, there are errors without end.
    pub fn one_by_one(mut self) -> impl Iterator<Item = Result<Placement, Halt>> {
        let mut batch = Vec::new().into_iter();
        std::iter::from_fn(move || {
            if batch.len() == 0 {
                batch = match self.next_batch().transpose()? {
                    Ok(pieces) => pieces.into_iter(),
                    Err(halt) => return Some(Err(halt)),
                };
            }
            batch.next().map(Ok)
        })
    }
}

/// A player's next few pieces, since a law is read faster by the row than by the cell.
struct Lookahead {
    places: VecDeque<Place>,
    /// The first cell that has not been read.
    cell: u64,
}

impl Lookahead {
    fn from(cell: u64) -> Lookahead {
        Lookahead { places: VecDeque::new(), cell }
    }

    #[inline]
    fn next(&mut self, law: &Law, player: usize) -> Place {
        const CELLS_AT_ONCE: u64 = 1024;
        if self.places.is_empty() {
            let first = place_of(law.next_cell_of(Some(player), self.cell));
            let end = first.ahead(first.cells_left().min(CELLS_AT_ONCE) as i64);
            law.formula().read_row(first.ring, first.side, first.along..end.along, |along, code| {
                if usize::from(code) == player + 1 {
                    self.places.push_back(Place { along, ..first });
                }
            });
            self.cell = end.cell();
        }
        self.places.pop_front().expect("the first cell that was read is the player's")
    }
}

/// Plays a game's first `pieces` with the engine, into a sink that holds little.
pub fn play_into(rules: &Rules, pieces: u64, control: &Control, sink: &mut dyn Sink) -> Result<(), Halt> {
    let mut engine = Engine::new(rules.mechanics());
    let mut pacer = Pacer::default();
    let mut report = control.reporter();
    while engine.pieces() < pieces {
        report(pacer.play(&mut engine, Goal::Pieces(pieces), sink, control.budget())?)?;
    }
    Ok(())
}
