//! The infinite board of a game: a stored center, and a law around it.

use std::sync::Arc;

use glam::I64Vec2;

use super::content_key::ContentKey;
use super::proved::Law;
use crate::board::pattern::{LINES, LineBits, Pattern, planes_for};
use crate::board::{Board, CountGrid, InfiniteBoard, PatternCache, Shared, TILE_LEVEL, TilePoint, is_vertical};
use crate::game::TurnOrder;
use crate::geometry::{CellOrder, Region};

pub struct LawBoard {
    law: Arc<Law>,
    /// The pieces below the law's first cell, and no others.
    center: Board,
    /// The patterns of tiles, by their contents and by whether their lines are columns.
    patterns: PatternCache<(ContentKey, bool)>,
}

impl LawBoard {
    pub fn new(law: Arc<Law>, center: Board) -> LawBoard {
        let formula = law.formula();
        assert!(center.census().tallies().iter().map(|tally| &tally.pieces).eq(&formula.inside));
        LawBoard { law, center, patterns: PatternCache::new() }
    }

    /// Computes all the lines of the tile at `key`.
    fn lines(&self, key: I64Vec2) -> Vec<LineBits> {
        let formula = self.law.formula();
        let mut codes = vec![[0; LINES]; LINES];
        let cells = Region::block(key, TILE_LEVEL);
        for rect in formula.rects_of(cells) {
            let side = formula.sides[rect.side].side;
            for ring in rect.rings.start.max(formula.from_ring)..rect.rings.end {
                formula.read_row(ring, rect.side, side.alongs_within(cells, ring), |along, code| {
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
    fn cell_order(&self) -> CellOrder {
        self.law.formula().cell_order
    }

    fn turns(&self) -> TurnOrder {
        self.law.formula().turns
    }

    fn owner(&self, cell: I64Vec2) -> Option<usize> {
        let formula = self.law.formula();
        if formula.cell_order.ring_of(cell) < formula.from_ring {
            return self.center.owner(cell);
        }
        formula.locate_point(cell)?.owner()
    }

    fn pattern(&self, tile: I64Vec2) -> Option<Shared<Pattern>> {
        let formula = self.law.formula();
        let cells = Region::block(tile, TILE_LEVEL);
        if *formula.cell_order.rings_through(cells).end() < formula.from_ring {
            return self.center.tile(tile).map(|tile| tile.pattern.into_owned());
        }
        self.patterns.get((formula.content_key(cells), is_vertical(tile)), formula.players(), || self.lines(tile))
    }

    fn count(&self, cells: Region, passed: &[u64], grid: &mut CountGrid) {
        self.center.count(cells.intersection(self.center.census().extent()), grid);
        self.law.formula().count_into(cells, passed, grid);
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
