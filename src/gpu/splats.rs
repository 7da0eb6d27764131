//! Draws a splat for each piece or block, and resolves their sums. A list is kept while only the camera moves.

use glam::I64Vec2;
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, LoadOp, TextureFormat, TextureUsages};

use super::frame::FrameInputs;
use super::limits::Limits;
use super::recorder::PassRecorder;
use super::resource::{size_of_view, texture, texture_bytes};
use super::splat_list::{self, Counter, QUADS, Source, SplatCount, SplatList, TRIANGLES, WIDEST_LIST};
use super::{Gpu, pipeline};
use crate::geometry::Region;
use crate::picture::mosaic::Recipe;

/// A splat of up to so many pixels a side is one triangle. Beyond that, its wasted half costs more than a quad.
const LARGEST_TRIANGLE: f64 = 3.0;

/// What the list holds.
struct Listed {
    /// The board's.
    version: (u64, u64),
    recipe: Recipe,
    from_cells: bool,
    blocks: Region,
    count: SplatCount,
}

pub struct Splats {
    list: SplatList,
    /// None after a frame that took several lists.
    listed: Option<Listed>,
    /// Made when first needed.
    splat: FxHashMap<SplatKind, wgpu::RenderPipeline>,
    resolve: pipeline::OverTarget,
    sums: Option<wgpu::TextureView>,
    #[cfg(test)]
    pub(super) lists_filled: usize,
}

impl Splats {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Splats {
        Splats {
            list: SplatList::new(gpu),
            listed: None,
            splat: FxHashMap::default(),
            resolve: pipeline::OverTarget::new(pipeline::SPLAT, "resolve", format),
            sums: None,
            #[cfg(test)]
            lists_filled: 0,
        }
    }

    pub fn memory(&self) -> u64 {
        self.list.splats.buffer.size() + self.sums.as_ref().map_or(0, texture_bytes)
    }

    pub fn draw(&mut self, recorder: &mut PassRecorder, frame: &FrameInputs, source: Source) -> SplatCount {
        let kind = SplatKind::of(frame, &recorder.gpu.limits);
        let sums = self.sums(recorder.gpu, frame, kind.format);
        let (available, from_cells) = match source {
            Source::Mosaic(_, held) => (held, false),
            Source::Cells(on_device) => (on_device.cache.covered_cells(), true),
        };
        let needed = frame.plan.blocks().intersection(available);
        // Splats beyond the view cost almost as much as the others, so the room to pan is small.
        let margin = needed.size().max_element() / 32 + 4;
        let roomy = needed.grown(margin).intersection(available);
        let recipe = frame.recipe();

        let is_usable = |listed: &Listed| {
            let is_same = listed.version == frame.board.version() && listed.recipe == recipe;
            let is_snug = needed.grown(2 * margin).holds(listed.blocks);
            is_same && listed.from_cells == from_cells && listed.blocks.holds(needed) && is_snug
        };
        let count = if let Some(listed) = self.listed.take().filter(is_usable) {
            frame.common.write(recorder.gpu, &frame.uniforms(listed.blocks));
            self.add_list(recorder, frame, kind, &sums, CLEAR);
            self.listed.insert(listed).count.clone()
        } else if fits_one_list(&recorder.gpu.limits, frame, roomy) {
            let count = self.add_parts(recorder, frame, source, &[roomy], kind, &sums);
            let version = frame.board.version();
            self.listed = Some(Listed { version, recipe, from_cells, blocks: roomy, count: count.clone() });
            count
        } else {
            let parts = parts_of(&recorder.gpu.limits, frame, needed);
            self.add_parts(recorder, frame, source, &parts, kind, &sums)
        };

        let sums = (3, BindingResource::TextureView(&sums));
        let bindings = [frame.common.frame(), frame.common.sampler(), sums, frame.weave.binding()];
        let resolve = self.resolve.get(recorder.gpu, kind.variant);
        let mut pass = recorder.render("resolve", frame.target, frame.clear_to_background(), resolve, &bindings);
        frame.clip(&mut pass);
        pass.draw(0..3, 0..1);
        count
    }

    /// Lists and draws each part in a submission of its own.
    fn add_parts(
        &mut self,
        recorder: &mut PassRecorder,
        frame: &FrameInputs,
        source: Source,
        parts: &[Region],
        kind: SplatKind,
        sums: &wgpu::TextureView,
    ) -> SplatCount {
        let mut counter = Counter::new(recorder.gpu, parts.len());
        let mut load = CLEAR;
        for &blocks in parts {
            self.list.fill(recorder, frame, source, blocks);
            counter.add(recorder, &self.list);
            self.add_list(recorder, frame, kind, sums, load);
            recorder.submit();
            load = LoadOp::Load;
        }
        #[cfg(test)]
        {
            self.lists_filled += parts.len();
        }
        counter.total()
    }

    /// The uniforms must be those for the list's blocks.
    fn add_list(
        &mut self,
        recorder: &mut PassRecorder,
        frame: &FrameInputs,
        kind: SplatKind,
        sums: &wgpu::TextureView,
        load: LoadOp<wgpu::Color>,
    ) {
        let pipeline = self.splat.entry(kind).or_insert_with(|| kind.pipeline(recorder.gpu));
        let mut bindings = frame.common.look().to_vec();
        bindings.push((4, self.list.splats.binding()));
        if kind.is_triangle {
            bindings.push((5, self.list.draws.as_entire_binding()));
        }
        let mut pass = recorder.render("splat", sums, load, pipeline, &bindings);
        frame.clip(&mut pass);
        pass.draw_indirect(&self.list.draws, if kind.is_triangle { TRIANGLES } else { QUADS });
    }

    fn sums(&mut self, gpu: &Gpu, frame: &FrameInputs, format: TextureFormat) -> wgpu::TextureView {
        let size = frame.camera.size;
        self.sums.take_if(|sums| size_of_view(sums) != size || sums.texture().format() != format);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        self.sums.get_or_insert_with(|| texture(gpu, "sums", size, format, usage)).clone()
    }
}

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::TRANSPARENT);

fn fits_one_list(limits: &Limits, frame: &FrameInputs, blocks: Region) -> bool {
    blocks.size().max_element() <= WIDEST_LIST && frame.most_splats(blocks) <= splat_list::capacity(limits)
}

/// Squares that each fit a list, and together hold all the pieces of `blocks`. There is at least one.
fn parts_of(limits: &Limits, frame: &FrameInputs, blocks: Region) -> Vec<Region> {
    let side_level = splat_list::capacity(limits).ilog2() / 2;
    let level = frame.plan.level;
    let key_of = |cell: I64Vec2| (cell >> (level + side_level)).to_array();
    // A sparse board leaves most squares empty. None is smaller than a tile.
    let mut keys: Vec<_> = match level {
        0 => frame.board.tiles_in(blocks).map(|tile| key_of(tile.cells().min)).collect(),
        _ => blocks.in_blocks_of(1 << side_level).points().map(|key| key.to_array()).collect(),
    };
    keys.sort_unstable();
    keys.dedup();
    keys.into_iter().map(|key| Region::block(key.into(), side_level).intersection(blocks)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SplatKind {
    /// That of the sums.
    format: TextureFormat,
    variant: pipeline::Variant,
    is_triangle: bool,
}

impl SplatKind {
    fn of(frame: &FrameInputs, limits: &Limits) -> SplatKind {
        // Sums in half floats drift once a pixel holds more than a few splats.
        let is_precise = limits.float32_blending && frame.pixels_per_block() < 0.5;
        SplatKind {
            format: if is_precise { TextureFormat::Rgba32Float } else { TextureFormat::Rgba16Float },
            variant: frame.variant(),
            is_triangle: frame.pixels_per_block() <= LARGEST_TRIANGLE,
        }
    }

    fn pipeline(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let SplatKind { format, variant, is_triangle } = self;
        let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
        let target =
            wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: add, alpha: add }), ..format.into() };
        let (vertex, topology) = if is_triangle {
            ("triangle_corner", wgpu::PrimitiveTopology::TriangleList)
        } else {
            ("quad_corner", wgpu::PrimitiveTopology::TriangleStrip)
        };
        pipeline::Render { source: pipeline::SPLAT, vertex, fragment: "splat", topology, target, variant }.build(gpu)
    }
}
