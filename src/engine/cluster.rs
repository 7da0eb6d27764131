//! Plays the players who share a side and can affect each other: a game in one dimension.
//!
//! Each keeps its own clock. A player may place a piece when every neighbour either moves later
//! or is out of reach ahead. So a follower runs up to its leader, the leader then runs up to the
//! follower's round, and only players who are close in both place and time go in lock-step.

use super::Paths;
use super::links::Links;
use super::lockstep::{self, Bounds};
use super::marks::Marks;
use super::memo::Memo;
use super::tape::Tape;
use crate::bits::{or_shifted, word_range};
use crate::game::{MAX_PLAYERS, PlayerSet};

/// Players with less free room than this between them go in lock-step.
const CLOSE: i64 = 16;

pub struct Cluster<'a> {
    pub members: PlayerSet,
    pub tapes: &'a mut [Tape],
    pub marks: &'a Marks,
    pub links: &'a Links,
    pub memo: &'a mut Memo,
    pub paths: &'a mut Paths,
}

impl Cluster<'_> {
    /// Brings every member to round `goal`, or to the round in which one runs out of tape, and returns that round.
    #[inline(always)]
    pub fn play(&mut self, goal: u64) -> u64 {
        let (behind, ahead) = self.links.within(self.members).extent();
        let reach = i64::from(behind.max(ahead));
        loop {
            let now = self.members.iter().map(|player| self.tapes[player].rounds).min().unwrap_or(goal);
            if now >= goal {
                return goal;
            }
            let due: PlayerSet = self.members.iter().filter(|&player| self.tapes[player].rounds == now).collect();
            for player in due.iter() {
                if !self.tapes[player].seek(self.marks) {
                    return now;
                }
            }
            let (group, front) = self.rearmost_group(due, reach);
            let bounds = self.bounds(group, front, reach, goal);
            if !self.play_group(group, now, bounds) && !self.play_round(due) {
                return now;
            }
        }
    }

    /// The rearmost of the players whose turn is due, with those close to it; and the foremost of their places.
    #[inline(always)]
    fn rearmost_group(&self, due: PlayerSet, reach: i64) -> (PlayerSet, i64) {
        let along = |player: usize| self.tapes[player].along();
        let mut next = due.iter().min_by_key(|&player| along(player));
        let (mut group, mut linked, mut front) = (PlayerSet::default(), PlayerSet::default(), i64::MIN);
        while let Some(player) = next {
            group.set(player, true);
            linked = linked.with(self.links.neighbours[player]);
            front = front.max(along(player));
            next = linked.among(due).without(group).iter().find(|&other| along(other) <= front + reach + CLOSE);
        }
        (group, front)
    }

    /// How far the group may go without hearing from its neighbours.
    #[inline(always)]
    fn bounds(&self, group: PlayerSet, front: i64, reach: i64, goal: u64) -> Bounds {
        let linked = group.iter().fold(PlayerSet::default(), |all, player| all.with(self.links.neighbours[player]));
        let mut bounds = Bounds { round: goal, along: i64::MAX };
        for neighbour in linked.without(group).iter().map(|player| &self.tapes[player]) {
            if neighbour.along() > front + reach + CLOSE {
                bounds.along = bounds.along.min(neighbour.along() - reach);
            } else {
                bounds.round = bounds.round.min(neighbour.rounds);
            }
        }
        bounds
    }

    /// Returns false if the group could not play a single round.
    #[inline(always)]
    fn play_group(&mut self, group: PlayerSet, now: u64, bounds: Bounds) -> bool {
        let first = group.iter().next().expect("a group has a member");
        if group.len() == 1 && !self.links.targets[first].contains(first) {
            let tape = &mut self.tapes[first];
            let start = tape.cursor;
            tape.sweep(self.marks, bounds.round, tape.bit_ahead(bounds.along));
            self.paths.swept += tape.rounds - now;
            self.announce(first, start, group);
        } else {
            let mut starts = [0u16; MAX_PLAYERS];
            group.iter().for_each(|player| starts[player] = self.tapes[player].cursor as u16);
            lockstep::play(self, group, bounds);
            for player in group.iter() {
                self.announce(player, starts[player].into(), group);
            }
        }
        self.tapes[first].rounds > now
    }

    /// Plays one piece for each of the players whose turn is due. Returns false if one runs out of tape.
    #[inline(always)]
    fn play_round(&mut self, due: PlayerSet) -> bool {
        for player in due.iter() {
            if !self.tapes[player].seek(self.marks) {
                return false;
            }
            let along = self.tapes[player].along();
            self.tapes[player].take();
            self.paths.crowded += 1;
            for other in self.links.targets[player].iter() {
                let target = &mut self.tapes[other];
                let own_bit = along - target.origin.along;
                for bit in self.links.get(player, other).offsets().map(|offset| own_bit + offset) {
                    if (target.cursor as i64..target.end as i64).contains(&bit) {
                        target.load(self.marks, bit as usize / 64 + 1);
                        target.blocked[bit as usize / 64] |= 1 << (bit % 64);
                    }
                }
            }
        }
        true
    }

    /// Marks the pieces that `player` has placed from bit `start` on in the tapes of those outside
    /// its group who have yet to pass them.
    #[inline(always)]
    fn announce(&mut self, player: usize, start: usize, group: PlayerSet) {
        let zero = self.tapes[player].origin.along;
        let (from, to) = (zero + start as i64, self.tapes[player].along());
        for other in self.links.targets[player].without(group).iter() {
            for offset in self.links.get(player, other).offsets() {
                let target = &mut self.tapes[other];
                let bits = target.bit_ahead(from + offset)..target.bit_ahead(to + offset);
                if bits.is_empty() {
                    continue;
                }
                let words = word_range(&bits);
                target.load(self.marks, words.end);
                let source_bit = (target.origin.along + words.start as i64 * 64 - offset - zero) as usize;
                let [source, target] = self.tapes.get_disjoint_mut([player, other]).expect("a player is in its group");
                or_shifted(&mut target.blocked[words], &source.taken, source_bit);
            }
        }
    }
}
