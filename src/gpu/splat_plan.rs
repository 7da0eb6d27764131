//! Decides how a frame's splats are listed and drawn: in which parts, as what shape, and onto what.

use glam::I64Vec2;
use wgpu::TextureFormat;

use super::pipeline::PassKind;
use super::plan::FrameRequest;
use super::splat_list::{SPLAT_BYTES, WIDEST_LIST};
use super::tile_cache::fits;
use crate::board::TILE_CELLS;
use crate::geometry::Region;
use crate::picture::mosaic::{ShadeParams, TexelFormat};

/// A splat of up to this many pixels a side is one triangle. Beyond that, the wasted half costs more than a quad.
const LARGEST_TRIANGLE: f64 = 3.0;

/// All that decides the lists of a region.
#[derive(Clone, PartialEq)]
struct ListKey {
    board_version: (u64, u64),
    params: ShadeParams,
    is_from_cells: bool,
    /// The most splats in one list.
    capacity: u64,
}

/// What a frame's lists hold.
#[derive(Clone)]
pub struct ListContents {
    key: ListKey,
    pub blocks: Region,
    /// Rectangles that together hold all the pieces of `blocks`. Each has a list, and is drawn in a pass of its own.
    pub parts: Vec<Region>,
}

/// Where a frame's lists come from, and what becomes of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// An earlier frame has filled the lists.
    Reuse,
    /// The lists are filled, and kept for the frames in which only the camera moves.
    Keep,
    /// The lists are too long to keep, so the parts take turns in one buffer.
    Stream,
}

pub struct SplatPlan {
    pub kind: PassKind,
    /// The format of the target on which the splats are added up. With none, they color the frame's target themselves.
    pub sums: Option<TextureFormat>,
    pub listing: Listing,
    pub lists: ListContents,
}

impl SplatPlan {
    /// Plans a splat for each block with a piece among a mosaic's `shaded` blocks or, with no mosaic, for each piece.
    pub fn new(
        request: &FrameRequest,
        params: &ShadeParams,
        shaded: Option<Region>,
        kept: Option<&ListContents>,
    ) -> SplatPlan {
        let FrameRequest { board, camera, limits, .. } = request;
        let pixels_per_block = request.pixels_per_block(params.level);
        let (kind, triangles_per_splat) = match pixels_per_block {
            _ if params.format == TexelFormat::CellCode => (PassKind::SplatFigures, 2),
            ..=LARGEST_TRIANGLE => (PassKind::SplatTriangles, 1),
            _ => (PassKind::SplatQuads, 2),
        };
        // Sums in half floats drift once a pixel holds more than a few splats.
        let is_precise = limits.float32_blending && pixels_per_block < 1.0 / 3.0;
        let format = if is_precise { TextureFormat::Rgba32Float } else { TextureFormat::Rgba16Float };
        let sums = (kind != PassKind::SplatFigures).then_some(format);

        let in_buffer = (limits.buffer_bytes / SPLAT_BYTES).max((TILE_CELLS * TILE_CELLS) as u64);
        let capacity = in_buffer.min(limits.class.pass_triangles() / triangles_per_splat);
        let is_from_cells = shaded.is_none();
        let key = ListKey { board_version: board.version(), params: params.clone(), is_from_cells, capacity };
        let needed = request.blocks(params.level);
        let margin = pan_margin(needed);
        let is_usable = |kept: &&ListContents| {
            kept.key == key && kept.blocks.holds(needed) && needed.grown(2 * margin).holds(kept.blocks)
        };
        if let Some(kept) = kept.filter(is_usable) {
            return SplatPlan { kind, sums, listing: Listing::Reuse, lists: kept.clone() };
        }

        let padded = needed.grown(margin).intersection(board.census().extent().in_blocks_of(1 << params.level));
        // A mosaic's splats are always few enough to keep.
        let can_keep = |parts: &[Region]| {
            parts.iter().map(|&part| request.max_splats(part)).sum::<u64>() <= limits.mosaic_texels(camera.size)
        };
        let blocks = match shaded {
            Some(shaded) => padded.intersection(shaded),
            None if can_keep(&[padded]) && fits(limits, board, padded) => padded,
            None => needed,
        };
        let parts = if is_from_cells { squares(request, blocks, capacity) } else { bands(request, blocks, capacity) };
        let listing = if can_keep(&parts) { Listing::Keep } else { Listing::Stream };
        SplatPlan { kind, sums, listing, lists: ListContents { key, blocks, parts } }
    }
}

/// The margin of blocks that is listed around the view. It is narrow, since they cost almost as much as those in view.
pub fn pan_margin(blocks: Region) -> i64 {
    blocks.size().max_element() / 32 + 4
}

/// The fewest bands of a mosaic's rows that each have at most `capacity` splats.
fn bands(request: &FrameRequest, blocks: Region, capacity: u64) -> Vec<Region> {
    let fits_one_list = request.max_splats(blocks) <= capacity;
    let rows = if fits_one_list { blocks.size().y } else { capacity as i64 / blocks.size().x };
    let band = |bottom| Region { min: blocks.min.with_y(bottom), max: blocks.max.with_y(bottom + rows) };
    (blocks.min.y..blocks.max.y).step_by(rows as usize).map(|bottom| band(bottom).intersection(blocks)).collect()
}

/// Squares that each have at most `capacity` splats, and together hold all the pieces of `cells`.
fn squares(request: &FrameRequest, cells: Region, capacity: u64) -> Vec<Region> {
    if cells.size().max_element() <= WIDEST_LIST && request.max_splats(cells) <= capacity {
        return vec![cells];
    }
    // A sparse board leaves most squares empty. No square is smaller than a tile.
    let side_level = capacity.ilog2() / 2;
    let key_of = |cell: I64Vec2| (cell >> side_level).to_array();
    let mut keys: Vec<_> = request.board.tiles_in(cells).map(|tile| key_of(tile.cells().min)).collect();
    keys.sort_unstable();
    keys.dedup();
    keys.into_iter().map(|key| Region::block(key.into(), side_level).intersection(cells)).collect()
}
