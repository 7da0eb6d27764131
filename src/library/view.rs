//! What to show of a board, and how.

use std::collections::BTreeMap;

use super::{Error, Game};
use crate::export::{FramedView, PicturePlan};
use crate::formats::picture_format::{Format, refuse_overruled};
use crate::formats::scene::options::{OPTIONS, SceneOption, Topic};
use crate::formats::scene::{Scene, syntax::Syntax};
use crate::game::{Goal, InputError, quoted};
use crate::picture::Camera;

/// What a [`Picture`](super::Picture), a [`Window`](super::Window) or a [film](Game::film) shows. What is left out is
/// chosen as the commands do, to fit the board. A wrong value is reported when the options are used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ViewOptions {
    /// The values, by the names of their flags and written as for those.
    given: BTreeMap<String, String>,
}

impl ViewOptions {
    /// The whole board, at a pixel for each cell.
    pub fn new() -> ViewOptions {
        ViewOptions::default()
    }

    /// Sets the size in pixels, or for a window in cells.
    pub fn size(self, width: u32, height: u32) -> ViewOptions {
        self.with("size", format!("{width}x{height}"))
    }

    /// Sets the cell in the middle.
    pub fn center(self, x: i64, y: i64) -> ViewOptions {
        self.with("center", format!("{x},{y}"))
    }

    /// Sets any flag of `knights render` that shapes the picture, without its dashes: `size`, `center`, `scale`, `look`,
    /// `palette` or `background`, or with `true`, `unroll`, `fill`, `figures`, `labels` or `walls`.
    pub fn with(mut self, flag: &str, value: impl ToString) -> ViewOptions {
        self.given.insert(flag.into(), value.to_string());
        self
    }

    /// Reads the value of a flag, if it is given.
    pub(super) fn read<T>(
        &self,
        flag: &str,
        parse: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.given.get(flag).map(|text| parse(text)).transpose()
    }

    /// The given options of a scene, with their values. Refuses any other flag, unless it is one of `others`.
    pub(super) fn scene_options(&self, others: &[&str]) -> Result<Vec<(&'static SceneOption, String)>, InputError> {
        let known = || OPTIONS.iter().filter(|option| option.topic != Topic::Goal);
        let keys: Vec<_> = known().map(|option| option.key).chain(others.iter().copied()).collect();
        if let Some(flag) = self.given.keys().find(|flag| !keys.contains(&flag.as_str())) {
            return Err(InputError::new(format!("{} is not an option: those are {}", quoted(flag), keys.join(", "))));
        }
        Ok(known().filter_map(|option| Some((option, self.given.get(option.key)?.clone()))).collect())
    }

    fn apply_to(&self, scene: &mut Scene) -> Result<(), InputError> {
        let given = self.scene_options(&[])?;
        given.iter().try_for_each(|(option, text)| (option.read)(scene, text, Syntax::Flag))?;
        let of_camera = given.iter().filter(|(option, _)| option.topic == Topic::Camera);
        refuse_overruled(scene, of_camera.map(|(option, _)| option.key))
    }
}

impl Game {
    /// Plays as far as a view needs. Also returns an empty vector with room for the view's bytes.
    pub(super) fn frame(&mut self, options: &ViewOptions, format: Format) -> Result<(FramedView<'_>, Vec<u8>), Error> {
        let goal = Goal::Pieces(self.pieces());
        let mut scene = self.rules().clone().into();
        options.apply_to(&mut scene)?;
        let (what, depth) = if format == Format::Npy { ("an array", 1) } else { ("a picture", scene.channels()) };
        let control = self.simulation.control.clone();
        let room = |Camera { size, .. }| {
            let bytes = size.as_u64vec2().element_product() * depth as u64;
            control.room_for(bytes, &format!("{what} of {}x{}", size.x, size.y))
        };
        let plan = PicturePlan::new(scene, goal, format)?;
        room(plan.smallest_camera)?;
        let view = plan.play(&mut self.simulation, false).map_err(Error::of)?;
        let bytes = room(view.camera)?;
        Ok((view, bytes))
    }
}
