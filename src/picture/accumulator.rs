//! Some rows of a picture that collect their pieces as the game goes, so that no board need be kept.

use std::io;
use std::ops::Range;

use glam::{IVec4, Vec4};
use rayon::prelude::*;

use super::cpu::band_rows;
use super::far::{self, is_far, pixel_grids};
use super::light::{self, Light};
use super::mixer::Mixer;
use super::vivid::VividAverage;
use super::{Camera, Palette, Pixels, srgb};
use crate::board::{Board, CountGrid};
use crate::geometry::{Lattice, Region};
use crate::words::{Reader, Writer, require};

/// Counts are kept, and pixels given out, in strips of this many rows.
const STRIP_ROWS: u32 = 16;

pub struct Accumulator {
    camera: Camera,
    palette: Palette,
    pub rows: Range<u32>,
    totals: Totals,
}

enum Totals {
    /// The light of each pixel, in the mix.
    Light(Vec<Light>),
    /// The encoded color and the coverage of each pixel, in the vivid look.
    Vivid(Vec<IVec4>),
    /// The counts of a far view's strips, from the top down.
    Counts(Vec<CountGrid>),
}

impl Accumulator {
    /// The memory that one pixel takes.
    pub fn pixel_bytes(camera: Camera, palette: &Palette) -> u64 {
        let bytes = match palette.is_vivid_at(camera.scale) {
            _ if is_far(camera) => palette.players.len() * size_of::<u64>(),
            true => size_of::<IVec4>(),
            false => size_of::<Light>(),
        };
        bytes as u64
    }

    pub fn new(camera: Camera, palette: Palette, rows: Range<u32>) -> Accumulator {
        Accumulator::blank(camera, palette, rows, is_far(camera))
    }

    fn blank(camera: Camera, palette: Palette, rows: Range<u32>, has_counts: bool) -> Accumulator {
        let totals = if has_counts {
            Totals::Counts(pixel_grids(camera, rows.clone(), STRIP_ROWS, palette.players.len()).collect())
        } else if palette.is_vivid_at(camera.scale) {
            Totals::Vivid(vec![IVec4::ZERO; camera.size.x as usize * rows.len()])
        } else {
            Totals::Light(vec![Light::ZERO; camera.size.x as usize * rows.len()])
        };
        Accumulator { camera, palette, rows, totals }
    }

    /// The cells that can affect these rows.
    pub fn cells(&self) -> Region {
        self.camera.rows(self.rows.clone()).cells().grown(1).intersection(Region::EVERYWHERE)
    }

    pub fn memory(&self) -> u64 {
        match &self.totals {
            Totals::Light(light) => size_of_val(&light[..]) as u64,
            Totals::Vivid(sums) => size_of_val(&sums[..]) as u64,
            Totals::Counts(strips) => strips.iter().map(|strip| size_of_val(&strip.counts[..]) as u64).sum(),
        }
    }

    fn mixer(&self) -> Mixer {
        match self.palette.is_vivid_at(self.camera.scale) {
            true => Mixer::of_vivid(&self.palette, VividAverage::new(&self.palette, self.camera.scale)),
            false => Mixer::of_differences(&self.palette),
        }
    }

    /// Adds a board's pieces. No piece may be added twice.
    pub fn add(&mut self, board: &Board) {
        let (camera, mixer) = (self.camera, &self.mixer());
        let rows = band_rows(camera.size.x, self.rows.len() as u32);
        let pixels = (camera.size.x * rows) as usize;
        let tops = self.rows.clone().into_par_iter().step_by(rows as usize);
        match &mut self.totals {
            Totals::Counts(strips) => strips.par_iter_mut().for_each(|strip| board.count(Region::EVERYWHERE, strip)),
            Totals::Light(light) => {
                let bands = light.par_chunks_mut(pixels).zip(tops);
                bands.for_each(|(light, top)| light::add(board, camera, mixer, top, light));
            }
            Totals::Vivid(sums) => {
                let bands = sums.par_chunks_mut(pixels).zip(tops);
                bands.for_each(|(sums, top)| light::add_with_coverage(board, camera, mixer, top, sums));
            }
        }
    }

    /// The finished rows, a few at a time.
    pub fn pixels(&self) -> Box<dyn Iterator<Item = Pixels> + Send + '_> {
        let mixer = self.mixer();
        let background = self.palette.background;
        let strip_pixels = (self.camera.size.x * STRIP_ROWS) as usize;
        match &self.totals {
            Totals::Counts(strips) if self.palette.is_vivid_at(self.camera.scale) => {
                Box::new(strips.iter().map(move |strip| self.vivid_pixels(far::means(strip, &mixer))))
            }
            Totals::Counts(strips) => Box::new(
                strips.iter().map(move |strip| light::encode(&light::of_means(far::means(strip, &mixer)), background)),
            ),
            Totals::Light(light) => {
                Box::new(light.chunks(strip_pixels).map(move |strip| light::encode(strip, background)))
            }
            Totals::Vivid(sums) => {
                let strips = sums.chunks(strip_pixels);
                Box::new(strips.map(|strip| self.vivid_pixels(strip.iter().copied().map(light::from_fixed_point))))
            }
        }
    }

    fn vivid_pixels(&self, sums: impl Iterator<Item = Vec4>) -> Pixels {
        let average = VividAverage::new(&self.palette, self.camera.scale);
        srgb::over_background(sums.map(|sum| average.light(sum)), self.palette.background)
    }

    pub fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.words(&[self.rows.start.into(), self.rows.end.into()])?;
        if is_far(self.camera) {
            out.word(matches!(self.totals, Totals::Counts(_)).into())?;
        }
        match &self.totals {
            Totals::Counts(strips) => strips.iter().try_for_each(|strip| out.words(&strip.counts)),
            Totals::Light(light) => {
                light.iter().try_for_each(|light| out.words(&light.to_array().map(|channel| channel as u64)))
            }
            // A pixel has three words in every look, so its coverage goes in the high half of the first.
            Totals::Vivid(sums) => sums.iter().try_for_each(|sum| {
                let [red, green, blue, coverage] = sum.as_uvec4().as_u64vec4().to_array();
                out.words(&[coverage << 32 | red, green, blue])
            }),
        }
    }

    pub fn load(from: &mut Reader, camera: Camera, palette: Palette) -> io::Result<Accumulator> {
        let top = from.up_to(camera.size.y.into())? as u32;
        let end = from.up_to(camera.size.y.into())? as u32;
        let rows = top..end;
        require(!rows.is_empty())?;
        // Older versions store light at any scale, so rows that they began are finished as light.
        let first_version_with_counts = if camera.lattice == Lattice::Hex { 4 } else { 2 };
        let has_counts = from.version >= first_version_with_counts && is_far(camera) && from.up_to(1)? == 1;
        let pixel_bytes = if has_counts == is_far(camera) {
            Accumulator::pixel_bytes(camera, &palette)
        } else {
            size_of::<Light>() as u64
        };
        from.charge(u64::from(camera.size.x) * rows.len() as u64 * pixel_bytes)?;
        let mut accumulator = Accumulator::blank(camera, palette, rows, has_counts);
        match &mut accumulator.totals {
            Totals::Counts(strips) => {
                for count in strips.iter_mut().flat_map(|strip| &mut strip.counts) {
                    *count = from.up_to(Region::EVERYWHERE.area())?;
                }
            }
            Totals::Light(light) => {
                for light in light {
                    *light = Light::new(from.word()? as i32, from.word()? as i32, from.word()? as i32);
                }
            }
            Totals::Vivid(sums) => {
                for sum in sums {
                    let first = from.word()?;
                    *sum = IVec4::new(first as i32, from.word()? as i32, from.word()? as i32, (first >> 32) as i32);
                }
            }
        }
        Ok(accumulator)
    }
}
