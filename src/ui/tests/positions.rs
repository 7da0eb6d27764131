//! Keeps `tests/positions.json` true. The tests of the real window and of the web page click and look where it says.

use serde_json::{Value, json};

use super::*;

/// A screen's name and least size, and its controls. A control is named by the clicks that lead to it.
const SCREENS: [(&str, [f32; 2], &[&str]); 3] = [
    (
        "window",
        [1280.0, 720.0],
        &[
            "Pieces",
            "Step 100k",
            "Share > Export picture… > Width",
            "Share > Export picture… > Export…",
            "Share > Export film… > Export…",
        ],
    ),
    (
        "page",
        [1100.0, 720.0],
        &[
            "Pieces",
            "Edit movement…",
            "Edit movement… > Leap 3,0",
            "Share",
            "Share > Copy link",
            "Share > Export picture… > Export…",
            "Steps and speed",
            "Steps and speed > Step 1M",
        ],
    ),
    ("phone", [390.0, 740.0], &["Pieces"]),
];

/// The harness leaves this margin around the panels.
const MARGIN: f32 = 8.0;

fn window_of(size: egui::Vec2) -> TestWindow {
    let mut window = TestWindow::new("knight zebra", 500);
    window.resize(size.x + 2.0 * MARGIN, size.y + 2.0 * MARGIN);
    window
}

fn find(size: egui::Vec2, path: &str) -> egui::Rect {
    let mut window = window_of(size);
    let mut labels: Vec<_> = path.split(" > ").collect();
    let last = labels.pop().unwrap();
    labels.into_iter().for_each(|label| _ = window.click(label));
    let mut controls = window.0.get_all_by_label(last).filter(|node| node.accesskit_node().role() != Role::Label);
    controls.next().unwrap().rect().translate(egui::Vec2::splat(-MARGIN))
}

/// Measures a screen. A stored position is kept for as long as it lies on its control.
fn measure(least_size: [f32; 2], controls: &[&str], stored: &Value) -> Value {
    // On a board of even size, cells of two pixels line up with the pixels.
    let size = egui::Vec2::from(least_size) + vec2(0.0, find(least_size.into(), "Board").height().round() % 2.0);
    let board = find(size, "Board");
    let position = |&path: &&str| {
        let rect = find(size, path);
        let stored = serde_json::from_value::<[f32; 2]>(stored["controls"][path].clone()).ok().map(Pos2::from);
        let pos = stored.filter(|&pos| rect.shrink(2.0).contains(pos)).unwrap_or(rect.center());
        (path.to_string(), json!([pos.x as u32, pos.y as u32]))
    };
    let [x, y, width, height] = [board.left(), board.top(), board.width(), board.height()].map(|at| at.round() as u32);
    json!({
        "size": { "width": size.x as u32, "height": size.y as u32 },
        "board": { "x": x, "y": y, "width": width, "height": height },
        "controls": controls.iter().map(position).collect::<Value>(),
    })
}

#[test]
fn the_stored_positions_are_those_of_the_layout() {
    let stored: Value = serde_json::from_str(include_str!("../../../tests/positions.json")).unwrap();
    let measured: Value =
        SCREENS.into_iter().map(|(name, size, controls)| (name, measure(size, controls, &stored[name]))).collect();
    assert!(measured == stored, "the layout has changed, so tests/positions.json should now be:\n{measured:#}");
}

#[test]
fn the_first_tab_stop_is_the_one_that_the_page_s_test_expects_to_hear() {
    let mut window = window_of(vec2(1100.0, 720.0));
    assert!(window.key(Key::Tab).0.get_by_label("Share").is_focused());
}
