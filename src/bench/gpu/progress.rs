//! How far a benchmark has come, and who is told.

use std::ops::Range;

use futures_channel::oneshot;

use crate::bench::timings::Timings;

#[derive(Debug, thiserror::Error)]
#[error("the benchmark was canceled")]
pub struct Canceled;

/// Shows the benchmark's progress, and may cancel it.
pub trait Observer {
    fn on_progress(&self, progress: &Progress);

    /// Receives the last frame of each batch. The next batch waits for the signal, if one is returned.
    fn on_frame(&self, canvas: &wgpu::TextureView) -> Result<Option<oneshot::Receiver<()>>, Canceled>;
}

/// The state of a running benchmark.
#[derive(Clone)]
pub struct Progress {
    /// What is being measured.
    pub stage: String,
    /// The stage's rate so far, once some of its frames have been timed.
    pub frames_per_second: Option<f64>,
    /// The share of the scored passes and the sweep that is done, from 0 to 1.
    pub done: f64,
    /// The values of `done` at the start and at the end of the stage.
    stage_span: Range<f64>,
    /// An estimate of the stages that have yet to begin, which share the rest of `done` equally.
    pub(super) stages_left: usize,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { stage: "Starting".into(), frames_per_second: None, done: 0.0, stage_span: 0.0..0.0, stages_left: 0 }
    }
}

impl Progress {
    pub(super) fn begin_stage(&mut self, stage: String) {
        let done = self.stage_span.end;
        let stage_span = done..done + (1.0 - done) / self.stages_left.max(1) as f64;
        let stages_left = self.stages_left.saturating_sub(1);
        *self = Progress { stage, frames_per_second: None, done, stage_span, stages_left };
    }

    /// Moves on to a `phase` of the stage, from 0 to 1.
    pub(super) fn advance(&mut self, phase: f64, timings: &Timings) {
        let Range { start, end } = self.stage_span;
        self.done = self.done.max(start + (end - start) * phase);
        self.frames_per_second = (!timings.is_empty()).then(|| timings.frames_per_second());
    }
}
