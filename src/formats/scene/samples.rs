//! Scenes for the tests.

use super::Scene;
use crate::game::{Color, Goal, Rules};
use crate::picture::Framing;

/// The scene of the files in `tests/samples`. Options that they lack have their defaults.
pub fn sample() -> Scene {
    let players = "knight:color=white knight+wazir:avoid=all:color=d62828 @2,-1:avoid=1,3:color=16b3cf";
    let mut scene = Scene::from(players.parse::<Rules>().unwrap());
    scene.goal = Some(Goal::Pieces(5000));
    scene.background = Color::hex(0x101820);
    scene.view.center = Some((3.0, -4.5).into());
    scene.view.scale = Some(0.5);
    scene.view.size = Some((41, 31).into());
    scene
}

/// A scene with no field at its default, so that a field without an option fails the tests of round trips.
pub fn unusual() -> Scene {
    Scene {
        rules: "@1,2:avoid=2:spare=1:color=teal queen+3,5:avoid=none --board hex --turns 2,1,2".parse().unwrap(),
        goal: Some(Goal::Cells(1_234_567)),
        background: Color::hex(0x000080),
        // Transparency would hide the background's color, and has a test of its own.
        is_transparent: false,
        look: Some(crate::picture::Look::Vivid),
        has_figures: true,
        is_unrolled: true,
        fills: true,
        has_labels: true,
        has_walls: true,
        view: Framing { center: Some((-7.25, 1e6).into()), scale: Some(1.0 / 3.0), size: Some((1920, 1080).into()) },
    }
}

/// What a scene's command line keeps of it. The explorer takes neither a size nor the options of a print.
pub fn explored(scene: &Scene) -> Scene {
    let view = Framing { size: None, ..scene.view };
    Scene { view, fills: false, has_figures: false, has_labels: false, has_walls: false, ..scene.clone() }
}
