//! Weighs hexagons by the area that they cover of each pixel.
//!
//! Close up, each hexagon gives its true area. Further out, a block of cells is drawn as a *brick*: a rectangle of
//! the same area and middle. Bricks tile the plane as the blocks do. `far.rs` takes over where a pixel is as wide as a tile.

use std::ops::Range;

use glam::{DVec2, I64Vec2, Vec4};

use super::Camera;
use super::mixer::{Mixer, mix_blocks};
use crate::board::pattern::LINES;
use crate::board::{Board, TILE_LEVEL, TilePoint};
use crate::geometry::{HEX_ROW, Lattice, Region};

/// Cells are drawn as hexagons from this many pixels a cell on. look.wgsl has the same constant.
const HEXAGON_SCALE: f64 = 2.0;

/// Calls `add` with the index of a pixel in `rows` and the sum that one block gives to it.
pub fn visit_pixels(board: &Board, camera: Camera, mixer: &Mixer, rows: Range<u32>, mut add: impl FnMut(usize, Vec4)) {
    // A brick is at most half a pixel wide, if cells are that small.
    let level = ((0.5 / camera.scale).log2().floor() as u32).min(TILE_LEVEL);
    let block_cells = f64::from(1 << level);
    let is_close = camera.scale >= HEXAGON_SCALE;
    let shape = if is_close { Lattice::Hex.half_cell() } else { DVec2::new(0.5, HEX_ROW / 2.0) };
    let half = shape * camera.scale * block_cells;
    let band =
        Region { min: I64Vec2::new(0, rows.start.into()), max: I64Vec2::new(camera.size.x.into(), rows.end.into()) };
    // The twin of `share_of` in look.wgsl. `low` is the pixel's corner, from the block's middle.
    let share_of = |low: DVec2| {
        if is_close {
            hexagon_within(low / camera.scale, (low + 1.0) / camera.scale) * camera.scale * camera.scale
        } else {
            ((low + 1.0).min(half) - low.max(-half)).max(DVec2::ZERO).element_product()
        }
    };

    let blocks = camera.rows(rows).cells().in_blocks_of(1 << level).grown(1);
    let mut sums = [Vec4::ZERO; LINES];
    for tile in board.tiles_in(blocks.in_cells(level)) {
        let tile_blocks = Region::block(tile.key, TILE_LEVEL - level);
        if camera.pixels_over(tile_blocks, level).intersection(band).area() == 0 {
            continue;
        }
        let wanted = tile_blocks.intersection(blocks);
        let [first, end] = [wanted.min, wanted.max].map(|block| TilePoint::in_tile(tile.key, block << level));
        let columns = first.bit >> level..end.bit >> level;
        for row in first.line >> level..end.line >> level {
            mix_blocks(mixer, &tile.pattern, level, row, columns.clone(), &mut sums);
            for column in columns.clone().filter(|&column| sums[column].w > 0.0) {
                let (x, y) = if tile.is_vertical() { (row, column) } else { (column, row) };
                let block = tile_blocks.min + I64Vec2::new(x as i64, y as i64);
                let middle = camera.pixel_of((block.as_dvec2() + 0.5) * block_cells - 0.5);
                let mean = sums[column] / (block_cells * block_cells) as f32;
                let touched = Region::around((middle - half).as_i64vec2(), (middle + half).as_i64vec2());
                for pixel in touched.intersection(band).points() {
                    let index = (pixel.y - band.min.y) * band.max.x + pixel.x;
                    add(index as usize, mean * share_of(pixel.as_dvec2() - middle) as f32);
                }
            }
        }
    }
}

/// The area of the hexagon around the origin within a rectangle.
fn hexagon_within(low: DVec2, high: DVec2) -> f64 {
    // The hexagon's top edges start at this height, and fall by as much for each unit of x.
    let slope = Lattice::Hex.half_cell().y;
    // The signed area between the axes and a point. The twin of `hexagon_up_to` in look.wgsl.
    let up_to = |x: f64, y: f64| {
        let width = x.abs().min(0.5);
        let knee = (1.0 - y.abs() / slope).clamp(0.0, width);
        let under_the_edge = slope * (width - knee) * (1.0 - (width + knee) / 2.0);
        (knee * y.abs() + under_the_edge) * x.signum() * y.signum()
    };
    up_to(high.x, high.y) - up_to(low.x, high.y) - up_to(high.x, low.y) + up_to(low.x, low.y)
}
