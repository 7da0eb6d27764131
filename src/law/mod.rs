//! Finds and proves that a pattern goes on forever, and then answers for any cell by arithmetic.
//!
//! `docs/laws.md` explains the method and its terms: band, wall, sector and margin.
//! `verify/law/` checks a law without any of this code.

mod content_key;
mod corridor;
mod count_period;
mod counting;
mod failure;
mod finder;
mod fit;
mod formula;
mod growth;
mod infinite_board;
mod layout;
mod linear;
mod margins;
mod notation;
mod observation;
mod proved;
mod report;
mod ring_copy;
mod sector;
mod segment;
mod statement;
#[cfg(test)]
mod statement_tests;
mod term_table;
#[cfg(test)]
pub mod tests;
mod turn_race;

pub use corridor::Repetition;
pub use count_period::CountPeriod;
pub use failure::ProofFailure;
pub use finder::LawFinder;
pub use formula::FormulaSide;
pub use growth::RingPolynomial;
pub use infinite_board::LawBoard;
pub use layout::Part;
pub use notation::{NO_BREAK_SPACE, Notation};
pub use observation::{Observation, ObservedPart};
pub use proved::{LAW_CELL_LIMIT, Law};
pub use statement::Statement;
pub use term_table::TermTable;
