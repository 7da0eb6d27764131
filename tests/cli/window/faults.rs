//! Resizing, minimizing, closing and interrupting the window.

use super::*;

impl Screen {
    fn reset(&self) {
        self.xdotool("key r");
        self.wait_for("the empty board", |board| board.count(PAPER) > 300 * 250 && board.count(RED) < 5000);
    }

    fn resize(&self, width: usize, height: usize) {
        self.xdotool(&format!("search --name Knights$ windowsize {width} {height}"));
    }
}

#[test]
fn soak_any_size_at_any_rate_leaves_the_same_picture() {
    for flags in ["--gpu-limits webgpu", "--gpu-limits webgl2", "--backend gl"] {
        let screen = Screen::new();
        let mut rng = fastrand::Rng::with_seed(9);
        let _explorer = screen.start(&format!("{GAME} {flags}"));
        screen.wait_for_the_game();
        (0..40).for_each(|_| screen.resize(rng.usize(1..1500), rng.usize(1..900)));
        for (width, height) in [(1, 1), (8300, 600)] {
            screen.resize(width, height);
            std::thread::sleep(Duration::from_secs(1));
        }
        let (width, height) = window_size();
        screen.resize(width, height);
        screen.wait_for_the_game();
    }
}

#[test]
fn a_drag_that_ends_outside_the_window_ends() {
    let screen = Screen::new();
    let explorer = screen.start(GAME);
    screen.resize(1000, 600);
    screen.step_by_step(
        &explorer,
        &["mousemove 900 300", "mousedown 1", "mousemove 950 300", "mousemove 1100 300", "mouseup 1"],
    );
    screen.step_by_step(&explorer, &["mousemove 900 100", "mousemove 500 500", "key ctrl+s"]);
    screen.wait_for_file("knights.toml");
    let scene = std::fs::read_to_string(screen.desk.path("knights.toml")).unwrap();
    assert!(scene.contains("center = [-") && scene.contains(", 0.5]"), "{scene}");
}

#[test]
fn soak_minimized_it_rests_and_closed_at_work_it_exits_and_leaves_no_draft() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    let mut explorer = screen.start("--pieces 1e15 --no-law");
    screen.wait_for("the game", |board| board.count(RED) > 1000);
    screen.xdotool("search --name Knights$ windowminimize --sync");
    wait_for_rest(&explorer);

    screen.xdotool("search --name Knights$ windowactivate --sync");
    screen.wait_for_focus();
    screen.wait_for("the game again", |board| board.count(RED) > 1000);
    screen.reset();
    let [width, export] = ["Width", "Export…"].map(|name| point_at(&format!("Share > Export picture… > {name}")));
    let steps = ["key ctrl+e", &width, "click 1", "type 100000\r", &export, "click 1"];
    screen.step_by_step(&explorer, &steps);
    let has_draft = || screen.desk.files().iter().any(|name| name.ends_with(".part"));
    eventually("the export begin", has_draft);
    screen.xdotool("key space");
    screen.xdotool("key alt+F4");
    assert_eq!(
        (exit_code(&mut explorer), has_draft(), screen.desk.path("knights.png").exists()),
        (Some(0), false, false)
    );
}

#[test]
fn a_game_is_saved_on_ctrl_c_and_reopens_with_its_view() {
    let screen = Screen::new();
    let mut explorer = screen.start(&format!("{GAME} --checkpoint run"));
    screen.wait_for_the_game();
    signal("INT", &explorer.0);
    assert_eq!(exit_code(&mut explorer), Some(130));
    assert_says(screen.desk.run("stats knight zebra --pieces 100k --checkpoint run").success(), "resuming at 100,000");

    let explorer = screen.start("--checkpoint run --center 0.5,0.5 --scale 2");
    screen.wait_for_the_game();
    screen.step_by_step(&explorer, &["key 2", "key ctrl+g"]);
    screen.wait_for_file("knights.knights");
    assert_says(
        screen.desk.run("stats knight zebra --pieces 1M --checkpoint knights.knights").success(),
        "resuming at 101,000",
    );
}

#[test]
fn soak_a_failed_last_save_is_reported_however_the_explorer_ends() {
    for (signal_name, status) in [(None, 1), (Some("INT"), 130), (Some("HUP"), 129)] {
        let screen = Screen::new();
        let _manager = screen.window_manager();
        std::fs::create_dir(screen.desk.path("saves")).unwrap();
        let mut command = screen.command("--pieces 500 --checkpoint saves/run");
        let mut explorer = screen.start_managed(logging(&screen.desk, &mut command));
        screen.wait_for_file("saves/run");
        std::fs::remove_dir_all(screen.desk.path("saves")).unwrap();
        screen.xdotool("key 2");
        eventually("the step", || screen.saved_game()["pieces"] == 1500);
        match signal_name {
            Some(name) => signal(name, &explorer.0),
            None => screen.xdotool("key alt+F4"),
        }
        assert_eq!(exit_code(&mut explorer), Some(status));
        let said = log(&screen.desk);
        assert!(said.contains("error: the game was not saved") && said.contains("saves/run"), "{said}");
    }
}
