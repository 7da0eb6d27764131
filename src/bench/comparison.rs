//! Saved runs side by side.

use itertools::Itertools;

use super::Report;
use super::case::{BenchCase, SCORED};
use super::engine::EngineRow;
use super::report::FrameRow;
use super::summary::{below_the_sweep, figure};
use crate::formats::text;
use crate::game::count::short;
use crate::game::{InputError, quoted};

/// A report that was read from a file.
pub struct SavedRun {
    pub file: String,
    /// The run's label, and its file too if another run has the same label.
    pub name: String,
    pub report: Report,
}

impl SavedRun {
    pub fn read(file: &str, bytes: &[u8]) -> Result<SavedRun, InputError> {
        let refusal =
            |why| InputError::new(format!("{} is not what `knights bench --json` prints: {why}", quoted(file)));
        let report = serde_json::from_str::<Report>(&text::decode(bytes)).map_err(refusal)?.labeled();
        Ok(SavedRun { file: one_line(file), name: one_line(&report.label), report })
    }

    /// What the run's name does not say: a line with its hardware and conditions, and one if it has no score.
    pub fn details(&self) -> Vec<String> {
        let Report { gpu, quick, label, .. } = &self.report;
        let hardware = self.report.hardware();
        let adapter = gpu.adapter.as_ref();
        let notes = [
            (label != hardware).then_some(hardware),
            self.report.is_software().then_some("software adapter"),
            Some(adapter.map_or("engine only", |adapter| &adapter.backend)),
            adapter.map(|adapter| adapter.driver.as_str()).filter(|driver| !driver.is_empty()),
            quick.then_some("quick run"),
            gpu.in_window.then_some("in a window"),
        ];
        let conditions = notes.into_iter().flatten().join(", ");
        let unscored = gpu.unscored_because.as_ref().map(|why| format!("No score. {why}."));
        [conditions].into_iter().chain(unscored).map(|line| one_line(&line)).collect()
    }

    fn workload(&self) -> String {
        let [width, height] = self.report.size;
        format!("workload version {} at {width}x{height}", self.report.workload_version)
    }

    /// The run's measurements. A run on a GPU lists the score even if it has none.
    fn values(&self) -> Vec<(Measure, Option<MetricValue>)> {
        let Report { gpu, engine, .. } = &self.report;
        let mut values = Vec::new();
        if gpu.adapter.is_some() {
            let score = gpu.score.and_then(MetricValue::new).map(|score| score.with_range(gpu.score_range));
            values.push((Measure::Score, score));
        }
        if let Some(most) = gpu.most_pieces_at_60_fps {
            let value = MetricValue::new(most as f64);
            let value = value.map(|value| MetricValue { is_lower_bound: gpu.sweep_hit_limit, ..value });
            values.push((Measure::MostPieces, value));
        }
        let of_frames = |row| (Measure::of_frames(row), MetricValue::of_frames(row));
        values.extend(gpu.frame_rows().map(of_frames));
        let of_engine = |row: &EngineRow| {
            let game = format!("{}, {}", one_line(&row.rules), short(row.pieces as f64));
            (Measure::Engine(game), MetricValue::new(row.pieces_per_second))
        };
        values.extend(engine.iter().map(of_engine));
        values
    }
}

/// A file's text without the characters that would break a line, a terminal or XML.
fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

/// What a metric measures. More is better in each. A comparison lists the kinds in this order.
#[derive(Clone, PartialEq, Eq, Hash, strum::EnumDiscriminants)]
#[strum_discriminants(name(MeasureKind), derive(PartialOrd, Ord))]
pub enum Measure {
    Score,
    MostPieces,
    Frames {
        mode: String,
        view: String,
        pieces: u64,
    },
    /// The engine on a game and a count of pieces.
    Engine(String),
}

impl Measure {
    fn of_frames(row: &FrameRow) -> Measure {
        Measure::Frames { mode: one_line(&row.mode), view: one_line(&row.view), pieces: row.pieces }
    }

    pub fn title(&self) -> String {
        match self {
            Measure::Score => "score".into(),
            Measure::MostPieces => "most pieces drawn one by one at 60 frames/s".into(),
            Measure::Frames { mode, view, pieces } => format!("frames/s: {mode}, {view}, {}", short(*pieces as f64)),
            Measure::Engine(game) => format!("pieces/s: {game}"),
        }
    }

    /// A value's number alone, for people.
    pub fn figure(&self, value: &MetricValue) -> String {
        match self {
            Measure::MostPieces if value.number == 0.0 => below_the_sweep(),
            _ if value.is_lower_bound => format!("{} or more", figure(value.number)),
            _ => figure(value.number),
        }
    }
}

/// One run's result in one metric.
#[derive(Clone, Copy)]
pub struct MetricValue {
    pub number: f64,
    /// The results of the worst pass and the best.
    pub range: Option<[f64; 2]>,
    pub one_percent_low: Option<f64>,
    /// Whether the benchmark could not try more, so that the truth may be higher.
    pub is_lower_bound: bool,
}

impl MetricValue {
    fn new(number: f64) -> Option<MetricValue> {
        is_possible(number).then_some(MetricValue { number, range: None, one_percent_low: None, is_lower_bound: false })
    }

    fn with_range(self, range: Option<[f64; 2]>) -> MetricValue {
        MetricValue { range: range.filter(|&[low, high]| is_possible(low) && is_possible(high) && low <= high), ..self }
    }

    fn of_frames(row: &FrameRow) -> Option<MetricValue> {
        let value = MetricValue::new(row.rate())?.with_range(row.frames_per_second_range);
        Some(MetricValue { one_percent_low: row.one_percent_low().filter(|&low| is_possible(low)), ..value })
    }
}

/// Whether a rate or a count can have been measured. A coarse clock can give a time of zero, and so an infinite rate.
fn is_possible(number: f64) -> bool {
    number == 0.0 || (1e-6..1e15).contains(&number)
}

/// One line of a comparison.
pub struct Metric {
    pub measure: Measure,
    /// Each run's value, if it has one.
    pub values: Vec<Option<MetricValue>>,
}

/// The metrics of one run or more of the same workload.
pub struct RunComparison {
    pub workload: String,
    pub runs: Vec<SavedRun>,
    pub metrics: Vec<Metric>,
}

impl RunComparison {
    /// Compares the runs, of which there must be at least one.
    pub fn of(mut runs: Vec<SavedRun>) -> Result<RunComparison, InputError> {
        let workload = runs[0].workload();
        if let Some(other) = runs.iter().find(|run| run.workload() != workload) {
            let [first, second] = [&runs[0], other].map(|run| format!("{} has {}", quoted(&run.file), run.workload()));
            return Err(InputError::new(format!("different workloads cannot be compared: {first}, and {second}")));
        }
        let shared_names: Vec<_> = runs.iter().map(|run| run.name.clone()).duplicates().collect();
        for run in runs.iter_mut().filter(|run| shared_names.contains(&run.name)) {
            run.name = format!("{}: {}", run.file, run.name);
        }

        let by_run: Vec<_> = runs.iter().map(SavedRun::values).collect();
        let metric = |measure: &Measure| {
            let value_in = |values: &Vec<(Measure, _)>| values.iter().find(|(own, _)| own == measure)?.1;
            Metric { measure: measure.clone(), values: by_run.iter().map(value_in).collect() }
        };
        let measures = by_run.iter().flatten().map(|(measure, _)| measure).unique();
        let metrics: Vec<_> = measures.sorted_by_key(|&measure| MeasureKind::from(measure)).map(metric).collect();
        let is_shared = |metric: &Metric| metric.values.iter().flatten().count() >= runs.len().min(2);
        if !metrics.iter().any(is_shared) {
            let why = if runs.len() == 1 {
                "this run has no measurement"
            } else {
                "these runs have no measurement in common"
            };
            return Err(InputError::new(why));
        }
        Ok(RunComparison { workload, runs, metrics })
    }

    pub fn metric(&self, measure: &Measure) -> Option<&Metric> {
        self.metrics.iter().find(|metric| metric.measure == *measure)
    }

    /// The rows that make the score, with their names, if any run has them.
    pub fn score_parts(&self) -> impl Iterator<Item = (&'static str, &Metric)> {
        let measured = |(name, case): (_, BenchCase)| {
            let measure =
                Measure::Frames { mode: case.mode().into(), view: case.path.name.into(), pieces: case.pieces };
            Some((name, self.metric(&measure)?))
        };
        SCORED.into_iter().filter_map(measured)
    }
}
