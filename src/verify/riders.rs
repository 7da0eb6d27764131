//! When each player first stood on each line that matters to a rider.

use std::collections::BTreeSet;

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::stretch::TimedPiece;
use super::threat::{Blocker, Threat};
use crate::game::{Mechanics, Moves};

/// A direction in which a player's pieces keep someone off their lines.
#[derive(Clone, Copy)]
struct Heading {
    player: u8,
    direction: I64Vec2,
    threat: Threat,
}

#[derive(Clone)]
pub struct RiderLines {
    headings: Vec<Heading>,
    /// By the heading's index and the number that all the points of one of its lines share: the turn, counted
    /// from 0, of the earliest piece there.
    first_times: FxHashMap<(usize, i64), u64>,
}

impl RiderLines {
    pub fn new(mechanics: &Mechanics) -> RiderLines {
        let steps: BTreeSet<_> = mechanics.players.iter().flat_map(|player| player.moves.lines()).collect();
        let mut headings = Vec::new();
        for player in 0..mechanics.player_count() {
            for step in &steps {
                let rides = |moves: &Moves| moves.lines().contains(step);
                let threat = Threat::new(mechanics, player, rides, rides);
                headings.push(Heading { player: player as u8, direction: step.vector(), threat });
            }
        }
        headings.retain(|heading| !heading.threat.victims().is_empty());
        RiderLines { headings, first_times: FxHashMap::default() }
    }

    /// Whether this player's pieces must be added.
    pub fn wants(&self, player: usize) -> bool {
        self.headings.iter().any(|heading| usize::from(heading.player) == player)
    }

    pub fn add(&mut self, piece: TimedPiece, point: I64Vec2) {
        for (index, heading) in self.headings.iter().enumerate().filter(|(_, heading)| heading.player == piece.player) {
            let first = self.first_times.entry((index, heading.direction.perp_dot(point))).or_insert(piece.time);
            *first = piece.time.min(*first);
        }
    }

    /// The earliest piece of each heading on its line through a point.
    #[inline]
    pub fn through(&self, point: I64Vec2) -> impl Iterator<Item = Blocker> {
        self.headings.iter().enumerate().filter_map(move |(index, heading)| {
            let time = *self.first_times.get(&(index, heading.direction.perp_dot(point)))?;
            Some(Blocker { piece: TimedPiece { player: heading.player, time }, threat: heading.threat })
        })
    }
}
