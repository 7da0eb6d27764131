//! The true cells around one cell, large enough to tell apart at any zoom.

use egui::emath::GuiRounding;
use egui::{Color32, Id, Mesh, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2};
use glam::{I64Vec2, UVec2};

use crate::board::Board;
use crate::geometry::Lattice;
use crate::picture::{Camera, Palette};
use crate::ui::pieces::{cell_outline, on_screen};
use crate::ui::theme::{HIGHLIGHT, color32};
use crate::ui::widgets::named;

/// A cell's width in points.
const CELL_SIZE: f32 = 8.0;
/// The side of the largest loupe in points, which is an odd number of cells.
const LARGEST: f32 = 13.0 * CELL_SIZE;

/// The side of the largest loupe that fits into `room` points, and has a whole cell in its middle.
pub fn side_within(room: f32) -> f32 {
    let rings = ((room.min(LARGEST) / CELL_SIZE - 1.0) / 2.0).floor();
    (2.0 * rings + 1.0) * CELL_SIZE
}

pub struct Loupe {
    lattice: Lattice,
    /// Each cell of the board that the largest loupe shows, by its offset from the middle one, with its owner.
    cells: Vec<(I64Vec2, Option<usize>)>,
}

impl Loupe {
    pub fn around(board: &Board, at: I64Vec2) -> Loupe {
        let lattice = board.cell_order().lattice();
        let size = UVec2::splat(LARGEST as u32);
        let camera = Camera { center: at.as_dvec2(), scale: CELL_SIZE.into(), size, lattice };
        let on_board = camera.visible_cells(0).filter(|&cell| board.cell_order().everywhere().contains(cell));
        Loupe { lattice, cells: on_board.map(|cell| (cell - at, board.owner(cell))).collect() }
    }

    pub fn show(&self, ui: &Ui, rect: Rect, palette: &Palette) {
        named(ui.interact(rect, Id::unique("loupe"), Sense::hover()), Role::Image, "Loupe");
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let painter = ui.painter_at(rect);
        let middle_of = |offset: I64Vec2| rect.center() + on_screen(self.lattice.drawn(offset.as_dvec2())) * CELL_SIZE;
        let color_of = |owner: Option<usize>| color32(owner.map_or(palette.background, |at| palette.players[at].color));

        // A faint grid shows the size of a cell, even in a solid field.
        let grid = Stroke::new(1.0 / ui.pixels_per_point(), Color32::GRAY.gamma_multiply(0.3));
        if self.lattice == Lattice::Hex {
            // The background fills the seams between the hexagons.
            painter.rect_filled(rect, 0, color_of(None));
            painter.extend(self.cells.iter().map(|&(offset, owner)| {
                Shape::convex_polygon(cell_outline(self.lattice, middle_of(offset), CELL_SIZE), color_of(owner), grid)
            }));
        } else {
            let mut squares = Mesh::default();
            for &(offset, owner) in &self.cells {
                let square = Rect::from_center_size(middle_of(offset), Vec2::splat(CELL_SIZE));
                squares.add_colored_rect(square, color_of(owner));
            }
            painter.add(squares);
            for step in (1..(rect.width() / CELL_SIZE).round() as usize).map(|line| line as f32 * CELL_SIZE) {
                painter.vline(rect.left() + step, rect.y_range(), grid);
                painter.hline(rect.x_range(), rect.top() + step, grid);
            }
        }
        for stroke in [(3.5, Color32::WHITE), (1.5, HIGHLIGHT)] {
            painter.add(Shape::closed_line(cell_outline(self.lattice, rect.center(), CELL_SIZE + 3.0), stroke));
        }
        ui.painter().rect_stroke(rect, 0, ui.visuals().window_stroke, StrokeKind::Outside);
    }
}

#[test]
fn the_loupe_paints_each_piece_where_a_close_view_has_it() {
    for rules in ["@2,1+@-1,3 knight", "@2,1 wazir --board hex"] {
        let (board, palette) = crate::picture::tests::game(rules, 3000);
        let at = I64Vec2::new(7, -4);
        let rect = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(LARGEST));
        let context = egui::Context::default();
        let mut output = context.run_ui(Default::default(), |ui| Loupe::around(&board, at).show(ui, rect, &palette));
        output.textures_delta.clear();
        let color_at = |pos: egui::Pos2| {
            let last_fill = output.shapes.iter().rev().find_map(|clipped| match &clipped.shape {
                Shape::Mesh(mesh) => {
                    let covers =
                        |quad: &&[egui::epaint::Vertex]| Rect::from_two_pos(quad[0].pos, quad[3].pos).contains(pos);
                    mesh.vertices.chunks(4).find(covers).map(|quad| quad[0].color)
                }
                Shape::Path(path) if path.fill.is_opaque() => {
                    path.visual_bounding_rect().contains(pos).then_some(path.fill)
                }
                _ => None,
            });
            last_fill.unwrap_or(color32(palette.background))
        };

        let (size, lattice) = (UVec2::splat(LARGEST as u32), board.cell_order().lattice());
        let camera = Camera { center: at.as_dvec2(), scale: CELL_SIZE.into(), size, lattice };
        for cell in camera.visible_cells(0) {
            let color = board.owner(cell).map_or(palette.background, |player| palette.players[player].color);
            let pixel = camera.pixel_of(cell.as_dvec2()).as_vec2();
            assert_eq!(color_at(pixel.to_array().into()), color32(color), "{cell}");
        }
    }
}
