//! A text field that applies its text once, and shows why it refuses a text.

use std::fmt::Display;

use egui::text::CCursorRange;
use egui::{Align2, Id, Key, Popup, PopupKind, Response, TextEdit, Ui};

/// A field for one value. Enter or a click elsewhere applies what was typed, and Escape discards it.
pub struct Field<'a> {
    /// The name for screen readers, which no other field on the screen has.
    pub name: &'a str,
    /// The present value, as text.
    pub value: String,
    pub width: f32,
    pub hint: &'a str,
    /// The word that stands after the value.
    pub unit: &'static str,
}

/// What has been typed into a field and not yet applied.
#[derive(Clone, Default)]
struct Draft {
    text: String,
    is_edited: bool,
    /// Why the text was refused, until it is edited again.
    error: Option<String>,
    /// Whether all the text has been selected, and the click that focused the field is over.
    was_selected: bool,
}

impl Field<'_> {
    /// Puts the cursor into the field of this name. Call it after showing the field, or the key that asked is typed.
    pub fn focus(ui: &Ui, name: &str) {
        ui.memory_mut(|memory| memory.request_focus(id_of(name)));
    }

    /// Shows the field, and returns a new value in the pass in which the user applies it.
    pub fn show<T, E: Display>(self, ui: &mut Ui, parse: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        let id = id_of(self.name);
        let kept = ui.data_mut(|data| data.remove_temp::<Draft>(id));
        let mut draft = kept.unwrap_or_else(|| Draft { text: self.value.clone(), ..Draft::default() });
        let response = self.edit(ui, &mut draft);

        let [entered, escaped] = [Key::Enter, Key::Escape].map(|key| ui.input(|input| input.key_pressed(key)));
        // A refused text takes the focus back only once, so that the user can always leave.
        let is_applied = entered || draft.is_edited && draft.error.is_none();
        if response.lost_focus() && is_applied && !escaped {
            match parse(&draft.text) {
                Ok(value) => return Some(value),
                Err(why) => draft.error = Some(why.to_string()),
            }
            response.request_focus();
        }
        if response.has_focus() {
            draft.error.iter().for_each(|error| show_error(&response, error));
            ui.data_mut(|data| data.insert_temp(id, draft));
        }
        None
    }

    fn edit(&self, ui: &mut Ui, draft: &mut Draft) -> Response {
        let mut edit = TextEdit::singleline(&mut draft.text).id(id_of(self.name)).desired_width(self.width);
        edit = edit.char_limit(2000).align(Align2::LEFT_CENTER);
        if !self.unit.is_empty() {
            edit = edit.align(Align2::RIGHT_CENTER).suffix(egui::RichText::new(self.unit).weak());
        }
        let mut output = edit.show(ui);
        let response = output.response.response.accessible_name(self.name);
        // The release of the click that focuses the field would undo the selection.
        if response.has_focus() && !draft.was_selected && !response.changed() {
            draft.was_selected = !response.is_pointer_button_down_on();
            output.state.cursor.set_char_range(Some(CCursorRange::select_all(&output.galley)));
            output.state.store(ui, response.id);
        }
        if response.changed() {
            draft.is_edited = true;
            draft.was_selected = true;
            draft.error = None;
        }
        if response.has_focus() { response } else { response.on_hover_text(self.hint) }
    }
}

fn id_of(name: &str) -> Id {
    Id::unique(("field", name))
}

/// Shows an error at its field, in a popup that egui keeps on the screen.
fn show_error(field: &Response, error: &str) {
    let popup = Popup::from_response(field).id(field.id.with("error")).kind(PopupKind::Tooltip);
    popup.interactable(false).gap(4.0).width(260.0).show(|ui| {
        ui.set_max_width(260.0);
        ui.colored_label(ui.visuals().error_fg_color, error);
    });
}
