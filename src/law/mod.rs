//! Finds and proves that a pattern goes on forever, and then answers for any cell by arithmetic.
//!
//! `docs/laws.md` explains the method and its terms: band, wall, sector and margin.
//! `verify/law/` checks a law without any of this code.

mod content_key;
mod count_period;
mod counting;
mod failure;
mod finder;
mod fit;
mod formula;
mod infinite_board;
mod linear;
mod margins;
mod proved;
mod ring_copy;
mod sector;
mod segment;
mod statement;
#[cfg(test)]
pub mod tests;
mod turn_race;

pub use count_period::CountPeriod;
pub use failure::ProofFailure;
pub use finder::LawFinder;
pub use formula::FormulaSide;
pub use infinite_board::LawBoard;
pub use proved::{LAW_CELL_LIMIT, Law};
