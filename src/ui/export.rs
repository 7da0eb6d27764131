//! The panes that export a picture and a film.

use egui::Ui;
use glam::UVec2;

use super::widgets::{button, dropdown, labeled};
use super::{FileRequest, Request, UiContext};
use crate::explorer::{FilmOptions, PictureOptions};
use crate::formats::film::{Container, MAX_FILM_SIDE};
use crate::game::count::grouped;
use crate::picture::MAX_SIDE;

const SIZES: [(&str, UVec2); 10] = [
    ("Small square", UVec2::new(480, 480)),
    ("Square", UVec2::new(1080, 1080)),
    ("HD", UVec2::new(1280, 720)),
    ("Full HD", UVec2::new(1920, 1080)),
    ("Laptop", UVec2::new(2560, 1600)),
    ("QHD", UVec2::new(2560, 1440)),
    ("Ultrawide", UVec2::new(3440, 1440)),
    ("4K", UVec2::new(3840, 2160)),
    ("Phone", UVec2::new(1290, 2796)),
    ("Poster", UVec2::new(8000, 8000)),
];
/// The largest picture for the clipboard, which is drawn at once and held whole.
const MOST_COPIED_PIXELS: u64 = 4096 * 4096;

pub struct ExportPanes {
    picture: PictureOptions,
    film: FilmOptions,
}

impl Default for ExportPanes {
    fn default() -> ExportPanes {
        let small = PictureOptions { size: UVec2::splat(480), fills: false };
        ExportPanes {
            picture: PictureOptions { size: UVec2::new(3840, 2160), fills: true },
            film: FilmOptions { picture: small, container: Container::Gif, seconds: 5, bounces: false },
        }
    }
}

impl ExportPanes {
    pub fn picture(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        ui.label("What you see, at any size, with a plain cell for each piece.");
        size_and_fill(ui, &mut self.picture, MAX_SIDE);
        ui.horizontal(|ui| {
            if button(ui, "Export…", "Save it as a PNG") {
                cx.request(Request::File(FileRequest::Export(self.picture)));
                cx.visible.pane = None;
            }
            let is_small = self.picture.size.as_u64vec2().element_product() <= MOST_COPIED_PIXELS;
            let copy = ui.add_enabled(is_small, egui::Button::new("Copy picture"));
            if copy.on_hover_text("Put it on the clipboard").on_disabled_hover_text("It is too large to copy").clicked()
            {
                cx.request(Request::CopyPicture(self.picture));
            }
        });
        if let Some(goal) = cx.explorer.unreached_goal() {
            let label = format!("Export all {} {}…", grouped(goal.count()), goal.unit());
            if button(ui, &label, "Play the game again without keeping its board, and save all of it") {
                cx.request(Request::File(FileRequest::Poster(goal, self.picture.size)));
                cx.visible.pane = None;
            }
        }
    }

    pub fn film(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let film = &mut self.film;
        ui.label(format!("The board growing to {} pieces.", grouped(cx.explorer.shown().pieces())));
        size_and_fill(ui, &mut film.picture, MAX_FILM_SIDE);
        ui.horizontal(|ui| {
            let seconds = egui::DragValue::new(&mut film.seconds).range(1..=600).speed(0.1);
            labeled(ui, "Seconds", seconds).on_hover_text("How long the film is");
            ui.checkbox(&mut film.bounces, "Bounce").on_hover_text("Play forward and then back, so that it loops");
        });
        ui.horizontal(|ui| {
            for container in Container::available() {
                let hint = match container {
                    Container::Gif => "Plays anywhere, with fewer colors",
                    Container::Mp4 => "A video. It needs the program ffmpeg.",
                    Container::Png => "An animated PNG: exact, and large",
                };
                ui.radio_value(&mut film.container, container, container.extension().to_uppercase())
                    .on_hover_text(hint);
            }
        });
        if button(ui, "Export…", "Choose a file, and draw the film") {
            cx.request(Request::File(FileRequest::Film(*film)));
            cx.visible.pane = None;
        }
    }
}

fn size_and_fill(ui: &mut Ui, options: &mut PictureOptions, max_side: u32) {
    ui.horizontal(|ui| {
        for (name, side) in [("Width", &mut options.size.x), ("Height", &mut options.size.y)] {
            labeled(ui, name, egui::DragValue::new(side).range(1..=max_side).speed(10)).on_hover_text("In pixels");
        }
    });
    ui.horizontal(|ui| {
        let current = SIZES.iter().find(|(_, size)| *size == options.size).map_or("Custom", |(name, _)| name);
        dropdown(ui, "Common sizes", "Common screens and formats", current, 130.0, |ui| {
            for (name, size) in SIZES {
                ui.selectable_value(&mut options.size, size, format!("{name}, {} × {}", size.x, size.y));
            }
        });
        ui.checkbox(&mut options.fills, "Fill").on_hover_text("Zoom in until the board covers it all, with no margin");
    });
}
