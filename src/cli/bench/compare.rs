//! `knights bench --compare`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{chart, csv};
use crate::bench::comparison::{Measure, Metric, MetricValue, RunComparison, SavedRun};
use crate::bench::summary::figure;
use crate::cli::output::{Inputs, is_standard_output};
use crate::cli::print::print_table;
use crate::game::InputError;

/// The most that is read of a file. A report takes a few thousand bytes.
const MAX_FILE_BYTES: u64 = 16 << 20;

pub fn run(files: &[PathBuf], output: Option<&Path>) -> anyhow::Result<()> {
    let runs = files.iter().map(|file| open(file)).collect::<Result<_, _>>()?;
    let comparison = RunComparison::of(runs)?;
    if let Some(path) = output {
        save(&comparison, path, Inputs { runs: files, ..Inputs::default() })?;
    }
    if !output.is_some_and(is_standard_output) {
        print(&comparison)?;
    }
    Ok(())
}

fn open(path: &Path) -> Result<SavedRun, InputError> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| InputError::new(format!("cannot read \"{}\": {error}", path.display())))?;
    SavedRun::read(&path.display().to_string(), &bytes)
}

fn save(comparison: &RunComparison, path: &Path, inputs: Inputs) -> anyhow::Result<()> {
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let write: fn(&mut dyn Write, &RunComparison) -> anyhow::Result<()> = match extension.as_deref() {
        None | Some("svg") => |out, comparison| Ok(chart::draw(comparison).write_svg(out)?),
        Some("png") => |out, comparison| chart::draw(comparison).write_png(out),
        Some("csv") => |out, comparison| Ok(csv::write(out, comparison)?),
        Some(_) => return Err(InputError::new("give the comparison a name that ends in .svg, .png or .csv").into()),
    };
    inputs.text_output(Some(path))?.write(|out| write(out, comparison))
}

fn print(comparison: &RunComparison) -> io::Result<()> {
    for run in &comparison.runs {
        writeln!(io::stdout(), "{}: {}", run.name, run.details().join(". "))?;
    }
    let mut heading = vec![comparison.workload.clone()];
    heading.extend(comparison.runs.iter().flat_map(|run| [column_heading(&run.name), "1% low".into(), String::new()]));
    let rows: Vec<_> = [vec![], heading].into_iter().chain(comparison.metrics.iter().map(cells)).collect();
    print_table(&rows, |column| column > 0)
}

/// A run's name as the heading of its column, with its middle left out if it is too long.
fn column_heading(name: &str) -> String {
    const KEPT_AT_EACH_END: usize = 18;
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= 2 * KEPT_AT_EACH_END + 1 {
        return name.into();
    }
    [&letters[..KEPT_AT_EACH_END], &['…'], &letters[letters.len() - KEPT_AT_EACH_END..]].concat().iter().collect()
}

/// A metric's title, and for each run its value, its 1% low, and its ratio to the first run that has a value.
fn cells(metric: &Metric) -> Vec<String> {
    let mut cells = vec![metric.measure.title()];
    let mut first: Option<MetricValue> = None;
    for value in &metric.values {
        let Some(value) = value else {
            let absence = if metric.measure == Measure::Score { "none" } else { "-" };
            cells.extend([absence.into(), String::new(), String::new()]);
            continue;
        };
        let range = value.range.map(|[low, high]| format!(" ({} to {})", figure(low), figure(high)));
        let ratio = first.filter(|first| first.number > 0.0).map(|first| figure(value.number / first.number) + "x");
        cells.push(metric.measure.figure(value) + &range.unwrap_or_default());
        cells.push(value.one_percent_low.map(figure).unwrap_or_default());
        cells.push(ratio.unwrap_or_default());
        first.get_or_insert(*value);
    }
    cells
}
