//! Buffers and textures that grow with the need.

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use super::recorder::Recorder;

pub fn buffer(gpu: &Gpu, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

pub fn texture(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat, usage: TextureUsages) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

pub fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

pub fn texture_bytes(view: &wgpu::TextureView) -> u64 {
    size_of_view(view).as_u64vec2().element_product()
        * u64::from(view.texture().format().block_copy_size(None).unwrap_or(0))
}

/// A storage buffer that keeps its contents as it grows.
pub struct Storage {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl Storage {
    pub fn new(gpu: &Gpu, label: &'static str, more_usage: BufferUsages) -> Storage {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST | more_usage;
        Storage { label, buffer: buffer(gpu, label, 256, usage) }
    }

    /// `bytes` must be within the device's limit.
    pub fn reserve(&mut self, recorder: &mut Recorder, bytes: u64) {
        if bytes > self.buffer.size() {
            let size = bytes.next_power_of_two().min(recorder.gpu.limits.buffer_bytes & !255).max(bytes);
            let larger = buffer(recorder.gpu, self.label, size, self.buffer.usage());
            recorder.encoder.copy_buffer_to_buffer(&self.buffer, 0, &larger, 0, None);
            // Writes through the queue go ahead of an open encoder, and the copy would undo them.
            recorder.submit();
            self.buffer = larger;
        }
    }

    /// Replaces the first bytes, for everything in the next submission.
    pub fn fill(&mut self, recorder: &mut Recorder, bytes: &[u8]) {
        self.reserve(recorder, bytes.len() as u64);
        recorder.gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

/// Waits for a buffer with `MAP_READ` and returns its bytes.
pub async fn read_back(gpu: &Gpu, buffer: &wgpu::Buffer) -> anyhow::Result<Vec<u8>> {
    let (sender, mapped) = futures_channel::oneshot::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    gpu.finish()?;
    mapped.await??;
    let bytes = buffer.get_mapped_range(..)?.to_vec();
    buffer.unmap();
    Ok(bytes)
}
