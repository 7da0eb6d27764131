//! What repeats on the outer rings of a game that has no proved law. Nothing here says that it goes on.
//!
//! A thin strip of whole rings shows where the periodic sectors lie. Corridors then follow the middle of each sector,
//! and all that lies between the sectors, across many more rings.

use std::ops::Range;

use glam::I64Vec2;
use itertools::Itertools;
use num_integer::Integer;

use super::corridor::{Corridor, LONGEST_WORD, Repetition, Sample};
use super::ring_copy::SparseCopy;
use crate::game::Mechanics;
use crate::geometry::CellOrder;

const MOST_RINGS: i64 = 4096;
/// Fewer rings than these show nothing worth reporting.
const FEWEST_RINGS: i64 = 32;
const STRIP_RINGS: i64 = 64;
/// A copy may take so many bytes, or more if [`STRIP_RINGS`] whole rings need more.
const COPY_BYTES: i64 = 128 << 20;
/// The narrowest sector is one part in so many of a ring, and the widest corridor is two.
const NARROWEST_SHARE: i64 = 720;
/// A part with up to this share of a ring is narrow enough to be a wall, or a stripe of one.
const WIDEST_WALL: f64 = 0.015;

/// The parts of some rings, counterclockwise. No two neighbors repeat in the same way.
pub struct Observation {
    pub cell_order: CellOrder,
    pub rings: Range<i64>,
    pub parts: Vec<ObservedPart>,
}

/// A periodic sector, or what lies between two of them.
pub struct ObservedPart {
    /// The part's indices on the first ring.
    indices: Range<i64>,
    pub repetition: Repetition,
    /// Each player's share of the part's cells.
    pub densities: Vec<f64>,
}

impl Observation {
    /// How many of the outer rings are worth observing, on a board with so many.
    pub fn rings_wanted(rings: i64) -> i64 {
        MOST_RINGS.min(rings / 4)
    }

    /// Observes the first of some rings, as many as `memory` bytes allow, unless those are too few.
    /// `fill` must play the game into a copy, and is called twice.
    pub fn of<E>(
        mechanics: &Mechanics,
        rings: Range<i64>,
        memory: u64,
        mut fill: impl FnMut(&mut SparseCopy) -> Result<(), E>,
    ) -> Result<Option<Observation>, E> {
        let cell_order = mechanics.cell_order;
        let length = cell_order.ring_length(rings.start);
        let bytes = memory.min(COPY_BYTES.max(STRIP_RINGS * length) as u64) as i64;
        let rings_within = |row_bytes: i64| (rings.end - rings.start).min(bytes / row_bytes);
        let strip_rings = STRIP_RINGS.min(rings_within(length) / 4);
        if strip_rings < FEWEST_RINGS / 4 {
            return Ok(None);
        }
        let mut copy_rows = |rows: &mut dyn Iterator<Item = (i64, Range<i64>)>| {
            let mut copy = SparseCopy::new(mechanics, rows);
            fill(&mut copy).map(|()| copy)
        };

        // A wall need not point at the center, so its corridor leaves it room to drift.
        let margin = 16 + (rings.end - rings.start) / 16;
        let narrowest = (length / NARROWEST_SHARE).max(2 * margin);
        let whole_rings =
            || (rings.start..rings.start + strip_rings).map(|ring| (ring, 0..cell_order.ring_length(ring)));
        let strip = copy_rows(&mut whole_rings())?;
        let strip = Strip(whole_rings().map(move |(ring, indices)| strip.row(ring, indices)).collect());
        let stretches = strip.into_stretches(narrowest, margin);

        let corridor_of = |stretch: &Stretch| Corridor::new(cell_order, rings.start, stretch.sampled.clone());
        let corridors: Vec<_> = stretches.iter().map(corridor_of).collect();
        let height = rings_within(corridors.iter().map(Corridor::width).sum::<i64>().min(length));
        let copy = copy_rows(&mut corridors.iter().flat_map(|corridor| corridor.rows(height)))?;

        let mut observation = Observation { cell_order, rings: rings.start..rings.start + height, parts: Vec::new() };
        let part_of = |(stretch, corridor): (Stretch, &Corridor)| {
            let Sample { repetition, densities } = corridor.sample(&copy, height);
            ObservedPart { indices: stretch.indices, repetition, densities }
        };
        for part in observation.without_slivers(stretches.into_iter().zip(&corridors).map(part_of)) {
            observation.push(part);
        }
        if !cell_order.is_bounded() {
            observation.close_ring();
        }
        Ok(Some(observation))
    }

    /// Gives each periodic part that begins and ends at one angle to a neighbor. The corridor of such a part lies
    /// mostly on the cells of others, so it shows no sector of its own.
    fn without_slivers(&self, parts: impl Iterator<Item = ObservedPart>) -> Vec<ObservedPart> {
        let is_sliver = |part: &ObservedPart| part.is_periodic() && self.degrees(part).iter().all_equal();
        let mut kept: Vec<ObservedPart> = Vec::new();
        for next in parts {
            match kept.last_mut() {
                Some(last) if is_sliver(&next) => last.indices.end = next.indices.end,
                Some(last) if is_sliver(last) => {
                    *last = ObservedPart { indices: last.indices.start..next.indices.end, ..next };
                }
                _ => kept.push(next),
            }
        }
        kept
    }

    /// Adds the next part, or joins it to those before if it repeats as they do.
    fn push(&mut self, mut next: ObservedPart) {
        if next.repetition == Repetition::AlongRings && self.is_narrow(&next) {
            next.repetition = Repetition::None;
        }
        // What lies between two parallel walls does not widen, so if it is narrow it is a stripe of one wall.
        if let [.., wall, between] = &self.parts[..]
            && between.is_periodic()
            && self.is_narrow(between)
            && matches!(wall.shared_repetition(&next), Some(Repetition::Vector(_)))
            && let Some(stripe) = self.parts.pop()
        {
            next = stripe.joined(next.repetition, &next);
        }
        match self.parts.last_mut().and_then(|last| Some((last.shared_repetition(&next)?, last))) {
            Some((repetition, last)) => *last = last.joined(repetition, &next),
            None => self.parts.push(next),
        }
    }

    /// Joins the parts on either side of the ring's start, and puts the first one counterclockwise of the x axis first.
    fn close_ring(&mut self) {
        let length = self.cell_order.ring_length(self.rings.start);
        for _ in 0..self.parts.len() / 2 {
            let first = self.parts.remove(0);
            self.push(ObservedPart { indices: first.indices.start + length..first.indices.end + length, ..first });
        }
        let first = (0..self.parts.len()).min_by_key(|&part| self.degrees(&self.parts[part])[0] as i64);
        self.parts.rotate_left(first.unwrap_or(0));
    }

    /// The points at which a part begins and ends, on the first ring.
    pub fn ends(&self, part: &ObservedPart) -> [I64Vec2; 2] {
        let length = self.cell_order.ring_length(self.rings.start);
        let on_ring = |index: i64| if self.cell_order.is_bounded() { index.min(length - 1) } else { index % length };
        [part.indices.start, part.indices.end]
            .map(|index| self.cell_order.point_at_index(self.rings.start, on_ring(index)))
    }

    /// The angles at which a part begins and ends, to a tenth of a degree.
    pub fn degrees(&self, part: &ObservedPart) -> [f64; 2] {
        let [from, to] = self.ends(part).map(|end| self.cell_order.lattice().degrees(end));
        if from == to && self.share(part) > 0.5 {
            return self.all_degrees();
        }
        [from, if to == 0.0 && from > 0.0 { 360.0 } else { to }]
    }

    /// The angles at which a whole ring begins and ends.
    pub(super) fn all_degrees(&self) -> [f64; 2] {
        [0.0, if self.cell_order.is_bounded() { 90.0 } else { 360.0 }]
    }

    /// The share of the first ring's cells that a part has.
    pub fn share(&self, part: &ObservedPart) -> f64 {
        (part.indices.end - part.indices.start) as f64 / self.cell_order.ring_length(self.rings.start) as f64
    }

    pub(super) fn is_narrow(&self, part: &ObservedPart) -> bool {
        self.share(part) <= WIDEST_WALL
    }

    /// The angles between which the board does not repeat from ring to ring.
    pub fn failing_degrees(&self) -> Vec<[f64; 2]> {
        let fails = |part: &ObservedPart| matches!(part.repetition, Repetition::AlongRings | Repetition::None);
        if self.parts.iter().all(|part| fails(part) || part.indices.is_empty()) {
            return vec![self.all_degrees()];
        }
        let failing = self.parts.iter().filter(|part| fails(part));
        let join = |a: [f64; 2], b: [f64; 2]| if a[1] % 360.0 == b[0] { Ok([a[0], b[1]]) } else { Err((a, b)) };
        let mut ranges = failing.map(|part| self.degrees(part)).coalesce(join).collect_vec();
        if let [first, .., last] = &mut ranges[..]
            && let Ok(joined) = join(*last, *first)
        {
            *last = [joined[0], if joined[1] == 0.0 { 360.0 } else { joined[1] }];
            ranges.remove(0);
        }
        ranges
    }
}

impl ObservedPart {
    pub(super) fn is_periodic(&self) -> bool {
        matches!(self.repetition, Repetition::Periodic { .. })
    }

    /// This part and the next as one.
    fn joined(&self, repetition: Repetition, next: &ObservedPart) -> ObservedPart {
        let [own_width, next_width] = [self, next].map(|part| (part.indices.end - part.indices.start).max(1) as f64);
        let mean = |(own, other): (&f64, &f64)| own + (other - own) * next_width / (own_width + next_width);
        let densities = self.densities.iter().zip(&next.densities).map(mean).collect();
        ObservedPart { indices: self.indices.start..next.indices.end, repetition, densities }
    }

    /// The way in which this part and the next repeat together, if they repeat alike.
    fn shared_repetition(&self, next: &ObservedPart) -> Option<Repetition> {
        match (self.repetition, next.repetition) {
            (Repetition::Vector(a), Repetition::Vector(b)) => {
                let [steps_of_a, steps_of_b] = [a, b].map(|vector| vector.x.gcd(&vector.y));
                let direction = a / steps_of_a;
                (direction == b / steps_of_b).then(|| Repetition::Vector(direction * steps_of_a.lcm(&steps_of_b)))
            }
            (Repetition::Periodic { .. }, _) if self.densities != next.densities => None,
            (a, b) => (a == b).then_some(a),
        }
    }
}

/// Some indices of the first ring, and those of the corridor that stands for them.
struct Stretch {
    indices: Range<i64>,
    sampled: Range<i64>,
}

/// The codes of a few whole rings.
struct Strip(Vec<Vec<u8>>);

impl Strip {
    /// Cuts the first ring into sectors, which are sampled in their middles, and the gaps around those, which are
    /// sampled in full. A gap may be empty.
    fn into_stretches(self, narrowest: i64, margin: i64) -> Vec<Stretch> {
        let gap = |indices: Range<i64>| {
            let width = indices.end - indices.start;
            let cuts = width / (2 * narrowest) + 1;
            let cut = move |number: i64| indices.start + width * number / cuts;
            (0..cuts).map(move |number| Stretch {
                indices: cut(number)..cut(number + 1),
                sampled: cut(number) - margin..cut(number + 1) + margin,
            })
        };
        let length = self.0[0].len() as i64;
        let mut stretches = Vec::new();
        let mut covered = 0;
        for seed in (0..length).step_by(narrowest as usize / 2) {
            let sector_of =
                |word| Some((word as i64, self.repeating_around(seed, word, narrowest.max(4 * word as i64))?));
            let sector = (seed >= covered).then(|| (1..=LONGEST_WORD).find_map(sector_of)).flatten();
            let Some((word, indices)) = sector else { continue };
            let indices = indices.start.max(covered)..indices.end.min(length);
            let middle = indices.start.midpoint(indices.end);
            let half = (2 * word).max(16);
            stretches.extend(gap(covered..indices.start));
            covered = indices.end;
            stretches.push(Stretch { indices, sampled: middle - half..middle + half });
        }
        stretches.extend(gap(covered..length));
        stretches
    }

    /// The indices around `seed` on which every ring repeats after `word` cells, if they are at least `narrowest`.
    fn repeating_around(&self, seed: i64, word: usize, narrowest: i64) -> Option<Range<i64>> {
        let mut indices = 0..i64::MAX;
        for row in &self.0 {
            let scale = row.len() as f64 / self.0[0].len() as f64;
            let at = ((seed as f64 * scale) as usize).min(row.len().checked_sub(word)?);
            let differs = |&index: &usize| row[index] != row[index + word];
            let start = (0..at).rfind(differs).map_or(0, |index| index + 1);
            let end = (at..row.len() - word).find(differs).map_or(row.len(), |index| index + word);
            let [start, end] = [start, end].map(|index| (index as f64 / scale).round() as i64);
            indices = indices.start.max(start)..indices.end.min(end);
            if indices.end - indices.start < narrowest {
                return None;
            }
        }
        indices.contains(&seed).then_some(indices)
    }
}
