//! The public API. It wraps the crate's insides, so that those stay free to change.

mod board_kind;
mod game;
#[cfg(not(target_family = "wasm"))]
pub mod native;
mod rules_builder;
#[cfg(test)]
mod tests;

pub use board_kind::{BoardKind, cell_at, position};
pub use game::Game;
pub use rules_builder::RulesBuilder;
