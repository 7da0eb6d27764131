//! A game that can be carried on later. `docs/large-boards.md` has the format.

use std::io::{self, ErrorKind, Read, Seek, Write};

use web_time::{Duration, Instant};

use super::Game;
use crate::formats::scene::Scene;
use crate::formats::sealed;
use crate::game::InputError;
use crate::picture::Exposure;
use crate::words::Reader;

pub struct Checkpoint {
    pub scene: Scene,
    pub game: Game,
    /// What `render` is working on, if the board was too large to keep.
    pub band: Option<Band>,
}

/// A replay of the game for some rows of a picture.
pub struct Band {
    /// The picture, with its whole camera.
    pub scene: Scene,
    pub game: Game,
    pub exposure: Exposure,
}

impl Checkpoint {
    /// Its games may take `budget` bytes.
    pub fn read(file: impl Read + Seek, budget: u64) -> Result<Checkpoint, InputError> {
        sealed::read(file, budget, |from| {
            let scene = Scene::load(from)?;
            let game = Game::load(from, &scene.rules, budget)?;
            let band = (from.up_to(1)? == 1).then(|| Band::load(from, budget)).transpose()?;
            Ok(Checkpoint { scene, game, band })
        })
    }

    pub fn write(out: &mut dyn Write, scene: &Scene, game: &mut Game, band: Option<&mut Band>) -> io::Result<()> {
        sealed::write(out, |out| {
            scene.store(out)?;
            game.save(out)?;
            out.word(band.is_some().into())?;
            band.map_or(Ok(()), |band| {
                band.scene.store(out)?;
                band.game.save(out)?;
                band.exposure.save(out)
            })
        })
    }
}

impl Band {
    fn load(from: &mut Reader, budget: u64) -> io::Result<Band> {
        let scene = Scene::load(from)?;
        let game = Game::load(from, &scene.rules, budget)?;
        let exposure = Exposure::load(from, scene.view.camera().ok_or(ErrorKind::InvalidData)?, scene.palette())?;
        Ok(Band { scene, game, exposure })
    }
}

/// When to save next: every few seconds, unless saving would then take over a twentieth of the time.
pub struct Cadence(Instant);

impl Cadence {
    const SHORTEST: Duration = Duration::from_secs(2);

    pub fn after_saving_for(cost: Duration) -> Cadence {
        Cadence(Instant::now() + Cadence::SHORTEST.max(cost * 20))
    }

    pub fn time_left(&self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }
}
