//! The frame being drawn: what it shows, and where it goes.

use glam::DVec2;

use super::Plan;
use super::pipeline::{PassKind, Variant};
use super::recorder::{Bindings, PassRecorder};
use super::shared::{SharedResources, Uniforms};
use crate::board::Board;
use crate::geometry::Region;
use crate::picture::mosaic::{ShadeParams, TexelFormat};
use crate::picture::{Camera, Palette};

pub struct FrameInputs<'a> {
    pub shared: &'a SharedResources,
    pub board: &'a Board,
    pub plan: &'a Plan,
    pub camera: Camera,
    pub palette: &'a Palette,
    pub target: &'a wgpu::TextureView,
}

impl FrameInputs<'_> {
    pub fn shade_params(&self) -> ShadeParams {
        let plan = self.plan;
        ShadeParams { level: plan.level, format: self.texel_format(), bold: plan.bold, palette: self.palette.clone() }
    }

    fn texel_format(&self) -> TexelFormat {
        match self.palette.is_vivid_at(self.camera.scale) {
            _ if self.plan.roundness > 0.0 => TexelFormat::CellCode,
            true => TexelFormat::Vivid,
            false => TexelFormat::Mixed,
        }
    }

    pub fn pixels_per_block(&self) -> f64 {
        self.camera.scale * f64::from(1 << self.plan.level)
    }

    pub fn max_splats(&self, blocks: Region) -> u64 {
        blocks.area().min(self.board.census().pieces())
    }

    /// About how much work it is to draw with splats, counted in splats.
    pub fn splat_load(&self) -> u64 {
        const PIXELS_PER_SPLAT: u64 = 16;
        self.max_splats(self.plan.blocks()) + self.camera.size.as_u64vec2().element_product() / PIXELS_PER_SPLAT
    }

    /// The uniforms for passes that work on the region `blocks`.
    pub fn uniforms(&self, blocks: Region) -> Uniforms {
        let FrameInputs { plan, camera, palette, .. } = self;
        let block_cells = f64::from(1 << plan.level);
        let pixels_per_block = self.pixels_per_block();
        let corner_in_cells = camera.point_at(DVec2::ZERO) + 0.5;
        let corner = camera.lattice.drawn(corner_in_cells / block_cells - blocks.min.as_dvec2());
        Uniforms {
            origin: blocks.min.as_ivec2(),
            blocks: blocks.size().as_ivec2(),
            corner: corner.as_vec2(),
            target_size: camera.size.as_vec2(),
            pixels_per_block: pixels_per_block as f32,
            blocks_per_pixel: pixels_per_block.recip() as f32,
            level: plan.level,
            bold: plan.bold.into(),
            scale: camera.scale as f32,
            roundness: plan.roundness,
            figures: plan.figures,
            ..self.shared.look_uniforms(palette, self.texel_format())
        }
    }

    pub fn clear_to_background(&self) -> wgpu::LoadOp<wgpu::Color> {
        let [r, g, b] = self.palette.background.0.map(|byte| f64::from(byte) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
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
        let texel_format = self.texel_format();
        let variant = Variant {
            texel_format,
            lattice: self.camera.lattice,
            is_fading: texel_format == TexelFormat::Vivid && self.camera.scale > 1.0,
            is_woven: self.shared.weave.is_shown(),
        };
        let mut pass = self.shared.begin_pass(recorder, kind, variant, target, load, bindings);
        let pixels = self.camera.pixels_over(self.plan.blocks(), self.plan.level);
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
