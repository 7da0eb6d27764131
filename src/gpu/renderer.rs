//! Draws a board: plans the frame, brings the cache up to date, and hands over to a way of drawing.

use glam::UVec2;

use super::cull::Blocks;
use super::gather::Gather;
use super::mosaic::Mosaic;
use super::recorder::Recorder;
use super::splats::Splats;
use super::tile_cache::fits;
use super::uniforms::{Frame, Shared};
use super::{Gpu, Plan, Timer};
use crate::board::Board;
use crate::picture::{Camera, Draw, Palette, Style};

/// Where a picture goes. All of the view is cleared to the background.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// Its format must not be an sRGB one: the shaders encode.
    pub view: &'a wgpu::TextureView,
    /// The picture's top left pixel.
    pub corner: UVec2,
}

pub struct Renderer {
    pub gpu: Gpu,
    /// Set this to have passes timed.
    pub timer: Option<Timer>,
    shared: Shared,
    /// None on a device without compute shaders.
    compute: Option<(Blocks, Splats)>,
    mosaic: Mosaic,
    gather: Gather,
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Renderer {
        Renderer {
            gpu: gpu.clone(),
            timer: None,
            shared: Shared::new(gpu),
            compute: gpu.limits.compute.then(|| (Blocks::new(gpu), Splats::new(gpu, format))),
            mosaic: Mosaic::new(gpu),
            gather: Gather::new(gpu, format),
        }
    }

    /// The bytes that it holds on the device.
    pub fn memory(&self) -> u64 {
        self.mosaic.memory()
            + self.compute.as_ref().map_or(0, |(blocks, splats)| blocks.cache.memory() + splats.memory())
    }

    /// Builds a whole board on the device without drawing it. False if the device cannot hold it.
    pub fn upload(&mut self, board: &Board) -> bool {
        let cells = board.census().extent();
        let Some((blocks, _)) = self.compute.as_mut().filter(|_| fits(&self.gpu.limits, board, cells)) else {
            return false;
        };
        blocks.cache.cover(&mut Recorder::new(&self.gpu, self.timer.as_mut()), board, cells);
        true
    }

    /// Submits a frame, and says how it was drawn.
    pub fn draw(&mut self, board: &Board, camera: Camera, palette: &Palette, style: Style, target: Target) -> Plan {
        let plan = Plan::new(board, camera, style, &self.gpu.limits);
        let frame = Frame { shared: &self.shared, board, plan: &plan, camera, palette, target };
        let recorder = &mut Recorder::new(&self.gpu, self.timer.as_mut());
        self.mosaic.forget_unless(board);
        match &mut self.compute {
            _ if plan.is_blank => {
                let (view, load) = frame.cleared_target();
                recorder.begin_render("clear", view, load);
            }
            Some((blocks, splats)) if plan.draw != Draw::Gather => splats.draw(recorder, blocks, &frame),
            compute => {
                let held = self.mosaic.update(recorder, compute.as_mut().map(|(blocks, _)| blocks), &frame);
                self.gather.draw(recorder, &frame, &self.mosaic, held);
            }
        }
        recorder.submit();
        plan
    }
}
