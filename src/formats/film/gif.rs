//! GIFs. Their colors are mixtures of the game's, and each frame gives up just enough detail to fit its share of the bytes.

use std::io::Write;

use super::{Film, lossy_lzw};
use crate::formats::mixtures::Mixtures;

/// Browsers slow a GIF down whose frames take under two hundredths of a second.
pub const MOST_FPS: u16 = 50;

const MOST_PARTS: usize = 8;
/// That is 4.6 MB for five seconds of 480 × 480 pixels.
const BYTES_PER_PIXEL_AND_SECOND: f64 = 4.0;
/// A short or small film is not worth squeezing.
const LEAST_BYTES: f64 = 1e6;
/// How far a pixel may be from its true color, from exact to anything.
const TOLERANCES: [i32; 10] = [0, 14, 24, 36, 52, 72, 100, 140, 200, 1000];

pub struct Animation<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    film: &'a Film,
    colors: Mixtures,
    frames_done: u32,
    bytes_left: f64,
    /// Which of the tolerances the last frame needed.
    rung: usize,
}

impl<'a> Animation<'a> {
    pub fn new(out: &'a mut dyn Write, film: &'a Film) -> anyhow::Result<Animation<'a>> {
        let colors = Mixtures::of(&film.scene, MOST_PARTS);
        let mut encoder = gif::Encoder::new(out, film.size.x as u16, film.size.y as u16, &colors.table())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;

        let seconds = f64::from(film.length()) / f64::from(film.fps);
        let bytes = BYTES_PER_PIXEL_AND_SECOND * film.size.as_dvec2().element_product() * seconds;
        Ok(Animation { encoder, film, colors, frames_done: 0, bytes_left: bytes.max(LEAST_BYTES), rung: 0 })
    }

    /// A frame before the first, which passes as quickly as a frame can.
    pub fn add_poster(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        self.write(pixels, 100 / MOST_FPS, self.bytes_left / 25.0)
    }

    pub fn add(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        let hundredths_at = |frame: u32| (u64::from(frame) * 100 / u64::from(self.film.fps)) as u16;
        let delay = hundredths_at(self.frames_done + 1).wrapping_sub(hundredths_at(self.frames_done));
        let frames_left = self.film.length() - self.frames_done;
        self.frames_done += 1;
        let rest = if frames_left == 1 { 100 * self.film.rest_seconds() } else { 0 };
        // The last frame stays longest, so it gets several shares.
        let shares = if frames_left == 1 { 1 } else { frames_left + 3 };
        self.write(pixels, delay.max(rest), self.bytes_left / f64::from(shares))
    }

    fn write(&mut self, pixels: &[u8], delay: u16, allowance: f64) -> anyhow::Result<()> {
        let indices = self.colors.indices_of(pixels);
        let encode = |rung: usize| lossy_lzw::encode(&indices, &self.colors.colors, TOLERANCES[rung]);
        let mut rung = self.rung.saturating_sub(2);
        let mut bytes = encode(rung);
        while bytes.len() as f64 > allowance && rung + 1 < TOLERANCES.len() {
            rung += 1;
            bytes = encode(rung);
        }
        self.rung = rung;
        self.bytes_left -= bytes.len() as f64;
        let [width, height] = self.film.size.to_array().map(|side| side as u16);
        let frame = gif::Frame { width, height, delay, buffer: bytes.into(), ..Default::default() };
        Ok(self.encoder.write_lzw_pre_encoded_frame(&frame)?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.encoder.into_inner()?;
        Ok(())
    }
}
