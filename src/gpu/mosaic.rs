//! The colors of the blocks around the view, in textures that are kept from frame to frame.
//!
//! Only tiles that changed or came into view are shaded, so a frame costs a few texture reads for each pixel,
//! whatever the number of pieces or players.

use glam::UVec2;
use rayon::prelude::*;
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;
use super::device_board::DeviceBoard;
use super::frame::FrameInputs;
use super::mosaic_plan::{HeldMosaics, MosaicUpdate, ShadedBy};
use super::pipeline::PassKind;
use super::plan::{FrameRequest, Plan};
use super::recorder::PassRecorder;
use super::resource::{size_of_view, texture, texture_bytes, write_texels};
use super::shared::Uniforms;
use super::tile_cache::{self, TileLines};
use crate::board::pattern::{COUNTED_LEVEL, LINES};
use crate::board::{Board, Tile};
use crate::geometry::Region;
use crate::picture::mosaic::{CpuShader, ShadeCache};

/// On the CPU, one job shades a square of 2^`JOB_LEVEL` blocks a side.
const JOB_LEVEL: u32 = 9;

pub struct Mosaic {
    pub texture: wgpu::TextureView,
    /// The blocks that the texture has room for, from its first texel on.
    extent: Region,
    /// The board that the texels show. A later board is compared with it, to find what has changed.
    board: Option<Board>,
}

/// The mosaic that is drawn, and the one that is shaded meanwhile or was drawn before.
pub struct Mosaics {
    pub held: HeldMosaics,
    mosaics: [Mosaic; 2],
}

impl Mosaics {
    pub fn new(gpu: &Gpu) -> Mosaics {
        Mosaics { held: HeldMosaics::default(), mosaics: [(); 2].map(|()| Mosaic::new(gpu)) }
    }

    pub fn front(&self) -> &Mosaic {
        &self.mosaics[self.held.front]
    }

    pub fn memory(&self) -> u64 {
        self.mosaics.iter().map(|mosaic| texture_bytes(&mosaic.texture)).sum()
    }

    /// Empties the mosaics that show another game than `board` does, which frees their boards.
    pub fn forget_other_games(&mut self, board: &Board) {
        for (mosaic, contents) in self.mosaics.iter_mut().zip(&mut self.held.contents) {
            if mosaic.board.take_if(|shaded| shaded.version().0 != board.version().0).is_some() {
                *contents = None;
            }
        }
    }

    /// Carries out a plan's updates. The front mosaic is then the one to draw.
    pub fn update(
        &mut self,
        recorder: &mut PassRecorder,
        frame: &FrameInputs,
        plan: &Plan,
        mut device_board: Option<&mut DeviceBoard>,
    ) {
        let FrameRequest { board, camera, limits, .. } = *frame.request;
        for update in &plan.updates {
            let before = update.source.and_then(|source| self.mosaics[source].board.clone());
            let before = before.as_ref().filter(|before| before.version() != board.version());
            let [mosaic, other] =
                self.mosaics.get_disjoint_mut([update.mosaic, 1 - update.mosaic]).expect("they differ");
            if update.source != Some(update.mosaic) {
                mosaic.reset(recorder, frame.request, update, other);
            }
            let frame = FrameInputs { params: &update.contents.params, ..*frame };
            match device_board.as_deref_mut().filter(|_| update.contents.shaded_by == ShadedBy::Device) {
                Some(device_board) => mosaic.shade_on_device(recorder, &frame, update, before, device_board),
                None => mosaic.shade_on_cpu(recorder.gpu, &frame, update, before),
            }
            mosaic.board = Some(board.clone());
            self.held.record(update);
        }

        let texels = self.memory() / size_of::<u32>() as u64;
        let back = 1 - self.held.front;
        if !plan.is_provisional && texels > limits.mosaic_texels(camera.size) && self.held.contents[back].is_some() {
            self.mosaics[back] = Mosaic::new(recorder.gpu);
            self.held.contents[back] = None;
        }
    }
}

impl Mosaic {
    fn new(gpu: &Gpu) -> Mosaic {
        Mosaic { texture: new_texture(gpu, UVec2::ONE), extent: Region::NOWHERE, board: None }
    }

    /// Sets the uniforms for a pass that reads `blocks` of the mosaic.
    pub fn write_uniforms(&self, gpu: &Gpu, frame: &FrameInputs, blocks: Region) {
        frame.shared.write(gpu, &Uniforms { in_mosaic: self.corner_of(blocks), ..frame.uniforms(blocks) });
    }

    /// Submits a frame in which each pixel averages the blocks under it.
    pub fn gather(&self, recorder: &mut PassRecorder, frame: &FrameInputs) {
        self.write_uniforms(recorder.gpu, frame, frame.blocks());
        frame.draw_target(recorder, PassKind::Gather, &self.texture);
    }

    /// The texel that holds the block `blocks.min`.
    fn corner_of(&self, blocks: Region) -> UVec2 {
        (blocks.min - self.extent.min).as_uvec2()
    }

    /// Gives the mosaic an update's new extent, and copies the kept texels from the `other` mosaic.
    fn reset(&mut self, recorder: &mut PassRecorder, request: &FrameRequest, update: &MosaicUpdate, other: &Mosaic) {
        self.extent = update.contents.extent;
        let largest = UVec2::splat(request.limits.texture_side);
        let have = size_of_view(&self.texture);
        let want = self.extent.size().as_uvec2().min(largest);
        if have.cmplt(want).any() {
            let rounded_up = have.max(want).map(|side| side.next_multiple_of(256)).min(largest);
            let most_texels = request.limits.mosaic_texels(request.camera.size);
            let is_affordable = rounded_up.as_u64vec2().element_product() <= most_texels;
            self.texture = new_texture(recorder.gpu, if is_affordable { rounded_up } else { want });
        }
        // The device writes only the blocks that have a piece.
        if update.contents.shaded_by == ShadedBy::Device {
            recorder.begin_render("clear", &self.texture, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        }
        if update.source.is_some() {
            let [from, to] = [other, &*self].map(|mosaic| {
                let UVec2 { x, y } = mosaic.corner_of(update.kept);
                let origin = wgpu::Origin3d { x, y, z: 0 };
                wgpu::TexelCopyTextureInfo { origin, ..mosaic.texture.texture().as_image_copy() }
            });
            let [width, height] = update.kept.size().as_uvec2().to_array();
            let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
            recorder.encoder.copy_texture_to_texture(from, to, size);
        }
        // Writes through the queue go ahead of an open encoder, which would undo them.
        recorder.submit();
    }

    /// Shades an update's new blocks, and those of its kept ones that have changed since `before`.
    fn shade_on_device(
        &self,
        recorder: &mut PassRecorder,
        frame: &FrameInputs,
        update: &MosaicUpdate,
        before: Option<&Board>,
        device_board: &mut DeviceBoard,
    ) {
        let (board, level) = (frame.request.board, frame.params.level);
        let new_tiles = update.new_blocks().flat_map(|blocks| board.tiles_in(blocks.in_cells(level)));
        let mut tiles: Vec<_> = new_tiles.map(|tile| TileLines { tile, lines: 0..LINES }).collect();
        if let Some(before) = before {
            let changed = board.tiles_unlike(before, update.kept.in_cells(level));
            tiles.extend(changed.map(|tile| changed_lines(tile, before)));
        }
        for tiles in tiles.chunks(tile_cache::capacity(&frame.request.limits, board.players())) {
            device_board.cache.load(recorder, board.players(), tiles);
            device_board.shade(recorder, frame, self.extent, &self.texture);
        }
    }

    /// Shades the same blocks as [`Mosaic::shade_on_device`], but on the CPU.
    fn shade_on_cpu(&self, gpu: &Gpu, frame: &FrameInputs, update: &MosaicUpdate, before: Option<&Board>) {
        let (board, level) = (frame.request.board, frame.params.level);
        let mut jobs: Vec<_> = update.new_blocks().flat_map(jobs_of).collect();
        if let Some(before) = before {
            jobs.extend(changed_blocks(board, before, level, update.kept));
        }
        let shader = CpuShader::new(frame.params.clone());
        let shade = |jobs: &[Region]| {
            let mut cache = ShadeCache::default();
            jobs.iter().map(|&blocks| shader.shade(board, blocks, &mut cache)).collect::<Vec<_>>()
        };
        let per_thread = jobs.len().div_ceil(rayon::current_num_threads()).max(1);
        let shaded: Vec<_> = jobs.par_chunks(per_thread).flat_map_iter(shade).collect();
        for (&blocks, texels) in jobs.iter().zip(shaded) {
            write_texels(gpu, &self.texture, self.corner_of(blocks), blocks.size().as_uvec2(), &texels);
        }
    }
}

fn new_texture(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    let mut usage = copies | TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
    usage.set(TextureUsages::STORAGE_BINDING, gpu.limits.compute);
    texture(gpu, "mosaic", size, TextureFormat::Rgba8Unorm, usage)
}

/// The lines of a tile that have to be shaded. A growing board changes only a few lines of each tile at its edge.
fn changed_lines<'a>(tile: Tile<'a>, before: &Board) -> TileLines<'a> {
    let lines = before.tile(tile.key).map_or(0..LINES, |old| tile.pattern.lines_unlike(&old.pattern));
    TileLines { tile, lines }
}

/// Parts of `blocks` that together hold every difference between two positions of one game.
fn changed_blocks(board: &Board, before: &Board, level: u32, blocks: Region) -> Vec<Region> {
    let cells = blocks.in_cells(level);
    let changed: Vec<_> = if level <= COUNTED_LEVEL {
        board.tiles_unlike(before, cells).map(|tile| tile.cells()).collect()
    } else {
        board.regions_unlike(before, cells)
    };
    changed.into_iter().map(|cells| cells.in_blocks_of(1 << level).intersection(blocks)).collect()
}

fn jobs_of(blocks: Region) -> impl Iterator<Item = Region> {
    blocks.in_blocks_of(1 << JOB_LEVEL).points().map(move |key| Region::block(key, JOB_LEVEL).intersection(blocks))
}
