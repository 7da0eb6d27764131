//! The real window, under Xvfb.

mod bench;
mod desktop;
mod drivers;
mod faults;
mod fronts;
mod input;

use std::io::{BufRead, BufReader};
use std::sync::LazyLock;

use super::*;

const GAME: &str = "knight zebra --pieces 100k --center 0.5,0.5 --scale 2";
/// A place in the window's margin, where the pointer changes nothing.
const ASIDE: &str = "mousemove 3 3";

/// Where things are in the window. A test of the panels keeps the file true.
static POSITIONS: LazyLock<serde_json::Value> = LazyLock::new(|| {
    serde_json::from_str::<serde_json::Value>(include_str!("../../positions.json")).unwrap()["window"].take()
});

fn measure(of: &str, key: &str) -> usize {
    POSITIONS[of][key].as_u64().unwrap() as usize
}

/// The size of the screen, which the window fills.
fn window_size() -> (usize, usize) {
    (measure("size", "width"), measure("size", "height"))
}

/// The xdotool command that points at a control.
fn point_at(control: &str) -> String {
    let position = &POSITIONS["controls"][control];
    format!("mousemove {} {}", position[0], position[1])
}

/// The xdotool command that points at the board, this far right of and below its middle.
fn point_at_board(right: isize, down: isize) -> String {
    let middle = |start, side| (measure("board", start) + measure("board", side) / 2) as isize;
    format!("mousemove {} {}", middle("x", "width") + right, middle("y", "height") + down)
}

struct Screen {
    desk: Desk,
    display: String,
    _server: Killed,
}

impl Screen {
    fn new() -> Screen {
        let (width, height) = window_size();
        let arguments =
            ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &format!("{width}x{height}x24")];
        let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Killed(server.expect("scripts/test installs Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Screen { desk: Desk::new(), display: format!(":{}", number.trim()), _server: server }
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.desk.command(line);
        // With no desktop to ask for a file name, the explorer saves into its folder.
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("DBUS_SESSION_BUS_ADDRESS", "unix:path=none")
            .env("PATH", "");
        command
    }

    fn start(&self, line: &str) -> Killed {
        self.start_command(&mut self.command(line))
    }

    fn start_command(&self, command: &mut Command) -> Killed {
        self.xdotool(ASIDE);
        let explorer = Killed(command.spawn().unwrap());
        self.xdotool("search --sync --onlyvisible --name Knights$ windowfocus --sync");
        explorer
    }

    /// Starts a window manager, which focuses, minimizes and closes windows as users' desktops do.
    fn window_manager(&self) -> Killed {
        let mut manager = self.program("openbox");
        manager.args(["--config-file", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/window/openbox.xml")]);
        let manager = Killed(manager.stderr(Stdio::null()).spawn().expect("scripts/test installs openbox"));
        eventually("the window manager", || {
            self.program("xdotool").arg("get_desktop").output().unwrap().status.success()
        });
        manager
    }

    /// Leaves the focus to the window manager, and returns as soon as that has given it.
    fn start_managed(&self, command: &mut Command) -> Killed {
        self.xdotool(ASIDE);
        let explorer = Killed(command.spawn().unwrap());
        self.wait_for_focus();
        explorer
    }

    fn wait_for_focus(&self) {
        // Ask the server: the manager's "active window" can be a closed one, whose id the new window takes over.
        let focused = || self.program("xdotool").args(["getwindowfocus", "getwindowname"]).output().unwrap().stdout;
        assert!((0..20_000).any(|_| focused().ends_with(b"Knights\n")), "the window never got the focus");
    }

    fn program(&self, name: &str) -> Command {
        let mut program = self.desk.program(name);
        program.env("DISPLAY", &self.display).env("HOME", self.desk.0.path());
        program
    }

    /// What the clipboard holds in this form, such as `UTF8_STRING` or `image/png`.
    fn clipboard(&self, target: &str) -> Vec<u8> {
        self.program("xclip").args(["-o", "-selection", "clipboard", "-target", target]).output().unwrap().stdout
    }

    fn wait_for_file(&self, name: &str) {
        eventually(name, || self.desk.path(name).exists());
    }

    /// Presses Ctrl+S, and returns what `stats` says of the saved scene.
    fn saved_game(&self) -> serde_json::Value {
        self.xdotool("key ctrl+s");
        self.wait_for_file("knights.toml");
        let stats = self.desk.json("stats --scene knights.toml");
        std::fs::remove_file(self.desk.path("knights.toml")).unwrap();
        stats
    }

    fn wait_for_the_game(&self) {
        self.wait_for_pieces("100k");
    }

    /// Waits until the window shows [`GAME`] with this many pieces.
    fn wait_for_pieces(&self, pieces: &str) {
        let expected = self.rendered(&GAME.replace("100k", pieces));
        self.wait_for(&format!("{pieces} pieces"), |board| *board == expected);
    }

    fn tool(&self, line: &str) {
        Command::new("timeout")
            .arg("60")
            .args(line.split(' '))
            .env("DISPLAY", &self.display)
            .current_dir(self.desk.0.path())
            .assert()
            .success();
    }

    fn xdotool(&self, line: &str) {
        self.tool(&format!("xdotool {line}"));
    }

    /// Does each step once the paused explorer has dealt with the one before, however slow the machine.
    fn step_by_step(&self, explorer: &Killed, steps: &[&str]) {
        for step in steps {
            wait_for_rest(explorer);
            self.xdotool(step);
        }
    }

    fn screenshot(&self) -> Picture {
        self.tool("import -window root PNG24:shot.png");
        Picture::open(&self.desk.path("shot.png"))
    }

    fn board(&self) -> Picture {
        middle_of_board(&self.screenshot(), measure("board", "x"), measure("board", "y"))
    }

    /// What [`Screen::board`] should be for a game and a view, according to `render`.
    fn rendered(&self, arguments: &str) -> Picture {
        let [width, height] = ["width", "height"].map(|side| measure("board", side));
        middle_of_board(&self.desk.render(&format!("{arguments} --look vivid --size {width}x{height}")), 0, 0)
    }

    fn wait_for(&self, what: &str, shows: impl Fn(&Picture) -> bool) {
        eventually(what, || shows(&self.board()));
    }
}

/// A square that no control covers, of a board whose corner is at `left` and `top` in a picture.
fn middle_of_board(picture: &Picture, left: usize, top: usize) -> Picture {
    const SIDE: usize = 300;
    let [across, down] = ["width", "height"].map(|side| (measure("board", side) - SIDE) / 2);
    let rows = picture.pixels.chunks(picture.width).skip(top + down).take(SIDE);
    Picture { width: SIDE, pixels: rows.flat_map(|row| &row[left + across..][..SIDE]).copied().collect() }
}

fn eventually(what: &str, mut done: impl FnMut() -> bool) {
    assert!((0..150).inspect(|_| std::thread::sleep(Duration::from_millis(200))).any(|_| done()), "never saw {what}");
}

/// Sends a command's standard error to a file that [`log`] reads.
fn logging<'a>(desk: &Desk, command: &'a mut Command) -> &'a mut Command {
    command.stderr(std::fs::File::create(desk.path("log")).unwrap())
}

fn log(desk: &Desk) -> String {
    std::fs::read_to_string(desk.path("log")).unwrap()
}

fn exit_code(explorer: &mut Killed) -> Option<i32> {
    eventually("the explorer exit", || explorer.0.try_wait().unwrap().is_some());
    explorer.0.wait().unwrap().code()
}

/// The clock ticks that a process has spent on the CPU.
fn cpu_ticks(process: &Killed) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap();
    stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

fn wait_for_rest(explorer: &Killed) {
    eventually("the explorer at rest", || {
        let before = cpu_ticks(explorer);
        std::thread::sleep(Duration::from_secs(1));
        cpu_ticks(explorer) == before
    });
}

#[test]
fn soak_dragging_stepping_and_zooming_show_what_render_draws() {
    let screen = Screen::new();
    // At two pixels a cell around the corner of a cell, cells and pixels line up in a board area of even size.
    let expected =
        |pieces, center| screen.rendered(&format!("knight zebra --pieces {pieces} --center {center} --scale 2"));
    let explorer = screen.start("knight zebra --pieces 10k --center 0.5,0.5 --scale 2");
    let first = expected("10k", "0.5,0.5");
    screen.wait_for("the first 10,000 pieces", |board| *board == first);

    screen
        .step_by_step(&explorer, &[&point_at_board(0, 0), "mousedown 1", &point_at_board(100, 40), "mouseup 1", ASIDE]);
    let dragged = expected("10k", "-49.5,20.5");
    screen.wait_for("the board dragged", |board| *board == dragged);

    screen.step_by_step(&explorer, &[&point_at("Step 100k"), "click 1"]);
    let stepped = expected("110k", "-49.5,20.5");
    screen.wait_for("100,000 more pieces", |board| *board == stepped);

    screen.step_by_step(&explorer, &[&point_at_board(100, -100), "click 4", ASIDE]);
    wait_for_rest(&explorer);
    let mut zoomed = stepped.clone();
    eventually("the zoom come to rest", || {
        std::mem::replace(&mut zoomed, screen.board()) == zoomed && zoomed != stepped
    });
    screen.xdotool("key ctrl+s");
    screen.wait_for_file("knights.toml");
    let view =
        &std::fs::read_to_string(screen.desk.path("knights.toml")).unwrap().parse::<toml::Table>().unwrap()["view"];
    let [scale, x, y] =
        [&view["scale"], &view["center"][0], &view["center"][1]].map(|value| value.to_string().parse::<f64>().unwrap());
    // The pointer is 100 pixels right of and above the middle, where the point (0.5, 70.5) was.
    assert!(scale > 2.2 && (x + 100.0 / scale - 0.5).abs() < 0.05 && (y + 100.0 / scale - 70.5).abs() < 0.05, "{view}");
    let drawn = screen.rendered("--scene knights.toml");
    assert!(zoomed.pixels.iter().zip(&drawn.pixels).all(|(a, b)| a[1].abs_diff(b[1]) < 48));

    wait_for_rest(&explorer);
}

#[test]
fn scenes_and_screenshots_are_saved_and_an_edit_is_remembered() {
    let screen = Screen::new();
    let _explorer = screen.start("--pieces 500");
    screen.wait_for("the game", |board| board.count(RED) > 1000);
    let expected = screen.desk.list("3xknight --pieces 500");
    for (key, file) in [("a", "state/knights/last-scene.toml"), ("ctrl+s", "knights.toml"), ("p", "knights.png")] {
        screen.xdotool(&format!("key {key}"));
        screen.wait_for_file(file);
        assert_eq!(screen.desk.list(&format!("--scene {file}")), expected);
    }
    let screenshot = Picture::open(&screen.desk.path("knights.png"));
    assert!(screenshot.size() == window_size() && screenshot.count(RED) > 1000);
}

#[test]
fn with_a_display_but_no_driver_it_says_what_to_install() {
    let screen = Screen::new();
    assert_says(without_drivers(&mut screen.command("")).assert().code(1), "sudo apt install mesa-vulkan-drivers");
}
