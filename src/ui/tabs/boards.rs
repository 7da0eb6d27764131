//! The choice of a board, from small pictures of its path.

use egui::{Color32, Rect, Shape, Stroke, Ui, Vec2};
use glam::DVec2;

use crate::explorer::Command;
use crate::geometry::CellOrder;
use crate::ui::UiContext;
use crate::ui::pieces::on_screen;
use crate::ui::theme::{ACCENT, GAP};
use crate::ui::widgets::{choice_card, column_width, section};

pub fn board_title(cell_order: CellOrder) -> &'static str {
    match cell_order {
        CellOrder::Spiral => "Square spiral",
        CellOrder::Hex => "Hexagons",
        CellOrder::Diamond => "Diamond",
        CellOrder::Quadrant => "Quadrant",
        CellOrder::Antidiagonal => "Antidiagonals",
        CellOrder::Hilbert => "Hilbert curve",
    }
}

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    let current = cx.explorer.rules().cell_order();
    section(ui, &format!("Board: {}", board_title(current)));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        let size = Vec2::new(column_width(ui, CellOrder::ALL.len()), 44.0);
        for cell_order in CellOrder::ALL {
            let card = choice_card(ui, size, board_title(cell_order), cell_order == current);
            let ink = if cell_order == current { ui.visuals().text_color() } else { ui.visuals().weak_text_color() };
            paint_path(ui, card.rect.shrink(GAP + 1.0), cell_order, ink);
            if card.on_hover_text(board_title(cell_order)).clicked() {
                cx.send(Command::SetBoard(cell_order));
            }
        }
    });
}

/// Paints the path through the first rings of a board, with a dot on cell 0.
fn paint_path(ui: &Ui, rect: Rect, cell_order: CellOrder, ink: Color32) {
    let rings = if cell_order.is_bounded() { 3 } else { 2 };
    let points: Vec<_> = (0..cell_order.cells_inside(rings + 1)).map(|cell| cell_order.position(cell)).collect();
    let drawn = |point: glam::I64Vec2| cell_order.lattice().drawn(point.as_dvec2());
    let low = points.iter().map(|&point| drawn(point)).fold(DVec2::ZERO, DVec2::min);
    let high = points.iter().map(|&point| drawn(point)).fold(DVec2::ZERO, DVec2::max);
    let scale = f64::from(rect.size().min_elem()) / (high - low).max_element();
    let pos = |point| rect.center() + on_screen((drawn(point) - low.midpoint(high)) * scale);
    let width = 1.2;
    for &[from, to] in points.array_windows().filter(|&&[from, _]| cell_order.step_from(from).is_some()) {
        ui.painter().add(Shape::line_segment([pos(from), pos(to)], Stroke::new(width, ink)));
    }
    ui.painter().circle(pos(points[0]), 1.8 * width, ACCENT, Stroke::new(width / 2.0, ink));
}
