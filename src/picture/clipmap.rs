//! The mosaics that the unrolled view and the overview sample.

use glam::{DVec2, I64Vec2};

use super::mosaic::{CpuShader, ShadeCache, ShadeParams, TexelFormat};
use super::unrolled::{UnrolledView, Unrolling};
use super::{Look, Palette};
use crate::board::Board;
use crate::geometry::Region;

/// The least radius of a clipmap. With it, the largest board has fewer than [`MOST_LAYERS`] layers.
const LEAST_RADIUS: u32 = 64;
/// The most layers of a clipmap. unroll.wgsl has the same constant.
pub const MOST_LAYERS: usize = 32;
/// A layer's edges are multiples of this many blocks, so that a small pan leaves the layer as it is.
const EDGE_STEP_LEVEL: u32 = 6;

/// A rectangle of blocks of 2^`level` cells a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    pub level: u32,
    pub blocks: Region,
}

impl Layer {
    /// A texel for each block, from the bottom row up.
    pub fn shade(self, board: &Board, palette: &Palette) -> Vec<u32> {
        let params =
            ShadeParams { level: self.level, format: texel_format(palette), bold: false, palette: palette.clone() };
        CpuShader::new(params).shade(board, self.blocks, &mut ShadeCache::default())
    }

    /// The index of the texel for a cell, or of the nearest one if the layer does not have that cell.
    pub fn index_of(self, cell: I64Vec2) -> usize {
        let block = (cell >> self.level).clamp(self.blocks.min, self.blocks.max - 1) - self.blocks.min;
        (block.y * self.blocks.size().x + block.x) as usize
    }
}

pub fn texel_format(palette: &Palette) -> TexelFormat {
    // A mixed texel has the background in it.
    if palette.look == Look::Mix && !palette.is_transparent { TexelFormat::Mixed } else { TexelFormat::Vivid }
}

/// A layer for each doubling of the rings in an unrolled view, with just the blocks that the view needs of it.
pub struct Clipmap {
    /// The blocks from the center to the outermost ring that a layer is used for.
    pub radius: u32,
    /// The layers, of consecutive levels from the lowest up.
    pub layers: Vec<Layer>,
}

impl Clipmap {
    /// The clipmap whose blocks are about as wide as pixels, or a coarser one if that has over `most_texels`.
    pub fn of(unrolling: Unrolling, view: UnrolledView, most_texels: u64) -> Clipmap {
        let wanted = (f64::from(view.whole.x) / unrolling.circumference()).ceil() as u32;
        let mut clipmap = Clipmap::with_radius(unrolling, view, wanted.next_power_of_two().max(LEAST_RADIUS));
        while clipmap.radius > LEAST_RADIUS && clipmap.texels() > most_texels {
            clipmap = Clipmap::with_radius(unrolling, view, clipmap.radius / 2);
        }
        clipmap
    }

    fn with_radius(unrolling: Unrolling, view: UnrolledView, radius: u32) -> Clipmap {
        let [outermost, innermost] = [view.corner.y, view.corner.y + view.size.y].map(|y| unrolling.ring_at(y.into()));
        let directions = unrolling.directions_between(view.corner.x, view.corner.x + view.size.x);
        let layer = |level: u32| {
            let reach = f64::from(radius) * f64::from(level).exp2();
            let first_ring = if level == 0 { innermost } else { innermost.max(reach / 2.0 - 0.5) };
            let rings = [first_ring, outermost.min(reach)];
            let points = directions.iter().flat_map(|&direction| rings.map(|ring| direction * ring));
            let [min, max] = [DVec2::min, DVec2::max].map(|pick| points.clone().reduce(pick).unwrap_or_default());
            let needed = Region::around(min.round().as_i64vec2() >> level, max.round().as_i64vec2() >> level).grown(1);
            let blocks = needed.in_blocks_of(1 << EDGE_STEP_LEVEL).in_cells(EDGE_STEP_LEVEL);
            Layer { level, blocks: blocks.intersection(Region::NOWHERE.grown(radius.into())) }
        };
        Clipmap { radius, layers: (level_for(innermost, radius)..=level_for(outermost, radius)).map(layer).collect() }
    }

    fn texels(&self) -> u64 {
        self.layers.iter().map(|layer| layer.blocks.area()).sum()
    }

    /// The index of the layer that a ring is sampled from.
    pub fn layer_for(&self, ring: f64) -> usize {
        (level_for(ring, self.radius).saturating_sub(self.layers[0].level) as usize).min(self.layers.len() - 1)
    }
}

fn level_for(ring: f64, radius: u32) -> u32 {
    ((ring + 0.5) / f64::from(radius)).log2().ceil() as u32
}
