//! The light that a board's pieces give to each pixel of a flat view.

use std::ops::Range;

use glam::{IVec3, IVec4, Vec4};

use super::far::{self, is_far};
use super::mixer::Mixer;
use super::{Camera, Pixels, hexagons, squares, srgb};
use crate::board::Board;
use crate::game::Color;
use crate::geometry::Lattice;

/// A pixel's difference from the background, so that empty cells and missing tiles cost nothing.
/// Light is in fixed point, so that tiles may be added in any order.
pub type Light = IVec3;
const FULL_LIGHT: f32 = (1 << 30) as f32;

pub fn encode(light: &[Light], background: Color) -> Pixels {
    srgb::over_background(light.iter().map(|light| (light.as_vec3a() / FULL_LIGHT).extend(0.0)), background)
}

/// The light of each pixel of some whole rows.
pub fn of_rows(board: &Board, camera: Camera, mixer: &Mixer, rows: Range<u32>) -> Vec<Light> {
    if is_far(camera) {
        return of_means(far::means_of_rows(board, camera, mixer, rows));
    }
    let mut light = vec![Light::ZERO; camera.size.x as usize * rows.len()];
    add(board, camera, mixer, rows.start, &mut light);
    light
}

/// The light of each pixel of a far view.
pub fn of_means(means: impl IntoIterator<Item = Vec4>) -> Vec<Light> {
    means.into_iter().map(|mean| (mean * FULL_LIGHT).truncate().as_ivec3()).collect()
}

/// Adds a board's pieces to the whole rows of a picture from `top` on.
pub fn add(board: &Board, camera: Camera, mixer: &Mixer, top: u32, light: &mut [Light]) {
    let rows = top..top + (light.len() / camera.size.x as usize) as u32;
    visit_pixels(board, camera, mixer, rows, |pixel, sum| {
        light[pixel] = light[pixel].wrapping_add(sum.truncate().as_ivec3());
    });
}

/// For each pixel of some whole rows, the pieces' premultiplied color in `xyz` and their coverage in `w`.
pub fn with_coverage(board: &Board, camera: Camera, mixer: &Mixer, rows: Range<u32>) -> Vec<Vec4> {
    if is_far(camera) {
        return far::means_of_rows(board, camera, mixer, rows);
    }
    let mut totals = vec![IVec4::ZERO; camera.size.x as usize * rows.len()];
    add_with_coverage(board, camera, mixer, rows.start, &mut totals);
    totals.into_iter().map(from_fixed_point).collect()
}

/// Adds a board's pieces, with their coverage, to the whole rows of a picture from `top` on.
pub fn add_with_coverage(board: &Board, camera: Camera, mixer: &Mixer, top: u32, totals: &mut [IVec4]) {
    let rows = top..top + (totals.len() / camera.size.x as usize) as u32;
    visit_pixels(board, camera, mixer, rows, |pixel, sum| totals[pixel] = totals[pixel].wrapping_add(sum.as_ivec4()));
}

pub fn from_fixed_point(total: IVec4) -> Vec4 {
    total.as_vec4() / FULL_LIGHT
}

/// Calls `add` with a pixel's index in `rows` and a part of that pixel's sum, in fixed point.
fn visit_pixels(board: &Board, camera: Camera, mixer: &Mixer, rows: Range<u32>, add: impl FnMut(usize, Vec4)) {
    let mixer = mixer.scaled(FULL_LIGHT);
    match camera.lattice {
        Lattice::Square => squares::visit_pixels(board, camera, &mixer, rows, add),
        Lattice::Hex => hexagons::visit_pixels(board, camera, &mixer, rows, add),
    }
}
