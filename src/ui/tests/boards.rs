//! Other boards, sparing and the turn order.

use super::*;

#[test]
fn a_board_is_chosen_from_its_picture_and_the_game_replays_on_it() {
    let mut window = TestWindow::new("knight @1,3", 5000);
    for cell_order in crate::geometry::CellOrder::ALL.into_iter().rev() {
        window.click(tabs::board_title(cell_order));
        let explorer = window.settle();
        explorer.assert_shows(&format!("knight @1,3 --board {}", cell_order.name()), 5000);
        let camera = explorer.camera();
        let bounds = explorer.shown().board.census().bounds();
        let shown = bounds.size() * camera.scale / camera.size.as_dvec2();
        assert!((0.9..1.0).contains(&shown.max_element()) && camera.center == bounds.middle(), "{cell_order:?}");
    }
    window.click("Undo").settle().assert_shows("knight @1,3 --board hex", 5000);
}

#[test]
fn the_structure_is_shown_on_every_board_that_has_rings() {
    let mut window = TestWindow::new("knight knight --board antidiagonal", 100_000);
    assert!(window.click("Study").click("Structure").says("0° to 90°: Black and Red, repeating in 16 cells"));
    let mut window = TestWindow::new("knight knight --board hilbert", 100);
    assert!(window.click("Study").click("Structure").says("the Hilbert curve has none"));
}

#[test]
fn a_leap_that_is_too_long_for_hexagons_keeps_the_board() {
    let mut window = TestWindow::new("20,21 knight", 100);
    window.click("Hexagons").settle().assert_shows("20,21 knight", 100);
    assert!(window.says("the limit is 32 steps"));
}

#[test]
fn the_hexagon_under_the_pointer_is_the_one_that_is_explained() {
    let mut window = TestWindow::new("knight knight --board hex", 20);
    // As axial coordinates these round to (0, 0), but they lie in two other hexagons.
    window.point_at_cell(0.45, 0.3);
    assert!(window.says("Cell 6 at (1, 0)"));
    window.point_at_cell(-0.3, -0.45);
    assert!(window.says("Cell 4 at (0, -1)"));
}

#[test]
fn there_is_no_cell_beyond_the_edge_of_a_bounded_board() {
    let mut window = TestWindow::new("knight knight --board quadrant", 20);
    window.point_at_cell(-1.0, 2.0);
    assert!(!window.says("Cell "));
    assert!(window.key(Key::G).enter("-1,2").says("off the board"));
}

#[test]
fn the_editor_of_a_game_on_hexagons_has_hexagons() {
    let mut window = TestWindow::new("none ferz --board hex", 500);
    window.click("Edit movement…");
    assert_eq!(window.0.get_all_by_label_contains("Leap ").count(), 60);
    let [right, up] = ["Leap 1,0", "Leap 0,1"].map(|label| window.rect_of(label));
    assert!((right.center().x - up.center().x - right.width() / 2.0).abs() < 0.5);
    window.click("All twelve ways").click("Leap 3,-1").click("Nightrider's lines");
    window.settle().assert_shows("nightrider+knight ferz --board hex", 500);
}

#[test]
fn sparing_and_the_turn_order_sit_with_who_avoids_whom() {
    let mut window = TestWindow::new("knight zebra", 5000);
    assert!(!window.says("Turn order") && !window.says("refuses to attack"));
    window.click("Who avoids whom…").click("Red refuses to attack Black's pieces");
    window.settle().assert_shows("knight zebra:spare=1", 5000);
    window.focus("Turn order").enter("1,2,2").settle().assert_shows("knight zebra:spare=1 --turns 1,2,2", 5000);
    assert!(window.says("3,333"));
}
