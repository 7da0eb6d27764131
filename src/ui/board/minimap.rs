//! A small picture of the whole board, which shows where the view is and moves it.

use egui::epaint::RectShape;
use egui::{Color32, ColorImage, CursorIcon, Id, Pos2, Rect, Role, Sense, StrokeKind, TextureHandle, Ui, Vec2, pos2};
use glam::{DVec2, UVec2};

use super::layout::{PADDING, paint_plate};
use super::throttle::Throttle;
use crate::explorer::Navigation;
use crate::picture::{Camera, Overview, Palette};
use crate::ui::UiContext;
use crate::ui::theme::{HIGHLIGHT, RADIUS};
use crate::ui::widgets::named;

/// The picture has no more pixels a side than this, however dense the screen is.
const MOST_PIXELS: f32 = 200.0;
/// A frame of fewer points a side is drawn as a dot.
const SMALLEST_FRAME: f32 = 8.0;

#[derive(Default)]
pub struct Minimap {
    overview: Overview,
    /// The picture with its camera, both of which may lag a little behind a growing board.
    picture: Option<(TextureHandle, Camera)>,
    /// The picture's inputs are the board's version, the palette, whether lone pieces are bold, and the side in pixels.
    throttle: Throttle<((u64, u64), Palette, bool, u32)>,
}

impl Minimap {
    /// Shows the minimap unless the whole board is in view, and returns whether it did.
    pub fn show(&mut self, ui: &Ui, plate: Rect, cx: &mut UiContext) -> bool {
        let id = Id::unique("minimap");
        if cx.explorer.shows_whole_board() && !ui.is_being_dragged(id) {
            return false;
        }
        let rect = plate.shrink(PADDING);
        self.update(ui, rect, cx);
        let Some((texture, map)) = &self.picture else { return false };
        paint_plate(ui, plate);
        let whole_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().add(RectShape::filled(rect, RADIUS, Color32::WHITE).with_texture(texture.id(), whole_texture));
        paint_view(ui, rect, map, cx.explorer.camera());

        let response = named(ui.interact(plate, id, Sense::CLICK | Sense::DRAG), Role::Image, "Minimap");
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = (rect.clamp(pointer) - rect.min) / rect.size();
            let point = map.point_at(DVec2::new(share.x.into(), share.y.into()) * map.size.as_dvec2());
            if response.clicked() {
                cx.send(Navigation::FlyTo(point));
            } else if response.drag_delta() != Vec2::ZERO {
                cx.send(Navigation::MoveTo(point));
            }
        }
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text("The whole board. Click or drag to go there.");
        true
    }

    fn update(&mut self, ui: &Ui, rect: Rect, cx: &UiContext) {
        let board = &cx.explorer.shown().board;
        let side = (rect.width() * ui.pixels_per_point()).round().min(MOST_PIXELS) as u32;
        let (palette, bold) = (cx.explorer.palette(), cx.explorer.style().bold);
        if !self.throttle.is_due(ui, (board.version(), palette.clone(), bold, side)) {
            return;
        }
        let camera = Camera::showing(board.census().bounds(), UVec2::splat(side));
        let image = ColorImage::from_rgb([side as usize; 2], &self.overview.draw(board, camera, &palette, bold));
        self.picture = Some((ui.load_texture("minimap", image, egui::TextureOptions::LINEAR), camera));
    }
}

/// Draws the outline of a view on the map, or a dot if that is tiny or off the board.
fn paint_view(ui: &Ui, rect: Rect, map: &Camera, view: Camera) {
    let on_map = |pixel: DVec2| {
        let share = map.pixel_of(view.point_at(pixel)) / map.size.as_dvec2();
        rect.shrink(1.0).clamp(rect.lerp_inside(share.as_vec2().to_array()))
    };
    let frame = Rect::from_min_max(on_map(DVec2::ZERO), on_map(view.size.as_dvec2()));
    if frame.size().max_elem() < SMALLEST_FRAME || frame.area() == 0.0 {
        let center = rect.shrink(4.0).clamp(frame.center());
        ui.painter().circle_filled(center, 6.5, Color32::from_black_alpha(90));
        ui.painter().circle(center, 3.5, HIGHLIGHT, (2.0, Color32::WHITE));
        return;
    }
    for stroke in [(3.5, Color32::from_black_alpha(170)), (1.5, Color32::WHITE)] {
        ui.painter().rect_stroke(frame, 2, stroke, StrokeKind::Middle);
    }
}
