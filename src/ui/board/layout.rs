//! Where the controls lie on the board, and the plates that they lie on.

use std::sync::Arc;

use egui::{Align, Align2, Galley, Id, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2, vec2};

use super::area::BoardArea;
use super::axes;
use crate::ui::UiContext;
use crate::ui::theme::{GAP, RADIUS, TOUCH_HEIGHT};
use crate::ui::widgets::{is_phone, named};

/// The space between a plate's edge and its buttons.
pub const PADDING: f32 = 2.0;
const BUTTON_SIDE: f32 = 30.0;
const SEARCH_WIDTH: f32 = 250.0;
/// From this width on, the search is always open and the margins are wider.
const WIDE: f32 = 560.0;

/// The rectangles of the controls. One that a small board has no room for is None.
pub struct BoardLayout {
    pub history: Rect,
    /// The button that opens the search, unless that is always open.
    pub search_button: Option<Rect>,
    pub search_field: Rect,
    /// Center view, Fit and Go to the frontier.
    pub places: Rect,
    pub zoom: Rect,
    pub minimap: Option<Rect>,
    /// The room for the button that brings hidden panels back.
    pub panel_handle: Option<Rect>,
    /// The room for the chip, the notes and the card, which must also keep clear of the controls.
    pub free: Rect,
}

impl BoardLayout {
    pub fn new(ui: &Ui, area: &BoardArea, cx: &UiContext) -> BoardLayout {
        let is_wide = area.rect.width() >= WIDE;
        let inner = area.rect.shrink(if is_wide { 1.5 * GAP } else { GAP });
        let side = if is_phone(ui) { TOUCH_HEIGHT } else { BUTTON_SIDE };
        let buttons = |across: f32, down: f32| vec2(across, down) * side + Vec2::splat(2.0 * PADDING);

        let history = Rect::from_min_size(inner.min, buttons(2.0, 1.0));
        let search_button = Rect::from_min_size(history.right_top() + vec2(GAP, 0.0), buttons(1.0, 1.0));
        let search_field = match is_wide {
            true => search_button.with_max_x(search_button.left() + SEARCH_WIDTH),
            false => history.with_max_x(inner.right()),
        };

        let zoom = Align2::RIGHT_BOTTOM.align_size_within_rect(buttons(1.0, 2.0), inner);
        let column = Align2::RIGHT_BOTTOM.anchor_size(zoom.right_top() - vec2(0.0, GAP), buttons(1.0, 3.0));
        let minimap_side = (inner.size().min_elem() / 4.0).clamp(96.0, 152.0).round();
        let minimap = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(minimap_side), inner);
        let is_tall = minimap.bottom() + GAP <= column.top();
        let row = Align2::RIGHT_TOP.align_size_within_rect(buttons(3.0, 1.0), inner);
        let handle = Align2::LEFT_CENTER.align_size_within_rect(buttons(1.0, 1.0), inner);

        let mut free = inner.with_max_x(zoom.left() - GAP);
        if area.unrolled.is_some() {
            free.min.x += if is_wide { axes::ROOM.x } else { 0.0 };
            free.max.y -= axes::ROOM.y;
        }
        BoardLayout {
            history,
            search_button: (!is_wide).then_some(search_button),
            search_field,
            places: if is_tall { column } else { row },
            zoom,
            minimap: (is_tall && area.unrolled.is_none()).then_some(minimap),
            panel_handle: cx.visible.hides_panel.then_some(handle),
            free,
        }
    }

    /// A place in the free room, as near to the top or the bottom that `align` names as `taken` allows.
    pub fn place(&self, size: Vec2, align: Align2, taken: &[Rect]) -> Option<Rect> {
        let mut rect = align.align_size_within_rect(size, self.free);
        while let Some(obstacle) = taken.iter().find(|&&obstacle| !is_clear(rect, &[obstacle])) {
            let top = if align.y() == Align::Min { obstacle.bottom() + GAP } else { obstacle.top() - GAP - size.y };
            rect = Rect::from_min_size(Pos2::new(rect.left(), top), size);
        }
        self.free.expand(0.5).contains_rect(rect).then_some(rect)
    }
}

/// Whether a rectangle keeps its distance from all those that are taken.
pub fn is_clear(rect: Rect, taken: &[Rect]) -> bool {
    !taken.iter().any(|other| other.intersects(rect.expand(GAP / 2.0)))
}

/// Paints the ground for something that lies on the board. Its outline sets it off from a field of the same color.
pub fn paint_plate(ui: &Ui, rect: Rect) {
    let visuals = ui.visuals();
    let radius = f32::from(RADIUS) + PADDING;
    ui.painter().add(visuals.popup_shadow.as_shape(rect, radius));
    ui.painter().rect(rect, radius, visuals.window_fill, visuals.window_stroke, StrokeKind::Outside);
}

/// Shows a plate that keeps the pointer from the board under it.
pub fn control_plate(ui: &Ui, rect: Rect, name: &str) {
    paint_plate(ui, rect);
    named(ui.interact(rect, Id::unique(("plate", name)), Sense::CLICK | Sense::DRAG), Role::Group, name);
}

/// Shows text that has been laid out, where screen readers find it too.
pub fn label_at(ui: &mut Ui, corner: Pos2, text: Arc<Galley>) {
    ui.place(Rect::from_min_size(corner, text.size()), egui::Label::new(text));
}
