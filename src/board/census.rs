//! How many pieces each player has, ring by ring, and how far they reach.

use glam::I64Vec2;

use super::Region;
use crate::engine::{Run, Sink, Tally};
use crate::game::spiral::Place;

/// A player's pieces up to and including one side of one ring.
#[derive(Clone, Copy)]
struct Total {
    side: u64,
    pieces: u64,
}

/// Numbers the sides of all rings in the order of the spiral.
fn side_number(place: Place) -> u64 {
    place.ring as u64 * 4 + place.side as u64
}

#[derive(Clone)]
pub struct Census {
    tallies: Vec<Tally>,
    /// For each player, an entry for each side on which it has pieces.
    totals: Vec<Vec<Total>>,
    /// For each player, how many totals a copy has that can no longer change.
    sent: Vec<usize>,
    reach: I64Vec2,
}

pub struct Update {
    tallies: Vec<Tally>,
    /// For each player, how many totals to keep and the ones that follow them.
    totals: Vec<(usize, Vec<Total>)>,
    reach: I64Vec2,
}

impl Census {
    pub fn new(players: usize) -> Census {
        Census {
            tallies: vec![Tally::default(); players],
            totals: vec![Vec::new(); players],
            sent: vec![0; players],
            reach: I64Vec2::ZERO,
        }
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub fn pieces(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.pieces).sum()
    }

    /// How many cells every player's search has passed.
    pub fn settled(&self) -> u64 {
        Tally::settled(&self.tallies)
    }

    /// The smallest region around the origin that holds every piece.
    pub fn extent(&self) -> Region {
        Region::around(-self.reach, self.reach)
    }

    /// A player's pieces on all the sides before the one that `place` is on.
    pub fn pieces_before_side(&self, player: usize, place: Place) -> u64 {
        let totals = &self.totals[player];
        let earlier = totals.partition_point(|total| total.side < side_number(place));
        totals[..earlier].last().map_or(0, |total| total.pieces)
    }

    /// A player's pieces on the rings below `ring`.
    pub fn pieces_inside(&self, player: usize, ring: u64) -> u64 {
        self.pieces_before_side(player, Place { ring: ring as i64, ..Place::default() })
    }

    pub(super) fn take_update(&mut self) -> Update {
        let unsent = |(totals, sent): (&Vec<Total>, &mut usize)| {
            let kept = std::mem::replace(sent, totals.len().saturating_sub(1));
            (kept, totals[kept..].to_vec())
        };
        let totals = self.totals.iter().zip(&mut self.sent).map(unsent).collect();
        Update { tallies: self.tallies.clone(), totals, reach: self.reach }
    }

    pub(super) fn apply(&mut self, update: Update) {
        (self.tallies, self.reach) = (update.tallies, update.reach);
        for (totals, (kept, newer)) in self.totals.iter_mut().zip(update.totals) {
            totals.truncate(kept);
            totals.extend(newer);
        }
    }
}

impl Sink for Census {
    fn take(&mut self, run: Run) {
        self.tallies.take(run);
        let total = Total { side: side_number(run.start), pieces: self.tallies[run.player].pieces };
        let totals = &mut self.totals[run.player];
        totals.pop_if(|last| last.side == total.side);
        totals.push(total);
        for end in [run.first(), run.last()] {
            self.reach = self.reach.max(I64Vec2::from(end.position()).abs());
        }
    }
}
