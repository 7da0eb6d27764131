//! One position of a game, whether its pieces are stored or computed.

use std::ops::Range;
use std::sync::Arc;

use glam::I64Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::census::Census;
use super::computed::{ComputedBoards, ComputedPosition};
use super::grid::CountGrid;
use super::page::{PAGE_LEVEL, Page, PageTable};
use super::pattern::{TILE_CELLS, TILE_LEVEL};
use super::shared::{Shared, new_id};
use super::tile::Tile;
use crate::engine::Tally;
use crate::game::Mechanics;
use crate::geometry::{CellOrder, Region, Row, hilbert};

/// One position of a game. Clones share their pages, so they are cheap.
#[derive(Clone)]
pub struct Board {
    /// A number that only positions of one game share, each of which has all the pieces of those before it.
    pub(super) id: u64,
    /// A number that rises with every change, so two boards with one `id` and `revision` are equal.
    pub(super) revision: u64,
    storage: BoardStorage,
    players: usize,
    /// The counts of every piece of the game, also of those that the board does not keep.
    pub(super) census: Census,
}

#[derive(Clone)]
enum BoardStorage {
    Pages(PageTable),
    Computed(ComputedPosition),
}

impl ComputedBoards {
    /// The board on which each player has come as far as its tally.
    /// `is_in_turn` says that the game passes through this position, so that it may share the game's id.
    pub fn board(self: &Arc<ComputedBoards>, tallies: Vec<Tally>, is_in_turn: bool) -> Board {
        let position = ComputedPosition::new(self.clone(), &tallies, is_in_turn);
        let (id, revision) = position.version;
        let players = tallies.len();
        let census = Census::computed(self.infinite.clone(), tallies, position.half_extent());
        Board { id, revision, storage: BoardStorage::Computed(position), players, census }
    }
}

impl Board {
    pub fn new(mechanics: &Mechanics) -> Board {
        Board::with_census(Census::new(mechanics.cell_order, mechanics.turns))
    }

    /// A stored board with these counts, and no pieces.
    pub(super) fn with_census(census: Census) -> Board {
        let players = census.turns().player_count();
        Board { id: new_id(), revision: 0, storage: BoardStorage::Pages(PageTable::default()), players, census }
    }

    fn pages(&self) -> Option<&PageTable> {
        if let BoardStorage::Pages(pages) = &self.storage { Some(pages) } else { None }
    }

    pub(super) fn pages_mut(&mut self) -> &mut PageTable {
        let BoardStorage::Pages(pages) = &mut self.storage else { unreachable!("a builder's board is stored") };
        pages
    }

    /// The board's id and revision, by which a cache knows which game and which position it holds.
    pub fn version(&self) -> (u64, u64) {
        (self.id, self.revision)
    }

    pub fn players(&self) -> usize {
        self.players
    }

    pub fn cell_order(&self) -> CellOrder {
        self.census.cell_order()
    }

    pub fn census(&self) -> &Census {
        &self.census
    }

    /// The bytes of the page table, which clones do not share.
    pub fn table_bytes(&self) -> u64 {
        (self.pages().map_or(0, PageTable::capacity) * size_of::<(I64Vec2, Shared<Page>)>()) as u64
    }

    pub fn page(&self, key: I64Vec2) -> Option<&Shared<Page>> {
        self.pages()?.get(&key)
    }

    /// The pages that touch a region of cells, with their keys. A computed board has none.
    pub fn pages_in(&self, cells: Region) -> Vec<(I64Vec2, &Shared<Page>)> {
        let Some(pages) = self.pages() else { return Vec::new() };
        let keys = cells.in_blocks_of(1 << PAGE_LEVEL);
        if keys.area() < pages.len() as u64 {
            keys.points().filter_map(|key| Some((key, pages.get(&key)?))).collect()
        } else {
            pages.iter().filter(|(key, _)| keys.contains(**key)).map(|(&key, page)| (key, page)).collect()
        }
    }

    /// Whether the board's tiles are in pages. Otherwise they are computed as they are asked for.
    pub fn is_stored(&self) -> bool {
        self.pages().is_some()
    }

    /// The tile at `key`, if it has a piece.
    pub fn tile(&self, key: I64Vec2) -> Option<Tile<'_>> {
        match &self.storage {
            BoardStorage::Pages(pages) => pages.get(&Page::key_of(key))?.tile(key),
            BoardStorage::Computed(position) if self.tile_keys(Region::EVERYWHERE).contains(key) => position.tile(key),
            BoardStorage::Computed(_) => None,
        }
    }

    /// The keys of the tiles that touch `cells` and the board's extent.
    fn tile_keys(&self, cells: Region) -> Region {
        cells.intersection(self.census.extent()).in_blocks_of(TILE_CELLS)
    }

    /// The tiles that touch a region of cells and have a piece.
    pub fn tiles_in(&self, cells: Region) -> impl Iterator<Item = Tile<'_>> {
        let stored = self.pages_in(cells).into_iter().flat_map(move |(key, page)| page.tiles_in(key, cells));
        let computed_keys = if self.is_stored() { Region::NOWHERE } else { self.tile_keys(cells) };
        stored.chain(computed_keys.points().filter_map(|key| self.tile(key)))
    }

    /// Parts of `cells` outside which this board equals an earlier position of its game.
    pub fn regions_unlike(&self, before: &Board, cells: Region) -> Vec<Region> {
        if let BoardStorage::Computed(position) = &before.storage {
            return position.unsettled_parts(cells.intersection(self.census.extent()));
        }
        let pages = self.pages_in(cells).into_iter().filter(|&(key, page)| before.page(key) != Some(page));
        pages.map(|(key, _)| Region::block(key, PAGE_LEVEL).intersection(cells)).collect()
    }

    /// The tiles that touch `cells` and have changed since an earlier position of the game.
    pub fn tiles_unlike(&self, before: &Board, cells: Region) -> impl Iterator<Item = Tile<'_>> {
        let mut seen = FxHashSet::default();
        let tiles = self.regions_unlike(before, cells).into_iter().flat_map(|part| self.tiles_in(part));
        tiles.filter(move |tile| {
            before.tile(tile.key).is_none_or(|old| old.pattern != tile.pattern) && seen.insert(tile.key)
        })
    }

    /// The player whose piece stands on a cell.
    pub fn owner(&self, cell: I64Vec2) -> Option<usize> {
        match &self.storage {
            BoardStorage::Pages(_) => self.tile(cell >> TILE_LEVEL)?.owner(cell),
            BoardStorage::Computed(position) => position.owner(cell),
        }
    }

    /// Adds the pieces on `cells` to the boxes that they lie in.
    pub fn count(&self, cells: Region, grid: &mut CountGrid) {
        let cells = cells.intersection(grid.cells_of(grid.boxes()));
        if let BoardStorage::Computed(position) = &self.storage {
            return position.count(cells, grid);
        }
        let mut totals = FxHashMap::default();
        for (key, page) in self.pages_in(cells) {
            let own_cells = Region::block(key, PAGE_LEVEL);
            let boxes = grid.boxes_over(own_cells);
            if cells.holds(own_cells) && boxes.area() == 1 {
                let totals = totals.entry(page.id()).or_insert_with(|| page.totals(self.players()));
                grid.at_mut(boxes.min).iter_mut().zip(totals).for_each(|(count, total)| *count += *total);
                continue;
            }
            for tile in page.tiles_in(key, cells) {
                for at in grid.boxes_over(tile.cells()).points() {
                    tile.count(grid.cells_at(at).intersection(cells), grid.at_mut(at));
                }
            }
        }
    }

    /// Whether no tile with a piece touches these cells.
    pub fn is_blank(&self, cells: Region) -> bool {
        // A computed board's tiles are too many to search, and its edge is never far from a piece.
        if self.is_stored() { self.tiles_in(cells).next().is_none() } else { self.tile_keys(cells).area() == 0 }
    }

    /// A player's pieces on the cells below this one.
    pub fn pieces_below(&self, player: usize, cell: u64) -> u64 {
        if let Some(pieces) = self.census.computed_pieces_below(player, cell) {
            return pieces;
        }
        let place = self.cell_order().place_of(cell.min(self.census.furthest()));
        let mut on_its_ring = vec![0; self.players()];
        for row in self.cell_order().rows_of(place.ring).filter(|row| row.side <= place.side) {
            let alongs = row.along_range();
            let end = if row.side == place.side { place.along } else { alongs.end };
            if alongs.start < end {
                self.count_on_row(row, alongs.start..end, &mut on_its_ring);
            }
        }
        self.census.pieces_inside(player, place.ring as u64) + on_its_ring[player]
    }

    /// Adds each player's pieces on some places of a row.
    fn count_on_row(&self, row: Row, alongs: Range<i64>, counts: &mut [u64]) {
        let point = |along: i64| row.place(along).position();
        let mut count_in = |cells: Region| self.tiles_in(cells).for_each(|tile| tile.count(cells, counts));
        if self.cell_order() == CellOrder::Hilbert {
            let cells = row.place(alongs.start).cell()..row.place(alongs.end).cell();
            return hilbert::squares(cells).for_each(|square| count_in(square.region()));
        }
        if !row.side.is_slanted() {
            return count_in(Region::around(point(alongs.start), point(alongs.end - 1)));
        }
        self.owners(alongs.map(point)).flatten().for_each(|player| counts[player] += 1);
    }

    /// The player on each of some cells. Cells that lie close together are the quickest to read.
    pub fn owners(&self, cells: impl Iterator<Item = I64Vec2>) -> impl Iterator<Item = Option<usize>> {
        // Finding a tile costs more than reading a cell of it.
        let mut key = I64Vec2::MAX;
        let mut tile = None;
        cells.map(move |cell| {
            if cell >> TILE_LEVEL != key {
                key = cell >> TILE_LEVEL;
                tile = self.tile(key);
            }
            tile.as_ref()?.owner(cell)
        })
    }

    /// The turn, counted from 1, on which a cell was taken.
    pub fn turn(&self, cell: u64) -> Option<u64> {
        let player = self.owner(self.cell_order().position(cell))?;
        Some(self.turn_reaching(player, cell))
    }

    /// The turn on which a player's search reaches a cell, supposing that it has got that far.
    pub fn turn_reaching(&self, player: usize, cell: u64) -> u64 {
        self.census.turns().turn_after(player, self.pieces_below(player, cell)) + 1
    }
}
