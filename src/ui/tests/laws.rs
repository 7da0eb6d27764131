//! A game with a law, and one without.

use super::*;
use crate::explorer::Navigation;
use crate::simulation::LawStatus;

const FAR: u64 = 100_000_000_000_000_000;

/// A window with laws in use, once the search for one has ended.
fn window_on(rules: &str, pieces: u64) -> TestWindow {
    TestWindow::on(Explorer::with_law(rules, pieces))
}

#[test]
fn the_badge_opens_the_statement_and_the_timeline_reaches_any_single_piece() {
    let mut window = window_on("ferz zebra", 1000);
    window.click("Proved forever");
    assert!(window.says("Its period is 3"));
    window.click("Outline the walls").click("Copy");
    assert!(window.0.state().copied[0].starts_with("In the game \"ferz zebra\""));

    assert_eq!(window.slide("Timeline", 1.0).settle().shown().pieces(), FAR);
    let cell = window.explorer().shown().next_cells[0];
    assert_eq!(window.click("Step 1").settle().shown().pieces(), FAR + 1);
    let center = window.apply(Navigation::GoTo(cell).into()).explorer().camera().center;
    window.key(Key::Escape).point_at_cell(center.x, center.y);
    assert!(window.says("since turn 100,000,000,000,000,001"));

    assert_eq!(window.apply(Command::Run(false)).explorer().shown().pieces(), FAR + 1);
    window.apply(Command::Seek(777)).explorer().assert_shows("ferz zebra", 777);
}

#[test]
fn the_statement_on_hexagons_has_the_counts_and_the_places_of_the_walls() {
    let mut window = window_on("king king --board hex", 1000);
    window.click("Proved forever").click("Copy");
    assert!(window.says("2 straight walls") && window.says("pieces inside ring") && window.says("Wall at 270°"));
    assert!(window.0.state().copied[0].contains("wall\t90°\t2x + y = −2 to 1, repeating by (−1, 2)"));
}

#[test]
fn a_scene_opens_far_out_and_a_goal_past_the_last_cell_stops_there() {
    let mut window = window_on("knight:avoid=all", FAR);
    assert_eq!(window.explorer().shown().pieces(), FAR);
    let most = window.apply(Command::Seek(10 * FAR)).explorer().law().unwrap().most_pieces();
    assert!(window.explorer().pieces() == most && window.says("cell 10^18"));
}

#[test]
fn another_game_does_not_keep_the_badge_and_cannot_go_as_far() {
    let mut window = window_on("ferz zebra", 1000);
    window.0.state_mut().explorer.apply(Command::Edit("queen knight".parse().unwrap()));
    while matches!(window.settle().law_status(), LawStatus::Looking) {}
    assert!(!window.says("Proved forever"));
    window.apply(Command::Seek(FAR)).explorer().assert_shows("queen knight", 1000);
    assert!(window.says("10^15 pieces without a proved law"));
}

#[test]
fn a_search_for_a_far_goal_is_announced_and_ends_when_that_is_given_up() {
    let mut window = window_on("3xknight", 1000);
    window.0.state_mut().explorer.apply(Command::Seek(FAR));
    window.0.run_steps(5);
    assert!(window.says("Looking for one"));
    window.apply(Command::Run(false));
    assert!(matches!(window.explorer().law_status(), LawStatus::Unproved(Some(_))));
}

#[test]
fn a_game_that_is_saved_after_a_jump_opens_as_far_on() {
    let mut window = window_on("ferz zebra", FAR);
    let mut other = window_on("queen knight", 10);
    other.apply(window.0.state_mut().explorer.reopening());
    assert_eq!(other.settle().shown().board.census().tallies(), window.explorer().shown().board.census().tallies());
}

#[test]
fn a_click_on_the_timeline_gives_the_count_that_is_written_there() {
    let mut window = window_on("ferz zebra", FAR);
    let timeline = |window: &TestWindow| window.rect_of("Timeline");
    let before = timeline(&window);
    assert_eq!(window.slide("Timeline", 6.0 / 17.0).settle().pieces(), 1_000_000);
    assert_eq!(timeline(&window), before);
    assert_eq!(timeline(window.click("Edit movement…")), before);
    assert_eq!(timeline(window.slide("Budget / frame", 0.0).click("Auto-run")), before);
}
