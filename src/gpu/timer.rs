//! How long the device takes over its work.

use futures_channel::oneshot;
use web_time::Instant;
use wgpu::BufferUsages;

use super::Gpu;
use super::resource::{buffer, read_back};

/// Times all the work between its start and its stop, on any back end.
pub struct Stopwatch(Instant);

/// Receives the elapsed milliseconds once the device is done. Outside a browser they are there at once.
pub type ElapsedMs = oneshot::Receiver<f64>;

impl Stopwatch {
    /// Starts after waiting for earlier work, which may itself be waiting for the screen.
    pub fn start(gpu: &Gpu) -> anyhow::Result<Stopwatch> {
        gpu.finish()?;
        Ok(Stopwatch(Instant::now()))
    }

    /// Stops when the device has done the work that has been submitted.
    pub fn stop(self, gpu: &Gpu) -> anyhow::Result<ElapsedMs> {
        let (sender, elapsed) = oneshot::channel();
        gpu.queue.on_submitted_work_done(move || _ = sender.send(self.0.elapsed().as_secs_f64() * 1e3));
        gpu.finish()?;
        Ok(elapsed)
    }
}

/// WebGPU allows 4,096 queries in a set.
const MAX_PASSES: u32 = 2048;

/// Times each pass with timestamp queries.
pub struct Timer {
    queries: wgpu::QuerySet,
    /// The names of the passes since the last reading. Pass n has queries 2n and 2n + 1.
    passes: Vec<&'static str>,
    /// The number of `passes` at the end of each frame that has been timed whole.
    frame_ends: Vec<usize>,
}

impl Timer {
    /// Returns None if the adapter has no timestamp queries.
    pub fn new(gpu: &Gpu) -> Option<Timer> {
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("timer"), ty: wgpu::QueryType::Timestamp, count: 2 * MAX_PASSES };
        let supported = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let queries = supported.then(|| gpu.device.create_query_set(&descriptor))?;
        Some(Timer { queries, passes: Vec::new(), frame_ends: Vec::new() })
    }

    /// Returns the first of the two queries for a pass's timestamps, or None if there are too many passes to time.
    pub(super) fn begin(&mut self, pass: &'static str) -> Option<(&wgpu::QuerySet, u32)> {
        let index = self.passes.len() as u32;
        (index < MAX_PASSES).then(|| {
            self.passes.push(pass);
            (&self.queries, 2 * index)
        })
    }

    /// Marks the passes since the last call as one frame, unless the queries have run out.
    pub fn end_frame(&mut self) {
        if self.passes.len() < MAX_PASSES as usize {
            self.frame_ends.push(self.passes.len());
        }
    }

    /// The passes of each frame since the last call, with their starts and ends in milliseconds on the device's clock.
    pub async fn read(&mut self, gpu: &Gpu) -> anyhow::Result<Vec<Vec<(&'static str, [f64; 2])>>> {
        let names = std::mem::take(&mut self.passes);
        let frame_ends = std::mem::take(&mut self.frame_ends);
        let count = 2 * names.len() as u32;
        if count == 0 {
            return Ok(Vec::new());
        }
        let bytes = u64::from(count * wgpu::QUERY_SIZE);
        let resolved = buffer(gpu, "timestamps", bytes, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let readable = buffer(gpu, "timestamps", bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        let bytes = read_back(gpu, &readable).await?;
        let tick_ms = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        let in_ms = |stamps| bytemuck::pod_read_unaligned::<[u64; 2]>(stamps).map(|ticks| ticks as f64 * tick_ms);
        let passes: Vec<_> = names.into_iter().zip(bytes.chunks(16).map(in_ms)).collect();
        let frame_starts = [0].iter().chain(&frame_ends);
        Ok(frame_starts.zip(&frame_ends).map(|(&start, &end)| passes[start..end].to_vec()).collect())
    }
}
