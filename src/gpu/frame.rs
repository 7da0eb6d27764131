//! The frame being drawn: what it shows, and where it goes.

use glam::DVec2;

use super::pipeline::{PassKind, Variant};
use super::plan::FrameRequest;
use super::recorder::{Bindings, PassRecorder};
use super::shared::{SharedResources, Uniforms};
use crate::geometry::{Lattice, Region};
use crate::picture::figures::{figure_strength, roundness};
use crate::picture::mosaic::{ShadeParams, TexelFormat};

#[derive(Clone, Copy)]
pub struct FrameInputs<'a> {
    pub shared: &'a SharedResources,
    pub request: &'a FrameRequest<'a>,
    /// The level and the colors of the blocks that the passes work on.
    pub params: &'a ShadeParams,
    pub target: &'a wgpu::TextureView,
}

impl FrameInputs<'_> {
    pub fn blocks(&self) -> Region {
        self.request.blocks(self.params.level)
    }

    /// The scale that decides the pieces' shape, which is 0 where they stay plain cells.
    fn scale_of_shapes(&self) -> f64 {
        if self.request.style.figures && self.params.level == 0 { self.request.camera.scale } else { 0.0 }
    }

    /// The uniforms for passes that work on the region `blocks`.
    pub fn uniforms(&self, blocks: Region) -> Uniforms {
        let ShadeParams { level, format, bold, ref palette } = *self.params;
        let camera = self.request.camera;
        let pixels_per_block = self.request.pixels_per_block(level);
        let corner_in_cells = camera.point_at(DVec2::ZERO) + 0.5;
        let corner = camera.lattice.drawn(corner_in_cells / f64::from(1 << level) - blocks.min.as_dvec2());
        Uniforms {
            origin: blocks.min.as_ivec2(),
            blocks: blocks.size().as_ivec2(),
            corner: corner.as_vec2(),
            target_size: camera.size.as_vec2(),
            pixels_per_block: pixels_per_block as f32,
            blocks_per_pixel: pixels_per_block.recip() as f32,
            level,
            bold: bold.into(),
            scale: camera.scale as f32,
            roundness: roundness(self.scale_of_shapes()),
            figures: figure_strength(self.scale_of_shapes()),
            ..self.shared.look_uniforms(palette, format)
        }
    }

    pub fn clear_to_background(&self) -> wgpu::LoadOp<wgpu::Color> {
        let [r, g, b] = self.params.palette.background.0.map(|byte| f64::from(byte) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
    }

    fn variant(&self, kind: PassKind) -> Variant {
        let camera = self.request.camera;
        let texel_format = self.params.format;
        let is_stand_in = self.params.level < self.request.adaptive_level();
        let taps = match self.request.pixels_per_block(self.params.level) {
            _ if kind != PassKind::Gather || camera.lattice == Lattice::Hex => 0,
            1.0.. => 2,
            0.5.. => 3,
            _ if is_stand_in => 3,
            _ => 0,
        };
        Variant {
            texel_format,
            lattice: camera.lattice,
            is_fading: texel_format == TexelFormat::Vivid && camera.scale > 1.0,
            is_woven: self.shared.weave.is_shown(),
            is_rounded: kind != PassKind::Resolve && roundness(self.scale_of_shapes()) > 0.0,
            taps,
        }
    }

    /// Begins a pass as [`SharedResources::begin_pass`] does, and keeps it to the pixels that the board touches.
    pub fn begin_pass<'r>(
        &self,
        recorder: &'r mut PassRecorder,
        kind: PassKind,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        bindings: &Bindings,
    ) -> wgpu::RenderPass<'r> {
        let mut pass = self.shared.begin_pass(recorder, kind, self.variant(kind), target, load, bindings);
        let pixels = self.request.camera.pixels_over(self.blocks(), self.params.level);
        let [corner, size] = [pixels.min, pixels.size()].map(|pair| pair.as_uvec2());
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass
    }

    /// Submits the pass that gives each pixel of the target its color, from the mosaic or from the splats' sums.
    pub fn draw_target(&self, recorder: &mut PassRecorder, kind: PassKind, source: &wgpu::TextureView) {
        let bindings = [(3, wgpu::BindingResource::TextureView(source))];
        self.begin_pass(recorder, kind, self.target, self.clear_to_background(), &bindings).draw(0..3, 0..1);
        recorder.submit();
    }
}
