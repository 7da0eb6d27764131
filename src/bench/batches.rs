//! Times frames in batches, so that the delay of hearing from a device does not pass for its speed.
//!
//! All frames of a batch are in flight together, and there is one wait at its end. A wait costs up to one *round trip*:
//! a fraction of a millisecond on a card, and 100 ms in a browser that reports finished work on a timer.

use super::Samples;
use super::timings::{Batch, FramePasses, Timings};

/// One frame of sixty a second.
pub const FRAME_MS: f64 = 1e3 / 60.0;

/// A batch should last this many round trips, and at least [`FRAME_MS`]. A slower frame is a batch by itself.
const ROUND_TRIPS_PER_BATCH: f64 = 20.0;
/// A longer round trip, as in a hidden tab, does not make the batches longer still.
const MAX_ROUND_TRIP_MS: f64 = 200.0;
/// A batch has at most this many times the frames of the one before, since a coarse clock may time a batch as zero.
const MAX_GROWTH: f64 = 32.0;

/// A device's queue, and the frames along one camera path.
pub trait FrameQueue {
    /// The time on the CPU's clock.
    fn now_ms(&self) -> f64;

    /// Submits the frame at a `phase` from 0 to 1, and does not wait for it.
    fn submit(&mut self, phase: f64) -> anyhow::Result<()>;

    /// Waits until the device reports that all submitted work is done.
    async fn wait(&mut self) -> anyhow::Result<()>;

    /// The timestamps of the frames since the last call, or of the first of them, if the device has timestamps.
    async fn timestamps(&mut self) -> anyhow::Result<Vec<FramePasses>>;

    /// Shows the last frame and the timings so far. This is never timed.
    async fn show(&mut self, phase: f64, timings: &Timings) -> anyhow::Result<()>;
}

/// How quickly the camera follows a path.
#[derive(Clone, Copy)]
pub struct Pace {
    pub seconds: f64,
    /// The fewest frames that the path takes, however slow the adapter.
    pub min_frames: u32,
}

/// The time from submitting a frame to hearing that it is done. The queue's frames must be next to no work.
pub async fn round_trip_ms(queue: &mut impl FrameQueue) -> anyhow::Result<f64> {
    let mut times = Vec::new();
    for _ in 0..5 {
        let start = queue.now_ms();
        queue.submit(0.0)?;
        queue.wait().await?;
        times.push(queue.now_ms() - start);
    }
    Ok(Samples::from_iter(times).median().min(MAX_ROUND_TRIP_MS))
}

/// Follows the queue's path once, and returns the times of at least one batch.
pub async fn time_path(queue: &mut impl FrameQueue, pace: Pace, round_trip_ms: f64) -> anyhow::Result<Timings> {
    let wanted_ms = FRAME_MS.max(ROUND_TRIPS_PER_BATCH * round_trip_ms);
    let mut timings = Timings::default();
    let mut frames = 1;
    let mut phase = 0.0;
    let mut phase_per_frame = 0f64;
    while phase < 1.0 {
        let began = queue.now_ms();
        let spacing = phase_per_frame.min((1.0 - phase) / f64::from(frames));
        let last_phase = phase + spacing * f64::from(frames - 1);
        let batch = time_batch(queue, frames, |frame| phase + spacing * f64::from(frame)).await?;
        let batch_ms = batch.ms;

        // A batch that is too short is not counted. It sizes the next one, which draws the same part of the path.
        let is_long_enough = batch_ms >= wanted_ms / 2.0;
        if is_long_enough {
            // The wait has added anything from nothing to a whole round trip.
            timings.add(&Batch { ms: batch_ms - round_trip_ms / 2.0, ..batch });
        }
        queue.show(last_phase, &timings).await?;

        // The camera keeps to the clock, so the time between batches moves it too.
        let between_ms = queue.now_ms() - began - batch_ms;
        let next_frames = (f64::from(frames) * (wanted_ms / batch_ms).min(MAX_GROWTH)).ceil();
        let ms_per_frame = batch_ms / f64::from(frames) + between_ms / next_frames;
        phase_per_frame = (ms_per_frame / 1e3 / pace.seconds).min(1.0 / f64::from(pace.min_frames));
        if is_long_enough {
            phase = last_phase + phase_per_frame;
        }
        frames = next_frames as u32;
    }
    Ok(timings)
}

async fn time_batch(queue: &mut impl FrameQueue, frames: u32, phase_of: impl Fn(u32) -> f64) -> anyhow::Result<Batch> {
    // The window's own frame may still be in the queue.
    queue.wait().await?;
    let start = queue.now_ms();
    queue.submit(phase_of(0))?;
    let first_submit_ms = queue.now_ms() - start;
    for frame in 1..frames {
        queue.submit(phase_of(frame))?;
    }
    queue.wait().await?;
    let ms = queue.now_ms() - start;
    Ok(Batch { frames, ms, first_submit_ms, passes: queue.timestamps().await? })
}
