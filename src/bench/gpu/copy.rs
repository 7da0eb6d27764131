//! Times a frame that only copies a picture, which is the least that any frame of its size can cost.

use super::runner::Runner;
use crate::bench::batches::Pace;
use crate::gpu::{self, Offscreen, PassKind, PassRecorder, size_of_view};

impl Runner<'_> {
    /// Times copies of the last frame, and adds them to the earlier ones, since a machine's speed drifts.
    pub async fn time_copies(&mut self, stage: String) -> anyhow::Result<()> {
        let Some(source) = self.screen.canvas.clone() else { return Ok(()) };
        let gpu = self.gpu.clone();
        let format = source.texture().format();
        let target = gpu::canvas(&gpu, size_of_view(&source), format);
        let pipeline = gpu::render_pipeline(&gpu, PassKind::Copy, &[], format);
        let bindings = [(0, wgpu::BindingResource::TextureView(&source))];
        let group = PassRecorder::new(&gpu, None).bind_group(&pipeline.get_bind_group_layout(0), &bindings);
        let mut copy = |screen: &mut Offscreen, _| {
            let mut recorder = PassRecorder::new(&gpu, screen.renderer.timer.as_mut());
            let mut pass = recorder.begin_render("copy", &target, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.draw(0..3, 0..1);
            drop(pass);
            recorder.submit();
            Ok(None)
        };
        // A driver may compile the shader only when it first draws.
        copy(&mut self.screen, 0.0)?;
        self.begin_stage(stage);
        let pace = Pace { seconds: if self.workload.quick { 0.1 } else { 0.3 }, min_frames: 3 };
        let timings = self.time_frames(pace, &mut copy).await?;
        self.copies.append(timings);
        Ok(())
    }
}
