//! The benchmark in the window.

use super::*;

#[test]
fn soak_the_benchmark_is_shown_and_can_be_canceled_and_the_game_is_still_there() {
    let screen = Screen::new();
    let _explorer = screen.start(GAME);
    screen.wait_for_the_game();
    screen.xdotool("key F4");
    // Red & Black has solid territories, where the maze of knight and zebra has none.
    screen.wait_for("the benchmark", |board| board.count(RED) > 30_000);
    screen.xdotool("key Escape");
    screen.wait_for_the_game();
}

#[test]
fn soak_a_benchmark_from_the_command_line_ends_on_a_result_that_is_copied_and_printed() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    let mut command = screen.command("bench --window --quick --json --size 320x180 --gpu-limits webgl2");
    command.stdout(std::fs::File::create(screen.desk.path("run.json")).unwrap());
    let mut explorer = screen.start_managed(&mut command);
    // "Copy result" is at the left of the sidebar, under as many lines as the adapter's name needs.
    let clicks: Vec<_> = (240..500).step_by(24).map(|y| format!("mousemove 60 {y} click 1")).collect();
    eventually("the result copied", || {
        screen.xdotool(&clicks.join(" "));
        screen
            .clipboard("UTF8_STRING")
            .starts_with(b"Knights\nScore: none (workload version 3, 320x180, quick, in a window)")
    });
    // A busy window manager can miss the first keys that a new keyboard sends.
    eventually("the window close", || {
        screen.xdotool("key alt+F4");
        explorer.0.try_wait().unwrap().is_some()
    });
    assert_eq!(exit_code(&mut explorer), Some(0));
    let report: serde_json::Value = serde_json::from_slice(&screen.desk.read("run.json").unwrap()).unwrap();
    assert!(report["verified"] == true && report["frames"][0]["mode"] == "gather", "{report}");
}
