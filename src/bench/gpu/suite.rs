//! The measurements on a GPU, in their order.

use super::progress::Observer;
use super::runner::Runner;
use super::score::Scoring;
use super::sweep;
use crate::bench::Workload;
use crate::bench::case::{BenchCase, CLOSE, CameraPath, FIT, STILL, USUAL_PIECES, ZOOM};
use crate::bench::report::{FrameRow, GpuReport};
use crate::game::count::short;
use crate::gpu::Gpu;
use crate::picture::Look;

const LARGE_PIECES: u64 = 100_000_000_000;

/// Runs the scored passes and the sweep, which are what a window can show and a browser can run.
pub async fn run_scored(gpu: &Gpu, workload: Workload, observer: &dyn Observer) -> anyhow::Result<GpuReport> {
    let mut runner = Runner::new(gpu, workload, observer).await?;
    let mut report = GpuReport::default();
    score_and_sweep(&mut runner, &mut report).await?;
    Ok(runner.complete(report))
}

/// Runs every measurement. The large boards take minutes, most of which are the engine's.
pub async fn run_all(
    gpu: &Gpu,
    workload: Workload,
    with_large_boards: bool,
    observer: &dyn Observer,
) -> anyhow::Result<GpuReport> {
    let mut runner = Runner::new(gpu, workload, observer).await?;
    let mut report = GpuReport::default();
    for pieces in [1_000_000, 10_000_000, USUAL_PIECES].into_iter().skip(usize::from(workload.quick)) {
        for path in [FIT, CLOSE] {
            report.frames.push(adaptive_row(&mut runner, path, pieces).await?);
        }
    }
    score_and_sweep(&mut runner, &mut report).await?;

    for path in [ZOOM, STILL] {
        report.motion.push(adaptive_row(&mut runner, path, USUAL_PIECES).await?);
    }
    runner.begin_stage("Streaming".into());
    report.motion.push(runner.while_streaming(USUAL_PIECES).await?);
    report.streamed_pieces_per_second = runner.stream_rate(USUAL_PIECES)?;
    runner.begin_stage("Jumps and edits".into());
    report.edit_to_picture_ms = Some(runner.edit_to_picture()?);
    report.responsiveness = runner.responsiveness()?;

    runner.change_game("4xknight".parse()?);
    for look in Look::ALL {
        runner.palette.look = look;
        for path in [FIT, ZOOM] {
            let row = adaptive_row(&mut runner, path, USUAL_PIECES).await?;
            report.looks.push(FrameRow { mode: look.name().into(), ..row });
        }
        runner.time_copies("A plain copy".into()).await?;
    }
    report.frames.extend_from_slice(&report.looks);

    let games: &[_] = match (with_large_boards, workload.quick) {
        (false, _) => &[],
        (true, true) => &[("2xknight", 2_000_000_000)],
        (true, false) => &[("2xknight", LARGE_PIECES), ("4xknight", LARGE_PIECES)],
    };
    for &(rules, pieces) in games {
        runner.begin_stage(format!("{} pieces of {rules}", short(pieces as f64)));
        report.large_boards.push(runner.large_board(rules.parse()?, pieces).await?);
    }
    Ok(runner.complete(report))
}

async fn score_and_sweep(runner: &mut Runner<'_>, report: &mut GpuReport) -> anyhow::Result<()> {
    let passes = if runner.workload.quick { 3 } else { 5 };
    runner.progress.stages_left = passes * Scoring::stages(runner) + sweep::stages(runner);
    let mut scoring = Scoring::default();
    for pass in 1..=passes {
        scoring.pass(runner, &format!("Pass {pass} of {passes}")).await?;
    }
    scoring.add_to(report);
    sweep::run(runner, report).await
}

async fn adaptive_row(runner: &mut Runner<'_>, path: CameraPath, pieces: u64) -> anyhow::Result<FrameRow> {
    let case = BenchCase { draw: None, path, pieces };
    runner.begin_stage(case.title());
    runner.row(case).await
}
