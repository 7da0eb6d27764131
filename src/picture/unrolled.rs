//! The unrolled view: each ring from left to right, and the logarithm of its radius upward.
//!
//! The view samples a [`Clipmap`]. unroll.wgsl has the twins of [`UnrolledSampler::light`] and its steps.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec4};
use rayon::prelude::*;

use super::Palette;
use super::look::{Look, TRUE_CELLS_SCALE};
use super::mosaic::{CpuShader, ShadeCache, ShadeParams, TexelFormat};
use super::vivid::VividAverage;
use crate::board::Board;
use crate::geometry::{CellOrder, Region};

/// A pixel is sampled this many times across, and as many times down.
const TAPS: u32 = 3;

/// A rectangle of an unrolled picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnrolledView {
    /// The size of the whole picture.
    pub whole: UVec2,
    pub corner: UVec2,
    pub size: UVec2,
}

/// Where the pixels of a whole unrolled picture are on a board. The picture's lower edge is ring 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Unrolling {
    cell_order: CellOrder,
    size: DVec2,
    /// The binary logarithm of the upper edge's ring.
    pub octaves: f64,
}

impl Unrolling {
    /// Unrolls a board up to its last settled ring. That radius is not rounded, so a film grows smoothly.
    pub fn of(board: &Board, view: UnrolledView) -> Unrolling {
        let cell_order = board.cell_order();
        let settled = board.census().settled();
        let radius = match cell_order {
            CellOrder::Hilbert => cell_order.radius_within(settled) as f64,
            _ => (settled as f64 / cell_order.area()).sqrt(),
        };
        Unrolling { cell_order, size: view.whole.as_dvec2(), octaves: (radius - 1.0).max(2.0).log2() }
    }

    /// The cells of a ring, divided by the ring's radius.
    pub fn circumference(self) -> f64 {
        2.0 * self.cell_order.area()
    }

    pub fn ring_at(self, y: f64) -> f64 {
        (self.octaves * (1.0 - y / self.size.y)).exp2()
    }

    /// The pixels that a cell gets along its ring.
    pub fn scale_at(self, y: f64) -> f64 {
        self.size.x / (self.circumference() * self.ring_at(y))
    }

    pub fn point_at(self, pixel: DVec2) -> DVec2 {
        self.direction_at(pixel.x) * self.ring_at(pixel.y)
    }

    /// The point of ring 1 in a column. Rings start in the lower right corner on the spiral, and else on the x axis.
    fn direction_at(self, x: f64) -> DVec2 {
        let corners = self.cell_order.ring_corners();
        let count = corners.len() - 1;
        let sides = (count as f64 * x / self.size.x).rem_euclid(count as f64);
        let side = sides as usize % count;
        DVec2::from(corners[side]).lerp(corners[side + 1].into(), sides.fract())
    }

    /// The clipmap whose blocks are about as wide as pixels, if `max_radius` allows that.
    pub fn clipmap(self, max_radius: u32) -> Clipmap {
        let outermost = self.ring_at(0.0) + 0.5;
        let wanted = (self.size.x / self.circumference()).ceil() as u32;
        let radius = wanted.next_power_of_two().max(64).min(max_radius);
        Clipmap { radius, levels: level_for(outermost, radius) + 1 }
    }
}

fn level_for(distance: f64, radius: u32) -> u32 {
    (distance / f64::from(radius)).log2().ceil() as u32
}

/// Nested square mosaics around the center. Each has blocks twice as wide as the one before, and as many of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Clipmap {
    /// The blocks from the center to a mosaic's edge.
    pub radius: u32,
    pub levels: u32,
}

impl Clipmap {
    pub fn blocks(self) -> Region {
        Region::NOWHERE.grown(self.radius.into())
    }

    pub fn shade(self, board: &Board, palette: &Palette, level: u32) -> Vec<u32> {
        let params = ShadeParams { level, format: texel_format(palette), bold: false, palette: palette.clone() };
        CpuShader::new(params).shade(board, self.blocks(), &mut ShadeCache::default())
    }
}

pub fn texel_format(palette: &Palette) -> TexelFormat {
    // A mixed texel has the background in it.
    if palette.look == Look::Mix && !palette.is_transparent { TexelFormat::Mixed } else { TexelFormat::Vivid }
}

/// A board's shaded clipmap, and the view that samples it.
pub struct UnrolledSampler {
    view: UnrolledView,
    unrolling: Unrolling,
    clipmap: Clipmap,
    texels: Vec<Vec<u32>>,
}

impl UnrolledSampler {
    pub fn new(board: &Board, view: UnrolledView, palette: &Palette) -> UnrolledSampler {
        const MAX_RADIUS: u32 = 1024;
        let unrolling = Unrolling::of(board, view);
        let clipmap = unrolling.clipmap(MAX_RADIUS);
        let texels = (0..clipmap.levels).into_par_iter().map(|level| clipmap.shade(board, palette, level)).collect();
        UnrolledSampler { view, unrolling, clipmap, texels }
    }

    /// The premultiplied light of each pixel in some of the view's rows.
    pub fn light(&self, rows: Range<u32>, palette: &Palette) -> Vec<Vec4> {
        let view = self.view;
        let format = texel_format(palette);
        let taps = |pixel: u32| (0..TAPS).map(move |tap| f64::from(pixel) + (f64::from(tap) + 0.5) / f64::from(TAPS));
        let columns = view.corner.x..view.corner.x + view.size.x;
        let directions: Vec<_> = columns.flat_map(taps).map(|x| self.unrolling.direction_at(x)).collect();
        let mut light = Vec::new();
        for row in rows.map(|row| view.corner.y + row) {
            let scale = self.unrolling.scale_at(f64::from(row) + 0.5);
            let average = VividAverage::new(palette, if palette.look == Look::Mix { TRUE_CELLS_SCALE } else { scale });
            let mut sums = vec![Vec4::ZERO; view.size.x as usize];
            for ring in taps(row).map(|y| self.unrolling.ring_at(y)) {
                let level = level_for(ring + 0.5, self.clipmap.radius).min(self.clipmap.levels - 1);
                for (sum, directions) in sums.iter_mut().zip(directions.chunks(TAPS as usize)) {
                    let texels = directions.iter().map(|&direction| self.texel_at(direction * ring, level));
                    *sum += texels.map(|texel| format.unpack(texel, average)).sum::<Vec4>();
                }
            }
            let means = sums.into_iter().map(|sum| sum / TAPS.pow(2) as f32);
            light.extend(means.map(|mean| if format == TexelFormat::Vivid { average.light(mean) } else { mean }));
        }
        light
    }

    fn texel_at(&self, point: DVec2, level: u32) -> u32 {
        let radius = self.clipmap.radius;
        let block = ((point + 0.5) / f64::from(1 << level) + f64::from(radius)).as_uvec2();
        let UVec2 { x, y } = block.min(UVec2::splat(2 * radius - 1));
        self.texels[level as usize][(y * 2 * radius + x) as usize]
    }
}
