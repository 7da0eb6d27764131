//! A row for each color, which opens to its controls.

use egui::{Align, Atom, AtomExt, Button, Layout, RichText, Role, Ui, Vec2, vec2};

use crate::explorer::Command;
use crate::game::Shift;
use crate::game::count::{grouped, short};
use crate::ui::icons::Icon;
use crate::ui::pieces::{paint_moves, piece_name};
use crate::ui::theme::{GAP, card_frame};
use crate::ui::visibility::Pane;
use crate::ui::widgets::{add_unless, checkbox, clicked_once, icon_button, named};
use crate::ui::{UiContext, color_picker};

/// With up to this many players, all rows are open.
const FEW: usize = 3;

pub fn rows(ui: &mut Ui, cx: &mut UiContext) {
    let names = cx.explorer.rules().player_names();
    let has_few = names.len() <= FEW;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP / 2.0, if has_few { GAP } else { 0.0 });
        for (player, name) in names.iter().enumerate() {
            let is_open = has_few || cx.visible.player == Some(player);
            let frame = card_frame(ui).inner_margin(vec2(GAP, GAP / 2.0));
            let frame = if is_open { frame } else { frame.fill(egui::Color32::TRANSPARENT) };
            ui.push_id(player, |ui| {
                frame.show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.horizontal(|ui| summary(ui, cx, player, name, has_few));
                    if is_open {
                        controls(ui, cx, player, name);
                    }
                })
            });
        }
    });
}

/// Shows a player's line. With `is_always_open`, a click on its name edits its movement and does not open the row.
fn summary(ui: &mut Ui, cx: &mut UiContext, player: usize, name: &str, is_always_open: bool) {
    let rules = cx.explorer.rules();
    let picked = color_picker::show(ui, rules.colors()[player], &format!("Color of {name}"));
    cx.output.commands.extend(picked.map(|color| Command::Recolor(Some(player), color)));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let removal = format!("Remove {name}");
        let obstacle = (rules.player_count() == 1).then_some("A game needs at least one color.");
        if clicked_once(&add_unless(ui, obstacle, icon_button(Icon::X, &removal)).on_hover_text(&removal)) {
            cx.edit_rules(|rules| rules.remove_player(player));
        }
        let tally = cx.explorer.shown().board.census().tallies().get(player).copied();
        let pieces = tally.map_or(0, |tally| tally.pieces);
        // More digits would leave no room for the name.
        let count = if pieces < 1_000_000_000 { grouped(pieces) } else { short(pieces as f64) };
        ui.weak(count).on_hover_ui(|ui| _ = ui.label(format!("{name}'s pieces: {}", grouped(pieces))));

        let moves = &rules.players()[player].moves;
        let piece = piece_name(moves);
        let diagram = Atom::paint(Vec2::splat(20.0), |ui, at| paint_moves(ui, at.rect, moves));
        let title =
            Button::new((diagram, RichText::new(name).strong(), RichText::new(&piece).weak().atom_shrink(true)));
        let title = match (is_always_open, cx.visible.player == Some(player)) {
            (true, _) => title.right_text(()),
            (false, true) => title.right_text(Icon::ChevronUp),
            (false, false) => title.right_text(Icon::ChevronDown),
        };
        ui.spacing_mut().button_padding.x = GAP / 2.0;
        let title =
            title.gap(6.0).frame_when_inactive(false).truncate().min_size(vec2(ui.available_width() - GAP / 2.0, 0.0));
        ui.add_space(GAP / 2.0);
        let title = named(ui.add(title), Role::Button, &format!("{name}: {piece}"));
        if title.on_hover_ui(|ui| _ = ui.label(format!("Moves: {moves}"))).clicked() {
            if is_always_open {
                toggle_editor(cx, player);
            } else {
                cx.visible.player = Some(player).filter(|_| cx.visible.player != Some(player));
            }
        }
    });
}

fn controls(ui: &mut Ui, cx: &mut UiContext, player: usize, name: &str) {
    let rules = cx.explorer.rules();
    ui.horizontal(|ui| {
        let edit = ui.add(Button::new("Edit movement…").selected(is_edited(cx, player)));
        if edit.on_hover_text("Choose the cells that this piece attacks").clicked() {
            toggle_editor(cx, player);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let shifts =
                [(Shift::Later, Icon::ArrowDown, "later", "last"), (Shift::Earlier, Icon::ArrowUp, "earlier", "first")];
            for (shift, icon, when, rank) in shifts {
                let label = format!("Let {name} move {when}");
                let obstacle = (!rules.can_shift(player, shift)).then(|| format!("{name} already moves {rank}."));
                if clicked_once(&add_unless(ui, obstacle.as_deref(), icon_button(icon, &label)).on_hover_text(&label)) {
                    cx.edit_rules(|rules| rules.shift_player(player, shift));
                }
            }
        });
    });
    let mut cooperates = !rules.players()[player].avoids.contains(player);
    let cooperate = ui.add(checkbox(&mut cooperates, "Cooperate with same color"));
    if cooperate.on_hover_text("Off: it also avoids the cells that its own pieces attack").changed() {
        cx.edit_rules(|rules| rules.players_mut()[player].avoids.set(player, !cooperates));
    }
}

fn is_edited(cx: &UiContext, player: usize) -> bool {
    cx.visible.pane == Some(Pane::Movement) && cx.visible.player == Some(player)
}

fn toggle_editor(cx: &mut UiContext, player: usize) {
    cx.visible.pane = (!is_edited(cx, player)).then_some(Pane::Movement);
    cx.visible.player = Some(player);
}
