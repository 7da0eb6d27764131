//! The light and the dark theme. The board keeps its own background in both, so every game stays legible.

use egui::{Color32, CornerRadius, FontId, Margin, Stroke, TextStyle, Theme, vec2};

use crate::game::Color;

pub const ACCENT: Color32 = Color32::from_rgb(0xd6, 0x28, 0x28);

/// The color of marks on the board.
pub const HIGHLIGHT: Color32 = Color32::from_rgb(0x00, 0x6e, 0xff);

pub fn color32(Color([r, g, b]): Color) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A color for lines and text on top of `ground`.
pub fn ink_on(ground: Color) -> Color32 {
    color32(ground.ink())
}

pub fn panel_frame(ui: &egui::Ui) -> egui::Frame {
    egui::Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 8))
}

/// The fonts: only one of egui's, which keeps the download small.
fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::empty();
    fonts.font_data.insert("text".into(), egui::FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).into());
    fonts.families.values_mut().for_each(|family| family.push("text".into()));
    fonts
}

pub fn install_theme(context: &egui::Context) {
    context.set_fonts(fonts());
    // egui would take a finger that rests before it moves for a right click, and end its drag.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    for theme in [Theme::Light, Theme::Dark] {
        let pick = |light: u32, dark: u32| color32(Color::hex(if theme == Theme::Light { light } else { dark }));
        context.style_mut_of(theme, |style| {
            style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
            style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
            style.spacing.item_spacing = vec2(6.0, 6.0);
            style.spacing.button_padding = vec2(7.0, 3.0);
            style.spacing.interact_size.y = 22.0;
            style.spacing.window_margin = Margin::same(10);
            style.interaction.selectable_labels = false;

            let visuals = &mut style.visuals;
            visuals.panel_fill = pick(0xfcfaf6, 0x212226);
            visuals.window_fill = pick(0xfcfaf6, 0x27282d);
            visuals.faint_bg_color = pick(0xf2eee6, 0x2c2d33);
            visuals.selection.bg_fill = pick(0xf2b8b0, 0x93302d);
            visuals.selection.stroke = Stroke::new(1.0, pick(0x701010, 0xffe9e6));
            visuals.weak_text_color = Some(pick(0x6b665e, 0xa3a5ad));
            visuals.hyperlink_color = pick(0x1559b8, 0x7db4ff);
            visuals.error_fg_color = pick(0xb3140f, 0xff8f86);
            visuals.slider_trailing_fill = true;
            // Blinking would keep a paused explorer drawing.
            visuals.text_cursor.blink = false;
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.fg_stroke.color = pick(0x26231f, 0xdcdde1);
            widgets.inactive.fg_stroke.color = pick(0x1c1a17, 0xe8e9ec);
            widgets.inactive.bg_fill = pick(0xdfd9ce, 0x45474f);
            widgets.inactive.weak_bg_fill = pick(0xe7e2d8, 0x3c3e45);
            widgets.open.weak_bg_fill = widgets.inactive.weak_bg_fill;
            widgets.hovered.bg_fill = pick(0xd9d2c5, 0x52555e);
            widgets.hovered.weak_bg_fill = pick(0xd9d2c5, 0x52555e);
            for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
                widget.corner_radius = CornerRadius::same(4);
            }
        });
    }
}
