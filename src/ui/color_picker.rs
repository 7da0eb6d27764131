//! A swatch that opens a square of shades, a bar of hues, and a field for a color's hex digits or name.

use egui::ecolor::HsvaGamma;
use egui::{Color32, Mesh, Popup, PopupCloseBehavior, Pos2, Role, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::field::Field;
use super::theme::{RADIUS, color32, ink_on};
use super::widgets::named;
use crate::game::Color;

const WIDTH: f32 = 220.0;

/// What an open picker knows beyond the color, such as the hue of a gray.
#[derive(Clone)]
struct PickerState {
    color: Color,
    shade: HsvaGamma,
}

/// Shows the swatch and its picker, and returns the new color if one is picked.
pub fn show(ui: &mut Ui, color: Color, name: &str) -> Option<Color> {
    let (rect, swatch) = ui.allocate_exact_size(vec2(22.0, ui.spacing().interact_size.y), Sense::click());
    let swatch = named(swatch, Role::ColorWell, name).on_hover_text(format!("{name}: click to change it"));
    // A black swatch would vanish on a dark panel.
    let is_pointed_at = swatch.hovered() || swatch.has_focus();
    let outline = if is_pointed_at { ui.visuals().strong_text_color() } else { Color32::GRAY.gamma_multiply(0.6) };
    let square = egui::Rect::from_center_size(rect.center(), Vec2::splat(rect.width()));
    ui.painter().rect(square, RADIUS, color32(color), (1.0, outline), egui::StrokeKind::Inside);
    let popup = Popup::from_toggle_button_response(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| {
        let kept = ui.data(|data| data.get_temp::<PickerState>(swatch.id)).filter(|kept| kept.color == color);
        let mut state = kept.unwrap_or(PickerState { color, shade: color32(color).into() });
        state.show(ui);
        ui.data_mut(|data| data.insert_temp(swatch.id, state.clone()));
        state.color
    });
    picked.map(|picked| picked.inner).filter(|&picked| picked != color)
}

impl PickerState {
    fn show(&mut self, ui: &mut Ui) {
        let HsvaGamma { h, s, v, .. } = self.shade;
        let shade_at = |pos: Vec2| HsvaGamma { h, s: pos.x, v: 1.0 - pos.y, a: 1.0 };
        let shade = gradient(ui, vec2(WIDTH, 150.0), vec2(s, 1.0 - v), self.color, shade_at).map(shade_at);
        let pure_at = |pos: Vec2| HsvaGamma { h: pos.x, s: 1.0, v: 1.0, a: 1.0 };
        let hue = gradient(ui, vec2(WIDTH, 18.0), vec2(h, 0.5), Color::PAPER, pure_at);
        if let Some(shade) = shade.or(hue.map(|pos| HsvaGamma { h: pos.x, ..self.shade })) {
            let [r, g, b, _] = Color32::from(shade).to_array();
            let color = Color([r, g, b]);
            *self = PickerState { color, shade };
        }

        ui.horizontal(|ui| {
            let hint = "Such as #d62828, or a name such as teal";
            let field = Field { name: "Hex", value: self.color.to_string(), width: 110.0, hint, unit: "" };
            if let Some(color) = field.show(ui, str::parse::<Color>) {
                *self = PickerState { color, shade: color32(color).into() };
            }
            ui.weak(self.color.name());
        });
    }
}

/// Shows a gradient with a mark in it, and returns the position that is being pressed. Positions run from 0 to 1.
fn gradient(
    ui: &mut Ui,
    size: Vec2,
    marked: Vec2,
    under_mark: Color,
    color_at: impl Fn(Vec2) -> HsvaGamma,
) -> Option<Vec2> {
    const STEPS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for index in 0..(STEPS + 1).pow(2) {
        let [column, row] = [index % (STEPS + 1), index / (STEPS + 1)];
        let place = vec2(column as f32, row as f32) / STEPS as f32;
        mesh.colored_vertex(rect.lerp_inside(place), color_at(place).into());
        if column < STEPS && row < STEPS {
            mesh.add_triangle(index, index + 1, index + STEPS + 1);
            mesh.add_triangle(index + 1, index + STEPS + 1, index + STEPS + 2);
        }
    }
    ui.painter().add(Shape::mesh(mesh));
    ui.painter().circle_stroke(rect.lerp_inside(marked), 6.0, Stroke::new(2.0, ink_on(under_mark)));
    response.interact_pointer_pos().map(|pos: Pos2| (rect.clamp(pos) - rect.min) / size)
}
