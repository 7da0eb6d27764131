//! What is drawn over the board: the path, cell numbers, next cells, walls and the settled edge.

use egui::{FontId, Rect, Stroke, vec2};
use glam::{DVec2, I64Vec2};

use super::area::BoardArea;
use crate::explorer::Position;
use crate::game::Color;
use crate::picture::WallOutlines;
use crate::picture::figures::{DISC_RADIUS, NumberStyle, PathStyle};
use crate::ui::UiContext;
use crate::ui::theme::{color32, ink_on};

pub fn paint(area: &BoardArea, cx: &UiContext) {
    let shown = cx.explorer.shown();
    let background = cx.explorer.palette().background;
    if shown.board.cell_order().is_bounded() {
        edges(area, background);
    }
    if let Some(path) = PathStyle::at(area.cell_size()) {
        let cells = || area.camera.visible_cells(1);
        if cx.visible.overlays.path {
            cells().for_each(|cell| path_from(area, shown, cell, &path, background));
        }
        if cx.visible.overlays.numbers {
            cells().for_each(|cell| number(area, shown, cell, background));
        }
    }
    if cx.visible.overlays.next_cells && area.cell_size() >= 8.0 {
        next_cells(area, shown);
    }
    if let Some(law) = cx.explorer.law().filter(|_| cx.visible.overlays.walls) {
        area.highlight_lines(&WallOutlines::new(law, area.camera, shown.board.census()).lines, 1.5);
    }
    if cx.visible.overlays.settled_edge {
        area.highlight_lines(&shown.board.cell_order().frontier(shown.board.census().settled()), 2.0);
    }
}

/// Draws the path from a cell to the next, stopping short of pieces.
fn path_from(area: &BoardArea, shown: &Position, cell: I64Vec2, style: &PathStyle, background: Color) {
    let Some(next) = shown.board.cell_order().step_from(cell) else { return };
    let clearance = |cell: I64Vec2| if shown.board.owner(cell).is_some() { DISC_RADIUS.into() } else { 0.0 };
    let step = (next - cell).as_dvec2();
    let step = step / area.camera.lattice.drawn(step).length();
    let ends = [cell.as_dvec2() + step * clearance(cell), next.as_dvec2() - step * clearance(next)];
    let color = ink_on(background).gamma_multiply(style.opacity);
    area.painter.line_segment(ends.map(|end| area.screen_pos(end)), Stroke::new(style.width, color));
}

fn number(area: &BoardArea, shown: &Position, cell: I64Vec2, background: Color) {
    let Some(text) = shown.board.cell_order().cell_at(cell).map(|number| number.to_string()) else { return };
    let owner = shown.board.owner(cell).map(|player| shown.rules.colors()[player]);
    let Some(mut style) = NumberStyle::at(area.cell_size(), text.len(), owner.is_some()) else { return };
    // Whole sizes keep the font atlas small during a zoom.
    style.font_size = style.font_size.round().min(28.0);
    let ground = owner.unwrap_or(background);
    let ink = ink_on(ground).gamma_multiply(style.opacity);
    let text = area.painter.layout_no_wrap(text, FontId::proportional(style.font_size), ink);
    let middle = area.cell_center(cell) + vec2(0.0, style.drop);
    let plate = Rect::from_center_size(middle, style.plate(text.size().x).to_array().into());
    area.painter.rect_filled(plate, plate.height() / 2.0, color32(ground).gamma_multiply(style.opacity));
    area.painter.galley(middle - text.size() / 2.0, text, ink);
}

fn next_cells(area: &BoardArea, shown: &Position) {
    let size = area.cell_size();
    for (index, (&cell, &color)) in shown.next_cells.iter().zip(shown.rules.colors()).enumerate() {
        // Players who want the same cell get rings inside each other.
        let earlier = shown.next_cells[..index].iter().filter(|&&other| other == cell).count();
        let radius = size * 0.43 * 0.82f32.powi(earlier as i32);
        let center = area.cell_center(shown.board.cell_order().position(cell));
        area.painter.circle_stroke(center, radius, Stroke::new((size / 22.0).max(1.2), color32(color)));
    }
}

/// Draws the two edges of a board that has only the cells with x, y ≥ 0.
fn edges(area: &BoardArea, background: Color) {
    let corner = area.screen_pos(DVec2::splat(-0.5));
    let stroke = Stroke::new(1.0, ink_on(background).gamma_multiply(0.35));
    let clip = area.painter.clip_rect();
    area.painter.hline(corner.x..=clip.right().max(corner.x), corner.y, stroke);
    area.painter.vline(corner.x, clip.top().min(corner.y)..=corner.y, stroke);
}
