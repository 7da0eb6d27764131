//! What one row of the benchmark draws.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2};

use super::batches::Pace;
use super::report::FrameRow;
use super::timings::Timings;
use crate::board::Board;
use crate::game::count::short;
use crate::picture::{Camera, Draw, Style};

pub const USUAL_PIECES: u64 = 100_000_000;
/// The fewest pieces that the sweep tries.
pub const MIN_SWEEP_PIECES: u64 = 1000;

/// The scored cases, with their names for people. Changing a case needs a new workload version.
pub const SCORED: [(&str, BenchCase); 4] = [
    ("Splats, whole board", BenchCase { draw: Some(Draw::Splats), path: FIT, pieces: USUAL_PIECES }),
    ("Splats, close up", BenchCase { draw: Some(Draw::Splats), path: CLOSE, pieces: USUAL_PIECES }),
    ("Gather, whole board", BenchCase { draw: Some(Draw::Gather), path: FIT, pieces: USUAL_PIECES }),
    ("Every piece of 10M", BenchCase::every_piece(10_000_000)),
];

/// How the camera moves while a case is timed.
#[derive(Clone, Copy)]
pub struct CameraPath {
    pub name: &'static str,
    /// The pace in a full run.
    pub pace: Pace,
    /// The number of frames along the path that are first drawn untimed, to compile all its pipelines.
    pub warm_up_frames: u32,
    /// Makes the camera from the one that fits the board, and from the phase.
    pub camera: fn(Camera, f64) -> Camera,
}

impl CameraPath {
    /// The camera at a `phase` from 0 to 1.
    pub fn at(self, board: &Board, size: UVec2, phase: f64) -> Camera {
        (self.camera)(Camera::fitting(board.census().bounds(), DVec2::ZERO, size), phase)
    }
}

const USUAL_PACE: Pace = Pace { seconds: 1.5, min_frames: 3 };

/// The whole board, with a camera that sways by less than a wide screen's margins.
pub const FIT: CameraPath = CameraPath {
    name: "fit",
    pace: USUAL_PACE,
    warm_up_frames: 0,
    camera: |fit, phase| {
        let sway = f64::from(fit.size.x.saturating_sub(fit.size.y).max(2)) / 4.0;
        Camera { center: DVec2::X * (phase * TAU).sin() * sway / fit.scale, ..fit }
    },
};
/// A close-up with chess figures, which circles the center.
pub const CLOSE: CameraPath = CameraPath {
    name: "close",
    pace: USUAL_PACE,
    warm_up_frames: 0,
    camera: |fit, phase| Camera { center: DVec2::from_angle(phase * TAU) * 150.0, scale: 32.0, ..fit },
};
/// A zoom in through every level of the pyramid, down to single pieces.
pub const ZOOM: CameraPath = CameraPath {
    name: "zoom",
    pace: Pace { seconds: 2.5, min_frames: 24 },
    warm_up_frames: 24,
    camera: |fit, phase| Camera { scale: fit.scale * (64.0 / fit.scale).powf(phase), ..fit },
};
pub const STILL: CameraPath = CameraPath { name: "still", camera: |fit, _| fit, ..FIT };

/// A board, a camera path and a way of drawing: one row of the report.
#[derive(Clone, Copy)]
pub struct BenchCase {
    /// The way of drawing. Without one the renderer chooses, as in the explorer.
    pub draw: Option<Draw>,
    pub path: CameraPath,
    pub pieces: u64,
}

impl BenchCase {
    pub const fn every_piece(pieces: u64) -> BenchCase {
        // A weak adapter takes seconds over one such frame.
        let path = CameraPath { pace: Pace { min_frames: 1, ..USUAL_PACE }, ..FIT };
        BenchCase { draw: Some(Draw::EveryPiece), path, pieces }
    }

    pub fn style(self) -> Style {
        Style { draw: self.draw, figures: self.draw != Some(Draw::EveryPiece), ..Style::default() }
    }

    pub fn mode(self) -> &'static str {
        self.draw.map_or("adaptive", Into::into)
    }

    pub fn title(self) -> String {
        format!("{}, {}, {} pieces", self.mode(), self.path.name, short(self.pieces as f64))
    }

    pub fn matches(self, row: &FrameRow) -> bool {
        row.mode == self.mode() && row.view == self.path.name && row.pieces == self.pieces
    }

    pub fn row(self, timings: &Timings) -> FrameRow {
        let times = timings.samples();
        let rate = timings.frames_per_second();
        FrameRow {
            mode: self.mode().into(),
            view: self.path.name.into(),
            pieces: self.pieces,
            frames_per_second: Some(rate),
            frames_per_second_range: None,
            samples: times.count(),
            frames_per_sample: timings.frames_per_sample(),
            median_ms: times.median(),
            p99_ms: times.p99(),
            instances_per_second: timings.splats.map(|splats| splats as f64 * rate),
            passes_ms: timings.passes_ms(),
        }
    }
}
