//! Where the panels go, on desktops and phones.

use egui::{Rect, WidgetRect};

use super::*;
use crate::explorer::Navigation;
use crate::ui::visibility::Pane;

const SCREENS: [(f32, f32); 6] =
    [(1280.0, 800.0), (1366.0, 768.0), (1024.0, 640.0), (640.0, 480.0), (390.0, 664.0), (844.0, 390.0)];

impl TestWindow {
    /// Fails if a control is cut off at a side or lies under another.
    fn assert_tidy(&self, when: &str) {
        let screen = self.0.ctx.content_rect();
        let board = self.rect_of("Board");
        let when = format!("{when} at {}", screen.size());
        assert!(screen.contains_rect(board) && board.size().min_elem() >= 130.0, "{when}: the board is at {board}");
        let widgets: Vec<WidgetRect> = self.0.ctx.viewport(|viewport| {
            viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets).copied().collect()
        });
        // The board and the areas that scroll lie under their controls.
        let is_control = |widget: &&WidgetRect| widget.sense.is_focusable() && widget.sense.senses_click();
        let in_view = widgets.iter().filter(is_control).filter(|widget| widget.interact_rect.is_positive());
        let controls: Vec<Rect> = in_view
            .inspect(|widget| {
                let lost = widget.rect.width() - widget.interact_rect.intersect(screen).width();
                assert!(lost < 1.0, "{when}: {} is cut off", widget.rect);
            })
            .map(|widget| widget.interact_rect.shrink(0.5))
            .filter(|rect| !rect.expand(1.0).contains_rect(board))
            .collect();
        assert!(controls.len() > 8, "{when}");
        for (index, control) in controls.iter().enumerate() {
            let covered = controls[..index].iter().find(|other| other.intersect(*control).is_positive());
            assert_eq!(covered, None, "{when}: {control} lies on another control");
        }
    }
}

#[test]
fn no_control_is_cut_off_or_covered_in_any_tab_or_pane_on_any_screen() {
    for (width, height) in SCREENS {
        let mut window = TestWindow::new("knight antelope+zebra ferz wazir", 2000);
        window.resize(width, height).assert_tidy("at first");
        for tab in ["Look", "Study", "GPU", "Game"] {
            window.click(tab).assert_tidy(tab);
        }
        for pane in [Pane::Movement, Pane::Relations, Pane::Picture, Pane::Film, Pane::Link, Pane::Help] {
            window.change(|app| (app.panels.visible.pane, app.panels.visible.player) = (Some(pane), Some(0)));
            window.assert_tidy(&format!("{pane:?}"));
        }
        window.key(Key::Escape).key(Key::Escape).key(Key::F2).assert_tidy("with captions");
        window.apply(Command::Run(false)).apply(Command::Notify(Notice::Milestone { pieces: 10, next: 100 }));
        window.assert_tidy("with an offer");
    }
}

#[test]
fn the_main_controls_fit_a_small_window() {
    let mut window = TestWindow::new(KNIGHTS, 100_000);
    window.resize(640.0, 480.0).click("Steps and speed").assert_tidy("with the steps");
    for label in ["Auto-run", "Center view", "Step 10M", "Add color", "Remove Black", "Timeline", "Board"] {
        let rect = window.rect_of(label);
        assert!(rect.max.x <= 640.0 && rect.max.y <= 480.0 && rect.width() > 15.0, "{label} is at {rect}");
    }
    assert!(window.key(Key::L).says("leads by"));
}

#[test]
fn on_a_phone_a_tab_opens_under_the_board_and_closes_again() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    let board = |window: &TestWindow| window.rect_of("Board");
    let whole = board(window.resize(390.0, 664.0));
    assert!(!window.says("Add color") && whole.width() > 370.0);
    assert!(window.apply(Navigation::Mark(Some((0, 0).into())).into()).says("Cell 0"));
    assert!(!window.click("Game").says("Cell 0"));
    window.click("Add color").settle().assert_shows("3xknight", 5000);
    assert!(board(&window).bottom() <= window.rect_of("Surprise me").top());
    assert!(window.click("Black: knight").says("Symmetric") && !window.says("Add color"));
    assert!(window.click("Close").says("Add color"));
    assert!(!window.click("Game").says("Add color") && board(&window) == whole);
}

#[test]
fn on_a_phone_either_way_up_an_open_tab_hides_no_message_and_no_menu() {
    for (width, height) in [(390.0, 740.0), (844.0, 390.0)] {
        let mut window = TestWindow::new(KNIGHTS, 5000);
        window.resize(width, height).click("Game").apply(Command::Notify(Notice::Problem("Mind this".into())));
        assert!(!window.click("Dismiss").says("Mind this") && window.says("Add color"));
        window.click("Share").click("Save screenshot…");
        assert!(window.0.state().requests == [Request::File(FileRequest::Screenshot)] && !window.says("Copy link"));
    }
}

#[test]
fn a_docked_pane_makes_the_board_refit() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    window.resize(1280.0, 800.0).click("Add color").click("Edit movement…");
    let explorer = window.settle();
    let camera = explorer.camera();
    let shown = explorer.shown().board.census().bounds().size() * camera.scale / camera.size.as_dvec2();
    assert!(camera.size.x < 650 && shown.max_element() < 1.1, "{shown}");
}

#[test]
fn the_pane_of_ten_players_relations_shows_all_their_columns() {
    let mut window = TestWindow::new("10xknight", 100);
    window.click("Who avoids whom…").assert_tidy("with ten players");
    assert!(window.0.get_all_by_label_contains("avoids cells").all(|node| node.rect().right() < 1280.0 - 16.0));
}

#[test]
fn the_wheel_zooms_over_the_board_s_controls_too() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    let scale = window.point_at("Fit").explorer().camera().scale;
    window.0.event(Event::Zoom(2.0));
    assert!((window.settle().camera().scale / scale - 2.0).abs() < 1e-6);
}
