//! Integer sequences that a game defines, and their OEIS numbers.

mod formula;
mod listing;
mod named;
pub mod oeis;
mod terms;

pub use formula::Language;
pub use listing::{Derived, Listing};
pub use named::NamedSequence;
pub use terms::TooFewEmptyCells;
