//! Which keys reach the actions, on any layout.

use egui::{Event, Key, Modifiers, Popup, Ui};

use super::UiContext;
use super::action::Action;
use super::actions;
use crate::explorer::Command;

/// The keys that a focused button or slider needs.
const WIDGET_KEYS: [Key; 5] = [Key::Space, Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
/// The keys that, with Ctrl, paste, undo and redo within a field.
const FIELD_KEYS: [Key; 3] = [Key::V, Key::Y, Key::Z];

/// Performs the actions of this pass's keys and pastes, and leaves the other events to the widgets.
pub fn read(ui: &Ui, cx: &mut UiContext, is_typing: bool) {
    let is_for_widget = |key: Key, held: Modifiers| {
        if held.command {
            return is_typing && FIELD_KEYS.contains(&key);
        }
        // A field, a list or a menu takes all the plain keys, and handles Escape itself.
        is_typing || Popup::is_any_open(ui) || ui.egui_wants_keyboard_input() && WIDGET_KEYS.contains(&key)
    };
    let events = ui.input_mut(|input| std::mem::take(&mut input.events));
    let mut others = Vec::new();
    for (index, event) in events.iter().enumerate() {
        let action = match *event {
            Event::Paste(ref text) if !is_typing => {
                cx.send(Command::from_pasted_text(text));
                continue;
            }
            Event::Key { key, physical_key, pressed: true, modifiers, .. } if !is_for_widget(key, modifiers) => {
                let shortcut = interpret(key, physical_key, modifiers, events.get(index + 1));
                shortcut.and_then(|(key, modifiers)| action_for(key, modifiers))
            }
            _ => None,
        };
        match action {
            Some(action) => action.perform(ui, cx),
            None => others.push(event.clone()),
        }
    }
    ui.input_mut(|input| input.events = others);
}

/// Whether a key has an action on a page, with just these modifiers. The key that quits is left to the browser.
#[cfg(target_family = "wasm")]
pub fn is_shortcut(key: Key, modifiers: Modifiers) -> bool {
    action_for(key, modifiers).is_some_and(|action| action.label != actions::QUIT.label)
}

fn action_for(key: Key, held: Modifiers) -> Option<Action> {
    // On a Mac, Ctrl is a modifier of its own beside Cmd.
    let has_stray_ctrl = held.ctrl && (held.mac_cmd || !held.command);
    let is_its_key = |shortcut: &egui::KeyboardShortcut| {
        shortcut.logical_key == key && held.matches_exact(shortcut.modifiers) && !has_stray_ctrl
    };
    actions::groups().into_iter().flat_map(|(_, actions)| actions).find(|action| action.keys.iter().any(is_its_key))
}

/// The key and the modifiers that a press stands for. `next` may be the text that it typed.
fn interpret(key: Key, physical_key: Option<Key>, held: Modifiers, next: Option<&Event>) -> Option<(Key, Modifiers)> {
    const STEP_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
    let typed = if let Some(Event::Text(text)) = next { Some(text.as_str()) } else { None };
    let is_symbol = typed.is_some_and(|text| !text.contains(|letter: char| letter.is_alphabetic() || letter == ' '));
    if held == Modifiers::SHIFT && is_symbol {
        // Shift is part of `?` and `+`, and on AZERTY of the digits.
        return Some((Key::from_name(typed?)?, Modifiers::NONE));
    }
    match physical_key {
        // AZERTY and others have symbols in the places of the digits.
        Some(digit) if held.is_none() && is_symbol && STEP_KEYS.contains(&digit) => Some((digit, held)),
        _ => Some((key, held)),
    }
}
