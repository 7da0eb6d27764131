//! Counts the pieces by the way in which the engine found them.

/// How many pieces each of the engine's paths has placed, including ones taken back at a batch's end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paths {
    /// One at a time: in the centre, at contested corners, and among riders.
    pub single: u64,
    /// A word at a time, by a seat with nobody near.
    pub swept: u64,
    /// A whole stripe at a time, likewise.
    pub glided: u64,
    /// In lock-step inside registers.
    pub lockstep: u64,
    /// Remembered from an equal window.
    pub recalled: u64,
    /// Copied from a period that lock-step found.
    pub repeated: u64,
    /// One at a time within a batch, where lock-step had no room.
    pub crowded: u64,
}

impl Paths {
    /// The share of placements that were made turn by turn, which is the slow way.
    pub fn turn_by_turn(&self) -> f64 {
        let slow = self.single + self.lockstep + self.crowded;
        let fast = self.swept + self.glided + self.recalled + self.repeated;
        slow as f64 / (slow + fast).max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_of_the_paths_are_turn_by_turn() {
        let paths = Paths { single: 1, lockstep: 2, crowded: 5, swept: 3, glided: 5, recalled: 16, repeated: 32 };
        assert_eq!(paths.turn_by_turn(), 0.125);
        assert_eq!(Paths::default().turn_by_turn(), 0.0);
    }
}
