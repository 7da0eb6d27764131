//! Draws the unrolled view. The CPU shades the clipmap, and only the layers that have moved or in which the board has grown.

use glam::UVec2;
use rayon::prelude::*;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use super::pipeline::{PassKind, Variant};
use super::recorder::PassRecorder;
use super::resource::{buffer, size_of_view, texture, texture_bytes, write_texels};
use super::shared::SharedResources;
use crate::board::Board;
use crate::geometry::{Lattice, Region, Side};
use crate::picture::Palette;
use crate::picture::clipmap::{Clipmap, Layer, MOST_LAYERS, texel_format};
use crate::picture::unrolled::{UnrolledView, Unrolling};

/// The atlas's width, which every device allows. A layer's texels run on from row to row.
/// unroll.wgsl has the same constant.
const ATLAS_WIDTH: u32 = 2048;
/// The most texels that are shaded for a view, unless the device affords fewer. More would slow a pan down.
const MOST_TEXELS: u64 = 1 << 24;

/// The twin of `Unrolling` in unroll.wgsl.
type UnrollUniforms = [[f32; 4]; 3 + Side::MOST + 2 * MOST_LAYERS];

/// A layer, and the row of the atlas at which it starts.
type PlacedLayer = (Layer, u32);

/// What the atlas was shaded from.
struct AtlasContents {
    board_version: (u64, u64),
    /// The cells that no later position of the same game changes.
    settled: Region,
    palette: Palette,
    layers: Vec<PlacedLayer>,
}

pub struct UnrollPass {
    uniforms: wgpu::Buffer,
    /// The clipmap's layers, one under the other in one texture.
    atlas: Option<wgpu::TextureView>,
    contents: Option<AtlasContents>,
}

impl UnrollPass {
    pub fn new(gpu: &Gpu) -> UnrollPass {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let uniforms = buffer(gpu, "unrolling", size_of::<UnrollUniforms>() as u64, usage);
        UnrollPass { uniforms, atlas: None, contents: None }
    }

    pub fn memory(&self) -> u64 {
        self.atlas.as_ref().map_or(0, texture_bytes)
    }

    pub fn draw(
        &mut self,
        recorder: &mut PassRecorder,
        shared: &SharedResources,
        board: &Board,
        view: UnrolledView,
        palette: &Palette,
        target: &wgpu::TextureView,
    ) {
        let gpu = recorder.gpu;
        let unrolling = Unrolling::of(board, view);
        // Each layer may leave most of its last row unused.
        let largest_atlas = u64::from(ATLAS_WIDTH) * u64::from(gpu.limits.texture_side - MOST_LAYERS as u32);
        let most_texels = gpu.limits.mosaic_texels(view.size).min(largest_atlas).min(MOST_TEXELS);
        let clipmap = Clipmap::of(unrolling, view, most_texels);
        let layers = placed(&clipmap);
        let uniforms = uniforms(board, view, unrolling, clipmap.radius, &layers);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&uniforms));
        let atlas = self.update_atlas(gpu, board, palette, layers);
        let texel_format = texel_format(palette);
        shared.write(gpu, &shared.look_uniforms(palette, texel_format));

        // The pass samples points of the board, and draws no cell's shape.
        let is_woven = shared.weave.is_shown();
        let variant =
            Variant { texel_format, lattice: Lattice::Square, is_fading: true, is_woven, is_rounded: false, taps: 0 };
        let bindings = [(3, BindingResource::TextureView(&atlas)), (4, self.uniforms.as_entire_binding())];
        let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        shared.begin_pass(recorder, PassKind::Unroll, variant, target, clear, &bindings).draw(0..3, 0..1);
        recorder.submit();
    }

    fn update_atlas(
        &mut self,
        gpu: &Gpu,
        board: &Board,
        palette: &Palette,
        layers: Vec<PlacedLayer>,
    ) -> wgpu::TextureView {
        let rows: u32 = layers.iter().map(|&(layer, _)| rows_of(layer)).sum();
        if self.atlas.take_if(|atlas| size_of_view(atlas).y < rows).is_some() {
            self.contents = None;
        }
        let size = UVec2::new(ATLAS_WIDTH, rows.next_multiple_of(128).min(gpu.limits.texture_side));
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let atlas = self.atlas.get_or_insert_with(|| texture(gpu, "clipmap", size, TextureFormat::Rgba8Unorm, usage));

        let board_version = board.version();
        let earlier = self.contents.take().filter(|earlier| {
            let has_only_grown = earlier.board_version.0 == board_version.0 && earlier.board_version <= board_version;
            has_only_grown && earlier.palette == *palette
        });
        let is_current = |placed @ &(layer, _): &PlacedLayer| {
            let earlier = earlier.as_ref().filter(|earlier| earlier.layers.contains(placed));
            let cells = layer.blocks.in_cells(layer.level).intersection(board.cell_order().everywhere());
            earlier.is_some_and(|earlier| earlier.board_version == board_version || earlier.settled.holds(cells))
        };
        let stale = layers.par_iter().filter(|placed| !is_current(placed));
        let shaded: Vec<_> = stale.map(|&(layer, top)| (layer, top, layer.shade(board, palette))).collect();
        for (layer, top, mut texels) in shaded {
            let size = UVec2::new(ATLAS_WIDTH, rows_of(layer));
            texels.resize(size.element_product() as usize, 0);
            write_texels(gpu, atlas, UVec2::new(0, top), size, &texels);
        }
        let settled = board.cell_order().square_within(board.census().settled());
        self.contents = Some(AtlasContents { board_version, settled, palette: palette.clone(), layers });
        atlas.clone()
    }
}

/// The rows of the atlas that a layer takes.
fn rows_of(layer: Layer) -> u32 {
    layer.blocks.area().div_ceil(ATLAS_WIDTH.into()) as u32
}

fn placed(clipmap: &Clipmap) -> Vec<PlacedLayer> {
    let tops = clipmap.layers.iter().scan(0, |top, &layer| Some(std::mem::replace(top, *top + rows_of(layer))));
    clipmap.layers.iter().copied().zip(tops).collect()
}

fn uniforms(
    board: &Board,
    view: UnrolledView,
    unrolling: Unrolling,
    radius: u32,
    layers: &[PlacedLayer],
) -> UnrollUniforms {
    let sides = board.cell_order().ring_corners().array_windows();
    let mut uniforms: UnrollUniforms = [[0.0; 4]; _];
    uniforms[0] = [view.whole.x, view.whole.y, view.corner.x, view.corner.y].map(|pixels| pixels as f32);
    uniforms[1] = [unrolling.octaves as f32, radius as f32, unrolling.circumference() as f32, sides.len() as f32];
    let levels = [layers[0], layers[layers.len() - 1]].map(|(layer, _)| layer.level as f32);
    uniforms[2] = [levels[0], levels[1], 0.0, 0.0];
    let (side_slots, layer_slots) = uniforms[3..].split_at_mut(Side::MOST);
    for (slot, &[[x, y], [end_x, end_y]]) in side_slots.iter_mut().zip(sides) {
        *slot = [x, y, end_x, end_y].map(|coordinate| coordinate as f32);
    }
    for &(Layer { level, blocks }, top) in layers {
        let slot = 2 * level as usize;
        layer_slots[slot] = [blocks.min.x, blocks.min.y, blocks.size().x, blocks.size().y].map(|blocks| blocks as f32);
        layer_slots[slot + 1][0] = top as f32;
    }
    uniforms
}
