//! The times of one row's frames, and what each sample of them stands for.

use std::collections::BTreeMap;

use super::Samples;

/// The passes of one frame: each one's name, and its start and end in milliseconds on the device's clock.
pub type FramePasses = Vec<(&'static str, [f64; 2])>;

/// Frames that were submitted to an idle queue and waited for together.
pub struct Batch {
    pub frames: u32,
    /// The time from the first command to the last finished picture.
    pub ms: f64,
    /// The CPU's time to submit the first frame.
    pub first_submit_ms: f64,
    /// The timestamps of the first frames, which may be all of them or none.
    pub passes: Vec<FramePasses>,
}

impl Batch {
    /// The times of single frames, each from the end of the frame before, unless the timestamps cannot be true.
    fn single_frames_ms(&self) -> Option<Vec<f64>> {
        let end_of = |frame: &FramePasses| real_passes(frame).map(|(_, [_, end])| end).reduce(f64::max);
        let start = real_passes(self.passes.first()?).map(|(_, [start, _])| start).reduce(f64::min)?;
        let mut times = Vec::new();
        let mut previous_end = start;
        for frame in &self.passes {
            let end = end_of(frame).filter(|&end| end > previous_end)?;
            times.push(end - previous_end);
            previous_end = end;
        }
        // The device's clock sees the CPU fall behind in every frame but the first.
        times[0] = times[0].max(self.first_submit_ms);
        self.agrees_with(&times).then_some(times)
    }

    /// Whether the times of the first frames fit the batch's own time, which is on another clock and only an estimate.
    fn agrees_with(&self, frames_ms: &[f64]) -> bool {
        let total_ms: f64 = frames_ms.iter().sum();
        let share_of_batch = frames_ms.len() as f64 / f64::from(self.frames);
        (0.25 * share_of_batch * self.ms..=1.25 * self.ms).contains(&total_ms)
    }
}

/// The passes whose timestamps were written. Metal can leave all of them zero.
fn real_passes(frame: &FramePasses) -> impl Iterator<Item = (&'static str, [f64; 2])> {
    frame.iter().copied().filter(|&(_, [start, end])| 0.0 < start && start <= end)
}

/// The times of any number of batches.
#[derive(Default)]
pub struct Timings {
    frames: u64,
    ms: f64,
    /// Each sample is the time of one frame or, where that is unknown, the mean of a batch.
    samples_ms: Vec<f64>,
    sampled_frames: u64,
    /// The time of each GPU pass, summed over the `stamped_frames`.
    passes_ms: BTreeMap<&'static str, f64>,
    stamped_frames: u64,
    /// The number of splats in the last frame.
    pub splats: Option<u64>,
}

impl Timings {
    pub fn add(&mut self, batch: &Batch) {
        self.frames += u64::from(batch.frames);
        self.ms += batch.ms;
        let single_frames_ms = batch.single_frames_ms();
        if single_frames_ms.is_some() {
            self.stamped_frames += batch.passes.len() as u64;
            for (pass, [start, end]) in batch.passes.iter().flat_map(real_passes) {
                *self.passes_ms.entry(pass).or_default() += end - start;
            }
        }
        if let Some(times) = single_frames_ms.filter(|_| batch.frames > 1) {
            self.sampled_frames += times.len() as u64;
            self.samples_ms.extend(times);
        } else {
            self.sampled_frames += u64::from(batch.frames);
            self.samples_ms.push(batch.ms / f64::from(batch.frames));
        }
    }

    pub fn append(&mut self, later: Timings) {
        self.frames += later.frames;
        self.ms += later.ms;
        self.samples_ms.extend(later.samples_ms);
        self.sampled_frames += later.sampled_frames;
        for (pass, ms) in later.passes_ms {
            *self.passes_ms.entry(pass).or_default() += ms;
        }
        self.stamped_frames += later.stamped_frames;
        self.splats = later.splats;
    }

    pub fn is_empty(&self) -> bool {
        self.frames == 0
    }

    /// The mean rate of all frames.
    pub fn frames_per_second(&self) -> f64 {
        self.frames as f64 / self.ms * 1e3
    }

    pub fn samples(&self) -> Samples {
        self.samples_ms.iter().copied().collect()
    }

    /// The frames that a sample stands for on average. It is 1 if every sample is a single frame.
    pub fn frames_per_sample(&self) -> f64 {
        self.sampled_frames as f64 / self.samples_ms.len() as f64
    }

    /// The mean time that a frame spends in each GPU pass, for the passes that have real timestamps.
    pub fn passes_ms(&self) -> BTreeMap<String, f64> {
        let timed = self.passes_ms.iter().filter(|(_, ms)| **ms > 0.0);
        timed.map(|(&pass, ms)| (pass.into(), ms / self.stamped_frames as f64)).collect()
    }
}
