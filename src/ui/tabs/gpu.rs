//! The GPU tab: the way of drawing, frame times, memory and the benchmark.

use egui::Ui;

use crate::explorer::Command;
use crate::game::bytes::Bytes;
use crate::game::count::short;
use crate::picture::Draw;
use crate::ui::icons::Icon;
use crate::ui::theme::GAP;
use crate::ui::widgets::{Choice, explained_choice, meter, name_value_table, section, wide_button};
use crate::ui::{UiContext, actions, benchmark};

const WAYS_OF_DRAWING: [Choice<Option<Draw>>; 4] = [
    (None, "Auto", "Splats up to a number that suits this adapter and display, and gathering beyond it"),
    (Some(Draw::Splats), "Splats", "An instance for each piece, or for each block of them when zoomed out"),
    (Some(Draw::Gather), "Gather", "Each pixel collects the blocks under it"),
    (Some(Draw::EveryPiece), "Every piece", "An instance for each piece at any zoom: the stress test"),
];

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    benchmark::show_result(ui, cx);
    ui.label(&cx.host.adapter);
    cx.output.commands.extend(explained_choice(ui, &WAYS_OF_DRAWING, explorer.style().draw).map(Command::SetDraw));

    section(ui, "Frames");
    cx.host.frame_times.plot(ui);
    let times = cx.host.frame_times.samples();
    let rate = format!("{} pieces a second", short(explorer.rate.per_second()));
    let frames = vec![
        ("Time", format!("{:.1} ms, 99% within {:.1} ms", times.median(), times.p99())),
        ("Drawn", cx.host.method.describe()),
        ("Game", if explorer.is_playing() { rate } else { "paused".into() }),
    ];
    name_value_table(ui, "frames", frames);
    actions::VSYNC.checkbox(cx.host.vsync, ui, cx);

    section(ui, "Memory");
    let [used, budget] = [explorer.shown().memory, explorer.memory_budget()];
    ui.add(meter(used as f32 / budget as f32));
    let game = format!("{} of {}", Bytes(used), Bytes(budget));
    name_value_table(ui, "memory", vec![("Game", game), ("GPU", Bytes(cx.host.gpu_memory).to_string())]);

    ui.add_space(GAP / 2.0);
    let start = wide_button((Icon::Zap, actions::BENCHMARK.label), ui.available_width());
    actions::BENCHMARK.attach(ui.add(start), ui, cx);
}
