//! What stands where: square tiles of packed cells, and counts by ring.

mod census;
mod inspect;
pub mod profile;
mod region;
#[cfg(test)]
mod tests;
mod tile;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use crate::bits::{for_this_cpu, funnel};
use crate::engine::{Engine, Run, Sink};
use crate::game::Rules;
use crate::game::spiral::{Place, Side, position};
pub use census::Census;
pub use inspect::{Fate, Inspection, Piece};
pub use region::Region;
pub use tile::{LINE_WORDS, TILE_CELLS, Tile, planes_for};

/// Boards share their tiles until one of them writes, so a clone is cheap.
#[derive(Clone)]
pub struct Board {
    id: u64,
    /// In the order in which they were first written.
    tiles: Vec<Tile>,
    index: FxHashMap<I64Vec2, usize>,
    /// Only the tiles that touch this region are kept.
    kept: Region,
    kept_rings: RangeInclusive<i64>,
    census: Census,
    /// Counts the updates, and is stamped on the tiles that each one changes.
    revision: u64,
    unsent: Vec<usize>,
}

/// What has changed on a board, for a copy of it on another thread.
pub struct Update {
    tiles: Vec<(usize, Tile)>,
    census: census::Update,
}

impl Board {
    pub fn new(players: usize) -> Board {
        Board::within(players, Region::EVERYWHERE)
    }

    /// The board after `pieces` turns, which must be few enough for it to fit in memory.
    pub fn played(rules: &Rules, pieces: u64) -> Board {
        let mut board = Board::new(rules.player_count());
        Engine::new(rules).advance(pieces, &mut board).expect("memory runs out long before the cells do");
        board
    }

    /// A board that counts every piece, but remembers only the ones in or near `kept`.
    pub fn within(players: usize, kept: Region) -> Board {
        static BOARDS: AtomicU64 = AtomicU64::new(1);
        Board {
            id: BOARDS.fetch_add(1, Ordering::Relaxed),
            tiles: Vec::new(),
            index: FxHashMap::default(),
            kept: kept.in_blocks_of(TILE_CELLS),
            kept_rings: 0..=i64::MAX,
            census: Census::new(players),
            revision: 1,
            unsent: Vec::new(),
        }
    }

    /// From now on, remembers only the pieces on these rings.
    pub fn keep_rings(&mut self, rings: RangeInclusive<i64>) {
        self.kept_rings = rings;
    }

    /// Tells a cache which board it holds, and how new it is. The revision counts updates only.
    pub fn version(&self) -> (u64, u64) {
        (self.id, self.revision)
    }

    pub fn players(&self) -> usize {
        self.census.tallies().len()
    }

    pub fn census(&self) -> &Census {
        &self.census
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The bytes that the tiles hold.
    pub fn memory(&self) -> u64 {
        self.tiles.first().map_or(0, |tile| (size_of_val(tile.words()) * self.tiles.len()) as u64)
    }

    /// The indices of the tiles that touch a region of cells.
    pub fn tiles_in(&self, cells: Region) -> Vec<usize> {
        let keys = cells.in_blocks_of(TILE_CELLS);
        if keys.area() < self.tiles.len() as u64 {
            keys.points().filter_map(|key| self.index.get(&key).copied()).collect()
        } else {
            (0..self.tiles.len()).filter(|&index| keys.contains(self.tiles[index].key)).collect()
        }
    }

    /// The player whose piece stands at (x, y).
    pub fn owner(&self, x: i64, y: i64) -> Option<usize> {
        let cell = I64Vec2::new(x, y);
        self.tiles[*self.index.get(&Tile::key_of(cell))?].owner(cell)
    }

    /// The turn, counted from 1, on which a cell was taken.
    pub fn turn(&self, cell: u64) -> Option<u64> {
        let (x, y) = position(cell);
        Some(self.turn_reaching(self.owner(x, y)?, cell))
    }

    /// The turn on which a player's search reaches a cell, supposing that it has got that far.
    pub fn turn_reaching(&self, player: usize, cell: u64) -> u64 {
        let place = Place::of(cell);
        let mut round = self.census.pieces_before_side(player, place);
        if place.along > 1 - place.ring {
            let [first, last] =
                [1 - place.ring, place.along - 1].map(|along| Place { along, ..place }.position().into());
            let earlier = Region::around(first, last);
            for tile in self.tiles_in(earlier).into_iter().map(|index| &self.tiles[index]) {
                round += tile
                    .cells()
                    .intersection(earlier)
                    .points()
                    .filter(|&cell| tile.owner(cell) == Some(player))
                    .count() as u64;
            }
        }
        round * self.players() as u64 + player as u64 + 1
    }

    /// What has changed since the last call.
    pub fn take_update(&mut self) -> Update {
        self.revision += 1;
        let tiles = self.unsent.drain(..).map(|index| (index, self.tiles[index].clone())).collect();
        Update { tiles, census: self.census.take_update() }
    }

    /// Follows another board, given each of its updates in order.
    pub fn apply(&mut self, update: Update) {
        self.revision += 1;
        self.census.apply(update.census);
        for (index, mut tile) in update.tiles {
            tile.revision = self.revision;
            if index == self.tiles.len() {
                self.index.insert(tile.key, index);
                self.tiles.push(tile);
            } else {
                self.tiles[index] = tile;
            }
        }
    }

    #[inline(always)]
    fn tile_mut(&mut self, key: I64Vec2) -> &mut Tile {
        let planes = planes_for(self.players());
        let index = *self.index.entry(key).or_insert_with(|| {
            self.tiles.push(Tile::new(key, planes));
            self.tiles.len() - 1
        });
        let tile = &mut self.tiles[index];
        if tile.revision != self.revision {
            tile.revision = self.revision;
            self.unsent.push(index);
        }
        tile
    }
}

impl Sink for Board {
    fn take(&mut self, run: Run) {
        self.census.take(run);
        if self.kept_rings.contains(&run.start.ring) {
            write(self, run);
        }
    }
}

for_this_cpu! {
    /// Cuts a run into lines of tiles.
    fn write(board: &mut Board, run: Run) {
        let vertical = matches!(run.start.side, Side::Right | Side::Left);
        let backwards = matches!(run.start.side, Side::Top | Side::Left);
        let word = |index: i64| run.words.get(index as usize).copied().unwrap_or(0);
        let bits_from = |along: i64| {
            let bit = along - run.start.along;
            funnel(word(bit >> 6), word((bit >> 6) + 1), bit as usize % 64)
        };
        let (first, last) = (I64Vec2::from(run.first().position()), I64Vec2::from(run.last().position()));
        for key in Region::around(first, last).in_blocks_of(TILE_CELLS).intersection(board.kept).points() {
            let low = if vertical { key.y } else { key.x } * TILE_CELLS;
            let mut line = [0; LINE_WORDS];
            for (word, low) in line.iter_mut().zip((low..).step_by(64)) {
                *word = if backwards { bits_from(-low - 63).reverse_bits() } else { bits_from(low) };
            }
            if line != [0; LINE_WORDS] {
                let across = if vertical { first.x } else { first.y }.rem_euclid(TILE_CELLS);
                board.tile_mut(key).add_line(run.player, vertical, across as usize, line);
            }
        }
    }
}
