//! What the windows around one ring show, and the territories that they make up.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::texture::{Sight, Texture, WindowGrid};

/// Each ring is sampled in the middle of every degree.
pub const DEGREES: usize = 360;
/// A territory is at least this many degrees wide.
const NARROWEST_TERRITORY: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Territory {
    /// Counter-clockwise from the positive x axis. It may run on past 360.
    pub from_degree: usize,
    pub degrees: usize,
    pub texture: Texture,
}

pub struct SampledRing {
    /// One for each degree.
    pub sights: Vec<Sight>,
}

impl SampledRing {
    pub fn new(grid: &mut WindowGrid, radius: i64) -> SampledRing {
        let point = |degree: usize| {
            let direction = DVec2::from_angle((degree as f64 + 0.5).to_radians());
            let on_unit_square = direction / direction.abs().max_element();
            (on_unit_square * radius as f64).round().as_i64vec2()
        };
        let mut sights: Vec<_> = (0..DEGREES).map(|degree| grid.at(point(degree))).collect();
        // As far as a window and a half reach.
        let near = (1.5 * grid.width() as f64 / radius as f64).to_degrees().ceil() as usize;
        for degree in 0..DEGREES {
            let mut around = DEGREES + degree - near..=DEGREES + degree + near;
            let is_periodic = |other: usize| sights[other % DEGREES].texture().is_some();
            if sights[degree] == Sight::Irregular && around.any(is_periodic) {
                sights[degree] = Sight::Seam;
            }
        }
        SampledRing { sights }
    }

    /// Its stretches with one texture. Stripes, seams and slivers within such a stretch do not end it.
    pub fn territories(&self) -> Vec<Territory> {
        let clear: Vec<_> = (0..DEGREES).filter(|&degree| !self.sights[degree].is_border()).collect();
        let wide_enough = self.stretches(clear).into_iter().filter(|stretch| stretch.len() >= NARROWEST_TERRITORY);
        let territory = |stretch: Vec<usize>| {
            let from_degree = stretch[0];
            let last_degree = stretch[stretch.len() - 1];
            let texture = self.sights[from_degree].texture()?.clone();
            Some(Territory { from_degree, degrees: (DEGREES + last_degree - from_degree) % DEGREES + 1, texture })
        };
        self.stretches(wide_enough.flatten().collect()).into_iter().filter_map(territory).collect()
    }

    /// Groups degrees, which go once round the ring, where they show the same.
    fn stretches(&self, mut degrees: Vec<usize>) -> Vec<Vec<usize>> {
        let alike = |&a: &usize, &b: &usize| self.sights[a] == self.sights[b];
        // Start at a border, so that no stretch is cut in two at 0°.
        let border = degrees.iter().position(|degree| !alike(degree, &degrees[degrees.len() - 1]));
        match border {
            Some(border) => degrees.rotate_left(border),
            None => degrees.sort_unstable(),
        }
        degrees.chunk_by(alike).map(<[usize]>::to_vec).collect()
    }
}
