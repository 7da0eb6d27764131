//! Small widgets that several panels use.

use egui::{Button, Color32, IntoAtoms, Response, RichText, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::icons::Icon;
use super::theme::{ACCENT, GAP, RADIUS, color32, semibold};
use crate::game::Color;

/// Gives a widget that shows no text a name for screen readers and tests.
pub fn named(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), name));
    response
}

/// Shows a button with a tooltip, and returns whether it was clicked.
pub fn button(ui: &mut Ui, label: &str, hint: &str) -> bool {
    ui.button(label).on_hover_text(hint).clicked()
}

/// Adds a widget that is disabled if there is an `obstacle`, which a pointer or a finger on it then shows.
pub fn add_unless(ui: &mut Ui, obstacle: Option<&str>, widget: impl egui::Widget) -> Response {
    let response = ui.add_enabled(obstacle.is_none(), widget);
    if let Some(obstacle) = obstacle.filter(|_| response.contains_pointer()) {
        response.show_tooltip_text(obstacle);
    }
    response
}

/// A button with its contents in the middle of `width` points.
pub fn wide_button<'a>(contents: impl IntoAtoms<'a>, width: f32) -> Button<'a> {
    Button::new(contents).left_text(()).right_text(()).min_size(vec2(width, 0.0))
}

/// The button for what most users do next.
pub fn primary_button<'a>(contents: impl IntoAtoms<'a>, width: f32) -> impl egui::Widget {
    move |ui: &mut Ui| {
        let scope = ui.scope(|ui| {
            let widgets = &mut ui.visuals_mut().widgets;
            let lighter = ACCENT.lerp_to_gamma(Color32::WHITE, 0.12);
            for (state, fill) in
                [(&mut widgets.inactive, ACCENT), (&mut widgets.hovered, lighter), (&mut widgets.active, lighter)]
            {
                state.weak_bg_fill = fill;
                state.fg_stroke.color = Color32::WHITE;
            }
            ui.add(wide_button(contents, width))
        });
        scope.inner
    }
}

/// A square button that shows only an icon. Screen readers and tests know it by `name`.
pub fn icon_button(icon: Icon, name: &str) -> impl egui::Widget {
    move |ui: &mut Ui| {
        let side = ui.spacing().interact_size.y;
        let response = ui.add(Button::new(()).frame_when_inactive(false).min_size(Vec2::splat(side)));
        icon.paint(ui.painter(), response.rect.center(), ui.style().interact(&response).text_color());
        named(response, Role::Button, name)
    }
}

/// A checkbox whose box has the accent color while it is ticked.
pub fn checkbox<'a>(is_on: &'a mut bool, label: &'a str) -> impl egui::Widget + 'a {
    move |ui: &mut Ui| {
        let text = RichText::new(label).color(ui.visuals().text_color());
        let scope = ui.scope(|ui| {
            let widgets = &mut ui.visuals_mut().widgets;
            for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
                state.bg_fill = if *is_on { ACCENT } else { state.bg_fill };
                state.fg_stroke.color = Color32::WHITE;
            }
            ui.add(if label.is_empty() {
                egui::Checkbox::without_text(is_on)
            } else {
                egui::Checkbox::new(is_on, text)
            })
        });
        scope.inner
    }
}

/// Shows a slider without its value, `width` points long.
pub fn slider(ui: &mut Ui, name: &str, width: f32, slider: egui::Slider) -> Response {
    let scope = ui.scope(|ui| {
        ui.spacing_mut().slider_width = width;
        ui.spacing_mut().interact_size.y = 18.0;
        ui.visuals_mut().selection.bg_fill = ACCENT;
        ui.add(slider.show_value(false))
    });
    named(scope.inner, Role::Slider, name)
}

/// Shows a combo box that reads `selected`. Screen readers and tests know it by `name`.
pub fn dropdown(ui: &mut Ui, name: &str, hint: &str, selected: &str, width: f32, entries: impl FnOnce(&mut Ui)) {
    let list = egui::ComboBox::from_id_salt(name).selected_text(selected).width(width).height(320.0).truncate();
    let list =
        list.icon(|ui, rect, visuals, _| Icon::ChevronDown.paint(ui.painter(), rect.center(), visuals.text_color()));
    named(list.show_ui(ui, entries).response, Role::ComboBox, name).on_hover_text(hint);
}

/// One of a few choices: its value, its name, and what it means.
pub type Choice<T> = (T, &'static str, &'static str);

/// Shows choices side by side across the width, and returns the one that is clicked.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, choices: &[Choice<T>], current: T) -> Option<T> {
    let (track, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y + 4.0), Sense::hover());
    ui.painter().rect_filled(track, RADIUS + 2, ui.visuals().extreme_bg_color);
    let track = track.shrink(2.0);
    let font = egui::TextStyle::Body.resolve(ui.style());
    let lay_out = |name: &str| ui.painter().layout_no_wrap(name.into(), font.clone(), Color32::PLACEHOLDER);
    let labels: Vec<_> = choices.iter().map(|(_, name, _)| lay_out(name)).collect();
    let padding = (track.width() - labels.iter().map(|label| label.size().x).sum::<f32>()) / choices.len() as f32;
    let mut corner = track.min;
    let mut clicked = None;
    for (&(value, name, meaning), label) in choices.iter().zip(labels) {
        let rect = egui::Rect::from_min_size(corner, vec2(label.size().x + padding, track.height()));
        corner = rect.right_top();
        let response = ui.interact(rect, egui::Id::unique(("segment", name)), Sense::click());
        let is_current = value == current;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_current, name));
        let visuals = ui.visuals();
        let state = ui.style().interact(&response);
        let raised = if visuals.dark_mode { visuals.widgets.hovered.bg_fill } else { visuals.panel_fill };
        let fill = if is_current { raised } else { Color32::TRANSPARENT };
        ui.painter().rect(rect, RADIUS, fill, state.bg_stroke, egui::StrokeKind::Inside);
        let ink = if is_current || response.hovered() { state.text_color() } else { visuals.weak_text_color() };
        ui.painter().galley(rect.center() - label.size() / 2.0, label, ink);
        if response.on_hover_text(meaning).clicked() {
            clicked = Some(value);
        }
    }
    clicked
}

/// Shows [`segmented`] choices above the meaning of the current one.
pub fn explained_choice<T: Copy + PartialEq>(ui: &mut Ui, choices: &[Choice<T>], current: T) -> Option<T> {
    let clicked = segmented(ui, choices, current);
    let (.., meaning) = choices.iter().find(|(value, ..)| *value == current).expect("every value is listed");
    two_weak_lines(ui, format!("{meaning}."));
    clicked
}

/// Shows faint text in the room for two lines, so that a shorter text does not move the controls below.
pub fn two_weak_lines(ui: &mut Ui, text: String) {
    let line_height = (ui.text_style_height(&egui::TextStyle::Body) + ui.spacing().extra_text_line_spacing).ceil();
    ui.vertical(|ui| {
        ui.set_min_height(2.0 * line_height);
        ui.weak(text);
    });
}

/// Allocates a card that can be chosen, and paints its ground. The caller paints its contents.
pub fn choice_card(ui: &mut Ui, size: Vec2, name: &str, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, name));
    let state = ui.style().interact(&response);
    let fill = if response.hovered() { state.bg_fill } else { ui.visuals().faint_bg_color };
    let outline = if is_current && !response.has_focus() { Stroke::new(1.5, ACCENT) } else { state.bg_stroke };
    ui.painter().rect(rect, RADIUS, fill, outline, egui::StrokeKind::Inside);
    response
}

/// The width of each of `count` equal columns.
pub fn column_width(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() + ui.spacing().item_spacing.x) / count as f32 - ui.spacing().item_spacing.x).floor()
}

/// Starts a section of a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(GAP / 2.0);
    ui.label(section_title(title));
}

pub fn section_title(title: &str) -> RichText {
    RichText::new(title).font(semibold(12.0)).weak()
}

pub fn dot(ui: &mut Ui, color: Color) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    ui.painter().circle(rect.center(), 5.5, color32(color), Stroke::new(1.0, ui.visuals().weak_text_color()));
    response
}

pub fn dotted_label(ui: &mut Ui, color: Color, text: &str) {
    ui.horizontal(|ui| {
        dot(ui, color);
        ui.label(text);
    });
}

/// Shows a table with a name and a value in each row.
pub fn name_value_table(ui: &mut Ui, id: &str, rows: Vec<(&str, String)>) {
    egui::Grid::new(id).num_columns(2).min_row_height(0.0).spacing([2.0 * GAP, GAP / 2.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Min), |ui| ui.weak(name));
            ui.add(egui::Label::new(value).wrap());
            ui.end_row();
        }
    });
}

/// Shows a link to an entry of the OEIS.
pub fn oeis_link(ui: &mut Ui, text: impl Into<egui::WidgetText>, entry: &str) {
    ui.hyperlink_to(text, format!("https://oeis.org/{entry}"));
}

/// Whether a widget was clicked, apart from the second click of a double click.
/// In a list that the first click rearranges, the second would hit another row.
pub fn clicked_once(response: &Response) -> bool {
    const DOUBLE_CLICK_SECONDS: f64 = 0.5;
    if !response.clicked() {
        return false;
    }
    let now = response.ctx.input(|input| input.time);
    response.ctx.data_mut(|data| {
        let last = data.get_temp_mut_or(egui::Id::unique("last single click"), f64::NEG_INFINITY);
        let is_first = now - *last >= DOUBLE_CLICK_SECONDS;
        *last = if is_first { now } else { *last };
        is_first
    })
}

/// A thin bar that is filled to a share of the rest of the width.
pub fn meter(share: f32) -> egui::ProgressBar {
    egui::ProgressBar::new(share).desired_height(GAP * 0.75).fill(ACCENT)
}

/// Whether the window is too narrow for a sidebar beside the board.
pub fn is_phone(ui: &Ui) -> bool {
    ui.content_rect().width() < 600.0
}

/// Shows contents that scroll in the rest of a panel, with the panel's margins.
pub fn scrolling(ui: &mut Ui, id: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    let area = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
    area.content_margin(egui::vec2(2.0 * GAP, 1.5 * GAP)).show(ui, contents);
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
