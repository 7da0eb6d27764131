//! Which cells of one seat's row a piece in another seat's row closes.

use crate::engine::rows::Offsets;
use crate::game::{Exclusion, Exclusions, SeatSet};
use crate::geometry::{Place, Side};

/// The dependencies between the seats that have plans. A *target* depends on a *source* if both are on one side and the
/// source's pieces close cells on the target's row.
pub struct Dependencies {
    /// The most rings that a leap crosses.
    ring_reach: i64,
    /// A table of offsets for each exclusion, by side and then by rings outward plus `ring_reach`. Table 0 is empty.
    tables: Vec<Vec<Offsets>>,
    /// At `from * seats + to`, the index of the table for that pair of seats.
    table_of: Vec<u16>,
    /// Each seat's opponents: the other seats that its leaps close cells to, or whose leaps close cells to it.
    pub opponents: Vec<SeatSet>,
    /// Each seat's ring. The entry of a seat that has left its side is stale.
    rings: Vec<i64>,
    /// The seats on each of the cell order's sides.
    sides: [SeatSet; Side::MOST],
    /// At `from * seats + to`, the cells that a piece closes. The entry is stale unless both are on one side.
    offsets: Vec<Offsets>,
    /// Each seat's targets. A seat is its own target if its pieces close cells ahead of it.
    pub targets: Vec<SeatSet>,
    /// Each seat's sources.
    pub sources: Vec<SeatSet>,
}

impl Dependencies {
    pub fn new(exclusions: &Exclusions, ring_reach: i64) -> Dependencies {
        let Exclusions { cell_order, seats, .. } = *exclusions;
        let rows = 2 * ring_reach as usize + 1;
        let mut tables = vec![vec![Offsets::default(); cell_order.sides().len() * rows]];
        let mut table_of = vec![0; seats * seats];
        let mut opponents = vec![SeatSet::default(); seats];
        for &Exclusion { from, ref moves, to } in
            exclusions.iter().filter(|exclusion| !exclusion.moves.leaps.is_empty())
        {
            for victim in to.iter() {
                table_of[from * seats + victim] = tables.len() as u16;
                opponents[from].set(victim, victim != from);
                opponents[victim].set(from, victim != from);
            }
            let on_side = |&side: &Side| {
                let by_row = Offsets::by_row(moves, side, false);
                (-ring_reach..=ring_reach).map(move |out| by_row.get(&out).copied().unwrap_or_default())
            };
            tables.push(cell_order.sides().iter().flat_map(on_side).collect());
        }
        Dependencies {
            ring_reach,
            tables,
            table_of,
            opponents,
            rings: vec![0; seats],
            sides: Default::default(),
            offsets: vec![Offsets::default(); seats * seats],
            targets: vec![SeatSet::default(); seats],
            sources: vec![SeatSet::default(); seats],
        }
    }

    #[inline(always)]
    pub fn opponents_on(&self, side: Side, seat: usize) -> SeatSet {
        self.opponents[seat].among(self.sides[side.index()])
    }

    /// A seat's sources and targets, without the seat itself. This relation is symmetric.
    #[inline(always)]
    pub fn neighbors(&self, seat: usize) -> SeatSet {
        self.targets[seat].with(self.sources[seat]).without(SeatSet::only(seat))
    }

    /// Puts a seat that is on no side onto the side of `place`, and records its dependencies there.
    #[inline(always)]
    pub fn join(&mut self, seat: usize, place: Place) {
        self.rings[seat] = place.ring;
        // A seat never looks back.
        self.add(seat, seat, self.attacked(seat, seat, place.side).forward());
        for other in self.sides[place.side.index()].iter() {
            let own_cell = if self.rings[other] == place.ring { Offsets::OWN_CELL } else { Offsets::default() };
            self.add(seat, other, self.attacked(seat, other, place.side).with(own_cell));
            self.add(other, seat, self.attacked(other, seat, place.side).with(own_cell));
        }
        self.sides[place.side.index()].set(seat, true);
    }

    #[inline(always)]
    pub fn leave(&mut self, seat: usize) {
        for other in self.neighbors(seat).iter() {
            self.targets[other].set(seat, false);
            self.sources[other].set(seat, false);
        }
        self.targets[seat] = SeatSet::default();
        self.sources[seat] = SeatSet::default();
        self.sides.iter_mut().for_each(|side| side.set(seat, false));
    }

    /// The offsets at which the leaps of `from` close cells in the row of `to`.
    #[inline(always)]
    fn attacked(&self, from: usize, to: usize, side: Side) -> Offsets {
        let out = self.rings[to] - self.rings[from];
        if out.abs() > self.ring_reach {
            return Offsets::default();
        }
        let table = &self.tables[usize::from(self.table_of[from * self.rings.len() + to])];
        table[side.index() * (2 * self.ring_reach as usize + 1) + (out + self.ring_reach) as usize]
    }

    #[inline(always)]
    fn add(&mut self, from: usize, to: usize, offsets: Offsets) {
        self.offsets[from * self.rings.len() + to] = offsets;
        if !offsets.is_empty() {
            self.targets[from].set(to, true);
            self.sources[to].set(from, true);
        }
    }

    /// The offsets that one seat's pieces close, indexed by seat. Only the entries of its side are valid.
    #[inline(always)]
    pub fn by_target(&self, from: usize) -> &[Offsets] {
        &self.offsets[from * self.rings.len()..]
    }

    /// The union of the offsets of all dependencies among some seats of one side.
    #[inline(always)]
    pub fn within(&self, seats: impl Iterator<Item = usize> + Clone) -> Offsets {
        let mut all = Offsets::default();
        for from in seats.clone() {
            for to in seats.clone() {
                all = all.with(self.by_target(from)[to]);
            }
        }
        all
    }

    /// Some seats, their neighbors, the neighbors of those and so on.
    #[inline(always)]
    pub fn cluster_of(&self, mut cluster: SeatSet) -> SeatSet {
        let mut unvisited = cluster;
        while let Some(seat) = unvisited.iter().next() {
            let newcomers = self.neighbors(seat).without(cluster);
            cluster = cluster.with(newcomers);
            unvisited = unvisited.with(newcomers).without(SeatSet::only(seat));
        }
        cluster
    }
}
