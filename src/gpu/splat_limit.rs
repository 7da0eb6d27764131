//! The most splats that Auto draws in a frame. The adapter's class gives the limit, and timestamps correct it.

use std::collections::VecDeque;

use super::limits::AdapterClass;
use super::resource::Readback;
use super::{Gpu, Timer};

/// The refresh interval of a display that does not tell its own.
const USUAL_REFRESH_MS: f64 = 1e3 / 60.0;
/// The number of recent frames whose quickest sets the limit. Any one frame may be held up by another program.
const SAMPLES: usize = 3;
/// The limit never falls below this, so frames of splats are still drawn and timed, and it can rise again.
const LOWEST_LIMIT: u64 = 200_000;

pub struct SplatLimit {
    pub splats: u64,
    /// The milliseconds between two of the display's pictures. Splats may take half of that.
    pub refresh_ms: f64,
    /// How many splats each of the latest timed frames could have drawn in time.
    recent: VecDeque<u64>,
}

impl SplatLimit {
    pub fn new(class: AdapterClass) -> SplatLimit {
        let splats = match class {
            AdapterClass::Discrete => 16_000_000,
            AdapterClass::Integrated => 2_000_000,
            AdapterClass::Software => 10_000,
        };
        SplatLimit { splats, refresh_ms: USUAL_REFRESH_MS, recent: VecDeque::new() }
    }

    /// Takes note that the device needed `ms` for a frame of `splats`.
    pub fn record(&mut self, splats: u64, ms: f64) {
        let allowed_ms = self.refresh_ms / 2.0;
        // A frame of few splats spends its time on pixels, and says nothing about splats. Nor do timestamps of zero.
        let min_splats = if ms > allowed_ms { LOWEST_LIMIT / 4 } else { self.splats / 4 };
        if splats < min_splats || ms <= 0.0 {
            // Only consecutive frames count, or a few rare stalls would together lower the limit.
            self.recent.clear();
            return;
        }
        self.recent.push_front((splats as f64 * allowed_ms / ms) as u64);
        self.recent.truncate(SAMPLES);
        if self.recent.len() == SAMPLES {
            self.splats = self.recent.iter().copied().fold(LOWEST_LIMIT, u64::max);
        }
    }
}

/// Times one frame of splats at a time, and never waits for the result.
pub struct SplatTimer {
    timer: Timer,
    /// The splats of the frame that was timed last, and its milliseconds once they arrive.
    pending: Option<(u64, Readback<f64>)>,
}

impl SplatTimer {
    /// Returns None if the adapter has no timestamp queries, or must wait to read them, as older OpenGL drivers do.
    pub fn new(gpu: &Gpu) -> Option<SplatTimer> {
        let flags = gpu.adapter.get_downlevel_capabilities().flags;
        let timer = Timer::new(gpu).filter(|_| flags.contains(wgpu::DownlevelFlags::NONBLOCKING_QUERY_RESOLVE))?;
        Some(SplatTimer { timer, pending: None })
    }

    /// The splats and the milliseconds of an earlier frame, if they have just arrived.
    pub fn take_result(&mut self) -> Option<(u64, f64)> {
        let (splats, ms) = self.pending.take_if(|(_, ms)| ms.get().is_some())?;
        Some((splats, ms.get()?))
    }

    /// The timer for a frame's passes, unless an earlier frame's time is still on its way.
    pub fn begin_frame(&mut self) -> Option<&mut Timer> {
        self.pending.is_none().then_some(&mut self.timer)
    }

    /// Starts to read the time of the passes since [`SplatTimer::begin_frame`], if there were any.
    pub fn end_frame(&mut self, gpu: &Gpu, splats: u64) {
        if let Some(ms) = self.timer.read_total_later(gpu) {
            self.pending = Some((splats, ms));
        }
    }
}
