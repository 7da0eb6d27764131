//! A comparison as a chart of bars. The bars of each panel share one axis, whichever run and row they are of.

mod axis;
mod drawing;

use glam::{Vec2, vec2};

use crate::bench::comparison::{Measure, Metric, MetricValue, RunComparison, SavedRun};
use crate::bench::summary::figure;
use crate::game::Color;
use axis::{Axis, tick_label};
use drawing::{Anchor, Drawing, TextStyle, mixed};

const WIDTH: f32 = 960.0;
const MARGIN: f32 = 32.0;
const GAP: f32 = 8.0;
const LINE: f32 = 20.0;
const BAR_HEIGHT: f32 = 14.0;
const MAX_NAME_WIDTH: f32 = 280.0;
/// The right end of every axis. The figures stand beyond it.
const AXIS_END: f32 = 716.0;
/// The right edges of the columns of figures: the value, its range, and its 1% low.
const COLUMNS: [f32; 3] = [774.0, 874.0, WIDTH - MARGIN];

const INK: Color = Color::hex(0x1c1c1f);
const GRAY: Color = Color::hex(0x62626a);
const GRID: Color = Color::hex(0xe2e2e6);
/// Okabe and Ito's palette, whose colors color-blind readers can tell apart, with gray for black and without yellow.
const COLORS: [u32; 7] = [0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x77777f];

const TITLE: TextStyle = TextStyle { em: 22.0, is_bold: true, color: INK };
const HEADING: TextStyle = TextStyle { em: 16.0, ..TITLE };
const STRONG: TextStyle = TextStyle { em: 13.0, ..TITLE };
const PLAIN: TextStyle = TextStyle { em: 12.0, is_bold: false, color: INK };
const WEAK: TextStyle = TextStyle { color: GRAY, ..PLAIN };

/// Metrics in one unit, each under its name.
struct Panel<'a> {
    title: &'static str,
    rows: Vec<(&'a str, &'a Metric)>,
}

impl Panel<'_> {
    fn values(&self) -> impl Iterator<Item = &MetricValue> {
        self.rows.iter().flat_map(|(_, metric)| metric.values.iter().flatten())
    }
}

/// The score with its parts, and the sweep. The engine is shown only where some run has nothing else.
fn panels(comparison: &RunComparison) -> Vec<Panel<'_>> {
    let named = |name, measure| comparison.metric(&measure).map(|metric| (name, metric));
    let score = named("Score (geometric mean)", Measure::Score);
    let frames = score.into_iter().chain(comparison.score_parts()).collect();
    let sweep = Vec::from_iter(named("An instance for each piece", Measure::MostPieces));
    let shows_engine = comparison.runs.iter().any(|run| run.report.gpu.adapter.is_none());
    let games = comparison.metrics.iter().filter_map(|metric| match &metric.measure {
        Measure::Engine(game) if shows_engine => Some((game.as_str(), metric)),
        _ => None,
    });
    let panels = [
        Panel { title: "Frames a second", rows: frames },
        Panel { title: "Most pieces drawn one by one at 60 frames a second", rows: sweep },
        Panel { title: "Pieces placed a second, on the CPU", rows: games.collect() },
    ];
    panels.into_iter().filter(|panel| !panel.rows.is_empty()).collect()
}

pub fn draw(comparison: &RunComparison) -> Drawing {
    let panels = panels(comparison);
    let rows = panels.iter().flat_map(|panel| &panel.rows);
    let names = rows.flat_map(|(row, _)| names_beside_bars(row, &comparison.runs));
    let widest_name = names.map(|name| PLAIN.width(&name)).fold(0.0, f32::max);
    let axis_start = (MARGIN + widest_name + GAP).round();
    let mut chart = Chart { drawing: Drawing::default(), baseline: MARGIN - GAP, runs: &comparison.runs, axis_start };
    chart.header(&comparison.workload);
    panels.iter().for_each(|panel| chart.panel(panel));
    chart.key(&panels);
    chart.drawing.size = vec2(WIDTH, chart.baseline + MARGIN - GAP);
    chart.drawing
}

/// The names of a row's bars: those of the runs, or the row's own if there is only one run.
fn names_beside_bars(row: &str, runs: &[SavedRun]) -> Vec<String> {
    let name = |run: &SavedRun| {
        let note = if run.report.is_software() { " (software)" } else { "" };
        PLAIN.fitted(&run.name, MAX_NAME_WIDTH - PLAIN.width(note)) + note
    };
    if runs.len() == 1 { vec![PLAIN.fitted(row, MAX_NAME_WIDTH)] } else { runs.iter().map(name).collect() }
}

fn color_of(run: usize) -> Color {
    Color::hex(COLORS[run % COLORS.len()])
}

fn pale(color: Color) -> Color {
    mixed(color, Color::hex(0xffffff), 0.55)
}

/// A chart that is being laid out from the top down.
struct Chart<'a> {
    drawing: Drawing,
    /// The baseline of the current line.
    baseline: f32,
    runs: &'a [SavedRun],
    axis_start: f32,
}

impl Chart<'_> {
    /// Sets text on the current line.
    fn text(&mut self, text: &str, x: f32, anchor: Anchor, style: TextStyle) {
        self.drawing.text(text, vec2(x, self.baseline), anchor, style);
    }

    /// Moves down by `step`, and sets a line of text that is cut to fit the page.
    fn new_line(&mut self, step: f32, text: &str, x: f32, style: TextStyle) {
        self.baseline += step;
        self.text(&style.fitted(text, WIDTH - 2.0 * MARGIN - x), x, Anchor::Start, style);
    }

    /// Draws a rectangle from `left` to `right`, in the middle of the current line.
    fn block(&mut self, [left, right]: [f32; 2], height: f32, color: Color) {
        let middle = self.baseline - 4.0;
        self.drawing.rectangle(vec2(left, middle - height / 2.0), vec2(right - left, height), color);
    }

    fn whisker(&mut self, [left, right]: [f32; 2]) {
        self.block([left, right], 1.0, INK);
        for end in [left, right] {
            self.block([end - 0.5, end + 0.5], BAR_HEIGHT / 2.0, INK);
        }
    }

    fn header(&mut self, workload: &str) {
        self.new_line(TITLE.em, "Knights benchmark", MARGIN, TITLE);
        let workload = format!("Longer bars are better. This is {workload}.");
        self.text(&workload, WIDTH - MARGIN, Anchor::End, WEAK);
        self.baseline += GAP;
        for (index, run) in self.runs.iter().enumerate() {
            let indent = MARGIN + BAR_HEIGHT + GAP;
            self.new_line(LINE + 2.0, &run.name, indent, STRONG);
            self.block([MARGIN, MARGIN + BAR_HEIGHT], BAR_HEIGHT, color_of(index));
            run.details().iter().for_each(|line| self.new_line(LINE - 4.0, line, indent, WEAK));
        }
    }

    fn panel(&mut self, panel: &Panel) {
        let ends = |value: &MetricValue| [Some(value.number), value.one_percent_low, value.range.map(|[_, high]| high)];
        let axis = Axis::holding(panel.values().flat_map(ends).flatten());
        let note = if axis.is_logarithmic { ", on a logarithmic axis" } else { "" };
        self.new_line(2.0 * LINE, &format!("{}{note}", panel.title), MARGIN, HEADING);
        if panel.values().any(|value| value.range.is_some()) {
            self.text("range", COLUMNS[1], Anchor::End, WEAK);
        }
        if panel.values().any(|value| value.one_percent_low.is_some()) {
            self.text("1% low", COLUMNS[2], Anchor::End, WEAK);
        }
        self.baseline += GAP / 2.0;
        for (name, metric) in &panel.rows {
            if self.runs.len() > 1 && metric.measure != Measure::MostPieces {
                self.new_line(LINE + GAP / 2.0, name, MARGIN, STRONG);
            }
            self.row(&axis, name, metric);
        }
        self.baseline += LINE - 2.0;
        for &tick in &axis.ticks {
            self.text(&tick_label(tick), self.x_of(&axis, tick), Anchor::Middle, WEAK);
        }
    }

    fn row(&mut self, axis: &Axis, name: &str, metric: &Metric) {
        self.grid(axis);
        for (run, (name, value)) in names_beside_bars(name, self.runs).iter().zip(&metric.values).enumerate() {
            self.baseline += LINE;
            self.text(name, self.axis_start - GAP, Anchor::End, PLAIN);
            let absence = match value {
                Some(value) if value.number > 0.0 => {
                    self.bar(axis, &metric.measure, value, color_of(run));
                    continue;
                }
                Some(zero) => &metric.measure.figure(zero),
                None if metric.measure == Measure::Score => "no score",
                None => "not measured",
            };
            self.text(absence, self.axis_start + GAP, Anchor::Start, WEAK);
        }
        self.baseline += GAP / 2.0;
    }

    fn x_of(&self, axis: &Axis, value: f64) -> f32 {
        self.axis_start + axis.share(value) * (AXIS_END - self.axis_start)
    }

    /// Draws the lines of the ticks behind the bars of the next row.
    fn grid(&mut self, axis: &Axis) {
        let size = Vec2::new(1.0, self.runs.len() as f32 * LINE + GAP / 2.0);
        for &tick in &axis.ticks {
            self.drawing.rectangle(vec2(self.x_of(axis, tick).round() - 1.0, self.baseline + 4.0), size, GRID);
        }
    }

    fn bar(&mut self, axis: &Axis, measure: &Measure, value: &MetricValue, color: Color) {
        let dark_end = match measure {
            Measure::Frames { .. } => value.one_percent_low.unwrap_or(0.0).min(value.number),
            _ => value.number,
        };
        self.block([self.axis_start, self.x_of(axis, value.number)], BAR_HEIGHT, pale(color));
        self.block([self.axis_start, self.x_of(axis, dark_end)], BAR_HEIGHT, color);
        self.text(&figure(value.number), COLUMNS[0], Anchor::End, STRONG);
        if value.is_lower_bound {
            self.text("or more", COLUMNS[0] + GAP, Anchor::Start, WEAK);
        }
        if let Some([worst, best]) = value.range {
            self.whisker([worst, best].map(|end| self.x_of(axis, end)));
            self.text(&format!("{}–{}", figure(worst), figure(best)), COLUMNS[1], Anchor::End, WEAK);
        }
        if let Some(low) = value.one_percent_low {
            self.text(&figure(low), COLUMNS[2], Anchor::End, PLAIN);
        }
    }

    /// Explains the marks that the panels have.
    fn key(&mut self, panels: &[Panel]) {
        let indent = MARGIN + 5.0 * GAP;
        let sample = [MARGIN, indent - GAP];
        self.baseline += 1.5 * GAP;
        let mut measures = panels.iter().flat_map(|panel| &panel.rows).map(|(_, metric)| &metric.measure);
        if measures.any(|measure| matches!(measure, Measure::Frames { .. })) {
            let meaning = "A row's bar is dark up to its 1% low, the rate of the frame at the 99th percentile. \
                           With under 100 frames, that is the slowest one. \
                           A bar is all pale if single frames could not be timed.";
            self.new_line(LINE, meaning, indent, WEAK);
            self.block(sample, BAR_HEIGHT, pale(GRAY));
            self.block([MARGIN, MARGIN + 2.5 * GAP], BAR_HEIGHT, GRAY);
        }
        if panels.iter().flat_map(Panel::values).any(|value| value.range.is_some()) {
            self.new_line(LINE, "The range from the worst pass to the best.", indent, WEAK);
            self.whisker(sample);
        }
    }
}
