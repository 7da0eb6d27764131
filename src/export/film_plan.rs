//! Chooses a film's size and view from its options and its scene.

use glam::UVec2;

use super::{Film, Motion};
use crate::formats::film::{FrameRate, MAX_FILM_SIDE};
use crate::formats::picture_format::refuse_overruled;
use crate::formats::scene::Scene;
use crate::formats::scene::options::{SceneOption, Topic};
use crate::formats::scene::syntax::Syntax;
use crate::game::{Goal, InputError};
use crate::picture::{Framing, film};
use crate::simulation::Simulation;

const DEFAULT_SIZE: UVec2 = UVec2::splat(720);

/// How a view came to show the whole board.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    WithMargin,
    Filled,
}

/// The options of a film, as the command and the library are given them.
pub struct FilmPlan {
    /// The options of the camera, the look and the print that override the scene's, each with its value as a flag's.
    pub given: Vec<(&'static SceneOption, String)>,
    pub size: Option<UVec2>,
    pub frames: u32,
    pub rate: FrameRate,
    pub motion: Motion,
    pub bounces: bool,
}

impl FilmPlan {
    pub const DEFAULT_FRAMES: u32 = 240;
    pub const MOST_FRAMES: u64 = 100_000;
    pub const DEFAULT_RATE: FrameRate = FrameRate::whole(30);

    /// The film of a scene, with the options applied. `saved_fit` is asked only of a scene whose view has a scale, and
    /// tells how that view was fitted to its board, or None if someone chose it.
    pub fn film(
        self,
        simulation: Simulation,
        mut scene: Scene,
        goal: Goal,
        saved_fit: impl FnOnce() -> anyhow::Result<Option<Fit>>,
    ) -> anyhow::Result<Film> {
        scene.goal = Some(goal);
        let size = self.choose_view(&mut scene, saved_fit)?;
        let FilmPlan { frames, rate, motion, bounces, .. } = self;
        Ok(Film { simulation, scene, pieces: goal.count(), last_board: None, motion, size, frames, rate, bounces })
    }

    /// Gives the scene the view that [`Film`] needs, and returns the size.
    fn choose_view(
        &self,
        scene: &mut Scene,
        saved_fit: impl FnOnce() -> anyhow::Result<Option<Fit>>,
    ) -> anyhow::Result<UVec2> {
        let zooms = self.motion == Motion::Zoom;
        let camera_keys = || self.given_on(Topic::Camera).map(|(option, _)| option.key);
        self.override_in(scene, Topic::Look)?;
        self.override_in(scene, Topic::Print)?;
        let is_told_to_fill = scene.fills && self.given.iter().any(|(option, _)| option.key == "fill");
        if is_told_to_fill && !zooms {
            if let Some(key) = camera_keys().next() {
                return Err(InputError::new(format!("a {key} cannot be given here: fill chooses the view")).into());
            }
            scene.view = Framing::default();
        }

        if scene.is_unrolled {
            refuse_overruled(scene, camera_keys().chain(zooms.then_some("zoom")))?;
            scene.view = Framing::default();
        } else if scene.view.scale.is_some()
            && let Some(fit) = saved_fit()?
        {
            scene.view = Framing::default();
            scene.fills |= fit == Fit::Filled;
        }

        // The size comes first, since it changes the scene's scale and must not change a scale that is given.
        let size = self.size.or(scene.view.size.map(shrunk_for_film));
        scene.view = Framing { size, ..Framing::default() }.or(scene.view);
        self.override_in(scene, Topic::Camera)?;

        let size = size.unwrap_or(DEFAULT_SIZE);
        let Framing { center, scale, .. } = scene.view;
        let scale = scale.or(zooms.then_some(film::close_up_scale(size)));
        scene.view = Framing { center, scale, size: scale.map(|_| size) };
        // A growing board cannot cover a view that was chosen for it.
        scene.fills &= zooms || scene.view == Framing::default();
        Ok(size)
    }

    fn given_on(&self, topic: Topic) -> impl Iterator<Item = &(&'static SceneOption, String)> {
        self.given.iter().filter(move |(option, _)| option.topic == topic)
    }

    fn override_in(&self, scene: &mut Scene, topic: Topic) -> Result<(), InputError> {
        self.given_on(topic).try_for_each(|(option, text)| (option.read)(scene, text, Syntax::Flag))
    }
}

/// A picture's size, scaled down if it is too large for a film.
fn shrunk_for_film(size: UVec2) -> UVec2 {
    let longest = size.max_element().max(MAX_FILM_SIDE);
    (size * MAX_FILM_SIDE / longest).max(UVec2::ONE)
}
