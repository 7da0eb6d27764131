//! A small picture of a whole board, which is quick to draw again as the board grows.

use glam::{DVec2, Vec4};

use super::clipmap::{Layer, texel_format};
use super::mosaic::{CpuShader, ShadeCache, ShadeParams, TexelFormat};
use super::vivid::VividAverage;
use super::{Camera, Palette, Pixels, srgb};
use crate::board::Board;

/// The points of a pixel at which it is sampled.
const TAPS: [[f64; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
/// The cache is emptied when it holds more texels than this.
const MOST_CACHED_TEXELS: usize = 1 << 20;

/// Draws from counts of blocks that are about a pixel wide, and remembers the tiles and pages that it has shaded.
#[derive(Default)]
pub struct Overview {
    /// The parameters with which the cache was shaded.
    params: Option<ShadeParams>,
    cache: ShadeCache,
}

impl Overview {
    /// Draws an opaque picture, without the weave. With `bold`, a block with any piece is drawn as if it were full.
    pub fn draw(&mut self, board: &Board, camera: Camera, palette: &Palette, bold: bool) -> Pixels {
        let level = camera.scale.recip().log2().round() as u32;
        let layer = Layer { level, blocks: camera.cells().in_blocks_of(1 << level) };
        let format = texel_format(palette);
        let params = ShadeParams { level, format, bold, palette: palette.clone() };
        let cached_texels: usize = self.cache.values().map(Vec::len).sum();
        if self.params.as_ref() != Some(&params) || cached_texels > MOST_CACHED_TEXELS {
            *self = Overview { params: Some(params.clone()), cache: ShadeCache::default() };
        }
        let texels = CpuShader::new(params).shade(board, layer.blocks, &mut self.cache);

        let average = VividAverage::new(palette, camera.scale);
        let light_of = |pixel: DVec2| {
            let cells = TAPS.into_iter().map(|tap| camera.cell_at(pixel + DVec2::from(tap)));
            let sum: Vec4 = cells.map(|cell| format.unpack(texels[layer.index_of(cell)], average)).sum();
            let mean = sum / TAPS.len() as f32;
            if format == TexelFormat::Vivid { average.light(mean) } else { mean }
        };
        let pixels = (0..camera.size.y).flat_map(|y| (0..camera.size.x).map(move |x| DVec2::new(x.into(), y.into())));
        srgb::over_background(pixels.map(light_of), palette.background)
    }
}
