//! Draws the unrolled view. The CPU shades the clipmap, and only the levels in which the board has grown.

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
use crate::picture::unrolled::{Clipmap, UnrolledView, Unrolling, texel_format};

/// The atlas has this many levels in a row, and as many rows, which is enough for the largest board.
/// unroll.wgsl has the same constant.
const ATLAS_COLUMNS: u32 = 5;

/// The twin of `Unrolling` in unroll.wgsl.
type UnrollUniforms = [[f32; 4]; 3 + Side::MOST];

/// What the atlas was shaded from.
struct AtlasContents {
    board_version: (u64, u64),
    /// The cells that no later position of the same game changes.
    settled: Region,
    palette: Palette,
    clipmap: Clipmap,
}

pub struct UnrollPass {
    uniforms: wgpu::Buffer,
    /// The clipmap's levels, side by side in one texture.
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
        let affordable_side = (gpu.limits.mosaic_texels(view.size).isqrt() as u32).min(gpu.limits.texture_side);
        let max_radius = (affordable_side / (2 * ATLAS_COLUMNS)).max(64);
        let clipmap = unrolling.clipmap(1 << max_radius.ilog2());
        let atlas = self.update_atlas(gpu, board, palette, clipmap);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms(board, view, unrolling, clipmap)));
        let texel_format = texel_format(palette);
        shared.write(gpu, &shared.look_uniforms(palette, texel_format));

        // The pass samples points of the board, and draws no cell's shape.
        let variant = Variant { texel_format, lattice: Lattice::Square };
        let bindings = [(3, BindingResource::TextureView(&atlas)), (4, self.uniforms.as_entire_binding())];
        let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        shared.begin_pass(recorder, PassKind::Unroll, variant, target, clear, &bindings).draw(0..3, 0..1);
        recorder.submit();
    }

    fn update_atlas(&mut self, gpu: &Gpu, board: &Board, palette: &Palette, clipmap: Clipmap) -> wgpu::TextureView {
        let side = 2 * clipmap.radius;
        let size = UVec2::splat(ATLAS_COLUMNS * side);
        self.atlas.take_if(|atlas| size_of_view(atlas) != size);
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let atlas = self.atlas.get_or_insert_with(|| texture(gpu, "clipmap", size, TextureFormat::R32Uint, usage));

        let board_version = board.version();
        let earlier = self.contents.take().filter(|earlier| {
            let has_only_grown = earlier.board_version.0 == board_version.0 && earlier.board_version <= board_version;
            has_only_grown && earlier.palette == *palette && earlier.clipmap.radius == clipmap.radius
        });
        let is_current = |level: u32| {
            let earlier = earlier.as_ref().filter(|earlier| level < earlier.clipmap.levels);
            let cells = clipmap.blocks().in_cells(level).intersection(board.cell_order().everywhere());
            earlier.is_some_and(|earlier| earlier.board_version == board_version || earlier.settled.holds(cells))
        };
        let stale = (0..clipmap.levels).into_par_iter().filter(|&level| !is_current(level));
        let shaded: Vec<_> = stale.map(|level| (level, clipmap.shade(board, palette, level))).collect();
        for (level, texels) in shaded {
            let corner = UVec2::new(level % ATLAS_COLUMNS, level / ATLAS_COLUMNS) * side;
            write_texels(gpu, atlas, corner, UVec2::splat(side), &texels);
        }
        let settled = board.cell_order().square_within(board.census().settled());
        self.contents = Some(AtlasContents { board_version, settled, palette: palette.clone(), clipmap });
        atlas.clone()
    }
}

fn uniforms(board: &Board, view: UnrolledView, unrolling: Unrolling, clipmap: Clipmap) -> UnrollUniforms {
    let sides = board.cell_order().ring_corners().array_windows();
    let mut uniforms = UnrollUniforms::default();
    uniforms[0] = [view.whole.x, view.whole.y, view.corner.x, view.corner.y].map(|pixels| pixels as f32);
    uniforms[1] =
        [unrolling.octaves as f32, clipmap.radius as f32, clipmap.levels as f32, unrolling.circumference() as f32];
    uniforms[2][0] = sides.len() as f32;
    for (slot, &[[x, y], [end_x, end_y]]) in uniforms[3..].iter_mut().zip(sides) {
        *slot = [x, y, end_x, end_y].map(|coordinate| coordinate as f32);
    }
    uniforms
}
