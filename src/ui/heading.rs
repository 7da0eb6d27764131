//! The game's name and what is known of it, with Undo, Redo and Share.

use egui::{Align, Label, Layout, RichText, Sides, Ui};

use super::icons::Icon;
use super::pieces::short_name;
use super::tabs::board_title;
use super::theme::{GAP, semibold};
use super::visibility::Study;
use super::widgets::{add_unless, capitalized, icon_button, oeis_link, two_weak_lines};
use super::{UiContext, actions, menus};
use crate::explorer::Explorer;
use crate::game::count::counted;
use crate::game::{Player, Rules};

/// The most bytes in the name of a game that is not in the gallery.
const LONGEST_NAME: usize = 24;

/// Shows the heading at a height that no game changes, so that an edit moves no control.
pub fn in_sidebar(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    ui.spacing_mut().item_spacing.y = GAP / 2.0;
    // A low window needs the room for its tab.
    let is_low = ui.content_rect().height() < 560.0;
    let name = |ui: &mut Ui| _ = ui.add(Label::new(title(ui, explorer, 18.0)).truncate());
    Sides::new().shrink_left().show(ui, name, |ui| menus::share(ui, cx, true));
    if !is_low {
        description(ui, explorer);
    }
    ui.horizontal(|ui| {
        references(ui, cx);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| undo_and_redo(ui, cx));
    });
}

pub fn on_phone(ui: &mut Ui, cx: &mut UiContext) {
    ui.horizontal(|ui| {
        ui.set_height(42.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            menus::all_in_one(ui, cx);
            menus::share(ui, cx, false);
            undo_and_redo(ui, cx);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(GAP, 2.0);
                ui.spacing_mut().interact_size.y = 20.0;
                ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
                ui.horizontal(|ui| ui.add(Label::new(title(ui, cx.explorer, 16.0)).truncate()));
                ui.horizontal(|ui| references(ui, cx));
            });
        });
    });
}

/// The game's name, in a font of up to `size` points that is smaller where the name would not fit.
fn title(ui: &Ui, explorer: &Explorer, size: f32) -> RichText {
    let name = game_name(explorer);
    let width = ui.painter().layout_no_wrap(name.clone(), semibold(size), egui::Color32::PLACEHOLDER).size().x;
    let fitting = (size * ui.available_width() / width).floor();
    RichText::new(name).font(semibold(fitting.clamp(11.0, size))).strong()
}

/// The game's name in the heading and the window's title: its preset's title, or else its pieces or their number.
pub fn game_name(explorer: &Explorer) -> String {
    let pieces = list_of_pieces(explorer.rules());
    match explorer.preset() {
        Some(preset) => preset.title.into(),
        None if pieces.len() <= LONGEST_NAME => capitalized(&pieces),
        None => counted(explorer.rules().player_count() as u64, "player"),
    }
}

/// Shows what to look for in the game, in two lines.
pub fn description(ui: &mut Ui, explorer: &Explorer) {
    let text = match explorer.preset() {
        // What to look for would give away the end of the intro.
        _ if explorer.has_captions() => "Chess pieces take turns on the board. Watch what emerges.".into(),
        Some(preset) => preset.what_to_look_for.into(),
        None => match list_of_pieces(explorer.rules()) {
            pieces if pieces.len() > LONGEST_NAME => format!("Your own game: {pieces}."),
            _ => "Your own game. Share keeps it as a link, a picture or a film.".to_string(),
        },
    };
    two_weak_lines(ui, text);
}

/// A game's pieces in words, such as "2 × knight, ferz and zebra".
pub fn list_of_pieces(rules: &Rules) -> String {
    const MOST_LISTED: usize = 4;
    let runs = rules.players().chunk_by(|a, b| a.moves == b.moves);
    let name = |run: &[Player]| {
        let piece = short_name(&run[0].moves).unwrap_or("custom piece".into());
        if run.len() == 1 { piece } else { format!("{} × {piece}", run.len()) }
    };
    let mut names: Vec<_> = runs.map(name).collect();
    if names.len() > MOST_LISTED {
        names.splice(MOST_LISTED - 1.., ["more".into()]);
    }
    let last = names.pop().expect("a game has a player");
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// Shows the link to the game's OEIS entry or else its board, and the badge of its law.
fn references(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    match explorer.preset().and_then(|preset| preset.oeis) {
        Some(entry) => oeis_link(ui, format!("OEIS {entry}"), entry),
        None => _ = ui.weak(board_title(explorer.rules().cell_order())),
    }
    // The badge would give away the end of the intro.
    if explorer.law().is_some() && !explorer.has_captions() {
        let badge = egui::Button::new(RichText::new("Proved forever").small()).small().selected(true);
        let badge = ui.add(badge.corner_radius(10).min_size(egui::vec2(0.0, 20.0)));
        if badge.on_hover_text("A law says where every piece of this game goes. Click to read it.").clicked() {
            cx.visible.open_study(Study::Law);
        }
    }
}

/// Shows Redo and Undo, in a layout from right to left.
fn undo_and_redo(ui: &mut Ui, cx: &mut UiContext) {
    let history = &cx.explorer.history;
    ui.spacing_mut().item_spacing.x = 0.0;
    let buttons = [
        (actions::REDO, Icon::CornerUpRight, (!history.can_redo()).then_some("Nothing has been undone.")),
        (actions::UNDO, Icon::CornerUpLeft, (!history.can_undo()).then_some("Nothing has been changed yet.")),
    ];
    for (action, icon, obstacle) in buttons {
        action.attach(add_unless(ui, obstacle, icon_button(icon, action.label)), ui, cx);
    }
}
