//! Plays a game for a command: with a progress bar, and within the machine's memory.

use std::time::{Duration, Instant};

use anyhow::ensure;
use indicatif::{HumanBytes, ProgressBar, ProgressState, ProgressStyle};

use crate::board::{Board, Census};
use crate::engine::{Sink, Tally};
use crate::game::Goal;
use crate::game::count::{grouped, short};
use crate::stream::{Driver, memory_allowance};

/// A bar on standard error that appears once the work has taken a second, and only on a terminal.
pub struct Progress {
    start: Instant,
    total: u64,
    unit: &'static str,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Progress {
        Progress { start: Instant::now(), total, unit, bar: None }
    }

    pub fn set(&mut self, done: u64) {
        let (start, total, unit) = (self.start, self.total, self.unit);
        if start.elapsed() < Duration::from_secs(1) {
            return;
        }
        let counts = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let rate = state.pos() as f64 / start.elapsed().as_secs_f64();
            let left = Duration::try_from_secs_f64(total.saturating_sub(state.pos()) as f64 / rate).unwrap_or_default();
            let (done, left) = (short(state.pos() as f64), indicatif::HumanDuration(left));
            let _ = write!(out, "{done} of {} {unit}, {}/s, {left} left", short(total as f64), short(rate));
        };
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:24} {counts}").expect("the template is valid");
            ProgressBar::new(total)
                .with_style(style.with_key("counts", counts))
                .with_finish(indicatif::ProgressFinish::AndClear)
        });
        bar.set_position(done);
    }
}

/// A sink that a command plays into.
pub trait Output: Sink {
    /// Called between slices of play. Returns the bytes that the sink holds.
    fn between_slices(&mut self) -> std::io::Result<u64> {
        Ok(0)
    }
}

impl Output for () {}
impl Output for Vec<Tally> {}
impl Output for Census {}

impl Output for Board {
    fn between_slices(&mut self) -> std::io::Result<u64> {
        Ok(self.memory())
    }
}

pub fn play(driver: &mut Driver, goal: Goal, output: &mut dyn Output) -> anyhow::Result<()> {
    let mut progress = Progress::new(goal.count(), if matches!(goal, Goal::Pieces(_)) { "pieces" } else { "cells" });
    let allowance = memory_allowance();
    while !driver.has_reached(goal) {
        driver.play_slice(goal, output)?;
        check_memory(driver, output.between_slices()?, allowance)?;
        progress.set(driver.progress(goal));
    }
    Ok(())
}

/// Fails, before the system would kill us, if the engine and `held` bytes together exceed the allowance.
pub fn check_memory(driver: &Driver, held: u64, allowance: u64) -> anyhow::Result<()> {
    ensure!(
        held + driver.engine().memory() <= allowance,
        "after {} pieces this game needs more than the {} of memory that is free for it",
        grouped(driver.engine().pieces()),
        HumanBytes(allowance)
    );
    Ok(())
}
