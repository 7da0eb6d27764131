//! The benchmark: a card while it runs, and then its result.

use egui::{Align2, Key, RichText, Ui, vec2};

use super::theme::{card_frame, semibold};
use super::visibility::Tab;
use super::widgets::button;
use super::{Benchmark, Request, UiContext};

/// Shows the running benchmark's card, which replaces all panels. Returns false if no benchmark is running.
pub fn show_running(ui: &Ui, cx: &mut UiContext) -> bool {
    let Some(Benchmark::Running { stage }) = &cx.host.benchmark else { return false };
    let mut is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    let card = egui::Area::new(egui::Id::unique("benchmark")).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -16.0));
    card.show(ui, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_width(300.0);
            ui.vertical_centered(|ui| {
                ui.strong("Benchmark");
                ui.label(stage);
                is_cancelled |= button(ui, "Cancel", "Key: Escape");
            });
        });
    });
    // The result is to be in view when the benchmark ends.
    cx.visible.open_tab(Tab::Gpu);
    if is_cancelled {
        cx.host.benchmark = None;
        ui.request_repaint();
    }
    true
}

/// Shows the result of the last benchmark, if there is one.
pub fn show_result(ui: &mut Ui, cx: &mut UiContext) {
    let Some(Benchmark::Done(report)) = &cx.host.benchmark else { return };
    let report = report.clone();
    let lines = [report.results(), report.adapter_lines()].concat();
    card_frame(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        if let Some(score) = report.gpu.score {
            ui.label(RichText::new(format!("{score:.1}")).font(semibold(36.0)).strong());
        }
        for line in &lines {
            ui.label(line);
        }
        ui.horizontal(|ui| {
            if button(ui, "Copy result", "These lines, as text") {
                cx.request(Request::Copy { text: format!("Knights\n{}\n", lines.join("\n")), what: "the result" });
            }
            if button(ui, "Copy JSON", "Every row, for knights bench --compare") {
                cx.request(Request::Copy { text: report.to_json(), what: "the result as JSON" });
            }
            if button(ui, "Run again", "Measure once more") {
                cx.request(Request::Benchmark);
            }
        });
    });
}
