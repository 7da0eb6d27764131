//! Replays after an edit. One that would take long stops at a count that it reaches in a moment, and offers the rest.

use super::command::Notice;
use super::playback::REPLAY_WAIT;
use super::state::Explorer;
use crate::game::count::MAX_PIECES;
use crate::game::{Goal, Rules};
use crate::simulation::Halt;

/// A replay is shortened if, at its speed so far, it would take more than this many seconds in all.
const LONGEST_REPLAY: f64 = 3.0;
/// A frame counts for at most this many seconds, since a game without a thread gets only a slice of each.
const LONGEST_FRAME: f64 = 0.1;

/// A replay that has not reached its goal. Further edits head for the same goal.
#[derive(Clone, Copy)]
pub(super) struct Replay {
    pub goal: Goal,
    pub stage: ReplayStage,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReplayStage {
    /// The replay has run for this many seconds.
    Running(f64),
    /// The replay stops at this many pieces, and the rest is on offer.
    Shortened(u64),
    /// The game cannot go further.
    Halted,
}

impl Explorer {
    /// Plays a game to a goal, from wherever that has to start.
    pub(super) fn replay(&mut self, rules: &Rules, goal: Goal) {
        self.replay_pieces = if let Goal::Pieces(pieces) = goal { pieces } else { 0 };
        self.notice = None;
        self.playback.restart(rules, goal, Some(self.now));
        self.replay = Some(Replay { goal, stage: ReplayStage::Running(0.0) });
    }

    /// The goal of a replay that is on its way, and may yet be shortened.
    pub(super) fn running_replay(&self) -> Option<Goal> {
        self.replay.filter(|replay| matches!(replay.stage, ReplayStage::Running(_))).map(|replay| replay.goal)
    }

    /// Adds a frame's seconds to a running replay, and shortens it if it is too slow. A law finishes a shortened one.
    pub(super) fn time_replay(&mut self, frame_seconds: f64) {
        if self.replay_offer().is_some() && self.law().is_some() {
            return self.finish_replay();
        }
        let Some(Replay { goal, stage: ReplayStage::Running(seconds) }) = &mut self.replay else { return };
        *seconds += frame_seconds.min(LONGEST_FRAME);
        let census = self.playback.latest.board.census();
        let reached = match goal {
            Goal::Pieces(_) => census.pieces(),
            Goal::Cells(_) => census.settled(),
        };
        let share = reached as f64 / goal.count() as f64;
        if reached >= goal.count() || !self.playback.is_busy() {
            self.replay = None;
        } else if census.pieces() > 0 && *seconds >= REPLAY_WAIT && *seconds > share * LONGEST_REPLAY {
            self.shorten_replay();
        }
    }

    /// Stops a running replay at the next round count.
    pub(super) fn shorten_replay(&mut self) {
        let Some(goal) = self.running_replay() else { return };
        let pieces = rounded_up(self.playback.latest.pieces());
        if matches!(goal, Goal::Pieces(asked) if asked <= pieces) {
            return;
        }
        let offered = self.undo_goal();
        self.show_replayed_board();
        self.seek(pieces);
        self.replay = Some(Replay { goal: offered, stage: ReplayStage::Shortened(pieces) });
    }

    /// Shows what has been replayed so far. A view that reaches beyond it may be blank, so the camera does not fly.
    fn show_replayed_board(&mut self) {
        self.playback.drop_old_picture();
        if !self.playback.census().extent().holds(self.camera().cells()) {
            self.remember_view();
            self.viewpoint.follow_at_once(self.playback.census());
        }
    }

    /// Deals with a halt during a running replay. Returns whether the game plays on.
    pub(super) fn recover_replay(&mut self, halt: &Halt) -> bool {
        let Some(goal) = self.running_replay() else { return false };
        if matches!(halt, Halt::TooFar { .. }) {
            // A goal beyond play is refused at once, which would leave the board empty.
            self.playback.play_to(MAX_PIECES);
            return true;
        }
        self.show_replayed_board();
        self.replay = Some(Replay { goal, stage: ReplayStage::Halted });
        false
    }

    /// The notice of a shortened replay, which returns whenever no other notice is up.
    pub(super) fn replay_offer(&self) -> Option<Notice> {
        let Replay { goal, stage: ReplayStage::Shortened(pieces) } = self.replay? else { return None };
        Some(Notice::ReplayShortened { pieces, goal })
    }

    /// Plays the rest of a shortened replay, however long that takes.
    pub(super) fn finish_replay(&mut self) {
        match self.replay.map(|replay| replay.goal) {
            Some(Goal::Pieces(pieces)) => self.seek(pieces),
            Some(cells) => {
                self.replay(&self.rules().clone(), cells);
                self.replay = None;
            }
            None => {}
        }
    }
}

/// The least count from `pieces` on that has at most two significant digits.
fn rounded_up(pieces: u64) -> u64 {
    let unit = 10u64.pow(pieces.max(10).ilog10() - 1);
    pieces.next_multiple_of(unit)
}
