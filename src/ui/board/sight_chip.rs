//! The chip that points to the nearest thing worth seeing, while the view shows nothing but one field.

use std::sync::Arc;

use egui::{Align2, CursorIcon, Galley, Id, Rect, Role, Sense, Shape, StrokeKind, Ui, Vec2, pos2, vec2};
use glam::DVec2;

use super::area::BoardArea;
use super::layout::{BoardLayout, PADDING, is_clear, paint_plate};
use super::notes::with_weak_end;
use super::throttle::Throttle;
use crate::explorer::{Explorer, Navigation, Sight};
use crate::game::count::short;
use crate::picture::Camera;
use crate::ui::UiContext;
use crate::ui::pieces::on_screen;
use crate::ui::theme::{GAP, RADIUS};
use crate::ui::widgets::named;

#[derive(Default)]
pub struct SightChip {
    sight: Option<Sight>,
    /// The search's inputs are the board's version and the camera.
    throttle: Throttle<((u64, u64), Camera)>,
}

/// The chip, laid out and ready to be shown.
pub struct Chip {
    pub rect: Rect,
    text: Arc<Galley>,
    /// The unit vector on the screen that points to the sight.
    direction: Vec2,
    sight: DVec2,
}

impl SightChip {
    pub fn lay_out(
        &mut self,
        ui: &Ui,
        area: &BoardArea,
        layout: &BoardLayout,
        taken: &[Rect],
        explorer: &Explorer,
    ) -> Option<Chip> {
        if area.unrolled.is_some() || explorer.shows_whole_board() || explorer.is_flying() {
            *self = SightChip::default();
            return None;
        }
        let (board, camera) = (&explorer.shown().board, area.camera);
        if self.throttle.is_due(ui, (board.version(), camera)) {
            self.sight = Sight::nearest(board, camera);
        }
        let sight = self.sight.filter(|sight| !camera.shows(sight.point))?;
        let way = camera.lattice.drawn(sight.point - camera.center);
        let what = if sight.is_from_empty { "Nearest pieces" } else { "Edge of this field" };
        let distance = short(way.length().max(2.0));
        let text = with_weak_end(ui, what, &format!("{distance} cells away"));
        let height = layout.history.height();
        let size = vec2(height + text.size().x + 1.5 * GAP, height);
        let centered = layout.place(size, Align2::CENTER_TOP, taken)?;
        // The top row is the better place, even where the search keeps the chip from its middle.
        let left = centered.left().max(layout.search_field.right() + GAP);
        let in_top_row = Rect::from_min_size(pos2(left, layout.free.top()), size);
        let has_room = layout.free.contains_rect(in_top_row) && is_clear(in_top_row, taken);
        let rect = if has_room { in_top_row } else { centered };
        Some(Chip { rect, text, direction: on_screen(way.normalize()), sight: sight.point })
    }
}

impl Chip {
    pub fn show(self, ui: &Ui, cx: &mut UiContext) {
        let Chip { rect, text, direction, sight } = self;
        let response = ui.interact(rect, Id::unique("sight"), Sense::click_and_drag());
        let response = named(response, Role::Button, text.text());
        let state = *ui.style().interact(&response);
        paint_plate(ui, rect);
        if response.hovered() || response.has_focus() {
            ui.painter().rect(rect.shrink(PADDING), RADIUS, state.bg_fill, state.bg_stroke, StrokeKind::Inside);
        }

        let middle = rect.left_center() + vec2(rect.height() / 2.0 + PADDING, 0.0);
        let point = |ahead: f32, aside: f32| middle + direction * ahead + direction.rot90() * aside;
        let stroke = (2.0, ui.visuals().hyperlink_color);
        ui.painter().line_segment([point(-7.0, 0.0), point(6.0, 0.0)], stroke);
        ui.painter().add(Shape::line(vec![point(1.0, -5.5), point(6.5, 0.0), point(1.0, 5.5)], stroke));
        ui.painter().galley(rect.left_center() + vec2(rect.height(), -text.size().y / 2.0), text, state.text_color());

        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if response.on_hover_text("Nothing else is in view. Click to fly there.").clicked() {
            cx.send(Navigation::FlyTo(sight));
        }
    }
}
