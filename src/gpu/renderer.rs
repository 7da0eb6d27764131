//! Draws a board: plans the frame, brings the cache up to date, and hands over to a way of drawing.

use glam::UVec2;

use super::cull::Blocks;
use super::gather::Gather;
use super::recorder::Recorder;
use super::splats::Splats;
use super::uniforms::Frame;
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
    blocks: Blocks,
    gather: Gather,
    splats: Splats,
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Renderer {
        Renderer {
            gpu: gpu.clone(),
            timer: None,
            blocks: Blocks::new(gpu),
            gather: Gather::new(gpu, format),
            splats: Splats::new(gpu, format),
        }
    }

    /// Brings the device's copy of the board up to date without drawing it.
    pub fn upload(&mut self, board: &Board) {
        self.blocks.cache.sync(&mut Recorder::new(&self.gpu, self.timer.as_mut()), board, &[]);
    }

    /// Submits a frame, and says how it was drawn.
    pub fn draw(&mut self, board: &Board, camera: Camera, palette: &Palette, style: Style, target: Target) -> Plan {
        let plan = Plan::new(board, camera, style, &self.gpu.limits);
        let frame = Frame { plan: &plan, camera, palette, target };
        let recorder = &mut Recorder::new(&self.gpu, self.timer.as_mut());
        self.blocks.cache.sync(recorder, board, if plan.needs_cells() { &plan.tiles } else { &[] });

        if plan.tiles.is_empty() {
            let (view, load) = frame.cleared_target();
            recorder.begin_render("clear", view, load);
        } else if plan.draw == Draw::Gather {
            self.gather.draw(recorder, &self.blocks, &frame);
        } else {
            self.splats.draw(recorder, &self.blocks, &frame);
        }
        recorder.submit();
        plan
    }
}
