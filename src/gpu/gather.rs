//! Draws by letting each pixel collect the blocks of the mosaic that lie under it.

use wgpu::{BindingResource, TextureFormat};

use super::frame::FrameInputs;
use super::mosaic::Mosaic;
use super::pipeline::{self, OverTarget};
use super::recorder::PassRecorder;
use crate::geometry::Region;

pub struct Gather(OverTarget);

impl Gather {
    pub fn new(format: TextureFormat) -> Gather {
        Gather(OverTarget::new(pipeline::GATHER, "gather", format))
    }

    /// `blocks` are the ones that the mosaic holds.
    pub fn draw(&mut self, recorder: &mut PassRecorder, frame: &FrameInputs, mosaic: &Mosaic, blocks: Region) {
        frame.common.write(recorder.gpu, &frame.uniforms(blocks));
        let pipeline = self.0.get(recorder.gpu, frame.variant());
        let mut bindings = frame.common.look().to_vec();
        bindings.extend([(3, BindingResource::TextureView(&mosaic.texture)), frame.weave.binding()]);
        let mut pass = recorder.render("gather", frame.target, frame.clear_to_background(), pipeline, &bindings);
        frame.clip(&mut pass);
        pass.draw(0..3, 0..1);
    }
}
