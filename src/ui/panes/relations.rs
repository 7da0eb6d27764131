//! Who avoids whom, who spares whom, and the turn order.

use egui::{Role, Ui, Vec2, WidgetInfo};

use crate::game::{Player, PlayerSet, TurnOrder};
use crate::ui::UiContext;
use crate::ui::field::Field;
use crate::ui::widgets::{checkbox, dot, dotted_label, section, section_title};

/// The side of a cell of a matrix, in points.
const CELL: f32 = 24.0;

/// A relation between players, which is shown as a matrix of checkboxes.
struct Relation {
    heading: &'static str,
    of: fn(&mut Player) -> &mut PlayerSet,
    /// What a box says of a row's name and a column's, when it is ticked or not.
    sentence: fn(&str, &str, bool) -> String,
}

const AVOIDING: Relation = Relation {
    heading: "Each row avoids the attacks of",
    of: |player| &mut player.avoids,
    sentence: |row, column, holds| {
        format!("{row} {} cells that {column} attacks", if holds { "avoids" } else { "may take" })
    },
};

const SPARING: Relation = Relation {
    heading: "Each row refuses to attack",
    of: |player| &mut player.spares,
    sentence: |row, column, holds| {
        format!("{row} {} {column}'s pieces", if holds { "refuses to attack" } else { "may attack" })
    },
};

/// The width at which the matrices of so many players need not scroll.
pub fn least_width(players: usize) -> f32 {
    110.0 + CELL * players as f32
}

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    ui.label(section_title("Turn order"));
    turn_order(ui, cx);
    for relation in [AVOIDING, SPARING] {
        section(ui, relation.heading);
        egui::ScrollArea::horizontal().id_salt(relation.heading).show(ui, |ui| matrix(ui, cx, &relation));
    }
}

fn matrix(ui: &mut Ui, cx: &mut UiContext, relation: &Relation) {
    let rules = cx.explorer.rules();
    let names = rules.player_names();
    ui.spacing_mut().interact_size = Vec2::splat(CELL);
    egui::Grid::new(relation.heading).min_col_width(CELL).spacing(Vec2::ZERO).show(ui, |ui| {
        ui.label("");
        for (&color, name) in rules.colors().iter().zip(&names) {
            ui.add_sized(Vec2::splat(CELL), |ui: &mut Ui| dot(ui, color)).on_hover_text(name);
        }
        ui.end_row();
        for (row, mut player) in rules.players().iter().cloned().enumerate() {
            dotted_label(ui, rules.colors()[row], &names[row]);
            for column in 0..names.len() {
                let mut holds = (relation.of)(&mut player).contains(column);
                let sentence = |holds: bool| (relation.sentence)(&names[row], &names[column], holds);
                let response = ui.add(checkbox(&mut holds, ""));
                response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, holds, sentence(true)));
                if response.on_hover_ui(|ui| _ = ui.label(sentence(holds) + ".")).changed() {
                    cx.edit_rules(|rules| (relation.of)(&mut rules.players_mut()[row]).set(column, holds));
                }
            }
            ui.end_row();
        }
    });
}

fn turn_order(ui: &mut Ui, cx: &mut UiContext) {
    let rules = cx.explorer.rules();
    let hint = "Who moves in each round, such as 1,2,2. The colors are numbered from the top.";
    let field =
        Field { name: "Turn order", value: rules.turns().to_string(), width: ui.available_width(), hint, unit: "" };
    if let Some(turns) = field.show(ui, |text| TurnOrder::parse(text, rules.player_count())) {
        cx.edit_rules(|rules| rules.set_turns(turns));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        rules.turns().iter().for_each(|player| _ = dot(ui, rules.colors()[player]));
    });
}
