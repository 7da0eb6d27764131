//! The rules in two sentences, and every action with its key.

use egui::{Align, Layout, Ui};

use crate::ui::widgets::section;
use crate::ui::{UiContext, actions, menus};

const RULES: &str = "Cells are numbered along a path, such as a spiral. The colors take turns, and each puts a piece \
    on the lowest empty cell that no enemy attacks.";
const HANDLING: &str =
    "Drag to pan, and scroll or pinch to zoom. Point at a cell, or tap it, to see why it is as it is.";

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    ui.label(RULES);
    ui.label(HANDLING);
    for (heading, actions) in actions::groups() {
        section(ui, heading);
        // Each row is a button, so that no action needs a keyboard.
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for action in actions {
                menus::item(ui, cx, &action);
            }
        });
    }
}
