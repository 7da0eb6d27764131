//! The status bar.

use egui::{Align, Layout, Ui};

use super::widgets::{ListEntry, choices, dropdown, is_phone, name_of_choice};
use super::{UiContext, actions};
use crate::explorer::Command;
use crate::game::bytes::Bytes;
use crate::game::count::{grouped, short};
use crate::picture::Draw;

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        if is_phone(ui) {
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.spacing_mut().interact_size.y = 34.0;
            let button = |text| egui::Button::new(text).min_size(egui::vec2(60.0, 34.0));
            cx.visible.drawer |= ui.add(button("Menu")).on_hover_text("The game and its controls").clicked();
            actions::RUN.attach(ui.add(button(if explorer.is_playing() { "Pause" } else { "Run" })), ui, cx);
            super::board::actions::CENTER.attach(ui.add(button("Center")), ui, cx);
            ui.label(format!("{} pieces", short(explorer.shown().pieces() as f64)));
            return;
        }
        if cx.visible.hides_panel {
            actions::PANEL.attach(ui.small_button("Show panel"), ui, cx);
        }
        // Fixed widths keep the bar from trembling as the numbers change.
        let field = |ui: &mut Ui, width: f32, text: String| {
            ui.horizontal(|ui| {
                ui.set_min_width(width);
                ui.label(text);
            });
        };
        field(ui, 118.0, format!("{} pieces", grouped(explorer.shown().pieces())));
        let rate = if explorer.is_playing() {
            format!("{} pieces/s", short(explorer.rate.per_second()))
        } else {
            "paused".into()
        };
        field(ui, 92.0, rate);
        field(ui, 92.0, format!("{:.1} ms/frame", cx.host.frame_times.recent()));
        way_of_drawing(ui, cx);
        field(ui, 74.0, cx.host.method.describe());
        let used = Bytes(explorer.shown().memory);
        let budget = Bytes(explorer.memory_budget());
        if ui.available_width() > 230.0 {
            ui.label(format!("{used} + {} GPU", Bytes(cx.host.gpu_memory)))
                .on_hover_text(format!("Memory: the game holds {used} of the {budget} that it may use"));
        }
        if ui.available_width() > 420.0 && !explorer.is_unrolled {
            let camera = explorer.camera();
            let zoom = if camera.scale >= 1.0 {
                format!("{:.1} px/cell", camera.scale)
            } else if camera.scale > 0.001 {
                format!("{:.1} cells/px", camera.scale.recip())
            } else {
                format!("{} cells/px", short(camera.scale.recip()))
            };
            let center = camera.center.round().as_i64vec2();
            ui.label(format!("at ({}, {}), {zoom}", center.x, center.y));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(&cx.host.adapter).weak()).truncate());
        });
    });
}

const WAYS_OF_DRAWING: [ListEntry<Option<Draw>>; 4] = [
    (None, "Auto", "Splats wherever this adapter's frame times allow them"),
    (Some(Draw::Splats), "Splats", "An instance for each piece, or for each block of them when zoomed out"),
    (Some(Draw::Gather), "Gather", "Each pixel collects the blocks under it"),
    (Some(Draw::EveryPiece), "Every piece", "An instance for each piece at any zoom: the stress test"),
];

/// Shows the combo box that chooses how the board is drawn.
pub fn way_of_drawing(ui: &mut Ui, cx: &mut UiContext) {
    let current = cx.explorer.style().draw;
    let name = name_of_choice(&WAYS_OF_DRAWING, current);
    let hint = format!("How the board is drawn. {} switches to every piece.", actions::EVERY_PIECE.key_name(ui));
    dropdown(ui, "Way of drawing", &hint, name, 96.0, |ui| {
        cx.output.commands.extend(choices(ui, &WAYS_OF_DRAWING, current).map(Command::SetDraw));
    });
}
