//! What one row of the benchmark draws, and the times that it took.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{DVec2, UVec2};

use crate::bench::Samples;
use crate::bench::report::FrameRow;
use crate::board::Board;
use crate::game::count::short;
use crate::picture::{Camera, Draw, Style};

#[derive(Clone, Copy)]
pub struct CameraPath {
    pub name: &'static str,
    /// However slow the adapter, it is flown in so many frames.
    pub least_frames: u32,
    /// Given the camera that fits the board, and the phase.
    pub camera: fn(Camera, f64) -> Camera,
}

impl CameraPath {
    /// `phase` goes from 0 to 1.
    pub fn at(self, board: &Board, size: UVec2, phase: f64) -> Camera {
        (self.camera)(Camera::fitting(board.census().bounds(), DVec2::ZERO, size), phase)
    }
}

/// It sways by less than the margins of a wide screen, so the whole board stays in view.
pub const FIT: CameraPath = CameraPath {
    name: "fit",
    least_frames: 3,
    camera: |fit, phase| {
        let sway = f64::from(fit.size.x.saturating_sub(fit.size.y).max(2)) / 4.0;
        Camera { center: DVec2::X * (phase * TAU).sin() * sway / fit.scale, ..fit }
    },
};
pub const CLOSE: CameraPath = CameraPath {
    name: "close",
    least_frames: 3,
    camera: |fit, phase| Camera { center: DVec2::from_angle(phase * TAU) * 150.0, scale: 32.0, ..fit },
};

#[derive(Clone, Copy)]
pub struct Trial {
    /// None leaves it to the renderer, as the explorer does.
    pub draw: Option<Draw>,
    pub path: CameraPath,
    pub pieces: u64,
}

impl Trial {
    pub const fn every_piece(pieces: u64) -> Trial {
        Trial { draw: Some(Draw::EveryPiece), path: FIT, pieces }
    }

    pub fn style(self) -> Style {
        Style { draw: self.draw, figures: self.draw != Some(Draw::EveryPiece), ..Style::default() }
    }

    fn mode(self) -> &'static str {
        match self.draw {
            None => "adaptive",
            Some(Draw::Splats) => "splats",
            Some(Draw::Gather) => "gather",
            Some(Draw::EveryPiece) => "every-piece",
        }
    }

    pub fn title(self) -> String {
        format!("{}, {}, {} pieces", self.mode(), self.path.name, short(self.pieces as f64))
    }

    pub fn is_in(self, row: &FrameRow) -> bool {
        row.mode == self.mode() && row.view == self.path.name && row.pieces == self.pieces
    }

    pub fn row(self, timings: &Timings) -> FrameRow {
        let times = timings.samples();
        let frames = timings.frames_ms.len();
        FrameRow {
            mode: self.mode().into(),
            view: self.path.name.into(),
            pieces: self.pieces,
            samples: frames,
            median_ms: times.median(),
            p99_ms: times.p99(),
            instances_per_second: timings.splats.map(|splats| splats as f64 / times.median() * 1e3),
            passes_ms: timings.passes_ms.iter().map(|(&pass, ms)| (pass.into(), ms / frames as f64)).collect(),
        }
    }
}

#[derive(Default)]
pub struct Timings {
    pub frames_ms: Vec<f64>,
    /// Summed over the frames.
    pub passes_ms: BTreeMap<&'static str, f64>,
    /// In the last frame.
    pub splats: Option<u64>,
}

impl Timings {
    pub fn samples(&self) -> Samples {
        self.frames_ms.iter().copied().collect()
    }

    pub fn add_passes(&mut self, passes_ms: BTreeMap<&'static str, f64>) {
        for (pass, ms) in passes_ms {
            *self.passes_ms.entry(pass).or_default() += ms;
        }
    }

    pub fn append(&mut self, later: Timings) {
        self.frames_ms.extend(later.frames_ms);
        self.add_passes(later.passes_ms);
        self.splats = later.splats;
    }
}
