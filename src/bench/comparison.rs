//! Saved runs side by side.

use itertools::Itertools;

use super::Report;
use super::engine::EngineRow;
use super::report::FrameRow;
use crate::formats::text;
use crate::game::count::short;
use crate::game::{InputError, quoted};

/// A report that was read from a file.
pub struct SavedRun {
    /// The file's name.
    pub name: String,
    pub report: Report,
}

impl SavedRun {
    pub fn read(name: String, bytes: &[u8]) -> Result<SavedRun, InputError> {
        let refusal =
            |why| InputError::new(format!("{} is not what `knights bench --json` prints: {why}", quoted(&name)));
        let report = serde_json::from_str(&text::decode(bytes)).map_err(refusal)?;
        Ok(SavedRun { name, report })
    }

    /// The run's name, its adapter or CPU, and its conditions, in one line.
    pub fn description(&self) -> String {
        let Report { gpu, cpu, quick, .. } = &self.report;
        let machine = gpu.adapter.as_ref().map_or(cpu.clone(), |card| format!("{} on {}", card.name, card.backend));
        let is_software = gpu.adapter.as_ref().is_some_and(|adapter| adapter.software);
        let notes = [(is_software, ", software"), (*quick, ", quick"), (gpu.in_window, ", in a window")];
        let notes: String = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
        format!("{}: {machine}{notes}", self.name).replace(char::is_control, " ")
    }

    fn workload(&self) -> String {
        let [width, height] = self.report.size;
        format!("workload version {} at {width}x{height}", self.report.workload_version)
    }

    fn values(&self) -> Vec<(String, MetricValue)> {
        let gpu = &self.report.gpu;
        let plain = |number| MetricValue { number, range: None };
        let score = gpu.score.map(|number| ("score".into(), MetricValue { number, range: gpu.score_range }));
        let most = gpu.most_pieces_at_60_fps.map(|most| ("most pieces at 60 frames/s".into(), plain(most as f64)));
        let of_frames = |row: &FrameRow| {
            let title = format!("frames/s: {}, {}, {}", row.mode, row.view, short(row.pieces as f64));
            (title, plain(row.rate()))
        };
        let of_engine = |row: &EngineRow| {
            (format!("pieces/s: {}, {}", row.rules, short(row.pieces as f64)), plain(row.pieces_per_second))
        };
        let headlines = score.into_iter().chain(most);
        let all = headlines.chain(gpu.frames.iter().map(of_frames)).chain(self.report.engine.iter().map(of_engine));
        all.map(|(title, value)| (title.replace(char::is_control, " "), value)).collect()
    }
}

/// One run's result in one metric. More is better.
#[derive(Clone, Copy)]
pub struct MetricValue {
    pub number: f64,
    pub range: Option<[f64; 2]>,
}

impl std::fmt::Display for MetricValue {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let digits = |value: f64| match value {
            0.0 => "0".into(),
            ..10.0 => format!("{value:.2}"),
            ..1000.0 => format!("{value:.1}"),
            _ => short(value),
        };
        write!(out, "{}", digits(self.number))?;
        self.range.map_or(Ok(()), |[low, high]| write!(out, " ({} to {})", digits(low), digits(high)))
    }
}

/// One line of a comparison.
pub struct Metric {
    pub title: String,
    /// Each run's value, if it has one. At least two runs do.
    pub values: Vec<Option<MetricValue>>,
}

/// The metrics that several runs of one workload share.
pub struct RunComparison {
    pub workload: String,
    pub runs: Vec<SavedRun>,
    pub metrics: Vec<Metric>,
}

impl RunComparison {
    /// Compares the runs, of which there must be at least one.
    pub fn of(runs: Vec<SavedRun>) -> Result<RunComparison, InputError> {
        let workload = runs[0].workload();
        if let Some(other) = runs.iter().find(|run| run.workload() != workload) {
            let [first, second] = [&runs[0], other].map(|run| format!("{} has {}", quoted(&run.name), run.workload()));
            return Err(InputError::new(format!("different workloads cannot be compared: {first}, and {second}")));
        }
        let by_run: Vec<_> = runs.iter().map(SavedRun::values).collect();
        let metric = |title: &String| {
            let value_in = |values: &Vec<(String, MetricValue)>| Some(values.iter().rfind(|(own, _)| own == title)?.1);
            Metric { title: title.clone(), values: by_run.iter().map(value_in).collect() }
        };
        let metrics = by_run.iter().flatten().map(|(title, _)| title).unique().map(metric);
        let metrics: Vec<_> = metrics.filter(|metric| metric.values.iter().flatten().count() > 1).collect();
        if metrics.is_empty() {
            return Err(InputError::new("these runs have no measurement in common"));
        }
        Ok(RunComparison { workload, runs, metrics })
    }
}
