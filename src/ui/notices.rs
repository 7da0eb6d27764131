//! The intro's captions, and messages and offers. They have panels of their own, and cover nothing.

use egui::{Align, Layout, Panel, RichText, TextStyle, TextWrapMode, Ui, WidgetText};

use super::heading::list_of_pieces;
use super::icons::Icon;
use super::theme::{GAP, card_frame, panel_frame};
use super::widgets::{icon_button, meter, named, primary_button};
use super::{Request, UiContext};
use crate::explorer::{Command, NOTICE_SECONDS, Notice};
use crate::game::Goal;
use crate::simulation::LawStatus;

/// Shows the caption above the board, at a height that is the same for all captions.
pub fn caption(ui: &mut Ui, cx: &mut UiContext) {
    if !cx.explorer.has_captions() {
        return;
    }
    let text = cx.explorer.caption().unwrap_or_default();
    let (font_size, lines) = if ui.available_width() >= 680.0 { (16.0, 2.0) } else { (13.0, 3.0) };
    let panel = Panel::top("caption").resizable(false).exact_size(1.4 * font_size * lines + 2.0 * GAP);
    panel.frame(panel_frame(1.5, 0.0)).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Skip").on_hover_text("Go on without the captions").clicked() {
                cx.send(Command::SkipCaptions);
            }
            let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::hover());
            named(response, egui::Role::Label, &text);
            let font = egui::FontId::proportional(font_size);
            let mut job = egui::text::LayoutJob::simple(text, font, ui.visuals().strong_text_color(), rect.width());
            job.halign = Align::Center;
            job.sections[0].format.line_height = Some(1.35 * font_size);
            let lines = ui.painter().layout_job(job);
            let top = rect.center() - egui::vec2(0.0, lines.size().y / 2.0);
            ui.painter().galley(top, lines, egui::Color32::PLACEHOLDER);
        });
    });
}

/// Whether [`show`] has anything to show.
pub fn any(cx: &UiContext) -> bool {
    let host = &cx.host;
    let is_from_host = host.last_scene.is_some() || host.fallback.is_some() || host.export_progress.is_some();
    is_from_host || cx.explorer.notice().is_some() || awaits_law(cx)
}

fn awaits_law(cx: &UiContext) -> bool {
    matches!(cx.explorer.law_status(), LawStatus::Looking) && Goal::Pieces(cx.explorer.pieces()).needs_law()
}

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    if let Some(notice) = cx.explorer.notice() {
        let mut text = RichText::new(notice.text());
        match notice {
            Notice::Problem(_) => text = text.color(ui.visuals().error_fg_color),
            Notice::Done(_) => ui.request_repaint_after_secs(NOTICE_SECONDS as f32 / 4.0),
            _ => {}
        }
        let (offer, command) = notice.offer().unzip();
        match card(ui, text, offer.as_deref(), "Dismiss") {
            Some(Answer::Accepted) => cx.output.commands.extend(command),
            Some(Answer::Dismissed) => cx.send(Command::Dismiss),
            None => {}
        }
    }
    if awaits_law(cx) && card(ui, "Only a law goes this far. Looking for one…".into(), None, "Give up").is_some() {
        cx.send(Command::Run(false));
    }
    if let Some(scene) = &cx.host.last_scene {
        let text = format!("Last time: {}.", list_of_pieces(&scene.rules));
        if let Some(answer) = card(ui, text.into(), Some("Reopen"), "Dismiss") {
            let scene = cx.host.last_scene.take().filter(|_| answer == Answer::Accepted);
            cx.output.commands.extend(scene.map(Command::Open));
        }
    }
    if let Some(why) = &cx.host.fallback
        && card(ui, format!("{why}.").into(), None, "Dismiss").is_some()
    {
        cx.send(Command::SetDraw(None));
    }
    if let Some(progress) = cx.host.export_progress {
        card_frame(ui).show(ui, |ui| export_progress(ui, cx, progress));
    }
}

fn export_progress(ui: &mut Ui, cx: &mut UiContext, progress: f32) {
    ui.horizontal(|ui| {
        ui.label("Exporting");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Cancel").on_hover_text("Stop, and leave no file").clicked() {
                cx.request(Request::CancelExport);
            }
            ui.add(meter(progress));
        });
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Accepted,
    Dismissed,
}

/// Shows a message with a cross that is named `dismissal`, and a button for its offer if it has one.
fn card(ui: &mut Ui, text: RichText, offer: Option<&str>, dismissal: &str) -> Option<Answer> {
    /// A message has the offer beside it if this many points are free, and otherwise below it.
    const WIDE: f32 = 340.0;
    let mut answer = None;
    card_frame(ui).show(ui, |ui| {
        let is_wide = ui.available_width() >= WIDE;
        let accept = |ui: &mut Ui| offer.is_some_and(|offer| ui.add(primary_button(offer, 0.0)).clicked());
        let mut is_accepted = false;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(icon_button(Icon::X, dismissal)).on_hover_text(dismissal).clicked() {
                    answer = Some(Answer::Dismissed);
                }
                is_accepted = is_wide && accept(ui);
                let wrap = Some(TextWrapMode::Wrap);
                let lines = WidgetText::from(text).into_galley(ui, wrap, ui.available_width(), TextStyle::Body);
                let is_one_line = lines.rows.len() == 1;
                let layout =
                    if is_one_line { Layout::left_to_right(Align::Center) } else { Layout::top_down(Align::Min) };
                ui.with_layout(layout, |ui| ui.label(lines));
            });
        });
        if is_accepted || !is_wide && accept(ui) {
            answer = Some(Answer::Accepted);
        }
    });
    answer
}
