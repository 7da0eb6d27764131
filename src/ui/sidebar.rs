//! The panel on the left: playing, the game, and how it is shown.

use egui::{Align, CollapsingHeader, Layout, RichText, Role, Ui};

use super::context::Overlays;
use super::structure::StructurePanel;
use super::widgets::{ListEntry, button, choices, dropdown, is_phone, labeled, name_of_choice, named, swatches};
use super::{UiContext, actions, boards, color_picker, players, relations, status};
use crate::explorer::Command;
use crate::game::count::{parse_count, short};
use crate::game::scheme::{COLOR_BLIND, SCHEMES};
use crate::picture::Look;

pub const WIDTH: f32 = 336.0;

/// Shows the panel over the board. A tap outside closes the panel, as does opening a pane or using a file.
pub fn drawer(ui: &Ui, cx: &mut UiContext, structure: &mut StructurePanel) {
    if !cx.visible.drawer {
        return;
    }
    let id = egui::Id::unique("drawer");
    let screen = ui.content_rect();
    let frame = super::theme::panel_frame(ui);
    let area = egui::Modal::default_area(id).anchor(egui::Align2::LEFT_TOP, [0.0, 0.0]);
    let before = (cx.visible.panes.clone(), cx.visible.edited_player);
    let drawer = egui::Modal::new(id).area(area).frame(frame).show(ui, |ui| {
        let size = egui::vec2(WIDTH, screen.height()) - frame.total_margin().sum();
        ui.set_min_size(size);
        ui.set_max_size(size);
        show(ui, cx, structure);
    });
    cx.visible.drawer &= !drawer.should_close() && before == (cx.visible.panes.clone(), cx.visible.edited_player);
}

pub fn show(ui: &mut Ui, cx: &mut UiContext, structure: &mut StructurePanel) {
    title(ui, cx);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.separator();
        play(ui, cx);
        ui.separator();
        ui.horizontal(|ui| {
            boards::choice(ui, cx);
            for action in [actions::GALLERY, actions::SURPRISE, actions::MUTATE, actions::PLOTS] {
                action.button(ui, cx);
            }
        });
        players::rows(ui, cx);
        ui.horizontal(|ui| {
            actions::ADD_COLOR.button_if(cx.explorer.rules().has_room_for_player(), ui, cx);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                palettes(ui, cx);
                looks(ui, cx);
            });
        });
        ui.separator();
        section(ui, "Who avoids whom", "Set the rivalry pair by pair, and the turn order", |ui| {
            relations::show(ui, cx)
        });
        section(ui, "Structure", "The territories and periods on the board", |ui| structure.show(ui, cx.explorer));
        section(ui, "Appearance", "The background, the overlays and the benchmark", |ui| appearance(ui, cx));
    });
}

fn section(ui: &mut Ui, title: &str, hint: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(title).show_unindented(ui, contents).header_response.on_hover_text(hint);
}

fn looks(ui: &mut Ui, cx: &mut UiContext) {
    const LOOKS: [ListEntry<Look>; 3] = [
        (Look::Weave, "Weave", "Vivid, with each periodic territory in its own weave, magnified"),
        (Look::Vivid, "Vivid", "The players' colors alone, undimmed by the empty cells between them"),
        (Look::Mix, "Mix", "The true average of the cells under each pixel"),
    ];
    let current = cx.explorer.palette().look;
    let name = name_of_choice(&LOOKS, current);
    let hint = format!("How the board looks from far out\nKey: {}", actions::NEXT_LOOK.key_name(ui));
    dropdown(ui, "Look", &hint, name, 84.0, |ui| {
        cx.output.commands.extend(choices(ui, &LOOKS, current).map(Command::SetLook));
        ui.separator();
        actions::UNROLL.checkbox(cx.explorer.is_unrolled, ui, cx);
    });
}

fn palettes(ui: &mut Ui, cx: &mut UiContext) {
    let current = cx.explorer.scheme();
    dropdown(ui, "Palette", "The background and the players' colors", current.name, 100.0, |ui| {
        for scheme in SCHEMES {
            ui.horizontal(|ui| {
                swatches(ui, scheme.background, &scheme.colors(5, scheme.background));
                if ui.selectable_label(scheme == current, scheme.name).clicked() {
                    cx.send(Command::UseScheme(scheme));
                }
            });
        }
    });
}

fn title(ui: &mut Ui, cx: &mut UiContext) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Knights").size(20.0).strong());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions::HELP.button(ui, cx);
            let files = ui.menu_button("File", |ui| {
                for action in actions::FILES {
                    let item = ui.add(egui::Button::new(action.label).shortcut_text(action.key_name(ui)));
                    if item.on_hover_text(action.hint).clicked() {
                        action.perform(ui, cx);
                        cx.visible.drawer = false;
                    }
                }
            });
            files.response.on_hover_text("Open, save, export and share");
            // In the title row, Undo and Redo stay in place whatever they change.
            ui.add_space(6.0);
            actions::REDO.button_if(cx.explorer.history.can_redo(), ui, cx);
            actions::UNDO.button_if(cx.explorer.history.can_undo(), ui, cx);
        });
    });
}

fn play(ui: &mut Ui, cx: &mut UiContext) {
    ui.horizontal(|ui| {
        let mut running = cx.explorer.is_running();
        if ui.checkbox(&mut running, actions::RUN.label).on_hover_text(actions::RUN.tooltip(ui)).changed() {
            cx.send(Command::Run(running));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for action in [super::board::actions::FIT, super::board::actions::CENTER, actions::RESET] {
                action.button(ui, cx);
            }
        });
    });
    // On a phone the timeline has no room for this button.
    if is_phone(ui) && button(ui, actions::WATCH.label, actions::WATCH.hint) {
        actions::WATCH.perform(ui, cx);
        cx.visible.drawer = false;
    }
    ui.horizontal(|ui| budget(ui, cx));
    ui.horizontal(|ui| {
        ui.label("Step");
        for step in actions::STEPS {
            let button =
                ui.add(egui::Button::new(step.label.trim_start_matches("Step ")).min_size(egui::vec2(40.0, 0.0)));
            step.attach(named(button, Role::Button, step.label), ui, cx);
        }
    });
}

fn budget(ui: &mut Ui, cx: &mut UiContext) {
    /// The end of the slider, which stands for no limit.
    const UNLIMITED: u64 = 100_000_000;
    let mut budget = cx.explorer.budget().unwrap_or(UNLIMITED);
    ui.spacing_mut().slider_width = 140.0;
    let slider = egui::Slider::new(&mut budget, 1..=UNLIMITED)
        .logarithmic(true)
        .custom_formatter(|budget, _| if budget >= UNLIMITED as f64 { "unlimited".into() } else { short(budget) })
        .custom_parser(|text| {
            let is_unlimited = text.trim().eq_ignore_ascii_case("unlimited");
            let budget = if is_unlimited { UNLIMITED } else { parse_count(text).ok()? };
            Some(budget as f64)
        });
    if labeled(ui, "Budget / frame", slider).on_hover_text("How many pieces Auto-run places in each frame").changed() {
        cx.send(Command::SetBudget(Some(budget).filter(|&budget| budget < UNLIMITED)));
    }
}

fn appearance(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    ui.horizontal(|ui| {
        let picked = color_picker::show(ui, explorer.palette().background, "Background color");
        cx.output.commands.extend(picked.map(|color| Command::Recolor(None, color)));
        ui.label("Background");
    });
    actions::DARK.checkbox(ui.visuals().dark_mode, ui, cx);
    actions::COLOR_BLIND.checkbox(explorer.scheme() == COLOR_BLIND, ui, cx);
    actions::BOLD.checkbox(explorer.style().bold, ui, cx);
    let Overlays { numbers, path, next_cells, settled_edge, frame_times, .. } = cx.visible.overlays;
    for (action, is_on) in actions::OVERLAYS.iter().zip([numbers, path, next_cells, settled_edge, frame_times]) {
        action.checkbox(is_on, ui, cx);
    }
    actions::VSYNC.checkbox(cx.host.vsync, ui, cx);
    // A phone's status bar has no room for the way of drawing.
    if is_phone(ui) {
        ui.horizontal(|ui| {
            status::way_of_drawing(ui, cx);
            ui.label(format!("{}, {:.1} ms/frame", cx.host.method.describe(), cx.host.frame_times.recent()));
        });
    }
    actions::BENCHMARK.button(ui, cx);
}
