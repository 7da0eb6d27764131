//! What can be taken out of the explorer: scenes, pictures and the game itself.

use glam::UVec2;

use super::state::Explorer;
use crate::export::{Film, FramedView, Motion, Poster, turns_in_view};
use crate::formats::film::{Container, FrameRate};
use crate::formats::scene::Scene;
use crate::game::Goal;
use crate::picture::{Camera, Framing, Look, film};
use crate::simulation::{Control, Simulation};

const FRAMES_PER_SECOND: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureOptions {
    pub size: UVec2,
    /// Whether to zoom in until the board covers the picture.
    pub fills: bool,
    pub has_figures: bool,
    pub has_labels: bool,
}

impl PictureOptions {
    /// The options for just the view, with a plain cell for each piece.
    pub fn plain(size: UVec2) -> PictureOptions {
        PictureOptions { size, fills: false, has_figures: false, has_labels: false }
    }
}

/// What a film of the explorer's game shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilmKind {
    /// The whole board grows to the present count.
    Growth,
    /// The pieces arrive in the present view.
    GrowthInView,
    /// The camera flies from the whole board to the present view or, if that is the whole board, to the first pieces.
    Zoom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmOptions {
    pub kind: FilmKind,
    pub picture: PictureOptions,
    pub container: Container,
    pub seconds: u32,
    pub bounces: bool,
}

impl FilmOptions {
    /// The number of frames on the way forward.
    pub fn frames(self) -> u32 {
        let length = self.seconds * FRAMES_PER_SECOND;
        if self.bounces { length / 2 + 1 } else { length }
    }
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
        FramedView::of_board(self.shown_scene(options), camera, board.clone())
    }

    /// The goal that the game has stopped short of, because its board does not fit in memory.
    pub fn unreached_goal(&self) -> Option<Goal> {
        self.playback.unreached
    }

    /// A picture of the whole board at a goal, which need not fit in memory. The weave cannot be drawn that way.
    pub fn poster(&self, goal: Goal, options: PictureOptions) -> Poster {
        /// The game has filled its own memory, so the replay gets the budget divided by this.
        const MEMORY_DIVISOR: u64 = 4;
        let view = Framing { size: Some(options.size), ..Framing::default() };
        let has_labels = options.has_labels;
        let look = if self.look == Look::Weave { Look::Vivid } else { self.look };
        let scene = Scene { view, look: Some(look), is_unrolled: false, has_labels, ..self.scene() };
        let control = Control::new().memory(self.memory_budget() / MEMORY_DIVISOR).laws(false);
        Poster { simulation: Simulation::new(&scene.rules, control), scene, goal }
    }

    /// A film of the game on show. An unrolled board has no camera, and can only grow.
    pub fn film(&self, options: FilmOptions) -> Film {
        let FilmOptions { kind, picture, bounces, .. } = options;
        let shown = self.shown();
        let camera = self.export(picture).camera;
        let (view, motion, pieces) = match if self.is_unrolled { FilmKind::Growth } else { kind } {
            FilmKind::Growth => (Framing::default(), Motion::Growth { from: None, to: None }, shown.pieces()),
            FilmKind::GrowthInView => {
                let (from, pieces) = turns_in_view(&shown.board, camera);
                (camera.into(), Motion::Growth { from, to: None }, pieces)
            }
            FilmKind::Zoom if self.shows_whole_board() => {
                let scale = Some(film::close_up_scale(picture.size));
                (Framing { center: None, scale, size: Some(picture.size) }, Motion::Zoom, shown.pieces())
            }
            FilmKind::Zoom => (camera.into(), Motion::Zoom, shown.pieces()),
        };
        let fills = picture.fills && (motion == Motion::Zoom || view.scale.is_none());
        let scene = Scene { goal: Some(Goal::Pieces(pieces)), view, fills, ..self.shown_scene(picture) };
        let last_board = (pieces == shown.pieces()).then(|| shown.board.clone());

        let memory = self.memory_budget().saturating_sub(shown.memory);
        let law = self.law().filter(|_| scene.rules.mechanics() == self.rules().mechanics());
        let control = Control::new().memory(memory).laws(false);
        let simulation = Simulation::new(&scene.rules, control).with_law(law.cloned());
        let frames = options.frames();
        let rate = FrameRate::whole(FRAMES_PER_SECOND);
        Film { simulation, scene, pieces, last_board, motion, size: picture.size, frames, rate, bounces }
    }

    fn shown_scene(&self, options: PictureOptions) -> Scene {
        let PictureOptions { has_figures, has_labels, .. } = options;
        let shown = self.shown();
        let goal = if self.is_playing() { Goal::Pieces(shown.pieces()) } else { self.goal() };
        Scene { rules: shown.rules.clone(), goal: Some(goal), has_figures, has_labels, ..self.scene() }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explorer::Command;
    use crate::picture::Pixels;

    const SIZE: UVec2 = UVec2::new(60, 40);

    fn film_of(explorer: &Explorer, kind: FilmKind) -> Film {
        let picture = PictureOptions::plain(SIZE);
        explorer.film(FilmOptions { kind, picture, container: Container::Gif, seconds: 1, bounces: false })
    }

    fn frame(film: &mut Film, number: u32) -> (Camera, Pixels) {
        let mut view = pollster::block_on(film.frame(number, &mut async |_| Ok(()))).unwrap();
        (view.camera, view.pixels().unwrap())
    }

    #[test]
    fn a_zoom_and_growth_in_view_end_on_the_picture_of_the_view() {
        let mut explorer = Explorer::paused("knight zebra", 50_000);
        assert_eq!(frame(&mut film_of(&explorer, FilmKind::Zoom), 30).0.scale, film::close_up_scale(SIZE));

        let view = Framing { center: Some((50.0, -8.0).into()), scale: Some(4.0), size: Some(SIZE) };
        explorer.finish(Command::Open(Scene { view, ..explorer.scene() }));
        let mut picture = explorer.export(PictureOptions::plain(SIZE));
        let last = (picture.camera, picture.pixels().unwrap());
        let mut zoom = film_of(&explorer, FilmKind::Zoom);
        assert!(frame(&mut zoom, 1).0.scale < 0.2 && frame(&mut zoom, 30) == last);

        // Growth spends its frames on the pieces in view, and not on those before or after.
        let mut growth = film_of(&explorer, FilmKind::GrowthInView);
        let [first, early, late, end] = [1, 10, 20, 30].map(|number| frame(&mut growth, number));
        assert!(first.0 == last.0 && first.1.chunks(3).all(|pixel| pixel == explorer.background.0));
        assert!(first != early && early != late && late != end && end == last);
    }
}
