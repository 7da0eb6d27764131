//! Moves along the timeline: opening a game, Auto-run, pausing and seeking.

use super::command::Notice;
use super::intro::Intro;
use super::pace::next_milestone;
use super::state::Explorer;
use crate::formats::scene::Scene;
use crate::game::Goal;
use crate::game::count::counted;
use crate::geometry::CELL_LIMIT;
use crate::picture::Look;
use crate::simulation::{Halt, Simulation};

const MORE_MEMORY: &str =
    if cfg!(target_family = "wasm") { "; the native program can use more" } else { "; --memory allows more" };

impl Explorer {
    /// Takes a frame's pieces and, during Auto-run, asks for the next frame's.
    pub(super) fn play_on(&mut self, seconds: f64) {
        let received = self.playback.receive(self.now);
        let pieces = self.playback.latest.pieces();
        if let Err(halt) = received
            && !self.recover_replay(&halt)
        {
            self.stop_running();
            if matches!(halt, Halt::TooFar { .. }) {
                // The view may be that of a board a million times as large.
                self.viewpoint.follow();
            }
            let advice = if halt.lacks_memory() { MORE_MEMORY } else { "" };
            self.notify(Notice::Problem(format!("Stopped at {}: {halt}{advice}.", counted(pieces, "piece"))));
        }
        self.time_replay(seconds);
        if let Some(milestone) = self.pace.milestone.take_if(|milestone| pieces >= *milestone) {
            self.stop_running();
            let next = next_milestone(milestone, self.rules().mechanics().has_lines());
            self.notify(Notice::Milestone { pieces: milestone, next });
        }
        if self.is_running() && !self.playback.is_replaying() {
            let goal = self.pace.next_goal(seconds, self.playback.goal().count(), pieces);
            self.playback.play_to(goal);
        }
        self.rate.sample(self.now, pieces, self.is_playing());
    }

    pub(super) fn open(&mut self, scene: Scene) {
        self.background = scene.background;
        self.look = scene.look.unwrap_or(Look::Vivid);
        self.is_unrolled = scene.is_unrolled;
        self.replay_pieces = 0;
        self.replay = None;
        self.earlier_lattice = None;
        self.notice = None;
        self.navigator = Default::default();
        self.viewpoint.set_framing(scene.view, scene.rules.cell_order());
        self.playback.restart(&scene.rules, scene.goal.unwrap_or(Goal::Pieces(0)), None);
        self.stop_running();
        if scene.goal.is_none() {
            self.pace.intro = Some(Intro::START);
            self.run();
        }
    }

    pub(super) fn watch_it_grow(&mut self) {
        /// A game with fewer pieces has hardly grown, so it goes as far as the intro would.
        const FEW: u64 = 30;
        let end = match self.pace.intro {
            Some(_) => self.pace.watched_pieces,
            None => self.pace.watched_pieces.or(Some(self.pieces()).filter(|&pieces| pieces >= FEW)),
        };
        self.record_undo();
        self.playback.restart(&self.rules().clone(), Goal::Pieces(0), None);
        self.stop_running();
        self.replay = None;
        self.viewpoint.follow();
        self.pace.intro = Some(Intro::START);
        self.pace.watched_pieces = end;
        self.run();
    }

    pub(super) fn stop_running(&mut self) {
        self.pace.milestone = None;
        self.pace.intro = None;
        self.pace.watched_pieces = None;
    }

    pub(super) fn resume(&mut self, scene: Scene, simulation: Box<Simulation>) {
        let goal = scene.goal.unwrap_or(Goal::Pieces(simulation.played_pieces()));
        let rules = scene.rules.clone();
        self.open(Scene { goal: Some(goal), ..scene });
        self.playback.resume(&rules, simulation, goal);
    }

    pub(super) fn run(&mut self) {
        if self.running_replay().is_none() {
            self.replay = None;
        }
        let pieces = self.pieces();
        if matches!(self.playback.goal(), Goal::Cells(_)) {
            self.playback.seek(pieces, self.now);
        }
        self.pace.start(pieces, self.rules().mechanics().has_lines());
        self.moved_to(pieces);
    }

    pub(super) fn pause(&mut self) {
        self.pace.milestone = None;
        if self.running_replay().is_some() {
            self.shorten_replay();
        } else if self.replay.is_none() {
            self.playback.stop();
        }
    }

    pub(super) fn set_budget(&mut self, budget: Option<u64>) {
        self.pace.choose_budget(budget);
        if self.is_running() {
            // The goal may lie as far ahead as the old budget allowed.
            self.playback.play_to(self.pieces());
        }
    }

    /// Goes to the count that the user asks for. A single move forward or back stays within the intro, and pauses it.
    pub(super) fn step_to(&mut self, pieces: u64) {
        let watched_pieces = self.pace.watched_pieces;
        let stays_within = pieces.abs_diff(self.pieces()) == 1 && watched_pieces.is_none_or(|end| pieces < end);
        let intro = self.pace.intro;
        self.seek(pieces);
        if stays_within {
            self.pace.intro = intro.map(|intro| intro.stepped_to(pieces));
            self.pace.watched_pieces = watched_pieces;
        }
    }

    pub(super) fn seek(&mut self, pieces: u64) {
        self.stop_running();
        self.replay = None;
        self.playback.seek(pieces.min(CELL_LIMIT), self.now);
        self.moved_to(pieces);
    }

    fn moved_to(&mut self, pieces: u64) {
        self.replay_pieces = pieces;
        self.viewpoint.hold(false);
        self.notice.take_if(|posted| !matches!(posted.notice, Notice::Done(_)));
    }
}
