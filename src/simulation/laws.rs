//! When a simulation looks for a law, and when it uses one in place of the engine.

use std::sync::Arc;

use super::pacer::make_room;
use super::search::{Center, LawSearch, SearchLimits};
use super::target::{Target, progress};
use super::{Halt, LawUse, Need, NoLaw, Progress, Purpose, Simulation, USUAL_SEARCH};
use crate::board::Board;
use crate::engine::Tally;
use crate::formats::checkpoint::PlayedGame;
use crate::game::Goal;
use crate::game::bytes::Bytes;
use crate::geometry::Region;
use crate::law::{Law, ProofFailure};

/// No law is looked for on the way to a smaller goal, since a proof would take about as long as the game.
const LEAST_GOAL: u64 = 1_000_000_000;
/// A search that finds nothing may waste one part in so many of the whole work.
const WASTED_SHARE: u64 = 32;
/// The fastest games place so many pieces in the time of one unit of [`SearchLimits::effort`].
const PIECES_PER_EFFORT: u64 = 4;
/// A live game plays to a goal that is nearer than this, even if it has a law.
const SHORTEST_LIVE_JUMP: u64 = 200_000_000;
/// Beside a live game's memory, its search may take one part in so many.
const LIVE_SEARCH_SHARE: u64 = 4;

/// A law, or why none is proved.
pub type Proof = Result<Arc<Law>, ProofFailure>;

impl Simulation {
    /// Gives the simulation its game's law, if another has proved it.
    pub fn with_law(mut self, law: Option<Arc<Law>>) -> Simulation {
        if let Some(law) = law {
            self.search = LawSearch::Proved(law, Center::Unplayed);
        }
        self
    }

    /// The game's law, if it has been proved.
    pub fn law(&self) -> Option<&Arc<Law>> {
        self.search.law()
    }

    /// Looks for a law as far as `limit`, whatever that costs, unless one is known.
    pub fn prove(&mut self, limit: Goal) -> Result<Proof, Halt> {
        let limits = SearchLimits::up_to(limit);
        let mut report = self.control.reporter();
        while self.search.has_room(limits) {
            report(self.step_search(limits)?)?;
        }
        let failure = self.search.failure().unwrap_or(ProofFailure::Changing { rings: 0 });
        Ok(self.law().cloned().ok_or(failure))
    }

    /// Gives the whole played board at `goal`, and what a search as far as that finds. Where it can, it plays the game
    /// once for both. The simulation must be new.
    pub fn play_and_prove(mut self, goal: Goal) -> Result<(Board, Proof), Halt> {
        let limits = SearchLimits::up_to(goal);
        let budget = self.control.budget();
        self.played = PlayedGame::new(&self.rules, Region::EVERYWHERE);
        // A search as far as a goal in cells goes beyond the cells that the board may show.
        while matches!(goal, Goal::Pieces(_)) && self.search.has_room(limits) {
            self.search.start(&self.rules, limits, budget);
            make_room(&mut self.played, self.search.memory(), budget)?;
            let (_, engine) = self.search.step(limits, budget, &mut self.played.builder)?;
            let has_ended = !self.search.has_room(limits);
            if let Some(engine) = engine.or_else(|| has_ended.then(|| self.search.end(u64::MAX)).flatten()) {
                self.played.engine = engine;
            }
        }
        let proof = self.prove(goal)?;
        self.search = LawSearch::Unproved { failure: None, searched: u64::MAX };
        Ok((self.board_at(goal)?, proof))
    }

    /// Whether the simulation would look for a law on its way to a goal, if that is far enough.
    pub fn may_search_for(&self, goal: Goal) -> bool {
        match self.control.law_use {
            LawUse::WhereQuicker => true,
            LawUse::WhereNeeded => goal.needs_law(),
            LawUse::Never | LawUse::PlayInstead => false,
        }
    }

    /// What it pays to spend on a search on the way to the target, given that there may be no law.
    pub(super) fn search_limits(&self) -> SearchLimits {
        let goal = self.goal_to_play();
        if !self.may_search_for(goal) || goal.count() < LEAST_GOAL {
            return SearchLimits::NOTHING;
        }
        if goal.needs_law() {
            return SearchLimits::up_to(USUAL_SEARCH);
        }
        // Without a board, the search's own game is played on, so it has cost next to nothing.
        let share = if self.counts_without_board() { 2 } else { WASTED_SHARE };
        let searched = goal.with_count(goal.count() / share);
        if self.purpose == Purpose::Live {
            return SearchLimits::up_to(searched);
        }
        // A search begins with the first piece, so it is left out if the game is already further on.
        let played = self.played_engines().map(|engine| progress(engine, goal)).max().unwrap_or(0);
        if played >= searched.count() {
            return SearchLimits::NOTHING;
        }
        SearchLimits { goal: searched, effort: goal.count() / WASTED_SHARE / PIECES_PER_EFFORT }
    }

    /// How far the engine would have to play. Cells near the center settle long before the goal.
    fn goal_to_play(&self) -> Goal {
        let Target { goal, need, .. } = self.target;
        if goal.needs_law() || [Region::NOWHERE, Region::EVERYWHERE].contains(&need.cells()) {
            return goal;
        }
        let cells = self.rules.cell_order().cells_to_hold(need.cells().grown(1));
        if cells < goal.count() { Goal::Cells(cells) } else { goal }
    }

    pub(super) fn search_budget(&self) -> u64 {
        self.control.budget() / if self.purpose == Purpose::Live { LIVE_SEARCH_SHARE } else { 1 }
    }

    /// Works on the search for a law, or on its center, if the target calls for that. Returns None if it does not.
    pub(super) fn step_law(&mut self) -> Result<Option<Progress>, Halt> {
        let limits = self.search_limits();
        if self.search.has_room(limits) {
            match self.step_search(limits) {
                Ok(progress) => return Ok(Some(progress)),
                Err(halt) if self.target.goal.needs_law() => return Err(halt),
                // A search takes more memory than the game alone, which may still fit.
                Err(_) => drop(self.search.end(limits.goal.count())),
            }
        }
        // A search that still runs has used up its limits. A live game keeps it, to go on with later.
        if self.purpose != Purpose::Live
            && let Some(engine) = self.search.engine()
        {
            let searched = engine.pieces().max(limits.goal.count());
            let engine = self.search.end(searched);
            self.offer_bare_engine(engine);
        }
        if self.target.need.reads_board() && self.is_jump_worthwhile() {
            return Ok(self.search.step_center(&self.rules, self.search_budget()));
        }
        Ok(None)
    }

    pub(super) fn step_search(&mut self, limits: SearchLimits) -> Result<Progress, Halt> {
        let budget = self.search_budget();
        self.search.start(&self.rules, limits, budget);
        Ok(self.search.step(limits, budget, &mut ())?.0)
    }

    /// Whether a known law gives the target's tallies, and a live game would not rather play there.
    fn is_jump_worthwhile(&self) -> bool {
        let goal = self.target.goal;
        let is_near = goal.count() < progress(&self.played.engine, goal) + SHORTEST_LIVE_JUMP;
        !(is_near && self.purpose == Purpose::Live) && self.tallies_by_law(self.target).is_some()
    }

    /// Reaches the target by the law. Returns false if the target has to be played.
    pub(super) fn jump(&mut self) -> Result<bool, Halt> {
        let Some(law) = self.law().cloned() else { return Ok(false) };
        let has_board = self.search.boards().is_some();
        // A goal beyond the last cell fails, unless the target leaves the later pieces off the board anyway.
        if let Err(out_of_cells) = law.check(self.target.goal)
            && self.target.cells_shown == u64::MAX
        {
            // A live game goes as far as it can.
            if self.purpose == Purpose::Live {
                if self.search.lacks_center(self.search_budget()) {
                    return Ok(false);
                }
                let last = Target::new(Goal::Pieces(law.most_pieces()), self.target.need);
                self.jumped_to = has_board.then_some(last);
            }
            return Err(out_of_cells.into());
        }
        let can_jump = self.is_jump_worthwhile() && (has_board || !self.target.need.reads_board());
        if can_jump {
            self.jumped_to = Some(self.target);
        }
        Ok(can_jump)
    }

    /// Refuses a target that is too far to play, after the law has failed to reach it.
    pub(super) fn refuse_if_too_far(&self) -> Result<(), Halt> {
        let goal = self.target.goal;
        let why = match self.control.law_use {
            _ if !goal.needs_law() => return Ok(()),
            LawUse::PlayInstead => return Ok(()),
            // There is a law, so it is its center that has not fitted.
            _ if self.law().is_some() => return Err(Halt::BoardTooLarge(Bytes(self.search_budget()))),
            LawUse::Never => NoLaw::NotSought,
            LawUse::WhereQuicker | LawUse::WhereNeeded => NoLaw::after(self.search.failure()),
        };
        Err(Halt::TooFar { unit: goal.unit(), why })
    }

    pub(super) fn tallies_by_law(&self, target: Target) -> Option<Vec<Tally>> {
        self.law()?.tallies(target.goal, target.cells_shown)
    }

    pub(super) fn board_by_law(&self, target: Target) -> Option<Board> {
        Some(self.search.boards()?.board(self.tallies_by_law(target)?, target.cells_shown == u64::MAX))
    }

    /// The board at `goal` by the law, or None if it has to be played. The search goes as far as would pay for `way`,
    /// the goal that the caller would otherwise play to.
    pub(super) fn board_if_lawful(&mut self, way: Goal, goal: Goal) -> Result<Option<Board>, Halt> {
        self.reach(way, Need::Nothing)?;
        let target = Target::new(goal, Need::BOARD);
        if self.tallies_by_law(target).is_none() {
            return Ok(None);
        }
        let budget = self.search_budget();
        let mut report = self.control.reporter();
        while let Some(progress) = self.search.step_center(&self.rules, budget) {
            report(progress)?;
        }
        let board = self.board_by_law(target);
        if board.is_none() {
            self.refuse_if_too_far()?;
        }
        Ok(board)
    }
}
