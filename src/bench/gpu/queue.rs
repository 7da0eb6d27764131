//! A real device as the queue whose frames are timed.

use futures_channel::oneshot;
use glam::UVec2;
use web_time::Instant;

use super::runner::Runner;
use crate::bench::batches::{self, FrameQueue, Pace};
use crate::bench::timings::{FramePasses, Timings};
use crate::gpu::{self, Drawn, Offscreen, PassRecorder, Timer};

/// Submits the frame at a phase from 0 to 1, and returns the renderer's account of it, if the renderer drew it.
type DrawFrame<'a> = &'a mut dyn FnMut(&mut Offscreen, f64) -> anyhow::Result<Option<Drawn>>;

struct DeviceQueue<'a, 'b> {
    runner: &'a mut Runner<'b>,
    draw: DrawFrame<'a>,
    clock: Instant,
    last_drawn: Option<Drawn>,
}

impl FrameQueue for DeviceQueue<'_, '_> {
    fn now_ms(&self) -> f64 {
        self.clock.elapsed().as_secs_f64() * 1e3
    }

    fn submit(&mut self, phase: f64) -> anyhow::Result<()> {
        self.last_drawn = (self.draw)(&mut self.runner.screen, phase)?;
        self.runner.screen.renderer.timer.iter_mut().for_each(Timer::end_frame);
        Ok(())
    }

    async fn wait(&mut self) -> anyhow::Result<()> {
        self.runner.wait().await
    }

    async fn timestamps(&mut self) -> anyhow::Result<Vec<FramePasses>> {
        let Some(timer) = &mut self.runner.screen.renderer.timer else { return Ok(Vec::new()) };
        timer.read(&self.runner.gpu).await
    }

    async fn show(&mut self, phase: f64, timings: &Timings) -> anyhow::Result<()> {
        self.runner.progress.advance(phase, timings);
        self.runner.show().await
    }
}

impl Runner<'_> {
    /// Times the frames that `draw` submits.
    pub async fn time_frames(&mut self, pace: Pace, draw: DrawFrame<'_>) -> anyhow::Result<Timings> {
        let round_trip_ms = self.round_trip_ms;
        self.screen.renderer.timer = Timer::new(&self.gpu);
        let mut queue = DeviceQueue { runner: self, draw, clock: Instant::now(), last_drawn: None };
        let mut timings = batches::time_path(&mut queue, pace, round_trip_ms).await?;
        timings.splats = queue.last_drawn.and_then(|drawn| drawn.splats?.get());
        self.screen.renderer.timer = None;
        Ok(timings)
    }

    /// Measures how long it takes to clear one pixel and to hear of it.
    pub async fn measure_round_trip(&mut self) -> anyhow::Result<f64> {
        let gpu = self.gpu.clone();
        let pixel = gpu::canvas(&gpu, UVec2::ONE, wgpu::TextureFormat::Rgba8Unorm);
        let mut clear = |_: &mut Offscreen, _| {
            let mut recorder = PassRecorder::new(&gpu, None);
            recorder.begin_render("clear", &pixel, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
            recorder.submit();
            Ok(None)
        };
        let mut queue = DeviceQueue { runner: self, draw: &mut clear, clock: Instant::now(), last_drawn: None };
        batches::round_trip_ms(&mut queue).await
    }

    /// Waits until the device has done all that it was given, also in a browser.
    pub async fn wait(&self) -> anyhow::Result<()> {
        let (sender, done) = oneshot::channel();
        self.gpu.queue.on_submitted_work_done(move || _ = sender.send(()));
        self.gpu.finish()?;
        Ok(done.await?)
    }
}
