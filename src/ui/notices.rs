//! Messages and offers, at the top of the board.

use egui::{RichText, Ui, vec2};

use super::UiContext;
use super::widgets::{Icon, icon_button, named, piece_name};
use crate::explorer::{Command, NOTICE_SECONDS, Notice};

pub fn show(ui: &Ui, cx: &mut UiContext) {
    // The drawer is in the foreground too, and must not hide them.
    let order = if cx.visible.drawer { egui::Order::Tooltip } else { egui::Order::Foreground };
    let area = egui::Area::new(egui::Id::unique(("notices", order))).pivot(egui::Align2::CENTER_TOP).order(order);
    area.fixed_pos(cx.board.center_top() + vec2(0.0, 10.0)).show(ui, |ui| {
        let text_width = (cx.board.width() - 170.0).clamp(120.0, 520.0);
        if let Some(caption) = cx.explorer.caption() {
            show_caption(ui, text_width, caption);
        }
        if cx.explorer.has_captions() && ui.button("Skip").clicked() {
            cx.send(Command::SkipCaptions);
        }
        if let Some(notice) = cx.explorer.notice() {
            let (label, command) = notice.offer().unzip();
            if let Some(accepted) = card(ui, text_width, text_of(ui, notice), label.as_deref()) {
                cx.send(command.filter(|_| accepted).unwrap_or(Command::Dismiss));
            }
            if matches!(notice, Notice::Done(_)) {
                ui.request_repaint_after_secs(NOTICE_SECONDS as f32 / 4.0);
            }
        }
        if let Some(scene) = &cx.host.last_scene {
            let pieces: Vec<_> = scene.rules.players().iter().take(5).map(|player| piece_name(&player.moves)).collect();
            let more = if scene.rules.player_count() > pieces.len() { " and more" } else { "" };
            let text = format!("Last time: {}{more}.", pieces.join(", "));
            if let Some(accepted) = card(ui, text_width, text, Some("Reopen")) {
                let scene = cx.host.last_scene.take().filter(|_| accepted);
                cx.output.commands.extend(scene.map(Command::Open));
            }
        }
        if let Some(why) = &cx.host.fallback
            && card(ui, text_width, format!("{why}."), None).is_some()
        {
            cx.send(Command::SetDraw(None));
        }
    });
}

fn text_of(ui: &Ui, notice: &Notice) -> RichText {
    let text = RichText::new(notice.text());
    if matches!(notice, Notice::Problem(_)) { text.color(ui.visuals().error_fg_color) } else { text }
}

fn show_caption(ui: &mut Ui, text_width: f32, text: String) {
    let font = egui::FontId::proportional(if text_width < 400.0 { 14.0 } else { 17.0 });
    let mut job = egui::text::LayoutJob::simple(text, font, ui.visuals().strong_text_color(), text_width + 100.0);
    job.halign = egui::Align::Center;
    let lines = ui.painter().layout_job(job);
    egui::Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(lines.size(), egui::Sense::hover());
        named(response, egui::Role::Label, lines.text());
        ui.painter().galley(rect.center_top(), lines, egui::Color32::PLACEHOLDER);
    });
}

/// Shows a card, and returns Some(true) if its offer is accepted or Some(false) if it is dismissed.
fn card(ui: &mut Ui, text_width: f32, text: impl Into<egui::WidgetText>, offer: Option<&str>) -> Option<bool> {
    let text = text.into().into_galley(ui, Some(egui::TextWrapMode::Wrap), text_width, egui::TextStyle::Body);
    let contents = |ui: &mut Ui| {
        ui.label(text);
        let accepted = offer.is_some_and(|offer| ui.add(egui::Button::new(offer).selected(true)).clicked());
        (icon_button(ui, true, Icon::Cross, "Dismiss").clicked() || accepted).then_some(accepted)
    };
    egui::Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| ui.horizontal(contents).inner).inner
}
