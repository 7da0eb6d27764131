//! How far to play.

use super::count::{MAX_PIECES, counted, grouped};
use super::{InputError, TurnOrder};
use crate::geometry::CELL_LIMIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Goal {
    /// Play this many pieces, of all players together.
    Pieces(u64),
    /// Play until this many cells are settled. Pieces on later cells are not shown.
    Cells(u64),
}

impl Goal {
    /// The goal of so many times through a turn order.
    pub fn rounds(rounds: u64, turns: TurnOrder) -> Result<Goal, InputError> {
        let seats = turns.seats() as u64;
        let pieces = rounds.checked_mul(seats).filter(|&pieces| pieces <= CELL_LIMIT);
        pieces.map(Goal::Pieces).ok_or_else(|| {
            let rounds = grouped(rounds);
            InputError::new(format!("{rounds} rounds of {seats} turns are too many: the limit is 10^18 pieces"))
        })
    }

    /// Whether the goal is further than any game is played.
    pub fn needs_law(self) -> bool {
        self.count() > MAX_PIECES
    }

    /// Refuses a goal that needs a law. `why` says why there is none.
    pub fn without_law(self, why: &str) -> Result<Goal, InputError> {
        let refusal = || format!("that is too far: the limit is 10^15 {} without a law, and {why}", self.unit());
        if self.needs_law() { Err(InputError::new(refusal())) } else { Ok(self) }
    }

    /// The goal with another count in the same unit.
    pub fn with_count(self, count: u64) -> Goal {
        match self {
            Goal::Pieces(_) => Goal::Pieces(count),
            Goal::Cells(_) => Goal::Cells(count),
        }
    }

    pub fn count(self) -> u64 {
        let (Goal::Pieces(count) | Goal::Cells(count)) = self;
        count
    }

    /// The unit of the goal's count, as in the command line's flag and the scene's key.
    pub fn unit(self) -> &'static str {
        self.into()
    }

    /// The goal in words: "1 piece", "2,000 cells".
    pub fn describe(self) -> String {
        counted(self.count(), self.unit().trim_end_matches('s'))
    }

    /// The first cell whose piece is not shown.
    pub fn cells_shown(self) -> u64 {
        match self {
            Goal::Pieces(_) => u64::MAX,
            Goal::Cells(cells) => cells,
        }
    }
}
