//! A part of a board in which a piece can be looked up by its place.

use rustc_hash::FxHashMap;

use super::stretch::{Clock, Stretch, TimedPiece};

struct Dated {
    stretch: Stretch,
    /// For each cell that has a piece, its turn.
    times: Vec<u64>,
}

/// A stretch of each of some legs.
#[derive(Default)]
pub struct Patch(FxHashMap<i64, Dated>);

impl Patch {
    pub fn add(&mut self, stretch: Stretch, clock: &Clock) {
        let times = stretch.pieces(clock).map(|piece| piece.map_or(0, |piece| piece.time)).collect();
        self.0.insert(stretch.leg, Dated { stretch, times });
    }

    /// Comes to hold just these legs, which are in order.
    pub fn move_to(&mut self, legs: &[i64], clock: &Clock, read: impl Fn(i64) -> Stretch) {
        self.0.retain(|leg, _| legs.binary_search(leg).is_ok());
        for &leg in legs {
            if !self.0.contains_key(&leg) {
                self.add(read(leg), clock);
            }
        }
    }

    pub fn stretch(&self, leg: i64) -> &Stretch {
        &self.0[&leg].stretch
    }

    /// Panics for a place outside the patch, which would otherwise pass for empty.
    #[inline]
    pub fn piece_at(&self, leg: i64, step: i64) -> Option<TimedPiece> {
        let Dated { stretch, times } = &self.0[&leg];
        let index = (step - stretch.first_step) as usize;
        stretch.owners[index].map(|player| TimedPiece { player, time: times[index] })
    }
}
