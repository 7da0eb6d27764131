//! A pattern at its place on the board.

use std::borrow::Cow;
use std::ops::Range;

use glam::I64Vec2;

use super::pattern::{LINES, LineBits, Pattern, TILE_CELLS, TILE_LEVEL, cells_with, code_at};
use super::shared::Shared;
use crate::bits::{for_this_cpu, mask_within};
use crate::geometry::Region;

/// A square of cells. Its lines run the way its rings do, so that the engine's words need no transposing: they
/// are columns left and right of the center, and rows elsewhere.
#[derive(Clone)]
pub struct Tile<'a> {
    /// The tile's lowest cell, divided by [`TILE_CELLS`].
    pub key: I64Vec2,
    /// The tile's cells, borrowed from a page or owned if they were computed.
    pub pattern: Cow<'a, Shared<Pattern>>,
}

/// Whether the lines of the tile at `key` are columns.
pub fn is_vertical(key: I64Vec2) -> bool {
    (2 * key.x + 1).abs() > (2 * key.y + 1).abs()
}

/// A point of a tile, counted from the tile's lowest corner.
pub struct TilePoint {
    pub line: usize,
    pub bit: usize,
}

impl TilePoint {
    /// Converts a point of the board, which lies in the tile at `key` or just beyond its last row or column.
    #[inline]
    pub fn in_tile(key: I64Vec2, point: I64Vec2) -> TilePoint {
        let I64Vec2 { x, y } = point - key * TILE_CELLS;
        debug_assert!((0..=TILE_CELLS).contains(&x) && (0..=TILE_CELLS).contains(&y));
        let (line, bit) = if is_vertical(key) { (x, y) } else { (y, x) };
        TilePoint { line: line as usize, bit: bit as usize }
    }
}

impl Tile<'_> {
    pub fn cells(&self) -> Region {
        Region::block(self.key, TILE_LEVEL)
    }

    pub fn is_vertical(&self) -> bool {
        is_vertical(self.key)
    }

    /// The player on a cell of this tile.
    pub fn owner(&self, cell: I64Vec2) -> Option<usize> {
        let TilePoint { line, bit } = TilePoint::in_tile(self.key, cell);
        code_at(self.pattern.line(line), bit).checked_sub(1)
    }

    /// Adds each player's pieces on the part of `cells` that lies in this tile.
    pub fn count(&self, cells: Region, counts: &mut [u64]) {
        if cells.holds(self.cells()) {
            return counts.iter_mut().zip(&self.pattern.totals).for_each(|(count, &total)| *count += u64::from(total));
        }
        let part = cells.intersection(self.cells());
        if part.area() > 0 {
            let [start, end] = [part.min, part.max].map(|corner| TilePoint::in_tile(self.key, corner));
            let mask = std::array::from_fn(|word| mask_within(word, &(start.bit..end.bit)));
            count_part(&self.pattern, start.line..end.line, mask, counts);
        }
    }
}

for_this_cpu!(
    /// Adds each player's pieces on the bits `mask` of some of a pattern's lines.
    fn count_part(pattern: &Pattern, lines: Range<usize>, mask: LineBits, counts: &mut [u64]) {
        let mut copies = [0u16; LINES];
        for equal in pattern.order[lines].chunk_by(u8::eq) {
            copies[usize::from(equal[0])] += equal.len() as u16;
        }
        for (line, copies) in pattern.distinct_lines().zip(copies).filter(|&(_, copies)| copies > 0) {
            for (code, count) in (1..).zip(counts.iter_mut()) {
                let own = cells_with(line, code).into_iter().zip(mask);
                *count +=
                    u64::from(own.map(|(word, mask)| (word & mask).count_ones()).sum::<u32>() * u32::from(copies));
            }
        }
    }
);
