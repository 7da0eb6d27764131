//! The choice of a board, from small pictures of its path.

use egui::{Color32, Rect, Response, Role, Shape, Stroke, Ui, Vec2};
use glam::DVec2;

use super::Desk;
use super::theme::ACCENT;
use super::widgets::named;
use crate::explorer::Command;
use crate::geometry::Course;

pub fn title_of(course: Course) -> &'static str {
    match course {
        Course::Spiral => "Square spiral",
        Course::Hex => "Hexagons",
        Course::Diamond => "Diamond",
        Course::Quadrant => "Quadrant",
        Course::Antidiagonal => "Antidiagonals",
        Course::Hilbert => "Hilbert curve",
    }
}

/// A button with the present board's path, which opens the choice.
pub fn choice(ui: &mut Ui, desk: &mut Desk) {
    let current = desk.explorer.rules().course();
    let button = ui.add(egui::Button::new("").min_size(Vec2::new(28.0, ui.spacing().interact_size.y)));
    paint_path(ui, button.rect.shrink(4.0), current, 1, ui.style().interact(&button).fg_stroke.color);
    let button = named(button, Role::Button, "Choose the board");
    egui::Popup::menu(&button).show(|ui| {
        ui.strong("Board");
        for row in Course::ALL.chunks(3) {
            ui.horizontal(|ui| {
                for &course in row {
                    if card(ui, course, course == current).clicked() {
                        desk.send(Command::SetBoard(course));
                    }
                }
            });
        }
    });
    button.on_hover_text(format!("Board: {}\nClick for hexagons and other boards", title_of(current)));
}

fn card(ui: &mut Ui, course: Course, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::new(92.0, 100.0), egui::Sense::click());
    let visuals = ui.style().interact_selectable(&response, is_current);
    let ink = visuals.text_color();
    ui.painter().rect_filled(rect, 6, visuals.weak_bg_fill);
    paint_path(ui, Rect::from_center_size(rect.center() - Vec2::Y * 9.0, Vec2::splat(62.0)), course, 3, ink);
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.painter().text(rect.center_bottom() - Vec2::Y * 5.0, egui::Align2::CENTER_BOTTOM, title_of(course), font, ink);
    named(response, Role::Button, title_of(course))
}

/// The path through so many rings, or through about as many cells, with a dot on cell 0.
fn paint_path(ui: &Ui, rect: Rect, course: Course, rings: u64, ink: Color32) {
    let rings = if course.is_bounded() { 2 * rings + 1 } else { rings.max(2) };
    let points: Vec<_> = (0..course.cells_inside(rings + 1)).map(|cell| course.position(cell)).collect();
    let drawn = |point: glam::I64Vec2| course.lattice().drawn(point.as_dvec2());
    let low = points.iter().map(|&point| drawn(point)).fold(DVec2::ZERO, DVec2::min);
    let high = points.iter().map(|&point| drawn(point)).fold(DVec2::ZERO, DVec2::max);
    let scale = f64::from(rect.size().min_elem()) / (high - low).max_element();
    let spot = |point| {
        let offset = ((drawn(point) - low.midpoint(high)) * scale).as_vec2();
        rect.center() + Vec2::new(offset.x, -offset.y)
    };
    let width = (scale as f32 / 6.0).max(1.0);
    for &[from, to] in points.array_windows().filter(|&&[from, _]| course.step_from(from).is_some()) {
        ui.painter().add(Shape::line_segment([spot(from), spot(to)], Stroke::new(width, ink)));
    }
    ui.painter().circle(spot(points[0]), 1.8 * width, ACCENT, Stroke::new(width / 2.0, ink));
}
