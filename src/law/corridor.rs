//! Narrow corridors that run outward across many rings, and the ways in which they repeat.

use std::ops::Range;

use glam::I64Vec2;

use super::ring_copy::SparseCopy;
use crate::geometry::CellOrder;

/// The longest period along a ring that is searched for, in cells.
pub const LONGEST_WORD: usize = 128;
/// The longest period outward that is searched for, in rings.
const LONGEST_PERIOD: i64 = 1024;
/// Vectors of up to so many rings are tried in any direction, and longer ones only near that of the corridor.
const SHORT_PERIOD: i64 = 32;

/// How a part of the board repeats, on the rings that were examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    /// The part repeats in two directions, and the piece that repeats has so many cells.
    Periodic {
        cells: i64,
    },
    /// The part repeats by this (x, y) alone, as a straight wall does.
    Vector(I64Vec2),
    /// Each ring repeats along itself, but the rings do not repeat each other.
    AlongRings,
    None,
}

/// What a corridor holds.
pub struct Sample {
    pub repetition: Repetition,
    /// Each player's share of the cells: of the piece that repeats if the corridor is periodic, and otherwise of all.
    pub densities: Vec<f64>,
}

/// Cells of constant width on each of some rings, along a line from the center.
pub struct Corridor {
    cell_order: CellOrder,
    first_ring: i64,
    /// The indices on the first ring.
    pub indices: Range<i64>,
    /// How far the indices move from each ring to the next.
    slope: f64,
}

impl Corridor {
    /// The corridor through some indices of its first ring, cut to the board.
    pub fn new(cell_order: CellOrder, first_ring: i64, indices: Range<i64>) -> Corridor {
        let length = cell_order.ring_length(first_ring);
        let indices = if cell_order.is_bounded() { indices.start.max(0)..indices.end.min(length) } else { indices };
        // A corridor at either end of the ring stays there.
        let share = indices.start as f64 / (length - (indices.end - indices.start)).max(1) as f64;
        Corridor { cell_order, first_ring, indices, slope: share.clamp(0.0, 1.0) * cell_order.ring_growth() as f64 }
    }

    pub fn width(&self) -> i64 {
        self.indices.end - self.indices.start
    }

    /// How far the indices have moved, so many rings beyond the first.
    fn drift(&self, rings: i64) -> i64 {
        (self.slope * rings as f64).round() as i64
    }

    /// The ring and the indices of each of the first `rings` rows.
    pub fn rows(&self, rings: i64) -> impl Iterator<Item = (i64, Range<i64>)> {
        let Range { start, end } = self.indices;
        (0..rings).map(move |row| (self.first_ring + row, start + self.drift(row)..end + self.drift(row)))
    }

    /// Finds out how the corridor's first `rings` rows repeat. A period must fit into them three times.
    pub fn sample(&self, copy: &SparseCopy, rings: i64) -> Sample {
        let rows: Vec<_> = self.rows(rings).map(|(ring, indices)| copy.row(ring, indices)).collect();
        let word = (1..=(LONGEST_WORD as i64).min(self.width() / 3)).find(|&cells| self.repeats_by(&rows, 0, cells));
        let shifts_across = |period: i64| {
            let most = if period <= SHORT_PERIOD { 2 * period + word.unwrap_or(0) } else { period / 8 } + 16;
            let offsets = (0..=most.min(self.width() / 3)).flat_map(|offset| [offset, -offset - 1]);
            offsets.map(move |offset| (period, self.drift(period) + offset))
        };
        let mut shifts = (1..=LONGEST_PERIOD.min(rings / 3)).flat_map(shifts_across);
        let outward = shifts.find(|&(period, cells)| self.repeats_by(&rows, period, cells));

        let whole = [rings, self.width()];
        let (repetition, [height, width]) = match (word, outward) {
            (Some(word), Some((period, _))) => (Repetition::Periodic { cells: word * period }, [period, word]),
            (None, Some((period, cells))) => (Repetition::Vector(self.vector(period, cells)), whole),
            (Some(_), None) => (Repetition::AlongRings, whole),
            (None, None) => (Repetition::None, whole),
        };
        let mut counts = vec![0; copy.mechanics.player_count() + 1];
        let codes = rows[..height as usize].iter().flat_map(|row| &row[..width as usize]);
        codes.for_each(|&code| counts[usize::from(code)] += 1);
        let densities = counts[1..].iter().map(|&pieces: &u32| f64::from(pieces) / (height * width) as f64).collect();
        Sample { repetition, densities }
    }

    /// Whether the corridor is unchanged by a shift of `rings` outward and `cells` in the index, wherever it overlaps
    /// its shifted copy.
    fn repeats_by(&self, rows: &[Vec<u8>], rings: i64, cells: i64) -> bool {
        (0..).zip(rows.iter().zip(&rows[rings as usize..])).all(|(row, (inner, outer))| {
            let shift = self.drift(row) + cells - self.drift(row + rings);
            let (left, right) = if shift >= 0 { (inner, outer) } else { (outer, inner) };
            left.starts_with(&right[shift.unsigned_abs() as usize..])
        })
    }

    /// The (x, y) of a shift by `rings` outward and `cells` in the index.
    fn vector(&self, rings: i64, cells: i64) -> I64Vec2 {
        let middle = self.indices.start.midpoint(self.indices.end);
        let point = |ring, index| self.cell_order.point_at_index(ring, index);
        point(self.first_ring + rings, middle + cells) - point(self.first_ring, middle)
    }
}
