//! Marks on single cells: the one that the user has marked, and those that the inspector's card mentions.

use egui::{Color32, Rect, Shape, Stroke, StrokeKind, Vec2};
use glam::I64Vec2;

use super::area::BoardArea;
use crate::board::Inspection;
use crate::explorer::Explorer;
use crate::game::{Color, Rules};
use crate::geometry::Lattice;
use crate::ui::pieces::cell_outline;
use crate::ui::theme::{HIGHLIGHT, color32, ink_on};

/// The cells that the card mentions are marked when they are this many points wide.
pub const MARKS_FROM: f32 = 4.0;
/// The least radius, in points, of the ring around the marked cell.
pub const MARKER_RADIUS: f32 = 8.0;

/// Rings the marked cell, so that it can be found at any zoom.
pub fn marked_cell(area: &BoardArea, explorer: &Explorer) {
    let is_drawn = |&cell: &I64Vec2| area.unrolled.is_none() && area.number_of(cell).is_some();
    let Some(cell) = explorer.marked_cell().filter(is_drawn) else { return };
    let radius = (0.8 * area.cell_size()).max(MARKER_RADIUS);
    for stroke in [(5.0, Color32::WHITE), (2.5, HIGHLIGHT)] {
        area.painter.circle_stroke(area.cell_center(cell), radius - stroke.0 / 2.0 + 2.5, stroke);
    }
}

/// Frames a cell, and the cells that its piece attacks or the pieces that keep it empty.
pub fn inspected_cell(area: &BoardArea, rules: &Rules, at: I64Vec2, inspection: &Inspection, background: Color) {
    if area.unrolled.is_some() || area.cell_size() < MARKS_FROM {
        return;
    }
    let painter = &area.painter;
    let size = area.cell_size();
    let width = (size / 18.0).clamp(1.0, 4.0);
    // A halo keeps each mark visible on pieces of any color.
    let strokes = |color: Color32| [Stroke::new(width * 2.2, color32(background)), Stroke::new(width, color)];
    let lattice = area.camera.lattice;
    let frame = |cell: I64Vec2, color| {
        let square = Rect::from_center_size(area.cell_center(cell), Vec2::splat(size));
        painter.extend(strokes(color).map(|stroke| match lattice {
            Lattice::Square => Shape::rect_stroke(square, size * 0.1, stroke, StrokeKind::Middle),
            Lattice::Hex => Shape::closed_line(cell_outline(lattice, square.center(), size), stroke),
        }));
    };
    // A line runs between the two cells' outlines, which leaves both readable.
    let join = |cell: I64Vec2, color| {
        let offset = (cell - at).as_dvec2();
        let length = match lattice {
            Lattice::Square => offset.abs().max_element(),
            Lattice::Hex => lattice.drawn(offset).length(),
        };
        let inset = offset / length / 2.0;
        let ends = [area.screen_pos(at.as_dvec2() + inset), area.screen_pos(cell.as_dvec2() - inset)];
        painter.extend(strokes(color).map(|stroke| Shape::line_segment(ends, stroke)));
    };
    match inspection {
        Inspection::Taken(piece) => {
            let moves = &rules.players()[piece.player].moves;
            let across = area.camera.cells().size().max_element();
            let targets = moves.leaps.iter().map(|leap| at + leap.vector());
            targets
                .filter(|&cell| rules.cell_order().everywhere().contains(cell))
                .for_each(|cell| frame(cell, HIGHLIGHT));
            for line in moves.lines().into_iter().flat_map(|step| [step, step.reversed()]) {
                join(at + line.vector() * across, HIGHLIGHT);
            }
        }
        Inspection::Empty(accesses) => {
            for piece in accesses.iter().flat_map(|access| &access.blockers) {
                join(piece.at, HIGHLIGHT);
                frame(piece.at, HIGHLIGHT);
            }
        }
    }
    frame(at, ink_on(background));
}
