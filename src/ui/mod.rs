//! The egui panels. They read the explorer's state and emit commands.

mod action;
mod actions;
mod benchmark;
mod board;
mod color_picker;
mod context;
mod export;
mod field;
mod frame_times;
mod heading;
mod host;
mod icons;
mod keys;
mod layout;
mod menus;
mod notices;
mod panes;
mod pieces;
mod play_bar;
mod tabs;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod visibility;
mod widgets;

use crate::explorer::{Command, Explorer};
use crate::simulation::LawStatus;
use context::UiContext;
pub use heading::game_name;
pub use host::{Benchmark, DrawMethod, FileRequest, Host, Request, UiOutput};
#[cfg(target_family = "wasm")]
pub use keys::is_shortcut;
pub use theme::install_theme;
use visibility::Visibility;

/// The state that belongs to the panels and not to the game.
#[derive(Default)]
pub struct Panels {
    visible: Visibility,
    /// Whether a field had the focus in the last pass. On Escape, egui takes the focus away before we see the key.
    was_typing: bool,
    /// The height of the sidebar's notices in the last frame.
    notices_height: f32,
    board: board::BoardView,
    timeline: timeline::Timeline,
    tabs: tabs::Tabs,
    panes: panes::Panes,
}

impl Panels {
    /// Drops the textures that the panels hold, after a new device has lost them.
    pub fn forget_textures(&mut self) {
        self.tabs.gallery.forget_thumbnails();
        self.board.forget_textures();
        self.panes.export.drop_preview();
    }

    /// Lays out one pass, and adds what the user did to `output`.
    pub fn show(&mut self, ui: &mut egui::Ui, explorer: &Explorer, host: &mut Host, output: &mut UiOutput) {
        let mut visible = std::mem::take(&mut self.visible);
        let mut cx = UiContext { explorer, host, visible: &mut visible, output };
        if !benchmark::show_running(ui, &mut cx) {
            self.show_explorer(ui, &mut cx);
        } else if ui.input_mut(|input| input.consume_shortcut(&actions::QUIT.keys[0])) {
            cx.request(Request::Quit);
        }
        self.visible = visible;
    }

    fn show_explorer(&mut self, ui: &mut egui::Ui, cx: &mut UiContext) {
        keys::read(ui, cx, self.was_typing);
        self.panes.follow_player(cx);
        self.surround_board(ui, cx);
        egui::CentralPanel::no_frame().show(ui, |ui| self.board.show(ui, cx));

        if cx.explorer.is_recoloring() && !ui.input(|input| input.pointer.any_down()) {
            cx.send(Command::FinishRecolor);
        }
        // A law can be found while nothing else asks for a frame.
        if matches!(cx.explorer.law_status(), LawStatus::Looking) {
            ui.request_repaint_after_secs(0.1);
        }
        self.was_typing = ui.text_edit_focused();
    }
}
