//! The window on a desktop: its title, its remembered size and theme, full screen, and quitting.

use super::*;

const SMALL: (usize, usize) = (900, 600);

impl Screen {
    fn ask_about_window(&self, question: &str) -> String {
        String::from_utf8(self.program("xdotool").args(["getwindowfocus", question]).output().unwrap().stdout).unwrap()
    }

    fn wait_for_size(&self, (width, height): (usize, usize)) {
        let geometry = format!("Geometry: {width}x{height}\n");
        eventually(&geometry, || self.ask_about_window("getwindowgeometry").ends_with(&geometry));
    }

    /// Waits until the sidebar of a maximized window is light or dark.
    fn wait_for_theme(&self, is_light: bool) {
        eventually("the theme", || {
            let shot = self.screenshot();
            let [red, ..] = shot.pixels[4 * shot.width + 4];
            shot.count(RED) > 1000 && (red > 128) == is_light
        });
    }

    fn quit(&self, mut explorer: Killed) {
        self.step_by_step(&explorer, &["key ctrl+q"]);
        assert_eq!(exit_code(&mut explorer), Some(0));
    }

    fn write_settings(&self, text: &str) {
        std::fs::create_dir_all(self.desk.path("state/knights")).unwrap();
        std::fs::write(self.desk.path("state/knights/window.toml"), text).unwrap();
    }
}

#[test]
fn the_size_and_the_theme_are_remembered_in_place_of_a_damaged_file() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    screen.write_settings("version = 1\nsize = [900");
    let explorer = screen.start_managed(&mut screen.command("--pieces 500"));
    screen.wait_for_theme(false);
    screen.wait_for_size(window_size());
    screen.step_by_step(&explorer, &["key t alt+F10", "getwindowfocus windowsize 900 600"]);
    screen.wait_for_size(SMALL);
    screen.step_by_step(&explorer, &["key alt+F10"]);
    screen.wait_for_size(window_size());
    screen.quit(explorer);

    let _explorer = screen.start_managed(&mut screen.command("--pieces 500"));
    screen.wait_for_size(window_size());
    screen.wait_for_theme(true);
    screen.xdotool("key alt+F10");
    screen.wait_for_size(SMALL);
}

#[test]
fn escape_leaves_full_screen_whoever_began_it_and_ctrl_q_saves_the_game() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    let settings = "version = 1\nsize = [900, 600]\nmaximized = false\ntheme = \"dark\"\n";
    screen.write_settings(settings);
    let explorer = screen.start_managed(&mut screen.command("--pieces 500 --checkpoint run"));
    screen.wait_for_size(SMALL);
    eventually("the title", || screen.ask_about_window("getwindowname") == "Red & Black - Knights\n");
    // The window manager's own key is Alt+F11.
    for (entering, leaving) in [("F11", "Escape"), ("alt+F11", "Escape"), ("F11", "alt+F11")] {
        screen.xdotool(&format!("key {entering}"));
        screen.wait_for_size(window_size());
        screen.xdotool(&format!("key {leaving}"));
        screen.wait_for_size(SMALL);
    }
    screen.xdotool("key F11 2");
    screen.wait_for_size(window_size());
    screen.quit(explorer);
    assert!(screen.desk.output("verify run").starts_with("all 1,500 pieces"));
    assert_eq!(screen.desk.json("stats --scene state/knights/last-scene.toml")["pieces"], 1500);
    assert_eq!(screen.desk.read("state/knights/window.toml").unwrap(), settings.as_bytes());
}
