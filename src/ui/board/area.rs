//! From the board's coordinates to the window's points, and back.

use egui::{Color32, Painter, Pos2, Rect, Shape, Ui};
use glam::{DVec2, I64Vec2, Vec2};

use crate::picture::Camera;
use crate::ui::theme::HIGHLIGHT;

/// The board's part of the window, with a painter that is clipped to it.
pub struct BoardArea {
    pub painter: Painter,
    pub camera: Camera,
    corner: Pos2,
    pixels_per_point: f64,
}

impl BoardArea {
    pub fn new(ui: &Ui, rect: Rect, camera: Camera) -> BoardArea {
        let pixels_per_point = ui.pixels_per_point().into();
        BoardArea { painter: ui.painter_at(rect), camera, corner: rect.min, pixels_per_point }
    }

    pub fn screen_pos(&self, point: DVec2) -> Pos2 {
        // Far outside the window, f32 would bend lines that cross it.
        let pixel = self.camera.pixel_of(point).clamp(DVec2::splat(-1e6), DVec2::splat(1e6));
        self.corner + egui::Vec2::from((pixel / self.pixels_per_point).as_vec2().to_array())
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
        self.pixels(pos - self.corner)
    }
}
