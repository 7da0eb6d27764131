//! Fits a formula to a copy of some rings. Nothing here is trusted: `margins.rs` has to prove the formula.
//!
//! The walls of a side are found by aligning it with the same side a period further out, as a diff would.

use std::ops::Range;

use super::formula::{Formula, FormulaSide};
use super::ring_copy::RingCopy;
use super::segment::CellWord;
use crate::game::Mechanics;
use crate::geometry::Side;

/// A formula that gives every cell of `copy`, if one is found. `inside` is each player's pieces before the copy.
pub fn fit_formula(mechanics: &Mechanics, copy: &RingCopy, inside: &[u64], period: i64) -> Option<Formula> {
    let from_ring = copy.rings.start;
    let reach = mechanics.ring_reach();
    let fit_side = |(index, &side): (usize, &Side)| {
        let alignment = SideAlignment::of(copy, index, period, reach)?;
        let split = |ring: i64| {
            let (codes, first_along) = (copy.row(ring, index), side.span(ring).start);
            let row = RowSplitter { codes, first_along, alignment: &alignment, period, rings_beyond: ring - from_ring };
            row.segments(inside.len())
        };
        let rows = (from_ring..from_ring + period).map(split).collect::<Option<_>>()?;
        Some(FormulaSide::new(side, from_ring, alignment.moves, rows))
    };
    let sides = copy.cell_order.polygon_sides().iter().enumerate().map(fit_side).collect::<Option<_>>()?;
    let formula = Formula::new(mechanics, from_ring, inside.to_vec(), sides);
    reproduces(&formula, copy).then_some(formula)
}

fn reproduces(formula: &Formula, copy: &RingCopy) -> bool {
    let reproduces_row = |ring: i64, side: usize| {
        let codes = copy.row(ring, side);
        let span = formula.sides[side].side.span(ring);
        let mut is_same = true;
        formula
            .read_row(ring, side, span.clone(), |along, code| is_same &= codes[(along - span.start) as usize] == code);
        is_same
    };
    copy.rings.clone().all(|ring| (0..formula.sides.len()).all(|side| reproduces_row(ring, side)))
}

/// Splits one row into walls and sectors.
struct RowSplitter<'a> {
    codes: Vec<u8>,
    /// The `along` of the first code.
    first_along: i64,
    alignment: &'a SideAlignment,
    period: i64,
    /// How far the row lies beyond the one that was aligned.
    rings_beyond: i64,
}

impl RowSplitter<'_> {
    fn segments(&self, players: usize) -> Option<Vec<(CellWord, i64)>> {
        let SideAlignment { moves, sectors } = self.alignment;
        let wall = |cells: Range<usize>| (CellWord::new(&self.codes[cells.clone()], players), cells.len() as i64);
        let mut segments = Vec::new();
        let mut wall_start = 0;
        for index in 0..sectors.len() {
            let growth = (moves[index + 1] - moves[index]) as usize;
            let cells = self.sector(index, growth)?;
            segments.push(wall(wall_start..cells.start));
            segments.push((CellWord::new(&self.codes[cells.start..][..growth], players), cells.len() as i64));
            wall_start = cells.end;
        }
        segments.push(wall(wall_start..self.codes.len()));
        Some(segments)
    }

    /// The cells around a sector's middle that repeat after `growth`, up to the middles of its walls.
    fn sector(&self, index: usize, growth: usize) -> Option<Range<usize>> {
        let SideAlignment { moves, sectors } = self.alignment;
        let low = self.middle_of_wall(index);
        let high = self.middle_of_wall(index + 1);
        let ends = self.moved(sectors[index].start, moves[index]) + self.moved(sectors[index].end, moves[index + 1]);
        let seed = ends.checked_sub(growth)? / 2;
        if seed < low || seed + growth > high {
            return None;
        }
        let differs = |&cell: &usize| self.codes[cell] != self.codes[cell + growth];
        let start = (low..seed).rfind(differs).map_or(low, |cell| cell + 1);
        let end = (seed..high - growth).find(differs).map_or(high, |cell| cell + growth);
        Some(start..end)
    }

    fn middle_of_wall(&self, wall: usize) -> usize {
        let SideAlignment { moves, sectors } = self.alignment;
        match (wall.checked_sub(1), sectors.get(wall)) {
            (None, _) => 0,
            (_, None) => self.codes.len(),
            (Some(before), Some(after)) => self.moved((sectors[before].end + after.start) / 2, moves[wall]),
        }
    }

    /// The index in this row to which a wall with this move has taken an `along` of the aligned row.
    fn moved(&self, along: i64, wall_move: i64) -> usize {
        let along_here = along + wall_move * self.rings_beyond / self.period;
        (along_here - self.first_along).clamp(0, self.codes.len() as i64) as usize
    }
}

/// How many rings are compared, so that a column across them decides what comes after it.
pub fn compared_rings(reach: i64) -> i64 {
    2 * reach + 2
}

/// The walls and sectors of one side, on the first rings of a copy.
struct SideAlignment {
    /// How far each wall moves along the side in one period.
    moves: Vec<i64>,
    /// The `along`s of each sector that fit the moves of both its walls.
    sectors: Vec<Range<i64>>,
}

impl SideAlignment {
    fn of(copy: &RingCopy, side: usize, period: i64, reach: i64) -> Option<SideAlignment> {
        let inner_ring = copy.rings.start;
        let inner = columns(copy, side, inner_ring, reach);
        let outer = columns(copy, side, inner_ring + period, reach);
        let fits = |column: usize, shift: usize| inner[column] == outer[column + shift];
        let fits_until =
            |from: usize, shift: usize| (from..inner.len()).find(|&column| !fits(column, shift)).unwrap_or(inner.len());
        let polygon_side = copy.cell_order.polygon_sides()[side];
        let first_along = polygon_side.span(inner_ring + compared_rings(reach) - 1).start;
        let along = |column: usize| first_along + column as i64;

        // A shift is a move counted from that of the side's start.
        let [first_move, last_move] = polygon_side.ends().map(|end| end.step * period);
        let last_shift = (last_move - first_move) as usize;
        let mut shift = 0;
        let mut end = fits_until(0, shift);
        let mut found = SideAlignment { moves: vec![first_move], sectors: Vec::new() };
        while shift < last_shift {
            let overlaps = |&next: &usize| {
                let overlap = next - shift + 4 * reach as usize + 2;
                overlap <= end && (end - overlap..end).rev().all(|column| fits(column, next))
            };
            let candidates = (shift + 1..=last_shift).filter(overlaps).map(|next| (fits_until(end, next), next));
            let (next_end, next) =
                candidates.rev().max_by_key(|&(next_end, _)| next_end).filter(|best| best.0 > end)?;
            let start =
                (0..end).rfind(|&column| !fits(column, next) || !fits(column, shift)).map_or(0, |column| column + 1);
            found.moves.push(first_move + next as i64);
            found.sectors.push(along(start)..along(end));
            shift = next;
            end = next_end;
        }
        (end == inner.len()).then_some(found)
    }
}

/// Whether the cells at the ends of each side repeat after `period` rings. Most wrong periods fail this quick test.
pub fn corners_repeat(copy: &RingCopy, period: i64, reach: i64) -> bool {
    let rings = copy.rings.start..copy.rings.start + compared_rings(reach);
    let row_repeats = |ring: i64, side: usize| {
        let [inner, outer] = [ring, ring + period].map(|ring| copy.row(ring, side));
        let near = compared_rings(reach) as usize;
        outer.starts_with(&inner[..near]) && outer.ends_with(&inner[inner.len() - near..])
    };
    rings.into_iter().all(|ring| (0..copy.cell_order.polygon_sides().len()).all(|side| row_repeats(ring, side)))
}

/// A hash of each column across the rings from `first_ring` on, for the whole length of the last one. One more hash
/// marks the end, since the last column at an edge of the board may look like any other.
fn columns(copy: &RingCopy, side: usize, first_ring: i64, reach: i64) -> Vec<u64> {
    let last_ring = first_ring + compared_rings(reach) - 1;
    let first_along = |ring: i64| copy.cell_order.polygon_sides()[side].span(ring).start;
    let mut hashes = vec![0u64; copy.row(last_ring, side).len()];
    for ring in first_ring..=last_ring {
        let first_column = (first_along(ring) - first_along(last_ring)) as usize;
        for (hash, code) in hashes[first_column..].iter_mut().zip(copy.row(ring, side)) {
            *hash = (hash.rotate_left(23) ^ (u64::from(code) + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
    hashes.push(0);
    hashes
}
