//! A *far* view, in which a pixel is at least as wide as a tile. The pixels' edges are rounded to whole cells, so the
//! picture comes from whole counts, which are the same whether the board was played or follows from a law.

use std::ops::Range;

use glam::{DVec2, I64Vec2, Vec4};

use super::Camera;
use super::mixer::Mixer;
use crate::board::{Board, CountGrid, TILE_CELLS};
use crate::geometry::{Lattice, Region};

pub fn is_far(camera: Camera) -> bool {
    camera.scale * TILE_CELLS as f64 <= 1.0
}

/// Empty grids with a box for each pixel of some whole rows, from the top down. A grid has at most `most_rows`.
///
/// On hexagons a box is a rhombus with the pixel's area and middle. Each row of those is shifted, so it has its own grid.
pub fn pixel_grids(
    camera: Camera,
    rows: Range<u32>,
    most_rows: u32,
    players: usize,
) -> impl Iterator<Item = CountGrid> {
    let rows_in_grid = if camera.lattice == Lattice::Hex { 1 } else { most_rows };
    let edge = move |x: u32, y: f64| (camera.point_at(DVec2::new(x.into(), y)) + 0.5).round().as_i64vec2();
    rows.clone().step_by(rows_in_grid as usize).map(move |top| {
        let xs = (0..=camera.size.x).map(|x| edge(x, f64::from(top) + 0.5).x).collect();
        let ys = (top..=rows.end.min(top + rows_in_grid)).rev().map(|y| edge(0, y.into()).y).collect();
        CountGrid::new(xs, ys, players)
    })
}

/// The [`means`] of a board's pieces in some whole rows.
pub fn means_of_rows(board: &Board, camera: Camera, mixer: &Mixer, rows: Range<u32>) -> Vec<Vec4> {
    let mut all = Vec::with_capacity(camera.size.x as usize * rows.len());
    for mut grid in pixel_grids(camera, rows, camera.size.y, board.players()) {
        board.count(Region::EVERYWHERE, &mut grid);
        all.extend(means(&grid, mixer));
    }
    all
}

/// Each pixel's sum divided by its cells, from the top row down.
pub fn means(grid: &CountGrid, mixer: &Mixer) -> impl Iterator<Item = Vec4> {
    let size = grid.boxes().size();
    let pixels = (0..size.y).rev().flat_map(move |y| (0..size.x).map(move |x| I64Vec2::new(x, y)));
    pixels.map(|pixel| {
        let cells = grid.cells_at(pixel).size().as_vec2().element_product();
        mixer.mix(grid.at(pixel).iter().map(|&pieces| pieces as i64 as f32 / cells))
    })
}
