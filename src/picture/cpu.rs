//! The exact renderer: each pixel comes from all the cells that it covers.

use std::ops::Range;

use rayon::prelude::*;

use super::figures::roundness;
use super::mixer::Mixer;
use super::territory_map::TerritoryMap;
use super::unrolled::UnrolledSampler;
use super::vivid::VividAverage;
use super::weave::WeaveLayout;
use super::{Camera, Palette, Pixels, View, close_up, light, srgb};
use crate::board::Board;

/// A band has about this many pixels, so that memory does not grow with the picture.
const BAND_PIXELS: u32 = 1 << 18;

/// Draws a picture as bands of whole rows, from the top down, on all cores.
pub fn bands<V: Into<View>>(board: &Board, view: V, palette: &Palette) -> impl Iterator<Item = Pixels> + use<V> {
    let renderer = CpuRenderer::new(board, view.into(), palette);
    let size = renderer.view.size();
    let rows = band_rows(size.x, size.y);
    let draw_band = move |top: u32| renderer.draw(top..size.y.min(top + rows));
    let tops: Vec<_> = (0..size.y).step_by(rows as usize).collect();
    let batches: Vec<_> = tops.chunks(rayon::current_num_threads()).map(<[u32]>::to_vec).collect();
    batches.into_iter().flat_map(move |tops| tops.into_par_iter().map(&draw_band).collect::<Vec<_>>())
}

/// Draws a whole picture.
pub fn render(board: &Board, view: impl Into<View>, palette: &Palette) -> Pixels {
    bands(board, view, palette).collect::<Vec<_>>().concat()
}

/// Draws a small picture on this thread alone, for a caller that keeps the other cores busy.
pub fn render_alone(board: &Board, camera: Camera, palette: &Palette) -> Pixels {
    CpuRenderer::new(board, camera.into(), palette).draw(0..camera.size.y)
}

/// What all the bands of one picture share.
struct CpuRenderer {
    board: Board,
    view: View,
    palette: Palette,
    map: TerritoryMap,
    source: LightSource,
}

enum LightSource {
    Flat(Camera),
    Unrolled(UnrolledSampler),
}

impl CpuRenderer {
    fn new(board: &Board, view: View, palette: &Palette) -> CpuRenderer {
        let mut map = TerritoryMap::default();
        if WeaveLayout::of(board, view, palette).is_some() {
            map.update(board);
        }
        let source = match view {
            View::Flat(camera) => LightSource::Flat(camera),
            View::Unrolled(view) => LightSource::Unrolled(UnrolledSampler::new(board, view, palette)),
        };
        CpuRenderer { board: board.clone(), view, palette: palette.clone(), map, source }
    }

    fn draw(&self, rows: Range<u32>) -> Pixels {
        let CpuRenderer { board, palette, map, .. } = self;
        let band = self.view.rows(rows.clone());
        let mut light = match self.source {
            LightSource::Flat(camera) if palette.has_figures && roundness(camera.scale) > 0.0 => {
                return close_up::draw(board, camera.rows(rows), palette);
            }
            LightSource::Flat(camera) if palette.is_vivid_at(camera.scale) => {
                let average = VividAverage::new(palette, camera.scale);
                let sums = light::with_coverage(board, camera, &Mixer::of_vivid(palette, average), rows);
                sums.into_iter().map(|sum| average.light(sum)).collect()
            }
            LightSource::Flat(camera) if palette.is_transparent => {
                light::with_coverage(board, camera, &Mixer::new(palette, false), rows)
            }
            LightSource::Flat(camera) => {
                let light = light::of_rows(board, camera, &Mixer::of_differences(palette), rows);
                return light::encode(&light, palette.background);
            }
            LightSource::Unrolled(ref sampler) => sampler.light(rows, palette),
        };
        if let Some(layout) = WeaveLayout::of(board, band, palette).filter(|_| !map.territories.is_empty()) {
            layout.composite(board, map, band, palette, &mut light);
        }
        if palette.is_transparent {
            srgb::with_alpha(&light, palette.background)
        } else {
            srgb::over_background(light.into_iter(), palette.background)
        }
    }
}

/// How many rows one core should draw at a time.
pub(super) fn band_rows(width: u32, height: u32) -> u32 {
    // Even one core draws several bands, so that a web page has its turn in between.
    let share = height.div_ceil(rayon::current_num_threads().max(8) as u32);
    (BAND_PIXELS / width).min(share).max(16)
}
