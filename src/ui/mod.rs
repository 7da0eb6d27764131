//! The egui panels. They read the explorer's state and emit commands.

mod actions;
mod benchmark;
mod board;
mod boards;
mod color_picker;
mod context;
mod dialogs;
mod export;
mod frame_times;
mod gallery;
mod help;
mod host;
mod keys;
mod law;
mod movement;
mod notices;
mod players;
mod plots;
mod relations;
mod sidebar;
mod status;
mod structure;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod widgets;

use crate::explorer::{Command, Explorer};
use context::{Pane, UiContext, Visibility};
pub use host::{Benchmark, DrawMethod, FileRequest, Host, Request, UiOutput};
#[cfg(target_family = "wasm")]
pub use keys::is_shortcut;
pub use theme::install_theme;

/// The state that belongs to the panels and not to the game.
#[derive(Default)]
pub struct Panels {
    visible: Visibility,
    /// Whether a field had the focus in the last pass. On Escape, egui takes the focus away before we see the key.
    was_typing: bool,
    editor: movement::Editor,
    gallery: gallery::Gallery,
    board: board::BoardView,
    timeline: timeline::Timeline,
    export: export::ExportDialogs,
    typed_link_base: String,
    structure: structure::StructurePanel,
}

impl Panels {
    /// Drops the textures that the panels hold, after a new device has lost them.
    pub fn forget_textures(&mut self) {
        self.gallery = gallery::Gallery::default();
        self.board.forget_textures();
    }

    /// Lays out one pass, and adds what the user did to `output`.
    pub fn show(&mut self, ui: &mut egui::Ui, explorer: &Explorer, host: &mut Host, output: &mut UiOutput) {
        let mut cx = UiContext { explorer, host, visible: &mut self.visible, output, board: ui.content_rect() };
        if benchmark::show_running(ui, &mut cx) {
            return;
        }
        // Keys belong to a field, a list or a menu while there is one. Each handles Escape itself.
        if !self.was_typing && !egui::Popup::is_any_open(ui) {
            keys::read(ui, &mut cx);
        }
        egui::Panel::bottom("status").resizable(false).show(ui, |ui| status::show(ui, &mut cx));
        if widgets::is_phone(ui) {
            sidebar::drawer(ui, &mut cx, &mut self.structure);
        } else if !cx.visible.hides_panel {
            let panel = egui::Panel::left("sidebar").resizable(false).exact_size(sidebar::WIDTH);
            panel.frame(theme::panel_frame(ui)).show(ui, |ui| sidebar::show(ui, &mut cx, &mut self.structure));
        }
        if !cx.visible.hides_panel {
            let panel = egui::Panel::bottom("timeline").resizable(false);
            panel.frame(theme::panel_frame(ui)).show(ui, |ui| self.timeline.show(ui, &mut cx));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| self.board.show(ui, &mut cx));

        law::badge(ui, &mut cx);
        notices::show(ui, &mut cx);
        if cx.visible.overlays.frame_times {
            cx.host.frame_times.show(ui, cx.board);
        }
        self.editor.show(ui, &mut cx);
        self.gallery.show(ui, &mut cx);
        plots::show(ui, &mut cx);
        law::statement(ui, &mut cx);
        self.export.show(ui, &mut cx);
        dialogs::ask_for_link_base(ui, &mut cx, &mut self.typed_link_base);
        benchmark::show_result(ui, &mut cx);
        help::show(ui, &mut cx);
        if explorer.is_recoloring() && !ui.input(|input| input.pointer.any_down()) {
            cx.send(Command::FinishRecolor);
        }
        self.was_typing = ui.text_edit_focused();
    }
}
