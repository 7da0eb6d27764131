//! Plays the seats that share a side and can affect each other: a game in one dimension.
//!
//! Each keeps its own clock. A seat may place a piece when every neighbour either moves later
//! or is out of reach ahead. So a follower runs up to its leader, the leader then runs up to the
//! follower's round, and only seats that are close in both cells and rounds go in lock-step.

use std::ops::Range;

use super::lockstep;
use super::workspace::{Horizon, Workspace};
use crate::game::{MAX_SEATS, SeatSet};

/// Seats with less free room than this between them go in lock-step.
const CLOSE: i64 = 24;

/// A group that fits no window plays at least this many rounds singly before it is formed anew.
const CROWDED_ROUNDS: u64 = 4;

pub struct Cluster<'a> {
    /// None of them is tied to a seat outside.
    members: SeatSet,
    work: Workspace<'a>,
}

/// A seat that has found no free cell before the end of its tape.
pub struct Stop {
    pub seat: usize,
    /// A neighbour close by has moved in the same round, and may be what has stopped it.
    pub is_in_doubt: bool,
}

/// Members who are in the same round and close together, and so move as one.
struct Group {
    seats: SeatSet,
    /// How far along the side the foremost of their cursors is.
    front: i64,
}

impl Cluster<'_> {
    #[inline(always)]
    pub fn new(members: SeatSet, work: Workspace) -> Cluster {
        Cluster { members, work }
    }

    /// Brings every member to round `goal`, or to the round in which one stops.
    #[inline(always)]
    pub fn play(&mut self, goal: u64) -> Option<Stop> {
        if let Some(seat) = self.sweeper(self.members) {
            self.work.sweep(seat, Horizon { round: goal, along: i64::MAX });
            return (self.work.tapes[seat].round < goal).then_some(Stop { seat, is_in_doubt: false });
        }
        let spread = self.work.ties.within(self.members).spread();
        let reach = i64::from(spread.behind.max(spread.ahead));
        loop {
            let mut now = goal;
            let mut due = SeatSet::default();
            for seat in self.members.iter() {
                let round = self.work.tapes[seat].round;
                if round < now {
                    now = round;
                    due = SeatSet::default();
                }
                due.set(seat, round == now);
            }
            if now == goal {
                return None;
            }
            for seat in due.iter() {
                if !self.work.seek(seat) {
                    return Some(Stop { seat, is_in_doubt: self.work.tapes[seat].torn_round == Some(now) });
                }
            }
            let group = self.rearmost_group(due, reach);
            let horizon = self.horizon(&group, reach, goal);
            debug_assert!(horizon.round > now && horizon.along > group.front, "the rearmost group can always move");
            self.play_group(group.seats, now, horizon, reach);
            debug_assert!(
                group.seats.iter().all(|seat| self.work.tapes[seat].round <= horizon.round),
                "nobody runs ahead of a neighbour who could still close its cells"
            );
        }
    }

    /// The only one of `seats`, if it does not block its own way.
    #[inline(always)]
    fn sweeper(&self, seats: SeatSet) -> Option<usize> {
        let first = seats.iter().next()?;
        (seats == SeatSet::only(first) && !self.work.ties.targets[first].contains(first)).then_some(first)
    }

    /// The rearmost of the seats whose turn is due, with those close to it.
    #[inline(always)]
    fn rearmost_group(&self, due: SeatSet, reach: i64) -> Group {
        let along = |seat: usize| self.work.tapes[seat].cursor;
        let mut group = Group { seats: SeatSet::default(), front: i64::MIN };
        let mut neighbours = SeatSet::default();
        let mut next = due.iter().min_by_key(|&seat| along(seat));
        while let Some(seat) = next {
            group.seats.set(seat, true);
            group.front = group.front.max(along(seat));
            neighbours = neighbours.with(self.work.ties.neighbours(seat));
            let candidates = neighbours.among(due).without(group.seats);
            next = candidates.iter().find(|&other| along(other) <= group.front + reach + CLOSE);
        }
        group
    }

    /// A neighbour far ahead bounds the group's cells, and any other its rounds.
    #[inline(always)]
    fn horizon(&self, group: &Group, reach: i64, goal: u64) -> Horizon {
        let mut neighbours = SeatSet::default();
        for seat in group.seats.iter() {
            neighbours = neighbours.with(self.work.ties.neighbours(seat));
        }
        let mut horizon = Horizon { round: goal, along: i64::MAX };
        for neighbour in neighbours.without(group.seats).iter().map(|seat| &self.work.tapes[seat]) {
            if neighbour.cursor > group.front + reach + CLOSE {
                horizon.along = horizon.along.min(neighbour.cursor - reach);
            } else {
                horizon.round = horizon.round.min(neighbour.round);
            }
        }
        horizon
    }

    /// Places at least one piece of a group that is in round `now`.
    #[inline(always)]
    fn play_group(&mut self, group: SeatSet, now: u64, horizon: Horizon, reach: i64) {
        if let Some(seat) = self.sweeper(group) {
            let start = self.work.tapes[seat].cursor;
            self.work.sweep(seat, horizon);
            return self.work.announce(seat, start, self.work.ties.targets[seat]);
        }
        let first = group.iter().next().expect("a group has a member");
        let mut starts = [0; MAX_SEATS];
        for seat in group.iter() {
            starts[seat] = self.work.tapes[seat].cursor as i32;
        }
        lockstep::play(&mut self.work, group, horizon);
        if self.work.tapes[first].round == now {
            // The longer its leaps and the more its members, the less likely it is to fit next time.
            let patience = CROWDED_ROUNDS.max(reach as u64).max(group.len() as u64 / 4);
            let rounds = (horizon.round - now).min(patience);
            self.play_crowded(group, now..now + rounds, horizon.along);
        }
        for seat in group.iter() {
            self.work.announce(seat, starts[seat].into(), self.work.ties.targets[seat].without(group));
        }
    }

    /// Plays a group that fits no window straight on its tapes, until a member comes to `limit`.
    #[inline(always)]
    fn play_crowded(&mut self, group: SeatSet, rounds: Range<u64>, limit: i64) {
        let work = &mut self.work;
        for round in rounds {
            let mut waiting = group;
            for seat in group.iter() {
                if !work.seek(seat) || work.tapes[seat].cursor >= limit {
                    if waiting != group {
                        waiting.iter().for_each(|seat| work.tapes[seat].torn_round = Some(round));
                    }
                    return;
                }
                work.tapes[seat].take();
                work.paths.crowded += 1;
                work.announce_last(seat, work.ties.targets[seat].among(group));
                waiting.set(seat, false);
            }
        }
    }
}
