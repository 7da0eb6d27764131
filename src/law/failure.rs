//! The reasons why a game has no law.

use crate::game::Mechanics;
use crate::game::count::grouped;
use crate::geometry::CellOrder;

/// Why no law is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofFailure {
    #[error("a rider's line has no end, and a law can speak only of leaps")]
    Riders,
    #[error("a law needs rings with straight sides, and the Hilbert curve has none")]
    Board,
    /// The counts by ring have no period at the end of `rings` settled rings.
    #[error("{}", still_changing(*rings))]
    Changing { rings: i64 },
    #[error(
        "the counts by ring have had period {} since ring {}, but no walls and sectors have been found to fit",
        grouped(*period as u64), grouped(*since as u64)
    )]
    Unproved { since: i64, period: i64 },
    /// A formula fits, but can fail from `ring` on.
    #[error(
        "the pattern has had period {} since ring {}, but a margin is closing: it can first change near ring {}",
        grouped(*period as u64), grouped(*since as u64), grouped(*ring as u64)
    )]
    Closing { since: i64, period: i64, ring: i64 },
}

impl ProofFailure {
    /// The reason, if there is one, why a game with these rules can have no law at all.
    pub fn of_rules(mechanics: &Mechanics) -> Option<ProofFailure> {
        if mechanics.cell_order == CellOrder::Hilbert {
            return Some(ProofFailure::Board);
        }
        mechanics.has_lines().then_some(ProofFailure::Riders)
    }

    pub fn regular_since_ring(self) -> Option<i64> {
        match self {
            ProofFailure::Unproved { since, .. } | ProofFailure::Closing { since, .. } => Some(since),
            _ => None,
        }
    }

    pub fn can_change_at_ring(self) -> Option<i64> {
        if let ProofFailure::Closing { ring, .. } = self { Some(ring) } else { None }
    }

    /// Whether playing further cannot help.
    pub fn is_final(self) -> bool {
        matches!(self, ProofFailure::Riders | ProofFailure::Board)
    }
}

fn still_changing(rings: i64) -> String {
    if rings < 64 {
        return format!("{rings} settled rings are too few to tell");
    }
    let ring = grouped(rings as u64);
    format!("at ring {ring} the pattern is still changing: no period has been found in its counts by ring")
}
