//! The groups of buttons on the board.

use egui::{Button, Rect, Response, Ui, UiBuilder, Vec2};

use super::actions::{BACK, CENTER, FIT, FORWARD, FRONTIER, ZOOM_IN, ZOOM_OUT};
use super::layout::{BoardLayout, PADDING, control_plate, is_clear};
use crate::ui::UiContext;
use crate::ui::action::Action;
use crate::ui::icons::Icon;
use crate::ui::widgets::{add_unless, icon_button};

/// An action, its icon unless its name is shown, and the reason why it cannot be performed now, if there is one.
type Entry = (Action, Option<Icon>, Option<&'static str>);

/// Shows each group that is clear of what is taken, and takes its place.
pub fn show(ui: &mut Ui, layout: &BoardLayout, taken: &mut Vec<Rect>, cx: &mut UiContext) {
    let explorer = cx.explorer;
    let history = [
        (BACK, Some(Icon::ArrowLeft), (!explorer.can_go_back()).then_some("There is no earlier view.")),
        (FORWARD, Some(Icon::ArrowRight), (!explorer.can_go_forward()).then_some("There is no later view.")),
    ];
    let places = [(CENTER, Some(Icon::Home), None), (FIT, None, None), (FRONTIER, Some(Icon::Flag), None)];
    let zoom = [(ZOOM_IN, Some(Icon::Plus), None), (ZOOM_OUT, Some(Icon::Minus), None)];
    let groups: [(&str, Rect, &[Entry]); 3] =
        [("Earlier views", layout.history, &history), ("Places", layout.places, &places), ("Zoom", layout.zoom, &zoom)];
    for (name, rect, entries) in groups {
        if !is_clear(rect, taken) {
            continue;
        }
        taken.push(rect);
        control_plate(ui, rect, name);
        for (index, &(action, icon, obstacle)) in entries.iter().enumerate() {
            action.attach(button_at(ui, slot(rect, index), icon, action.label, obstacle), ui, cx);
        }
    }
}

/// The square of one of the buttons on a plate that is one button wide or one button high.
pub fn slot(plate: Rect, index: usize) -> Rect {
    let inner = plate.shrink(PADDING);
    let side = inner.size().min_elem();
    let direction = if inner.width() > inner.height() { Vec2::X } else { Vec2::Y };
    Rect::from_min_size(inner.min + direction * side * index as f32, Vec2::splat(side))
}

/// Shows a button that fills a square with an icon, or else with its name. It is disabled if there is an `obstacle`.
pub fn button_at(ui: &mut Ui, square: Rect, icon: Option<Icon>, name: &str, obstacle: Option<&str>) -> Response {
    let mut ui = ui.new_child(UiBuilder::new().scope_id(egui::Id::unique(("board button", name))).max_rect(square));
    ui.spacing_mut().interact_size = square.size();
    ui.spacing_mut().button_padding = Vec2::ZERO;
    let button = |ui: &mut Ui| match icon {
        Some(icon) => ui.add(icon_button(icon, name)),
        None => ui.place(square, Button::new(name).frame_when_inactive(false)),
    };
    add_unless(&mut ui, obstacle, button)
}
