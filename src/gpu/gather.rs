//! Draws from a mosaic: the colors of the blocks around the view, kept from frame to frame.
//!
//! Only tiles that changed are shaded again, so a frame costs a few texture reads for each pixel,
//! whatever the number of pieces or players.

use glam::{I64Vec2, UVec2};
use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::cull::Blocks;
use super::recorder::Recorder;
use super::resource::{size_of_view, texture};
use super::uniforms::Frame;
use super::{Gpu, pipeline};
use crate::board::{Region, TILE_CELLS};
use crate::picture::Palette;

/// What a mosaic's texels depend on, apart from the pieces.
#[derive(PartialEq)]
struct Recipe {
    board: u64,
    level: u32,
    shaped: bool,
    bold: bool,
    palette: Palette,
}

struct Contents {
    recipe: Recipe,
    blocks: Region,
    /// The first upload whose tiles are not in the mosaic yet.
    since: u32,
}

pub struct Gather {
    shade: wgpu::ComputePipeline,
    /// Flat, and shaped.
    gather: [wgpu::RenderPipeline; 2],
    mosaic: wgpu::TextureView,
    contents: Option<Contents>,
}

fn mosaic(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
    texture(gpu, "mosaic", size, TextureFormat::R32Uint, usage)
}

impl Gather {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Gather {
        let gather = [false, true].map(|shaped| {
            let (source, target) = (pipeline::GATHER, format.into());
            pipeline::Render { source, vertex: "cover_target", fragment: "gather", instances: None, target, shaped }
                .build(gpu)
        });
        Gather {
            shade: pipeline::compute(gpu, pipeline::BLOCKS, "shade"),
            gather,
            mosaic: mosaic(gpu, UVec2::ONE),
            contents: None,
        }
    }

    pub fn draw(&mut self, recorder: &mut Recorder, blocks: &Blocks, frame: &Frame) {
        let (plan, cache) = (frame.plan, &blocks.cache);
        let recipe = Recipe {
            board: cache.version.0,
            level: plan.level,
            shaped: plan.is_shaped(),
            bold: plan.bold,
            palette: frame.palette.clone(),
        };
        // Once the cache is full, only the tiles in view are sure to have their cells on the device.
        let margin = cache.has_all_cells() || !plan.needs_cells();
        let needed = if margin { plan.blocks() } else { plan.blocks().to_multiples_of(TILE_CELLS >> plan.level) };
        let usable = |contents: &Contents| {
            let fits = if margin { contents.blocks.intersection(needed) } else { contents.blocks } == needed;
            fits && contents.recipe == recipe
        };
        let contents = match self.contents.take().filter(usable) {
            Some(contents) => contents,
            None => Contents {
                recipe,
                blocks: self.start_afresh(recorder, if margin { with_margin(recorder.gpu, frame) } else { needed }),
                since: 0,
            },
        };

        let mut uniforms = frame.uniforms(contents.blocks);
        let mosaic = BindingResource::TextureView(&self.mosaic);
        if contents.since <= cache.uploads {
            (uniforms.end_tile, uniforms.since) = (cache.tile_count() as u32, contents.since);
            uniforms.incremental = (contents.since == cache.uploads).into();
            blocks.visit(recorder, &uniforms, "shade", &self.shade, &[(5, mosaic.clone())]);
        } else {
            blocks.shared.write(recorder.gpu, &uniforms);
        }
        self.contents = Some(Contents { since: cache.uploads + 1, ..contents });

        let bindings = [&blocks.shared.look()[..], &[(3, mosaic)]].concat();
        let mut pass =
            recorder.render("gather", frame.cleared_target(), &self.gather[usize::from(plan.is_shaped())], &bindings);
        frame.clip(&mut pass);
        pass.draw(0..3, 0..1);
    }

    /// Clears the mosaic, and makes it large enough for `blocks`, which it returns.
    fn start_afresh(&mut self, recorder: &mut Recorder, blocks: Region) -> Region {
        let largest = UVec2::splat(recorder.gpu.limits.texture_side);
        let (have, want) = (size_of_view(&self.mosaic), blocks.size().as_uvec2().min(largest));
        if have.cmplt(want).any() {
            self.mosaic = mosaic(recorder.gpu, have.max(want).map(|side| side.next_multiple_of(256)).min(largest));
        }
        recorder.begin_render("clear", &self.mosaic, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        Region { max: blocks.min + want.as_i64vec2(), ..blocks }
    }
}

/// The blocks that a frame needs, with room for the board to grow and the camera to pan.
fn with_margin(gpu: &Gpu, frame: &Frame) -> Region {
    let view = frame.camera.cells().in_blocks_of(1 << frame.plan.level);
    let blocks = if gpu.limits.holds_mosaic(view) && view.area() < 5 * frame.camera.size.as_u64vec2().element_product()
    {
        view
    } else {
        frame.plan.blocks()
    };
    let spare = (I64Vec2::splat(gpu.limits.texture_side.into()) - blocks.size()).max(I64Vec2::ZERO);
    let margin = (blocks.size() / 10 + 16).min(spare / 2);
    Region { min: blocks.min - margin, max: blocks.max + margin }
}
