//! Changes to the game, each of which can be undone.

use super::command::Notice;
use super::history::{History, UndoState};
use super::state::Explorer;
use crate::game::{Goal, Rules, random};
use crate::geometry::CellOrder;

impl Explorer {
    /// The goal that undo comes back to, which a shortened replay or "Watch it grow" has yet to reach.
    pub(super) fn undo_goal(&self) -> Goal {
        self.replay.filter(|_| self.pace.watched_pieces.is_none()).map_or(self.kept_goal(), |replay| replay.goal)
    }

    fn undo_state(&self) -> UndoState {
        let Explorer { background, look, is_unrolled, .. } = *self;
        let mut viewpoint = self.viewpoint.clone();
        if self.replay.is_some() {
            // The camera may be held on a board of another size than the goal's.
            viewpoint.hold(false);
        }
        UndoState {
            rules: self.rules().clone(),
            goal: self.undo_goal(),
            has_law: self.law().is_some(),
            background,
            look,
            is_unrolled,
            viewpoint,
            replaced_colors: self.replaced_colors.clone(),
            earlier_lattice: self.earlier_lattice.clone(),
        }
    }

    /// Records the present state, so that the next change is one step of undo.
    pub(super) fn record_undo(&mut self) {
        self.history.record(self.undo_state());
        self.recoloring = None;
    }

    /// Replaces the rules, and replays to the same goal unless only colors have changed.
    pub(super) fn edit(&mut self, rules: Rules) {
        if rules == *self.rules() {
            return;
        }
        self.record_undo();
        if rules.mechanics() == self.rules().mechanics() {
            self.playback.latest.rules = rules;
            return;
        }
        self.skip_captions();
        let is_on_another_board = rules.cell_order() != self.rules().cell_order();
        if is_on_another_board {
            self.viewpoint.follow();
        }
        let is_short_of_goal = self.replay.is_some() && self.running_replay().is_none();
        self.viewpoint.hold(!self.is_running() && !is_on_another_board && !is_short_of_goal);
        self.replay(&rules, self.replay.map_or(self.goal(), |replay| replay.goal));
        if self.is_running() {
            self.pace.start(self.pieces(), rules.mechanics().has_lines());
        }
    }

    pub(super) fn add_player(&mut self) {
        let mut rules = self.rules().clone();
        rules.add_player(self.scheme().next_color(rules.colors(), self.background));
        self.edit(rules);
    }

    pub(super) fn mutate(&mut self) {
        let mut rules = self.rules().clone();
        random::mutate(&mut self.rng, &mut rules);
        self.edit(rules);
    }

    pub(super) fn set_board(&mut self, cell_order: CellOrder) {
        let present = self.rules().clone();
        match present.on_board(cell_order, self.earlier_lattice.as_ref()) {
            Ok(rules) => self.edit(rules),
            Err(why) => return self.notify(Notice::Problem(format!("This game does not fit that board: {why}."))),
        }
        if cell_order.lattice() != present.cell_order().lattice() {
            self.earlier_lattice = Some(present);
        }
    }

    pub(super) fn choose(&mut self, mut rules: Rules) {
        rules.fill_from_scheme(self.scheme(), self.background);
        let is_empty = self.pieces() == 0;
        self.edit(rules);
        if is_empty {
            self.run();
        }
    }

    /// Goes to the state that `step`, an undo or a redo, takes from the history.
    pub(super) fn restore(&mut self, step: fn(&mut History, UndoState) -> Option<UndoState>) {
        let present = self.undo_state();
        let Some(state) = step(&mut self.history, present) else { return };
        let UndoState { rules, goal, has_law, .. } = state;
        let is_same_game = rules.mechanics() == self.rules().mechanics();
        let is_at_goal = goal == self.replay.map_or(self.playback.goal(), |replay| replay.goal);
        self.stop_running();
        if is_same_game && is_at_goal {
            self.playback.latest.rules = rules;
        } else {
            self.replay(&rules, goal);
            // The law is about to be proved again, so this replay is never shortened.
            self.replay.take_if(|_| has_law);
        }
        self.background = state.background;
        self.look = state.look;
        self.is_unrolled = state.is_unrolled;
        self.recoloring = None;
        self.replaced_colors = state.replaced_colors;
        self.earlier_lattice = state.earlier_lattice;
        self.viewpoint.return_to(state.viewpoint);
    }
}
