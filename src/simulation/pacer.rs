//! Plays in slices of time, so that the caller can report, listen or draw in between.

use web_time::{Duration, Instant};

use super::target::{has_reached, progress};
use super::{Control, Halt, Progress};
use crate::engine::{Below, Engine, Sink};
use crate::formats::checkpoint::PlayedGame;
use crate::game::Goal;
use crate::game::bytes::Bytes;

/// A piece takes a fraction of a nanosecond in one game and microseconds in another, so slices are sized by the clock.
const SLICE: Duration = Duration::from_millis(2);

/// Chooses how many pieces the next slice has.
pub struct Pacer {
    /// About as many pieces as the last slices have shown to take [`SLICE`]. At least 1.
    slice_pieces: u64,
    most_pieces: u64,
}

impl Default for Pacer {
    fn default() -> Pacer {
        Pacer::with_at_most(u64::MAX)
    }
}

impl Pacer {
    /// A pacer with short slices, for a sink that holds the pieces until a slice ends.
    pub fn with_at_most(most_pieces: u64) -> Pacer {
        Pacer { slice_pieces: 256, most_pieces }
    }

    /// Plays one slice towards `goal` into a sink that holds little. Fails first if the engine exceeds `budget` bytes.
    pub fn play(
        &mut self,
        engine: &mut Engine,
        goal: Goal,
        sink: &mut dyn Sink,
        budget: u64,
    ) -> Result<Progress, Halt> {
        if engine.memory() > budget {
            return Err(Halt::PlayersTooFarApart(Bytes(budget)));
        }
        let wanted = match goal {
            Goal::Pieces(pieces) => pieces.saturating_sub(engine.pieces()),
            Goal::Cells(cells) => half_way_to(engine, cells).max(a_little_further(engine) - engine.pieces()),
        };
        let pieces = wanted.min(self.slice_pieces).min(self.most_pieces);
        let start = Instant::now();
        engine.advance(pieces, &mut Below { cells: goal.cells_shown(), sink })?;
        let elapsed = start.elapsed();
        if elapsed > SLICE * 2 {
            self.slice_pieces = (pieces / 2).max(1);
        } else if elapsed < SLICE && pieces == self.slice_pieces {
            self.slice_pieces = pieces + pieces / 2 + 1;
        }
        Ok(Progress::towards(goal, progress(engine, goal)))
    }

    /// Plays one slice onto a game's board, which takes only the pieces below cell `cells_shown`. Fails first if the
    /// game exceeds `budget` bytes.
    pub fn play_board(
        &mut self,
        game: &mut PlayedGame,
        goal: Goal,
        cells_shown: u64,
        budget: u64,
    ) -> Result<Progress, Halt> {
        make_room(game, game.engine.memory(), budget)?;
        let sink = &mut Below { cells: cells_shown, sink: &mut game.builder };
        let played = self.play(&mut game.engine, goal, sink, budget);
        if game.furthest() > cells_shown {
            game.cut_at = Some(cells_shown);
        }
        played
    }
}

/// Plays an engine all the way to `goal`, into a sink that holds little.
pub fn play_into(engine: &mut Engine, goal: Goal, sink: &mut dyn Sink, control: &Control) -> Result<(), Halt> {
    let mut pacer = Pacer::default();
    let mut report = control.reporter();
    while !has_reached(engine, goal) {
        report(pacer.play(engine, goal, sink, control.budget())?)?;
    }
    Ok(())
}

/// Shrinks a game's board until it fits in `budget` bytes beside an engine of `engine_bytes`, or else fails.
pub fn make_room(game: &mut PlayedGame, engine_bytes: u64, budget: u64) -> Result<(), Halt> {
    if game.builder.shrink_to(budget.saturating_sub(engine_bytes)) {
        return Ok(());
    }
    let halt = if engine_bytes > game.builder.memory() { Halt::PlayersTooFarApart } else { Halt::BoardTooLarge };
    Err(halt(Bytes(budget)))
}

/// The pieces to play to next when it is unknown how many are needed. Such a search overshoots by a 16th at most.
pub fn a_little_further(engine: &Engine) -> u64 {
    engine.pieces() + engine.pieces() / 16 + 1
}

/// The pieces that would settle half of the remaining cells, at the density so far.
fn half_way_to(engine: &Engine, cells: u64) -> u64 {
    let settled = engine.settled();
    let density = (engine.pieces() + 1) as f64 / (settled + 1) as f64;
    (cells.saturating_sub(settled) as f64 * density.min(1.0) / 2.0) as u64
}
