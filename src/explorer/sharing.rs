//! What can be taken out of the explorer: scenes, pictures and the game itself.

use glam::UVec2;

use super::state::Explorer;
use crate::export::{Film, FramedView, Poster};
use crate::formats::film::{Container, FrameRate};
use crate::formats::scene::Scene;
use crate::game::Goal;
use crate::picture::{Camera, Framing, Look};
use crate::simulation::{Control, Simulation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureOptions {
    pub size: UVec2,
    /// Whether to zoom in until the board covers the picture.
    pub fills: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmOptions {
    pub picture: PictureOptions,
    pub container: Container,
    pub seconds: u32,
    pub bounces: bool,
}

fn round(value: f64, decimals: f64) -> f64 {
    let unit = 10f64.powf(decimals.max(0.0));
    // Adding zero turns -0 into 0.
    (value * unit).round() / unit + 0.0
}

impl Explorer {
    /// The game and the view, without the digits that no pixel shows. With the view's size, any screen shows the same cells.
    pub fn scene(&self) -> Scene {
        let Camera { center, scale, size, .. } = self.camera();
        let magnitude = scale.log10().ceil();
        let center = center.map(|coordinate| round(coordinate, magnitude + 1.0));
        let scale = round(scale, 5.0 - magnitude);
        let view = Framing { center: Some(center), scale: Some(scale), size: Some(size) };
        let Explorer { background, is_unrolled, .. } = *self;
        let goal = Some(self.kept_goal());
        // The camera of "Watch it grow" ends on the whole board.
        let is_growing = self.pace.watched_pieces.is_some() && self.viewpoint.followed_center().is_some();
        let view = if is_growing { Framing::default() } else { view };
        Scene { goal, background, look: Some(self.look), is_unrolled, view, ..self.rules().clone().into() }
    }

    /// The view as a picture of any size, ready to be drawn.
    pub fn export(&self, options: PictureOptions) -> FramedView<'static> {
        let board = &self.shown().board;
        let mut camera = self.camera().resized(options.size);
        if options.fills {
            camera = camera.within(board.census().settled_bounds());
        }
        FramedView::of_board(self.shown_scene(), camera, board.clone())
    }

    /// The goal that the game has stopped short of, because its board does not fit in memory.
    pub fn unreached_goal(&self) -> Option<Goal> {
        self.playback.unreached
    }

    /// A picture of the whole board at a goal, which need not fit in memory. The weave cannot be drawn that way.
    pub fn poster(&self, goal: Goal, size: UVec2) -> Poster {
        /// The game has filled its own memory, so the replay gets one part in so many beside it.
        const MEMORY_SHARE: u64 = 4;
        let view = Framing { size: Some(size), ..Framing::default() };
        let look = if self.look == Look::Weave { Look::Vivid } else { self.look };
        let scene = Scene { view, look: Some(look), is_unrolled: false, ..self.scene() };
        let control = Control::new().memory(self.memory_budget() / MEMORY_SHARE).laws(false);
        Poster { simulation: Simulation::new(&scene.rules, control), scene, goal }
    }

    /// The game growing to what is on show.
    pub fn film(&self, options: FilmOptions) -> Film {
        const FPS: u32 = 30;
        let pieces = self.shown().pieces();
        let goal = Some(Goal::Pieces(pieces));
        let scene = Scene { goal, view: Framing::default(), fills: options.picture.fills, ..self.shown_scene() };
        let length = options.seconds * FPS;
        let frames = if options.bounces { length / 2 + 1 } else { length };
        let memory = self.memory_budget().saturating_sub(self.shown().memory);
        let law = self.law().filter(|_| scene.rules.mechanics() == self.rules().mechanics());
        let simulation =
            Simulation::new(&scene.rules, Control::new().memory(memory).laws(false)).with_law(law.cloned());
        let FilmOptions { picture: PictureOptions { size, .. }, bounces, .. } = options;
        Film { simulation, scene, pieces, from: None, size, frames, rate: FrameRate::whole(FPS), bounces }
    }

    fn shown_scene(&self) -> Scene {
        let shown = self.shown();
        let goal = if self.is_playing() { Goal::Pieces(shown.pieces()) } else { self.goal() };
        Scene { rules: shown.rules.clone(), goal: Some(goal), ..self.scene() }
    }

    /// The scene for a link. A camera that follows the board has no scale there, and so goes on following.
    pub fn linked_scene(&self) -> Scene {
        let mut scene = self.scene();
        if let Some(center) = self.viewpoint.followed_center() {
            scene.view = Framing { center, ..Framing::default() };
        }
        scene
    }

    /// Has the stream call `visit` with the scene and the simulation, as soon as it can.
    pub fn visit_game(&self, visit: impl FnOnce(Scene, &mut Simulation) + Send + 'static) {
        let scene = self.scene();
        self.playback.stream.visit(|game| visit(scene, game));
    }
}
