//! Changes to the game and its colors, each of which can be undone.

use super::command::Notice;
use super::history::{History, UndoState};
use super::pace::RIDER_PIECES;
use super::state::{Explorer, Recoloring};
use crate::game::notation::BoardAndTurns;
use crate::game::scheme::Scheme;
use crate::game::{Color, Goal, Rules, random};
use crate::geometry::CellOrder;

/// Changes of one color within this many seconds of each other are one step to undo.
const RECOLOR_PAUSE: f64 = 1.0;

impl Explorer {
    fn undo_state(&self) -> UndoState {
        let Explorer { background, look, is_unrolled, .. } = *self;
        let viewpoint = self.viewpoint.clone();
        UndoState { rules: self.rules().clone(), goal: self.goal(), background, look, is_unrolled, viewpoint }
    }

    /// Records the present state, so that the next change is one step of undo.
    pub(super) fn record_undo(&mut self) {
        self.history.record(self.undo_state());
        self.last_recolor = None;
    }

    /// Replaces the rules, and replays to the same number of pieces unless only colors have changed.
    pub(super) fn edit(&mut self, rules: Rules) {
        if rules == *self.rules() {
            return;
        }
        self.record_undo();
        if rules.mechanics() == self.rules().mechanics() {
            self.playback.latest.rules = rules;
            return;
        }
        let is_on_another_board = rules.cell_order() != self.rules().cell_order();
        if is_on_another_board {
            self.viewpoint.follow();
        }
        let goal = self.goal();
        let pieces = self.pieces();
        if rules.mechanics().has_lines() && pieces.max(goal.count()) > RIDER_PIECES {
            self.replay(&rules, Goal::Pieces(pieces.min(RIDER_PIECES)));
            self.stop_running();
            self.viewpoint.hold(false);
            if pieces > RIDER_PIECES {
                self.notify(Notice::ReplayShortened(pieces));
            }
            return;
        }
        self.viewpoint.hold(!self.is_running() && !is_on_another_board);
        self.replay(&rules, goal);
        if rules.mechanics().has_lines() {
            self.pace.milestone = self.pace.milestone.map(|milestone| milestone.min(RIDER_PIECES));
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

    pub(super) fn use_scheme(&mut self, scheme: &Scheme) {
        let colors = scheme.colors(self.rules().player_count(), scheme.background);
        if colors != self.rules().colors() || scheme.background != self.background {
            self.record_undo();
            self.playback.latest.rules = self.rules().clone().with_colors(colors);
            self.background = scheme.background;
        }
    }

    pub(super) fn set_board(&mut self, cell_order: CellOrder) {
        match (BoardAndTurns { cell_order: Some(cell_order), turns: None }).apply_to(self.rules().clone()) {
            Ok(rules) => self.edit(rules),
            Err(why) => self.notify(Notice::Problem(format!("This game does not fit that board: {why}."))),
        }
    }

    fn replay(&mut self, rules: &Rules, goal: Goal) {
        self.replay_pieces = if let Goal::Pieces(pieces) = goal { pieces } else { 0 };
        self.notice = None;
        self.playback.restart(rules, goal, Some(self.now));
    }

    pub(super) fn choose(&mut self, mut rules: Rules) {
        rules.fill_from_scheme(self.scheme(), self.background);
        let is_empty = self.pieces() == 0;
        self.edit(rules);
        if is_empty {
            self.run();
        }
    }

    pub(super) fn recolor(&mut self, player: Option<usize>, color: Color) {
        if self.last_recolor.is_none_or(|last| last.player != player || self.now - last.time > RECOLOR_PAUSE) {
            self.record_undo();
        }
        match player {
            Some(player) => self.playback.latest.rules.colors_mut()[player] = color,
            None => self.background = color,
        }
        self.last_recolor = Some(Recoloring { player, time: self.now });
    }

    /// Goes to the state that `step`, an undo or a redo, takes from the history.
    pub(super) fn restore(&mut self, step: fn(&mut History, UndoState) -> Option<UndoState>) {
        let present = self.undo_state();
        let Some(state) = step(&mut self.history, present) else { return };
        let UndoState { rules, goal, background, look, is_unrolled, viewpoint } = state;
        self.stop_running();
        let is_same_game = rules.mechanics() == self.rules().mechanics();
        match goal {
            _ if is_same_game && goal == self.playback.goal() => self.playback.latest.rules = rules,
            Goal::Pieces(pieces) if is_same_game => {
                self.playback.latest.rules = rules;
                self.seek(pieces);
            }
            _ => self.replay(&rules, goal),
        }
        self.background = background;
        self.look = look;
        self.is_unrolled = is_unrolled;
        self.last_recolor = None;
        self.viewpoint.return_to(viewpoint);
    }
}
