//! What the drawing passes share: the frame's uniforms, the chess figures, the weave and the render pipelines.

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use wgpu::BindingResource;

use super::Gpu;
use super::pipeline::{self, PassKind, Variant};
use super::recorder::{Bindings, PassRecorder};
use super::resource::{buffer, texture, write_texels};
use super::weave_layer::{WeaveLayer, WeavePlacement};
use crate::game::MAX_PLAYERS;
use crate::picture::Palette;
use crate::picture::figures::FIELD_SIDE;
use crate::picture::glyph::Glyph;
use crate::picture::mosaic::TexelFormat;

/// The twin of `Uniforms` in frame.wgsl, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    pub origin: IVec2,
    pub blocks: IVec2,
    pub corner: Vec2,
    pub target_size: Vec2,
    pub pixels_per_block: f32,
    pub blocks_per_pixel: f32,
    pub level: u32,
    pub players: u32,
    pub in_mosaic: UVec2,
    pub tiles: u32,
    pub bold: u32,
    pub roundness: f32,
    pub figures: f32,
    pub texel_format: u32,
    pub scale: f32,
    pub weave: WeavePlacement,
    pub colors: [[f32; 4]; MAX_PLAYERS + 1],
}

pub struct SharedResources {
    uniforms: wgpu::Buffer,
    figures: wgpu::TextureView,
    sampler: wgpu::Sampler,
    pub weave: WeaveLayer,
    /// Each pipeline is built when it is first needed.
    pipelines: RefCell<FxHashMap<(PassKind, Variant, wgpu::TextureFormat), wgpu::RenderPipeline>>,
}

impl SharedResources {
    pub fn new(gpu: &Gpu) -> SharedResources {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let filter = wgpu::FilterMode::Linear;
        let bilinear = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        SharedResources {
            figures: figures(gpu),
            uniforms: buffer(gpu, "frame", size_of::<Uniforms>() as u64, usage),
            sampler: gpu.device.create_sampler(&bilinear),
            weave: WeaveLayer::new(gpu),
            pipelines: RefCell::default(),
        }
    }

    /// Begins a pass that is ready to draw. `bindings` are the pass's own, beside the shared ones.
    pub fn begin_pass<'r>(
        &self,
        recorder: &'r mut PassRecorder,
        kind: PassKind,
        variant: Variant,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        bindings: &Bindings,
    ) -> wgpu::RenderPass<'r> {
        let format = target.texture().format();
        let build = || pipeline::render(recorder.gpu, kind, &variant.constants(), format);
        let pipeline = self.pipelines.borrow_mut().entry((kind, variant, format)).or_insert_with(build).clone();
        let group = recorder.bind_group(&pipeline.get_bind_group_layout(0), &[&self.bindings(kind), bindings].concat());
        let mut pass = recorder.begin_render(kind.into(), target, load);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass
    }

    /// Uniforms with the colors and the weave. The fields about the camera and blocks are zero.
    pub fn look_uniforms(&self, palette: &Palette, format: TexelFormat) -> Uniforms {
        let mut colors = [[0.0; 4]; MAX_PLAYERS + 1];
        for (slot, color) in colors.iter_mut().zip(palette.mixing_colors(format == TexelFormat::Vivid)) {
            *slot = color.extend(0.0).into();
        }
        for ([.., figure], player) in colors[1..].iter_mut().zip(&palette.players) {
            *figure = f32::from(player.glyph as u8);
        }
        Uniforms {
            players: palette.players.len() as u32,
            texel_format: format as u32,
            weave: self.weave.placement,
            colors,
            ..Uniforms::zeroed()
        }
    }

    /// Sets the uniforms for everything in the next submission.
    pub fn write(&self, gpu: &Gpu, uniforms: &Uniforms) {
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
    }

    pub fn frame(&self) -> (u32, BindingResource<'_>) {
        (0, self.uniforms.as_entire_binding())
    }

    /// The bindings of look.wgsl that a kind of pass uses. A pipeline's layout has no others.
    fn bindings(&self, kind: PassKind) -> Vec<(u32, BindingResource<'_>)> {
        let figures = (1, BindingResource::TextureView(&self.figures));
        let sampler = (2, BindingResource::Sampler(&self.sampler));
        let weave = (6, BindingResource::TextureView(&self.weave.texture));
        match kind {
            PassKind::Gather => vec![self.frame(), figures, sampler, weave],
            PassKind::SplatTriangles | PassKind::SplatQuads => vec![self.frame()],
            PassKind::SplatFigures => vec![self.frame(), figures, sampler],
            PassKind::Resolve | PassKind::Unroll => vec![self.frame(), sampler, weave],
            PassKind::Copy => vec![],
        }
    }
}

/// The figures' distance fields, side by side.
fn figures(gpu: &Gpu) -> wgpu::TextureView {
    let size = UVec2::new(FIELD_SIDE * Glyph::ALL.len() as u32, FIELD_SIDE);
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let figures = texture(gpu, "figures", size, wgpu::TextureFormat::R8Unorm, usage);
    // `figure_distance` in look.wgsl undoes this.
    let encode = |distance: f32| ((0.5 + 2.0 * distance) * 255.0).round() as u8;
    for glyph in Glyph::ALL {
        let field: Vec<_> = glyph.distance_field(FIELD_SIDE).map(encode).collect();
        let corner = UVec2::new(glyph as u32 * FIELD_SIDE, 0);
        write_texels(gpu, &figures, corner, UVec2::splat(FIELD_SIDE), &field);
    }
    figures
}
