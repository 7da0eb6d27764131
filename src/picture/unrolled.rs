//! The unrolled view: each ring from left to right, and the logarithm of its radius upward.
//!
//! The view samples a [`Clipmap`]. unroll.wgsl has the twins of [`UnrolledSampler::light`] and its steps.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec4};
use rayon::prelude::*;

use super::Palette;
use super::clipmap::{Clipmap, texel_format};
use super::mosaic::TexelFormat;
use super::vivid::VividAverage;
use crate::bisect::first_where;
use crate::board::Board;
use crate::geometry::CellOrder;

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

/// The part of the unrolled picture that fills a window of any size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnrolledZoom {
    /// The window's top left corner and its side, as shares of the whole picture's width and height.
    corner: DVec2,
    side: f64,
}

impl Default for UnrolledZoom {
    fn default() -> UnrolledZoom {
        UnrolledZoom { corner: DVec2::ZERO, side: 1.0 }
    }
}

impl UnrolledZoom {
    /// The shader's `f32` cannot tell the pixels of a picture apart that is magnified much more.
    const MOST_FACTOR: f64 = 256.0;

    pub fn factor(self) -> f64 {
        self.side.recip()
    }

    /// The part after the picture has been dragged by some shares of the window's width and height.
    pub fn panned(self, drag: DVec2) -> UnrolledZoom {
        let corner = (self.corner - drag * self.side).max(DVec2::ZERO).min(DVec2::splat(1.0 - self.side));
        UnrolledZoom { corner, ..self }
    }

    /// The part after a zoom, in which the picture stays put at `anchor`, given in shares of the window.
    pub fn zoomed(self, factor: f64, anchor: DVec2) -> UnrolledZoom {
        let side = (self.side / factor).clamp(Self::MOST_FACTOR.recip(), 1.0);
        UnrolledZoom { corner: self.corner + anchor * self.side, side }.panned(anchor)
    }

    pub fn view(self, size: UVec2) -> UnrolledView {
        let whole = (size.as_dvec2() / self.side).round().as_uvec2();
        let corner = (whole.as_dvec2() * self.corner).round().as_uvec2().min(whole - size);
        UnrolledView { whole, corner, size }
    }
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

    pub fn y_of_ring(self, ring: f64) -> f64 {
        self.size.y * (1.0 - ring.log2() / self.octaves)
    }

    /// A column's angle in degrees, counterclockwise from the x axis. It rises from left to right, and may start below 0.
    pub fn angle_at(self, x: f64) -> f64 {
        let corners = self.cell_order.ring_corners();
        let drawn = |corner: [f64; 2]| self.cell_order.lattice().drawn(corner.into());
        let sides = (corners.len() - 1) as f64 * x / self.size.x;
        let turns = corners.array_windows().enumerate().map(|(side, &[start, end])| {
            let share_passed = (sides - side as f64).clamp(0.0, 1.0);
            drawn(start).angle_to(drawn(start).lerp(drawn(end), share_passed))
        });
        (drawn(corners[0]).to_angle() + turns.sum::<f64>()).to_degrees()
    }

    /// The left edge of the column that has an angle: the inverse of [`Unrolling::angle_at`].
    pub fn x_of_angle(self, degrees: f64) -> f64 {
        first_where(0..self.size.x as u64, |x| self.angle_at(x as f64 + 0.5) >= degrees) as f64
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

    /// The points at which ring 1 begins, turns and ends within the columns from `left` up to `right`.
    pub(super) fn directions_between(self, left: u32, right: u32) -> Vec<DVec2> {
        // The ends keep inside their pixels, since the picture's right edge would count as its left one.
        let [left, right] = [f64::from(left) + 0.1, f64::from(right) - 0.1];
        let sides = self.cell_order.ring_corners().len() - 1;
        let corners = (1..sides).map(|side| self.size.x * side as f64 / sides as f64);
        let turns = corners.filter(|x| (left..right).contains(x));
        turns.chain([left, right]).map(|x| self.direction_at(x)).collect()
    }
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
        const MOST_TEXELS: u64 = 1 << 25;
        let unrolling = Unrolling::of(board, view);
        let clipmap = Clipmap::of(unrolling, view, MOST_TEXELS);
        let texels = clipmap.layers.par_iter().map(|layer| layer.shade(board, palette)).collect();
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
            let average = VividAverage::new(palette, self.unrolling.scale_at(f64::from(row) + 0.5));
            let mut sums = vec![Vec4::ZERO; view.size.x as usize];
            for ring in taps(row).map(|y| self.unrolling.ring_at(y)) {
                let layer = self.clipmap.layer_for(ring);
                for (sum, directions) in sums.iter_mut().zip(directions.chunks(TAPS as usize)) {
                    let texels = directions.iter().map(|&direction| self.texel_at(direction * ring, layer));
                    *sum += texels.map(|texel| format.unpack(texel, average)).sum::<Vec4>();
                }
            }
            let means = sums.into_iter().map(|sum| sum / TAPS.pow(2) as f32);
            light.extend(means.map(|mean| if format == TexelFormat::Vivid { average.light(mean) } else { mean }));
        }
        light
    }

    fn texel_at(&self, point: DVec2, layer: usize) -> u32 {
        self.texels[layer][self.clipmap.layers[layer].index_of((point + 0.5).floor().as_i64vec2())]
    }
}
