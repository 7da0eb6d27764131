//! The field in which a cell is looked up.

use egui::{Id, Key, Ui};

use crate::explorer::Navigation;
use crate::game::cell::parse_cell;
use crate::ui::UiContext;
use crate::ui::widgets::{button, labeled};

#[derive(Default)]
pub struct SearchField {
    is_open: bool,
    text: String,
    problem: Option<String>,
}

/// Has the field open and take the focus when it is next shown.
pub fn open(ui: &Ui) {
    ui.data_mut(|data| data.insert_temp(Id::unique("open the search"), true));
}

impl SearchField {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let opens = ui.data_mut(|data| data.remove_temp::<bool>(Id::unique("open the search"))).is_some();
        self.is_open |= opens;
        if !self.is_open {
            return;
        }
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(cx.board.shrink(12.0)));
        egui::Frame::popup(ui.style()).show(&mut ui, |ui| {
            ui.set_width(240.0);
            let field = egui::TextEdit::singleline(&mut self.text).hint_text("1e6 or 100,-250").char_limit(60);
            let field = labeled(ui, "A cell's number, or its X,Y", field);
            let was_left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
            let enter = was_left_by(Key::Enter);
            if was_left_by(Key::Escape) {
                *self = SearchField::default();
            }
            if button(ui, "Go", "Show that cell from close up") || enter {
                self.go(cx);
            }
            if let Some(problem) = &self.problem {
                ui.colored_label(ui.visuals().error_fg_color, problem);
            }
            if self.is_open && (opens || enter) {
                field.request_focus();
            }
        });
    }

    fn go(&mut self, cx: &mut UiContext) {
        match parse_cell(&self.text, cx.explorer.shown().board.cell_order()) {
            Ok(cell) => {
                cx.send(Navigation::GoTo(cell).into());
                *self = SearchField::default();
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }
}
