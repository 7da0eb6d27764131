//! Plays a cluster: the seats on one side that can affect each other. This is a game in one dimension.
//!
//! Each seat has its own round counter, and may place a piece when every neighbor either moves later or is out of
//! reach ahead. So a follower runs up to its leader's position, and the leader then runs up to the follower's round.
//! Only seats that are close in both cells and rounds go in lock-step.

use std::ops::Range;

use super::lockstep;
use super::workspace::{Horizon, Workspace};
use crate::game::{MAX_SEATS, SeatSet};

/// Seats go in lock-step if no more than this many cells lie between one's reach and the other's cursor.
const LOCKSTEP_GAP: i64 = 24;

/// A group that fits no window plays at least this many rounds stepwise before groups are formed anew.
const MIN_STEPWISE_ROUNDS: u64 = 4;

pub struct Cluster<'a> {
    /// The cluster's seats. No dependency joins one of them to a seat outside.
    pub members: SeatSet,
    pub work: Workspace<'a>,
}

/// Members of a cluster that are in the same round and close together, and so are played together.
#[derive(Clone, Copy)]
struct Group {
    seats: SeatSet,
    horizon: Horizon,
    /// The group's neighbors, but for those that the horizon keeps out of its reach.
    followers: SeatSet,
}

impl Cluster<'_> {
    /// Brings every member to `end_round`, or returns a seat that finds no free cell before its plan's `end`.
    #[inline(always)]
    pub fn play(&mut self, end_round: u64) -> Option<usize> {
        if let Some(seat) = self.lone_seat(self.members) {
            self.work.take_all_free(seat, Horizon { round: end_round, along: i64::MAX });
            return (self.work.plans[seat].round < end_round).then_some(seat);
        }
        let extent = self.work.dependencies.within(self.members.iter()).extent();
        let reach = i64::from(extent.behind.max(extent.ahead));
        loop {
            // The earliest round of any member, and the members that are in it.
            let mut now = end_round;
            let mut due = SeatSet::default();
            for seat in self.members.iter() {
                let round = self.work.plans[seat].round;
                if round < now {
                    now = round;
                    due = SeatSet::default();
                }
                due.set(seat, round == now);
            }
            if now == end_round {
                return None;
            }
            for seat in due.iter() {
                if !self.work.seek(seat) {
                    return Some(seat);
                }
            }
            let group = self.rearmost_group(due, reach, end_round);
            self.play_group(group, now, reach);
            debug_assert!(
                group.seats.iter().all(|seat| self.work.plans[seat].round <= group.horizon.round),
                "nobody runs ahead of a neighbor who could still close its cells"
            );
        }
    }

    /// The only member of `seats`, if there is just one and its pieces close no cells ahead of it.
    #[inline(always)]
    fn lone_seat(&self, seats: SeatSet) -> Option<usize> {
        let first = seats.iter().next()?;
        (seats == SeatSet::only(first) && !self.work.dependencies.targets[first].contains(first)).then_some(first)
    }

    /// The rearmost of the `due` seats, with the `due` neighbors that are close to it or to each other.
    #[inline(always)]
    fn rearmost_group(&self, due: SeatSet, reach: i64, end_round: u64) -> Group {
        let along = |seat: usize| self.work.plans[seat].cursor;
        let mut seats = SeatSet::default();
        let mut neighbors = SeatSet::default();
        let mut next = due.iter().min_by_key(|&seat| along(seat));
        // The last position that counts as close.
        let mut close = i64::MIN;
        while let Some(seat) = next {
            seats.set(seat, true);
            close = close.max(along(seat) + reach + LOCKSTEP_GAP);
            neighbors = neighbors.with(self.work.dependencies.neighbors(seat)).without(seats);
            next = neighbors.among(due).iter().find(|&other| along(other) <= close);
        }
        // A neighbor far ahead bounds the group's cells, and any other neighbor its rounds.
        let mut horizon = Horizon { round: end_round, along: i64::MAX };
        let mut followers = SeatSet::default();
        for seat in neighbors.iter() {
            if along(seat) > close {
                horizon.along = horizon.along.min(along(seat) - reach);
            } else {
                horizon.round = horizon.round.min(self.work.plans[seat].round);
                followers.set(seat, true);
            }
        }
        debug_assert!(seats.iter().all(|seat| along(seat) < horizon.along), "the rearmost group can always move");
        Group { seats, horizon, followers }
    }

    /// Places at least one piece of a group that is in round `now`.
    #[inline(always)]
    fn play_group(&mut self, group: Group, now: u64, reach: i64) {
        let Group { seats: group, horizon, followers } = group;
        if let Some(seat) = self.lone_seat(group) {
            let start = self.work.plans[seat].cursor;
            self.work.take_all_free(seat, horizon);
            return self.work.propagate(seat, start, followers);
        }
        let first = group.iter().next().expect("a group has a member");
        let mut starts = [0; MAX_SEATS];
        for seat in group.iter() {
            starts[seat] = self.work.plans[seat].cursor as i32;
        }
        lockstep::play(&mut self.work, group, horizon);
        if self.work.plans[first].round == now {
            // With longer leaps and more members, the group is less likely to fit a window next time.
            let stepwise_rounds = MIN_STEPWISE_ROUNDS.max(reach as u64).max(group.len() as u64 / 4);
            let rounds = (horizon.round - now).min(stepwise_rounds);
            self.play_stepwise(group, now..now + rounds, horizon.along);
        }
        for seat in group.iter() {
            self.work.propagate(seat, starts[seat].into(), followers);
        }
    }

    /// Plays a group that fits no window turn by turn on its plans, until a member comes to `limit`.
    #[inline(always)]
    fn play_stepwise(&mut self, group: SeatSet, rounds: Range<u64>, limit: i64) {
        let work = &mut self.work;
        for round in rounds {
            let mut waiting = group;
            for seat in group.iter() {
                if !work.seek(seat) || work.plans[seat].cursor >= limit {
                    if waiting != group {
                        waiting.iter().for_each(|seat| work.plans[seat].partial_round = Some(round));
                    }
                    return;
                }
                work.plans[seat].take();
                work.paths.stepwise += 1;
                work.propagate_last(seat, work.dependencies.targets[seat].among(group));
                waiting.set(seat, false);
            }
        }
    }
}
