//! The rows that make the score, measured in repeated passes.

use super::runner::Runner;
use crate::bench::Samples;
use crate::bench::case::SCORED;
use crate::bench::report::{FrameRow, GpuReport};
use crate::bench::timings::Timings;
use crate::picture::Pixels;

#[derive(Default)]
struct CaseResult {
    /// The timings of all passes together.
    timings: Timings,
    /// Each pass's frames a second.
    rates: Vec<f64>,
    /// The frame that the first pass checked against the CPU renderer.
    reference: Option<Pixels>,
}

/// The results of the scored passes so far.
#[derive(Default)]
pub struct Scoring {
    results: [CaseResult; SCORED.len()],
    /// For each pass, the geometric mean of its rows' frames a second.
    pub scores: Vec<f64>,
    /// Why some row cannot be drawn. The scores are then of the others, and compare with no other adapter's.
    unsupported: Option<String>,
}

impl Scoring {
    /// The stages of one pass: the rows that the adapter can draw, and the copies.
    pub fn stages(runner: &mut Runner) -> usize {
        SCORED.into_iter().filter(|&(_, case)| runner.unsupported(case).is_none()).count() + 1
    }

    pub async fn pass(&mut self, runner: &mut Runner<'_>, name: &str) -> anyhow::Result<()> {
        let mut rates = Vec::new();
        for ((_, case), result) in SCORED.into_iter().zip(&mut self.results) {
            if let Some(why) = runner.unsupported(case) {
                self.unsupported.get_or_insert_with(|| format!("A scored row cannot be drawn: {why}"));
                continue;
            }
            runner.begin_stage(format!("{name}: {}", case.title()));
            let latest = runner.time(case, &mut result.reference).await?;
            rates.push(latest.frames_per_second());
            result.rates.push(latest.frames_per_second());
            result.timings.append(latest);
        }
        self.scores.push(Samples::from_iter(rates).geometric_mean());
        runner.time_copies(format!("{name}: a plain copy")).await
    }

    pub fn add_to(&self, report: &mut GpuReport) {
        for ((_, case), CaseResult { timings, rates, .. }) in SCORED.iter().zip(&self.results) {
            if !timings.is_empty() {
                let frames_per_second_range = Some(Samples::from_iter(rates.clone()).range());
                report.frames.push(FrameRow { frames_per_second_range, ..case.row(timings) });
            }
        }
        report.unscored_because = self.unsupported.clone();
        if self.unsupported.is_none() && !self.scores.is_empty() {
            let scores: Samples = self.scores.iter().copied().collect();
            report.score = Some(scores.median());
            report.score_range = Some(scores.range());
        }
    }
}
