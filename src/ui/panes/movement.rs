//! The movement editor: a grid with the piece in the center, on which a click toggles a leap.

use egui::{Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use crate::game::{Color, Leap, MAX_REACH, Moves};
use crate::geometry::{HEX_ROW, Lattice};
use crate::ui::UiContext;
use crate::ui::pieces::{cell_outline, leap_grid};
use crate::ui::theme::{GAP, color32, ink_on};
use crate::ui::widgets::{add_unless, button, checkbox, dropdown, section};

/// The reach of each grid on offer.
const GRIDS: [i64; 4] = [4, 8, 16, MAX_REACH];
/// The least width of a cell of the grid, in points. A grid that is wider than its pane scrolls.
const LEAST_CELL: f32 = 8.5;

pub struct MovementEditor {
    symmetric: bool,
    all_ways: bool,
    /// The reach of the grid that the user chose for a player. It lasts while that player is being edited.
    chosen_reach: Option<(usize, i64)>,
}

impl Default for MovementEditor {
    fn default() -> MovementEditor {
        MovementEditor { symmetric: true, all_ways: false, chosen_reach: None }
    }
}

impl MovementEditor {
    pub fn forget_grid(&mut self) {
        self.chosen_reach = None;
    }

    /// The reach of the smallest grid that holds a player's leaps and is as large as the user chose.
    fn reach(&self, player: usize, moves: &Moves) -> i64 {
        let chosen = self.chosen_reach.filter(|&(chosen_for, _)| chosen_for == player).map_or(0, |(_, reach)| reach);
        GRIDS.into_iter().find(|&reach| reach >= chosen.max(moves.reach())).unwrap_or(MAX_REACH)
    }

    pub fn least_width(&self, player: usize, moves: &Moves) -> f32 {
        (2 * self.reach(player, moves) + 1) as f32 * LEAST_CELL
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext, player: usize) {
        let rules = cx.explorer.rules();
        let mut moves = rules.players()[player].moves.clone();
        let reach = self.reach(player, &moves);
        let is_hex = moves.lattice == Lattice::Hex;
        ui.horizontal(|ui| {
            named_pieces(ui, &mut moves);
            if let Some(reach) = grid_sizes(ui, &moves, reach) {
                self.chosen_reach = Some((player, reach));
            }
            if button(ui, "Clear", "Remove every move") {
                moves = Moves::none(moves.lattice);
            }
        });
        // A phone's sheet is lower than it is wide, and the whole grid should fit into it.
        let room = ui.available_width().min(ui.clip_rect().height() - 3.0 * GAP);
        let side = room.max(self.least_width(player, &moves));
        let height = if is_hex { side * HEX_ROW as f32 + GAP } else { side };
        egui::ScrollArea::horizontal().show(ui, |ui| {
            let (row, _) = ui.allocate_exact_size(Vec2::new(side.max(ui.available_width()), height), Sense::hover());
            let rect = Rect::from_center_size(row.center(), Vec2::new(side, height));
            self.grid(ui, rect, reach, &mut moves, rules.colors()[player], cx.explorer.palette().background);
        });
        ui.horizontal(|ui| {
            let obstacle = self.all_ways.then_some("A click already toggles the leap every way.");
            let symmetric = add_unless(ui, obstacle, checkbox(&mut self.symmetric, "Symmetric"));
            symmetric.on_hover_text("A click also toggles the opposite leap");
            let all_ways =
                ui.add(checkbox(&mut self.all_ways, if is_hex { "All twelve ways" } else { "All eight ways" }));
            all_ways.on_hover_text("A click toggles the leap turned and mirrored every way");
        });
        riders(ui, &mut moves);
        if moves != rules.players()[player].moves {
            cx.edit_rules(|rules| rules.players_mut()[player].moves = moves);
        }
    }

    /// The leaps that a click on one of them toggles.
    fn family(&self, lattice: Lattice, leap: Leap) -> Vec<Leap> {
        match (self.all_ways, self.symmetric) {
            (true, _) => leap.all_ways(lattice).collect(),
            (false, true) => vec![leap, leap.reversed()],
            (false, false) => vec![leap],
        }
    }

    fn grid(&self, ui: &Ui, rect: Rect, reach: i64, moves: &mut Moves, color: Color, background: Color) {
        let painter = ui.painter();
        let ink = ink_on(background);
        let lattice = moves.lattice;
        let mut pointed_at = Vec::new();
        for (leap, square) in leap_grid(lattice, rect, reach).filter(|(leap, _)| leap.reach(lattice) > 0) {
            let response = ui.interact(square, egui::Id::unique(("leap", leap.dx, leap.dy)), Sense::click());
            let on = moves.leaps.contains(&leap);
            response.widget_info(|| {
                WidgetInfo::selected(Role::CheckBox, true, on, format!("Leap {},{}", leap.dx, leap.dy))
            });
            if response.hovered() || response.has_focus() {
                pointed_at = self.family(lattice, leap);
            }
            if response.clicked() && on {
                moves.leaps.retain(|other| !self.family(lattice, leap).contains(other));
            } else if response.clicked() {
                moves.leaps.extend(self.family(lattice, leap));
            }
        }

        painter.rect_filled(rect, 2, color32(background));
        for (leap, square) in leap_grid(lattice, rect, reach) {
            // A board of hexagons needs three shades.
            let checker = (leap.dx - leap.dy).rem_euclid(if lattice == Lattice::Hex { 3 } else { 2 });
            let shade = if pointed_at.contains(&leap) { 0.3 } else { checker as f32 * 0.08 };
            let middle = square.center();
            let side = square.width();
            let outline = cell_outline(lattice, middle, side);
            painter.add(egui::Shape::convex_polygon(outline, ink.gamma_multiply(shade), Stroke::NONE));
            if leap.reach(lattice) == 0 {
                painter.circle_filled(middle, side * 0.44, color32(color));
                painter.circle_stroke(middle, side * 0.24, Stroke::new(side * 0.06, ink_on(color)));
            } else if moves.attacks(leap) {
                let size = if moves.leaps.contains(&leap) { 0.28 } else { 0.12 };
                painter.circle_filled(middle, side * size, color32(color));
            }
        }
    }
}

fn named_pieces(ui: &mut Ui, moves: &mut Moves) {
    let lattice = moves.lattice;
    dropdown(ui, "Named pieces", "Take the moves of a known piece", moves.name().unwrap_or("custom"), 136.0, |ui| {
        for (name, piece) in Moves::names().filter_map(|name| Some((name, Moves::named(lattice, name)?))) {
            if piece.name() == Some(name) {
                ui.selectable_value(moves, piece, name);
            }
        }
    });
}

/// Shows the list of the grids, and returns the reach of the one that is chosen.
fn grid_sizes(ui: &mut Ui, moves: &Moves, current: i64) -> Option<i64> {
    let name = |reach: i64| match moves.lattice {
        Lattice::Square => format!("{0} × {0}", 2 * reach + 1),
        Lattice::Hex => format!("{reach} steps"),
    };
    let mut chosen = None;
    dropdown(ui, "Grid size", "Make room for longer leaps", &name(current), 100.0, |ui| {
        for reach in GRIDS {
            let obstacle = (reach < moves.reach()).then_some("The piece leaps further than that.");
            if add_unless(ui, obstacle, egui::Button::selectable(reach == current, name(reach))).clicked() {
                chosen = Some(reach);
            }
        }
    });
    chosen
}

fn riders(ui: &mut Ui, moves: &mut Moves) {
    section(ui, "Also attack without end along");
    ui.spacing_mut().item_spacing.y = 0.0;
    let riders = [
        (&mut moves.rook, "Rook's lines", "The rows and columns through the piece"),
        (&mut moves.bishop, "Bishop's lines", "The diagonals through the piece"),
        (&mut moves.nightrider, "Nightrider's lines", "The knight's leap, repeated"),
    ];
    for (rides, label, hint) in riders {
        ui.add(checkbox(rides, label)).on_hover_text(hint);
    }
}
