//! The players' cards and the movement editor.

use super::*;

#[test]
fn a_recolor_while_paused_redraws_without_replaying() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    let board = window.explorer().shown().board.version();
    let palette = window.explorer().palette();
    let swatch = window.rect_of("Color of Red");
    let shade = swatch.left_bottom() + vec2(120.0, 150.0);
    window.click("Color of Red").drag(shade, shade + vec2(10.0, 10.0)).settle();
    assert_ne!(window.explorer().palette().players[1], palette.players[1]);
    assert_eq!(window.explorer().palette().players[0], palette.players[0]);
    assert_eq!(window.explorer().shown().board.version(), board);
}

#[test]
fn colors_can_be_added_reordered_and_removed_but_not_the_last() {
    let mut window = TestWindow::new("wazir ferz", 5000);
    window.click("Add color").settle().assert_shows("wazir ferz knight", 5000);
    window.click("Let Cyan move earlier").settle().assert_shows("wazir knight ferz", 5000);
    window.click("Let Black move later").settle().assert_shows("knight wazir ferz", 5000);
    window.click("Remove Black").click("Remove Red").click("Remove Cyan").settle().assert_shows("knight", 5000);
    assert!(window.0.get_by_label("Remove Cyan").accesskit_node().is_disabled());
    assert!(window.point_at("Remove Cyan").says("needs at least one color"));
    assert!(window.says("fills the board solid"));
}

#[test]
fn cooperation_and_the_matrix_say_who_avoids_whom() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    window.click_nth("Cooperate with same color", 1).settle().assert_shows("knight knight:avoid=all", 5000);
    window.click("Who avoids whom…").click("Red avoids cells that Black attacks");
    window.settle().assert_shows("knight knight:avoid=2", 5000);
    assert!(window.point_at("Red avoids cells that Black attacks").says("Red may take cells that Black attacks."));
}

#[test]
fn four_symmetric_clicks_make_a_knight_and_a_piece_with_no_leaps_still_plays() {
    let mut window = TestWindow::new("wazir ferz", 5000);
    window.click("Edit movement…").click("Clear").settle().assert_shows("none ferz", 5000);
    assert_eq!(window.0.get_all_by_label_contains("Leap ").count(), 9 * 9 - 1);
    window.click("Leap 1,2").click("Leap 2,1").click("Leap -1,2").click("Leap -2,1");
    window.settle().assert_shows("knight ferz", 5000);
    assert!(window.says("Black: knight"));
}

#[test]
fn the_editor_has_one_way_leaps_eight_ways_named_pieces_and_larger_grids() {
    let mut window = TestWindow::new("wazir none", 5000);
    window.click_nth("Edit movement…", 1).click("Symmetric");
    assert!(window.rect_of("Leap 2,-1").top() > window.rect_of("Leap 2,1").top());
    window.click("Leap 2,-1").settle().assert_shows("wazir @2,-1", 5000);
    window.click("Named pieces").click("camel").settle().assert_shows("wazir camel", 5000);
    window.click("Grid size").click("17 × 17").click("All eight ways").click("Leap 7,-2").click("Leap 3,1");
    window.settle().assert_shows("wazir 2,7", 5000);
    window.click("Close").click("Edit movement…").click("Clear").click("Bishop's lines");
    window.settle().assert_shows("bishop 2,7", 5000);
}

#[test]
fn an_edit_while_running_takes_effect() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    window.slide("Budget / frame", 0.3).click("Auto-run").click("Add color");
    window.0.run_steps(40);
    let pieces = window.explorer().shown().pieces();
    assert!(window.explorer().is_running() && pieces > 5000);
    window.explorer().assert_shows("3xknight", pieces);
}

#[test]
fn a_burst_of_edits_equals_a_fresh_run_and_can_be_undone_and_redone() {
    let mut window = TestWindow::new(KNIGHTS, 2_000_000);
    let camera = window.explorer().camera();
    let last = "knight:avoid=all knight knight";
    window.click("Add color").click("Mutate").click("Undo");
    window.click("Add color").click("Black: knight").click("Cooperate with same color").click("Remove Red");
    window.settle().assert_shows(last, 2_000_000);
    assert_eq!(window.explorer().camera(), camera);
    (0..4).for_each(|_| _ = window.press(Modifiers::COMMAND, Key::Z));
    window.settle().assert_shows(KNIGHTS, 2_000_000);
    assert!(window.0.get_by_label("Undo").accesskit_node().is_disabled());
    window.click("Redo").click("Redo");
    window.press(Modifiers::COMMAND, Key::Y).press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    window.settle().assert_shows(last, 2_000_000);
}

#[test]
fn a_double_click_removes_one_player() {
    let mut window = TestWindow::new("wazir ferz knight", 500);
    let pos = window.rect_of("Remove Black").center();
    for (index, pressed) in (0..).zip([true, false, true, false]) {
        let input = window.0.input_mut();
        input.time = Some(1000.0 + 0.2 * f64::from(index));
        input.events.extend([Event::PointerMoved(pos), primary(pos, pressed)]);
        window.0.step();
    }
    window.settle().assert_shows("ferz knight", 500);
}

#[test]
fn with_many_players_each_is_one_line_until_it_is_opened() {
    let mut window = TestWindow::new("wazir ferz knight zebra camel", 500);
    assert!(!window.says("Edit movement…"));
    window.click("Cyan: knight").click("Let Cyan move earlier").click("Cooperate with same color");
    window.settle().assert_shows("wazir knight:avoid=all ferz zebra camel", 500);
    assert!(!window.click("Cyan: knight").says("Edit movement…"));
}

#[test]
fn the_largest_grid_and_its_pane_shrink_again() {
    let mut window = TestWindow::new("knight 1,30", 500);
    let board_width = |window: &TestWindow| window.rect_of("Board").width();
    let beside_small_grid = board_width(window.click("Edit movement…"));
    assert!(board_width(window.click_nth("Edit movement…", 1)) < beside_small_grid);
    window.click("Clear");
    assert_eq!((board_width(&window), window.0.get_all_by_label_contains("Leap ").count()), (beside_small_grid, 80));
}

#[test]
fn a_field_applies_once_and_a_refused_text_changes_nothing() {
    const BEFORE: &str = "knight zebra --turns 1,2,2";
    let mut window = TestWindow::new(BEFORE, 500);
    let type_slowly = |window: &mut TestWindow, text: &str| {
        for letter in text.chars() {
            window.0.event(Event::Text(letter.into()));
            window.settle();
        }
    };
    type_slowly(window.click("Who avoids whom…").focus("Turn order"), "1,2,3");
    window.key(Key::Enter).settle().assert_shows(BEFORE, 500);
    assert!(window.says("names player 3") && window.text_in("Turn order") == "1,2,3");
    assert!(!window.key(Key::Escape).says("names player 3") && window.text_in("Turn order") == "1,2,2");

    // A click elsewhere applies the text too.
    type_slowly(window.focus("Turn order"), "2,1,1,2");
    window.drag(pos2(5.0, 5.0), pos2(5.0, 5.0)).settle().assert_shows("knight zebra --turns 2,1,1,2", 500);
    type_slowly(window.click("Color of Red").focus("Hex"), "123456");
    assert_eq!(window.key(Key::Enter).key(Key::Escape).explorer().rules().colors()[1], Color::hex(0x123456));
    window.click("Undo").click("Undo").settle().assert_shows(BEFORE, 500);
    assert!(!window.explorer().history.can_undo());
}
