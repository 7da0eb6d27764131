//! A comparison as CSV, with a row for each metric of each run.

use std::io::{self, Write};

use itertools::Itertools;

use crate::bench::comparison::RunComparison;

const HEADER: &str =
    "label,file,hardware,software,workload_version,size,metric,value,worst_pass,best_pass,one_percent_low";

pub fn write(out: &mut dyn Write, comparison: &RunComparison) -> io::Result<()> {
    writeln!(out, "{HEADER}")?;
    for metric in &comparison.metrics {
        let title = text_field(&metric.measure.title());
        for (run, value) in comparison.runs.iter().zip(&metric.values) {
            let report = &run.report;
            let names = [&report.label, &run.file, report.hardware()].map(text_field).join(",");
            let [width, height] = report.size;
            let conditions = format!("{},{},{width}x{height}", report.is_software(), report.workload_version);
            let numbers = value.map_or([None; 4], |value| {
                let (worst, best) = value.range.map(<(f64, f64)>::from).unzip();
                [Some(value.number), worst, best, value.one_percent_low]
            });
            let numbers = numbers.iter().map(|number| number.map(|number| number.to_string()).unwrap_or_default());
            writeln!(out, "{names},{conditions},{title},{}", numbers.format(","))?;
        }
    }
    Ok(())
}

/// Quotes text, with an apostrophe before anything that a spreadsheet would take for a formula.
fn text_field(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}
