//! A view in which a pixel is as wide as a tile, or wider. Its edges are rounded to whole cells, so that
//! it comes from whole counts, which are the same whether the board was played or follows from a law.

use std::ops::Range;

use glam::{DVec2, I64Vec2, Vec3A, Vec4};

use super::Camera;
use crate::board::{CountGrid, TILE_CELLS};
use crate::geometry::Lattice;

/// A box of hexagons is no rectangle, so a view of those is never far.
pub fn is_far(camera: Camera) -> bool {
    camera.scale * TILE_CELLS as f64 <= 1.0 && camera.lattice == Lattice::Square
}

/// A box for each pixel of some whole rows.
pub fn pixel_grid(camera: Camera, rows: Range<u32>, players: usize) -> CountGrid {
    let corner = |x: u32, y: u32| (camera.point_at(DVec2::new(x.into(), y.into())) + 0.5).round().as_i64vec2();
    let xs = (0..=camera.size.x).map(|x| corner(x, 0).x).collect();
    let ys = (rows.start..=rows.end).rev().map(|y| corner(0, y).y).collect();
    CountGrid::new(xs, ys, players)
}

/// For each pixel from the top row down, what its pieces add to the background's color, and their coverage.
pub fn sums<'a>(grid: &'a CountGrid, colors: &[Vec3A]) -> impl Iterator<Item = Vec4> + use<'a> {
    let tints: Vec<_> = colors[1..].iter().map(|&color| (color - colors[0]).extend(1.0)).collect();
    let size = grid.boxes().size();
    let pixels = (0..size.y).rev().flat_map(move |y| (0..size.x).map(move |x| I64Vec2::new(x, y)));
    pixels.map(move |at| {
        let cells = grid.cells_at(at).size().as_vec2().element_product();
        tints.iter().zip(grid.at(at)).map(|(&tint, &pieces)| tint * (pieces as i64 as f32 / cells)).sum()
    })
}
