//! The exact renderer: each pixel is the average, in linear light, of the cells that it covers.

use std::ops::Range;

use glam::{DVec2, Vec3A};
use rayon::prelude::*;

use super::palette::Encoder;
use super::{Camera, Palette, Pixels};
use crate::bits::{for_this_cpu, low_bits};
use crate::board::{Board, LINE_WORDS, TILE_CELLS, Tile};

/// Bands are about this large, so that memory does not grow with the picture.
const BAND_PIXELS: u32 = 1 << 18;

/// Draws a picture as bands of whole rows, from the top down, on all cores.
pub fn bands<'a>(board: &'a Board, camera: Camera, palette: &Palette) -> impl Iterator<Item = Pixels> + use<'a> {
    let colors = palette.linear();
    let threads = rayon::current_num_threads() as u32;
    let rows = (BAND_PIXELS / camera.size.x).min(camera.size.y.div_ceil(threads)).max(16);
    let mut bands = camera.bands(rows);
    let at_once = std::iter::from_fn(move || Some(bands.by_ref().take(threads as usize).collect::<Vec<_>>()));
    at_once
        .take_while(|bands| !bands.is_empty())
        .flat_map(move |bands| bands.into_par_iter().map(|band| draw(board, band, &colors)).collect::<Vec<_>>())
}

/// Draws a whole picture.
pub fn render(board: &Board, camera: Camera, palette: &Palette) -> Pixels {
    bands(board, camera, palette).collect::<Vec<_>>().concat()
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
    /// How much of one of its cells it covers.
    #[inline(always)]
    fn cover(&self, cell: usize) -> f32 {
        let missed = |end: usize, at: usize| if cell == at { self.missed[end] } else { 0.0 };
        1.0 - missed(0, self.cells.start) - missed(1, self.cells.end - 1)
    }
}

/// The spans of `pixels` pixels, the first of which starts `start` cells into a tile.
fn spans(start: f64, scale: f64, pixels: u32, offset: impl Fn(usize) -> usize) -> Vec<Span> {
    let edge = |pixel: usize| (start + pixel as f64 / scale).clamp(0.0, TILE_CELLS as f64);
    let first = (-start * scale).floor() as usize;
    let end = (((TILE_CELLS as f64 - start) * scale).ceil() as usize).min(pixels as usize);
    let span = |pixel: usize| {
        let (low, high) = (edge(pixel), edge(pixel + 1));
        let missed = [(low - low.floor()) as f32, (high.ceil() - high) as f32];
        (low < high).then(|| Span { offset: offset(pixel), cells: low as usize..high.ceil() as usize, missed })
    };
    (first..end).filter_map(span).collect()
}

fn draw(board: &Board, camera: Camera, colors: &[Vec3A]) -> Pixels {
    // Pieces add their difference from the background, so empty cells and missing tiles cost nothing.
    let background = colors[0];
    let cell_area = (camera.scale * camera.scale) as f32;
    let tints: Vec<_> = colors.iter().map(|&color| (color - background) * cell_area).collect();
    let (width, height) = (camera.size.x as usize, camera.size.y as usize);
    let mut light = vec![Vec3A::ZERO; width * height];

    let bottom_left = camera.point_at(DVec2::new(0.0, height as f64)) + 0.5;
    for index in board.tiles_in(camera.cells()) {
        let tile = &board.tiles()[index];
        let start = bottom_left - tile.cells().min.as_dvec2();
        let columns = spans(start.x, camera.scale, camera.size.x, |column| column);
        let rows = spans(start.y, camera.scale, camera.size.y, |row| (height - 1 - row) * width);
        let (along, across) = if tile.is_vertical() { (&rows, &columns) } else { (&columns, &rows) };
        add_tile(tile, along, across, &tints, &mut light);
    }

    let encoder = Encoder::get();
    let mut pixels = vec![[0; 3]; light.len()];
    for (pixel, &light) in pixels.iter_mut().zip(&light) {
        *pixel = (background + light).to_array().map(|light| encoder.byte(light));
    }
    pixels.into_flattened()
}

for_this_cpu! {
    fn add_tile(tile: &Tile, along: &[Span], across: &[Span], tints: &[Vec3A], light: &mut [Vec3A]) {
        let widest = along.iter().map(|span| span.cells.len()).max().unwrap_or(0);
        let counting_pays = widest > tints.len();
        let mut sums = vec![Vec3A::ZERO; along.len()];
        let mut totals = sums.clone();
        let mut summed: &[[u64; LINE_WORDS]] = &[];
        for band in across {
            totals.fill(Vec3A::ZERO);
            for index in band.cells.clone() {
                // In a territory, one line is much like the next.
                if tile.line(index) != summed {
                    summed = tile.line(index);
                    if counting_pays {
                        sum_by_player(summed, along, tints, &mut sums);
                    } else {
                        sum_by_cell(summed, along, tints, &mut sums);
                    }
                }
                let cover = band.cover(index);
                totals.iter_mut().zip(&sums).for_each(|(total, &sum)| *total += sum * cover);
            }
            along.iter().zip(&totals).for_each(|(span, &total)| light[band.offset + span.offset] += total);
        }
    }
}

#[inline(always)]
fn sum_by_cell(line: &[[u64; LINE_WORDS]], spans: &[Span], tints: &[Vec3A], sums: &mut [Vec3A]) {
    for (sum, span) in sums.iter_mut().zip(spans) {
        *sum = Vec3A::ZERO;
        for cell in span.cells.clone() {
            *sum += tints[Tile::code(line, cell)] * span.cover(cell);
        }
    }
}

#[inline(always)]
fn sum_by_player(line: &[[u64; LINE_WORDS]], spans: &[Span], tints: &[Vec3A], sums: &mut [Vec3A]) {
    sums.fill(Vec3A::ZERO);
    for (code, &tint) in tints.iter().enumerate().skip(1) {
        let mut own = [!0; LINE_WORDS];
        for (bit, plane) in line.iter().enumerate() {
            let flip = if code >> bit & 1 == 1 { 0 } else { !0 };
            own.iter_mut().zip(plane).for_each(|(own, plane)| *own &= plane ^ flip);
        }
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
