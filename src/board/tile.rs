//! A square of cells, packed as bit planes.

use std::sync::Arc;

use glam::I64Vec2;

use super::Region;
use crate::bits::ones;

/// The cells along a tile's edge.
pub const TILE_CELLS: i64 = 256;
/// The words in one plane of one line.
pub const LINE_WORDS: usize = TILE_CELLS as usize / 64;

/// A cell holds 0 if it is empty and otherwise its player's number from 1, in this many bits.
pub fn planes_for(players: usize) -> usize {
    players.ilog2() as usize + 1
}

/// The lines of a tile run the way its rings do, so that the engine's words go in unturned: they
/// are columns left and right of the centre, and rows elsewhere. Each line is its planes in a row.
#[derive(Clone)]
pub struct Tile {
    /// The tile's lowest cell, divided by [`TILE_CELLS`].
    pub key: I64Vec2,
    /// The board's revision when this tile last changed.
    pub revision: u64,
    words: Arc<[u64]>,
}

impl Tile {
    pub fn new(key: I64Vec2, planes: usize) -> Tile {
        Tile { key, revision: 0, words: std::iter::repeat_n(0, TILE_CELLS as usize * planes * LINE_WORDS).collect() }
    }

    pub fn key_of(cell: I64Vec2) -> I64Vec2 {
        cell.div_euclid(I64Vec2::splat(TILE_CELLS))
    }

    pub fn cells(&self) -> Region {
        Region { min: self.key * TILE_CELLS, max: (self.key + 1) * TILE_CELLS }
    }

    /// Whether the lines are columns.
    pub fn is_vertical(&self) -> bool {
        (2 * self.key.x + 1).abs() > (2 * self.key.y + 1).abs()
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    fn planes(&self) -> usize {
        self.words.len() / (TILE_CELLS as usize * LINE_WORDS)
    }

    /// The planes of one line.
    #[inline(always)]
    pub fn line(&self, index: usize) -> &[[u64; LINE_WORDS]] {
        &self.words.as_chunks().0[index * self.planes()..][..self.planes()]
    }

    /// The smallest range of lines outside which this tile equals another.
    pub fn lines_unlike(&self, other: &Tile) -> std::ops::Range<usize> {
        let mut unlike = (0..TILE_CELLS as usize).filter(|&index| self.line(index) != other.line(index));
        unlike.next().map_or(0..0, |first| first..unlike.next_back().unwrap_or(first) + 1)
    }

    /// What the cell at `bit` of a line holds.
    #[inline(always)]
    pub fn code(line: &[[u64; LINE_WORDS]], bit: usize) -> usize {
        line.iter().rev().fold(0, |code, plane| code << 1 | (plane[bit / 64 % LINE_WORDS] >> (bit % 64) & 1) as usize)
    }

    pub fn owner(&self, cell: I64Vec2) -> Option<usize> {
        let local = cell - self.cells().min;
        let (line, bit) = if self.is_vertical() { (local.x, local.y) } else { (local.y, local.x) };
        Tile::code(self.line(line as usize), bit as usize).checked_sub(1)
    }

    /// Puts a player's pieces on the empty cells `bits` of a column or a row.
    #[inline(always)]
    pub fn add_line(&mut self, player: usize, vertical: bool, index: usize, bits: [u64; LINE_WORDS]) {
        let (planes, crosswise) = (self.planes(), vertical != self.is_vertical());
        let lines = Arc::make_mut(&mut self.words).as_chunks_mut::<LINE_WORDS>().0;
        for plane in ones(player as u64 + 1) {
            for (word, bits) in bits.into_iter().enumerate() {
                if crosswise {
                    // Only on the diagonals, where a tile holds two sides.
                    ones(bits)
                        .for_each(|bit| lines[(word * 64 + bit) * planes + plane][index / 64] |= 1 << (index % 64));
                } else {
                    lines[index * planes + plane][word] |= bits;
                }
            }
        }
    }
}
