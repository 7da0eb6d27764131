//! A film of a game.

use std::path::Path;

use super::{Error, FilmFiles, Game, ViewOptions};
use crate::export::{FilmPlan, Motion};
use crate::formats::WholeFile;
use crate::formats::scene::options::read_switch;
use crate::formats::scene::syntax::Syntax;
use crate::game::count::{parse_count_from_1, parse_far_count};
use crate::game::{Goal, InputError};

/// The flags of `knights animate` that a picture does not have.
const FILM_FLAGS: [&str; 5] = ["frames", "fps", "from", "zoom", "bounce"];

impl Game {
    /// Films the board's growth up to where the game stands, or a zoom into it, as `knights animate` does.
    ///
    /// The path ends in `.gif`, `.mp4` or `.png`, or for numbered frames is a folder or has `%04d`. Beside a picture's
    /// options, a film takes `frames`, `fps` and `from`, and with `true`, `zoom` and `bounce`.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("growth.gif");
    /// let mut game = knights::Game::new(&"3xknight".parse()?);
    /// game.play(10_000)?;
    /// let options = knights::ViewOptions::new().size(120, 90).with("frames", 10).with("bounce", true);
    /// assert_eq!(game.film(&path, &options)?.frames, 18);
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn film(&self, path: impl AsRef<Path>, options: &ViewOptions) -> Result<FilmFiles, Error> {
        let goal = Goal::Pieces(self.pieces());
        let scene = self.rules().clone().into();
        let film = options.film_plan()?.film(self.simulation.fresh_copy(), scene, goal, || Ok(None));
        film.and_then(|film| film.save(path.as_ref(), WholeFile::create)).map_err(Error::of)
    }
}

impl ViewOptions {
    fn film_plan(&self) -> Result<FilmPlan, InputError> {
        let frames = self.read("frames", |text| parse_count_from_1(text, FilmPlan::MOST_FRAMES))?;
        let from = self.read("from", parse_far_count)?;
        let zooms = self.read("zoom", read_switch)?.unwrap_or(false);
        if zooms && from.is_some() {
            return Err(InputError::new("a start cannot be given here: a zoom keeps the count of pieces"));
        }
        Ok(FilmPlan {
            given: self.scene_options(&FILM_FLAGS)?,
            size: self.read("size", |text| Syntax::Flag.read_size(text))?,
            frames: frames.map_or(FilmPlan::DEFAULT_FRAMES, |frames| frames as u32),
            rate: self.read("fps", str::parse)?.unwrap_or(FilmPlan::DEFAULT_RATE),
            motion: if zooms { Motion::Zoom } else { Motion::Growth { from, to: None } },
            bounces: self.read("bounce", read_switch)?.unwrap_or(false),
        })
    }
}
