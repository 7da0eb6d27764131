//! The actions that move the view.

use egui::{Key, KeyboardShortcut, Modifiers};
use glam::DVec2;

use super::search;
use crate::explorer::Navigation;
use crate::ui::UiContext;
use crate::ui::action::{Action, action, key};

/// A browser keeps Alt with an arrow, and the mouse's extra buttons, for its own Back and Forward.
pub const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");
const BACK_KEYS: &[KeyboardShortcut] = &[KeyboardShortcut::new(Modifiers::ALT, Key::ArrowLeft), key(Key::Backspace)];
const FORWARD_KEYS: &[KeyboardShortcut] =
    &[KeyboardShortcut::new(Modifiers::ALT, Key::ArrowRight), KeyboardShortcut::new(Modifiers::SHIFT, Key::Backspace)];

/// The factor by which a button, a key or a double click zooms.
pub const ZOOM_STEP: f64 = 2.0;

pub const CENTER: Action = action("Center view", &[key(Key::Home)], |_, cx| cx.send(Navigation::Center))
    .with_hint("Center view: return to the center, and follow the board as it grows");
pub const FIT: Action =
    action("Fit", &[key(Key::F)], |_, cx| cx.send(Navigation::Fit)).with_hint("Fit: show the whole board as it is now");
pub const FRONTIER: Action = action("Go to the frontier", &[key(Key::End)], |_, cx| cx.send(Navigation::GoToFrontier))
    .with_hint("Go to the frontier, where the next piece will be placed");
pub const GO_TO: Action =
    action("Go to cell", &[key(Key::G)], |ui, _| search::open(ui)).with_hint("Go to a cell, by its number or its X,Y");
pub const BACK: Action = action("Back", without_browser_keys(BACK_KEYS), |_, cx| cx.send(Navigation::Back))
    .with_hint("Back to the previous view");
pub const FORWARD: Action = action("Forward", without_browser_keys(FORWARD_KEYS), |_, cx| cx.send(Navigation::Forward))
    .with_hint("Forward to the next view");
pub const ZOOM_IN: Action = action("Zoom in", &[key(Key::Plus), key(Key::Equals)], |_, cx| zoom(cx, ZOOM_STEP));
pub const ZOOM_OUT: Action = action("Zoom out", &[key(Key::Minus)], |_, cx| zoom(cx, ZOOM_STEP.recip()));
const PANS: [Action; 4] = [
    action("Pan left", &[key(Key::ArrowLeft)], |_, cx| pan(cx, DVec2::X)),
    action("Pan right", &[key(Key::ArrowRight)], |_, cx| pan(cx, DVec2::NEG_X)),
    action("Pan up", &[key(Key::ArrowUp)], |_, cx| pan(cx, DVec2::Y)),
    action("Pan down", &[key(Key::ArrowDown)], |_, cx| pan(cx, DVec2::NEG_Y)),
];

/// The actions under the help's heading "Look around".
pub fn all() -> Vec<Action> {
    [&[CENTER, FIT, FRONTIER, GO_TO, BACK, FORWARD, ZOOM_IN, ZOOM_OUT][..], &PANS].concat()
}

/// Leaves out the first of some keys in a browser, which has its own use for it.
const fn without_browser_keys(keys: &'static [KeyboardShortcut]) -> &'static [KeyboardShortcut] {
    keys.split_at(IS_IN_BROWSER as usize).1
}

fn zoom(cx: &mut UiContext, factor: f64) {
    cx.send(Navigation::ZoomSmoothly { factor, anchor: cx.explorer.camera().size.as_dvec2() / 2.0 });
}

fn pan(cx: &mut UiContext, direction: DVec2) {
    cx.send(Navigation::Pan(direction * f64::from(cx.explorer.camera().size.min_element() / 12)));
}
