//! A proved law: its badge and its statement.

use egui::{Align2, Color32, Ui};

use super::widgets::{button, name_value_table};
use super::{Pane, Request, UiContext};
use crate::explorer::{Command, Navigation};
use crate::game::Goal;
use crate::simulation::Finding;

/// The timeline of a game with a law reaches this power of ten.
pub const FAR_DECADES: u32 = 17;

pub fn badge(ui: &Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    let is_looking = matches!(explorer.finding(), Finding::Looking);
    if is_looking {
        ui.request_repaint_after_secs(0.1);
    }
    let is_awaited = is_looking && Goal::Pieces(explorer.pieces()).needs_law();
    // The badge would distract from the intro's captions.
    if explorer.law().is_none() && !is_awaited || explorer.caption().is_some() || cx.visible.hides_panel {
        return;
    }
    let area = egui::Area::new(egui::Id::unique("badge")).pivot(Align2::RIGHT_BOTTOM).order(egui::Order::Background);
    area.fixed_pos(cx.board.right_bottom() - egui::vec2(10.0, 10.0)).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if is_awaited {
            egui::Frame::popup(ui.style()).show(ui, |ui| ui.label("Only a law goes this far. Looking for one…"));
            return;
        }
        let badge = egui::Button::new("Proved for ever").selected(true).corner_radius(12).stroke((1.0, Color32::WHITE));
        let hint = "A law says where every piece of this game goes. Click to read it.";
        if ui.add(badge).on_hover_text(hint).clicked() {
            cx.visible.toggle(Pane::Law);
        }
    });
}

pub fn statement(ui: &Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    if matches!(explorer.finding(), Finding::Unproved(_)) {
        cx.visible.set_open(Pane::Law, false);
    }
    let Some(law) = explorer.law() else { return };
    cx.pane(ui, Pane::Law, "This game's law", Align2::RIGHT_TOP, |ui, cx| {
        ui.set_width((ui.content_rect().width() - 50.0).min(400.0));
        let theorem = law.theorem(explorer.rules());
        ui.label(&theorem);
        ui.horizontal_wrapped(|ui| {
            let outline = ui.checkbox(&mut cx.visible.overlays.walls, "Outline the walls");
            outline.on_hover_text("Draw the lines between walls and sectors, from the law's first ring on");
            let far = 10u64.pow(FAR_DECADES.min(law.most_pieces().ilog10()));
            if button(ui, &format!("Go to 1e{}", far.ilog10()), "Show so many pieces, by arithmetic") {
                cx.send(Command::Seek(far));
                cx.send(Navigation::Center.into());
            }
            if button(ui, "Copy", "The statement, as text") {
                cx.request(Request::Copy { text: theorem, what: "the statement" });
            }
        });
        ui.collapsing("Walls and sectors, from the lower right corner", |ui| {
            egui::ScrollArea::vertical().max_height(cx.board.height() / 3.0).show(ui, |ui| {
                name_value_table(ui, "parts", law.parts(explorer.rules()));
            });
        });
        ui.weak("This is a computer-assisted proof. The command \"knights prove\" saves it for a sceptic to check.");
    });
}
