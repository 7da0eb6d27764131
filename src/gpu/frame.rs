//! The frame being drawn: what it shows, and where it goes.

use glam::DVec2;

use super::Plan;
use super::pipeline::Variant;
use super::uniforms::{CommonBindings, Uniforms};
use super::weave_layer::WeaveLayer;
use crate::board::Board;
use crate::geometry::Region;
use crate::picture::mosaic::{Recipe, Texels};
use crate::picture::{Camera, Palette};

pub struct FrameInputs<'a> {
    pub common: &'a CommonBindings,
    pub weave: &'a WeaveLayer,
    pub board: &'a Board,
    pub plan: &'a Plan,
    pub camera: Camera,
    pub palette: &'a Palette,
    pub target: &'a wgpu::TextureView,
}

impl FrameInputs<'_> {
    pub fn recipe(&self) -> Recipe {
        let plan = self.plan;
        Recipe { level: plan.level, texels: self.texels(), bold: plan.bold, palette: self.palette.clone() }
    }

    pub fn texels(&self) -> Texels {
        match () {
            () if self.plan.is_shaped() => Texels::Shaped,
            () if self.palette.is_vivid_at(self.camera.scale) => Texels::Vivid,
            () => Texels::Mixed,
        }
    }

    pub fn variant(&self) -> Variant {
        Variant { texels: self.texels(), lattice: self.camera.lattice }
    }

    pub fn pixels_per_block(&self) -> f64 {
        self.camera.scale * f64::from(1 << self.plan.level)
    }

    pub fn most_splats(&self, blocks: Region) -> u64 {
        blocks.area().min(self.board.census().pieces())
    }

    /// About how much work it is to draw with splats, counted in splats.
    pub fn splat_load(&self) -> u64 {
        const PIXELS_PER_SPLAT: u64 = 16;
        self.most_splats(self.plan.blocks()) + self.camera.size.as_u64vec2().element_product() / PIXELS_PER_SPLAT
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
            roundness: plan.roundness,
            figures: plan.figures,
            ..Uniforms::of_look(palette, self.texels(), camera.scale, self.weave)
        }
    }

    pub fn clear_to_background(&self) -> wgpu::LoadOp<wgpu::Color> {
        let [r, g, b] = self.palette.background.0.map(|byte| f64::from(byte) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
    }

    /// Keeps a pass to the pixels that the board touches.
    pub fn clip(&self, pass: &mut wgpu::RenderPass) {
        let pixels = self.camera.pixels_over(self.plan.blocks(), self.plan.level);
        let [corner, size] = [pixels.min, pixels.size()].map(|pair| pair.as_uvec2());
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
    }
}
