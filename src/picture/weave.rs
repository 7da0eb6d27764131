//! The layer of the weave look: each periodic territory filled with its own cells, magnified to a few pixels each.
//!
//! A *texel* of the layer is one magnified cell. A *patch* is a square of texels that one probe decides.

use glam::{DVec2, I64Vec2, UVec2, Vec4};
use rayon::prelude::*;

use super::look::{Look, TRUE_CELLS_SCALE};
use super::periodic::PROBE_LEVEL;
use super::territory_map::{Territory, TerritoryMap};
use super::unrolled::Unrolling;
use super::{Palette, View};
use crate::board::Board;
use crate::geometry::{Lattice, Region};

/// A texel has at least this many pixels a side, and fewer than twice as many.
const TEXEL_PIXELS: f64 = 3.0;
/// From this scale on the weave fades, and the true cells show through.
const FADE_SCALE: f64 = 1.6;

/// A territory is magnified if its mean width holds this many texels, and this many repeats of its texture.
const MIN_TEXELS: i64 = 8;
const MIN_REPEATS: i64 = 2;

/// Which cells each texel stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum WeaveProjection {
    /// A texel is a square of 2^level cells a side, as they are drawn.
    Flat {
        level: u32,
        lattice: Lattice,
    },
    Unrolled(Unrolling),
}

/// How the texels lie in a picture. Texels are counted with y up.
#[derive(Clone, Copy)]
pub struct WeaveLayout {
    pub projection: WeaveProjection,
    pub pixels_per_texel: f64,
    /// The picture's top left corner, in texels.
    pub corner: DVec2,
    /// How much of the weave shows.
    pub strength: f32,
    /// The texels that are in view and on the board.
    pub texels: Region,
}

impl WeaveLayout {
    /// Returns None if no weave shows.
    pub fn of(board: &Board, view: View, palette: &Palette) -> Option<WeaveLayout> {
        let layout = match view {
            _ if palette.look != Look::Weave => return None,
            View::Flat(camera) => {
                let level = (TEXEL_PIXELS / camera.scale).log2().ceil() as u32;
                let cells = (level as f64).exp2();
                let strength = (TRUE_CELLS_SCALE - camera.scale) / (TRUE_CELLS_SCALE - FADE_SCALE);
                let in_texels = |pixel: DVec2| camera.lattice.drawn(camera.point_at(pixel) + 0.5) / cells;
                let on_board = camera.cells().intersection(board.census().extent());
                let texels = if camera.lattice == Lattice::Square || on_board.area() == 0 {
                    on_board.in_blocks_of(1 << level)
                } else {
                    let pixels = camera.pixels_over(on_board, 0);
                    let [a, b] = [pixels.min, pixels.max].map(|pixel| in_texels(pixel.as_dvec2()).floor().as_i64vec2());
                    Region::around(a, b)
                };
                WeaveLayout {
                    projection: WeaveProjection::Flat { level, lattice: camera.lattice },
                    pixels_per_texel: camera.scale * cells,
                    corner: in_texels(DVec2::ZERO),
                    strength: strength.min(1.0) as f32,
                    texels,
                }
            }
            View::Unrolled(view) => {
                let in_pixels = |pixel: UVec2| pixel.as_i64vec2() * I64Vec2::new(1, -1);
                let pixels = Region::around(in_pixels(view.corner), in_pixels(view.corner + view.size));
                WeaveLayout {
                    projection: WeaveProjection::Unrolled(Unrolling::of(board, view)),
                    pixels_per_texel: TEXEL_PIXELS,
                    corner: in_pixels(view.corner).as_dvec2() / TEXEL_PIXELS,
                    strength: 1.0,
                    texels: pixels.in_blocks_of(TEXEL_PIXELS as i64),
                }
            }
        };
        (layout.strength > 0.0 && layout.texels.area() > 0).then_some(layout)
    }

    /// The binary logarithm of a patch's side in texels. A patch is no smaller than a probe.
    fn patch_level(&self) -> u32 {
        if let WeaveProjection::Flat { level, .. } = self.projection { PROBE_LEVEL.saturating_sub(level) } else { 0 }
    }

    /// The cell whose territory a patch shows, unless the true cells are large enough to see there.
    fn cell_of(&self, patch: I64Vec2) -> Option<I64Vec2> {
        match self.projection {
            WeaveProjection::Flat { level, lattice } => {
                let middle = (2 * patch + 1) << (level.max(PROBE_LEVEL) - 1);
                Some(lattice.undrawn(middle.as_dvec2()).as_i64vec2())
            }
            WeaveProjection::Unrolled(unrolling) => {
                let pixel = (patch.as_dvec2() + 0.5) * DVec2::new(TEXEL_PIXELS, -TEXEL_PIXELS);
                (unrolling.scale_at(pixel.y) <= FADE_SCALE).then(|| unrolling.point_at(pixel).round().as_i64vec2())
            }
        }
    }

    /// Whether a territory is drawn wide enough for its magnified texture. One that is not stays vivid as a whole.
    fn has_room(&self, territory: &Territory) -> bool {
        let texel_cells = match self.projection {
            WeaveProjection::Flat { level, .. } => f64::from(level).exp2(),
            WeaveProjection::Unrolled(unrolling) => {
                TEXEL_PIXELS / unrolling.scale_at(0.0) * territory.reach / unrolling.ring_at(0.0)
            }
        };
        territory.width / texel_cells >= MIN_TEXELS.max(MIN_REPEATS * territory.texture.period) as f64
    }

    /// The layer within `region`: 0 for a clear texel, and otherwise its cell's code plus 1.
    /// The map must be up to date with the board.
    pub fn rasterize(&self, board: &Board, map: &TerritoryMap, region: Region) -> ByteGrid {
        let shift = self.patch_level();
        let patches = region.in_blocks_of(1 << shift);
        let numbers = ByteGrid::of(patches, |patch| {
            let number = self.cell_of(patch).map_or(0, |cell| map.number_at(board, cell));
            if map.get(number).is_some_and(|territory| self.has_room(territory)) { number } else { 0 }
        });
        // Rows of hexagons are shifted by half a cell each, and their texels by a whole one every other row.
        let slant = i64::from(board.cell_order().lattice() == Lattice::Hex);
        let code_of = |texel: I64Vec2| {
            let magnified = texel.with_x(texel.x - slant * (texel.y >> 1));
            map.get(numbers.at(texel >> shift)).map_or(0, |territory| territory.texture.code_at(magnified) + 1)
        };
        ByteGrid::of(region, code_of)
    }

    /// Puts the layer over the premultiplied light of a view. The twin of `composite` in look.wgsl.
    pub fn composite(&self, board: &Board, map: &TerritoryMap, view: View, palette: &Palette, light: &mut [Vec4]) {
        let layer = self.rasterize(board, map, self.texels);
        let colors = palette.linear().into_iter().skip(1).map(|color| color.extend(1.0));
        let by_code: Vec<_> = [Vec4::ZERO; 2].into_iter().chain(colors).collect();
        let code_at = |texel: I64Vec2| layer.at(texel.clamp(self.texels.min, self.texels.max - 1));
        let size = view.size().as_i64vec2();
        let on_board = match view {
            View::Flat(camera) => camera.pixels_over(board.census().extent(), 0),
            View::Unrolled(_) => Region { min: I64Vec2::ZERO, max: size },
        };
        for pixel in on_board.points() {
            let bottom_left = DVec2::new(pixel.x as f64, -(pixel.y + 1) as f64);
            let low = self.corner + bottom_left / self.pixels_per_texel;
            let first = low.floor();
            let in_first = ((first + 1.0 - low) * self.pixels_per_texel).min(DVec2::ONE).as_vec2();
            let light = &mut light[(pixel.y * size.x + pixel.x) as usize];
            let under = *light;
            for step in Region::block(I64Vec2::ZERO, 1).points() {
                let share = (in_first - step.as_vec2()).abs().element_product();
                let code = if share > 0.0 { code_at(first.as_i64vec2() + step) } else { 0 };
                if code > 0 {
                    *light += (by_code[usize::from(code)] - under) * share * self.strength;
                }
            }
        }
    }
}

/// A byte for each point of a region, from the bottom row up.
#[derive(Default)]
pub struct ByteGrid {
    pub region: Region,
    pub values: Vec<u8>,
}

impl ByteGrid {
    fn of(region: Region, value: impl Fn(I64Vec2) -> u8 + Sync) -> ByteGrid {
        let mut values = vec![0; region.area() as usize];
        values.par_chunks_mut(region.size().x as usize).with_min_len(16).enumerate().for_each(|(row, values)| {
            for (column, slot) in values.iter_mut().enumerate() {
                *slot = value(region.min + I64Vec2::new(column as i64, row as i64));
            }
        });
        ByteGrid { region, values }
    }

    pub fn at(&self, point: I64Vec2) -> u8 {
        let place = point - self.region.min;
        self.values[(place.y * self.region.size().x + place.x) as usize]
    }
}
