//! The Game tab: the players, the board, and new games by chance.

use egui::{Align, Button, Layout, Ui};

use super::{boards, players};
use crate::game::MAX_SEATS;
use crate::ui::icons::Icon;
use crate::ui::theme::GAP;
use crate::ui::visibility::Pane;
use crate::ui::widgets::{add_unless, column_width, is_phone, section_title, wide_button};
use crate::ui::{UiContext, actions, heading};

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    // A phone's heading has no room for the description.
    if is_phone(ui) && cx.explorer.preset().is_some() {
        heading::description(ui, cx.explorer);
    }
    ui.horizontal(|ui| {
        let width = column_width(ui, 2);
        for (action, icon) in [(actions::SURPRISE, Icon::Shuffle), (actions::MUTATE, Icon::GitBranch)] {
            action.attach(ui.add(wide_button((icon, action.label), width)), ui, cx);
        }
    });
    boards::show(ui, cx);
    // Above the rows, Add color stays under the pointer as they grow.
    ui.add_space(GAP / 2.0);
    ui.horizontal(|ui| {
        ui.label(section_title("Players"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_full = !cx.explorer.rules().has_room_for_player();
            let obstacle = is_full.then(|| format!("A round has at most {MAX_SEATS} turns."));
            let add = add_unless(ui, obstacle.as_deref(), Button::new((Icon::Plus, actions::ADD_COLOR.label)));
            actions::ADD_COLOR.attach(add, ui, cx);
        });
    });
    players::rows(ui, cx);
    if cx.explorer.rules().should_avoid_itself() {
        ui.weak(
            "A lone color that cooperates with itself fills the board solid. Switch Cooperate off to see a pattern.",
        );
    }
    let relations = wide_button("Who avoids whom…", ui.available_width());
    let relations = ui.add(relations.selected(cx.visible.pane == Some(Pane::Relations)));
    if relations.on_hover_text("Set the rivalry pair by pair, and the turn order").clicked() {
        cx.visible.toggle(Pane::Relations);
    }
}
