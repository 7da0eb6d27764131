//! A piece on the screen: its name, and a grid of the cells around it.

use egui::{Color32, Pos2, Rect, Ui, Vec2, vec2};
use glam::{DVec2, I64Vec2};

use super::theme::ACCENT;
use crate::game::count::counted;
use crate::game::{Leap, Moves};
use crate::geometry::{Lattice, Region};

/// Converts a vector as the board is drawn, with y up, into one on the screen, with y down.
pub fn on_screen(drawn: DVec2) -> Vec2 {
    vec2(drawn.x as f32, -drawn.y as f32)
}

/// The corners of a cell that is `width` points wide.
pub fn cell_outline(lattice: Lattice, middle: Pos2, width: f32) -> Vec<Pos2> {
    lattice.corners().into_iter().map(|corner| middle + vec2(corner.x as f32, corner.y as f32) * width).collect()
}

/// The cells within `reach` of a piece in the middle of `rect`, each with the rectangle that it takes in its row.
pub fn leap_grid(lattice: Lattice, rect: Rect, reach: i64) -> impl Iterator<Item = (Leap, Rect)> {
    let width = rect.width() / (2 * reach + 1) as f32;
    let in_points = move |vector: I64Vec2| on_screen(lattice.drawn(vector.as_dvec2())) * width;
    let size = vec2(width, -in_points(I64Vec2::Y).y);
    let square = Region::around(I64Vec2::splat(-reach), I64Vec2::splat(reach));
    let leaps = square.points().filter(move |&leap| lattice.steps(leap) <= reach);
    leaps.map(move |leap| (leap.into(), Rect::from_center_size(rect.center() + in_points(leap), size)))
}

/// Paints a thumbnail of what a piece attacks.
pub fn paint_moves(ui: &Ui, rect: Rect, moves: &Moves) {
    for (leap, square) in leap_grid(moves.lattice, rect, moves.reach().max(2)) {
        let radius = (square.width() * 0.42).max(0.8);
        let paint = |color: Color32| ui.painter().circle_filled(square.center(), radius, color);
        if leap.reach(moves.lattice) == 0 {
            paint(ACCENT);
        } else if moves.attacks(leap) {
            paint(ui.visuals().weak_text_color());
        }
    }
}

/// A piece's name or, if that is too long to read, its riders and how many leaps it has.
pub fn piece_name(moves: &Moves) -> String {
    let leaps = if moves.leaps.is_empty() { "no leaps".into() } else { counted(moves.leaps.len() as u64, "leap") };
    let riders = Moves { leaps: Default::default(), ..moves.clone() };
    short_name(moves).unwrap_or(if riders.is_none() { leaps } else { format!("{riders} + {leaps}") })
}

/// A piece's notation, if that reads as a name.
pub fn short_name(moves: &Moves) -> Option<String> {
    Some(moves.to_string()).filter(|name| name != "none" && name.len() <= 16 && !name.contains('@'))
}
