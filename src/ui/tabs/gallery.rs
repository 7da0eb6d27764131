//! The Gallery tab: the presets, with thumbnails that the engine draws.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Rect, Role, Sense, TextureHandle, Ui, Vec2, WidgetInfo};
use glam::UVec2;

use super::board_title;
use crate::explorer::Command;
use crate::formats::scene::Scene;
use crate::game::presets::{PRESETS, Preset};
use crate::geometry::CellOrder;
use crate::ui::UiContext;
use crate::ui::theme::{ACCENT, GAP, RADIUS};
use crate::ui::widgets::{checkbox, column_width, dropdown, oeis_link};

/// The least width of a card, in points.
const CARD_WIDTH: f32 = 108.0;
/// A thumbnail's side in pixels, which is enough for a high-DPI screen.
const THUMBNAIL_PIXELS: u32 = 256;

#[derive(Default)]
pub struct Gallery {
    /// The board whose games are listed, or None for all.
    board: Option<CellOrder>,
    only_oeis: bool,
    /// The thumbnails that have been in view, by their presets' names.
    thumbnails: HashMap<&'static str, TextureHandle>,
    /// The first preset's scene. When its look or colors change, all thumbnails are drawn again.
    first_scene: Option<Scene>,
}

impl Gallery {
    pub fn forget_thumbnails(&mut self) {
        self.thumbnails.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let first_scene = Some(cx.explorer.gallery_scene(&PRESETS[0]));
        if self.first_scene != first_scene {
            self.first_scene = first_scene;
            self.forget_thumbnails();
        }
        ui.horizontal(|ui| self.filters(ui));
        if let Some(atlas) = &cx.host.atlas {
            ui.hyperlink_to("The atlas has every pair of short leapers", atlas);
        }
        let listed: Vec<_> = PRESETS.iter().filter(|preset| self.lists(preset)).collect();
        if listed.is_empty() {
            ui.weak("The gallery has no game from the OEIS on this board.");
        }
        let columns = (ui.available_width() / (CARD_WIDTH + GAP)).max(1.0) as usize;
        let width = column_width(ui, columns);
        let mut missing = None;
        for row in listed.chunks(columns) {
            ui.horizontal_top(|ui| {
                for &preset in row {
                    let thumbnail = self.thumbnails.get(preset.name);
                    let card = ui.vertical(|ui| card(ui, cx, preset, width, thumbnail)).response;
                    if thumbnail.is_none() && ui.is_rect_visible(card.rect) {
                        missing.get_or_insert(preset);
                    }
                }
            });
        }
        // One thumbnail is drawn in each frame, so that the gallery does not stall the window.
        if let Some(preset) = missing {
            let pixels = cx.explorer.preset_thumbnail(preset, UVec2::splat(THUMBNAIL_PIXELS));
            let image = ColorImage::from_rgb([THUMBNAIL_PIXELS as usize; 2], &pixels);
            self.thumbnails.insert(preset.name, ui.load_texture(preset.name, image, egui::TextureOptions::LINEAR));
            ui.request_repaint();
        }
    }

    fn lists(&self, preset: &Preset) -> bool {
        self.board.is_none_or(|board| board == preset.cell_order()) && (preset.oeis.is_some() || !self.only_oeis)
    }

    fn filters(&mut self, ui: &mut Ui) {
        let name = |board: Option<CellOrder>| board.map_or("All boards", board_title);
        dropdown(ui, "Filter by board", "List the games of one board", name(self.board), column_width(ui, 2), |ui| {
            for board in [None].into_iter().chain(CellOrder::ALL.map(Some)) {
                ui.selectable_value(&mut self.board, board, name(board));
            }
        });
        let only_oeis = ui.add(checkbox(&mut self.only_oeis, "In the OEIS"));
        only_oeis.on_hover_text("List the games of the On-Line Encyclopedia of Integer Sequences");
    }
}

fn card(ui: &mut Ui, cx: &mut UiContext, preset: &'static Preset, width: f32, thumbnail: Option<&TextureHandle>) {
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 2.0;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(width), Sense::click());
    let is_current = cx.explorer.preset().is_some_and(|current| current.name == preset.name);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, preset.title));
    paint_thumbnail(ui, rect, thumbnail);
    if is_current || response.hovered() || response.has_focus() {
        let color = if is_current { ACCENT } else { ui.visuals().weak_text_color() };
        ui.painter().rect_stroke(rect.expand(1.0), RADIUS + 1, (2.0, color), egui::StrokeKind::Outside);
    }
    let hint = |ui: &mut Ui| _ = ui.label(format!("{}\n{}", preset.players, preset.what_to_look_for));
    if response.on_hover_ui(hint).clicked() {
        cx.send(Command::OpenPreset(preset));
    }
    ui.add_space(2.0);
    ui.add(egui::Label::new(preset.title).wrap());
    if let Some(entry) = preset.oeis {
        oeis_link(ui, egui::RichText::new(entry).small(), entry);
    }
    ui.add_space(GAP / 2.0);
}

fn paint_thumbnail(ui: &Ui, rect: Rect, thumbnail: Option<&TextureHandle>) {
    match thumbnail {
        Some(texture) => egui::Image::new(texture).corner_radius(RADIUS).paint_at(ui, rect),
        None => _ = ui.painter().rect_filled(rect, RADIUS, ui.visuals().faint_bg_color),
    }
    let outline = Color32::GRAY.gamma_multiply(0.3);
    ui.painter().rect_stroke(rect, RADIUS, (1.0, outline), egui::StrokeKind::Inside);
}
