//! The typeface, and one scale of sizes and colors for the light and the dark theme.
//!
//! The board keeps its own background in both themes, so every game stays legible.

use egui::epaint::text::VariationCoords;
use egui::{
    Color32, CornerRadius, FontData, FontFamily, FontId, FontTweak, Frame, Margin, Shadow, Stroke, Style, TextStyle,
    Theme, Ui, Visuals, vec2,
};

use super::icons;
use crate::game::Color;

/// The space between neighboring controls, in points. Every other space is half or twice as much.
pub const GAP: f32 = 8.0;
pub const RADIUS: u8 = 6;
/// The height of a control that is used with a mouse.
const CONTROL_HEIGHT: f32 = 28.0;
/// The height of a control that is used with a finger.
pub const TOUCH_HEIGHT: f32 = 34.0;

pub const ACCENT: Color32 = Color32::from_rgb(0xd6, 0x28, 0x28);
/// The color of marks on the board.
pub const HIGHLIGHT: Color32 = Color32::from_rgb(0x00, 0x6e, 0xff);

const SEMIBOLD: &str = "semibold";

pub fn color32(Color([r, g, b]): Color) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A color for lines and text on top of `ground`.
pub fn ink_on(ground: Color) -> Color32 {
    color32(ground.ink())
}

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SEMIBOLD.into()))
}

/// The frame of a panel, with margins that are counted in gaps. It has no fill, since the host clears to that color.
pub fn panel_frame(across: f32, down: f32) -> Frame {
    Frame::new().inner_margin(vec2(across, down) * GAP)
}

/// The frame that sets a group of controls apart within a panel.
pub fn card_frame(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(RADIUS).inner_margin(GAP)
}

pub fn install_theme(context: &egui::Context) {
    context.set_fonts(fonts());
    context.options_mut(|options| {
        // egui would take a finger that rests before it moves for a right click, and end its drag.
        options.input_options.max_click_duration = f64::INFINITY;
        // A field must apply its text before the click that leaves it takes effect.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    for theme in [Theme::Light, Theme::Dark] {
        context.style_mut_of(theme, |style| {
            set_sizes(style);
            set_colors(&mut style.visuals);
        });
    }
}

fn fonts() -> egui::FontDefinitions {
    let inter = |weight: f32| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let faces = [
        ("regular", inter(400.0), vec![FontFamily::Proportional, FontFamily::Monospace]),
        (SEMIBOLD, inter(600.0), vec![FontFamily::Name(SEMIBOLD.into())]),
        ("icons", icons::font_data(), vec![icons::font_family()]),
    ];
    let mut fonts = egui::FontDefinitions::empty();
    for (name, data, families) in faces {
        fonts.font_data.insert(name.into(), data.into());
        fonts.families.extend(families.into_iter().map(|family| (family, vec![name.into()])));
    }
    fonts
}

fn set_sizes(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Heading, semibold(18.0)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Small, FontId::proportional(11.0)),
    ]);
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(GAP, GAP / 2.0);
    spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
    spacing.menu_margin = Margin::from(GAP);
    spacing.icon_width = 2.0 * GAP;
    spacing.icon_spacing = GAP;
    spacing.slider_rail_height = GAP / 2.0;
    spacing.tooltip_width = 280.0;
    spacing.extra_text_line_spacing = 2.0;
    style.interaction.selectable_labels = false;
}

fn set_colors(visuals: &mut Visuals) {
    let is_dark = visuals.dark_mode;
    let pick = |light: u32, dark: u32| color32(Color::hex(if is_dark { dark } else { light }));
    // The grays, from the furthest back to the text.
    let well = pick(0xedebe6, 0x0f1012);
    let panel = pick(0xfdfcfa, 0x18191c);
    let card = pick(0xf4f2ee, 0x222327);
    let control = pick(0xe8e5df, 0x2f3036);
    let hovered = pick(0xdcd8d0, 0x3d3f46);
    let weak_text = pick(0x6b665e, 0x9b9da6);
    let text = pick(0x24211d, 0xe4e5e9);
    let strong_text = pick(0x000000, 0xffffff);

    visuals.extreme_bg_color = well;
    visuals.panel_fill = panel;
    visuals.window_fill = pick(0xfdfcfa, 0x1d1e22);
    visuals.faint_bg_color = card;
    visuals.weak_text_color = Some(weak_text);
    visuals.selection.bg_fill = pick(0xf7d4d0, 0x5e2224);
    visuals.selection.stroke = Stroke::new(1.0, pick(0x9a1616, 0xffd6d2));
    visuals.hyperlink_color = pick(0x1559b8, 0x7db4ff);
    visuals.error_fg_color = pick(0xb3140f, 0xff8f86);
    visuals.window_stroke = Stroke::new(1.0, hovered);
    visuals.menu_corner_radius = CornerRadius::from(GAP);
    visuals.popup_shadow = Shadow { offset: [0, 2], blur: 10, spread: 0, color: Color32::from_black_alpha(50) };
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // Blinking would keep a paused explorer drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = text;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = text;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, control);
    let states = [
        (&mut widgets.inactive, control, text),
        (&mut widgets.open, hovered, text),
        (&mut widgets.hovered, hovered, strong_text),
        (&mut widgets.active, hovered, strong_text),
    ];
    for (state, fill, ink) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke = Stroke::new(1.5, ink);
        state.corner_radius = RADIUS.into();
        state.expansion = 0.0;
    }
    // The outline shows which control has the keyboard's focus.
    widgets.active.bg_stroke = Stroke::new(1.0, weak_text);
}
