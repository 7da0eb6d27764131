//! Progress bars.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::print::note;
use crate::game::count::short;
use crate::simulation::{Control, Progress};

/// A control that shows a bar for each task, and prints its notes.
pub fn showing_progress() -> Control {
    let mut control = Control::new();
    control.note = |text| note(text);
    control.with_listeners(|| {
        let mut meter: Option<ProgressMeter> = None;
        Box::new(move |Progress { done, total, unit }| {
            meter.take_if(|meter| (meter.total, meter.unit) != (total, unit));
            meter.get_or_insert_with(|| ProgressMeter::new(total, unit)).set(done);
        })
    })
}

/// A bar on standard error that appears once the work has taken a second, and only on a terminal.
/// Threads may share it, and dropping it clears the bar.
pub struct ProgressMeter {
    start: Instant,
    total: u64,
    unit: &'static str,
    /// What had been done at the start, by the run that this one resumes.
    first: OnceLock<u64>,
    added: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl ProgressMeter {
    pub fn new(total: u64, unit: &'static str) -> ProgressMeter {
        let (first, added, bar) = Default::default();
        ProgressMeter { start: Instant::now(), total, unit, first, added, bar }
    }

    pub fn set(&self, done: u64) {
        let first = *self.first.get_or_init(|| done);
        if self.start.elapsed() >= Duration::from_secs(1) {
            self.bar.get_or_init(|| self.new_bar(first)).set_position(done);
        }
    }

    pub fn add(&self, more: u64) {
        self.set(self.added.fetch_add(more, Ordering::Relaxed) + more);
    }

    /// Clears the bar, and returns all that was added.
    pub fn finish(self) -> u64 {
        self.added.into_inner()
    }

    fn new_bar(&self, first: u64) -> ProgressBar {
        let ProgressMeter { start, total, unit, .. } = *self;
        let counts = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let done = state.pos();
            let rate = done.saturating_sub(first) as f64 / start.elapsed().as_secs_f64();
            let seconds_left = total.saturating_sub(done) as f64 / rate;
            let left = HumanDuration(Duration::try_from_secs_f64(seconds_left).unwrap_or_default());
            let unit = if total == 1 { unit.trim_end_matches('s') } else { unit };
            let [done, total, rate] = [done as f64, total as f64, rate].map(short);
            let _ = write!(out, "{done} of {total} {unit}, {rate}/s, {left} left");
        };
        let style = ProgressStyle::with_template("{bar:24} {counts}").expect("the template is valid");
        let style = style.with_key("counts", counts);
        ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
    }
}
