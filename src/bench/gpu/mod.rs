//! Measures a GPU.

mod copy;
mod large_board;
mod progress;
mod queue;
mod responsiveness;
mod runner;
mod score;
mod streaming;
pub mod stress;
pub mod suite;
mod sweep;

pub use progress::{Canceled, Observer, Progress};
