//! The infinite board of a game: a stored center, and a law around it.

use std::ops::Range;
use std::sync::Arc;

use glam::I64Vec2;

use super::content_key::{ContentKey, SideRect};
use super::proved::Law;
use crate::board::pattern::{LINES, LineBits, Pattern, planes_for};
use crate::board::{Board, CountGrid, InfiniteBoard, PatternCache, Shared, TILE_LEVEL, TilePoint, is_vertical};
use crate::geometry::Region;
use crate::geometry::spiral::{SIDES, place_at};

pub struct LawBoard {
    law: Arc<Law>,
    /// The pieces below the law's first cell, and no others.
    center: Board,
    center_cells: Region,
    /// The patterns of tiles, by their contents and by whether their lines are columns.
    patterns: PatternCache<(ContentKey, bool)>,
}

impl LawBoard {
    pub fn new(law: Arc<Law>, center: Board) -> LawBoard {
        let formula = law.formula();
        assert!(center.census().tallies().iter().map(|tally| &tally.pieces).eq(&formula.inside));
        let corner = I64Vec2::splat(formula.from_ring - 1);
        LawBoard { law, center, center_cells: Region::around(-corner, corner), patterns: PatternCache::new() }
    }

    /// Computes all the lines of the tile at `key`.
    fn lines(&self, key: I64Vec2) -> Vec<LineBits> {
        let formula = self.law.formula();
        let mut codes = vec![[0; LINES]; LINES];
        for SideRect { side, rings, alongs } in SIDES.map(|side| SideRect::on(side, Region::block(key, TILE_LEVEL))) {
            for ring in rings.start.max(formula.from_ring)..rings.end {
                formula.read_row(ring, side, alongs.clone(), |along, code| {
                    let TilePoint { line, bit } = TilePoint::in_tile(key, side.to_board(ring, along).into());
                    codes[line][bit] = code;
                });
            }
        }
        let planes = planes_for(formula.players());
        let mut lines = Vec::with_capacity(LINES * planes);
        match self.center.tile(key) {
            Some(tile) => tile.pattern.unpack_onto(&mut lines),
            None => lines.resize(LINES * planes, LineBits::default()),
        }
        for (codes, line) in codes.iter().zip(lines.chunks_mut(planes)) {
            for (digit, plane) in line.iter_mut().enumerate() {
                plane.iter_mut().zip(codes.as_chunks::<64>().0).for_each(|(word, codes)| *word |= digits(codes, digit));
            }
        }
        lines
    }
}

/// Packs one binary digit of each of 64 codes into a word.
fn digits(codes: &[u8; 64], digit: usize) -> u64 {
    // The product collects the lowest bit of each byte in the top byte.
    let of_eight = |codes: &[u8; 8]| {
        (u64::from_le_bytes(*codes) >> digit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    codes.as_chunks().0.iter().rev().fold(0, |word, codes| word << 8 | of_eight(codes))
}

impl InfiniteBoard for LawBoard {
    fn owner(&self, cell: I64Vec2) -> Option<usize> {
        if self.center_cells.contains(cell) {
            return self.center.owner(cell.x, cell.y);
        }
        self.law.formula().locate(place_at(cell.x, cell.y)).owner()
    }

    fn pattern(&self, tile: I64Vec2) -> Option<Shared<Pattern>> {
        let cells = Region::block(tile, TILE_LEVEL);
        if self.center_cells.holds(cells) {
            return self.center.tile(tile).map(|tile| tile.pattern.into_owned());
        }
        let formula = self.law.formula();
        self.patterns.get((formula.content_key(cells), is_vertical(tile)), formula.players(), || self.lines(tile))
    }

    fn count(&self, cells: Region, players: Range<usize>, grid: &mut CountGrid) {
        let central = cells.intersection(self.center_cells);
        debug_assert!(central.area() == 0 || players.len() == self.center.players(), "everyone has passed the center");
        self.center.count(central, grid);
        self.law.formula().count_into(cells.without(self.center_cells), players, grid);
    }

    fn pieces_below(&self, player: usize, cell: u64) -> u64 {
        let formula = self.law.formula();
        if cell < formula.first_cell() {
            self.center.pieces_below(player, cell)
        } else {
            formula.pieces_below(player, cell)
        }
    }
}
