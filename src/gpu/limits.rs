//! What a device can do, read in one place.

use super::tile_cache::pyramid_bytes;
use crate::board::Region;
use crate::stream::Room;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The largest storage buffer that we make.
    pub buffer_bytes: u64,
    pub texture_side: u32,
    /// A software adapter runs on the CPU, where an instance costs as much as dozens of pixels.
    pub software: bool,
    pub float32_blending: bool,
}

/// Some drivers allow buffers as large as the whole card.
const LARGEST_BUFFER: u64 = 512 << 20;
/// A pass has a row of workgroups for each tile, and every device allows this many rows.
pub const MOST_TILES: usize = 65_535;

impl Limits {
    pub fn suffice(adapter: &wgpu::Adapter) -> bool {
        let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
        let limits = adapter.limits();
        adapter.get_downlevel_capabilities().flags.contains(needed)
            && limits.max_storage_buffers_per_shader_stage >= 6
            && limits.max_compute_invocations_per_workgroup >= 256
    }

    pub fn of(adapter: &wgpu::Adapter, device: &wgpu::Device) -> Limits {
        let limits = device.limits();
        Limits {
            buffer_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(LARGEST_BUFFER),
            texture_side: limits.max_texture_dimension_2d,
            software: adapter.get_info().device_type == wgpu::DeviceType::Cpu,
            float32_blending: device.features().contains(wgpu::Features::FLOAT32_BLENDABLE),
        }
    }

    /// The most tiles that a board may have: each needs its counts on the device, though not its cells.
    pub fn tiles(&self, players: usize) -> usize {
        MOST_TILES.min((self.buffer_bytes / pyramid_bytes(players)) as usize)
    }

    /// Whether a mosaic with a texel for each of these blocks fits a texture, and in 160 MB.
    pub fn holds_mosaic(&self, blocks: Region) -> bool {
        blocks.size().max_element() <= self.texture_side.into() && blocks.area() <= 40 << 20
    }

    /// What a stream may send to this device.
    pub fn room(&self, players: usize) -> Room {
        // The engine notices that it is out of tiles only after a slice of play.
        let tiles = self.tiles(players) / 16 * 15;
        Room { tiles, pieces_per_frame: if self.software { 1_000_000 } else { 64_000_000 }, ..Room::UNLIMITED }
    }

    /// The most pieces in view that every-piece drawing will take on.
    pub fn every_piece(&self) -> u64 {
        if self.software { 20_000_000 } else { 250_000_000 }
    }
}
