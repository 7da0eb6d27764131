//! Checks the local rule on every ring from r₀ + R on, by looking at one period of them (Checks 2 to 4).
//!
//! In each row, each sector has as many *marked* cells as it grows by. A marked cell stands for all its images under
//! the vectors of the two walls beside it. Any other cell stands for its images under the vector of the one wall
//! between the marked cells around it. These images are all the later cells (Lemma 7).

use std::ops::Range;

use glam::I64Vec2;
use rayon::prelude::*;

use super::board::BoardRow;
use super::claim::{ClaimedBoard, ClaimedCell};
use super::rules::LeaperRules;
use super::{LawFault, require};

/// The vectors v and v′ of a cell c, whose *images* are c + m·v + m′·v′ for m, m′ ≥ 0. An unmarked cell has v = v′.
type Vectors = [I64Vec2; 2];

pub fn check(rules: &LeaperRules, claim: &ClaimedBoard) -> Result<(), LawFault> {
    let first_ring = claim.law.from_ring + rules.reach;
    let rows: Vec<_> = claim.board.rows(first_ring..first_ring + claim.law.period).collect();
    rows.par_iter().find_map_first(|&row| check_row(rules, claim, row).err()).map_or(Ok(()), Err)
}

fn check_row(rules: &LeaperRules, claim: &ClaimedBoard, row: BoardRow) -> Result<(), LawFault> {
    let check_cells = |mut positions: Range<i64>, vectors: Vectors| {
        positions.try_for_each(|position| {
            let point = row.point(position);
            check_cell(rules, claim, point, vectors).map_err(|fault| format!("at ({}, {}), {fault}", point.x, point.y))
        })
    };
    let (segments, band) = claim.row(row.number);
    let mut start = 0;
    for [wall, sector] in segments.as_chunks().0 {
        let cells = sector.positions(band);
        let passes = |position| check_cell(rules, claim, row.point(position), sector.vectors).is_ok();
        let first = choose_marked(cells.clone(), sector.growth(), passes);
        let marked = first..first + sector.growth();
        // Check 2, for Lemma 7: the marked cells lie in their sector, however they were chosen.
        if marked.start < cells.start || marked.end > cells.end {
            return Err(format!("a sector of ring {} is too narrow to be checked", row.ring));
        }
        check_cells(start..marked.start, wall.vectors)?;
        check_cells(marked.clone(), sector.vectors)?;
        start = marked.end;
    }
    check_cells(start..row.length, segments[segments.len() - 1].vectors)
}

/// Where the first `count` consecutive cells that pass begin. If there are none, the middle cells will show why.
fn choose_marked(cells: Range<i64>, count: i64, passes: impl Fn(i64) -> bool) -> i64 {
    let mut first = cells.start;
    for position in cells.clone() {
        if !passes(position) {
            first = position + 1;
        } else if position + 1 == first + count {
            return first;
        }
    }
    (cells.start + cells.end - count) / 2
}

/// Checks the local rule at a cell and at all its images.
fn check_cell(rules: &LeaperRules, claim: &ClaimedBoard, point: I64Vec2, vectors: Vectors) -> Result<(), LawFault> {
    // Check 3, for Lemma 5: each neighbor, the cell itself included, repeats under both vectors or stays off the board.
    let mut blockers = Vec::new();
    for (player, closings) in rules.closings.iter().enumerate() {
        for closing in closings {
            let neighbor = point - closing.offset;
            let Some(cell) = claim.cell(neighbor) else {
                let stays_off = |axis: usize| neighbor[axis] < 0 && vectors.iter().all(|vector| vector[axis] == 0);
                require(stays_off(0) || stays_off(1), "a point beyond the edge comes onto the board in a later band")?;
                continue;
            };
            let repeats = vectors.iter().all(|vector| cell.segment.vectors.contains(vector));
            require(repeats, "the cells around do not repeat with its wall")?;
            if cell.owner() == Some(player) {
                blockers.push((player, cell, closing.players));
            }
        }
    }

    // Check 4, for Lemma 6: the holder precedes all its blockers, and some blocker precedes each other player.
    let cell = claim.cell(point).expect("the cells of a row are on the board");
    for player in 0..rules.players() {
        let search = ImageCounts::new(claim, player, cell, vectors);
        let own_blockers = blockers.iter().filter(|&&(_, _, blocked)| blocked >> player & 1 == 1);
        let mut counts = own_blockers.map(|&(owner, neighbor, _)| ImageCounts::new(claim, owner, neighbor, vectors));
        if cell.owner() == Some(player) {
            if !counts.all(|blocker| always_precedes(rules, &search, &blocker)) {
                return Err(format!("player {} is not sure to come before every blocker", player + 1));
            }
        } else if !counts.any(|blocker| always_precedes(rules, &blocker, &search)) {
            return Err(format!("no blocker is sure to keep player {} out", player + 1));
        }
    }
    Ok(())
}

/// A player's pieces before each image of a cell that repeats under both vectors: the N, α, β and G of Lemma 4.
pub struct ImageCounts {
    pub player: usize,
    pub first: i64,
    pub gains: [i64; 2],
    pub growth: i64,
}

impl ImageCounts {
    pub fn new(claim: &ClaimedBoard, player: usize, cell: ClaimedCell, vectors: Vectors) -> ImageCounts {
        let first = claim.pieces_before(player, cell);
        let gains = vectors.map(|vector| claim.pieces_before(player, cell.moved(vector)) - first);
        ImageCounts { player, first, gains, growth: claim.band_pieces[player].growth }
    }

    pub fn at(&self, m: i64, m_prime: i64) -> i64 {
        let bands = m + m_prime;
        self.first + self.gains[0] * m + self.gains[1] * m_prime + self.growth * (bands * (bands - 1) / 2)
    }
}

/// Whether the inequalities of Lemma 6 hold, so that at every image the time of `early` is less than that of `late`.
pub fn always_precedes(rules: &LeaperRules, early: &ImageCounts, late: &ImageCounts) -> bool {
    let margin =
        |m, m_prime| rules.turn(late.player, late.at(m, m_prime)) - rules.turn(early.player, early.at(m, m_prime));
    let [early_turns, late_turns] = [early, late].map(|counts| rules.turns_of(counts.player));
    let common_multiple = num_integer::lcm(early_turns, late_turns);
    let stride = if common_multiple % 2 == 0 { 2 * common_multiple } else { common_multiple };
    // If m and m′ count alike, then the margin depends on their sum alone, and the starts with m′ = 0 are enough.
    let counts_alike = [early, late].iter().all(|counts| counts.gains[0] == counts.gains[1]);
    let starts_in_m_prime = if counts_alike { 1 } else { stride };
    margin(stride, 0) >= margin(0, 0) // A ≥ 0
        && margin(0, stride) >= margin(0, 0) // B ≥ 0
        && late.growth * early_turns >= early.growth * late_turns // Q ≥ 0
        && (0..starts_in_m_prime).all(|m_prime| (0..stride).all(|m| margin(m, m_prime) > 0)) // D > 0
}
