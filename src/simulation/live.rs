//! A simulation that someone watches: it always has its whole board, goes back by bookmarks, and looks for a law while
//! it has nothing else to do.

use std::sync::Arc;

use super::search::SearchLimits;
use super::target::progress;
use super::{Control, Need, Purpose, Simulation};
use crate::board::Board;
use crate::engine::EngineState;
use crate::game::Goal;
use crate::law::{Law, ProofFailure};

/// How far a live game looks for a law unasked.
const IDLE_SEARCH: Goal = Goal::Pieces(2_000_000_000);
/// Bookmarks may take one part in so many of the memory, and give way when the game needs it.
const BOOKMARKS_SHARE: u64 = 8;

/// What is known of a live game's law.
#[derive(Clone, PartialEq)]
pub enum LawStatus {
    Looking,
    Proved(Arc<Law>),
    /// Nobody looks any more, unless a far goal calls for it. The failure is None if no search has ended.
    Unproved(Option<ProofFailure>),
}

/// What a watcher is shown of one position.
pub struct LivePosition {
    pub board: Board,
    /// The cell that each player would take next.
    pub next_cells: Vec<u64>,
}

/// All of a requested position but its board.
pub(super) struct PositionRequest {
    next_cells: Vec<u64>,
    /// The engine's state, if the position is to become a bookmark.
    engine: Option<EngineState>,
}

impl Simulation {
    /// Makes the simulation live, and at once takes it back to a position from which it can reach `goal`.
    pub fn go_live(&mut self, control: Control, goal: Goal) {
        self.purpose = Purpose::Live;
        self.control = control;
        self.autosave = None;
        self.band = None;
        self.jumped_to = None;
        self.aim(goal, Need::BOARD);
        self.choose_start();
    }

    /// Whether the simulation stands at a goal or beyond it.
    pub fn has_passed(&self, goal: Goal) -> bool {
        let reached = self.jumped_to.map_or_else(|| progress(&self.played.engine, goal), |target| target.goal.count());
        reached >= goal.count()
    }

    /// Keeps the present position to go back to, if the game has grown enough since the last one. That packs the
    /// board's newest tiles, so call it when the board is read anyway.
    pub fn bookmark(&mut self) {
        let memory = self.bookmarks_budget();
        self.bookmarks.follow(&mut self.played, memory);
    }

    pub fn is_bookmark_due(&self) -> bool {
        self.bookmarks.is_due(&self.played, self.bookmarks_budget())
    }

    fn bookmarks_budget(&self) -> u64 {
        self.control.budget() / BOOKMARKS_SHARE
    }

    /// The present position. This waits for the board's merge, and withdraws any request for an earlier position.
    pub fn position(&mut self) -> LivePosition {
        self.request = None;
        LivePosition { board: self.board(), next_cells: self.next_cells() }
    }

    /// Has the board of the played game's position made on a second thread, so that the game can play on meanwhile.
    /// If an earlier request is still open, this first waits for that position, and returns it. Few runs are
    /// therefore ever left to merge, which keeps a pause quick.
    pub fn request_position(&mut self) -> Option<LivePosition> {
        self.played.builder.finish_merge_job();
        let earlier = self.take_requested();
        let engine = self.is_bookmark_due().then(|| self.played.engine.state());
        self.request = Some(PositionRequest { next_cells: self.next_cells_in_play(), engine });
        self.played.builder.request_board();
        earlier
    }

    /// Takes the position that was requested if it is ready, and bookmarks it if that was due. Never waits.
    pub fn take_requested(&mut self) -> Option<LivePosition> {
        let board = self.played.builder.take_requested()?;
        let PositionRequest { next_cells, engine } = self.request.take()?;
        if let Some(engine) = engine {
            self.bookmarks.add_passed(engine, board.clone(), self.bookmarks_budget());
        }
        Some(LivePosition { board, next_cells })
    }

    /// Works on the law for a few milliseconds, with no goal in mind. Unless it `may_search`, it only finishes a law
    /// that is proved. Returns false if there is nothing to do.
    pub fn step_idly(&mut self, may_search: bool) -> bool {
        let limits = self.idle_limits();
        if !may_search || !self.search.has_room(limits) {
            return self.search.step_center(&self.rules, self.search_budget()).is_some();
        }
        if self.step_search(limits).is_err() {
            self.search.end(limits.goal.count());
        }
        true
    }

    fn idle_limits(&self) -> SearchLimits {
        if self.may_search_for(IDLE_SEARCH) { SearchLimits::up_to(IDLE_SEARCH) } else { SearchLimits::NOTHING }
    }

    /// What is known of the law, given whether the caller is still stepping towards the goal, and whether it lets
    /// [`Simulation::step_idly`] search.
    pub fn law_status(&self, is_stepping: bool, has_idle_time: bool) -> LawStatus {
        let searches_on_the_way = is_stepping && self.search.has_room(self.search_limits());
        let searches_idly = has_idle_time && self.search.has_room(self.idle_limits());
        match self.law().filter(|_| self.search.boards().is_some()) {
            Some(law) => LawStatus::Proved(law.clone()),
            None if searches_on_the_way || searches_idly => LawStatus::Looking,
            None if self.search.lacks_center(self.search_budget()) => LawStatus::Looking,
            None => LawStatus::Unproved(self.search.failure().filter(|_| self.may_search_for(IDLE_SEARCH))),
        }
    }

    /// The cell that each player would take next.
    fn next_cells(&self) -> Vec<u64> {
        match self.law().filter(|_| self.jumped_to.is_some()) {
            Some(law) => (0..).zip(self.tallies()).map(|(player, own)| law.nth_cell(player, own.pieces)).collect(),
            None => self.next_cells_in_play(),
        }
    }

    fn next_cells_in_play(&self) -> Vec<u64> {
        (0..self.rules.player_count()).map(|player| self.played.engine.next_cell(player)).collect()
    }

    /// If a goal in cells has kept pieces off the board, how many cells are settled.
    pub fn settled_if_cut(&self) -> Option<u64> {
        match self.jumped_to.map(|target| target.goal) {
            Some(Goal::Cells(cells)) => Some(cells),
            Some(Goal::Pieces(_)) => None,
            None => self.played.cut_at.map(|_| self.played.engine.settled()),
        }
    }
}
