//! What the explorer holds, and all that may be asked of it.

use std::sync::Arc;

use web_time::SystemTime;

use super::colors::ReplacedColors;
use super::command::Notice;
use super::history::History;
use super::navigation::Navigator;
use super::opening::AwaitedBoard;
use super::pace::{Pace, RateMeter};
use super::playback::{Playback, Position};
use super::replay::Replay;
use super::viewpoint::Viewpoint;
use crate::formats::scene::Scene;
use crate::game::presets::Preset;
use crate::game::scheme::Scheme;
use crate::game::{Color, Goal, Rules};
use crate::law::Law;
use crate::picture::{Camera, Draw, Look, Palette, Style, View};
use crate::simulation::LawStatus;
use crate::stream::Stream;

/// While more than this many pieces are still to come, frames are drawn at a lower quality.
const LONG_JUMP: u64 = 10_000_000;

/// The game, the view and the history of the explorer.
pub struct Explorer {
    pub(super) playback: Playback,
    pub(super) pace: Pace,
    /// The pieces that the last replay set out to reach, where Auto-run's goal may lie further.
    pub(super) replay_pieces: u64,
    pub(super) replay: Option<Replay>,
    pub rate: RateMeter,
    pub(super) viewpoint: Viewpoint,
    pub(super) awaited_board: Option<AwaitedBoard>,
    pub(super) navigator: Navigator,
    pub(super) background: Color,
    pub history: History,
    /// The player whose color is being dragged, with None inside for the background.
    pub(super) recoloring: Option<Option<usize>>,
    pub(super) replaced_colors: Option<ReplacedColors>,
    /// The rules as they were before the last change between squares and hexagons.
    pub(super) earlier_lattice: Option<Rules>,
    pub(super) look: Look,
    pub is_unrolled: bool,
    pub(super) draw: Option<Draw>,
    /// Whether lone pieces are kept visible. With None, the board's density decides.
    pub(super) bold: Option<bool>,
    pub(super) notice: Option<PostedNotice>,
    pub(super) rng: fastrand::Rng,
    /// The time of the last tick, in seconds. All times in the explorer are by this clock.
    pub(super) now: f64,
    /// Whether the last tick left anything moving, so that the time since then was not idle.
    pub(super) was_active: bool,
}

pub(super) struct PostedNotice {
    pub notice: Notice,
    pub time: f64,
}

impl Explorer {
    /// Goes to the scene's goal or, if it has none, plays the intro. A game may hold `memory` bytes.
    pub fn new(scene: Scene, stream: Stream, memory: u64) -> Explorer {
        // On the web, fastrand's own seed is always the same.
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let mut explorer = Explorer {
            playback: Playback::new(stream, memory, &scene.rules),
            pace: Pace::new(),
            replay_pieces: 0,
            replay: None,
            rate: RateMeter::default(),
            viewpoint: Viewpoint::new(),
            awaited_board: None,
            navigator: Navigator::default(),
            background: scene.background,
            history: History::default(),
            recoloring: None,
            replaced_colors: None,
            earlier_lattice: None,
            look: Look::Vivid,
            is_unrolled: false,
            draw: None,
            bold: None,
            notice: None,
            rng: fastrand::Rng::with_seed(seed),
            now: 0.0,
            was_active: false,
        };
        explorer.open(scene);
        explorer
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        self.notice = Some(PostedNotice { notice, time: self.now });
    }

    /// Takes the notice down. To dismiss the offer of a shortened replay is to settle for the count on show.
    pub(super) fn dismiss(&mut self) {
        if let Some(PostedNotice { notice: Notice::ReplayShortened { .. }, .. }) = self.notice.take() {
            self.replay = None;
        }
    }

    /// The rules as last edited, which the picture may still be catching up with.
    pub fn rules(&self) -> &Rules {
        &self.playback.latest.rules
    }

    /// The preset with the mechanics of [`Explorer::rules`], whatever its colors.
    pub fn preset(&self) -> Option<&'static Preset> {
        self.playback.preset
    }

    pub fn shown(&self) -> &Position {
        self.playback.shown()
    }

    /// What the search for a law has found about the game of [`Explorer::rules`].
    pub fn law_status(&self) -> &LawStatus {
        &self.playback.law_status
    }

    pub fn law(&self) -> Option<&Arc<Law>> {
        if let LawStatus::Proved(law) = self.law_status() { Some(law) } else { None }
    }

    /// Where the user is on the timeline, which the board may still be on its way to.
    pub fn pieces(&self) -> u64 {
        match self.playback.goal() {
            Goal::Pieces(goal) if !self.is_running() => goal,
            _ => self.playback.latest.pieces().max(self.replay_pieces),
        }
    }

    pub(super) fn goal(&self) -> Goal {
        match self.playback.goal() {
            Goal::Pieces(_) => Goal::Pieces(self.pieces()),
            cells => cells,
        }
    }

    /// The goal that scenes and links keep. During "Watch it grow" that is the count which it returns to.
    pub(super) fn kept_goal(&self) -> Goal {
        self.pace.watched_pieces.map_or(self.goal(), Goal::Pieces)
    }

    /// How many of the cells of the shown board are settled.
    pub fn settled_cells(&self) -> u64 {
        let census = self.playback.census();
        if self.is_playing() { census.settled() } else { census.settled_at(self.playback.goal()) }
    }

    /// The bytes that a game may hold.
    pub fn memory_budget(&self) -> u64 {
        self.playback.memory
    }

    pub fn camera(&self) -> Camera {
        Camera { lattice: self.shown().board.cell_order().lattice(), ..self.viewpoint.camera }
    }

    pub fn view(&self) -> View {
        let camera = self.camera();
        if self.is_unrolled { View::Unrolled(self.navigator.unrolled.view(camera.size)) } else { View::Flat(camera) }
    }

    pub fn palette(&self) -> Palette {
        Palette { look: self.look, ..Palette::new(&self.shown().rules, self.background) }
    }

    pub fn style(&self) -> Style {
        let is_sparse = || self.playback.census().extent().area() / 100 > self.shown().pieces().max(10);
        let pieces_to_come = self.playback.goal().count().saturating_sub(self.shown().pieces());
        let coarse = pieces_to_come > LONG_JUMP && self.playback.is_busy() && !self.playback.is_replaying();
        Style { draw: self.draw, figures: true, bold: self.bold.unwrap_or_else(is_sparse), coarse }
    }

    /// Whether Auto-run is on.
    pub fn is_running(&self) -> bool {
        self.pace.milestone.is_some()
    }

    /// Whether pieces are being placed, by Auto-run, a step or a replay.
    pub fn is_playing(&self) -> bool {
        self.is_running() || self.playback.is_busy()
    }

    /// Whether another frame is needed even if the user does nothing.
    pub fn is_active(&self) -> bool {
        self.is_playing() || self.is_view_in_motion() || self.viewpoint.is_moving(self.playback.census())
    }

    pub fn budget(&self) -> Option<u64> {
        self.pace.budget
    }

    /// The color scheme from which new players get their colors.
    pub fn scheme(&self) -> &'static Scheme {
        Scheme::of(self.rules().colors(), self.background)
    }

    /// The speed of the intro, while it is playing.
    pub fn speed(&self) -> Option<f64> {
        self.pace.intro.map(|_| self.pace.speed)
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref().map(|posted| &posted.notice)
    }
}
