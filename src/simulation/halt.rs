//! Why a simulation cannot go on. The messages name no flag, since each front adds its own advice.

use super::USUAL_SEARCH;
use crate::engine::OutOfCells;
use crate::game::bytes::Bytes;
use crate::game::count::grouped;
use crate::law::ProofFailure;

/// Why a simulation cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("the board has filled its {0} of memory, since only its regular parts can be packed")]
    BoardTooLarge(Bytes),
    #[error("the rings between the slowest and the fastest player have filled the game's {0} of memory")]
    PlayersTooFarApart(Bytes),
    #[error("the check of the law needs more than {0} of memory")]
    LawCheckTooLarge(Bytes),
    #[error(transparent)]
    OutOfCells(#[from] OutOfCells),
    #[error("that is too far: the limit is 10^15 {unit} without a proved law, and {why}")]
    TooFar { unit: &'static str, why: NoLaw },
    #[error("it was stopped")]
    Stopped,
    #[error("the simulation has crashed, which is a bug in Knights")]
    Crash,
}

impl Halt {
    /// Whether more memory would let the simulation go on.
    pub fn lacks_memory(&self) -> bool {
        matches!(self, Halt::BoardTooLarge(_) | Halt::PlayersTooFarApart(_) | Halt::LawCheckTooLarge(_))
    }
}

/// Why there is no law to reach a far goal with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLaw {
    #[error("none is looked for")]
    NotSought,
    #[error("a game with riders has none")]
    Riders,
    #[error("{0}")]
    Impossible(ProofFailure),
    #[error("none is proved within the first {} pieces", grouped(USUAL_SEARCH.count()))]
    NotFound,
}

impl NoLaw {
    pub(super) fn after(failure: Option<ProofFailure>) -> NoLaw {
        match failure {
            Some(ProofFailure::Riders) => NoLaw::Riders,
            Some(failure) if failure.is_final() => NoLaw::Impossible(failure),
            _ => NoLaw::NotFound,
        }
    }
}
