//! A list of splats on the device, and the passes of expand.wgsl that fill one.

use wgpu::util::DrawIndirectArgs;
use wgpu::{BindingResource, BufferUsages};

use super::device_board::DeviceBoard;
use super::frame::FrameInputs;
use super::mosaic::Mosaic;
use super::recorder::PassRecorder;
use super::resource::buffer;
use super::{Gpu, pipeline};
use crate::board::TILE_CELLS;
use crate::geometry::Region;

// These three have twins in instance.wgsl.
pub const SPLAT_BYTES: u64 = 8;
const BATCH_SPLATS: u32 = 256;
pub const WIDEST_LIST: i64 = 1 << 16;

const DRAW_BYTES: u64 = size_of::<DrawIndirectArgs>() as u64;
/// The offsets of the draw arguments for quads and for triangles in [`SplatList::draws`].
pub const QUADS: u64 = 0;
pub const TRIANGLES: u64 = DRAW_BYTES;
/// The offset in [`SplatList::draws`] of the list's length, which is the number of quads.
pub const LENGTH: u64 = QUADS + std::mem::offset_of!(DrawIndirectArgs, instance_count) as u64;

#[derive(Clone, Copy)]
pub enum SplatSource<'a> {
    /// A splat for each block of the mosaic that has a piece.
    Mosaic(&'a Mosaic),
    /// A splat for each piece of the tiles in the cache's directory.
    Cells(&'a DeviceBoard),
}

pub struct SplatList {
    pub splats: wgpu::Buffer,
    pub draws: wgpu::Buffer,
}

impl SplatList {
    /// An empty list with room for `bytes` of splats.
    pub fn new(gpu: &Gpu, bytes: u64) -> SplatList {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_DST | BufferUsages::COPY_SRC;
        SplatList {
            splats: buffer(gpu, "splats", bytes, BufferUsages::STORAGE),
            draws: buffer(gpu, "draws", 2 * DRAW_BYTES, usage),
        }
    }
}

pub struct ExpandPasses {
    from_mosaic: wgpu::ComputePipeline,
    from_cells: wgpu::ComputePipeline,
}

impl ExpandPasses {
    pub fn new(gpu: &Gpu) -> ExpandPasses {
        ExpandPasses {
            from_mosaic: pipeline::compute(gpu, pipeline::EXPAND, "expand_mosaic"),
            from_cells: pipeline::compute(gpu, pipeline::EXPAND, "expand_cells"),
        }
    }

    /// Fills a list that has room with the splats of `blocks`, and sets the uniforms for them. Call this at most once a
    /// submission.
    pub fn fill(
        &self,
        recorder: &mut PassRecorder,
        frame: &FrameInputs,
        source: SplatSource,
        blocks: Region,
        list: &SplatList,
    ) {
        // The passes count the instances.
        for (offset, vertex_count) in [(QUADS, 4), (TRIANGLES, 3 * BATCH_SPLATS)] {
            let arguments = DrawIndirectArgs { vertex_count, ..Default::default() };
            recorder.gpu.queue.write_buffer(&list.draws, offset, arguments.as_bytes());
        }
        let outputs = [(5, list.splats.as_entire_binding()), (6, list.draws.as_entire_binding())];
        match source {
            SplatSource::Mosaic(mosaic) => {
                const GROUP_BLOCKS: u32 = 8 * 4;
                mosaic.write_uniforms(recorder.gpu, frame, blocks);
                let inputs = [frame.shared.frame(), (4, BindingResource::TextureView(&mosaic.texture))];
                let groups = blocks.size().as_uvec2().map(|side| side.div_ceil(GROUP_BLOCKS));
                let mut pass = recorder.compute("expand", &self.from_mosaic, &[inputs, outputs].concat());
                pass.dispatch_workgroups(groups.x, groups.y, 1);
            }
            SplatSource::Cells(device_board) => {
                const GROUP_LINES: u32 = 8;
                device_board.cull(recorder, frame, blocks, TILE_CELLS as u32 / GROUP_LINES);
                device_board.visit(recorder, frame, "expand", &self.from_cells, &outputs);
            }
        }
    }
}
