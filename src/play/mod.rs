//! Drives a game towards a goal, in slices of time and within its memory, by the engine or by a law.

mod allowance;
#[cfg(feature = "gpu")]
mod bookmarks;
#[cfg(not(target_family = "wasm"))]
mod control;
mod driver;
#[cfg(not(target_family = "wasm"))]
mod head_start;
#[cfg(not(target_family = "wasm"))]
mod lazy_board;
mod playthrough;
mod proved;
mod search;
#[cfg(not(target_family = "wasm"))]
mod shortcut;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod to_goal;

pub use allowance::free_memory;
#[cfg(not(target_family = "wasm"))]
pub use allowance::memory_allowance;
#[cfg(feature = "gpu")]
pub use bookmarks::Bookmarks;
#[cfg(not(target_family = "wasm"))]
pub use control::{Control, Meter, Progress};
pub use driver::Driver;
#[cfg(not(target_family = "wasm"))]
pub use head_start::{HeadStart, pieces_by_law};
#[cfg(not(target_family = "wasm"))]
pub use lazy_board::LazyBoard;
#[cfg(not(target_family = "wasm"))]
pub use playthrough::first_release_could_misplay;
pub use playthrough::{Halt, Playthrough};
pub use proved::ProvedGame;
#[cfg(not(target_family = "wasm"))]
pub use search::USUAL_SEARCH;
pub use search::{Afterwards, Limits, Search};
