//! The real program, run as a user would run it.

mod bench;
mod boards;
mod checkpoints;
#[cfg(target_os = "linux")]
mod file_systems;
mod films;
#[cfg(target_os = "linux")]
mod formulas;
mod fronts;
mod input;
mod laws;
mod limits;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod manual;
mod measures;
#[cfg(unix)]
mod nothing_lost;
#[cfg(target_os = "linux")]
mod other_readers;
mod pictures;
mod results;
mod sequences;
mod surveys;
mod verify;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod window;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::assert::{Assert, OutputAssertExt};
use tempfile::TempDir;

/// An empty folder to run in, with no display and no home to remember things in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_knights"));
        command.args(line.split_whitespace());
        command
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.0.path()).env_remove("KNIGHTS_LINK_BASE");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_STATE_HOME", self.path("state"));
        command
    }

    fn run(&self, line: &str) -> Assert {
        self.command(line).assert()
    }

    fn start(&self, line: &str) -> Killed {
        Killed(self.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.path(name)).ok()
    }

    /// Waits until a file differs from what it was, or the program has ended.
    fn wait_for_change(&self, name: &str, before: Option<Vec<u8>>, child: &mut Child) {
        while self.read(name) == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// A shell script, in which `knights` is the program.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Command {
        let mut shell = self.program("bash");
        shell.env("KNIGHTS", env!("CARGO_BIN_EXE_knights"));
        shell.args(["-e", "-c", &format!("knights() {{ \"$KNIGHTS\" \"$@\"; }}; {script}")]);
        shell
    }

    /// Compiles a library of `tests/shims`, which makes the system fail as real ones do.
    #[cfg(target_os = "linux")]
    fn build_shim(&self, source: &str, library: &str) -> PathBuf {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shims").join(source);
        self.program("cc").args(["-shared", "-fPIC", "-Wl,-z,nodelete", "-o", library]).arg(source).assert().success();
        self.path(library)
    }

    /// The standard output of a command that must succeed.
    fn output(&self, line: &str) -> String {
        String::from_utf8(self.run(line).success().get_output().stdout.clone()).unwrap()
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.output(&format!("{line} --json"))).unwrap()
    }

    /// The rows of `knights list`: turn, player, cell, x, y.
    fn list(&self, arguments: &str) -> Vec<[i64; 5]> {
        let row =
            |line: &str| line.split(',').map(|field| field.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap();
        self.output(&format!("list {arguments}")).lines().skip(1).map(row).collect()
    }

    fn render(&self, arguments: &str) -> Picture {
        self.run(&format!("render {arguments} -o out.png")).success();
        Picture::open(&self.path("out.png"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn files(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// A process that ends with the test.
struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Sends a signal, such as INT for Ctrl-C.
#[cfg(unix)]
fn signal(name: &str, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).assert().success();
}

#[track_caller]
fn assert_says(outcome: Assert, expected: &str) {
    let said = String::from_utf8_lossy(&outcome.get_output().stderr);
    assert!(said.contains(expected) && !said.contains("panicked"), "expected {expected:?} in {said:?}");
}

/// Hides every graphics driver from a command.
#[cfg(target_os = "linux")]
fn without_drivers(command: &mut Command) -> &mut Command {
    command.envs(
        ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"].map(|name| (name, "missing.json")),
    )
}

const FIRST_TERMS: &str = include_str!("../samples/oeis-first-terms.tsv");

const PAPER: [u8; 3] = [0xf6, 0xf1, 0xe7];
const BLACK: [u8; 3] = [0x11, 0x11, 0x11];
const RED: [u8; 3] = [0xd6, 0x28, 0x28];

#[derive(Clone, PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn open(path: &Path) -> Picture {
        let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!((info.color_type, info.bit_depth), (png::ColorType::Rgb, png::BitDepth::Eight));
        Picture { width: info.width as usize, pixels: bytes.as_chunks().0.to_vec() }
    }

    fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    fn count(&self, color: [u8; 3]) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }
}
