//! The exact renderer: each pixel is the average, in linear light, of the cells that it covers.

use std::ops::Range;

use glam::{DVec2, IVec3, Vec3A};
use rayon::prelude::*;

use super::palette::Encoder;
use super::{Camera, Palette, Pixels};
use crate::bits::{for_this_cpu, low_bits};
use crate::board::pattern::{Bits, LINE_WORDS, LINES, Pattern, cells_with, code_at};
use crate::board::{Board, TILE_CELLS};

/// Bands are about this large, so that memory does not grow with the picture.
const BAND_PIXELS: u32 = 1 << 18;

/// A pixel's difference from the background, so that empty cells and missing tiles cost nothing.
/// It is in whole numbers, so that tiles may be added in any order.
pub type Light = IVec3;
const FULL_LIGHT: f32 = (1 << 30) as f32;

/// Draws a picture as bands of whole rows, from the top down, on all cores.
pub fn bands(board: &Board, camera: Camera, palette: &Palette) -> impl Iterator<Item = Pixels> + use<> {
    let (board, colors, rows) = (board.clone(), palette.linear(), band_rows(camera.size.x, camera.size.y));
    let draw = move |top: u32| draw(&board, camera, &colors, top..camera.size.y.min(top + rows));
    let tops: Vec<_> = (0..camera.size.y).step_by(rows as usize).collect();
    let at_once: Vec<_> = tops.chunks(rayon::current_num_threads()).map(<[u32]>::to_vec).collect();
    at_once.into_iter().flat_map(move |tops| tops.into_par_iter().map(&draw).collect::<Vec<_>>())
}

/// Draws a whole picture.
pub fn render(board: &Board, camera: Camera, palette: &Palette) -> Pixels {
    bands(board, camera, palette).collect::<Vec<_>>().concat()
}

/// Draws a small picture on this thread alone, for a caller that keeps the other cores busy.
pub fn render_alone(board: &Board, camera: Camera, palette: &Palette) -> Pixels {
    draw(board, camera, &palette.linear(), 0..camera.size.y)
}

fn draw(board: &Board, camera: Camera, colors: &[Vec3A], rows: Range<u32>) -> Pixels {
    let mut light = vec![Light::ZERO; camera.size.x as usize * rows.len()];
    add_light(board, camera, colors, rows.start, &mut light);
    develop(&light, colors[0])
}

/// How many rows one core should draw at a time.
pub(super) fn band_rows(width: u32, height: u32) -> u32 {
    (BAND_PIXELS / width).min(height.div_ceil(rayon::current_num_threads() as u32)).max(16)
}

pub(super) fn develop(light: &[Light], background: Vec3A) -> Pixels {
    let encoder = Encoder::get();
    let pixel =
        |light: &Light| (background + light.as_vec3a() / FULL_LIGHT).to_array().map(|light| encoder.byte(light));
    light.iter().map(pixel).collect::<Vec<_>>().into_flattened()
}

/// The part of one pixel's width or height that lies within a tile.
struct Span {
    /// Where the pixel's row or column starts in the band.
    offset: usize,
    /// The cells that it touches.
    cells: Range<usize>,
    /// How much of the first and of the last of them it misses.
    missed: [f32; 2],
}

impl Span {
    /// How much of some of its cells it covers.
    #[inline(always)]
    fn cover(&self, cells: Range<usize>) -> f32 {
        let missed = |end: usize, included: bool| if included { self.missed[end] } else { 0.0 };
        cells.len() as f32 - missed(0, cells.start == self.cells.start) - missed(1, cells.end == self.cells.end)
    }
}

/// The spans of some pixels, where pixel 0 starts `start` cells into a tile.
fn spans(start: f64, scale: f64, pixels: Range<usize>, offset: impl Fn(usize) -> usize) -> impl Iterator<Item = Span> {
    let edge = move |pixel: usize| (start + pixel as f64 / scale).clamp(0.0, TILE_CELLS as f64);
    let first = ((-start * scale).floor() as usize).max(pixels.start);
    let end = (((TILE_CELLS as f64 - start) * scale).ceil() as usize).min(pixels.end);
    (first..end).filter_map(move |pixel| {
        let (low, high) = (edge(pixel), edge(pixel + 1));
        let missed = [(low - low.floor()) as f32, (high.ceil() - high) as f32];
        (low < high).then(|| Span { offset: offset(pixel), cells: low as usize..high.ceil() as usize, missed })
    })
}

/// Adds a board's pieces to the whole rows of a picture from `top` on.
pub(super) fn add_light(board: &Board, camera: Camera, colors: &[Vec3A], top: u32, light: &mut [Light]) {
    let cell_light = (camera.scale * camera.scale) as f32 * FULL_LIGHT;
    let tints: Vec<_> = colors.iter().map(|&color| (color - colors[0]) * cell_light).collect();
    let mut sums =
        Sums { by_player: camera.scale * (colors.len() as f64) < 1.0, tints, lines: Vec::new(), row: Vec::new() };

    let (width, height) = (camera.size.x as usize, camera.size.y as usize);
    let end = top + (light.len() / width) as u32;
    let from_bottom = height - end as usize..height - top as usize;
    let bottom_left = camera.point_at(DVec2::new(0.0, height as f64)) + 0.5;
    let (mut columns, mut rows) = (Vec::new(), Vec::new());
    for tile in board.tiles_in(camera.rows(top..end).cells().grown(1)) {
        let start = bottom_left - tile.cells().min.as_dvec2();
        columns.splice(.., spans(start.x, camera.scale, 0..width, |column| column));
        rows.splice(.., spans(start.y, camera.scale, from_bottom.clone(), |row| (from_bottom.end - 1 - row) * width));
        let (along, across) = if tile.is_vertical() { (&rows, &columns) } else { (&columns, &rows) };
        add_tile(tile.pattern, along, across, &mut sums, light);
    }
}

/// How to sum a tile's lines, and room to do it in.
struct Sums {
    /// Counting each player's bits pays where a pixel is wider than there are players.
    by_player: bool,
    /// What a whole cell adds to a pixel, by its code.
    tints: Vec<Vec3A>,
    /// For each distinct line that has been summed, a sum for each span along it.
    lines: Vec<Vec3A>,
    row: Vec<Vec3A>,
}

for_this_cpu! {
    fn add_tile(pattern: &Pattern, along: &[Span], across: &[Span], sums: &mut Sums, light: &mut [Light]) {
        let mut starts = [u32::MAX; LINES];
        sums.lines.clear();
        for band in across {
            sums.row.clear();
            sums.row.resize(along.len(), Vec3A::ZERO);
            let mut index = band.cells.start;
            for equal in pattern.order()[band.cells.clone()].chunk_by(u8::eq) {
                let start = &mut starts[usize::from(equal[0])];
                if *start == u32::MAX {
                    *start = sums.lines.len() as u32;
                    sums.lines.resize(sums.lines.len() + along.len(), Vec3A::ZERO);
                    if sums.by_player {
                        sum_by_player(pattern.line(index), along, &sums.tints, &mut sums.lines[*start as usize..]);
                    } else {
                        sum_by_cell(pattern.line(index), along, &sums.tints, &mut sums.lines[*start as usize..]);
                    }
                }
                let cover = band.cover(index..index + equal.len());
                sums.row.iter_mut().zip(&sums.lines[*start as usize..]).for_each(|(total, &sum)| *total += sum * cover);
                index += equal.len();
            }
            for (span, total) in along.iter().zip(&sums.row) {
                let pixel = &mut light[band.offset + span.offset];
                *pixel = pixel.wrapping_add(total.as_ivec3());
            }
        }
    }
}

#[inline(always)]
fn sum_by_cell(line: &[Bits], spans: &[Span], tints: &[Vec3A], sums: &mut [Vec3A]) {
    for (sum, span) in sums.iter_mut().zip(spans) {
        for cell in span.cells.clone() {
            *sum += tints[code_at(line, cell)] * span.cover(cell..cell + 1);
        }
    }
}

#[inline(always)]
fn sum_by_player(line: &[Bits], spans: &[Span], tints: &[Vec3A], sums: &mut [Vec3A]) {
    for (code, &tint) in tints.iter().enumerate().skip(1) {
        let own = cells_with(line, code);
        if own == [0; LINE_WORDS] {
            continue;
        }
        let mut before = [0; LINE_WORDS];
        (1..LINE_WORDS).for_each(|word| before[word] = before[word - 1] + own[word - 1].count_ones());
        // The pieces before a cell, and on it.
        let at = |cell: usize| {
            let (word, bit) = (cell / 64 % LINE_WORDS, cell % 64);
            (before[word] + (own[word] & low_bits(bit)).count_ones(), (own[word] >> bit & 1) as u32)
        };
        for (sum, span) in sums.iter_mut().zip(spans) {
            let ((before_first, first), (before_last, last)) = (at(span.cells.start), at(span.cells.end - 1));
            let whole = (before_last + last - before_first) as f32;
            *sum += tint * (whole - first as f32 * span.missed[0] - last as f32 * span.missed[1]);
        }
    }
}
