//! The field in which a cell is looked up. On a narrow board it is a button until it is opened.

use egui::{Align2, Frame, Id, Key, Rect, TextEdit, TextStyle, Ui, Vec2, vec2};

use super::actions::GO_TO;
use super::buttons::{button_at, slot};
use super::layout::{BoardLayout, control_plate, label_at};
use crate::explorer::Navigation;
use crate::game::cell::parse_cell;
use crate::ui::UiContext;
use crate::ui::icons::Icon;
use crate::ui::theme::GAP;

#[derive(Default)]
pub struct SearchField {
    /// Whether the field has taken the place of its button.
    is_open: bool,
    text: String,
    problem: Option<String>,
}

/// The key in egui's memory of the flag that asks the field to open.
fn opening_id() -> Id {
    Id::unique("open the search")
}

/// Has the field open and take the focus when it is next shown.
pub fn open(ui: &Ui) {
    ui.data_mut(|data| data.insert_temp(opening_id(), true));
    ui.request_repaint();
}

impl SearchField {
    pub fn close(&mut self) {
        *self = SearchField::default();
    }

    /// Shows the field or its button, and takes their place.
    pub fn show(&mut self, ui: &mut Ui, layout: &BoardLayout, taken: &mut Vec<Rect>, cx: &mut UiContext) {
        let opens = ui.data_mut(|data| data.remove_temp::<bool>(opening_id())).is_some();
        self.is_open |= opens;
        let button = layout.search_button.filter(|_| !self.is_open);
        let plate = button.unwrap_or(layout.search_field);
        taken.push(plate);
        control_plate(ui, plate, "Search");
        if button.is_some() {
            return GO_TO.attach(button_at(ui, slot(plate, 0), Some(Icon::Search), GO_TO.label, None), ui, cx);
        }
        self.show_field(ui, plate, opens, layout.search_button.is_some(), cx);

        let Some(problem) = self.problem.clone() else { return };
        let font = TextStyle::Body.resolve(ui.style());
        let text = ui.painter().layout(problem, font, ui.visuals().error_fg_color, plate.width() - 2.0 * GAP);
        let size = vec2(plate.width(), text.size().y + 2.0 * GAP);
        let below = Rect::from_min_size(plate.left_bottom() + vec2(0.0, GAP / 2.0), size);
        taken.push(below);
        control_plate(ui, below, "Search problem");
        label_at(ui, below.min + Vec2::splat(GAP), text);
    }

    fn show_field(&mut self, ui: &mut Ui, plate: Rect, takes_focus: bool, can_close: bool, cx: &mut UiContext) {
        let first = slot(plate, 0);
        let last = first.translate(vec2(plate.width() - plate.height(), 0.0));
        let before_last = last.translate(vec2(-last.width(), 0.0));
        Icon::Search.paint(ui.painter(), first.center(), ui.visuals().weak_text_color());
        let has_buttons = can_close || !self.text.is_empty();
        let end = if has_buttons { before_last.left() } else { last.right() };

        let field = TextEdit::singleline(&mut self.text).id(Id::unique("search")).frame(Frame::NONE);
        let field = field.hint_text("Go to cell: 1e6 or (100, 250)").char_limit(60).align(Align2::LEFT_CENTER);
        let field = ui.place(Rect::from_x_y_ranges(first.right()..=end, first.y_range()), field);
        ui.accesskit_node_builder(field.id, |node| node.set_label(GO_TO.label));
        if field.changed() {
            self.problem = None;
        }

        let was_left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        let [mut goes, mut closes] = [Key::Enter, Key::Escape].map(was_left_by);
        if has_buttons {
            let obstacle = self.text.is_empty().then_some("Type a cell's number, or its X,Y.");
            let go = button_at(ui, before_last, Some(Icon::ArrowRight), "Go", obstacle);
            goes |= go.on_hover_text("Go there").clicked();
            closes |= button_at(ui, last, Some(Icon::X), "Cancel the search", None).on_hover_text("Cancel").clicked();
        }
        if closes || goes && self.text.is_empty() {
            self.close();
        } else if goes {
            self.go(cx);
        }
        if takes_focus || goes && self.problem.is_some() {
            field.request_focus();
        }
    }

    fn go(&mut self, cx: &mut UiContext) {
        match parse_cell(&self.text, cx.explorer.shown().board.cell_order()) {
            Ok(cell) => {
                cx.send(Navigation::GoTo(cell));
                self.close();
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }
}
