//! Checks a board against the definition of the game, without playing it. `docs/verify.md` explains why that works.
//!
//! The check shares no code with the engine, not even the boards or the compiled rules. Only `sample.rs` and
//! `full.rs` touch what is being checked, to copy it. `law/` checks a law, which speaks of every cell.

mod definition;
mod full;
mod law;
mod path;
mod report;
mod sample;
mod slice;
#[cfg(test)]
mod tests;
mod threat;

pub use full::FullCheck;
pub use law::{WrittenLaw, WrittenSide, check_law};
pub use report::{CheckReport, WrongCell};
pub use sample::{SampleCheck, SampleFiller};
