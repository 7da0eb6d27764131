//! The actions that move the view.

use egui::Key;
use glam::DVec2;

use super::search;
use crate::explorer::Navigation;
use crate::ui::UiContext;
use crate::ui::actions::{Action, action, key};

pub const CENTER: Action = action("Center view", &[key(Key::Home)], |_, cx| cx.send(Navigation::Center.into()))
    .with_hint("Return to the centre, and follow the board as it grows");
pub const FIT: Action = action("Fit", &[key(Key::F)], |_, cx| cx.send(Navigation::Fit.into()))
    .with_hint("Show the whole board as it is now");
const GO_TO: Action = action("Go to cell…", &[key(Key::G)], |ui, _| search::open(ui));
const ZOOM_IN: Action = action("Zoom in", &[key(Key::Plus), key(Key::Equals)], |_, cx| zoom(cx, 1.5));
const ZOOM_OUT: Action = action("Zoom out", &[key(Key::Minus)], |_, cx| zoom(cx, 1.0 / 1.5));
const PANS: [Action; 4] = [
    action("Pan left", &[key(Key::ArrowLeft)], |_, cx| pan(cx, DVec2::X)),
    action("Pan right", &[key(Key::ArrowRight)], |_, cx| pan(cx, DVec2::NEG_X)),
    action("Pan up", &[key(Key::ArrowUp)], |_, cx| pan(cx, DVec2::Y)),
    action("Pan down", &[key(Key::ArrowDown)], |_, cx| pan(cx, DVec2::NEG_Y)),
];

/// The actions under the help's heading "Look around".
pub fn all() -> Vec<Action> {
    [&[CENTER, FIT, GO_TO, ZOOM_IN, ZOOM_OUT][..], &PANS].concat()
}

fn zoom(cx: &mut UiContext, factor: f64) {
    cx.send(Navigation::Zoom { factor, anchor: cx.explorer.camera().size.as_dvec2() / 2.0 }.into());
}

fn pan(cx: &mut UiContext, direction: DVec2) {
    cx.send(Navigation::Pan(direction * f64::from(cx.explorer.camera().size.min_element() / 12)).into());
}
