//! The area in which the GPU draws the board: it takes drags, wheels and pinches, and carries the overlays.

pub mod actions;
mod area;
mod inspector;
mod overlays;
mod search;

use egui::{Event, Pos2, Response, Role, Sense, Ui};
use glam::DVec2;

use super::UiContext;
use super::widgets::named;
use crate::explorer::{Command, Navigation};
use crate::picture::View;
use crate::picture::unrolled::Unrolling;
use area::BoardArea;
use inspector::Inspector;
use search::SearchField;

/// Scrolling by this many points doubles the scale: about three clicks of a wheel.
const POINTS_PER_DOUBLING: f64 = 140.0;

/// The board's area, and all that lies on it.
#[derive(Default)]
pub struct BoardView {
    inspector: Inspector,
    search: SearchField,
}

impl BoardView {
    /// Drops the textures, after a new device has lost them.
    pub fn forget_textures(&mut self) {
        *self = BoardView::default();
    }

    /// Takes all the room that is left in `ui`, and sets `cx.board` to it.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        show_board(ui, cx, &mut self.inspector);
        self.search.show(ui, cx);
    }
}

fn show_board(ui: &mut Ui, cx: &mut UiContext, inspector: &mut Inspector) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let response = named(response, Role::Image, "Board");
    cx.board = rect;
    let area = BoardArea::new(ui, rect, cx.explorer.camera());
    cx.output.board_corner = area.pixels(rect.min.to_vec2()).round().as_uvec2();
    let size = area.pixels(rect.size()).round().max(DVec2::ONE).as_uvec2();
    if size != area.camera.size {
        cx.send(Command::Resize(size));
    }

    if let View::Unrolled(unrolled) = cx.explorer.view() {
        let unrolling = Unrolling::of(&cx.explorer.shown().board, unrolled);
        overlays::ring_marks(ui, rect, unrolling);
        let Some(pos) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        let cell = unrolling.point_at(area.pixel_at(pos)).round().as_i64vec2();
        inspector.show(&response, None, cx.explorer, cell);
        if response.on_hover_cursor(egui::CursorIcon::ZoomIn).clicked() {
            cx.output
                .commands
                .extend(cx.explorer.shown().board.cell_order().cell_at(cell).map(|cell| Navigation::GoTo(cell).into()));
        }
        return;
    }
    navigate(ui, &response, &area, cx);
    overlays::paint(&area, cx);
    let cell_under = |pos: Pos2| area.camera.cell_at(area.pixel_at(pos));
    let is_finger =
        ui.input(|input| input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. })));
    if response.dragged() {
        ui.set_cursor_icon(egui::CursorIcon::Grabbing);
    } else if is_finger && response.clicked() {
        // A second tap deselects the cell.
        inspector.tapped =
            response.interact_pointer_pos().map(cell_under).filter(|&cell| Some(cell) != inspector.tapped);
    } else if !is_finger && let Some(pointer) = response.hover_pos() {
        inspector.tapped = None;
        inspector.show(&response, Some(&area), cx.explorer, cell_under(pointer));
    }
    if let Some(cell) = inspector.tapped {
        inspector.show(&response, Some(&area), cx.explorer, cell);
    }
}

/// Pans and zooms by this frame's drags, wheels and pinches.
fn navigate(ui: &Ui, board: &Response, area: &BoardArea, cx: &mut UiContext) {
    let touch = ui.multi_touch().filter(|touch| board.dragged() || board.rect.contains(touch.start_pos));
    let (pan, factor, anchor) = match touch {
        Some(touch) => (touch.translation_delta, touch.zoom_delta.into(), Some(touch.center_pos)),
        None => (board.drag_delta(), pointer_zoom(ui, board), board.hover_pos()),
    };
    if pan != egui::Vec2::ZERO {
        cx.send(Navigation::Pan(area.pixels(pan)).into());
    }
    if let Some(anchor) = anchor.filter(|_| factor != 1.0) {
        cx.send(Navigation::Zoom { factor, anchor: area.pixel_at(anchor) }.into());
    }
}

/// The factor by which a mouse or a trackpad zooms in this frame.
fn pointer_zoom(ui: &Ui, board: &Response) -> f64 {
    let scrolled = ui.input(|input| input.smooth_scroll_delta.y);
    let by_wheel = (f64::from(scrolled) / POINTS_PER_DOUBLING).exp2();
    let by_pinch = f64::from(ui.input(|input| input.zoom_delta()));
    let by_double_click = if board.double_clicked() { 2.0 } else { 1.0 };
    by_wheel * by_pinch * by_double_click
}
