//! Something that the user can do: its name, its keys, its effect, and the widgets that perform it.

use egui::{Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::UiContext;
use super::widgets::checkbox;

#[derive(Clone, Copy)]
pub struct Action {
    pub label: &'static str,
    /// The tooltip's description of the action.
    pub hint: &'static str,
    /// The action's shortcuts, of which tooltips and the help show the first.
    pub keys: &'static [KeyboardShortcut],
    effect: Effect,
}

type Effect = fn(&Ui, &mut UiContext);

pub const fn action(label: &'static str, keys: &'static [KeyboardShortcut], effect: Effect) -> Action {
    Action { label, hint: label, keys, effect }
}

pub const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

pub const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

impl Action {
    /// Sets the tooltip, for an action that has a button or a checkbox.
    pub const fn with_hint(self, hint: &'static str) -> Action {
        Action { hint, ..self }
    }

    pub fn perform(&self, ui: &Ui, cx: &mut UiContext) {
        (self.effect)(ui, cx);
    }

    pub fn key_name(&self, ui: &Ui) -> String {
        ui.format_shortcut(&self.keys[0])
    }

    /// Makes a widget perform this action when clicked, and gives it the action's tooltip.
    pub fn attach(&self, response: Response, ui: &Ui, cx: &mut UiContext) {
        let tooltip = |ui: &mut Ui| _ = ui.label(format!("{}\nKey: {}", self.hint, self.key_name(ui)));
        if response.on_hover_ui(tooltip).clicked() {
            self.perform(ui, cx);
        }
    }

    pub fn button(&self, ui: &mut Ui, cx: &mut UiContext) {
        self.attach(ui.button(self.label), ui, cx);
    }

    pub fn checkbox(&self, mut checked: bool, ui: &mut Ui, cx: &mut UiContext) {
        self.attach(ui.add(checkbox(&mut checked, self.label)), ui, cx);
    }
}
