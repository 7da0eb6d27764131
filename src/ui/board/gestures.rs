//! What drags, wheels, pinches, clicks and taps on the board do.

use egui::{CursorIcon, Event, PointerButton, Pos2, Response, Ui, Vec2};

use super::actions::{IS_IN_BROWSER, ZOOM_STEP};
use super::area::BoardArea;
use super::marks::{MARKER_RADIUS, MARKS_FROM};
use crate::explorer::Navigation;
use crate::ui::UiContext;

/// Scrolling by this many points doubles the scale: about three clicks of a wheel.
const POINTS_PER_DOUBLING: f64 = 140.0;
/// The slowest drag that coasts, and the fastest coast, in points a second.
const SLOWEST_COAST: f32 = 100.0;
const FASTEST_COAST: f32 = 4000.0;

#[derive(Default)]
pub struct Gestures {
    /// Whether the pointer was last moved by a finger. A finger's pointer lingers for some passes after it has lifted,
    /// and must not pass for a mouse.
    pub is_finger: bool,
    /// Whether a second finger has taken part in the present drag.
    has_pinched: bool,
}

impl Gestures {
    /// Sends the commands for this pass's input.
    pub fn read(&mut self, ui: &Ui, board: &Response, area: &BoardArea, cx: &mut UiContext) {
        let has_event = |is_wanted: fn(&Event) -> bool| ui.input(|input| input.events.iter().any(is_wanted));
        if ui.input(|input| input.any_touches()) || has_event(|event| matches!(event, Event::Touch { .. })) {
            self.is_finger = true;
        } else if has_event(|event| matches!(event, Event::PointerMoved(_))) {
            self.is_finger = false;
        }

        let has_clicked = |button| !IS_IN_BROWSER && ui.input(|input| input.pointer.button_clicked(button));
        if has_clicked(PointerButton::Extra1) {
            cx.send(Navigation::Back);
        } else if has_clicked(PointerButton::Extra2) {
            cx.send(Navigation::Forward);
        }
        if board.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_pressed()) {
            self.has_pinched = false;
            cx.output.commands.extend(cx.explorer.is_view_in_motion().then(|| Navigation::Stop.into()));
        }
        self.pan_and_zoom(ui, board, area, cx);
        if let Some(pos) = board.interact_pointer_pos().filter(|_| board.clicked()) {
            self.click(board, pos, area, cx);
        }
        if board.dragged() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if board.hovered() && area.unrolled.is_some() {
            ui.set_cursor_icon(CursorIcon::ZoomIn);
        }
    }

    fn pan_and_zoom(&mut self, ui: &Ui, board: &Response, area: &BoardArea, cx: &mut UiContext) {
        let touch = ui.multi_touch().filter(|touch| board.dragged() || board.rect.contains(touch.start_pos));
        self.has_pinched |= touch.is_some();
        // The wheel also works over a control, since one may appear under the pointer in the middle of a zoom.
        let pointer = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(board.rect));
        let (pan, factor, anchor) = match touch {
            Some(touch) => (touch.translation_delta, touch.zoom_delta.into(), Some(touch.center_pos)),
            None => (board.drag_delta(), wheel_zoom(ui), pointer),
        };
        if pan != Vec2::ZERO {
            cx.send(Navigation::Pan(area.pixels(pan)));
        }
        if let Some(anchor) = anchor.filter(|_| factor != 1.0) {
            cx.send(Navigation::Zoom { factor, anchor: area.pixel_at(anchor) });
        }
        let velocity = ui.input(|input| input.pointer.velocity());
        if board.drag_stopped() && !self.has_pinched && velocity.length() > SLOWEST_COAST {
            cx.send(Navigation::Coast(area.pixels(velocity.normalized() * velocity.length().min(FASTEST_COAST))));
        }
    }

    fn click(&self, board: &Response, pos: Pos2, area: &BoardArea, cx: &mut UiContext) {
        let cell = area.cell_at(pos);
        if area.unrolled.is_some() {
            return cx.output.commands.extend(area.number_of(cell).map(|number| Navigation::GoTo(number).into()));
        }
        let is_on_mark = cx.explorer.marked_cell().is_some_and(|marked| {
            let is_on_marker = area.cell_center(marked).distance(pos) < 2.0 * MARKER_RADIUS;
            marked == cell || is_on_marker && area.cell_size() < MARKS_FROM
        });
        let zooms = board.double_clicked() || board.triple_clicked();
        // A finger cannot hover, so its tap marks a cell. Any other click removes the mark.
        let mark = Some(cell).filter(|&cell| self.is_finger && !is_on_mark && !zooms && area.number_of(cell).is_some());
        if mark != cx.explorer.marked_cell() {
            cx.send(Navigation::Mark(mark));
        }
        if zooms {
            cx.send(Navigation::ZoomSmoothly { factor: ZOOM_STEP, anchor: area.pixel_at(pos) });
        }
    }
}

/// The factor by which a wheel or a trackpad zooms in this pass.
fn wheel_zoom(ui: &Ui) -> f64 {
    let (scrolled, by_pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
    let by_wheel = (f64::from(scrolled) / POINTS_PER_DOUBLING).exp2();
    by_wheel * f64::from(by_pinch)
}
