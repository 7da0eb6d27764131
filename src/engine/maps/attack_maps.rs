//! The occupied and the attacked cells of a board with straight rows, from the cursors onward.

use std::io::Result;
use std::ops::Range;

use super::attack_map::AttackMap;
use super::cell_set::CellSet;
use super::corners::RowEnd;
use super::riders::Riders;
use crate::bits::{for_this_cpu, funnel};
use crate::engine::rows::{
    BLOCK_CELLS, BitPattern, Block512, Offsets, RowPlan, RowSet, add_attacks, block_of, first_clear, word_of,
};
use crate::game::{Exclusions, MAX_REACH, SeatSet};
use crate::geometry::{CellOrder, Place, Row};
use crate::words::{Reader, Writer};

/// Everything that the final pieces close. A query is for one seat, and is valid only from that seat's cursor on.
#[derive(Clone)]
pub struct AttackMaps {
    pub cell_order: CellOrder,
    /// The occupied cells, except those that an attack map of their seat holds.
    occupied: CellSet,
    /// A map for each exclusion, in the order of their seats.
    attack_maps: Vec<AttackMap>,
    by_seat: Vec<SeatMaps>,
    riders: Riders,
}

/// The indices of the attack maps that concern one seat.
#[derive(Clone)]
struct SeatMaps {
    /// The maps that the seat writes to.
    own: Range<usize>,
    /// The map among `own` that holds the seat's occupied cells, if there is one.
    holder: Option<usize>,
    /// The maps whose cells are closed to the seat.
    against: Vec<usize>,
}

impl AttackMaps {
    pub fn new(exclusions: &Exclusions) -> AttackMaps {
        let Exclusions { cell_order, seats, .. } = *exclusions;
        let attack_maps: Vec<_> =
            exclusions.iter().map(|exclusion| AttackMap::new(exclusion, cell_order, seats)).collect();
        let first_of = |seat: usize| exclusions.iter().filter(|exclusion| exclusion.from < seat).count();
        let maps_of = |seat: usize| {
            let own = first_of(seat)..first_of(seat + 1);
            let is_against =
                |&index: &usize| attack_maps[index].victims.contains(seat) && !attack_maps[index].leaps.is_empty();
            let holder = own.clone().find(|&index| attack_maps[index].holds_own_cells);
            SeatMaps { own, holder, against: (0..attack_maps.len()).filter(is_against).collect() }
        };
        let by_seat = (0..seats).map(maps_of).collect();
        let riders = Riders::new(exclusions);
        AttackMaps { cell_order, occupied: CellSet::new(cell_order), attack_maps, by_seat, riders }
    }

    pub fn has_lines(&self) -> bool {
        self.riders.closed_to(0).is_some()
    }

    pub fn memory(&self) -> u64 {
        let attacked: u64 = self.attack_maps.iter().map(|map| map.attacked.memory()).sum();
        self.occupied.memory() + attacked
    }

    /// Calls `visit` with each set whose cells are closed to `seat` on the row of `place`. A chain of iterators in
    /// its place costs a game of 32 kings over 3% more instructions.
    #[inline(always)]
    fn visit_closed(&self, seat: usize, place: Place, mut visit: impl FnMut(&RowSet)) {
        let row = place.row().number();
        let mut others = self.by_seat[seat].against.iter();
        let mut cells = &self.occupied;
        loop {
            if let Some(set) = cells.row(row) {
                visit(set);
            }
            let Some(&other) = others.next() else { return };
            cells = &self.attack_maps[other].attacked;
        }
    }

    /// Adds to `closed` the cells that pieces and leaps close to `seat` on a row, from `place` on.
    #[inline(always)]
    pub fn add_closed(&self, seat: usize, place: Place, closed: &mut RowSet) {
        add_closed(self, seat, place, closed);
    }

    /// The lowest cell from `cell` on that `seat` may take.
    #[inline(always)]
    pub fn first_free(&self, seat: usize, cell: u64) -> u64 {
        search(self, seat, cell)
    }

    /// A bit for each of the 64 cells from `place` on that pieces and leaps close to a seat.
    #[inline(always)]
    fn closed_from(&self, seat: usize, place: Place) -> u64 {
        let word = word_of(place.along);
        let mut low = 0;
        let mut high = 0;
        self.visit_closed(
            seat,
            place,
            #[inline(always)]
            |set| {
                low |= set.word(word);
                high |= set.word(word + 1);
            },
        );
        funnel(low, high, place.along as usize % 64)
    }

    /// The position up to which periodic spans alone close every cell from `place` on to a seat.
    #[inline(always)]
    fn periodically_closed_until(&self, seat: usize, place: Place) -> i64 {
        let mut closed = BitPattern::EMPTY;
        let mut end = place.row().along_range().end;
        self.visit_closed(seat, place, |set| {
            let span = set.span_at(block_of(place.along));
            if closed != BitPattern::FULL
                && let Some(more) = span.pattern.and_then(|pattern| closed.with(pattern))
                && more != closed
            {
                closed = more;
                end = end.min(span.end * BLOCK_CELLS);
            }
        });
        if closed == BitPattern::FULL { end } else { place.along }
    }

    #[inline(always)]
    fn own_maps(&mut self, seat: usize) -> &mut [AttackMap] {
        &mut self.attack_maps[self.by_seat[seat].own.clone()]
    }

    #[inline(always)]
    pub fn add_piece(&mut self, seat: usize, place: Place) {
        let holder = self.by_seat[seat].holder.map(|holder| &mut self.attack_maps[holder].attacked);
        holder.unwrap_or(&mut self.occupied).insert(place);
        let point = place.position();
        for map in self.own_maps(seat) {
            map.attack_from(point);
        }
        self.riders.add_piece(seat, point);
    }

    /// Adds what the pieces of a seat's plan attack round the corner that it has just turned.
    #[inline(always)]
    pub fn attack_from_head(&mut self, seat: usize, plan: &RowPlan) {
        for map in self.own_maps(seat) {
            map.attack_round_corner(plan, RowEnd::Head);
        }
    }

    /// Adds a plan's pieces and their attacks, except those of [`AttackMaps::attack_from_head`]. `mirrored` is the
    /// plan's mirror image, if its side has a mirror.
    #[inline(always)]
    pub fn commit(&mut self, seat: usize, plan: &RowPlan, mirrored: Option<&RowPlan>) {
        debug_assert!(!self.has_lines(), "games with riders have no batches");
        if self.by_seat[seat].holder.is_none()
            && let Some(set) = self.occupied.row_mut(plan.row)
        {
            add_attacks(plan, Offsets::OWN_CELL, set, i64::MIN);
        }
        for map in self.own_maps(seat) {
            map.attack_along(plan);
            map.attack_round_corner(plan, RowEnd::Tail);
            if let Some(mirrored) = mirrored {
                map.attack_along(mirrored);
            }
        }
    }

    /// Drops, from the sets that a seat writes to, the rows that all their readers have passed.
    #[inline(always)]
    pub fn drop_passed_rows(&mut self, seat: usize, cursors: &[u64]) {
        let cell_order = self.cell_order;
        for map in self.own_maps(seat) {
            map.attacked.raise_floor(slowest_row(cell_order, map.victims, cursors));
        }
        if self.by_seat[seat].holder.is_none() {
            self.occupied.raise_floor(slowest_row(cell_order, SeatSet::all(cursors.len()), cursors));
        }
    }

    pub fn save(&self, out: &mut Writer, cursors: &[u64]) -> Result<()> {
        self.occupied.save(out, slowest_row(self.cell_order, SeatSet::all(cursors.len()), cursors))?;
        for map in &self.attack_maps {
            map.attacked.save(out, slowest_row(self.cell_order, map.victims, cursors))?;
        }
        self.riders.save(out)
    }

    /// Fills empty maps from what [`AttackMaps::save`] wrote.
    pub fn load(&mut self, from: &mut Reader, cursors: &[u64]) -> Result<()> {
        let cell_order = self.cell_order;
        let floor = slowest_row(cell_order, SeatSet::all(cursors.len()), cursors);
        let fastest = cell_order.place_of(cursors.iter().copied().max().unwrap_or(0));
        // On a slanted side, a leap crosses up to twice as many rings as its reach.
        let last_row = Row { ring: fastest.ring + 2 * MAX_REACH + 2, ..fastest.row() };
        let top = cell_order.cells_inside(last_row.ring as u64);

        // Whatever is stored, the next pieces may allocate a row for each leap, a plan, a closed set and their own row.
        let map_bytes = |map: &AttackMap| CellSet::bytes_for(map.leaps.len() as u64 + 3, last_row, floor);
        from.charge(self.attack_maps.iter().map(map_bytes).sum())?;

        self.occupied.load(from, floor, top)?;
        for map in &mut self.attack_maps {
            map.attacked.load(from, slowest_row(cell_order, map.victims, cursors), top)?;
        }
        self.riders.load(from, last_row.ring)
    }
}

/// The number of the row of the lowest cursor among `seats`.
#[inline(always)]
fn slowest_row(cell_order: CellOrder, seats: SeatSet, cursors: &[u64]) -> i64 {
    let slowest = seats.iter().map(|seat| cursors[seat]).min().unwrap_or(0);
    cell_order.place_of(slowest).row().number()
}

for_this_cpu!(
    fn add_closed(maps: &AttackMaps, seat: usize, place: Place, closed: &mut RowSet) {
        maps.visit_closed(
            seat,
            place,
            #[inline(always)]
            |set| closed.add(set, block_of(place.along)),
        );
    }
);

for_this_cpu!(
    /// Finds a seat's next free cell in stretches of growing length. What periodic spans or a rider's line close
    /// entirely is skipped in one step.
    fn search(maps: &AttackMaps, seat: usize, mut cell: u64) -> u64 {
        let lines = maps.riders.closed_to(seat);
        // A free cell is mostly close at hand, on this row or the next.
        while lines.is_none() {
            let place = maps.cell_order.place_of(cell);
            let passed = u64::from(maps.closed_from(seat, place).trailing_ones());
            cell += passed.min(place.cells_left());
            match passed {
                _ if passed >= place.cells_left() => {}
                64 => break,
                _ => return cell,
            }
        }
        let mut buffer = [Block512::EMPTY; 8];
        let mut blocks = if lines.is_some() { 2 } else { 1 };
        loop {
            let place = maps.cell_order.place_of(cell);
            let row_end = place.along + place.cells_left() as i64;
            if lines.is_some_and(|lines| lines.closes_row(place)) {
                cell += place.cells_left();
                continue;
            }
            let first = block_of(place.along);
            let closed = &mut buffer[..blocks];
            closed.fill(Block512::EMPTY);
            maps.visit_closed(
                seat,
                place,
                #[inline(always)]
                |set| set.or_into(first, closed),
            );
            let closed = bytemuck::cast_slice_mut(closed);
            if let Some(lines) = lines {
                lines.or_into(Place { along: first * BLOCK_CELLS, ..place }, closed);
            }
            let mut end = row_end.min((first + blocks as i64) * BLOCK_CELLS);
            let free = first_clear(&closed[word_of(place.along - first * BLOCK_CELLS) as usize..], place.along);
            if free < end {
                return cell + (free - place.along) as u64;
            }
            if lines.is_none() && blocks == buffer.len() && end < row_end {
                end = end.max(maps.periodically_closed_until(seat, Place { along: end, ..place }));
            }
            cell += (end - place.along) as u64;
            blocks = buffer.len().min(blocks * 4);
        }
    }
);
