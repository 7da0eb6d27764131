//! How long the device takes over its work.

use wgpu::BufferUsages;

use super::Gpu;
use super::resource::{Readback, buffer, read_back};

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

    /// The passes of each frame since the last reading, with their starts and ends in milliseconds on the device's clock.
    pub async fn read(&mut self, gpu: &Gpu) -> anyhow::Result<Vec<Vec<(&'static str, [f64; 2])>>> {
        let frame_ends = std::mem::take(&mut self.frame_ends);
        let Some(readable) = self.resolve(gpu) else { return Ok(Vec::new()) };
        let names = std::mem::take(&mut self.passes);
        let bytes = read_back(gpu, &readable).await?;
        let passes: Vec<_> = names.into_iter().zip(spans_ms(&bytes, gpu.queue.get_timestamp_period())).collect();
        let frame_starts = [0].iter().chain(&frame_ends);
        Ok(frame_starts.zip(&frame_ends).map(|(&start, &end)| passes[start..end].to_vec()).collect())
    }

    /// Starts to read the total milliseconds of the passes since the last reading, if there were any.
    pub fn read_total_later(&mut self, gpu: &Gpu) -> Option<Readback<f64>> {
        let readable = self.resolve(gpu)?;
        self.passes.clear();
        let tick_ns = gpu.queue.get_timestamp_period();
        let total = move |bytes: &[u8]| spans_ms(bytes, tick_ns).map(|[start, end]| (end - start).max(0.0)).sum();
        Some(Readback::start(readable, total))
    }

    /// Submits a copy of the timestamps into a buffer that can be read, if any pass has been timed.
    fn resolve(&self, gpu: &Gpu) -> Option<wgpu::Buffer> {
        let count = Some(2 * self.passes.len() as u32).filter(|&count| count > 0)?;
        let bytes = u64::from(count * wgpu::QUERY_SIZE);
        let resolved = buffer(gpu, "timestamps", bytes, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let readable = buffer(gpu, "timestamps", bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        Some(readable)
    }
}

/// The start and the end of each pass in milliseconds, from its pair of timestamps.
fn spans_ms(timestamps: &[u8], tick_ns: f32) -> impl Iterator<Item = [f64; 2]> {
    let in_ms = move |ticks: u64| ticks as f64 * f64::from(tick_ns) / 1e6;
    timestamps.chunks(16).map(move |pair| bytemuck::pod_read_unaligned::<[u64; 2]>(pair).map(in_ms))
}
