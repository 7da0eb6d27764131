//! The benchmark: a card while it runs, and then its result.

use egui::{Align, Align2, Key, Layout, Rect, RichText, Sense, Ui, vec2};

use super::theme::{ACCENT, GAP, RADIUS, card_frame, semibold};
use super::visibility::Tab;
use super::widgets::{button, capitalized, meter, section_title};
use super::{Benchmark, Request, UiContext};
use crate::bench::Report;
use crate::bench::gpu::Progress;
use crate::bench::report::FrameRow;
use crate::bench::summary::figure;

/// Shows the running benchmark's card, which replaces all panels. Returns false if no benchmark is running.
pub fn show_running(ui: &Ui, cx: &mut UiContext) -> bool {
    let Some(Benchmark::Running(progress)) = &cx.host.benchmark else { return false };
    let mut is_canceled = ui.input(|input| input.key_pressed(Key::Escape));
    let width = (ui.content_rect().width() - 8.0 * GAP).clamp(0.0, 340.0);
    let card = egui::Area::new(egui::Id::unique("benchmark")).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -2.0 * GAP));
    // A slow adapter's first frames come seconds apart, and would show the card half faded.
    card.fade_in(false).show(ui, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(2.0 * GAP).show(ui, |ui| {
            ui.set_width(width);
            is_canceled |= show_progress(ui, progress);
        });
    });
    // The result is to be in view when the benchmark ends.
    cx.visible.open_tab(Tab::Gpu);
    if is_canceled {
        cx.host.benchmark = None;
        ui.request_repaint();
    }
    true
}

/// Shows the stage, its live rate and the share that is done. Returns whether Cancel was clicked.
fn show_progress(ui: &mut Ui, progress: &Progress) -> bool {
    let percent = RichText::new(format!("{:.0}%", progress.done * 100.0)).weak();
    show_line(ui, section_title("Benchmark"), [percent]);
    let line = ui.horizontal(|ui| {
        show_large(ui, &progress.frames_per_second.map_or("…".into(), figure));
        ui.weak("frames a second");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| button(ui, "Cancel", "Key: Escape")).inner
    });
    ui.add(meter(progress.done as f32));
    ui.add(egui::Label::new(&progress.stage).truncate());
    line.inner
}

/// Shows the result of the last benchmark, if there is one.
pub fn show_result(ui: &mut Ui, cx: &mut UiContext) {
    let Some(Benchmark::Done(report)) = &cx.host.benchmark else { return };
    let report = report.clone();
    card_frame(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(section_title(&report.label)).truncate());
        show_score(ui, &report);
        show_parts(ui, &report);
        if let Some(line) = report.sweep_line() {
            ui.label(line);
        }
        let conditions =
            format!("{}. {}", capitalized(&report.conditions()), report.software_note().unwrap_or_default());
        ui.label(RichText::new(conditions).small().weak());
        ui.horizontal_wrapped(|ui| {
            if button(ui, "Copy result", "The score and its parts, as text") {
                cx.request(Request::Copy { text: report.quotation(), what: "the result" });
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

fn show_score(ui: &mut Ui, report: &Report) {
    let Some((score, [low, high])) = report.gpu.score.zip(report.gpu.score_range) else {
        ui.heading("No score");
        report.gpu.unscored_because.iter().for_each(|why| _ = ui.label(format!("{why}.")));
        return;
    };
    let line = ui.horizontal(|ui| {
        show_large(ui, &figure(score));
        ui.weak(format!("Score\nfrom {} to {}", figure(low), figure(high)));
    });
    line.response
        .on_hover_text("The geometric mean of the four rates in the median pass, and in the worst and the best");
}

/// Shows the scored rows as bars on one scale.
fn show_parts(ui: &mut Ui, report: &Report) {
    let has_lows = report.gpu.score_parts().any(|(_, row)| row.one_percent_low().is_some());
    let headings = ["mean"].into_iter().chain(has_lows.then_some("1% low"));
    show_line(ui, section_title("Frames a second"), headings.map(section_title));
    let fastest = report.gpu.score_parts().map(|(_, row)| row.rate()).fold(0.0, f64::max);
    for (name, row) in report.gpu.score_parts() {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = GAP / 4.0;
            let mean = RichText::new(figure(row.rate())).strong();
            let low = RichText::new(row.one_percent_low().map_or("–".into(), figure)).weak();
            show_line(ui, name.into(), [mean].into_iter().chain(has_lows.then_some(low)));
            show_bar(ui, row, fastest);
        });
    }
}

/// Shows a row's rate as a bar, which is dark up to its 1% low.
fn show_bar(ui: &mut Ui, row: &FrameRow, full_rate: f64) {
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), GAP * 0.75), Sense::hover());
    ui.painter().rect_filled(track, RADIUS, ui.visuals().widgets.inactive.bg_fill);
    let dark = row.one_percent_low().map(|low| (low.min(row.rate()), ACCENT));
    for (rate, color) in [(row.rate(), ACCENT.gamma_multiply(0.4))].into_iter().chain(dark) {
        let width = (track.width() * (rate / full_rate) as f32).max(track.height());
        ui.painter().rect_filled(Rect::from_min_size(track.min, vec2(width, track.height())), RADIUS, color);
    }
}

fn show_large(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(semibold(32.0)).strong());
}

/// Shows a name, and at the right end of its line some figures in columns.
fn show_line(ui: &mut Ui, name: RichText, figures: impl IntoIterator<Item = RichText, IntoIter: DoubleEndedIterator>) {
    let column = vec2(6.0 * GAP, ui.text_style_height(&egui::TextStyle::Body));
    let show_figures = |ui: &mut Ui| {
        for text in figures.into_iter().rev() {
            ui.allocate_ui_with_layout(column, Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_width(column.x);
                ui.label(text);
            });
        }
    };
    egui::Sides::new().height(column.y).show(ui, |ui| ui.label(name), show_figures);
}
