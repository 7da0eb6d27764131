//! How a simulation plays: which engine goes on, what its board keeps, and when the game starts again.

use super::target::{Target, has_reached};
use super::{Halt, Need, Progress, Purpose, Simulation};
use crate::engine::Engine;
use crate::formats::checkpoint::PlayedGame;
use crate::game::Goal;
use crate::game::count::counted;
use crate::geometry::Region;

/// A spare board is kept since that may save a replay. It may take a quarter of the budget, clamped to these bytes.
/// `board_budget` allows more for a large picture, or for a board that was large already.
const SPARE_BOARD_BYTES: [u64; 2] = [64 << 20, 256 << 20];

impl Simulation {
    /// Plays one slice towards the target. Returns None if there is nothing left to play.
    pub(super) fn step_engine(&mut self) -> Result<Option<Progress>, Halt> {
        self.jumped_to = None;
        match self.target.need {
            Need::Nothing => Ok(None),
            _ if self.counts_without_board() => self.step_bare_engine(),
            _ => self.step_played(),
        }
    }

    /// Whether the target is left to `bare_engine`, the engine alone, since even a census slows the fastest games down.
    /// A checkpoint needs a census, so `played` goes on instead while one is kept up, or if it has only a census and
    /// is at least as far on.
    pub(super) fn counts_without_board(&self) -> bool {
        let Target { goal, need, .. } = self.target;
        let played = &self.played;
        let has_only_census = played.pieces() > 0 && played.builder.kept() == Region::NOWHERE;
        let census_leads =
            has_only_census && self.bare_engine.as_ref().is_none_or(|other| other.pieces() <= played.pieces());
        let keeps_census = self.autosave.is_some() || census_leads && self.target.is_reachable_from(played);
        need == Need::Tallies && matches!(goal, Goal::Pieces(_)) && !keeps_census
    }

    /// The engines that have not passed the target, apart from that of the search.
    pub(super) fn played_engines(&self) -> impl Iterator<Item = &Engine> {
        let engines = self.bare_engine.iter().chain([&self.played.engine]);
        engines.filter(|engine| self.target.passes_through(engine.tallies_by_seat()))
    }

    /// The engine that has come nearest to the target.
    pub(super) fn leading_engine(&self) -> Option<&Engine> {
        let searching = self.search.engine().filter(|engine| self.target.passes_through(engine.tallies_by_seat()));
        self.played_engines().chain(searching).max_by_key(|engine| engine.pieces())
    }

    /// Goes on from the engine of a search that has ended, if that saves any play.
    pub(super) fn offer_bare_engine(&mut self, engine: Option<Engine>) {
        let leading = self.leading_engine().map_or(0, Engine::pieces);
        if self.counts_without_board() && engine.as_ref().is_some_and(|engine| engine.pieces() > leading) {
            self.bare_engine = engine;
        }
    }

    /// Takes `bare_engine` if it leads, or else gives a copy of the engine that does. If all have passed the target, it
    /// gives a new one.
    pub(super) fn take_bare_engine(&mut self) -> Engine {
        let leading = self.leading_engine();
        let pieces = leading.map(Engine::pieces);
        if self.bare_engine.as_ref().map(Engine::pieces) != pieces || pieces.is_none() {
            let mut engine = Engine::new(self.rules.mechanics());
            leading.into_iter().for_each(|leading| engine.return_to(&leading.state()));
            return engine;
        }
        self.bare_engine.take().expect("the bare engine leads")
    }

    fn step_bare_engine(&mut self) -> Result<Option<Progress>, Halt> {
        let goal = self.target.goal;
        if self.leading_engine().is_some_and(|engine| has_reached(engine, goal)) {
            return Ok(None);
        }
        let engine = self.take_bare_engine();
        let engine = self.bare_engine.insert(engine);
        self.pacer.play(engine, goal, &mut (), self.control.budget()).map(Some)
    }

    fn step_played(&mut self) -> Result<Option<Progress>, Halt> {
        self.choose_start();
        if self.has_played_enough() {
            return Ok(None);
        }
        self.bookmark_before_cut();
        loop {
            let Target { goal, cells_shown, .. } = self.target;
            let budget = self.board_budget();
            match self.pacer.play_board(&mut self.played, goal, cells_shown, budget) {
                Err(halt) if halt.lacks_memory() && self.free_memory() => {}
                played => return played.map(Some),
            }
        }
    }

    /// The cells without which the target cannot be reached.
    fn required_cells(&self) -> Region {
        if let Need::Cells(cells) = self.target.need { cells } else { Region::NOWHERE }
    }

    /// Makes sure that the played game leads to the target: it goes on, or gives way to another of its checkpoint, or
    /// returns to a bookmark, or starts again.
    pub(super) fn choose_start(&mut self) {
        // With a checkpoint, a game that lacks a spare board still goes on: starting again would waste the saved work.
        let can_do_without = self.autosave.is_some() || self.has_dropped_board;
        let cells = if can_do_without { self.required_cells() } else { self.target.need.cells() };
        let serves = |game: &PlayedGame| game.builder.kept().holds(cells) && self.target.is_reachable_from(game);
        let stored = std::mem::take(&mut self.stored_games).into_iter().rfind(serves);
        if let Some(stored) = stored.filter(|_| !serves(&self.played)) {
            (self.control.note)(&format!(
                "going on from the checkpoint's board, at {}",
                counted(stored.pieces(), "piece")
            ));
            self.played = stored;
        }
        let has_cells = self.played.builder.kept().holds(cells);
        let is_begun = self.played.pieces() > 0;
        if is_begun && has_cells && self.bookmarks.lead_to(self.target, &mut self.played) {
            return;
        }
        let kept = self.cells_to_keep();
        if is_begun && !has_cells && self.autosave.is_some() {
            (self.control.note)("starting again, since the checkpoint lacks the cells in view");
        }
        if is_begun || !self.played.builder.kept().holds(kept) {
            self.start_again(kept);
        }
    }

    /// The cells that a game keeps if it starts now, spare ones included.
    fn cells_to_keep(&self) -> Region {
        if self.has_dropped_board {
            self.required_cells()
        } else if self.target.need.reads_board() && self.keeps_whole_board(self.target.goal) {
            Region::EVERYWHERE
        } else {
            self.target.need.cells()
        }
    }

    /// Whether the whole board at `goal` is worth keeping for later questions, because it is surely small.
    pub(super) fn keeps_whole_board(&self, goal: Goal) -> bool {
        const BYTES_PER_PIECE: u64 = 4;
        self.purpose == Purpose::ManyAnswers && goal.count() <= self.control.budget().min(1 << 30) / BYTES_PER_PIECE
    }

    pub(super) fn start_again(&mut self, kept: Region) {
        self.played = PlayedGame::new(&self.rules, kept);
        self.bookmarks.clear();
        self.band = None;
    }

    /// Whether the goal is reached, or playing on would add nothing to the part of the board that is asked for.
    fn has_played_enough(&self) -> bool {
        let Target { goal, need, .. } = self.target;
        let cells = need.cells();
        let is_local = ![Region::NOWHERE, Region::EVERYWHERE].contains(&cells);
        // Where the cells are not kept, playing on could only give the census, which a local view does not need.
        let is_settled = || has_settled(&self.played, cells) || !self.played.builder.kept().holds(cells);
        has_reached(&self.played.engine, goal) || is_local && is_settled()
    }

    /// The bytes for the played game: all of the budget, unless its board is only a spare.
    fn board_budget(&self) -> u64 {
        let budget = self.control.budget().saturating_sub(self.bookmarks.memory());
        let is_spare = self.required_cells() == Region::NOWHERE && self.played.builder.kept() != Region::NOWHERE;
        if !is_spare || self.purpose == Purpose::ManyAnswers {
            return budget;
        }
        let [least, most] = SPARE_BOARD_BYTES;
        let worth = if let Need::CellsIfSmall { bytes, .. } = self.target.need { bytes } else { 0 };
        let room = (budget / 4).clamp(least, most).max(worth).max(2 * self.board_bytes_at_start);
        budget.min(room.saturating_add(self.played.engine.memory()))
    }

    /// Gives up something that the target does not need. Returns false if there is nothing of the kind.
    fn free_memory(&mut self) -> bool {
        if self.purpose == Purpose::Live {
            return self.bookmarks.clear();
        }
        let required = self.required_cells();
        if required.holds(self.played.builder.kept()) {
            return false;
        }
        self.has_dropped_board = true;
        if required == Region::NOWHERE {
            self.played.builder.keep_nothing();
            self.bookmarks.keep_nothing(&self.rules);
        } else {
            self.start_again(required);
        }
        true
    }

    /// Remembers a position shortly before a goal in cells cuts the game, so that a larger goal can go on from it.
    fn bookmark_before_cut(&mut self) {
        let cut = self.target.cells_shown;
        let is_worth_it = self.autosave.is_some() || self.purpose == Purpose::Live;
        if !is_worth_it || cut == u64::MAX || self.played.cut_at.is_some() {
            return;
        }
        let distance = cut - self.played.furthest();
        let marked_distance = self.bookmarks.furthest().map_or(u64::MAX, |furthest| cut - furthest);
        // A slice may end anywhere, so a mark is set each time the distance has halved, until one is within a 64th.
        if distance < marked_distance / 2 && marked_distance > cut / 64 {
            if self.purpose != Purpose::Live {
                self.bookmarks.clear();
            }
            self.bookmarks.add(&mut self.played);
        }
    }
}

/// Whether no piece can be added to these cells any more.
pub(super) fn has_settled(game: &PlayedGame, cells: Region) -> bool {
    game.engine.settled() >= game.builder.census().cell_order().cells_to_hold(cells)
}
