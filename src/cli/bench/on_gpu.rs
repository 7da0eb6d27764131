//! The benchmark's part on a GPU, in the terminal or in a window.

use std::sync::mpsc;

use anyhow::{Context, anyhow};
use futures_channel::oneshot;

use super::{Args, Terminal, print_report};
use crate::app::{BenchOptions, Launch, platform};
use crate::bench::gpu::{Canceled, Observer, Progress, stress, suite};
use crate::bench::report::{GpuReport, Stress};
use crate::bench::summary::figure;
use crate::cli::exit_status;
use crate::cli::print::note;
use crate::formats::scene::Scene;
use crate::game::{Goal, Rules};
use crate::gpu::{Gpu, guarded};
use crate::interrupt::Deferral;
use crate::memory::memory_allowance;

impl Observer for Terminal {
    fn on_progress(&self, progress: &Progress) {
        let rate = progress.frames_per_second.map_or(String::new(), |rate| format!(", {} frames/s", figure(rate)));
        self.status.set_message(format!("{}{rate}", progress.stage));
    }

    fn on_frame(&self, _: &wgpu::TextureView) -> Result<Option<oneshot::Receiver<()>>, Canceled> {
        if self.deferral.as_ref().is_some_and(Deferral::is_requested) { Err(Canceled) } else { Ok(None) }
    }
}

/// Measures the GPU without a window. The outer error means that no adapter opens, the inner that the adapter fails.
pub fn measure(args: &Args, terminal: &Terminal) -> anyhow::Result<anyhow::Result<GpuReport>> {
    let gpu = pollster::block_on(Gpu::headless(&args.adapter.choice()))?;
    let workload = args.workload();
    let after_pass = |so_far: &Stress| {
        let Stress { seconds, scores, wrong_frames, .. } = so_far;
        let rate = figure(scores.last().copied().unwrap_or(0.0));
        let line = format!("Pass {} at {seconds:.0} s: {rate} frames/s, wrong frames: {wrong_frames}", scores.len());
        terminal.status.suspend(|| note(line));
    };
    Ok(guarded(move || match args.duration {
        Some(duration) => pollster::block_on(stress::run(&gpu, workload, duration, terminal, after_pass)),
        None => pollster::block_on(suite::run_all(&gpu, workload, !args.gpu_only, terminal)),
    }))
}

/// Runs the benchmark in a window, and prints the last report when the window closes.
pub fn run_in_window(args: Args) -> anyhow::Result<()> {
    let display = platform::connect().map_err(|why| anyhow!("no window can open, because {why}"))?;
    let (reports, finished) = mpsc::channel();
    let launch = Launch {
        scene: Scene { goal: Some(Goal::Pieces(1_000_000)), ..Rules::default().into() },
        commands: Vec::new(),
        memory: memory_allowance(),
        uses_laws: false,
        adapter: args.adapter.choice(),
        link_base: None,
        atlas: None,
        bench_options: Some(BenchOptions { workload: args.workload(), label: args.label.clone(), reports }),
    };
    let on_exit = move |outcome: anyhow::Result<()>| {
        let report = finished.try_iter().last().context("the benchmark did not get to its end");
        let printed = report.and_then(|report| print_report(&args, &report));
        exit_status(outcome.and(printed))
    };
    // While the last scene is on offer, the benchmark's scene does not replace it.
    platform::run(display, launch, None, true, on_exit)
}
