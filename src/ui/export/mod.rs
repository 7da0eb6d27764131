//! The panes that export a picture and a film.

mod preview;

use egui::{Button, Slider, Ui};
use glam::UVec2;

use super::field::Field;
use super::theme::GAP;
use super::visibility::Pane;
use super::widgets::{
    Choice, add_unless, checkbox, column_width, dropdown, explained_choice, primary_button, section, segmented, slider,
    wide_button,
};
use super::{FileRequest, Request, UiContext};
use crate::explorer::{FilmKind, FilmOptions, PictureOptions};
use crate::formats::film::{Container, MAX_FILM_SIDE};
use crate::game::InputError;
use crate::game::count::{grouped, parse_count_from_1};
use crate::picture::MAX_SIDE;
use preview::{PreviewBox, Previewed};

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
const MOST_SECONDS: u32 = 600;

const FILM_KINDS: [Choice<FilmKind>; 3] = [
    (FilmKind::Growth, "Growth", "The whole board grows, while the camera zooms out"),
    (FilmKind::GrowthInView, "Growth in view", "The pieces arrive in the present view, and the camera stays there"),
    (FilmKind::Zoom, "Zoom", "A flight from the whole board to the present view, or else to the first pieces"),
];

/// The choices in the two panes, which outlast them.
pub struct ExportPanes {
    picture: PictureOptions,
    film: FilmOptions,
    /// How far into the film its previewed frame is, from 0 to 1.
    film_position: f32,
    preview: PreviewBox,
}

impl Default for ExportPanes {
    fn default() -> ExportPanes {
        let picture = PictureOptions { has_figures: true, ..PictureOptions::plain(UVec2::splat(480)) };
        ExportPanes {
            picture: PictureOptions { fills: true, ..PictureOptions::plain(UVec2::new(3840, 2160)) },
            film: FilmOptions {
                kind: FilmKind::Growth,
                picture,
                container: Container::Gif,
                seconds: 5,
                bounces: false,
            },
            film_position: 1.0,
            preview: PreviewBox::default(),
        }
    }
}

impl ExportPanes {
    /// Stops the work on the preview, and forgets it.
    pub fn drop_preview(&mut self) {
        self.preview = PreviewBox::default();
    }

    pub fn picture(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        self.preview.show(ui, cx.explorer, Previewed::Picture(self.picture));
        picture_options(ui, &mut self.picture, MAX_SIDE, cx.explorer.is_unrolled);
        if let Some(goal) = cx.explorer.unreached_goal() {
            let all = Button::new(format!("Export all {} {}…", grouped(goal.count()), goal.unit())).wrap();
            let hint = "Play the game again without keeping its board, and save all of it";
            if add_unless(ui, busy(cx), all).on_hover_text(hint).clicked() {
                export(cx, FileRequest::Poster(goal, self.picture));
            }
        }
    }

    pub fn film(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let film = &mut self.film;
        let frame = 1 + (self.film_position * (film.frames() - 1) as f32).round() as u32;
        self.preview.show(ui, cx.explorer, Previewed::Frame(*film, frame));
        let scrubber = Slider::new(&mut self.film_position, 0.0..=1.0).smart_aim(false);
        slider(ui, "Previewed frame", ui.available_width(), scrubber).on_hover_text("Look through the film");

        if cx.explorer.is_unrolled {
            ui.weak("The unrolled board grows. To film a view or a zoom, turn the unrolled view off.");
        } else {
            film.kind = explained_choice(ui, &FILM_KINDS, film.kind).unwrap_or(film.kind);
        }
        picture_options(ui, &mut film.picture, MAX_FILM_SIDE, cx.explorer.is_unrolled);

        section(ui, "File");
        let containers: Vec<_> = Container::available().map(container_choice).collect();
        film.container = segmented(ui, &containers, film.container).unwrap_or(film.container);
        let width = column_width(ui, 2);
        ui.horizontal(|ui| {
            let value = film.seconds.to_string();
            let seconds = Field { name: "Seconds", value, width, hint: "How long the film is", unit: "seconds" };
            film.seconds = seconds.show(ui, |text| parse_from_1(text, MOST_SECONDS)).unwrap_or(film.seconds);
            ui.add(checkbox(&mut film.bounces, "Bounce")).on_hover_text("Play forward and then backward");
        });
    }

    /// Shows the buttons that stay in view under the pane's scrolling contents.
    pub fn buttons(&self, ui: &mut Ui, cx: &mut UiContext, pane: Pane) {
        if pane == Pane::Film {
            return export_button(ui, cx, ui.available_width(), FileRequest::Film(self.film));
        }
        let width = column_width(ui, 2);
        ui.horizontal(|ui| {
            export_button(ui, cx, width, FileRequest::Export(self.picture));
            let is_large = self.picture.size.as_u64vec2().element_product() > MOST_COPIED_PIXELS;
            let copy =
                add_unless(ui, is_large.then_some("It is too large to copy."), wide_button("Copy picture", width));
            if copy.on_hover_text("Put it on the clipboard").clicked() {
                cx.request(Request::CopyPicture(self.picture));
            }
        });
    }
}

fn container_choice(container: Container) -> Choice<Container> {
    match container {
        Container::Gif => (container, "GIF", "Plays anywhere, with fewer colors"),
        Container::Mp4 => (container, "MP4", "A video. It needs the program ffmpeg."),
        Container::Png => (container, "PNG", "An animated PNG: exact, and large"),
    }
}

fn picture_options(ui: &mut Ui, options: &mut PictureOptions, max_side: u32, is_unrolled: bool) {
    section(ui, "Picture");
    let current = SIZES.iter().find(|(_, size)| *size == options.size).map_or("Custom", |(name, _)| name);
    dropdown(ui, "Common sizes", "Common screens and formats", current, ui.available_width(), |ui| {
        for (name, size) in SIZES {
            ui.selectable_value(&mut options.size, size, format!("{name}, {} × {}", size.x, size.y));
        }
    });
    let width = column_width(ui, 2);
    ui.horizontal(|ui| {
        for (name, unit, side) in [("Width", "wide", &mut options.size.x), ("Height", "high", &mut options.size.y)] {
            let field = Field { name, value: side.to_string(), width, hint: "In pixels", unit };
            *side = field.show(ui, |text| parse_from_1(text, max_side)).unwrap_or(*side);
        }
    });
    let needs_camera = is_unrolled.then_some("The unrolled view has no close-up and no margin.");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.5 * GAP;
        add_unless(ui, needs_camera, checkbox(&mut options.fills, "Fill"))
            .on_hover_text("Zoom in until the board covers it all, with no margin");
        add_unless(ui, needs_camera, checkbox(&mut options.has_figures, "Figures"))
            .on_hover_text("Draw chess figures, cell numbers and the path, where the cells are large");
        ui.add(checkbox(&mut options.has_labels, "Labels")).on_hover_text("Show the count of pieces and a scale bar");
    });
}

fn parse_from_1(text: &str, most: u32) -> Result<u32, InputError> {
    parse_count_from_1(text, most.into()).map(|count| count as u32)
}

/// Why no export can begin, if that is so.
fn busy(cx: &UiContext) -> Option<&'static str> {
    cx.host.export_progress.map(|_| "Another export is running.")
}

fn export_button(ui: &mut Ui, cx: &mut UiContext, width: f32, request: FileRequest) {
    let is_empty_film = matches!(request, FileRequest::Film(_)) && cx.explorer.shown().pieces() == 0;
    let obstacle = busy(cx).or(is_empty_film.then_some("A film needs some pieces on the board."));
    if add_unless(ui, obstacle, primary_button("Export…", width)).on_hover_text("Save it in a file").clicked() {
        export(cx, request);
    }
}

fn export(cx: &mut UiContext, request: FileRequest) {
    cx.request(Request::File(request));
    cx.visible.pane = None;
}
