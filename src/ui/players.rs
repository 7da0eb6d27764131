//! A row for each color.

use egui::{Align, Layout, RichText, Ui};

use super::widgets::{Icon, icon_button, move_diagram, piece_name};
use super::{Pane, UiContext, color_picker};
use crate::explorer::Command;
use crate::game::Shift;
use crate::game::count::{grouped, short};

pub fn rows(ui: &mut Ui, cx: &mut UiContext) {
    let rules = cx.explorer.rules();
    for (index, name) in rules.player_names().iter().enumerate() {
        let card = egui::Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(6).inner_margin(6);
        card.show(ui, |ui| {
            ui.horizontal(|ui| summary(ui, cx, index, name));
            ui.horizontal(|ui| options(ui, cx, index));
        });
    }
    if rules.fills_solid() {
        ui.weak(
            "A lone color that cooperates with itself fills the board solid. Switch Cooperate off to see a pattern.",
        );
    }
}

fn summary(ui: &mut Ui, cx: &mut UiContext, index: usize, name: &str) {
    let rules = cx.explorer.rules();
    let player = &rules.players()[index];
    let count = rules.player_count();
    let picked = color_picker::show(ui, rules.colors()[index], &format!("Color of {name}"));
    cx.output.commands.extend(picked.map(|color| Command::Recolor(Some(index), color)));
    move_diagram(ui, &player.moves).on_hover_text(player.moves.to_string());
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if icon_button(ui, count > 1, Icon::Cross, &format!("Remove {name}")).clicked() {
            cx.edit_rules(|rules| rules.remove_player(index));
        }
        for (icon, shift, when) in [(Icon::Down, Shift::Later, "later"), (Icon::Up, Shift::Earlier, "earlier")] {
            if icon_button(ui, rules.can_shift(index, shift), icon, &format!("Let {name} move {when}")).clicked() {
                cx.edit_rules(|rules| rules.shift_player(index, shift));
            }
        }
        ui.add_space(6.0);
        let tally = cx.explorer.shown().board.census().tallies().get(index).copied();
        let pieces = tally.map_or(0, |tally| tally.pieces);
        // More digits would leave no room for the name.
        let count = if pieces < 10_000_000_000 { grouped(pieces) } else { short(pieces as f64) };
        ui.label(count).on_hover_text(format!("{name} has {} pieces", grouped(pieces)));
        ui.add_space(6.0);
        let title = RichText::new(format!("{name}: {}", piece_name(&player.moves))).strong();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(title).truncate()));
    });
}

fn options(ui: &mut Ui, cx: &mut UiContext, index: usize) {
    let is_edited = cx.visible.is_open(Pane::Editor) && cx.visible.edited_player == index;
    let edit = ui.add(egui::Button::new("Edit movement…").selected(is_edited));
    if edit.on_hover_text("Choose the cells that this piece attacks").clicked() {
        cx.visible.edited_player = index;
        cx.visible.set_open(Pane::Editor, !is_edited);
    }
    let mut cooperates = !cx.explorer.rules().players()[index].avoids.contains(index);
    let checkbox = ui.checkbox(&mut cooperates, "Cooperate with same color");
    if checkbox.on_hover_text("Off: it also avoids the cells that its own pieces attack").changed() {
        cx.edit_rules(|rules| rules.players_mut()[index].avoids.set(index, !cooperates));
    }
}
