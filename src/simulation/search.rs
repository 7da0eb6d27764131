//! The search for a game's law, and then for the board inside the law's first ring.

use std::sync::Arc;

use super::pacer::Pacer;
use super::target::{has_reached, progress};
use super::{Halt, Progress};
use crate::board::ComputedBoards;
use crate::engine::{Engine, Run, Sink};
use crate::formats::checkpoint::PlayedGame;
use crate::game::bytes::Bytes;
use crate::game::{Goal, Rules};
use crate::geometry::Region;
use crate::law::{Law, LawBoard, LawFinder, ProofFailure};

/// How far `prove` looks unless it is told, and how far a goal that only a law can reach waits for one.
pub const USUAL_SEARCH: Goal = Goal::Pieces(10_000_000_000);

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct SearchLimits {
    pub goal: Goal,
    /// What its attempts at a proof may cost, in the units of [`LawFinder`].
    pub effort: u64,
}

impl SearchLimits {
    pub const NOTHING: SearchLimits = SearchLimits::up_to(Goal::Pieces(0));

    pub const fn up_to(goal: Goal) -> SearchLimits {
        SearchLimits { goal, effort: u64::MAX }
    }
}

/// How far a simulation has come with its law.
pub enum LawSearch {
    /// No search is running. The last one went as far as `searched`, in pieces or cells. `u64::MAX` forbids another.
    Unproved {
        failure: Option<ProofFailure>,
        searched: u64,
    },
    Running(Box<Running>),
    Proved(Arc<Law>, Center),
}

/// A game that is played for its counts alone, while a finder watches it for a law.
pub struct Running {
    pub engine: Engine,
    pacer: Pacer,
    finder: LawFinder,
}

/// The board inside a law's first ring, which is played only when a board is needed.
pub enum Center {
    Unplayed,
    Playing(Box<PlayedGame>, Pacer),
    /// The center and the law together, which give the board at any goal.
    Ready(Arc<ComputedBoards>),
    /// The board has not fitted in so many bytes.
    TooLarge(u64),
}

impl LawSearch {
    pub fn new(rules: &Rules) -> LawSearch {
        let failure = ProofFailure::of_rules(rules.mechanics());
        LawSearch::Unproved { failure, searched: if failure.is_some() { u64::MAX } else { 0 } }
    }

    pub fn law(&self) -> Option<&Arc<Law>> {
        if let LawSearch::Proved(law, _) = self { Some(law) } else { None }
    }

    /// What makes the law's boards, once its center has been played.
    pub fn boards(&self) -> Option<&Arc<ComputedBoards>> {
        if let LawSearch::Proved(_, Center::Ready(boards)) = self { Some(boards) } else { None }
    }

    pub fn engine(&self) -> Option<&Engine> {
        if let LawSearch::Running(running) = self { Some(&running.engine) } else { None }
    }

    /// Why no law is proved so far, if a search has told.
    pub fn failure(&self) -> Option<ProofFailure> {
        match self {
            LawSearch::Unproved { failure, .. } => *failure,
            LawSearch::Running(running) => Some(running.finder.failure()),
            LawSearch::Proved(..) => None,
        }
    }

    pub fn memory(&self) -> u64 {
        if let LawSearch::Running(running) = self { running.engine.memory() + running.finder.memory() } else { 0 }
    }

    /// Whether more could be searched within these limits. The answer does not depend on the clock.
    pub fn has_room(&self, limits: SearchLimits) -> bool {
        match (self, limits.goal) {
            (LawSearch::Unproved { searched, .. }, goal) => goal.count() > *searched,
            (LawSearch::Running(running), goal) => match (&running.finder, goal) {
                (finder, _) if finder.has_given_up() => limits.effort > finder.allowance,
                (finder, Goal::Pieces(pieces)) => finder.next_look <= pieces,
                (finder, Goal::Cells(cells)) => finder.furthest < cells,
            },
            (LawSearch::Proved(..), _) => false,
        }
    }

    /// Starts a search from the first piece, unless one is running that may still succeed.
    pub fn start(&mut self, rules: &Rules, limits: SearchLimits, budget: u64) {
        if !matches!(self, LawSearch::Running(running) if !running.finder.has_given_up()) {
            let finder = LawFinder::new(rules.mechanics(), budget / 2, limits.effort);
            let engine = Engine::new(rules.mechanics());
            *self = LawSearch::Running(Running { engine, pacer: Pacer::default(), finder }.into());
        }
    }

    /// Plays one slice of a search that has been started, and hands the pieces to `board` too. If the search then has
    /// its law, it returns its engine as well.
    pub fn step(
        &mut self,
        limits: SearchLimits,
        budget: u64,
        board: &mut dyn Sink,
    ) -> Result<(Progress, Option<Engine>), Halt> {
        if self.memory() > budget {
            return Err(Halt::PlayersTooFarApart(Bytes(budget)));
        }
        let LawSearch::Running(running) = self else { unreachable!("the search has been started") };
        let Running { engine, pacer, finder, .. } = &mut **running;
        let look = Goal::Pieces(finder.next_look);
        let mut to_both = |run: Run| {
            finder.take(run);
            board.take(run);
        };
        pacer.play(engine, look, &mut to_both, budget)?;
        let progress = Progress::towards(limits.goal, progress(engine, limits.goal));
        let law = has_reached(engine, look).then(|| finder.look(engine.tallies_by_seat())).flatten();
        let engine = law.and_then(|law| self.replace_with(LawSearch::Proved(law.into(), Center::Unplayed)));
        Ok((progress, engine))
    }

    /// Ends a running search that went as far as `searched`, to free its memory. Returns its engine.
    pub fn end(&mut self, searched: u64) -> Option<Engine> {
        self.engine()?;
        self.replace_with(LawSearch::Unproved { failure: self.failure(), searched })
    }

    fn replace_with(&mut self, next: LawSearch) -> Option<Engine> {
        if let LawSearch::Running(running) = std::mem::replace(self, next) { Some(running.engine) } else { None }
    }

    /// Whether the law's center has yet to be played, and may fit in `budget` bytes.
    pub fn lacks_center(&self, budget: u64) -> bool {
        match self {
            LawSearch::Proved(_, Center::Unplayed | Center::Playing(..)) => true,
            LawSearch::Proved(_, Center::TooLarge(bytes)) => budget > *bytes,
            _ => false,
        }
    }

    /// Plays one slice of the law's center. Returns None once that is ready, or has turned out too large.
    pub fn step_center(&mut self, rules: &Rules, budget: u64) -> Option<Progress> {
        if !self.lacks_center(budget) {
            return None;
        }
        let LawSearch::Proved(law, center) = self else { return None };
        let goal = Goal::Cells(law.formula().first_cell());
        let Center::Playing(game, pacer) = center else {
            *center = Center::Playing(PlayedGame::new(rules, Region::EVERYWHERE).into(), Pacer::default());
            return Some(Progress::towards(goal, 0));
        };
        if has_reached(&game.engine, goal) {
            *center = Center::Ready(ComputedBoards::new(LawBoard::new(law.clone(), game.builder.board().clone())));
            return None;
        }
        let played = pacer.play_board(game, goal, goal.cells_shown(), budget);
        played.inspect_err(|_| *center = Center::TooLarge(budget)).ok()
    }
}
