//! The Look tab: how far cells are drawn, the colors, and the overlays.

use egui::{Align2, Rect, Ui, vec2};

use crate::explorer::Command;
use crate::game::scheme::{COLOR_BLIND, SCHEMES, Scheme};
use crate::picture::Look;
use crate::ui::theme::{GAP, color32};
use crate::ui::visibility::Overlays;
use crate::ui::widgets::{Choice, choice_card, column_width, explained_choice, section};
use crate::ui::{UiContext, actions, color_picker};

const LOOKS: [Choice<Look>; 3] = [
    (Look::Vivid, "Vivid", "Far out, an average in which an empty cell counts for less than a piece"),
    (Look::Weave, "Weave", "Far out, each periodic territory is filled with its own cells, magnified"),
    (Look::Mix, "Mix", "Far out, the true average of the cells under each pixel"),
];

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    cx.output.commands.extend(explained_choice(ui, &LOOKS, explorer.palette().look).map(Command::SetLook));
    section(ui, "Palette");
    for row in SCHEMES.chunks(3) {
        ui.horizontal(|ui| {
            let width = column_width(ui, row.len());
            for scheme in row {
                if palette_card(ui, width, scheme, *scheme == explorer.scheme()) {
                    cx.send(Command::UseScheme(scheme));
                }
            }
        });
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        let picked = color_picker::show(ui, explorer.palette().background, "Background color");
        cx.output.commands.extend(picked.map(|color| Command::Recolor(None, color)));
        ui.label("Background");
    });
    actions::COLOR_BLIND.checkbox(explorer.scheme() == COLOR_BLIND, ui, cx);
    actions::DARK.checkbox(ui.visuals().dark_mode, ui, cx);

    ui.add_space(GAP);
    section(ui, "On the board");
    ui.add_space(GAP / 2.0);
    let Overlays { numbers, path, next_cells, settled_edge, .. } = cx.visible.overlays;
    for (action, is_on) in actions::OVERLAYS.iter().zip([numbers, path, next_cells, settled_edge]) {
        action.checkbox(is_on, ui, cx);
    }
    actions::BOLD.checkbox(explorer.style().bold, ui, cx);
    actions::UNROLL.checkbox(explorer.is_unrolled, ui, cx);
}

/// Shows a palette's first colors on its background, and returns whether it was clicked.
fn palette_card(ui: &mut Ui, width: f32, scheme: &Scheme, is_current: bool) -> bool {
    const DOTS: usize = 5;
    let card = choice_card(ui, vec2(width, 56.0), scheme.name, is_current);
    let inside = card.rect.shrink(6.0);
    let sample = Rect::from_min_size(inside.min, vec2(inside.width(), 24.0));
    let painter = ui.painter();
    painter.rect_filled(sample, 4, color32(scheme.background));
    for (index, color) in scheme.colors(DOTS, scheme.background).into_iter().enumerate() {
        let offset = (index as f32 - (DOTS - 1) as f32 / 2.0) * 15.0;
        painter.circle_filled(sample.center() + vec2(offset, 0.0), 5.5, color32(color));
    }
    let font = egui::FontId::proportional(12.0);
    painter.text(inside.center_bottom(), Align2::CENTER_BOTTOM, scheme.name, font, ui.visuals().text_color());
    card.clicked()
}
