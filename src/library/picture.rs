//! A picture of a game.

use std::io::{Cursor, Write};
use std::path::Path;

use glam::UVec2;

use super::{Control, Error, Game, ViewOptions};
use crate::formats::picture_format::Format;
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, png};
use crate::game::InputError;

/// The picture that `knights render --cpu` draws.
#[derive(Clone)]
pub struct Picture {
    scene: Scene,
    size: UVec2,
    pixels: Vec<u8>,
}

impl Picture {
    /// The width and the height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.size.into()
    }

    /// The bytes of a pixel: red, green and blue, and on a transparent background alpha.
    pub fn channels(&self) -> usize {
        self.scene.channels()
    }

    /// The pixels in sRGB, from the top row down.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// A PNG file that carries its scene, so that the explorer can open it.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.write(&mut file).expect("a vector takes any bytes");
        file
    }

    /// Reads back what [`Picture::to_png`] returns.
    ///
    /// ```
    /// let mut game = knights::Game::new(&"4xknight".parse()?);
    /// game.play(1000)?;
    /// let file = game.draw(&knights::ViewOptions::new().with("background", "transparent"))?.to_png();
    /// assert_eq!(knights::Picture::from_png(&file)?.to_png(), file);
    /// assert!(knights::Picture::from_png(&file[..file.len() / 2]).is_err());
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn from_png(file: &[u8]) -> Result<Picture, Error> {
        let refuse = |why: &dyn std::fmt::Display| InputError::new(format!("cannot read the picture: {why}"));
        let mut reader = ::png::Decoder::new(Cursor::new(file)).read_info().map_err(|error| refuse(&error))?;
        let scene = Scene::read(Cursor::new(file)).map_err(|error| refuse(&error))?;
        let size = UVec2::from(reader.info().size());
        let bytes = size.as_u64vec2().element_product().saturating_mul(scene.channels() as u64);
        if reader.output_buffer_size().is_none_or(|stored| stored as u64 != bytes) {
            return Err(refuse(&"its pixels are not stored as Knights stores them").into());
        }
        let mut pixels = Control::new().room_for(bytes, "the picture")?;
        pixels.resize(bytes as usize, 0);
        reader.next_frame(&mut pixels).map_err(|error| refuse(&error))?;
        Ok(Picture { scene, size, pixels })
    }

    /// Writes the PNG file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
            return Err(InputError::new(format!("cannot write \"{}\": end its name with .png", path.display())).into());
        }
        WholeFile::create(path)?.write(|out| self.write(out)).map_err(Error::of)
    }

    fn write(&self, out: &mut dyn Write) -> anyhow::Result<()> {
        png::write(out, self.size, &self.scene, &self.pixels)
    }
}

impl Game {
    /// Draws the board, on all cores. In the plain mix, the board need not fit in memory.
    ///
    /// ```
    /// let mut game = knights::Game::new(&"4xknight".parse()?);
    /// game.play(100_000)?;
    /// let picture = game.draw(&knights::ViewOptions::new().size(640, 480).with("look", "vivid"))?;
    /// assert_eq!(picture.pixels().len(), 640 * 480 * 3);
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn draw(&mut self, options: &ViewOptions) -> Result<Picture, Error> {
        let control = self.simulation.control.clone();
        let (mut view, mut pixels) = self.frame(options, Format::Png)?;
        let drawn = control.on_own_threads(|report| {
            pollster::block_on(view.draw(&mut pixels, &mut async |progress| report(progress)))
        });
        drawn.map_err(Error::of)?;
        Ok(Picture { scene: view.scene, size: view.camera.size, pixels })
    }
}
