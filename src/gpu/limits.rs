//! What a device can do, and how its memory is shared out, in one place.

use glam::UVec2;

use crate::geometry::Region;

const DEFAULT_MEMORY: u64 = if cfg!(target_family = "wasm") { 256 << 20 } else { 512 << 20 };

/// The kinds of adapter whose frames are planned differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdapterClass {
    /// A graphics card with memory of its own.
    Discrete,
    /// A GPU beside the CPU, which may be tile-based, or one that does not say what it is, as in a browser.
    Integrated,
    /// An adapter that runs on the CPU, where a triangle costs as much as dozens of pixels.
    Software,
}

impl AdapterClass {
    fn of(kind: wgpu::DeviceType) -> AdapterClass {
        match kind {
            wgpu::DeviceType::DiscreteGpu => AdapterClass::Discrete,
            wgpu::DeviceType::Cpu => AdapterClass::Software,
            _ => AdapterClass::Integrated,
        }
    }

    /// The most triangles in one pass. A tile-based GPU keeps all of a pass's vertices in a fixed amount of memory,
    /// and may lose the device beyond two million triangles. Elsewhere a pass must only stay far below a driver's
    /// two-second watchdog.
    pub fn pass_triangles(self) -> u64 {
        if self == AdapterClass::Integrated || cfg!(target_family = "wasm") { 1 << 20 } else { 1 << 24 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DeviceLimits {
    pub class: AdapterClass,
    /// The bytes that the renderer may hold, apart from the targets that are as large as the picture.
    pub memory: u64,
    /// The largest storage buffer that we make.
    pub buffer_bytes: u64,
    pub texture_side: u32,
    /// Whether there are compute shaders. Without them, as in WebGL 2, the CPU shades and the device only gathers.
    pub compute: bool,
    pub float32_blending: bool,
}

impl DeviceLimits {
    pub fn can_compute(adapter: &wgpu::Adapter, limits: &wgpu::Limits) -> bool {
        use wgpu::DownlevelFlags as Can;
        let needed = Can::COMPUTE_SHADERS | Can::INDIRECT_EXECUTION | Can::VERTEX_STORAGE;
        adapter.get_downlevel_capabilities().flags.contains(needed)
            && limits.max_storage_buffers_per_shader_stage >= 6
            && limits.max_compute_invocations_per_workgroup >= 256
    }

    pub fn of(adapter: &wgpu::Adapter, device: &wgpu::Device, memory: Option<u64>) -> DeviceLimits {
        let limits = device.limits();
        let memory = memory.unwrap_or(DEFAULT_MEMORY);
        DeviceLimits {
            class: AdapterClass::of(adapter.get_info().device_type),
            memory,
            // A quarter each for the tiles and the mosaics, and up to half for splats.
            buffer_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(memory / 4),
            texture_side: limits.max_texture_dimension_2d,
            compute: DeviceLimits::can_compute(adapter, &limits),
            float32_blending: device.features().contains(wgpu::Features::FLOAT32_BLENDABLE),
        }
    }

    pub fn is_software(&self) -> bool {
        self.class == AdapterClass::Software
    }

    /// The size for a buffer that must hold `bytes` and may grow: the next power of two, as far as the limit allows.
    pub fn with_spare_room(&self, bytes: u64) -> u64 {
        bytes.next_power_of_two().min(self.buffer_bytes & !255).max(bytes)
    }

    /// The most texels in the mosaic for a picture: whatever the budget, enough to show single cells.
    pub fn mosaic_texels(&self, picture: UVec2) -> u64 {
        let affordable = self.memory / 4 / size_of::<u32>() as u64;
        let single_cells = (picture + 2).as_u64vec2().element_product();
        affordable.max(single_cells)
    }

    pub fn holds_mosaic(&self, blocks: Region, picture: UVec2) -> bool {
        blocks.size().max_element() <= self.texture_side.into() && blocks.area() <= self.mosaic_texels(picture)
    }

    /// The most pieces in view that every-piece drawing will take on.
    pub fn every_piece(&self) -> u64 {
        if self.is_software() { 20_000_000 } else { 250_000_000 }
    }
}
