//! The presets, with thumbnails that the engine draws.

use egui::{Align2, ColorImage, Role, TextureHandle, Ui, Vec2};
use glam::UVec2;

use super::boards::title_of;
use super::widgets::{named, scrolling};
use super::{Pane, UiContext};
use crate::explorer::Command;
use crate::formats::scene::Scene;
use crate::game::presets::{PRESETS, Preset};

const THUMBNAIL_POINTS: f32 = 112.0;
/// A thumbnail's side in pixels: twice its points, for high-DPI screens.
const THUMBNAIL_PIXELS: u32 = 224;

#[derive(Default)]
pub struct Gallery {
    thumbnails: Vec<TextureHandle>,
    /// The first thumbnail's scene. When its look or colors change, all thumbnails are drawn again.
    first: Option<Scene>,
}

impl Gallery {
    pub fn show(&mut self, ui: &Ui, cx: &mut UiContext) {
        if !cx.visible.is_open(Pane::Gallery) {
            return;
        }
        let first = Some(cx.explorer.gallery_scene(&PRESETS[0]));
        if self.first != first {
            *self = Gallery { thumbnails: Vec::new(), first };
        }
        // One each frame, so that opening the gallery does not stall the window.
        if let Some(preset) = PRESETS.get(self.thumbnails.len()) {
            let pixels = cx.explorer.preset_thumbnail(preset, UVec2::splat(THUMBNAIL_PIXELS));
            let image = ColorImage::from_rgb([THUMBNAIL_PIXELS as usize; 2], &pixels);
            self.thumbnails.push(ui.load_texture(preset.name, image, egui::TextureOptions::LINEAR));
            ui.request_repaint();
        }
        let columns = (cx.board.width() / 420.0).clamp(2.0, 4.0) as usize;
        cx.pane(ui, Pane::Gallery, "Gallery", Align2::RIGHT_TOP, |ui, cx| {
            if let Some(atlas) = &cx.host.atlas {
                ui.hyperlink_to("The atlas has every pair of short leapers", atlas);
            }
            scrolling(ui, |ui| {
                let cards: Vec<_> =
                    PRESETS.iter().enumerate().map(|(index, preset)| (preset, self.thumbnails.get(index))).collect();
                for (group, cards) in cards.chunk_by(|(a, _), (b, _)| a.cell_order() == b.cell_order()).enumerate() {
                    if group > 0 {
                        ui.separator();
                        ui.strong(title_of(cards[0].0.cell_order()));
                    }
                    for row in cards.chunks(columns) {
                        ui.horizontal_top(|ui| {
                            for &(preset, thumbnail) in row {
                                ui.vertical(|ui| card(ui, cx, preset, thumbnail));
                            }
                        });
                    }
                }
            });
        });
    }
}

fn card(ui: &mut Ui, cx: &mut UiContext, preset: &'static Preset, thumbnail: Option<&TextureHandle>) {
    ui.spacing_mut().button_padding = Vec2::splat(3.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.set_width(THUMBNAIL_POINTS + 6.0);
    let size = Vec2::splat(THUMBNAIL_POINTS);
    let button = thumbnail.map_or(egui::Button::new("").min_size(size + Vec2::splat(6.0)), |texture| {
        egui::Button::image((texture.id(), size))
    });
    let rules = preset.rules();
    let response = ui.add(button.selected(rules.mechanics() == cx.explorer.rules().mechanics()));
    let hint = format!("{}\n{}", preset.players, preset.what_to_look_for);
    if named(response, Role::Button, preset.title).on_hover_text(hint).clicked() {
        cx.send(Command::OpenPreset(preset));
    }
    ui.add(egui::Label::new(preset.title).wrap());
    if let Some(id) = preset.oeis {
        ui.hyperlink_to(egui::RichText::new(id).small(), format!("https://oeis.org/{id}"));
    }
}
