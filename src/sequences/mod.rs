//! Integer sequences that a game defines, and their OEIS numbers.

mod cells;
mod listing;
mod named;
pub mod oeis;
mod terms;

pub use listing::{Derived, Listing};
pub use named::NamedSequence;
