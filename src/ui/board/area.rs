//! From the board's coordinates to the window's points, and back.

use egui::{Color32, Painter, Pos2, Rect, Shape, Ui};
use glam::{DVec2, I64Vec2, Vec2};

use crate::explorer::Explorer;
use crate::geometry::CellOrder;
use crate::picture::unrolled::{UnrolledView, Unrolling};
use crate::picture::{Camera, View};
use crate::ui::theme::HIGHLIGHT;

/// The board's part of the window, with a painter that is clipped to it.
pub struct BoardArea {
    pub painter: Painter,
    pub camera: Camera,
    pub rect: Rect,
    /// The unrolled view, while that is shown in place of the camera's.
    pub unrolled: Option<(UnrolledView, Unrolling)>,
    cell_order: CellOrder,
    pixels_per_point: f64,
}

impl BoardArea {
    pub fn new(ui: &Ui, rect: Rect, explorer: &Explorer) -> BoardArea {
        let board = &explorer.shown().board;
        let unrolled = match explorer.view() {
            View::Flat(_) => None,
            View::Unrolled(view) => Some((view, Unrolling::of(board, view))),
        };
        BoardArea {
            painter: ui.painter_at(rect),
            camera: explorer.camera(),
            rect,
            unrolled,
            cell_order: board.cell_order(),
            pixels_per_point: ui.pixels_per_point().into(),
        }
    }

    /// The place of a point of the board in the flat view.
    pub fn screen_pos(&self, point: DVec2) -> Pos2 {
        // Far outside the window, f32 would bend lines that cross it.
        self.pos_of_pixel(self.camera.pixel_of(point).clamp(DVec2::splat(-1e6), DVec2::splat(1e6)))
    }

    pub fn pos_of_pixel(&self, pixel: DVec2) -> Pos2 {
        self.rect.min + egui::Vec2::from((pixel / self.pixels_per_point).as_vec2().to_array())
    }

    /// The coordinates of the cell at a place on the screen, in either view. They may be off the board.
    pub fn cell_at(&self, pos: Pos2) -> I64Vec2 {
        let pixel = self.pixel_at(pos);
        let Some((view, unrolling)) = self.unrolled else { return self.camera.cell_at(pixel) };
        unrolling.point_at(view.corner.as_dvec2() + pixel).round().as_i64vec2()
    }

    /// The number of the cell with these coordinates, unless they are off the board.
    pub fn number_of(&self, at: I64Vec2) -> Option<u64> {
        self.cell_order.cell_at(at)
    }

    pub fn cell_center(&self, cell: I64Vec2) -> Pos2 {
        self.screen_pos(cell.as_dvec2())
    }

    /// Draws lines between points of the board, with a white halo that keeps them visible on any color.
    pub fn highlight_lines(&self, lines: &[[DVec2; 2]], width: f32) {
        for stroke in [(width + 2.0, Color32::WHITE), (width, HIGHLIGHT)] {
            let segment = |ends: &[DVec2; 2]| Shape::line_segment(ends.map(|end| self.screen_pos(end)), stroke);
            self.painter.extend(lines.iter().map(segment));
        }
    }

    /// A cell's width in points.
    pub fn cell_size(&self) -> f32 {
        (self.camera.scale / self.pixels_per_point) as f32
    }

    pub fn pixels(&self, points: egui::Vec2) -> DVec2 {
        Vec2::new(points.x, points.y).as_dvec2() * self.pixels_per_point
    }

    pub fn pixel_at(&self, pos: Pos2) -> DVec2 {
        self.pixels(pos - self.rect.min)
    }
}
