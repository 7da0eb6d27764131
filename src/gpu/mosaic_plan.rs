//! Decides which blocks a frame shades, and into which of the two mosaics.
//!
//! The *front* mosaic is the one that the last frame drew. A moving view shades only the blocks that come into it.
//! A new level is shaded into the back mosaic a band at a time, and the front one is drawn until that is complete.

use std::ops::RangeInclusive;

use glam::I64Vec2;

use super::plan::FrameRequest;
use super::splat_plan::pan_margin;
use super::tile_cache::{self, LAST_COUNTED_LEVEL};
use crate::board::{TILE_CELLS, TILE_LEVEL};
use crate::geometry::Region;
use crate::picture::mosaic::ShadeParams;

/// A mosaic can stand in for another level while its blocks are this many pixels wide.
const STAND_IN_PIXELS: RangeInclusive<f64> = 0.4..=4.0;
/// A frame shades one block of a new level for this many of its pixels.
const PIXELS_PER_NEW_BLOCK: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShadedBy {
    Device,
    Cpu,
}

/// What a mosaic's texture holds.
#[derive(Clone)]
pub struct MosaicContents {
    pub params: ShadeParams,
    pub shaded_by: ShadedBy,
    pub board_version: (u64, u64),
    /// The blocks that the texture has room for, from its first texel on.
    pub extent: Region,
    /// The blocks of `extent` whose texels are up to date.
    pub shaded: Region,
}

/// What earlier frames have left in the two mosaics.
#[derive(Default)]
pub struct HeldMosaics {
    pub contents: [Option<MosaicContents>; 2],
    /// The index of the mosaic that was drawn last.
    pub front: usize,
}

impl HeldMosaics {
    pub fn record(&mut self, update: &MosaicUpdate) {
        self.contents[update.mosaic] = Some(update.contents.clone());
        self.front = update.mosaic;
    }
}

/// The work that gives one mosaic new contents.
pub struct MosaicUpdate {
    pub mosaic: usize,
    /// The mosaic that has the texels of `kept`, if any are kept.
    pub source: Option<usize>,
    /// The blocks that are shaded again only where the board has changed.
    pub kept: Region,
    pub contents: MosaicContents,
}

impl MosaicUpdate {
    /// The rectangles of blocks that are shaded from scratch.
    pub fn new_blocks(&self) -> impl Iterator<Item = Region> + use<> {
        self.contents.shaded.without(self.kept).into_iter().filter(|part| part.area() > 0)
    }

    pub fn new_area(&self) -> u64 {
        self.contents.shaded.area() - self.kept.area()
    }
}

pub struct MosaicPlanner<'a> {
    pub request: &'a FrameRequest<'a>,
    pub held: &'a HeldMosaics,
}

impl MosaicPlanner<'_> {
    /// The frame's updates. After the last, its mosaic has all the blocks in view, at the wanted level or one near it.
    pub fn updates(&self, wanted: &ShadeParams) -> Vec<MosaicUpdate> {
        let (front, back) = (self.held.front, 1 - self.held.front);
        if self.matching(front, wanted).is_some() {
            return vec![self.complete(front, wanted)];
        }
        let Some(stand_in) = self.stand_in_for(wanted) else {
            let mosaic = if self.matching(back, wanted).is_some() { back } else { front };
            return vec![self.complete(mosaic, wanted)];
        };
        // A zoom may outrun the shading. The next finer level then has the fewest blocks to go.
        let is_behind = wanted.level + 1 < stand_in.level;
        let next = if is_behind { self.request.shade_params(stand_in.level - 1) } else { wanted.clone() };
        let at_once = self.in_place(back, &next);
        let spread = [self.shade_band(back, &next), self.complete(front, stand_in)];
        // While the view widens, the level that stands in may lack more blocks than the new one.
        let spread_blocks: u64 = spread.iter().map(MosaicUpdate::new_area).sum();
        if at_once.new_area() <= spread_blocks { vec![at_once] } else { spread.into() }
    }

    /// The front mosaic's parameters, if that mosaic can be drawn in place of `wanted` for a few frames.
    fn stand_in_for(&self, wanted: &ShadeParams) -> Option<&ShadeParams> {
        let front = self.usable(self.held.front).filter(|front| self.can_extend(front))?;
        let params = &front.params;
        let is_near = STAND_IN_PIXELS.contains(&self.request.pixels_per_block(params.level));
        let looks_alike = params.palette == wanted.palette && params.bold == wanted.bold;
        (self.request.splat_limit.is_some() && is_near && looks_alike).then_some(params)
    }

    /// A mosaic's contents, if they are of the frame's position or an earlier one of its game.
    fn usable(&self, mosaic: usize) -> Option<&MosaicContents> {
        let version = self.request.board.version();
        let is_earlier = |held: &&MosaicContents| held.board_version.0 == version.0 && held.board_version <= version;
        self.held.contents[mosaic].as_ref().filter(is_earlier)
    }

    /// A mosaic's contents, if they are usable and were shaded with `params`.
    fn matching(&self, mosaic: usize, params: &ShadeParams) -> Option<&MosaicContents> {
        self.usable(mosaic).filter(|held| held.params == *params)
    }

    /// Whether the blocks in view can be added to a mosaic where it is.
    fn can_extend(&self, held: &MosaicContents) -> bool {
        let level = held.params.level;
        held.extent.holds(self.request.blocks(level)) && held.shaded_by == self.shaded_by(level)
    }

    /// The update that shades all the blocks in view which a mosaic lacks.
    fn complete(&self, mosaic: usize, params: &ShadeParams) -> MosaicUpdate {
        let update = self.in_place(mosaic, params);
        // A view that has left its mosaic's extent takes what it still needs to the other mosaic.
        let outgrown = self.matching(mosaic, params).filter(|_| update.source.is_none());
        let kept = outgrown.map_or(Region::NOWHERE, |held| held.shaded.intersection(update.contents.shaded));
        if kept.area() == 0 {
            update
        } else {
            MosaicUpdate { mosaic: 1 - mosaic, source: Some(mosaic), kept, ..update }
        }
    }

    /// The update that adds one frame's share of rows to a mosaic, from the middle of the view outward.
    fn shade_band(&self, mosaic: usize, params: &ShadeParams) -> MosaicUpdate {
        let mut update = self.in_place(mosaic, params);
        let goal = update.contents.shaded;
        let step = edge_step(params.level);
        let blocks = self.request.camera.size.as_u64vec2().element_product() / PIXELS_PER_NEW_BLOCK;
        let rows = (blocks as i64 / goal.size().x / step).max(1) * step;
        let middle = (goal.min.y.midpoint(goal.max.y).div_euclid(step) * step).max(goal.min.y);
        let done = if update.kept.area() == 0 { middle..middle } else { update.kept.min.y..update.kept.max.y };
        let top = goal.max.y.min(done.end + rows);
        let bottom = goal.min.y.max(done.start - (rows - (top - done.end)));
        update.contents.shaded = Region { min: goal.min.with_y(bottom), max: goal.max.with_y(top) };
        update
    }

    /// The update that gives a mosaic all the blocks in view, and keeps texels only if its extent can stay.
    fn in_place(&self, mosaic: usize, params: &ShadeParams) -> MosaicUpdate {
        let level = params.level;
        let needed = self.request.blocks(level);
        let shaded_by = self.shaded_by(level);
        let held = self.matching(mosaic, params).filter(|held| self.can_extend(held));
        let extent = held.map_or_else(|| self.new_extent(level), |held| held.extent);
        let earlier = held.map_or(Region::NOWHERE, |held| held.shaded);

        let shaded = covering(needed, earlier, level).intersection(extent);
        let board_version = self.request.board.version();
        let contents = MosaicContents { params: params.clone(), shaded_by, board_version, extent, shaded };
        MosaicUpdate { mosaic, source: held.map(|_| mosaic), kept: earlier.intersection(shaded), contents }
    }

    /// Who shades a level: the device if it has counts for that level and room for the tiles in view.
    fn shaded_by(&self, level: u32) -> ShadedBy {
        let FrameRequest { board, style, limits, .. } = self.request;
        let has_room = self.request.blocks(TILE_LEVEL).area() <= tile_cache::capacity(limits, board.players()) as u64;
        // A software adapter shades more slowly than our own code, so it does that only when a way is asked for.
        let is_wanted = !limits.is_software() || style.draw.is_some();
        if level <= LAST_COUNTED_LEVEL && has_room && is_wanted { ShadedBy::Device } else { ShadedBy::Cpu }
    }

    /// The blocks in view, with room to pan, to zoom out while the level can be drawn, and for the board to grow.
    fn new_extent(&self, level: u32) -> Region {
        let FrameRequest { board, camera, limits, .. } = self.request;
        let needed = self.request.blocks(level);
        let view = camera.cells().in_blocks_of(1 << level);
        let board = board.census().extent().in_blocks_of(1 << level);
        let reach = board.grown(board.size().max_element() / 4 + TILE_CELLS);
        // A close-up gets as much room as a wider view, since whole tiles are shaded for it in any case.
        let size = view.size().max(I64Vec2::splat(2 * TILE_CELLS)).as_dvec2();
        let padded = |room: f64| {
            let margin = (size * room / 2.0).as_i64vec2() + 16;
            let wanted = Region { min: view.min - margin, max: view.max + margin }.intersection(reach);
            let spare = (I64Vec2::splat(limits.texture_side.into()) - needed.size()).max(I64Vec2::ZERO) / 2;
            wanted.intersection(Region { min: needed.min - spare, max: needed.max + spare })
        };
        let zoom_out = self.request.pixels_per_block(level).clamp(0.5, 1.0) / STAND_IN_PIXELS.start();
        let mut choices = (0..6).map(|halvings| padded((zoom_out - 1.0) / f64::from(1 << halvings)));
        choices.find(|&blocks| limits.holds_mosaic(blocks, camera.size)).unwrap_or(needed)
    }
}

/// The blocks to have shaded for a view of `needed`. An edge of `earlier` moves out only once the view has passed it.
fn covering(needed: Region, earlier: Region, level: u32) -> Region {
    let step = edge_step(level);
    let padded = needed.grown(pan_margin(needed)).in_blocks_of(step).in_cells(step.ilog2());
    if earlier.holds(needed) {
        return earlier;
    }
    if earlier.intersection(needed).area() == 0 {
        return padded;
    }
    let within = earlier.intersection(padded);
    Region {
        min: I64Vec2::select(within.min.cmple(needed.min), within.min, padded.min),
        max: I64Vec2::select(within.max.cmpge(needed.max), within.max, padded.max),
    }
}

/// The step, in blocks, by which the edges of a shaded region move. A tile is always shaded whole.
fn edge_step(level: u32) -> i64 {
    (TILE_CELLS >> level).max(16)
}
