//! A report in a few lines that can be quoted.

use super::Report;
use super::case::MIN_SWEEP_PIECES;
use super::report::Stress;
use crate::game::count::{grouped, short};

/// A rate or a score, in about three digits.
pub fn figure(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        ..0.0995 => format!("{value:.3}"),
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        ..99_999.5 => grouped(value.round() as u64),
        _ => short(value),
    }
}

/// The sweep's result in words, if even its smallest board was too slow.
pub fn below_the_sweep() -> String {
    format!("fewer than {}", grouped(MIN_SWEEP_PIECES))
}

impl Report {
    /// The lines with the run's own label and its adapter, if it has them.
    pub fn name_lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter((self.label != self.hardware()).then(|| format!("Run: {}", self.label)));
        let Some(adapter) = &self.gpu.adapter else { return lines };
        let driver = if adapter.driver.is_empty() { String::new() } else { format!(", driver {}", adapter.driver) };
        lines.push(format!("GPU: {} on {}{driver}", adapter.name, adapter.backend));
        lines.extend(self.software_note().map(String::from));
        lines
    }

    pub fn is_software(&self) -> bool {
        self.gpu.adapter.as_ref().is_some_and(|adapter| adapter.software)
    }

    pub fn software_note(&self) -> Option<&'static str> {
        self.is_software().then_some("This is a software adapter: its figures measure the CPU.")
    }

    /// The lines with the score, the sweep's result and the stress test's.
    pub fn results(&self) -> Vec<String> {
        let mut lines = vec![self.score_line()];
        lines.extend(self.sweep_line());
        lines.extend(self.gpu.stress.iter().flat_map(stress_lines));
        lines
    }

    /// The lines to share: the results, the score's parts and the adapter.
    pub fn quotation(&self) -> String {
        let parts = self.gpu.score_parts().map(|(name, row)| {
            let low = row.one_percent_low().map_or(String::new(), |low| format!(", 1% low {}", figure(low)));
            format!("{name}: {} frames a second{low}", figure(row.rate()))
        });
        let lines = [vec!["Knights".into()], self.results(), parts.collect(), self.name_lines()].concat();
        lines.join("\n") + "\n"
    }

    /// The workload's version and size, and how it was run.
    pub fn conditions(&self) -> String {
        let [width, height] = self.size;
        let quick = if self.quick { ", quick" } else { "" };
        let place = if self.gpu.in_window { ", in a window" } else { "" };
        format!("workload version {}, {width}x{height}{quick}{place}", self.workload_version)
    }

    fn score_line(&self) -> String {
        let conditions = self.conditions();
        match (self.gpu.score.zip(self.gpu.score_range), &self.gpu.unscored_because) {
            (Some((score, [low, high])), _) => {
                format!("Score: {} ({conditions}), from {} to {}", figure(score), figure(low), figure(high))
            }
            (None, Some(why)) => format!("Score: none ({conditions}). {why}."),
            (None, None) => format!("Score: none ({conditions})"),
        }
    }

    /// The line with the sweep's result, if there was a sweep.
    pub fn sweep_line(&self) -> Option<String> {
        let most = match self.gpu.most_pieces_at_60_fps? {
            0 => below_the_sweep(),
            most if self.gpu.sweep_hit_limit => format!("{} or more", grouped(most)),
            most => grouped(most),
        };
        Some(format!("Most pieces drawn one by one at 60 frames a second: {most}"))
    }
}

fn stress_lines(stress: &Stress) -> [String; 2] {
    let Stress { seconds, frames_checked, wrong_frames, .. } = stress;
    let passes = stress.scores.len();
    let throttling = match stress.slowdown.map(|share| share * 100.0) {
        None => "too few passes to tell".into(),
        Some(percent) if stress.throttled => format!("yes, the last passes were {percent:.0}% slower than the first"),
        Some(percent) => format!("none, the last passes ran at {:.0}% of the first ones' speed", 100.0 - percent),
    };
    [
        format!("Passes: {passes} in {seconds:.0} s. Wrong frames: {wrong_frames} of {frames_checked} checked"),
        format!("Throttling: {throttling}"),
    ]
}
