//! Where a board is sampled: with a window in each degree of some outer rings, whatever shape those have.

use glam::{DVec2, I64Vec2};

use super::territories::{DEGREES, degree_after};
use super::window::{WIDEST_WINDOW, WindowGrid, WindowKind};
use crate::board::Board;
use crate::geometry::{CellOrder, Side};

/// The radius is divided into this many steps, and the sampled rings lie one step apart.
const RADIUS_STEPS: i64 = 32;
/// How many rings are sampled, from the outermost inward.
const SAMPLED_RINGS: usize = 8;
const SMALLEST_WINDOW: i64 = 16;
/// A window may span one part in so many of the settled rings.
const WINDOWS_IN_A_RADIUS: i64 = 6;

/// The windows and the rings that suit a board of some size.
pub struct Sampling {
    cell_order: CellOrder,
    width: i64,
    /// The most rings that a window spans: its width, or twice that where a side of the rings is slanted.
    depth: i64,
    /// The outermost ring whose windows all lie within the settled rings.
    outermost: i64,
}

impl Sampling {
    /// The sampling of a board with so many settled rings, unless that is too small to measure.
    pub fn new(cell_order: CellOrder, rings: i64) -> Option<Sampling> {
        let rings_per_cell = cell_order.ring_of(I64Vec2::ONE);
        let width = WIDEST_WINDOW.min(1 << (rings / WINDOWS_IN_A_RADIUS / rings_per_cell).checked_ilog2()?);
        let depth = width * rings_per_cell;
        (width >= SMALLEST_WINDOW).then_some(Sampling { cell_order, width, depth, outermost: rings - 1 - depth })
    }

    /// Samples the outer rings of a board, from the outermost inward.
    pub fn rings_of(&self, board: &Board) -> Vec<SampledRing> {
        let mut grid = WindowGrid::new(board, self.width);
        let degrees = if self.cell_order.is_bounded() { DEGREES / 4 } else { DEGREES };
        let inward = (1..=RADIUS_STEPS).rev().map(|step| self.outermost * step / RADIUS_STEPS);
        let sample = |ring: i64| {
            let windows = (0..degrees).map(|degree| grid.at(self.cell_in_degree(ring, degree))).collect();
            SampledRing { windows, seam_degrees: self.seam_degrees(ring) }
        };
        inward.take(SAMPLED_RINGS).map(sample).collect()
    }

    /// The most degrees of the outermost ring that count as a border between territories.
    pub fn widest_border(&self) -> usize {
        2 * self.seam_degrees(self.outermost)
    }

    /// The angle of a window and a half, on a ring.
    fn seam_degrees(&self, ring: i64) -> usize {
        (1.5 * self.depth as f64 / ring as f64).to_degrees().ceil() as usize
    }

    /// The cell at which a ring crosses the middle of a degree, as the board is drawn.
    fn cell_in_degree(&self, ring: i64, degree: usize) -> I64Vec2 {
        let direction = self.cell_order.lattice().undrawn(DVec2::from_angle((degree as f64 + 0.5).to_radians()));
        // Rings are convex, so a point's ring is the greatest of its rings in the frames of the sides.
        let ring_in =
            |side: &Side| side.to_frame(1, 0).0 as f64 * direction.x + side.to_frame(0, 1).0 as f64 * direction.y;
        let on_ring_1 = direction / self.cell_order.sides().iter().map(ring_in).fold(0.0, f64::max);
        (on_ring_1 * ring as f64).round().as_i64vec2()
    }
}

/// The windows along one ring.
pub struct SampledRing {
    /// The window in the middle of each degree that the board has.
    pub windows: Vec<WindowKind>,
    /// An irregular window this near to a periodic one is only a seam.
    seam_degrees: usize,
}

impl SampledRing {
    /// Counts the irregular windows that are not seams.
    pub fn irregular_windows(&self) -> usize {
        let degrees = self.windows.len();
        let reach = self.seam_degrees as isize;
        let is_seam = |degree: usize| {
            let mut nearby = (-reach..=reach).filter_map(|offset| degree_after(degree, offset, degrees));
            nearby.any(|other| self.windows[other].texture().is_some())
        };
        (0..degrees).filter(|&degree| self.windows[degree] == WindowKind::Irregular && !is_seam(degree)).count()
    }
}
