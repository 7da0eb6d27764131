//! The panes, of which one at a time docks beside the board: the editors, the exports and the help.

mod help;
mod link;
mod movement;
mod relations;

use egui::{Label, Panel, RichText, Sides, Ui};

use super::UiContext;
use super::export::ExportPanes;
use super::icons::Icon;
use super::theme::{GAP, panel_frame, semibold};
use super::visibility::Pane;
use super::widgets::{icon_button, is_phone, scrolling};
use crate::game::Rules;
pub use link::copy_link;

/// What the panes keep between frames.
#[derive(Default)]
pub struct Panes {
    movement: movement::MovementEditor,
    pub export: ExportPanes,
    /// The rules in the last frame, and the player whose row was open.
    last_player: Option<(Rules, usize)>,
}

impl Panes {
    /// Keeps the open row and the movement editor with their player as the rules change. Call it once in each pass.
    pub fn follow_player(&mut self, cx: &mut UiContext) {
        let rules = cx.explorer.rules();
        let last = self.last_player.take().filter(|&(_, player)| cx.visible.player == Some(player));
        let player = last.map_or(cx.visible.player, |(before, player)| find_player(player, &before, rules));
        cx.visible.player = player.filter(|&player| player < rules.player_count());
        self.last_player = cx.visible.player.map(|player| (rules.clone(), player));
        cx.visible.pane.take_if(|&mut pane| pane == Pane::Movement && cx.visible.player.is_none());
        if cx.visible.pane != Some(Pane::Movement) {
            self.movement.forget_grid();
        }
        if !matches!(cx.visible.pane, Some(Pane::Picture | Pane::Film)) {
            self.export.drop_preview();
        }
    }

    /// The width at which a pane need not scroll sideways.
    pub fn width_wanted(&self, cx: &UiContext, pane: Pane) -> f32 {
        let rules = cx.explorer.rules();
        let contents = match (pane, cx.visible.player) {
            (Pane::Movement, Some(player)) => self.movement.least_width(player, &rules.players()[player].moves),
            (Pane::Relations, _) => relations::least_width(rules.player_count()),
            _ => 0.0,
        };
        contents + 4.0 * GAP
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext, pane: Pane) {
        let title = match (pane, cx.visible.player) {
            (Pane::Movement, None) => return,
            (Pane::Movement, Some(player)) => &format!("{}'s movement", cx.explorer.rules().player_names()[player]),
            (Pane::Relations, _) => "Who avoids whom",
            (Pane::Picture, _) => "Export picture",
            (Pane::Film, _) => "Export film",
            (Pane::Link, _) => "Copy link",
            (Pane::Help, _) => "Help",
        };
        let frame = panel_frame(2.0, if is_phone(ui) { 0.25 } else { 1.5 });
        Panel::top("pane title").frame(frame).show(ui, |ui| {
            let title = |ui: &mut Ui| ui.add(Label::new(RichText::new(title).font(semibold(15.0)).strong()).truncate());
            let (_, close) = Sides::new().shrink_left().show(ui, title, |ui| ui.add(icon_button(Icon::X, "Close")));
            if close.on_hover_text("Close\nKey: Escape").clicked() {
                cx.visible.pane = None;
            }
        });
        if matches!(pane, Pane::Picture | Pane::Film) {
            Panel::bottom("pane buttons").frame(frame).show(ui, |ui| self.export.buttons(ui, cx, pane));
        }
        scrolling(ui, pane, |ui| match pane {
            Pane::Movement => cx.visible.player.into_iter().for_each(|player| self.movement.show(ui, cx, player)),
            Pane::Relations => relations::show(ui, cx),
            Pane::Picture => self.export.picture(ui, cx),
            Pane::Film => self.export.film(ui, cx),
            Pane::Link => link::show(ui, cx),
            Pane::Help => help::show(ui, cx),
        });
    }
}

/// A player's index after a change of the rules, if the player is still there. Its color and its piece identify it.
fn find_player(player: usize, before: &Rules, after: &Rules) -> Option<usize> {
    let has_its_color = |other: &usize| after.colors()[*other] == before.colors()[player];
    let difference =
        |other: &usize| (after.players()[*other].moves != before.players()[player].moves, other.abs_diff(player));
    let is_recolored =
        after.mechanics() == before.mechanics() && !before.colors().iter().all(|color| after.colors().contains(color));
    let by_color = (0..after.player_count()).filter(has_its_color).min_by_key(difference);
    if is_recolored { Some(player) } else { by_color }
}
