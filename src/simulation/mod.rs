//! A game on its way to a goal. This folder alone chooses between the engine and a law, what board to keep, when to
//! replay and what to save.
//!
//! A caller names a goal and what it needs there with [`Simulation::aim`], calls [`Simulation::step`] until that is
//! reached, and then reads the tallies or the board. [`Simulation::reach`] does the first two at once.
//!
//! Some words that the folder shares:
//!
//! - A cell is *settled* once every player's cursor has passed it, so that no piece can come there any more.
//! - A game is *cut* once a goal in cells has kept a piece off its board. It can never show more cells.
//! - A *spare* board is one that the target can do without. It is dropped when it grows too large.
//! - To *jump* is to reach a target by the law. The played game then stays where it was.
//! - A law's *center* is the board inside its first ring, which has to be played.

mod band;
mod bookmarks;
mod cells;
pub mod checker;
mod control;
mod halt;
mod laws;
mod live;
mod measuring;
mod observe;
mod pacer;
mod placements;
mod playing;
mod resume;
mod save;
mod search;
mod target;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::board::Board;
use crate::engine::{Engine, Tally};
use crate::formats::checkpoint::{Band, PlayedGame};
use crate::game::{Goal, Rules};
use crate::geometry::Region;
use crate::law::Law;
use bookmarks::Bookmarks;
pub use cells::CellKind;
pub use control::{Control, LawUse, Monitor, Progress, SharedReporter};
pub use halt::{Halt, NoLaw};
use live::PositionRequest;
pub use live::{LawStatus, LivePosition};
use pacer::Pacer;
pub use resume::Resumed;
use save::Autosave;
pub use save::{SaveMode, SaveTimer, Saved};
use search::LawSearch;
pub use search::USUAL_SEARCH;
pub use target::Need;
use target::Target;

/// What a simulation is for, which decides how much it keeps beyond what is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    OneAnswer,
    /// A small board is kept whole, for the questions to come.
    ManyAnswers,
    /// Someone watches the board grow, so the game plays on during a search for a law, and keeps bookmarks.
    Live,
}

/// A game on its way to a goal.
pub struct Simulation {
    rules: Rules,
    pub control: Control,
    purpose: Purpose,
    target: Target,
    /// The game with a board, which keeps all cells, some, or only the counts by ring. A checkpoint stores this one.
    played: PlayedGame,
    /// A checkpoint's other games, by rising pieces. `choose_start` may take one for `played`, and drops the rest.
    stored_games: Vec<PlayedGame>,
    /// Earlier positions of `played`.
    bookmarks: Bookmarks,
    /// A position of `played` whose board the second thread is making.
    request: Option<PositionRequest>,
    /// The game without a board, which gives tallies sooner. It may stand elsewhere than `played`.
    bare_engine: Option<Engine>,
    /// The law, or the search for it, which plays a game of its own from the first piece.
    search: LawSearch,
    /// The law whose walls a picture outlines. It is kept apart from `search`, so that no goal is reached by it.
    outlined_law: Option<Arc<Law>>,
    /// The target that the law has given, if the answers now come from the law.
    jumped_to: Option<Target>,
    /// The board's bytes when the target was set. A spare board may grow to twice that, if the budget allows.
    board_bytes_at_start: u64,
    /// Whether a spare board has been dropped on the way to this target.
    has_dropped_board: bool,
    /// The rows of a picture that are being added up, with their own replay of the game.
    band: Option<Band>,
    autosave: Option<Autosave>,
    pacer: Pacer,
}

impl Simulation {
    pub fn new(rules: &Rules, control: Control) -> Simulation {
        Simulation {
            rules: rules.clone(),
            control,
            purpose: Purpose::OneAnswer,
            target: Target::new(Goal::Pieces(0), Need::Tallies),
            played: PlayedGame::new(rules, Region::NOWHERE),
            stored_games: Vec::new(),
            bookmarks: Bookmarks::default(),
            request: None,
            bare_engine: None,
            search: LawSearch::new(rules),
            outlined_law: None,
            jumped_to: None,
            board_bytes_at_start: 0,
            has_dropped_board: false,
            band: None,
            autosave: None,
            pacer: Pacer::default(),
        }
    }

    /// Makes the simulation keep a small board whole, since more questions will come.
    pub fn for_many_answers(self) -> Simulation {
        Simulation { purpose: Purpose::ManyAnswers, ..self }
    }

    /// Another simulation of this game, which starts from the first piece but knows this one's law.
    pub fn fresh_copy(&self) -> Simulation {
        Simulation::new(&self.rules, self.control.clone()).with_law(self.law().cloned())
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Sets the goal, which may lie ahead or behind, and what is needed there.
    pub fn aim(&mut self, goal: Goal, need: Need) {
        self.target = Target::new(goal, need);
        self.board_bytes_at_start = self.played.builder.memory();
        self.has_dropped_board = false;
    }

    /// Leaves the pieces on this cell and all later ones off the board, until the next [`Simulation::aim`].
    pub fn hide_from(&mut self, cell: u64) {
        self.target.cells_shown = cell;
    }

    /// Works for a few milliseconds, and returns how far the present task has come. Returns None at the goal.
    /// After an error, the game stands whole somewhere on the way.
    pub fn step(&mut self) -> Result<Option<Progress>, Halt> {
        self.save_if_due();
        if self.target.need == Need::Band {
            return self.step_band();
        }
        // A live game plays on while the law is worked on. Any other waits, since the law may spare it the play.
        let law_progress = self.step_law()?;
        if law_progress.is_some() && self.purpose != Purpose::Live {
            return Ok(law_progress);
        }
        if self.jump()? {
            return Ok(None);
        }
        if law_progress.is_none() {
            self.refuse_if_too_far()?;
        }
        self.step_engine()
    }

    /// Goes to a goal under the simulation's control.
    pub fn reach(&mut self, goal: Goal, need: Need) -> Result<(), Halt> {
        let mut monitor = self.control.monitor();
        pollster::block_on(self.reach_with(goal, need, &mut monitor))
    }

    /// Goes to a goal, and tells `monitor` of each step.
    pub async fn reach_with(&mut self, goal: Goal, need: Need, monitor: &mut impl Monitor) -> Result<(), Halt> {
        self.aim(goal, need);
        let outcome = self.step_to_target(monitor).await;
        // This waits for the board's second thread. A process that forked while that runs would wait for it forever.
        self.played.builder.board();
        outcome
    }

    /// Steps until the present target is reached, and tells `monitor` of each step.
    pub async fn step_to_target(&mut self, monitor: &mut impl Monitor) -> Result<(), Halt> {
        while let Some(progress) = self.step()? {
            monitor(progress).await?;
        }
        Ok(())
    }

    /// Goes to a goal, and returns each player's count and last cell there.
    pub fn tallies_at(&mut self, goal: Goal) -> Result<Vec<Tally>, Halt> {
        self.reach(goal, Need::Tallies)?;
        Ok(self.tallies())
    }

    /// Goes to a goal, and returns the whole board there.
    pub fn board_at(&mut self, goal: Goal) -> Result<Board, Halt> {
        self.reach(goal, Need::BOARD)?;
        Ok(self.board())
    }

    /// How many turns it takes to show a goal. For a goal in cells, the engine itself plays a little further.
    pub fn turns_to(&mut self, goal: Goal) -> Result<u64, Halt> {
        match goal {
            Goal::Pieces(pieces) => Ok(pieces),
            Goal::Cells(_) => Ok(Tally::last_turn(&self.tallies_at(goal)?, self.rules.turns())),
        }
    }

    /// Each player's count and last cell, where the simulation stands.
    pub fn tallies(&self) -> Vec<Tally> {
        let played = || match self.leading_engine() {
            Some(engine) if self.counts_without_board() => engine.tallies(),
            _ => self.played.builder.census().tallies(),
        };
        self.jumped_to.and_then(|target| self.tallies_by_law(target)).unwrap_or_else(played)
    }

    /// The board where the simulation stands. It has the cells that were needed, and perhaps more.
    pub fn board(&mut self) -> Board {
        let by_law = self.jumped_to.and_then(|target| self.board_by_law(target));
        by_law.unwrap_or_else(|| self.played.builder.board().clone())
    }

    /// Whether [`Simulation::board`] has these cells.
    pub fn holds(&self, cells: Region) -> bool {
        self.jumped_to.is_some() || self.played.builder.kept().holds(cells)
    }

    /// The pieces that have been played onto the board. A law may have taken the simulation further.
    pub fn played_pieces(&self) -> u64 {
        self.played.pieces()
    }

    /// The bytes that the played game and its bookmarks hold.
    pub fn memory(&self) -> u64 {
        self.played.memory() + self.bookmarks.memory()
    }
}
