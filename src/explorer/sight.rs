//! Finds the nearest thing worth seeing, from a view that shows nothing but one field.
//!
//! A *field* is an area in which every block of cells has about the same share of each player's pieces.
//! Blocks of 2^level cells a side are counted, so the search takes no longer on a large board than on a small one.

use glam::{DVec2, I64Vec2};

use crate::board::{Board, CountGrid};
use crate::geometry::Region;
use crate::picture::Camera;
use crate::picture::opening::shares_at;

/// A view is judged by at least this many blocks along its longer side, and by fewer than twice as many.
const BLOCKS_IN_VIEW: f64 = 12.0;
/// A texture is judged in a view of at least this many cells along its longer side, so that a block holds many periods.
const TEXTURE_CELLS: f64 = 400.0;
/// At each level, the search looks this many blocks to every side.
const SEARCH_RADIUS: i64 = 8;
/// The level at which the search covers every board from anywhere.
const TOP_LEVEL: u32 = 28;
/// A block belongs to a field if it differs from it in no more than this share of its pieces.
const TOLERANCE: f64 = 0.03;
/// The longest period of a texture that is sure to pass for a field, in cells.
const TEXTURE_PERIOD: f64 = 8.0;

/// A place where the board differs from what is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub point: DVec2,
    /// Whether the view is empty, so that the sight is the nearest pieces and not the edge of a field.
    pub is_from_empty: bool,
}

impl Sight {
    /// Returns None if the view shows more than one field, or if the board has nothing else.
    pub fn nearest(board: &Board, camera: Camera) -> Option<Sight> {
        let texture_scale = f64::from(camera.size.max_element()) / TEXTURE_CELLS;
        let wider = Camera { scale: camera.scale.min(texture_scale), ..camera };
        let field = match Field::filling(board, camera) {
            Some(field) if field.is_plain() || wider == camera => field,
            _ if wider == camera => return None,
            _ => Field::filling(board, wider)?,
        };

        let mut found = (field.level..=TOP_LEVEL.max(field.level)).find_map(|level| {
            let middle = camera.center.round().as_i64vec2() >> level;
            field.nearest_other(board, camera, Region::around(middle, middle).grown(SEARCH_RADIUS), level)
        })?;
        while found.level > field.level {
            let parts = Region::block(found.key, 1).grown(2);
            let Some(part) = field.nearest_other(board, camera, parts, found.level - 1) else { break };
            found = part;
        }
        Some(Sight { point: found.middle(), is_from_empty: field.shares.iter().all(|&share| share == 0.0) })
    }
}

#[derive(Clone, Copy)]
struct Block {
    key: I64Vec2,
    level: u32,
}

impl Block {
    fn middle(self) -> DVec2 {
        (self.key.as_dvec2() + 0.5) * f64::from(self.level).exp2() - 0.5
    }
}

/// Each of some blocks, with the share of its cells that each player holds.
fn count(board: &Board, blocks: Region, level: u32) -> impl Iterator<Item = (Block, Vec<f64>)> {
    let mut grid = CountGrid::of_blocks(blocks, level, board.players());
    board.count(Region::EVERYWHERE, &mut grid);
    blocks.points().map(move |key| (Block { key, level }, shares_at(&grid, key - blocks.min).split_off(1)))
}

struct Field {
    /// The share of the cells that each player holds.
    shares: Vec<f64>,
    /// The level of the blocks by which the field was judged.
    level: u32,
}

impl Field {
    /// The field that fills a camera's picture, if there is one.
    fn filling(board: &Board, camera: Camera) -> Option<Field> {
        let cells_across = f64::from(camera.size.max_element()) / camera.scale;
        let level = ((cells_across / BLOCKS_IN_VIEW).log2() as u32).min(TOP_LEVEL);
        let blocks = count(board, camera.cells().in_blocks_of(1 << level), level);
        let mut in_view = blocks.filter(|(block, _)| camera.shows(block.middle())).map(|(_, shares)| shares);
        let field = Field { shares: in_view.next()?, level };
        in_view.all(|shares| field.matches(&shares, level)).then_some(field)
    }

    /// Whether the field is empty or of one solid color, so that it has no texture.
    fn is_plain(&self) -> bool {
        self.shares.iter().all(|&share| share == 0.0 || share == 1.0)
    }

    fn matches(&self, shares: &[f64], level: u32) -> bool {
        let difference: f64 = self.shares.iter().zip(shares).map(|(own, other)| (own - other).abs()).sum();
        let pieces = self.shares.iter().sum::<f64>().max(shares.iter().sum());
        // A block that cuts through a texture's period gets a few rows too many of some player.
        let cut = if self.is_plain() { 0.0 } else { TEXTURE_PERIOD / f64::from(level.min(self.level)).exp2() };
        difference <= pieces * TOLERANCE.max(cut)
    }

    /// The block among `blocks` that is nearest to the camera's center, and is not part of this field.
    fn nearest_other(&self, board: &Board, camera: Camera, blocks: Region, level: u32) -> Option<Block> {
        let others = count(board, blocks, level).filter(|(_, shares)| !self.matches(shares, level));
        let distance = |block: &Block| camera.lattice.drawn(block.middle() - camera.center).length();
        others.map(|(block, _)| block).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
