//! The tabs: the game, the gallery, the look, the study and the GPU.

mod boards;
mod gallery;
mod game;
mod gpu;
mod law;
mod look;
mod players;
mod plots;
mod structure;

use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};

use super::UiContext;
use super::theme::{ACCENT, GAP};
use super::visibility::{Study, Tab};
use super::widgets::{Choice, is_phone, scrolling, segmented};
pub use boards::board_title;

const TABS: [Choice<Tab>; 5] = [
    (Tab::Game, "Game", "The players, their pieces and the board"),
    (Tab::Gallery, "Gallery", "Well-known and beautiful games"),
    (Tab::Look, "Look", "The colors, and what is drawn on the board"),
    (Tab::Study, "Study", "Plots, the territories and periods, and the game's law"),
    (Tab::Gpu, "GPU", "How the board is drawn, how fast, and the benchmark"),
];

const STUDIES: [Choice<Study>; 3] = [
    (Study::Plots, "Plots", "Each color's share and lead, ring by ring"),
    (Study::Structure, "Structure", "The territories and periods on the board"),
    (Study::Law, "Law", "A proof of where every piece goes"),
];

/// What the tabs keep between frames.
#[derive(Default)]
pub struct Tabs {
    pub gallery: gallery::Gallery,
    structure: structure::StructurePage,
}

impl Tabs {
    /// Shows the contents of the current tab.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        scrolling(ui, cx.visible.tab, |ui| match cx.visible.tab {
            Tab::Game => game::show(ui, cx),
            Tab::Gallery => self.gallery.show(ui, cx),
            Tab::Look => look::show(ui, cx),
            Tab::Study => self.study(ui, cx),
            Tab::Gpu => gpu::show(ui, cx),
        });
    }

    fn study(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        cx.visible.study = segmented(ui, &STUDIES, cx.visible.study).unwrap_or(cx.visible.study);
        match cx.visible.study {
            Study::Plots => plots::show(ui, cx.explorer),
            Study::Structure => self.structure.show(ui, cx.explorer),
            Study::Law => law::show(ui, cx),
        }
    }
}

/// Shows the row of tabs with a line at the open one, and returns the tab that is clicked.
pub fn bar(ui: &mut Ui, open: Option<Tab>) -> Option<Tab> {
    let is_phone = is_phone(ui);
    let size = vec2(ui.available_width() / TABS.len() as f32, if is_phone { 44.0 } else { 34.0 });
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (tab, name, hint) in TABS {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            let is_open = open == Some(tab);
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_open, name));
            let visuals = ui.visuals();
            let ink =
                if is_open || response.hovered() { visuals.strong_text_color() } else { visuals.weak_text_color() };
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, name, egui::FontId::proportional(13.5), ink);
            if is_open || response.has_focus() {
                // The line is on the side of the tab's contents.
                let y = if is_phone { rect.top() + 1.0 } else { rect.bottom() - 2.0 };
                let color = if response.has_focus() { ink } else { ACCENT };
                ui.painter().hline(rect.x_range().shrink(GAP / 2.0), y, (2.0, color));
            }
            if response.on_hover_text(hint).clicked() {
                clicked = Some(tab);
            }
        }
    });
    clicked
}
