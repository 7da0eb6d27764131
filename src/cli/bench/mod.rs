//! `knights bench`

mod chart;
mod compare;
mod csv;
#[cfg_attr(not(feature = "gpu"), path = "without_gpu.rs")]
mod on_gpu;
mod tables;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use glam::UVec2;
use indicatif::{ProgressBar, ProgressFinish};

use super::args::SettingArgs;
use super::gpu_args::AdapterArgs;
use super::print::note;
use crate::bench::engine::{self, EngineRow};
use crate::bench::report::GpuReport;
use crate::bench::{Report, Workload};
use crate::formats::scene::syntax::Syntax;
use crate::game::{InputError, Rules};
use crate::interrupt::Deferral;

const EXAMPLES: &str = "\
Examples:
  knights bench --quick --backend vulkan
  knights bench --gpu-only --size 3840x2160 --label laptop --json > mine.json
  knights bench --compare mine.json yours.json -o chart.svg
  knights bench --loop 10m
  knights bench camel zebra";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Measure only the engine, on this game
    #[arg(value_name = "PLAYER", conflicts_with_all = ["gpu_only", "size", "window", "duration"])]
    players: Vec<String>,
    #[command(flatten)]
    setting: SettingArgs,
    /// Fewer pieces and samples: a minute or two, even on a software adapter
    #[arg(long)]
    quick: bool,
    /// Leave out the engine's rows and the large boards
    #[arg(long, conflicts_with = "SettingArgs")]
    gpu_only: bool,
    /// The size of the frames in pixels [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = read_size, conflicts_with = "SettingArgs")]
    size: Option<UVec2>,
    /// Show the scored frames and the sweep in a window, and print the result when it is closed
    #[arg(long, conflicts_with = "SettingArgs")]
    window: bool,
    /// Stress the GPU for so long, such as 10m or 1h: check its frames, and report throttling
    #[arg(long = "loop", value_name = "TIME", value_parser = humantime::parse_duration, conflicts_with_all = ["window", "SettingArgs"])]
    duration: Option<Duration>,
    /// The run's name in its JSON, in tables and in charts [default: the adapter's name]
    #[arg(long, value_name = "NAME", value_parser = read_label)]
    label: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Measure nothing, and show one run or more that were saved with --json
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["players", "SettingArgs", "quick", "gpu_only", "size", "window", "duration", "label", "json", "AdapterArgs"])]
    compare: Vec<PathBuf>,
    /// Save the comparison as a chart (.svg or .png) or as a table (.csv)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    adapter: AdapterArgs,
}

impl Args {
    fn workload(&self) -> Workload {
        Workload { quick: self.quick, size: self.size.unwrap_or(Workload::USUAL_SIZE) }
    }
}

fn read_size(text: &str) -> Result<UVec2, InputError> {
    /// In fewer pixels, the GPU's filter differs too much from the CPU's for frames to be checked.
    const MIN_SIDE: u32 = 160;
    let size = Syntax::Flag.read_size(text)?;
    if size.min_element() < MIN_SIDE {
        return Err(InputError::new(format!("the benchmark needs at least {MIN_SIDE} pixels a side")));
    }
    Ok(size)
}

fn read_label(text: &str) -> Result<String, InputError> {
    if text.trim().is_empty() || text.contains(char::is_control) {
        return Err(InputError::new("a label is one line of text, and not an empty one"));
    }
    Ok(text.into())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if !args.compare.is_empty() {
        return compare::run(&args.compare, args.output.as_deref());
    }
    if args.output.is_some() {
        bail!(InputError::new("-o is for the chart or the table of --compare. To save a run, write --json > FILE"));
    }
    if cfg!(debug_assertions) {
        note("note: this is a debug build, and its figures mean little; use cargo run --release");
    }
    if args.window {
        return on_gpu::run_in_window(args);
    }
    let deferral = args.duration.map(|_| Deferral::new(|| {}));
    let terminal = Terminal { status: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear), deferral };
    let report = measure(&args, &terminal)?;
    terminal.status.finish_and_clear();
    print_report(&args, &report)
}

/// Prints the report, and fails if the adapter drew wrong frames.
fn print_report(args: &Args, report: &Report) -> anyhow::Result<()> {
    if args.json {
        writeln!(io::stdout(), "{}", report.to_json())?;
    } else {
        tables::print(report)?;
    }
    ensure!(
        report.gpu.verified || report.gpu.adapter.is_none(),
        "this adapter's frames differ from the CPU renderer's, so it gets no score"
    );
    Ok(())
}

/// Shows the benchmark's progress in the terminal.
struct Terminal {
    status: ProgressBar,
    /// Present in a stress test, which reports even when it is interrupted.
    deferral: Option<Deferral>,
}

fn measure(args: &Args, terminal: &Terminal) -> anyhow::Result<Report> {
    let report_of = |gpu| Report::new(args.workload(), args.label.clone(), gpu);
    let pieces = if args.quick { 100_000_000 } else { 1_000_000_000 };
    if !args.players.is_empty() || args.setting.is_given() {
        let players = if args.players.is_empty() { Rules::default().to_string() } else { args.players.join(" ") };
        let rules = Rules::parse(&players, &args.setting.setting(), Default::default())?;
        return Ok(Report { engine: measure_engine(&[rules], pieces, terminal)?, ..report_of(GpuReport::default()) });
    }

    let is_gpu_only = args.gpu_only || args.duration.is_some();
    let mut report = match on_gpu::measure(args, terminal) {
        Err(missing) if args.adapter.choice().is_open() && !is_gpu_only => {
            terminal.status.suspend(|| note(format_args!("Measuring only the engine: {missing:#}")));
            report_of(GpuReport::default())
        }
        outcome => report_of(outcome??),
    };
    if !is_gpu_only {
        report.engine = measure_engine(&engine::known_games(), pieces, terminal)?;
        report.engine_stress = measure_engine(&engine::stress_games(), pieces / 10, terminal)?;
    }
    Ok(report)
}

fn measure_engine(games: &[Rules], pieces: u64, terminal: &Terminal) -> anyhow::Result<Vec<EngineRow>> {
    /// Among riders, each piece takes longer than the one before.
    const RIDER_PIECES: u64 = 2000;
    let mut rows = Vec::new();
    for rules in games {
        terminal.status.set_message(format!("The engine: {}", tables::abridged(&rules.to_string())));
        let (fast, plain) =
            if rules.mechanics().has_lines() { (RIDER_PIECES, RIDER_PIECES) } else { (pieces, pieces / 100) };
        rows.push(engine::measure(rules, fast, plain)?);
    }
    Ok(rows)
}
