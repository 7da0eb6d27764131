//! Positions that are not stored, but computed from the board of a game that is played forever.

use std::borrow::Cow;
use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::grid::CountGrid;
use super::pattern::{LINES, LineBits, Pattern, cells_with, planes_for};
use super::shared::{Pool, Shared, new_id};
use super::tile::Tile;
use crate::bisect::first_where;
use crate::bits::{mask_within, ones};
use crate::engine::Tally;
use crate::game::TurnOrder;
use crate::geometry::{CellOrder, Region};

/// Every piece that a game will ever place. This is all that a board asks of a law.
pub trait InfiniteBoard: Send + Sync {
    fn cell_order(&self) -> CellOrder;

    fn turns(&self) -> TurnOrder;

    fn owner(&self, cell: I64Vec2) -> Option<usize>;

    /// The pattern of the tile with this key, if the tile has a piece.
    fn pattern(&self, tile: I64Vec2) -> Option<Shared<Pattern>>;

    /// Adds the pieces on `cells` to the grid: those of each player below its cell in `passed`.
    fn count(&self, cells: Region, passed: &[u64], grid: &mut CountGrid);

    fn pieces_below(&self, player: usize, cell: u64) -> u64;
}

/// Makes any position of one game from its infinite board, and holds what those positions share.
pub struct ComputedBoards {
    id: u64,
    pub(super) infinite: Arc<dyn InfiniteBoard>,
    /// The tiles that are not wholly settled, by their position's version and their keys.
    trimmed: PatternCache<((u64, u64), I64Vec2)>,
}

impl ComputedBoards {
    pub fn new(infinite: impl InfiniteBoard + 'static) -> Arc<ComputedBoards> {
        Arc::new(ComputedBoards { id: new_id(), infinite: Arc::new(infinite), trimmed: PatternCache::new() })
    }
}

/// The pieces of an infinite board that each player's search has passed.
#[derive(Clone)]
pub struct ComputedPosition {
    source: Arc<ComputedBoards>,
    /// The id and the revision of this position's board.
    pub version: (u64, u64),
    /// The cell below which each player has placed its pieces.
    passed: Vec<u64>,
    /// The ring inside which every player has passed all cells.
    settled_ring: i64,
}

impl ComputedPosition {
    pub fn new(source: Arc<ComputedBoards>, tallies: &[Tally], is_in_turn: bool) -> ComputedPosition {
        let id = if is_in_turn { source.id } else { new_id() };
        let revision = tallies.iter().map(|tally| tally.pieces).sum();
        let passed = tallies.iter().map(Tally::passed).collect();
        let settled_ring = source.infinite.cell_order().place_of(Tally::settled(tallies)).ring;
        ComputedPosition { source, version: (id, revision), passed, settled_ring }
    }

    fn cell_order(&self) -> CellOrder {
        self.source.infinite.cell_order()
    }

    /// Whether a region that is not empty lies on rings that every player has passed.
    fn has_settled(&self, cells: Region) -> bool {
        *self.cell_order().rings_through(cells).end() < self.settled_ring
    }

    /// Parts of `cells` outside which no later position differs from this one.
    pub fn unsettled_parts(&self, cells: Region) -> Vec<Region> {
        let cell_order = self.cell_order();
        let parts = cells.without(cell_order.square_within(cell_order.cells_inside(self.settled_ring as u64)));
        parts.into_iter().filter(|&part| part.area() > 0 && !self.has_settled(part)).collect()
    }

    pub fn owner(&self, cell: I64Vec2) -> Option<usize> {
        let number = self.cell_order().cell_at(cell)?;
        let owner = self.source.infinite.owner(cell)?;
        (number < self.passed[owner]).then_some(owner)
    }

    pub fn tile(&self, key: I64Vec2) -> Option<Tile<'static>> {
        let whole = Tile { key, pattern: Cow::Owned(self.source.infinite.pattern(key)?) };
        if self.has_settled(whole.cells()) {
            return Some(whole);
        }
        let pattern = self.source.trimmed.get((self.version, key), self.passed.len(), || self.trim(&whole))?;
        Some(Tile { key, pattern: Cow::Owned(pattern) })
    }

    /// A tile's lines without the pieces that are yet to come.
    fn trim(&self, whole: &Tile) -> Vec<LineBits> {
        let planes = planes_for(self.passed.len());
        let mut lines = vec![LineBits::default(); LINES * planes];
        for (code, &passed) in (1..).zip(&self.passed) {
            let last_ring = self.cell_order().place_of(passed).ring;
            for number in 0..LINES {
                let own = cells_with(whole.pattern.line(number), code);
                let mask = self.bits_below(whole, number, passed, last_ring);
                for plane in ones(code as u64) {
                    for (index, word) in lines[number * planes + plane].iter_mut().enumerate() {
                        *word |= own[index] & mask[index];
                    }
                }
            }
        }
        lines
    }

    /// The bits of a tile's line whose cells are numbered below `cell`, which lies on `ring`.
    fn bits_below(&self, tile: &Tile, line: usize, cell: u64, ring: i64) -> LineBits {
        let cell_order = self.cell_order();
        let corner = tile.cells().min;
        let ahead = if tile.is_vertical() { I64Vec2::Y } else { I64Vec2::X };
        let point = |bit: usize| corner + (1 - ahead) * line as i64 + ahead * bit as i64;
        // No tile crosses an axis, so along a line the rings never fall, going away from the axis.
        let is_before_axis = corner.dot(ahead) < 0;
        let outward = |step: usize| if is_before_axis { LINES - 1 - step } else { step };
        let ring_at = |step: usize| cell_order.ring_of(point(outward(step)));
        let inside = first_where(0..LINES as u64, |step| ring_at(step as usize) >= ring) as usize;
        let inner_bits = if is_before_axis { LINES - inside..LINES } else { 0..inside };
        let mut mask: LineBits = std::array::from_fn(|word| mask_within(word, &inner_bits));
        for bit in (inside..LINES).take_while(|&step| ring_at(step) == ring).map(outward) {
            mask[bit / 64] |= u64::from(cell_order.cell_at(point(bit)).is_some_and(|own| own < cell)) << (bit % 64);
        }
        mask
    }

    pub fn count(&self, cells: Region, grid: &mut CountGrid) {
        self.source.infinite.count(cells.intersection(self.cell_order().everywhere()), &self.passed, grid);
    }

    /// The greatest |x| and the greatest |y| of any piece.
    pub fn half_extent(&self) -> I64Vec2 {
        let ring = self.cell_order().place_of(self.passed.iter().copied().max().unwrap_or(0)).ring;
        let all = self.cell_order().extent(I64Vec2::splat(ring));
        let holds_all = |axis: usize, limit: i64| {
            let mut inner = all;
            inner.min[axis] = -limit;
            inner.max[axis] = limit + 1;
            let mut grid = CountGrid::around(all, self.passed.len());
            all.without(inner).into_iter().for_each(|outer| self.count(outer, &mut grid));
            grid.counts.iter().all(|&pieces| pieces == 0)
        };
        [0, 1].map(|axis| first_where(0..ring as u64, |limit| holds_all(axis, limit as i64)) as i64).into()
    }
}

const MOST_BYTES: u64 = 48 << 20;
const MOST_KEYS: usize = 200_000;

/// Computed patterns by a key of the caller's choice, which are forgotten when the cache is full.
/// Tiles with equal keys must hold the same cells.
pub struct PatternCache<K>(RwLock<CacheEntries<K>>);

struct CacheEntries<K> {
    /// The pattern for each key, or `None` for an empty tile.
    by_key: FxHashMap<K, Option<Shared<Pattern>>>,
    /// Gives equal tiles one pattern whatever their keys, so that the GPU holds it once.
    pool: Pool<Pattern>,
    /// The bytes that were still in use after the pool's last sweep.
    swept_bytes: u64,
}

impl<K: Hash + Eq> PatternCache<K> {
    pub fn new() -> PatternCache<K> {
        PatternCache(RwLock::new(CacheEntries { by_key: FxHashMap::default(), pool: Pool::default(), swept_bytes: 0 }))
    }

    /// The pattern for a key, unless its tile is empty. `make_lines` gives all the lines of a tile that is not cached.
    pub fn get(&self, key: K, players: usize, make_lines: impl FnOnce() -> Vec<LineBits>) -> Option<Shared<Pattern>> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).by_key.get(&key) {
            return known.clone();
        }
        let lines = make_lines();
        let has_pieces = lines.as_flattened().iter().any(|&word| word != 0);
        let pattern = has_pieces.then(|| Pattern::of(players, &lines));

        let entries = &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
        if entries.pool.bytes() > entries.swept_bytes + MOST_BYTES || entries.by_key.len() > MOST_KEYS {
            entries.by_key.clear();
            entries.pool.sweep();
            entries.swept_bytes = entries.pool.bytes();
        }
        let shared = pattern.map(|pattern| entries.pool.intern(pattern));
        entries.by_key.insert(key, shared.clone());
        shared
    }
}
