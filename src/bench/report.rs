//! What a benchmark found, in the shape of `knights bench --json`.

use std::collections::BTreeMap;

use glam::UVec2;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::case::SCORED;
use super::engine::EngineRow;
use crate::game::count::counted;

/// Scores can be compared only within one version. Raise it when a scored row's work or its timing changes.
const WORKLOAD_VERSION: u32 = 3;

/// How much the benchmark draws.
#[derive(Clone, Copy)]
pub struct Workload {
    /// A quick run times the same scored cases, with fewer frames.
    pub quick: bool,
    pub size: UVec2,
}

impl Workload {
    pub const USUAL_SIZE: UVec2 = UVec2::new(1920, 1080);
}

/// All results of one run. A key that an earlier version lacks is read as its default.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub workload_version: u32,
    /// The name of the run in tables and charts.
    #[serde(default)]
    pub label: String,
    pub quick: bool,
    #[serde(default = "usual_size")]
    pub size: [u32; 2],
    pub cpu: String,
    /// The engine on well-known games.
    pub engine: Vec<EngineRow>,
    /// The engine on games at the limits of the rules, and on random ones.
    pub engine_stress: Vec<EngineRow>,
    #[serde(flatten)]
    pub gpu: GpuReport,
}

fn usual_size() -> [u32; 2] {
    Workload::USUAL_SIZE.into()
}

impl Report {
    /// A report with no rows for the engine yet.
    pub fn new(workload: Workload, label: Option<String>, gpu: GpuReport) -> Report {
        let report = Report {
            workload_version: WORKLOAD_VERSION,
            label: label.unwrap_or_default(),
            quick: workload.quick,
            size: workload.size.into(),
            cpu: cpu_name(),
            engine: Vec::new(),
            engine_stress: Vec::new(),
            gpu,
        };
        report.labeled()
    }

    /// Names the run after its hardware, unless it has a label.
    pub fn labeled(mut self) -> Report {
        if self.label.trim().is_empty() {
            self.label = self.hardware().into();
        }
        self
    }

    /// The name of the adapter or, in a run without one, of the CPU.
    pub fn hardware(&self) -> &str {
        self.gpu.adapter.as_ref().map_or(&self.cpu, |adapter| &adapter.name)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

fn cpu_name() -> String {
    let wanted = sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing());
    let system = sysinfo::System::new_with_specifics(wanted).ok();
    let cpu = system.as_ref().and_then(|system| system.cpus().first());
    let brand = cpu.map_or("unknown", |cpu| cpu.brand().trim());
    format!("{brand}, {}", counted(rayon::current_num_threads() as u64, "thread"))
}

/// The GPU's part of a report, which is empty if there is no adapter.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GpuReport {
    pub adapter: Option<AdapterRow>,
    /// Whether the frames were shown as they were drawn, which costs a little.
    pub in_window: bool,
    /// The median time of a frame that only copies a texture of the same size.
    pub copy_ms: Option<f64>,
    /// The time from submitting next to no work to hearing that it is done, which sets the length of the batches.
    pub round_trip_ms: Option<f64>,
    /// Frames of a finished board. From workload version 3 on, these include the `looks`.
    pub frames: Vec<FrameRow>,
    /// Frames that do more than show a finished board: a deep zoom, and a growing board beside a still one.
    pub motion: Vec<FrameRow>,
    /// Frames of four knights in each look, whose name is the row's mode.
    pub looks: Vec<FrameRow>,
    #[serde(rename = "keeping_up")]
    pub responsiveness: Vec<ResponseRow>,
    pub large_boards: Vec<LargeBoardRow>,
    pub streamed_pieces_per_second: Option<f64>,
    /// The time from an edit of the rules to the finished picture of 10^7 pieces.
    pub edit_to_picture_ms: Option<f64>,
    /// Whether the frames that were checked agree with the CPU renderer's.
    pub verified: bool,
    /// The median pass's score.
    pub score: Option<f64>,
    /// The scores of the worst pass and the best.
    pub score_range: Option<[f64; 2]>,
    /// Why there is no score.
    pub unscored_because: Option<String>,
    /// The sweep's result, with an instance for each piece. It is 0 if even the smallest board is too slow.
    pub most_pieces_at_60_fps: Option<u64>,
    /// Whether the renderer's own limit ended the sweep, so that the adapter may draw more.
    pub sweep_hit_limit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stress: Option<Stress>,
}

impl GpuReport {
    /// Every row of frames, once.
    pub fn frame_rows(&self) -> impl Iterator<Item = &FrameRow> {
        let all = self.frames.iter().chain(&self.looks).chain(&self.motion);
        all.unique_by(|row| (&row.mode, &row.view, row.pieces))
    }

    /// The scored rows that were measured, with their names.
    pub fn score_parts(&self) -> impl Iterator<Item = (&'static str, &FrameRow)> {
        SCORED.into_iter().filter_map(|(name, case)| Some((name, self.frames.iter().find(|row| case.matches(row))?)))
    }
}

/// What `--loop` found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stress {
    pub seconds: f64,
    /// Each pass's score, in order.
    pub scores: Vec<f64>,
    pub frames_checked: u64,
    pub wrong_frames: u64,
    /// The share of their speed that the last passes have lost against the first, given enough passes.
    pub slowdown: Option<f64>,
    pub throttled: bool,
}

/// How quickly the explorer carries out one command.
#[derive(Clone, Serialize, Deserialize)]
pub struct ResponseRow {
    pub action: String,
    pub rules: String,
    pub pieces: u64,
    pub seconds: f64,
    /// What `render` takes for the same pieces or, for going back, what the way there took.
    pub reference_seconds: f64,
    /// The 99th percentile of the frames during the command.
    pub p99_ms: f64,
    /// The median frame after the command.
    pub still_ms: f64,
}

/// The costs of a board far larger than memory would hold unpacked.
#[derive(Clone, Serialize, Deserialize)]
pub struct LargeBoardRow {
    pub rules: String,
    pub pieces: u64,
    /// The time to play the game and build the board.
    pub seconds: f64,
    /// The bytes that the game holds.
    pub memory: u64,
    pub gpu_memory: u64,
    /// The median frame with the whole board in view.
    pub frame_ms: f64,
    /// The median frame with a whole board of 10^8 pieces in view.
    pub small_frame_ms: f64,
    /// The slowest of a few jumps to single cells.
    pub jump_ms: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AdapterRow {
    pub name: String,
    pub backend: String,
    pub driver: String,
    pub software: bool,
}

/// The frame times of one way of drawing one view.
#[derive(Clone, Serialize, Deserialize)]
pub struct FrameRow {
    pub mode: String,
    pub view: String,
    pub pieces: u64,
    /// The mean rate of all frames. Workload versions 1 and 2 lack it.
    pub frames_per_second: Option<f64>,
    /// The rates of the worst pass and the best, in a scored row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames_per_second_range: Option<[f64; 2]>,
    /// The number of times behind `median_ms` and `p99_ms`.
    pub samples: usize,
    /// The frames that a sample stands for. Above 1, samples are the means of batches, which hide a hitch.
    #[serde(default = "one_frame")]
    pub frames_per_sample: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instances_per_second: Option<f64>,
    /// The mean time of each GPU pass, where the adapter has real timestamps.
    pub passes_ms: BTreeMap<String, f64>,
}

fn one_frame() -> f64 {
    1.0
}

impl FrameRow {
    /// The frames a second, as the run's workload version scores them.
    pub fn rate(&self) -> f64 {
        self.frames_per_second.unwrap_or(1e3 / self.median_ms)
    }

    /// The rate of the frame at the 99th percentile. It is unknown unless nearly all frames were timed singly.
    pub fn one_percent_low(&self) -> Option<f64> {
        (self.frames_per_sample <= 1.05).then(|| 1e3 / self.p99_ms)
    }
}
