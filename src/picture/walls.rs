//! The outlines of a law's walls, as lines over a picture.

use glam::DVec2;
use itertools::Itertools;

use super::Camera;
use super::close_up::inside;
use super::labels::cover;
use crate::board::Census;
use crate::game::Color;
use crate::law::Law;

/// A line's width is this share of the picture's shorter side, and at least [`LEAST_WIDTH`] pixels.
const WIDTH_SHARE: f64 = 1.0 / 600.0;
const LEAST_WIDTH: f64 = 1.5;
/// The strokes of a line, each with its width as a multiple of the top one's. White shows the line on any color.
const STROKES: [(Color, f64); 2] = [(Color::hex(0xffffff), 2.3), (Color::hex(0x006eff), 1.0)];

/// The parts of the walls' edges that a camera shows, from the law's first ring to the last that has settled.
#[derive(Clone)]
pub struct WallOutlines {
    camera: Camera,
    /// The two ends of each line, as points of the board.
    pub lines: Vec<[DVec2; 2]>,
}

impl WallOutlines {
    pub fn new(law: &Law, camera: Camera, census: &Census) -> WallOutlines {
        let rings = [law.formula().from_ring, census.cell_order().place_of(census.settled()).ring];
        let walls = law.walls().filter(|_| rings[0] < rings[1]);
        let edges = walls.flat_map(|wall| {
            let [inner, outer] = rings.map(|ring| wall.ends_on(ring as f64 - 0.5));
            [0, 1].map(|edge| [inner[edge], outer[edge]])
        });
        let in_view = |[from, to]: [DVec2; 2]| {
            let pixels = [from, to].map(|end| camera.pixel_of(end));
            let shares = shares_within(pixels, DVec2::ZERO, camera.size.as_dvec2())?;
            Some(shares.map(|share| from.lerp(to, share)))
        };
        WallOutlines { camera, lines: edges.dedup().filter_map(in_view).collect() }
    }

    /// The two ends of each line, in pixels.
    pub fn pixel_lines(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.lines.iter().map(|ends| ends.map(|end| self.camera.pixel_of(end)))
    }

    /// The color and the width in pixels of each stroke, from the lowest up.
    pub fn strokes(&self) -> [(Color, f64); 2] {
        let width = LEAST_WIDTH.max(f64::from(self.camera.size.min_element()) * WIDTH_SHARE);
        STROKES.map(|(color, factor)| (color, factor * width))
    }

    /// Draws the lines over row `y` of a picture whose pixels have three or four `channels`.
    pub fn cover_row(&self, y: u32, row: &mut [u8], channels: usize) {
        let y = f64::from(y) + 0.5;
        for (color, width) in self.strokes() {
            let reach = width / 2.0 + 1.0;
            for [from, to] in self.pixel_lines() {
                let near = shares_within([from, to], DVec2::new(f64::MIN, y - reach), DVec2::new(f64::MAX, y + reach));
                let Some([a, b]) = near.map(|shares| shares.map(|share| from.lerp(to, share).x)) else { continue };
                let pixels = row.chunks_exact_mut(channels).enumerate().take((a.max(b) + reach).ceil() as usize);
                for (x, pixel) in pixels.skip((a.min(b) - reach) as usize) {
                    let offset = DVec2::new(x as f64 + 0.5, y) - from;
                    let share = (offset.dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
                    let distance = offset.distance((to - from) * share);
                    cover(pixel, color.0.map(f32::from), inside((distance - width / 2.0) as f32));
                }
            }
        }
    }
}

/// The shares of a line's length between which it lies in a rectangle, if it does anywhere.
fn shares_within([from, to]: [DVec2; 2], min: DVec2, max: DVec2) -> Option<[f64; 2]> {
    // Along an axis in which the line does not move, these are infinite, and let all of it pass or none.
    let [at_min, at_max] = [min, max].map(|edge| (edge - from) / (to - from));
    let first = at_min.min(at_max).max_element().max(0.0);
    let last = at_min.max(at_max).min_element().min(1.0);
    (first < last).then_some([first, last])
}
