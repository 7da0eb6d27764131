//! The explorer's state, changed only through [`Command`] and the passing of time. It knows no window.

mod captions;
mod colors;
mod command;
mod edits;
mod gallery;
mod history;
mod intro;
mod momentum;
mod navigation;
#[cfg(test)]
mod navigation_tests;
mod opening;
mod pace;
mod playback;
mod playing;
mod replay;
mod sharing;
mod sight;
mod state;
mod surprise;
#[cfg(test)]
pub mod tests;
mod view_history;
mod viewpoint;

pub use command::{Command, Notice};
use history::History;
pub use navigation::Navigation;
pub use playback::Position;
pub use sharing::{FilmKind, FilmOptions, PictureOptions};
pub use sight::Sight;
pub use state::Explorer;

/// How long a [`Notice::Done`] stays.
pub const NOTICE_SECONDS: f64 = 5.0;

impl Explorer {
    /// Moves on to `now`, in seconds. Called once a frame, before that frame's commands.
    pub fn tick(&mut self, now: f64) {
        // Neither an idle period nor one slow frame may skip an animation.
        let seconds = if self.was_active { (now - self.now).clamp(0.0, 0.25) } else { 1.0 / 60.0 };
        self.now = now;
        self.notice.take_if(|posted| matches!(posted.notice, Notice::Done(_)) && now - posted.time >= NOTICE_SECONDS);
        self.play_on(seconds);
        self.open_awaited_board();
        if let (None, Some(offer)) = (&self.notice, self.replay_offer()) {
            self.notify(offer);
        }
        self.move_view(seconds);
        self.was_active = self.is_active();
    }

    pub fn apply(&mut self, command: Command) {
        if command.moves_view() {
            self.skip_captions();
        }
        match command {
            Command::Run(true) => self.run(),
            Command::Run(false) => self.pause(),
            Command::SetBudget(budget) => self.set_budget(budget),
            Command::Step(pieces) => self.step_to(self.pieces().saturating_add(pieces)),
            Command::Seek(pieces) => self.step_to(pieces),
            Command::Reset => {
                self.record_undo();
                self.seek(0);
            }
            Command::WatchItGrow => self.watch_it_grow(),
            Command::SetSpeed(speed) => self.pace.speed = speed,
            Command::SkipCaptions => self.skip_captions(),
            Command::FinishReplay => self.finish_replay(),

            Command::Edit(rules) => self.edit(rules),
            Command::Choose(rules) => self.choose(rules),
            Command::SetBoard(cell_order) => self.set_board(cell_order),
            Command::OpenPreset(preset) => self.open_preset(preset),
            Command::AddPlayer => self.add_player(),
            Command::Surprise => self.surprise(),
            Command::Mutate => self.mutate(),
            Command::Recolor(player, color) => self.recolor(player, color),
            Command::FinishRecolor => self.recoloring = None,
            Command::UseScheme(scheme) => self.use_scheme(scheme),
            Command::ToggleColorBlind => self.toggle_color_blind(),
            Command::Undo => self.restore(History::undo),
            Command::Redo => self.restore(History::redo),
            Command::Open(scene) => {
                self.record_undo();
                self.open(scene);
            }
            Command::Resume(scene, simulation) => {
                if scene.rules != *self.rules() || self.shown().pieces() > 0 {
                    self.record_undo();
                }
                self.resume(scene, simulation);
            }

            Command::Rest => self.playback.stream.rest(),
            Command::Resize(size) => self.viewpoint.resize_and_refit(size, self.playback.census()),
            Command::Navigate(navigation) => self.navigate(navigation),

            Command::ZoomInIfFlat => self.zoom_in_if_flat(),
            Command::SetLook(look) => self.set_look(look),
            Command::Unroll(is_unrolled) => self.unroll(is_unrolled),
            Command::SetDraw(draw) => self.draw = draw,
            Command::SetBold(bold) => self.bold = Some(bold),
            Command::Notify(notice) => self.notify(notice),
            Command::Dismiss => self.dismiss(),
        }
    }
}
