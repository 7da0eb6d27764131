//! What passes between the panels and the window or page that holds them.

use glam::UVec2;

use super::frame_times::FrameTimes;
use crate::bench::Report;
use crate::bench::gpu::Progress;
use crate::explorer::{Command, FilmOptions, PictureOptions};
use crate::formats::scene::Scene;
use crate::game::Goal;
use crate::game::count::short;
use crate::gpu::{Drawn, Way};

/// Something that only the host, a window or a page, can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    File(FileRequest),
    /// Copies `text` to the clipboard, and then says "Copied `what`".
    Copy {
        text: String,
        what: &'static str,
    },
    CopyPicture(PictureOptions),
    /// Opens the text on the clipboard.
    Paste,
    Benchmark,
    CancelExport,
    ToggleFullScreen,
    /// Ends the program as closing its window does. A host that cannot quit ignores this.
    Quit,
    Vsync(bool),
}

/// A request for which the user must choose a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileRequest {
    Open,
    SaveScene,
    SaveGame,
    Screenshot,
    Export(PictureOptions),
    /// A picture of the whole board at a goal that does not fit in memory.
    Poster(Goal, PictureOptions),
    Film(FilmOptions),
}

impl FileRequest {
    /// The extension of the file that the request writes, or None if it reads one.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            FileRequest::Open => None,
            FileRequest::SaveScene => Some("toml"),
            FileRequest::SaveGame => Some("knights"),
            FileRequest::Screenshot | FileRequest::Export(_) | FileRequest::Poster(..) => Some("png"),
            FileRequest::Film(options) => Some(options.container.extension()),
        }
    }
}

/// What the host tells the panels.
#[derive(Default)]
pub struct Host {
    pub adapter: String,
    pub frame_times: FrameTimes,
    pub vsync: bool,
    /// Whether there is a program to end, which on a page there is not.
    pub can_quit: bool,
    /// Whether the window fills the screen, whoever made it do so.
    pub is_full_screen: bool,
    /// The bytes that the renderer holds on the device.
    pub gpu_memory: u64,
    /// How the board was last drawn.
    pub method: DrawMethod,
    /// Why the board was not drawn in the way that the user asked for.
    pub fallback: Option<String>,
    /// Whether the last picture of the board had magnified cells of the weave.
    pub is_magnified: bool,
    /// The progress of a running export, from 0 to 1.
    pub export_progress: Option<f32>,
    /// The benchmark, which the panels cancel by setting this to None.
    pub benchmark: Option<Benchmark>,
    /// The scene of the last visit, while it is on offer.
    pub last_scene: Option<Scene>,
    /// The address of the web explorer, if it is known.
    pub link_base: Option<String>,
    /// The address of the atlas that is published with the web explorer.
    pub atlas: Option<String>,
}

/// The state of the benchmark in the window.
pub enum Benchmark {
    Running(Progress),
    Done(Box<Report>),
}

impl Benchmark {
    pub fn starting() -> Benchmark {
        Benchmark::Running(Progress::default())
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Benchmark::Running(_))
    }
}

/// How a frame was drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DrawMethod {
    #[default]
    Nothing,
    Gathered,
    Splats(u64),
}

impl DrawMethod {
    /// The method of a drawn frame, or None until its splats have been counted.
    pub fn of(drawn: &Drawn) -> Option<DrawMethod> {
        match (&drawn.splats, drawn.way) {
            (Some(count), _) => count.get().map(DrawMethod::Splats),
            (None, Way::Cleared) => Some(DrawMethod::Nothing),
            (None, _) => Some(DrawMethod::Gathered),
        }
    }

    pub fn describe(self) -> String {
        match self {
            DrawMethod::Nothing => "nothing in view".into(),
            DrawMethod::Gathered => "gathered".into(),
            DrawMethod::Splats(1) => "1 splat".into(),
            DrawMethod::Splats(count) => format!("{} splats", short(count as f64)),
        }
    }
}

/// What the user did in one frame.
#[derive(Default)]
pub struct UiOutput {
    pub commands: Vec<Command>,
    pub requests: Vec<Request>,
    /// The top left pixel of the board's picture in the window.
    pub board_corner: UVec2,
}
