//! Copying a link.

use egui::{Align2, Ui};

use super::widgets::labeled;
use super::{Pane, Request, UiContext};
use crate::formats::link;

/// Copies a link to the scene, or first asks where the web explorer is.
pub fn copy_link(_: &Ui, cx: &mut UiContext) {
    cx.visible.set_open(Pane::Link, cx.host.link_base.is_none());
    if let Some(base) = &cx.host.link_base {
        let text = link::address(base, &cx.explorer.linked_scene());
        cx.request(Request::Copy { text, what: "a link to this scene" });
    }
}

/// Shows the window that asks where the web explorer is. `base` is the text of its field.
pub fn ask_for_link_base(ui: &Ui, cx: &mut UiContext, base: &mut String) {
    cx.pane(ui, Pane::Link, "Copy link", Align2::CENTER_CENTER, |ui, cx| {
        ui.set_width(280.0);
        let field = egui::TextEdit::singleline(base).hint_text("https://example.org/knights/").char_limit(2000);
        labeled(ui, "The address of the web explorer", field);
        ui.weak("--link-base or KNIGHTS_LINK_BASE gives it in advance.");
        let copy = ui.add_enabled(!base.trim().is_empty(), egui::Button::new("Copy"));
        if copy.on_hover_text("Put the link on the clipboard").clicked() {
            cx.host.link_base = Some(base.clone());
            copy_link(ui, cx);
        }
    });
}
