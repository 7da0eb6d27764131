//! The menus Share and File, and the sidebar's footer.

use egui::{Align, Button, Layout, Popup, Response, Ui};

use super::action::Action;
use super::icons::Icon;
use super::theme::GAP;
use super::widgets::{icon_button, is_phone};
use super::{UiContext, actions};

pub fn share(ui: &mut Ui, cx: &mut UiContext, has_label: bool) {
    let button = if has_label { ui.button((Icon::Share, "Share")) } else { ui.add(icon_button(Icon::Share, "Share")) };
    menu(button, "Copy a link, or export a picture or a film", cx, &[&actions::COPIES, &actions::EXPORTS]);
}

pub fn footer(ui: &mut Ui, cx: &mut UiContext) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let file = ui.add(Button::new((Icon::Folder, "File")).frame_when_inactive(false));
        menu(file, "Open and save", cx, &[&actions::FILES, quit(cx)]);
        actions::HELP.attach(ui.add(Button::new((Icon::HelpCircle, "Help")).frame_when_inactive(false)), ui, cx);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (action, icon) in [(actions::PANEL, Icon::Sidebar), (actions::FULL_SCREEN, Icon::FullScreen)] {
                action.attach(ui.add(icon_button(icon, action.label)), ui, cx);
            }
        });
    });
}

/// Shows the one menu that stands for the footer on a phone.
pub fn all_in_one(ui: &mut Ui, cx: &mut UiContext) {
    let window = [actions::FULL_SCREEN, actions::PANEL, actions::HELP];
    menu(ui.add(icon_button(Icon::Menu, "Menu")), "Files and help", cx, &[&actions::FILES, &window, quit(cx)]);
}

fn quit(cx: &UiContext) -> &'static [Action] {
    if cx.host.can_quit { &[actions::QUIT] } else { &[] }
}

fn menu(button: Response, hint: &str, cx: &mut UiContext, groups: &[&[Action]]) {
    Popup::menu(&button).gap(4.0).show(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = GAP;
        for (index, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|action| item(ui, cx, action));
        }
    });
    button.on_hover_text(hint);
}

/// Shows an action as a row with its key, which a phone does not have.
pub fn item(ui: &mut Ui, cx: &mut UiContext, action: &Action) {
    let key = if is_phone(ui) { String::new() } else { action.key_name(ui) };
    let row = Button::new(action.label).shortcut_text(key).frame_when_inactive(false);
    let row = ui.add(row).accessible_name(action.label);
    if row.on_hover_text(action.hint).clicked() {
        action.perform(ui, cx);
    }
}
