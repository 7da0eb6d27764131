//! Makes, fills and reads buffers and textures.

use std::sync::{Arc, OnceLock};

use bytemuck::Pod;
use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;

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
    let texel_bytes = view.texture().format().block_copy_size(None).unwrap_or(0);
    size_of_view(view).as_u64vec2().element_product() * u64::from(texel_bytes)
}

/// Writes rows of texels into a rectangle of a texture, ahead of any open encoder.
pub fn write_texels<T: Pod>(gpu: &Gpu, view: &wgpu::TextureView, corner: UVec2, size: UVec2, texels: &[T]) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
        bytemuck::cast_slice(texels),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x * size_of::<T>() as u32), ..Default::default() },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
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

/// A value that is read from the device without waiting, and arrives some frames later. Clones share it.
#[derive(Clone, Debug)]
pub struct Readback<T>(Arc<OnceLock<T>>);

impl<T: Copy + Send + Sync + 'static> Readback<T> {
    /// Starts to read a buffer with `MAP_READ`. The copies into the buffer must have been submitted.
    pub fn start(buffer: wgpu::Buffer, parse: impl FnOnce(&[u8]) -> T + Send + 'static) -> Readback<T> {
        let readback = Readback(Arc::default());
        let value = readback.0.clone();
        buffer.clone().map_async(wgpu::MapMode::Read, .., move |mapped| {
            if let Some(bytes) = mapped.ok().and_then(|()| buffer.get_mapped_range(..).ok()) {
                _ = value.set(parse(&bytes));
            }
        });
        readback
    }

    pub fn get(&self) -> Option<T> {
        self.0.get().copied()
    }
}
