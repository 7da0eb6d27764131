//! The preview at the top of an export's pane.

use std::time::Duration;

use egui::{Align2, Color32, ColorImage, Rect, Role, Sense, TextureHandle, TextureOptions, Ui, vec2};

use crate::explorer::{Explorer, FilmOptions, PictureOptions};
use crate::export::{Preview, Subject};
use crate::formats::scene::Scene;
use crate::ui::theme::{GAP, RADIUS};
use crate::ui::widgets::{is_phone, named};

/// The box takes this share of the window's height, or less on a phone, so that the controls below have room.
const HEIGHT_SHARE: f32 = 0.25;
const PHONE_HEIGHT_SHARE: f32 = 0.17;
/// While the board or a setting keeps changing, the preview starts again at most this often.
const RESTART_SECONDS: f64 = 0.1;
/// An image is dimmed once the one that should replace it has taken this long.
const PATIENCE_SECONDS: f64 = 0.4;
const POLL_INTERVAL: Duration = Duration::from_millis(15);

/// The export that a preview is of.
#[derive(Clone, Copy, PartialEq)]
pub enum Previewed {
    Picture(PictureOptions),
    /// A film, and the number of a frame.
    Frame(FilmOptions, u32),
}

/// All that a preview depends on.
#[derive(PartialEq)]
struct Inputs {
    export: Previewed,
    room: glam::UVec2,
    scene: Scene,
    board_version: (u64, u64),
}

struct Job {
    inputs: Inputs,
    preview: Preview,
    start_time: f64,
    has_delivered: bool,
}

/// A box that shows what an export will save, and keeps the image until that changes.
#[derive(Default)]
pub struct PreviewBox {
    job: Option<Job>,
    /// The latest image, or why there is none.
    image: Option<Result<TextureHandle, String>>,
}

impl PreviewBox {
    pub fn show(&mut self, ui: &mut Ui, explorer: &Explorer, export: Previewed) {
        let share = if is_phone(ui) { PHONE_HEIGHT_SHARE } else { HEIGHT_SHARE };
        let size = vec2(ui.available_width(), (ui.content_rect().height() * share).round());
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let room = rect.shrink(GAP);
        let room_pixels = glam::Vec2::from_array((room.size() * ui.pixels_per_point()).into()).as_uvec2();
        let board_version = explorer.shown().board.version();
        let is_late =
            self.update(ui, explorer, Inputs { export, room: room_pixels, scene: explorer.scene(), board_version });

        ui.painter().rect_filled(rect, RADIUS, ui.visuals().extreme_bg_color);
        match &self.image {
            Some(Ok(texture)) => {
                let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
                let tint = Color32::WHITE.gamma_multiply(if is_late { 0.3 } else { 1.0 });
                let picture = Rect::from_center_size(room.center(), size);
                egui::Image::new(texture).tint(tint).paint_at(ui, picture);
                // A black territory would merge with a dark box.
                ui.painter().rect_stroke(picture, 0, (1.0, Color32::GRAY), egui::StrokeKind::Outside);
            }
            Some(Err(why)) if !is_late => write_in(ui, room, why),
            _ => {}
        }
        if is_late {
            write_in(ui, room, "Drawing…");
        }
        named(response, Role::Image, "Preview");
    }

    /// Starts a new preview if one is due, and takes its images. Returns whether the first is late.
    fn update(&mut self, ui: &Ui, explorer: &Explorer, inputs: Inputs) -> bool {
        let now = ui.input(|input| input.time);
        let is_outdated = self.job.as_ref().is_some_and(|job| job.inputs != inputs);
        self.job.take_if(|job| {
            // A board that keeps moving must not keep a slow preview from ever showing.
            let may_stop = job.has_delivered || job.inputs.export != inputs.export || !explorer.is_active();
            is_outdated && may_stop && now - job.start_time >= RESTART_SECONDS
        });
        let job = self.job.get_or_insert_with(|| {
            let subject = match inputs.export {
                Previewed::Picture(options) => Subject::Picture(explorer.export(options).into()),
                Previewed::Frame(options, frame) => Subject::Frame(explorer.film(options).into(), frame),
            };
            Job { preview: Preview::start(subject, inputs.room), inputs, start_time: now, has_delivered: false }
        });
        if let Some(image) = job.preview.poll() {
            job.has_delivered = true;
            let image = image.map(|image| ColorImage::from_rgb(image.size.as_usizevec2().into(), &image.pixels));
            let texture = image.map(|image| ui.load_texture("export preview", image, TextureOptions::LINEAR));
            self.image = Some(texture.map_err(|error| error.to_string()));
        }
        if is_outdated || !job.preview.is_done() {
            ui.request_repaint_after(POLL_INTERVAL);
        }
        !job.has_delivered && now - job.start_time > PATIENCE_SECONDS
    }
}

fn write_in(ui: &Ui, room: Rect, text: &str) {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout(text.into(), font, ui.visuals().text_color(), room.width());
    let corner = Align2::CENTER_CENTER.align_size_within_rect(text.size(), room).min;
    ui.painter().galley(corner, text, Color32::PLACEHOLDER);
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;

    use super::*;
    use crate::explorer::Command;
    use crate::ui::theme::install_theme;

    #[test]
    fn a_preview_is_kept_until_what_it_shows_changes() {
        let state =
            (PreviewBox::default(), Explorer::paused("knight zebra", 500), PictureOptions::plain((60, 40).into()));
        let show = |ui: &mut Ui, (preview, explorer, options): &mut (PreviewBox, Explorer, PictureOptions)| {
            // Fonts take effect in the next frame.
            if ui.cumulative_pass_nr() == 0 {
                return install_theme(ui);
            }
            preview.show(ui, explorer, Previewed::Picture(*options));
        };
        let mut harness = Harness::new_ui_state(show, state);
        let finished = |harness: &mut Harness<(PreviewBox, _, _)>| {
            harness.run_steps(3);
            while !harness.state().0.job.as_ref().unwrap().preview.is_done() {
                harness.step();
            }
            harness.state().0.image.clone().unwrap().unwrap().id()
        };
        let first = finished(&mut harness);
        assert_eq!(finished(&mut harness), first);

        harness.state_mut().2.has_labels = true;
        let labeled = finished(&mut harness);
        harness.state_mut().1.apply(Command::Step(1));
        harness.state_mut().1.settle();
        assert!(labeled != first && finished(&mut harness) != labeled);
    }
}
