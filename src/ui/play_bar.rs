//! The bar under the board, which has all that plays the game.

use egui::{Align, Layout, Role, Ui};

use super::field::Field;
use super::icons::Icon;
use super::theme::GAP;
use super::timeline::Timeline;
use super::visibility::Sheet;
use super::widgets::{add_unless, column_width, dropdown, icon_button, named, primary_button, slider, wide_button};
use super::{UiContext, actions};
use crate::explorer::Command;
use crate::game::count::{grouped, parse_count, parse_far_count, short};

/// The least width at which all controls fit in two rows.
const WIDE: f32 = 860.0;
/// The width of the count's field, which holds the largest count so that the timeline beside it never moves.
const COUNT_WIDTH: f32 = 232.0;
/// The width of the button that plays, which holds both of its labels.
const RUN_WIDTH: f32 = 116.0;
const WATCH_WIDTH: f32 = 132.0;

pub fn show(ui: &mut Ui, cx: &mut UiContext, timeline: &mut Timeline) {
    if ui.available_width() >= WIDE { wide(ui, cx, timeline) } else { narrow(ui, cx, timeline) }
}

fn wide(ui: &mut Ui, cx: &mut UiContext, timeline: &mut Timeline) {
    ui.horizontal(|ui| {
        run_button(ui, cx, true);
        count(ui, cx, COUNT_WIDTH);
        ui.add_space(GAP);
        timeline.show(ui, cx);
    });
    ui.horizontal(|ui| {
        ui.weak("Step");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            steps(ui, cx, 38.0);
        });
        reset(ui, cx, 0.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            watch(ui, cx, WATCH_WIDTH);
            ui.add_space(GAP);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space((ui.available_width() - 340.0).max(GAP));
                budget(ui, cx);
            });
        });
    });
}

/// Shows the steps and the budget only on request.
fn narrow(ui: &mut Ui, cx: &mut UiContext, timeline: &mut Timeline) {
    let is_open = cx.visible.sheet == Some(Sheet::Steps);
    if is_open {
        ui.horizontal(|ui| {
            let width = column_width(ui, 2);
            reset(ui, cx, width);
            watch(ui, cx, width);
        });
        ui.horizontal(|ui| {
            ui.weak("Step");
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            steps(ui, cx, column_width(ui, actions::STEPS.len() + 1));
        });
        ui.horizontal(|ui| budget(ui, cx));
    }
    ui.horizontal(|ui| {
        run_button(ui, cx, ui.available_width() >= 400.0);
        count(ui, cx, ui.available_width() - ui.spacing().interact_size.y - GAP);
        let name = "Steps and speed";
        let more = ui.add(icon_button(if is_open { Icon::ChevronDown } else { Icon::Sliders }, name));
        if more.on_hover_text(name).clicked() {
            cx.visible.sheet = (!is_open).then_some(Sheet::Steps);
        }
    });
    timeline.show(ui, cx);
}

fn run_button(ui: &mut Ui, cx: &mut UiContext, has_label: bool) {
    let (icon, label) =
        if cx.explorer.is_playing() { (Icon::Pause, "Pause") } else { (Icon::Play, actions::RUN.label) };
    let button =
        if has_label { ui.add(primary_button((icon, label), RUN_WIDTH)) } else { ui.add(primary_button(icon, 48.0)) };
    actions::RUN.attach(named(button, Role::Button, label), ui, cx);
}

fn count(ui: &mut Ui, cx: &mut UiContext, width: f32) {
    const NAME: &str = "Pieces";
    let pieces = cx.explorer.pieces();
    let unit = if pieces == 1 { "piece" } else { "pieces" };
    let hint = "Type a count, such as 100k or 2.5M, and press Enter";
    if let Some(pieces) = (Field { name: NAME, value: grouped(pieces), width, hint, unit }).show(ui, parse_far_count) {
        cx.send(Command::Seek(pieces));
    }
    if std::mem::take(&mut cx.visible.focus_count_field) {
        Field::focus(ui, NAME);
    }
}

fn steps(ui: &mut Ui, cx: &mut UiContext, width: f32) {
    ui.spacing_mut().button_padding.x = 2.0;
    let back = (actions::BACK, "−1", (cx.explorer.pieces() == 0).then_some("The board is empty."));
    let forward = actions::STEPS.map(|step| (step, step.label.trim_start_matches("Step "), None));
    for (action, text, obstacle) in [back].into_iter().chain(forward) {
        let button = add_unless(ui, obstacle, wide_button(text, width).gap(0.0));
        action.attach(named(button, Role::Button, action.label), ui, cx);
    }
}

fn reset(ui: &mut Ui, cx: &mut UiContext, width: f32) {
    actions::RESET.attach(ui.add(wide_button((Icon::RotateCcw, actions::RESET.label), width)), ui, cx);
}

/// Shows "Watch it grow" or, while the board is being watched, the list of speeds.
fn watch(ui: &mut Ui, cx: &mut UiContext, width: f32) {
    let Some(current) = cx.explorer.speed() else {
        return actions::WATCH.attach(ui.add(wide_button((Icon::PlayCircle, actions::WATCH.label), width)), ui, cx);
    };
    dropdown(ui, "Speed", "How fast the board grows", &format!("Speed {current}×"), width, |ui| {
        for speed in [0.25, 0.5, 1.0, 2.0, 4.0] {
            if ui.selectable_label(speed == current, format!("{speed}×")).clicked() {
                cx.send(Command::SetSpeed(speed));
            }
        }
    });
}

/// Shows the budget's label, slider and field in the rest of a row.
fn budget(ui: &mut Ui, cx: &mut UiContext) {
    /// The end of the slider, which stands for no limit.
    const UNLIMITED: u64 = 100_000_000;
    const NAME: &str = "Budget / frame";
    const FIELD_WIDTH: f32 = 72.0;
    let hint = "How many pieces Auto-run places in each frame";
    let current = cx.explorer.budget().unwrap_or(UNLIMITED);
    let mut budget = current;
    ui.weak(NAME);
    let width = ui.available_width() - FIELD_WIDTH - GAP;
    slider(ui, NAME, width, egui::Slider::new(&mut budget, 1..=UNLIMITED).logarithmic(true)).on_hover_text(hint);

    let value = if current >= UNLIMITED { "no limit".into() } else { short(current as f64) };
    let parse = |text: &str| match text.trim().to_lowercase().as_str() {
        "no limit" | "unlimited" => Ok(UNLIMITED),
        count => parse_count(count).map(|count| count.max(1)),
    };
    let typed = Field { name: "Budget", value, width: FIELD_WIDTH, hint, unit: "" }.show(ui, parse);
    let budget = typed.unwrap_or(budget);
    if budget != current {
        cx.send(Command::SetBudget(Some(budget).filter(|&budget| budget < UNLIMITED)));
    }
}
