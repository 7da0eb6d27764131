//! The explorer as one of the fronts that share a checkpoint.

use super::*;
use crate::fronts::{Front, GAME, WITHOUT_WINDOW, assert_nothing_is_lost};

#[test]
fn soak_the_explorer_and_the_other_fronts_keep_what_each_other_saved() {
    let screen = Screen::new();
    let explorer_saves = |_: &Desk, pieces: u64| {
        let line = format!("{GAME} --pieces {pieces} --checkpoint run");
        let mut explorer = Killed(screen.command(&line).stderr(Stdio::null()).spawn().unwrap());
        let is_shown = || screen.program("xdotool").args(["search", "--onlyvisible", "--name", "Knights$"]).output();
        eventually("a window or a refusal", || {
            explorer.0.try_wait().unwrap().is_some() || is_shown().unwrap().status.success()
        });
        if let Some(status) = explorer.0.try_wait().unwrap() {
            assert_eq!(status.code(), Some(2));
            return false;
        }
        screen.step_by_step(&explorer, &[ASIDE, "mousemove_relative 1 1"]);
        signal("INT", &explorer.0);
        assert_eq!(exit_code(&mut explorer), Some(130));
        true
    };
    let explorer: Front = ("the explorer", &explorer_saves);
    assert_nothing_is_lost(&screen.desk, explorer, &[&WITHOUT_WINDOW[..], &[explorer]].concat());
    for first in WITHOUT_WINDOW {
        assert_nothing_is_lost(&screen.desk, first, &[explorer]);
    }
}
