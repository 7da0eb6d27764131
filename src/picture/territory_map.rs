//! Finds a board's *territories*: large connected areas in which one periodic texture never slips out of phase.
//!
//! The search floods a grid of *blocks*, with one probe in each. Blocks double in width with their distance from the
//! center, so a wedge is as many blocks wide everywhere. No camera has a part in this.

use glam::I64Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::periodic::PlacedTexture;
use crate::board::Board;
use crate::geometry::Region;
use crate::measures::{WIDEST_WINDOW, WindowGrid};

/// The blocks around the center are 2^this cells wide.
const FIRST_LEVEL: u32 = 4;
/// The blocks of each level end 2^this blocks from the center.
const BLOCKS_LEVEL: u32 = 5;
/// The least mean width of a territory, in cells.
const MIN_WIDTH: f64 = 48.0;
/// The least area of a territory, as a share of the square of its reach, or of half the board's if that is more.
/// A smaller area is an island, or a wedge of under 9°.
const MIN_AREA_SHARE: f64 = 0.08;

pub struct Territory {
    pub texture: PlacedTexture,
    /// The territory's mean width in cells: its area, divided by its length.
    pub width: f64,
    /// The territory's greatest |x| or |y|.
    pub reach: f64,
}

/// The territories of a board, but for the solid ones. A territory's number is its index plus 1.
#[derive(Default)]
pub struct TerritoryMap {
    pub territories: Vec<Territory>,
    /// The numbers of the territories that hold each block, or one of its neighbors.
    near_block: FxHashMap<Region, Vec<u8>>,
    /// The settled seeds that have no texture, and so need not be searched again as the board grows.
    barren_seeds: FxHashSet<I64Vec2>,
    /// The version and the settled cells of the board that was mapped.
    mapped: Option<((u64, u64), u64)>,
}

impl TerritoryMap {
    /// Maps a board, unless it has grown so little that the margins of the mapped territories hold what is new.
    pub fn update(&mut self, board: &Board) {
        let (version, settled) = (board.version(), board.census().settled());
        match self.mapped.filter(|(mapped, _)| mapped.0 == version.0 && mapped.1 <= version.1) {
            Some((_, before)) if settled <= before + before / 64 => return,
            Some(_) => {}
            None => self.barren_seeds.clear(),
        }
        self.mapped = Some((version, settled));
        self.territories.clear();
        self.near_block.clear();

        let settled_cells = board.cell_order().square_within(settled);
        // A narrow window fits between more walls, and a wide one finds long periods.
        let mut windows = [WIDEST_WINDOW / 2, WIDEST_WINDOW].map(|width| WindowGrid::new(board, width));
        let mut flooded = FxHashSet::default();
        for seed in seeds(board.census().extent()) {
            if flooded.contains(&block_at(seed)) || self.barren_seeds.contains(&seed) {
                continue;
            }
            match texture_at(board, &mut windows, seed) {
                Some(texture) => self.flood(board, texture, seed, &mut flooded),
                None if settled_cells.grown(-WIDEST_WINDOW).contains(seed) => drop(self.barren_seeds.insert(seed)),
                None => {}
            }
        }
    }

    /// Adds the blocks that `texture` connects with `seed` to `flooded`, and keeps them if they make a territory.
    fn flood(&mut self, board: &Board, texture: PlacedTexture, seed: I64Vec2, flooded: &mut FxHashSet<Region>) {
        let mut pending = vec![block_at(seed)];
        let mut reached = FxHashSet::from_iter(pending.clone());
        let mut bounds = block_at(seed);
        let mut area = 0.0;
        while let Some(block) = pending.pop() {
            if texture.matches_at(board, middle(block)) && flooded.insert(block) {
                area += block.area() as f64;
                bounds = Region { min: bounds.min.min(block.min), max: bounds.max.max(block.max) };
                pending.extend(neighbors(block).filter(|&neighbor| reached.insert(neighbor)));
            }
        }
        let width = area / bounds.size().max_element() as f64;
        let reach = reach_of(bounds) as f64;
        let distance = reach.max(reach_of(board.census().extent()) as f64 / 2.0);
        let is_large = width >= MIN_WIDTH && area >= MIN_AREA_SHARE * distance * distance;
        if let Some(number) = u8::try_from(self.territories.len() + 1).ok().filter(|_| is_large) {
            self.territories.push(Territory { texture, width, reach });
            reached.into_iter().for_each(|block| self.near_block.entry(block).or_default().push(number));
        }
    }

    pub fn get(&self, number: u8) -> Option<&Territory> {
        self.territories.get(usize::from(number).checked_sub(1)?)
    }

    /// The number of the territory that holds the probe around a cell, or 0.
    pub fn number_at(&self, board: &Board, cell: I64Vec2) -> u8 {
        let mut near = self.near_block.get(&block_at(cell)).into_iter().flatten().copied();
        near.find(|&number| self.get(number).is_some_and(|near| near.texture.prevails_at(board, cell))).unwrap_or(0)
    }
}

/// The texture of a window around `seed`, unless it is of one color.
fn texture_at(board: &Board, windows: &mut [WindowGrid], seed: I64Vec2) -> Option<PlacedTexture> {
    let periodic = |grid: &mut WindowGrid| Some((grid.at(seed).texture()?.clone(), grid.width.ilog2()));
    let (texture, level) = windows.iter_mut().find_map(periodic)?;
    (texture.cells > 1).then(|| PlacedTexture::new(board, Region::block(seed >> level, level), &texture))
}

/// The cells at which a texture is looked for: a grid with one for every 2 × 2 of the board's outermost blocks.
fn seeds(extent: Region) -> impl Iterator<Item = I64Vec2> {
    let level = level_at(I64Vec2::splat(reach_of(extent)));
    extent.in_blocks_of(2 << level).points().map(move |square| middle(Region::block(2 * square, level)))
}

/// A region's greatest |x| or |y|.
fn reach_of(region: Region) -> i64 {
    region.max.max(-region.min).max_element()
}

fn level_at(cell: I64Vec2) -> u32 {
    let distance = cell.max(!cell).max_element();
    (distance >> (BLOCKS_LEVEL - 1)).max(1 << FIRST_LEVEL).ilog2()
}

fn block_at(cell: I64Vec2) -> Region {
    let level = level_at(cell);
    Region::block(cell >> level, level)
}

fn middle(block: Region) -> I64Vec2 {
    (block.min + block.max) / 2
}

/// The blocks around a block, some of them twice. The steps are short enough to meet blocks of half its width.
fn neighbors(block: Region) -> impl Iterator<Item = Region> {
    let directions = Region::around(I64Vec2::NEG_ONE, I64Vec2::ONE).points();
    directions.map(move |direction| block_at(middle(block) + direction * (block.size() * 5 / 8)))
}
