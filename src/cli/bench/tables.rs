//! The benchmark's report, for people.

use std::io::{self, Write};
use std::ops::Range;

use crate::bench::engine::EngineRow;
use crate::bench::report::{FrameRow, GpuReport, LargeBoardRow, ResponseRow};
use crate::bench::summary::figure;
use crate::bench::{Report, Samples};
use crate::cli::print::{print_table, row};
use crate::game::bytes::Bytes;
use crate::game::count::short;

/// The rules, cut short if they would not fit a column.
pub fn abridged(rules: &str) -> String {
    const MAX_WIDTH: usize = 38;
    let players = rules.split(' ').take_while(|word| !word.starts_with("--")).count();
    if rules.len() <= MAX_WIDTH { rules.into() } else { format!("{}… ({players} players)", &rules[..MAX_WIDTH - 14]) }
}

pub fn print(report: &Report) -> io::Result<()> {
    let mut out = io::stdout();
    for line in report.name_lines() {
        writeln!(out, "{line}")?;
    }
    if report.gpu.adapter.is_some() {
        writeln!(out, "\n{}", report.results().join("\n"))?;
        print_frames(report)?;
        let heading = row(["the explorer", "game", "pieces", "seconds", "reference", "ratio", "p99 ms", "still ms"]);
        print_section(heading, report.gpu.responsiveness.iter().map(response_cells), 2..8)?;
        let heading =
            row(["large board", "pieces", "seconds", "memory", "on the GPU", "frame ms", "at 100M", "jump ms"]);
        print_section(heading, report.gpu.large_boards.iter().map(large_board_cells), 1..8)?;
        writeln!(out)?;
    }
    if let GpuReport { streamed_pieces_per_second: rate, edit_to_picture_ms: Some(edit), .. } = report.gpu {
        let unmeasured = "not measured, since this adapter cannot build the board".into();
        let rate = rate.map_or(unmeasured, |rate| format!("{} pieces/s", short(rate)));
        writeln!(out, "Through the ring onto the GPU: {rate}")?;
        writeln!(out, "From an edit to the finished picture of 10M pieces: {edit:.0} ms\n")?;
    }
    writeln!(out, "CPU: {}", report.cpu)?;
    print_engine("game", &report.engine)?;
    print_engine("hard or random game", &report.engine_stress)
}

/// Prints a blank line and a table, unless the table has no rows. The `numeric` columns are aligned to the right.
fn print_section(
    heading: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
    numeric: Range<usize>,
) -> io::Result<()> {
    let table: Vec<_> = [Vec::new(), heading].into_iter().chain(rows).collect();
    if table.len() == 2 { Ok(()) } else { print_table(&table, |column| numeric.contains(&column)) }
}

fn print_frames(report: &Report) -> io::Result<()> {
    let gpu = &report.gpu;
    let size = format!("{}x{}", report.size[0], report.size[1]);
    let rates = row([&size, "view", "pieces", "frames/s", "1% low"]);
    let times = row(["samples", "median ms", "p99 ms", "copies", "p99 copies", "instances/s", "ms per pass"]);
    print_section([rates, times].concat(), gpu.frame_rows().map(|frame| frame_cells(frame, gpu.copy_ms)), 2..11)?;
    let mut out = io::stdout();
    if let Some((copy_ms, round_trip_ms)) = gpu.copy_ms.zip(gpu.round_trip_ms) {
        let [copy, round_trip] = [copy_ms, round_trip_ms].map(figure);
        writeln!(out, "\nA plain copy of the frame takes {copy} ms, and a round trip to the GPU {round_trip} ms.")?;
    }
    if gpu.frame_rows().any(|frame| frame.one_percent_low().is_none()) {
        writeln!(out, "* These samples are means of several frames, since the adapter gave no usable timestamps.")?;
    }
    Ok(())
}

fn print_engine(title: &str, games: &[EngineRow]) -> io::Result<()> {
    let heading = row([title, "pieces", "pieces/s", "plain", "ratio", "turn by turn"]);
    let ratios: Samples = games.iter().map(|game| game.ratio_to_plain).collect();
    let mean =
        (games.len() > 1).then(|| row(["geometric mean", "", "", "", &format!("{:.1}x", ratios.geometric_mean())]));
    print_section(heading, games.iter().map(engine_cells).chain(mean), 1..6)
}

fn frame_cells(frame: &FrameRow, copy_ms: Option<f64>) -> Vec<String> {
    let low = frame.one_percent_low();
    let samples = format!("{}{}", frame.samples, if low.is_some() { "" } else { "*" });
    let mut cells = row([&frame.mode, &frame.view, &short(frame.pieces as f64), &figure(frame.rate())]);
    cells.extend([low.map_or("-".into(), figure), samples]);
    let times = [frame.median_ms, frame.p99_ms];
    cells.extend(times.map(|ms| format!("{ms:.2}")));
    cells.extend(times.map(|ms| copy_ms.map_or("-".into(), |copy_ms| format!("{:.1}", ms / copy_ms))));
    cells.push(frame.instances_per_second.map(short).unwrap_or_default());
    let passes: Vec<_> = frame.passes_ms.iter().map(|(pass, ms)| format!("{pass} {ms:.2}")).collect();
    cells.push(passes.join(", "));
    cells
}

fn response_cells(response: &ResponseRow) -> Vec<String> {
    let ratio = response.seconds / response.reference_seconds;
    let mut cells = vec![response.action.clone(), abridged(&response.rules), short(response.pieces as f64)];
    cells.extend([response.seconds, response.reference_seconds, ratio].map(|value| format!("{value:.2}")));
    cells.extend([response.p99_ms, response.still_ms].map(|ms| format!("{ms:.1}")));
    cells
}

fn large_board_cells(board: &LargeBoardRow) -> Vec<String> {
    let mut cells = vec![abridged(&board.rules), short(board.pieces as f64), format!("{:.1}", board.seconds)];
    cells.extend([board.memory, board.gpu_memory].map(|bytes| Bytes(bytes).to_string()));
    cells.extend([board.frame_ms, board.small_frame_ms, board.jump_ms].map(|ms| format!("{ms:.1}")));
    cells
}

fn engine_cells(game: &EngineRow) -> Vec<String> {
    let [pieces, fast, plain] = [game.pieces as f64, game.pieces_per_second, game.plain_pieces_per_second].map(short);
    let ratio = format!("{:.1}x", game.ratio_to_plain);
    let share = format!("{:.0}%", game.turn_by_turn * 100.0);
    vec![abridged(&game.rules), pieces, fast, plain, ratio, share]
}
