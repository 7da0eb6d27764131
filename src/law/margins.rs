//! Proves a formula: no margin that decides a cell will ever change its sign. `docs/laws.md` has the argument.

use std::ops::Range;

use glam::I64Vec2;

use super::Formula;
use super::formula::Spot;
use crate::bisect::first_where;
use crate::game::{Mechanics, PlayerSet};
use crate::geometry::spiral::{SIDES, place_at};
use crate::geometry::{RING_LIMIT, Side};

/// Why a formula is not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It is not the game, or its sectors are still too narrow to tell.
    Misfit,
    /// A margin is closing. The formula holds at least until this ring.
    ClosesAt(i64),
}

/// The formula must give the game's own cells on its first 2 × `reach` rings.
pub fn prove(formula: &Formula, mechanics: &Mechanics) -> Result<(), Doubt> {
    let prover = Prover::new(formula, mechanics);
    let first_ring = formula.from_ring + prover.reach;
    let mut lasting = Lasting::Forever;
    for ring in first_ring..first_ring + formula.period {
        for side in SIDES {
            lasting = lasting.min(prover.row(ring, side).ok_or(Doubt::Misfit)?);
        }
    }
    match lasting {
        Lasting::Forever => Ok(()),
        Lasting::Until(ring) => Err(Doubt::ClosesAt(ring)),
    }
}

/// How many cells and neighbours [`prove`] looks at, at most.
pub fn lookups(formula: &Formula, mechanics: &Mechanics) -> u64 {
    let in_walls: i64 = formula.rows.iter().flat_map(|row| row.iter().step_by(2)).map(|wall| wall.length.first).sum();
    let at_sectors: i64 =
        formula.sectors.iter().flatten().map(|sector| 2 * sector.length + 4 * mechanics.reach()).sum();
    (in_walls + at_sectors * formula.period) as u64 * Prover::new(formula, mechanics).threats.len() as u64
}

/// The first ring on which something may no longer hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lasting {
    Until(i64),
    Forever,
}

/// A number that is quadratic in the bands, by its values in the first three.
struct Trend([i64; 3]);

impl Trend {
    /// How many bands it is sure to stay at 0 or above. None if it never falls.
    fn bands_left(&self) -> Option<i64> {
        let [now, next, last] = self.0.map(i128::from);
        let slope = next - now;
        let bend = last - next - slope;
        if now >= 0 && slope >= 0 && bend >= 0 {
            return None;
        }
        if now < 0 || bend == 0 {
            return Some(if now < 0 { 0 } else { (now / -slope + 1).min(RING_LIMIT.into()) as i64 });
        }
        let has_run_out = |band: i64| {
            let band = i128::from(band);
            let has_stopped_falling = bend > 0 && slope + bend * band >= 0;
            has_stopped_falling || now + slope * band + bend * band * (band - 1) / 2 < 0
        };
        Some(first_where(0..RING_LIMIT as u64, |band| has_run_out(band as i64)) as i64)
    }
}

/// A piece that could keep a player off a cell.
struct Blocker<'a> {
    /// From the cell to the piece.
    offset: I64Vec2,
    spot: Spot<'a>,
    player: usize,
    /// Those whom it keeps off, if it stands there first.
    blocks: PlayerSet,
}

/// A player's search on its way to a cell, against a blocker on its way to its own.
struct Race<'a> {
    formula: &'a Formula,
    /// The player, and the blocker's.
    players: [usize; 2],
    /// Whether the formula has the player come first.
    is_won: bool,
    vectors: &'a [I64Vec2],
}

impl Race<'_> {
    /// How long it ends that way at the images of a cell. `spots` are the cell's and the blocker's.
    fn lasting(&self, cell: I64Vec2, spots: [Spot; 2]) -> Lasting {
        let room = |vector: I64Vec2, bands: i64| {
            let searched = self.time(self.players[0], spots[0].moved(vector, bands));
            let blocked = self.time(self.players[1], spots[1].moved(vector, bands));
            if self.is_won { blocked - searched } else { searched - blocked - 1 }
        };
        let bands_left = self
            .vectors
            .iter()
            .filter_map(|&vector| Trend([room(vector, 0), room(vector, 1), room(vector, 2)]).bands_left());
        bands_left
            .min()
            .map_or(Lasting::Forever, |bands| Lasting::Until(cell.abs().max_element() + bands * self.formula.period))
    }

    /// The turn, from 0, on which a player's search looks at a spot.
    fn time(&self, player: usize, spot: Spot) -> i64 {
        self.formula.pieces_before(player, spot) as i64 * self.formula.players() as i64 + player as i64
    }
}

struct Prover<'a> {
    formula: &'a Formula,
    reach: i64,
    /// From a cell to each place of a blocker. By player, whom its piece there would block.
    threats: Vec<(I64Vec2, Vec<PlayerSet>)>,
}

impl<'a> Prover<'a> {
    fn new(formula: &'a Formula, mechanics: &Mechanics) -> Prover<'a> {
        let players = mechanics.player_count();
        let on_the_cell = (0..players).map(|player| PlayerSet::others(player, players)).collect();
        let mut threats: Vec<(_, Vec<_>)> = vec![(I64Vec2::ZERO, on_the_cell)];
        for (owner, victim) in (0..players).flat_map(|owner| (0..players).map(move |victim| (owner, victim))) {
            let closing = mechanics.closing(owner, victim);
            // The verifier wants the cells at every player's leaps to repeat, avoided or not.
            for &leap in closing.leaps.union(&mechanics.players[owner].moves.leaps) {
                let offset = -leap.vector();
                let known = threats.iter().position(|(known, _)| *known == offset).unwrap_or_else(|| {
                    threats.push((offset, vec![PlayerSet::default(); players]));
                    threats.len() - 1
                });
                threats[known].1[owner].set(victim, closing.leaps.contains(&leap));
            }
        }
        Prover { formula, reach: mechanics.reach(), threats }
    }

    /// How long all the cells that come from a row will be right. None if one is wrong, or cannot be judged.
    fn row(&self, ring: i64, side: Side) -> Option<Lasting> {
        let formula = self.formula;
        let vectors: Vec<_> = formula.moves[side as usize].iter().map(|&along| formula.vector(side, along)).collect();
        let point = |along: i64| I64Vec2::from(side.to_board(ring, along));
        let mut lasting = Lasting::Forever;
        let mut wall_start = 1 - ring;
        for (index, sector) in formula.sectors[side as usize].iter().enumerate() {
            let depths = self.depths(ring, side, index)?;
            for along in wall_start..depths.start {
                lasting = lasting.min(self.cell(point(along), None, &vectors[index..=index])?);
            }
            // From one copy of the sector's cells to the next a margin changes evenly, so the ends speak for all.
            for first in depths.start..depths.start + sector.length {
                let last = first + (depths.end - 1 - first) / sector.length * sector.length;
                lasting = lasting.min(self.cell(point(first), Some(point(last)), &vectors[index..=index + 1])?);
            }
            wall_start = depths.end;
        }
        for along in wall_start..=ring {
            lasting = lasting.min(self.cell(point(along), None, &vectors[vectors.len() - 1..])?);
        }
        Some(lasting)
    }

    /// The cells of a row from which no leap leaves a sector. None if they are fewer than it grows by.
    fn depths(&self, ring: i64, side: Side, sector: usize) -> Option<Range<i64>> {
        let stretch_on = |ring: i64| &self.formula.row(ring, side)[2 * sector + 1];
        let mut depths = i64::MIN..i64::MAX;
        for near in ring - self.reach..=ring + self.reach {
            let band = self.formula.band_of(near);
            depths.start = depths.start.max(stretch_on(near).start.at(band) + self.reach);
            depths.end = depths.end.min(stretch_on(near).end().at(band) - self.reach);
        }
        (depths.end - depths.start >= stretch_on(ring).length.step).then_some(depths)
    }

    /// Judges a cell, and all its images under sums of `vectors`. With a `twin` that has the same
    /// surroundings, one blocker must decide them both.
    fn cell(&self, cell: I64Vec2, twin: Option<I64Vec2>, vectors: &[I64Vec2]) -> Option<Lasting> {
        let blockers = self.blockers(cell, vectors)?;
        let spot = self.spot(cell);
        let now = Lasting::Until(cell.abs().max_element());
        let mut lasting = Lasting::Forever;
        for player in 0..self.formula.players() {
            let holds = spot.owner() == Some(player);
            let margin = |blocker: &Blocker| {
                let race = Race { formula: self.formula, players: [player, blocker.player], is_won: holds, vectors };
                let of_twin =
                    |twin: I64Vec2| race.lasting(twin, [twin, twin + blocker.offset].map(|point| self.spot(point)));
                race.lasting(cell, [spot, blocker.spot]).min(twin.map_or(Lasting::Forever, of_twin))
            };
            let mut margins = blockers.iter().filter(|blocker| blocker.blocks.contains(player)).map(margin);
            // To hold a cell, a player must come before every blocker. To miss it, after one.
            if holds {
                lasting = margins.fold(lasting, Lasting::min);
                continue;
            }
            let mut longest = now;
            while longest != Lasting::Forever
                && let Some(margin) = margins.next()
            {
                longest = longest.max(margin);
            }
            lasting = lasting.min(longest);
        }
        (lasting > now).then_some(lasting)
    }

    /// None if a cell around this one does not repeat under each of the vectors.
    fn blockers(&self, cell: I64Vec2, vectors: &[I64Vec2]) -> Option<Vec<Blocker<'a>>> {
        let mut blockers = Vec::with_capacity(self.threats.len());
        for &(offset, ref by_player) in &self.threats {
            let spot = self.spot(cell + offset);
            if !vectors.iter().all(|&vector| self.formula.repeats_by(spot, vector)) {
                return None;
            }
            blockers.extend(spot.owner().map(|player| Blocker { offset, spot, player, blocks: by_player[player] }));
        }
        Some(blockers)
    }

    fn spot(&self, cell: I64Vec2) -> Spot<'a> {
        self.formula.spot(place_at(cell.x, cell.y))
    }
}
