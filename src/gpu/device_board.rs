//! Finds the tiles in view on the GPU, and runs a pass over them.

use wgpu::BufferUsages;
use wgpu::util::DispatchIndirectArgs;

use super::frame::FrameInputs;
use super::recorder::{Bindings, PassRecorder};
use super::resource::buffer;
use super::shared::Uniforms;
use super::tile_cache::{MAX_TILES, TileCache};
use super::{Gpu, pipeline};
use crate::board::TILE_CELLS;
use crate::geometry::Region;

/// The workgroup sizes in cull.wgsl and blocks.wgsl.
const CULL_THREADS: u32 = 64;
const GROUP_SIDE: u32 = 8;

/// The board on the device, and the means to visit its blocks.
pub struct DeviceBoard {
    pub cache: TileCache,
    cull: wgpu::ComputePipeline,
    shade: wgpu::ComputePipeline,
    /// The indices in the directory of the tiles that the last culling kept.
    visible: wgpu::Buffer,
    dispatch: wgpu::Buffer,
}

impl DeviceBoard {
    pub fn new(gpu: &Gpu) -> DeviceBoard {
        let indirect = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_DST;
        DeviceBoard {
            cache: TileCache::new(gpu),
            shade: pipeline::compute(gpu, pipeline::BLOCKS, "shade"),
            cull: pipeline::compute(gpu, pipeline::CULL, "cull"),
            visible: buffer(gpu, "visible tiles", (MAX_TILES * size_of::<u32>()) as u64, BufferUsages::STORAGE),
            dispatch: buffer(gpu, "dispatch", size_of::<DispatchIndirectArgs>() as u64, indirect),
        }
    }

    /// Shades all the tiles of the directory into a mosaic that holds `blocks`.
    pub fn shade(&self, recorder: &mut PassRecorder, frame: &FrameInputs, blocks: Region, mosaic: &wgpu::TextureView) {
        let level = frame.params.level;
        let groups_across = (TILE_CELLS as u32 >> level).div_ceil(GROUP_SIDE);
        self.cull(recorder, frame, blocks, groups_across.pow(2));
        let mosaic = wgpu::BindingResource::TextureView(mosaic);
        self.visit(recorder, frame, "shade", &self.shade, &[(4, self.cache.pyramid.binding()), (5, mosaic)]);
        recorder.submit();
    }

    /// Runs `pipeline` on the tiles that culling has kept. The workgroups' `y` counts the tiles.
    pub fn visit(
        &self,
        recorder: &mut PassRecorder,
        frame: &FrameInputs,
        name: &'static str,
        pipeline: &wgpu::ComputePipeline,
        bindings: &Bindings,
    ) {
        let inputs = [
            frame.shared.frame(),
            (1, self.visible.as_entire_binding()),
            (2, self.cache.directory.binding()),
            (3, self.cache.cells.binding()),
        ];
        let mut pass = recorder.compute(name, pipeline, &[&inputs, bindings].concat());
        pass.dispatch_workgroups_indirect(&self.dispatch, 0);
    }

    /// Sets the uniforms for `blocks`, and keeps the tiles that touch them. Call this at most once a submission.
    pub fn cull(&self, recorder: &mut PassRecorder, frame: &FrameInputs, blocks: Region, groups_per_tile: u32) {
        frame.shared.write(recorder.gpu, &Uniforms { tiles: self.cache.tiles, ..frame.uniforms(blocks) });
        let arguments = DispatchIndirectArgs { x: groups_per_tile, y: 0, z: 1 };
        recorder.gpu.queue.write_buffer(&self.dispatch, 0, arguments.as_bytes());

        let bindings = [
            frame.shared.frame(),
            (1, self.cache.directory.binding()),
            (2, self.visible.as_entire_binding()),
            (3, self.dispatch.as_entire_binding()),
        ];
        let groups = self.cache.tiles.div_ceil(CULL_THREADS);
        recorder.compute("cull", &self.cull, &bindings).dispatch_workgroups(groups, 1, 1);
    }
}
