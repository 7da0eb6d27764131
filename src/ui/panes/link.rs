//! Copying a link, which needs the address of the web explorer.

use std::convert::Infallible;

use egui::Ui;

use crate::formats::link;
use crate::ui::field::Field;
use crate::ui::visibility::Pane;
use crate::ui::{Request, UiContext, actions};

/// Copies a link to the scene, or first asks where the web explorer is.
pub fn copy_link(_: &Ui, cx: &mut UiContext) {
    let Some(base) = &cx.host.link_base else { return cx.visible.toggle(Pane::Link) };
    let text = link::address(base, &cx.explorer.linked_scene());
    cx.request(Request::Copy { text, what: "a link to this scene" });
    cx.visible.pane.take_if(|&mut pane| pane == Pane::Link);
}

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    ui.label(
        "A link opens this scene in the web explorer. Type the address at which that is published, and press Enter.",
    );
    let name = "The address of the web explorer";
    let hint = "Such as https://example.org/knights/";
    let field = Field { name, value: String::new(), width: ui.available_width(), hint, unit: "" };
    let typed = field.show(ui, |text| Ok::<_, Infallible>(text.trim().to_owned()));
    if let Some(base) = typed.filter(|base| !base.is_empty()) {
        cx.host.link_base = Some(base);
        copy_link(ui, cx);
    }
    ui.weak("--link-base or KNIGHTS_LINK_BASE gives it in advance. A command line needs no address.");
    actions::COPY_COMMAND.button(ui, cx);
}
