//! Plays whole rounds in bulk, with a plan for each seat's row, until a corner is contested. The seats at that corner
//! then go one piece at a time, and the others keep their plans for the next batch.
//!
//! Each cluster of seats plans ahead by itself, as if no other seat would come to its side. A seat *stops* where its
//! row's tail begins and where the row ends, and these stops are passed in the order of their rounds.
//!
//! `audit.rs` and the assertions in `cluster.rs` check the invariants:
//!
//! 1. A stop is passed only when every plan has all the rounds before it. Those rounds are then final. A later piece
//!    was planned without knowing what the stopped seat would do, and may be wrong.
//! 2. Only final pieces go into the maps.
//! 3. When a seat joins a cluster, nothing that followed from a later piece is kept: neither the piece, nor the cells
//!    that it closed, nor a cursor that passed them. Each cursor goes back to just after its last kept piece.
//! 4. Dependencies join only rows of one side. So two opponents are never in the tail and the head of one corner at
//!    once, and the pieces in either are in the maps before an opponent enters the other.
//! 5. Where rings run opposite ways, two opponents have either passed each other before their plans begin, or each
//!    has a meeting limit that keeps it out of the other's reach. A batch ends at a meeting limit.
//! 6. Between batches, every plan near a cell is ended before a seat without a plan takes that cell.

mod audit;
mod cluster;
mod dependencies;
mod lockstep;
mod period;
mod window_cache;
mod workspace;

use super::maps::{AttackMaps, Reach};
use super::paths::PathCounts;
use super::rows::{PeriodicRun, RowPlan, RowSet, add_attacks};
use super::run::{Run, Sink, emit_plan};
use super::state::{OutOfCells, RowGame};
use super::tally::Tally;
use crate::bits::{for_this_cpu, low_bits};
use crate::game::{Exclusions, SeatSet};
use crate::geometry::{CELL_LIMIT, Place, Row, Side};
use cluster::Cluster;
use dependencies::Dependencies;
use window_cache::WindowCache;
use workspace::Workspace;

/// No batch plays a row that starts below this cell: a run may start a word before its row, and needs a cell there.
const FIRST_CELL: u64 = 121;

/// The working state of batches. Plans outlast a batch, but between two steps of the engine no seat has one.
pub struct Batch {
    /// The pieces on each path since the engine was made.
    pub paths: PathCounts,
    /// Each seat's planned pieces.
    plans: Vec<RowPlan>,
    /// Each seat's closed set: the cells that the maps and the plans close to it on its row, from its cursor on.
    closed: Vec<RowSet>,
    /// The seats whose plans are in use.
    playing: SeatSet,
    /// The seats that can plan no further, and hold up their clusters.
    stopped: SeatSet,
    /// The seats whose plans begin in a row's head, and whose attacks from there are not in the maps yet.
    in_head: SeatSet,
    /// The seats that have been let into their row's tail.
    in_tail: SeatSet,
    /// The position at which each seat must stop for an oncoming opponent, or `i64::MAX` if it has none.
    meeting_limits: Vec<i64>,
    dependencies: Dependencies,
    cache: WindowCache,
    /// Scratch space for [`RowPlan::compress`].
    spare_runs: Vec<PeriodicRun>,
    /// Scratch space for the mirror image of a plan that is being committed.
    mirrored: RowPlan,
    reach: Reach,
}

impl Batch {
    pub fn new(exclusions: &Exclusions) -> Batch {
        let seats = exclusions.seats;
        let reach = Reach::of(exclusions);
        Batch {
            paths: PathCounts::default(),
            plans: (0..seats).map(|_| RowPlan::default()).collect(),
            closed: vec![RowSet::default(); seats],
            playing: SeatSet::default(),
            stopped: SeatSet::default(),
            in_head: SeatSet::default(),
            in_tail: SeatSet::default(),
            meeting_limits: vec![i64::MAX; seats],
            dependencies: Dependencies::new(exclusions, reach.rings),
            cache: WindowCache::new(),
            spare_runs: Vec::new(),
            mirrored: RowPlan::default(),
            reach,
        }
    }

    /// Plays one batch, from the start of a round toward `goal_round`. The batch may end before it has played a round.
    #[inline(always)]
    pub fn play(&mut self, game: &mut RowGame, goal_round: u64, sink: &mut dyn Sink) {
        let seats = self.plans.len();
        let mut round = *game.pieces / seats as u64;
        self.stopped = SeatSet::default();
        let newcomers = SeatSet::all(seats).without(self.playing);
        let mut goes_on = newcomers.iter().all(|seat| enter_row(self, game, seat, round));
        while goes_on {
            let stopped = plan_to_next_stop(self, goal_round);
            round = stopped.map_or(goal_round, |seat| self.plans[seat].round);
            goes_on = stopped.is_some_and(|seat| self.pass_stop(game, seat, round, sink));
        }
        *game.pieces = round * seats as u64;
    }

    /// Plays one turn between batches. A seat keeps the piece that it has planned, or else searches the maps.
    #[inline(always)]
    pub fn play_turn(&mut self, game: &mut RowGame, seat: usize, sink: &mut dyn Sink) -> Result<(), OutOfCells> {
        if self.playing.contains(seat) && self.plans[seat].round * self.plans.len() as u64 <= *game.pieces {
            end_plans(self, game, SeatSet::only(seat), sink);
        }
        while !self.playing.contains(seat) {
            let cell = game.maps.first_free(seat, game.cursors[seat]);
            if cell >= CELL_LIMIT {
                return Err(OutOfCells);
            }
            let place = game.maps.cell_order.place_of(cell);
            let near = self.plans_near(seat, place);
            if near.is_empty() {
                game.record(seat, 1, place);
                game.maps.add_piece(seat, place);
                sink.take(Run::single(seat, place));
                self.paths.single += 1;
                break;
            }
            end_plans(self, game, near, sink);
        }
        *game.pieces += 1;
        Ok(())
    }

    /// The seats whose plans may close `place` to a seat, or may have a cell that its piece there closes.
    #[inline(always)]
    fn plans_near(&self, seat: usize, place: Place) -> SeatSet {
        let Reach { rings, corner_zone } = self.reach;
        let is_near = |&other: &usize| {
            let Row { ring, side } = self.plans[other].row;
            let row_range = place.row().along_range();
            let reaches_side = side == place.side
                || side == place.side.previous() && place.along < row_range.start + corner_zone
                || side == place.side.next() && place.along >= row_range.end - corner_zone
                || side.mirror().is_some()
                || self.is_short(place.row());
            let rings = if self.dependencies.opponents[seat].contains(other) { rings } else { 0 };
            (ring - place.ring).abs() <= rings && reaches_side
        };
        self.playing.iter().filter(is_near).collect()
    }

    /// Whether a row is so near the center that its head and tail overlap, or a leap reaches the side after the next.
    #[inline(always)]
    fn is_short(&self, row: Row) -> bool {
        let cells = row.cells();
        cells.start < FIRST_CELL || cells.end - cells.start < 2 * self.reach.corner_zone as u64 + 2
    }

    /// Lets a stopped seat on into its row's tail or into the next row. Returns false if the batch must end instead.
    #[inline(always)]
    fn pass_stop(&mut self, game: &mut RowGame, seat: usize, round: u64, sink: &mut dyn Sink) -> bool {
        self.stopped.set(seat, false);
        let plan = &self.plans[seat];
        // A neighbor's piece of the same round may have stopped the seat, and that piece is not final.
        if plan.partial_round == Some(round) {
            return false;
        }
        let row_end = plan.row.place(plan.row_range.end);
        let free = self.closed[seat].first_clear(plan.cursor, row_end.along);
        if free < row_end.along {
            return free < self.meeting_limits[seat] && self.enter_tail(game.maps, seat, round);
        }
        commit(self, game, seat, sink);
        game.cursors[seat] = row_end.cell();
        enter_row(self, game, seat, round)
    }

    /// Lets a seat into its row's tail. Returns false if an opponent may still be in the head beyond the corner.
    #[inline(always)]
    fn enter_tail(&mut self, maps: &mut AttackMaps, seat: usize, round: u64) -> bool {
        let plan = &mut self.plans[seat];
        plan.end = plan.row_range.end.min(self.meeting_limits[seat]);
        self.in_tail.set(seat, true);
        let place = plan.row.place(plan.cursor);
        for other in self.opponents_on(place.side.next(), seat).among(self.in_head).iter() {
            let plan = &self.plans[other];
            let head = plan.taken.read(plan.row_range.start) & low_bits(self.reach.corner_zone as usize);
            // The opponent has certainly left the head only once it has a final piece beyond it.
            if plan.first_round + u64::from(head.count_ones()) >= round {
                return false;
            }
            maps.attack_from_head(other, plan);
            self.in_head.set(other, false);
        }
        // Other seats may have turned this corner since the closed set was made.
        maps.add_closed(seat, place, &mut self.closed[seat]);
        true
    }

    /// A seat's opponents on `side` whose rings are within a leap of its own.
    #[inline(always)]
    fn opponents_on(&self, side: Side, seat: usize) -> SeatSet {
        let mut near = self.dependencies.opponents_on(side, seat);
        for other in near.iter() {
            near.set(other, (self.plans[other].row.ring - self.plans[seat].row.ring).abs() <= self.reach.rings);
        }
        near
    }

    /// Sets meeting limits for a seat that has just entered its row and for the opponents that come toward it.
    /// Returns false if two of them are too close for that, or if the opponent has already planned.
    fn set_meeting_limits(&mut self, seat: usize, mirror: Side) -> bool {
        // How far a plan begins past its ring's corner. A leap changes this by no more than a corner zone.
        let past_corner = |plan: &RowPlan| {
            let corner = if plan.row.side.has_corner() { plan.row_range.end - 1 } else { plan.row_range.start - 1 };
            plan.first - corner
        };
        let other_leg = if mirror.has_corner() { mirror.next() } else { mirror.previous() };
        for other in self.opponents_on(mirror, seat).with(self.opponents_on(other_leg, seat)).iter() {
            let gap = -past_corner(&self.plans[seat]) - past_corner(&self.plans[other]);
            let have_passed = gap < -self.reach.corner_zone;
            if have_passed {
                continue;
            }
            let room = (gap - self.reach.corner_zone) / 2;
            if room < 1 || self.plans[other].cursor > self.plans[other].first {
                return false;
            }
            for limited in [seat, other] {
                let plan = &mut self.plans[limited];
                self.meeting_limits[limited] = self.meeting_limits[limited].min(plan.first + room);
                plan.end = plan.end.min(self.meeting_limits[limited]);
            }
        }
        true
    }

    /// Takes back what the cluster that `newcomer` has joined had planned from `round` on (invariant 3).
    #[inline(always)]
    fn roll_back_cluster(&mut self, maps: &AttackMaps, newcomer: usize, round: u64) {
        let others = self.dependencies.cluster_of(SeatSet::only(newcomer)).without(SeatSet::only(newcomer));
        let too_far: SeatSet = others.iter().filter(|&seat| self.plans[seat].round > round).collect();
        // The seats whose closed sets will be wrong once those pieces are gone.
        let mut stale = SeatSet::default();
        for seat in too_far.iter() {
            let itself = if self.plans[seat].used_lockstep { SeatSet::only(seat) } else { SeatSet::default() };
            stale = stale.with(itself).with(self.dependencies.targets[seat].among(others));
        }
        self.stopped = self.stopped.without(too_far).without(stale);
        for seat in too_far.with(stale).iter() {
            self.plans[seat].roll_back_to(round);
        }
        for seat in stale.iter() {
            let Batch { plans, closed, dependencies, .. } = self;
            let place = plans[seat].row.place(plans[seat].cursor);
            plans[seat].used_lockstep = false;
            closed[seat].reset(plans[seat].row_range.clone());
            maps.add_closed(seat, place, &mut closed[seat]);
            add_planned(plans, dependencies, seat, place.along, &mut closed[seat]);
        }
    }
}

for_this_cpu!(
    /// Adds to `closed` the cells that planned pieces close to a seat on its row, from `along` on.
    fn add_planned(plans: &[RowPlan], dependencies: &Dependencies, seat: usize, along: i64, closed: &mut RowSet) {
        for source in dependencies.sources[seat].iter() {
            add_attacks(&plans[source], dependencies.by_target(source)[seat], closed, along);
        }
    }
);

for_this_cpu!(
    /// Starts a seat's plan at the next cell that the maps leave free. Returns false if the batch must end instead.
    fn enter_row(batch: &mut Batch, game: &mut RowGame, seat: usize, round: u64) -> bool {
        let cursor = &mut game.cursors[seat];
        let place = loop {
            let place = game.maps.cell_order.place_of(*cursor);
            let row_range = place.row().along_range();
            if batch.is_short(place.row()) || *cursor + place.cells_left() > CELL_LIMIT {
                return false;
            }
            let closed = &mut batch.closed[seat];
            closed.reset(row_range.clone());
            game.maps.add_closed(seat, place, closed);
            let closed_cells = closed.first_clear(place.along, row_range.end) - place.along;
            *cursor += closed_cells as u64;
            if (closed_cells as u64) < place.cells_left() {
                break place.ahead(closed_cells);
            }
        };
        batch.plans[seat].start(place, round);
        batch.playing.set(seat, true);
        batch.dependencies.join(seat, place);
        batch.roll_back_cluster(game.maps, seat, round);
        add_planned(&batch.plans, &batch.dependencies, seat, place.along, &mut batch.closed[seat]);

        let plan = &mut batch.plans[seat];
        let is_in_head =
            place.along < plan.row_range.start + batch.reach.corner_zone && place.side.previous().has_corner();
        batch.in_head.set(seat, is_in_head);
        batch.in_tail.set(seat, false);
        batch.meeting_limits[seat] = i64::MAX;
        // A seat with opponents stops before its tail.
        if place.side.has_corner() && !batch.dependencies.opponents[seat].is_empty() {
            plan.end = place.along.max(plan.row_range.end - batch.reach.corner_zone);
        }
        let is_contested =
            is_in_head && !batch.opponents_on(place.side.previous(), seat).among(batch.in_tail).is_empty();
        !is_contested && place.side.mirror().is_none_or(|mirror| batch.set_meeting_limits(seat, mirror))
    }
);

for_this_cpu!(
    /// Brings every cluster to the earliest stop, and returns the seat that has stopped there. If no seat stops before
    /// `goal_round`, brings every cluster to that round.
    fn plan_to_next_stop(batch: &mut Batch, goal_round: u64) -> Option<usize> {
        // Stops come in twos and threes at a corner. Planning a little past one saves restarting for the next.
        let extra_rounds = batch.reach.corner_zone as u64 + 8;
        loop {
            let stopped = batch.stopped.iter().min_by_key(|&seat| batch.plans[seat].round);
            let round = stopped.map_or(goal_round, |seat| batch.plans[seat].round);
            let behind = batch.playing.iter().filter(|&seat| batch.plans[seat].round < round);
            // The seat nearest its stop most likely stops first, which bounds how far the others need to plan.
            let cells_left = |&seat: &usize| batch.plans[seat].end - batch.plans[seat].cursor;
            let Some(first) = behind.min_by_key(cells_left) else { return stopped };
            let members = batch.dependencies.cluster_of(SeatSet::only(first));
            // On the side that the stopped seat is about to enter, the extra rounds would only be rolled back.
            let is_on_next_side =
                stopped.is_some_and(|seat| batch.plans[seat].row.side.next() == batch.plans[first].row.side);
            let until = if is_on_next_side { round } else { goal_round.min(round.saturating_add(extra_rounds)) };
            let Batch { plans, closed, dependencies, cache, paths, .. } = batch;
            let mut cluster = Cluster { members, work: Workspace { plans, closed, dependencies, cache, paths } };
            if let Some(seat) = cluster.play(until) {
                batch.stopped.set(seat, true);
            }
        }
    }
);

for_this_cpu!(
    /// Ends the plans of the clusters of `seats`: commits their pieces before the present turn, and drops the rest.
    pub fn end_plans(batch: &mut Batch, game: &mut RowGame, seats: SeatSet, sink: &mut dyn Sink) {
        let members = batch.dependencies.cluster_of(seats.among(batch.playing));
        for seat in members.iter() {
            batch.plans[seat].roll_back_to(Tally::share(*game.pieces, seat, game.tallies.len()));
        }
        for seat in members.iter() {
            commit(batch, game, seat, sink);
        }
    }
);

for_this_cpu!(
    /// Moves all of a seat's planned pieces into the maps, and hands them to `sink`. They must be final.
    fn commit(batch: &mut Batch, game: &mut RowGame, seat: usize, sink: &mut dyn Sink) {
        if cfg!(debug_assertions) {
            let plan = &batch.plans[seat];
            let mut closed = RowSet::default();
            closed.reset(plan.row_range.clone());
            game.maps.add_closed(seat, plan.row.place(plan.first), &mut closed);
            add_planned(&batch.plans, &batch.dependencies, seat, plan.first, &mut closed);
            audit::check_plan(plan, closed);
        }
        batch.playing.set(seat, false);
        batch.dependencies.leave(seat);
        let plan = &mut batch.plans[seat];
        if plan.round == plan.first_round {
            return;
        }
        plan.compress(&mut batch.spare_runs);
        let last = emit_plan(plan, seat, sink);
        game.record(seat, plan.round - plan.first_round, last);
        if batch.in_head.contains(seat) {
            game.maps.attack_from_head(seat, plan);
        }
        let mirrored = plan.row.side.mirror().map(|side| {
            batch.mirrored.mirror(plan, side);
            &batch.mirrored
        });
        game.maps.commit(seat, plan, mirrored);
    }
);
