//! The panels as a user meets them: widgets are found by their labels, and the clock is mocked.

mod board;
mod boards;
mod editing;
mod first_minutes;
mod harness;
mod keys;
mod laws;
mod layout;
mod positions;
mod screens;

use egui::{Event, Key, Modifiers, Pos2, Role, TouchPhase, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::explorer::tests::scene;
use crate::explorer::{Command, Notice};
use crate::game::{Color, Goal};
use harness::{TestWindow, finger, mouse_button, primary, wheel};

const KNIGHTS: &str = "knight knight";

#[test]
fn each_step_places_its_number_of_pieces_and_the_rows_count_them() {
    let mut window = TestWindow::new(KNIGHTS, 0);
    let mut total = 0;
    for (label, pieces) in
        [("1", 1), ("1k", 1000), ("10k", 10_000), ("100k", 100_000), ("1M", 1_000_000), ("10M", 10_000_000)]
    {
        total += pieces;
        assert_eq!(window.click(&format!("Step {label}")).settle().shown().pieces(), total);
    }
    assert!(window.says("5,555,501") && window.says("5,555,500") && window.text_in("Pieces") == "11,111,001");
}

#[test]
fn reset_clears_the_board_and_keeps_colors_and_leapers() {
    let rules = "zebra:color=teal camel:color=gold";
    let mut window = TestWindow::new(rules, 5000);
    window.click("Reset").settle().assert_shows(rules, 0);
    assert_eq!(window.explorer().rules(), &rules.parse().unwrap());
}

#[test]
fn center_view_undoes_a_drag_and_a_zoom() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    let home = window.explorer().camera();
    window.drag(pos2(700.0, 400.0), pos2(800.0, 450.0));
    let moved = window.explorer().camera().pixel_of(home.center) - home.pixel_of(home.center);
    assert!(moved.distance(glam::dvec2(100.0, 50.0)) < 0.01);
    window.key(Key::Plus);
    assert!(window.explorer().camera().scale > home.scale);
    assert_eq!(window.click("Center view").settle().camera(), home);
}

#[test]
fn auto_run_places_the_budget_each_frame() {
    let mut window = TestWindow::new(KNIGHTS, 0);
    assert_eq!(window.slide("Budget / frame", 1.0).explorer().budget(), None);
    assert!((5000..20_000).contains(&window.slide("Budget / frame", 0.5).explorer().budget().unwrap()));
    assert_eq!(window.slide("Budget / frame", 0.0).explorer().budget(), Some(1));
    let before = window.click("Auto-run").explorer().shown().pieces();
    window.0.run_steps(10);
    assert_eq!(window.explorer().shown().pieces(), before + 10);
    assert!(!window.click("Pause").settle().is_running());
}

#[test]
fn the_timeline_goes_both_ways_and_typing_in_it_triggers_no_key() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    window.slide("Timeline", 5.0 / 9.0).settle().assert_shows(KNIGHTS, 100_000);
    window.slide("Timeline", 4.0 / 9.0).settle().assert_shows(KNIGHTS, 10_000);
    for (text, pieces) in [("2.5k", 2500), ("lots", 2500)] {
        window.focus("Pieces").key(Key::R).enter(text).settle().assert_shows(KNIGHTS, pieces);
    }
    assert!(window.says("\"lots\" is not a count"));
}

#[test]
fn the_gallery_mutate_and_surprise_change_the_game() {
    let mut window = TestWindow::new(KNIGHTS, 50_000);
    window.click("Gallery").0.run_steps(10);
    window.0.get_by_role_and_label(Role::Button, "Four knights").click();
    window.settle().assert_shows("4xknight", 4_000_000);
    assert!(window.says("A396116") && window.says("Wedges fan out"));
    window.click("Game");
    for label in ["Mutate", "Surprise me"] {
        let before = window.explorer().rules().clone();
        assert!(window.click(label).settle().rules().mechanics() != before.mechanics());
    }
    window.key(Key::U);
    assert_eq!(window.explorer().rules().colors()[1], Color::hex(0xe69f00));
}

#[test]
fn pointing_at_a_cell_explains_it() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    window.point_at_cell(-1.0, 1.0);
    assert!(window.says("Cell 4 at (-1, 1)") && window.says("Red (knight), since turn 6"));
    window.point_at_cell(-2.0, 0.0);
    assert!(window.says("Empty forever") && window.says("Black is kept out by Red on cell 3"));
}

#[test]
fn go_to_finds_a_cell_by_number_or_coordinates() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    for (text, center) in [("1e6", (-500.0, 500.0)), ("7, -9", (7.0, -9.0))] {
        assert_eq!(window.key(Key::G).enter(text).settle().camera().center, center.into());
    }
    assert!(window.key(Key::G).enter("there").says("may also be written X,Y"));
}

#[test]
fn files_and_the_last_scene_are_within_reach() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    window.click("File").click("Save scene…").press(Modifiers::COMMAND, Key::O);
    assert_eq!(window.0.state().requests, [FileRequest::SaveScene, FileRequest::Open].map(Request::File));
    assert!(window.key(Key::C).0.state().copied[0].starts_with("knights knight knight --pieces 100"));

    window.change(|app| app.host.last_scene = Some(scene("camel zebra", Goal::Pieces(77))));
    window.click("Reopen").settle().assert_shows("camel zebra", 77);
}

#[test]
fn no_key_has_two_meanings_and_the_help_lists_them_all() {
    let actions: Vec<_> = actions::groups().into_iter().flat_map(|(_, actions)| actions).collect();
    let keys: Vec<_> = actions.iter().flat_map(|action| action.keys).collect();
    assert!(keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key)));
    let mut window = TestWindow::new(KNIGHTS, 100);
    assert!(!window.key(Key::H).says("Budget / frame"));
    window.key(Key::F1);
    assert!(actions.iter().all(|action| window.0.query_all_by_role_and_label(Role::Button, action.label).count() > 0));
}

#[test]
fn copy_link_asks_for_an_address_once() {
    let mut window = TestWindow::new("knight zebra", 100);
    window.key(Key::I).focus("The address of the web explorer").enter("https://example.org/k/");
    window.key(Key::I);
    let [first, second] = &window.0.state().copied[..] else { panic!("{:?}", window.0.state().copied) };
    assert!(first == second && first == "https://example.org/k/#v=1&players=knight/zebra&pieces=100&look=vivid");
    assert_eq!(crate::formats::link::read(first), Ok(window.explorer().linked_scene()));
}

#[test]
fn the_structure_of_a_paused_game_is_shown() {
    let mut window = TestWindow::new(KNIGHTS, 1000);
    assert!(window.click("Study").click("Structure").says("too small to tell"));
    window.click("Step 1M").settle();
    assert!(window.says("Solid territories") && window.says("solid Red"));
}

#[test]
fn the_way_of_drawing_is_one_choice_beside_what_came_of_it() {
    use crate::picture::Draw;

    let mut window = TestWindow::new(KNIGHTS, 5000);
    window.click("GPU");
    let draws = [Some(Draw::Gather), Some(Draw::Splats), Some(Draw::EveryPiece), None];
    for (label, draw) in ["Gather", "Splats", "Every piece", "Auto"].into_iter().zip(draws) {
        assert_eq!(window.click(label).explorer().style().draw, draw);
    }
    for (method, text) in [(DrawMethod::Splats(2_140_000), "2.14M splats"), (DrawMethod::Gathered, "gathered")] {
        window.change(|app| app.host.method = method);
        assert!(window.says(text));
    }
}

#[test]
fn the_benchmark_takes_the_window_and_ends_on_a_result_to_copy() {
    use crate::bench::Report;
    use crate::bench::gpu::Progress;

    let mut window = TestWindow::new(KNIGHTS, 5000);
    window.click("GPU").click("Benchmark");
    assert_eq!(window.0.state().requests, [Request::Benchmark]);
    window.0.state_mut().host.benchmark = Some(Benchmark::starting());
    window.key(Key::R).settle().assert_shows(KNIGHTS, 5000);
    let mut progress = Progress::default();
    progress.frames_per_second = Some(1234.4);
    progress.done = 0.4;
    window.change(|app| app.host.benchmark = Some(Benchmark::Running(progress)));
    assert!(window.says("1,234") && window.says("40%"));
    assert!(!window.says("Auto-run") && window.click("Cancel").says("Auto-run"));

    window.change(|app| app.host.benchmark = Some(Benchmark::starting()));
    let report: Report = serde_json::from_str(include_str!("../../../tests/samples/bench-v2.json")).unwrap();
    window.change(|app| app.host.benchmark = Some(Benchmark::Done(Box::new(report.labeled()))));
    assert!(window.says("Splats, close up") && window.says("software adapter"));
    let expected = "Knights\nScore: 2.12 (workload version 2, 1920x1080, quick), from 2.02 to 2.30\n\
                    Most pieces drawn one by one at 60 frames a second: fewer than 1,000\n\
                    Splats, whole board: 1.14 frames a second, 1% low 1.08\n\
                    Splats, close up: 7.18 frames a second, 1% low 5.88\n\
                    Gather, whole board: 8.86 frames a second, 1% low 8.29\n\
                    Every piece of 10M: 0.29 frames a second, 1% low 0.26\n\
                    GPU: llvmpipe (LLVM 15.0.6, 256 bits) on vulkan, driver llvmpipe Mesa 22.3.6 (LLVM 15.0.6)\n\
                    This is a software adapter: its figures measure the CPU.\n";
    assert_eq!(window.click("Copy result").0.state().copied, [expected]);
    assert!(!window.click("Game").says("Copy result"));
}
