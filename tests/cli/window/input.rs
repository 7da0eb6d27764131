//! The keyboard, the clipboard and a screen reader, under a window manager.

use std::io::Write;

use super::*;

#[test]
fn typing_works_straight_after_launch() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    for way in [&format!("{} click 1", point_at("Pieces")), "key j"] {
        let explorer = screen.start_managed(&mut screen.command(""));
        screen.xdotool(&format!("{way} type 100k\r"));
        assert_eq!(screen.saved_game()["pieces"], 100_000, "{way}");
        drop(explorer);
        eventually("the window gone", || {
            !screen.program("xdotool").args(["search", "--name", "Knights$"]).output().unwrap().status.success()
        });
    }
}

#[test]
fn ctrl_v_opens_what_another_program_or_the_explorer_has_copied() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    let _explorer = screen.start_managed(&mut screen.command("--pieces 500"));
    for (text, rules, pieces) in
        [("https://example.org/#v=1&players=camel/zebra&pieces=77", "camel", 77), ("3xferz", "ferz", 77)]
    {
        let mut owner = screen.program("xclip");
        owner.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut owner = Killed(owner.spawn().expect("scripts/test installs xclip"));
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        eventually("the text copied", || screen.clipboard("UTF8_STRING") == text.as_bytes());
        screen.xdotool("key ctrl+v");
        let game = screen.saved_game();
        assert!(game["rules"][0] == rules && game["pieces"] == pieces, "{game}");
    }
    screen.xdotool("key c");
    eventually("the command copied", || {
        screen.clipboard("UTF8_STRING").starts_with(b"knights ferz ferz ferz --pieces 77")
    });
    screen.xdotool("key a 2 ctrl+v");
    let game = screen.saved_game();
    assert!(game["rules"] == serde_json::json!(["ferz", "ferz", "ferz"]) && game["pieces"] == 77, "{game}");
}

#[test]
fn on_azerty_the_top_row_steps_and_no_modifier_lets_a_plain_key_through() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    // The layout is that of the keyboard which was last used.
    screen.xdotool("key shift");
    screen.tool("setxkbmap fr");
    let _explorer = screen.start_managed(&mut screen.command("--pieces 500"));
    // X11's codes for the keys 1 to 4, which type & é " ' there.
    screen.xdotool("key 10 11 12 13 shift+10 alt+r super+r shift+r ctrl+r");
    assert_eq!(screen.saved_game()["pieces"], 111_502);
}

/// Presses a button by its name, as Orca would, and then waits to read the count.
const SCREEN_READER: &str = r#"
import pyatspi, time

def find(what, is_wanted):
    for _ in range(300):
        for application in pyatspi.Registry.getDesktop(0):
            found = application and pyatspi.findDescendant(application, lambda node: node and is_wanted(node))
            if found:
                return found
        time.sleep(0.2)
    raise SystemExit(f"never found {what}")

find("the button", lambda node: node.name == "Step 1k").queryAction().doAction(0)
find("the count", lambda node: node.name == "Pieces" and node.queryText().getText(0, -1) == "1,500")
"#;

#[test]
fn a_screen_reader_finds_the_controls_by_name_and_can_press_them() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    let script = r#"
        dbus-send --session --print-reply --dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set \
            string:org.a11y.Status string:ScreenReaderEnabled variant:boolean:true
        "$KNIGHTS" --pieces 500 & explorer=$!
        trap 'kill $explorer' EXIT
        /usr/bin/python3 -c "$READER""#;
    let mut session = screen.program("dbus-run-session");
    session
        .args(["--", "bash", "-e", "-c", script])
        .env("KNIGHTS", env!("CARGO_BIN_EXE_knights"))
        .env("READER", SCREEN_READER);
    session.env("XDG_RUNTIME_DIR", screen.desk.0.path()).env("GSETTINGS_BACKEND", "memory").stdout(Stdio::null());
    assert!(logging(&screen.desk, &mut session).status().unwrap().success(), "{}", log(&screen.desk));
}

#[test]
fn a_dialog_that_is_canceled_at_once_saves_nothing() {
    use std::os::unix::fs::PermissionsExt;

    let screen = Screen::new();
    // It cancels the first dialog faster than anyone could, and names a file in the next.
    let script = "#!/bin/sh\n[ $1 = --version ] && exit\n[ -e asked ] && echo chosen.toml && exit\n: >asked\nexit 1\n";
    std::fs::write(screen.desk.path("zenity"), script).unwrap();
    std::fs::set_permissions(screen.desk.path("zenity"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let explorer = screen.start_command(screen.command(GAME).env("PATH", screen.desk.0.path()));
    screen.wait_for_the_game();
    screen.step_by_step(&explorer, &["key ctrl+s", "key ctrl+s"]);
    screen.wait_for_file("chosen.toml");
    assert!(!screen.desk.path("knights.toml").exists());
}

#[test]
fn soak_a_picture_is_copied_and_a_film_exported() {
    let screen = Screen::new();
    let _manager = screen.window_manager();
    let _explorer = screen.start_managed(&mut screen.command("--pieces 500"));
    screen.wait_for("the game", |board| board.count(RED) > 1000);
    screen.xdotool("key y");
    eventually("the picture copied", || screen.clipboard("image/png").starts_with(b"\x89PNG"));

    screen.xdotool("key ctrl+shift+e");
    eventually("the film", || {
        screen.xdotool(&format!("{} click 1", point_at("Share > Export film… > Export…")));
        screen.desk.read("knights.gif").is_some_and(|film| film.starts_with(b"GIF89a"))
    });
}
