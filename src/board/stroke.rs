//! New pieces on one line of a tile, and how they are painted onto its lines.

use super::lane::LaneKey;
use super::pattern::{Bits, LINE_WORDS, LINES, cells_with};
use crate::bits::{for_this_cpu, ones};

/// One player's new pieces on one row or column of a tile.
pub struct Stroke {
    /// In the direction of its lane. At least one is set.
    pub cells: Bits,
    pub player: u8,
    /// Which of the tile's rows or columns it is, counted from the lowest coordinate.
    pub across: u8,
}

for_this_cpu!(
    /// Adds the strokes of one lane to all the lines of a tile, which are columns if it is `vertical`.
    pub fn paint(lines: &mut [Bits], vertical: bool, lane: LaneKey, strokes: &[Stroke]) {
        let planes = lines.len() / LINES;
        for stroke in strokes {
            let code = stroke.player as usize + 1;
            let across = usize::from(stroke.across);
            let [a, b, c, d] = stroke.cells;
            let cells = if lane.runs_backwards() { [d, c, b, a].map(u64::reverse_bits) } else { stroke.cells };
            if lane.is_column() == vertical {
                put(&mut lines[across * planes..][..planes], cells, code);
                continue;
            }
            // Only on the diagonals, where a tile holds two sides, does a stroke cross the lines.
            let mut crossing = [0; LINE_WORDS];
            crossing[across / 64] = 1 << (across % 64);
            for (word, cells) in cells.into_iter().enumerate() {
                for bit in ones(cells) {
                    put(&mut lines[(word * 64 + bit) * planes..][..planes], crossing, code);
                }
            }
        }
    }
);

/// Gives `code` to those of `cells` that are empty.
#[inline(always)]
pub fn put(line: &mut [Bits], cells: Bits, code: usize) {
    // A checkpoint that was tampered with could put two pieces on one cell, and their codes must not mix.
    let empty = cells_with(line, 0);
    for plane in ones(code as u64) {
        for word in 0..LINE_WORDS {
            line[plane][word] |= cells[word] & empty[word];
        }
    }
}
