//! Repeats the scored passes, to see whether an adapter stays right and keeps its speed.

use web_time::{Duration, Instant};

use super::progress::{Canceled, Observer};
use super::runner::Runner;
use super::score::Scoring;
use crate::bench::report::{GpuReport, Stress};
use crate::bench::{Samples, Workload};
use crate::gpu::Gpu;

/// The number of passes at each end of the test that are compared.
const COMPARED_PASSES: usize = 3;
/// A smaller loss of speed is not called throttling.
const MIN_SLOWDOWN: f64 = 0.05;

/// Repeats the passes until one ends after `duration`, or the observer cancels. Either way it returns a report.
/// `after_pass` gets the findings so far.
pub async fn run(
    gpu: &Gpu,
    workload: Workload,
    duration: Duration,
    observer: &dyn Observer,
    after_pass: impl Fn(&Stress),
) -> anyhow::Result<GpuReport> {
    let mut runner = Runner::new(gpu, workload, observer).await?;
    let mut scoring = Scoring::default();
    let start = Instant::now();
    while scoring.scores.is_empty() || start.elapsed() < duration {
        let name = format!("Pass {}", scoring.scores.len() + 1);
        match scoring.pass(&mut runner, &name).await {
            Err(error) if error.is::<Canceled>() => break,
            passed => passed?,
        }
        after_pass(&findings(&runner, &scoring, start));
    }
    let mut report = GpuReport { stress: Some(findings(&runner, &scoring, start)), ..GpuReport::default() };
    scoring.add_to(&mut report);
    Ok(runner.complete(report))
}

fn findings(runner: &Runner, scoring: &Scoring, start: Instant) -> Stress {
    let trend = SpeedTrend::of(&scoring.scores);
    Stress {
        seconds: start.elapsed().as_secs_f64(),
        scores: scoring.scores.clone(),
        frames_checked: runner.frames_checked,
        wrong_frames: runner.wrong_frames,
        slowdown: trend.as_ref().map(|trend| trend.slowdown),
        throttled: trend.is_some_and(|trend| trend.is_throttling),
    }
}

struct SpeedTrend {
    slowdown: f64,
    is_throttling: bool,
}

impl SpeedTrend {
    fn of(scores: &[f64]) -> Option<SpeedTrend> {
        let (first, rest) = scores.split_first_chunk::<COMPARED_PASSES>()?;
        let first = Samples::from_iter(*first);
        let last = Samples::from_iter(*rest.last_chunk::<COMPARED_PASSES>()?);
        let slowdown = 1.0 - last.median() / first.median();
        let [worst_at_first, _] = first.range();
        let [_, best_at_last] = last.range();
        Some(SpeedTrend { slowdown, is_throttling: slowdown > MIN_SLOWDOWN && best_at_last < worst_at_first })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lasting_loss_is_throttling_and_noise_is_not() {
        let throttles = |scores: &[f64]| SpeedTrend::of(scores).map(|trend| trend.is_throttling);
        assert_eq!(throttles(&[100.0, 101.0, 99.0, 90.0, 80.0, 81.0, 79.0]), Some(true));
        assert_eq!(throttles(&[100.0, 101.0, 99.0, 98.0, 97.0, 98.0]), Some(false));
        assert_eq!(throttles(&[100.0, 70.0, 110.0, 20.0, 80.0, 75.0, 85.0]), Some(false));
        assert_eq!(throttles(&[100.0, 90.0, 80.0, 70.0, 60.0]), None);
        assert_eq!(SpeedTrend::of(&[4.0, 4.0, 4.0, 3.0, 3.0, 3.0]).unwrap().slowdown, 0.25);
    }
}
