//! A storage buffer that grows with the need.

use wgpu::BufferUsages;

use super::Gpu;
use super::recorder::PassRecorder;
use super::resource::buffer;

/// A storage buffer that keeps its contents as it grows.
pub struct StorageBuffer {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl StorageBuffer {
    pub fn new(gpu: &Gpu, label: &'static str) -> StorageBuffer {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        StorageBuffer { label, buffer: buffer(gpu, label, 256, usage) }
    }

    /// Grows the buffer to at least `bytes`, which must be within the device's limit.
    pub fn reserve(&mut self, recorder: &mut PassRecorder, bytes: u64) {
        if bytes > self.buffer.size() {
            let size = recorder.gpu.limits.with_spare_room(bytes);
            let larger = buffer(recorder.gpu, self.label, size, self.buffer.usage());
            recorder.encoder.copy_buffer_to_buffer(&self.buffer, 0, &larger, 0, None);
            // Writes through the queue go ahead of an open encoder, and the copy would undo them.
            recorder.submit();
            self.buffer = larger;
        }
    }

    /// Replaces the first bytes, for everything in the next submission.
    pub fn fill(&mut self, recorder: &mut PassRecorder, bytes: &[u8]) {
        self.reserve(recorder, bytes.len() as u64);
        recorder.gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}
