//! Proves a formula: no margin that decides a cell will ever change its sign. `docs/laws.md` has the argument.

use std::ops::Range;

use glam::I64Vec2;
use num_integer::Integer;

use super::formula::{CellLocation, Formula, FormulaSide};
use super::sector::Sector;
use super::turn_race::{ImagePieces, TurnRace};
use crate::bisect::first_where;
use crate::game::{Mechanics, PlayerSet};
use crate::geometry::RING_LIMIT;

/// How long a statement is sure to hold: up to a ring, or forever.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Validity {
    Until(i64),
    Forever,
}

/// How long a formula is sure to hold, given that it has the game's own cells on its first 2 × `reach` rings.
/// Returns `None` if the formula is not the game, or if its sectors are still too narrow to tell.
pub fn prove(formula: &Formula, mechanics: &Mechanics) -> Option<Validity> {
    let prover = Prover::new(formula, mechanics);
    let first_ring = formula.from_ring + prover.reach;
    let mut validity = Validity::Forever;
    for ring in first_ring..first_ring + formula.period {
        for side in 0..formula.sides.len() {
            validity = validity.min(prover.check_row(ring, side)?);
        }
    }
    Some(validity)
}

/// How many cells and neighbors [`prove`] looks at, at most.
pub fn lookups(formula: &Formula, mechanics: &Mechanics) -> u64 {
    let prover = Prover::new(formula, mechanics);
    let segments = formula.sides.iter().flat_map(|side| &side.rows).flat_map(|row| row.iter().step_by(2));
    let in_walls: i64 = segments.map(|wall| wall.length.first).sum();
    let sectors = formula.sides.iter().flat_map(|side| &side.sectors);
    let at_sectors: i64 = sectors.map(|sector| 2 * prover.copy_length(sector) + 4 * prover.reach).sum();
    (in_walls + at_sectors * formula.period) as u64 * prover.blocker_offsets.len() as u64
}

/// For how many bands a value is sure to stay at 0 or above, unless it does so forever. The value is quadratic in the
/// bands, and `values` gives it for the first three.
fn bands_left(values: [i64; 3]) -> Option<i64> {
    let [now, next, last] = values.map(i128::from);
    let slope = next - now;
    let bend = last - next - slope;
    if now >= 0 && slope >= 0 && bend >= 0 {
        return None;
    }
    if now < 0 || bend == 0 {
        return Some(if now < 0 { 0 } else { (now / -slope + 1).min(RING_LIMIT.into()) as i64 });
    }
    let has_ended = |band: i64| {
        let band = i128::from(band);
        let has_stopped_falling = bend > 0 && slope + bend * band >= 0;
        has_stopped_falling || now + slope * band + bend * band * (band - 1) / 2 < 0
    };
    Some(first_where(0..RING_LIMIT as u64, |band| has_ended(band as i64)) as i64)
}

/// A piece that could keep a player off a cell.
struct BlockingPiece<'a> {
    /// The vector from the cell to the piece.
    offset: I64Vec2,
    location: CellLocation<'a>,
    player: usize,
    /// The players whom the piece keeps off the cell, if it is placed first.
    blocks: PlayerSet,
}

struct Prover<'a> {
    formula: &'a Formula,
    reach: i64,
    /// Each vector from a cell to a possible blocker, with whom each player's piece there would block.
    blocker_offsets: Vec<(I64Vec2, Vec<PlayerSet>)>,
    /// The race of each player against each player.
    races: Vec<Vec<TurnRace>>,
    /// The least common multiple of the players' turns in a round.
    common_turns: i64,
}

impl<'a> Prover<'a> {
    fn new(formula: &'a Formula, mechanics: &Mechanics) -> Prover<'a> {
        let players = mechanics.player_count();
        let on_the_cell = (0..players).map(|player| PlayerSet::others(player, players)).collect();
        let mut blocker_offsets: Vec<(_, Vec<_>)> = vec![(I64Vec2::ZERO, on_the_cell)];
        for (owner, victim) in (0..players).flat_map(|owner| (0..players).map(move |victim| (owner, victim))) {
            let closing = mechanics.excluded_moves(owner, victim);
            for leap in &closing.leaps {
                let offset = -leap.vector();
                let known = blocker_offsets.iter().position(|(known, _)| *known == offset).unwrap_or_else(|| {
                    blocker_offsets.push((offset, vec![PlayerSet::default(); players]));
                    blocker_offsets.len() - 1
                });
                blocker_offsets[known].1[owner].set(victim, true);
            }
        }
        let races_of = |first| (0..players).map(|second| TurnRace::new(mechanics.turns, [first, second])).collect();
        let races = (0..players).map(races_of).collect();
        let turns_in_a_round = (0..players).map(|player| mechanics.turns.seats_of(player).len() as i64);
        let common_turns = turns_in_a_round.fold(1, |common, turns| common.lcm(&turns));
        Prover { formula, reach: mechanics.ring_reach(), blocker_offsets, races, common_turns }
    }

    /// The cells along a sector after which its pieces repeat, and each player has had whole rounds of turns.
    fn copy_length(&self, sector: &Sector) -> i64 {
        sector.length * self.common_turns
    }

    /// How long all the images of a row's cells stay right. Returns `None` if one is wrong or cannot be judged.
    fn check_row(&self, ring: i64, side_index: usize) -> Option<Validity> {
        let formula = self.formula;
        let &FormulaSide { side, ref moves, ref sectors, .. } = &formula.sides[side_index];
        let vectors: Vec<_> = moves.iter().map(|&along| formula.vector(side, along)).collect();
        let point = |along: i64| I64Vec2::from(side.to_board(ring, along));
        let mut validity = Validity::Forever;
        let mut wall_start = side.span(ring).start;
        for (index, sector) in sectors.iter().enumerate() {
            let interior = self.interior(ring, side_index, index)?;
            for along in wall_start..interior.start {
                validity = validity.min(self.check_cell(point(along), None, &vectors[index..=index])?);
            }
            // A margin is linear from one copy of the sector's cells to the next, so the first and last stand for all.
            let length = self.copy_length(sector);
            for first in interior.clone().take(length as usize) {
                let last = first + (interior.end - 1 - first) / length * length;
                let of_copies = self.check_cell(point(first), Some(point(last)), &vectors[index..=index + 1])?;
                validity = validity.min(of_copies);
            }
            wall_start = interior.end;
        }
        for along in wall_start..side.span(ring).end {
            validity = validity.min(self.check_cell(point(along), None, &vectors[vectors.len() - 1..])?);
        }
        Some(validity)
    }

    /// The cells of a row from which no leap leaves a sector, unless they are fewer than the sector grows by.
    fn interior(&self, ring: i64, side: usize, sector: usize) -> Option<Range<i64>> {
        let segment_on = |ring: i64| &self.formula.row(ring, side)[2 * sector + 1];
        let mut interior = i64::MIN..i64::MAX;
        for near in ring - self.reach..=ring + self.reach {
            let band = self.formula.band_of(near);
            interior.start = interior.start.max(segment_on(near).start.at(band) + self.reach);
            interior.end = interior.end.min(segment_on(near).end().at(band) - self.reach);
        }
        (interior.end - interior.start >= segment_on(ring).length.step).then_some(interior)
    }

    /// How long a cell and all its images under sums of `vectors` stay right. If there is a `last_copy` with the same
    /// surroundings, one blocker must decide them both.
    fn check_cell(&self, cell: I64Vec2, last_copy: Option<I64Vec2>, vectors: &[I64Vec2]) -> Option<Validity> {
        let blockers = self.blockers(cell, vectors)?;
        let location = self.locate(cell);
        let ring = self.formula.cell_order.ring_of(cell);
        let now = Validity::Until(ring);
        let mut validity = Validity::Forever;
        for player in 0..self.formula.players() {
            let holds = location.owner() == Some(player);
            let validity_of = |blocker: &BlockingPiece| {
                let at = |own, other| {
                    let [search, piece] = [(player, own), (blocker.player, other)];
                    self.check_margin(ring, if holds { [search, piece] } else { [piece, search] }, vectors)
                };
                let at_copy = |copy: I64Vec2| at(self.locate(copy), self.locate(copy + blocker.offset));
                at(location, blocker.location).min(last_copy.map_or(Validity::Forever, at_copy))
            };
            let mut validities = blockers.iter().filter(|blocker| blocker.blocks.contains(player)).map(validity_of);
            // To hold a cell, a player must come before every blocker. To miss it, after one.
            if holds {
                validity = validities.fold(validity, Validity::min);
                continue;
            }
            let mut longest = now;
            while longest != Validity::Forever
                && let Some(next) = validities.next()
            {
                longest = longest.max(next);
            }
            validity = validity.min(longest);
        }
        (validity > now).then_some(validity)
    }

    /// How long one player's search comes to its location before another's does to its own, at all the images of the
    /// two. `ring` is that of the cell which this decides.
    fn check_margin(&self, ring: i64, searches: [(usize, CellLocation); 2], vectors: &[I64Vec2]) -> Validity {
        let race = &self.races[searches[0].0][searches[1].0];
        let pieces_at = |vector: I64Vec2, bands: i64| {
            searches.map(|(player, location)| self.formula.pieces_before(player, location.moved(vector, bands)))
        };
        let pieces = pieces_at(vectors[0], 0);
        let spare_lead = race.spare_lead(pieces);
        // A lead that is too small to be sure may still win on the players' seats, which repeat. It must then not fall.
        let shortfall = (-spare_lead).max(0);
        if shortfall > 0 && !race.is_won(pieces) {
            return Validity::Until(ring);
        }
        let left_along = |&vector: &I64Vec2| {
            let [next, last] = [1, 2].map(|bands| race.spare_lead(pieces_at(vector, bands)));
            bands_left([spare_lead, next, last].map(|lead| lead + shortfall))
        };
        let wins_on_all_seats = || {
            let next = [vectors[0], vectors[vectors.len() - 1]].map(|vector| pieces_at(vector, 1));
            race.is_always_won([0, 1].map(|index| ImagePieces {
                first: pieces[index],
                gains: next.map(|next| next[index] - pieces[index]),
                growth: self.formula.in_band[searches[index].0].step,
            }))
        };
        match vectors.iter().filter_map(left_along).min() {
            None if shortfall == 0 || wins_on_all_seats() => Validity::Forever,
            Some(bands) if shortfall == 0 => Validity::Until(ring + bands * self.formula.period),
            _ => Validity::Until(ring),
        }
    }

    /// The pieces that could block a cell, provided that every cell around it repeats under each of the vectors, and
    /// that every point beyond an edge of the board stays there.
    fn blockers(&self, cell: I64Vec2, vectors: &[I64Vec2]) -> Option<Vec<BlockingPiece<'a>>> {
        let mut blockers = Vec::with_capacity(self.blocker_offsets.len());
        for &(offset, ref by_player) in &self.blocker_offsets {
            let point = cell + offset;
            let Some(location) = self.formula.locate_point(point) else {
                let stays_beyond = |axis: usize| point[axis] < 0 && vectors.iter().all(|vector| vector[axis] == 0);
                if !(0..2).any(stays_beyond) {
                    return None;
                }
                continue;
            };
            if !vectors.iter().all(|&vector| self.formula.repeats_by(location, vector)) {
                return None;
            }
            if let Some(player) = location.owner() {
                blockers.push(BlockingPiece { offset, location, player, blocks: by_player[player] });
            }
        }
        Some(blockers)
    }

    fn locate(&self, cell: I64Vec2) -> CellLocation<'a> {
        self.formula.locate_point(cell).expect("the cell is on the board")
    }
}
