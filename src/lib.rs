//! Players take turns placing chess pieces on a square spiral, each on the lowest cell that no enemy
//! attacks (Red & Black Knights, OEIS A392177).
//!
//! A [`Game`] plays some [`Rules`], and then answers questions about its board:
//!
//! ```
//! use knights::{Game, ViewOptions};
//!
//! let mut game = Game::new(&"knight zebra".parse()?);
//! game.play(1_000_000)?;
//! println!("{}", game.cell(18)?);
//! let picture = game.draw(&ViewOptions::new().size(800, 800))?;
//! # assert_eq!(picture.size(), (800, 800));
//! # Ok::<(), knights::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose the players, a board and a turn order | [`Rules`] from text, a [`RulesBuilder`], or one of the [`presets`] |
//! | go through the pieces | [`Placements`], or from any turn [`Game::placements`] |
//! | read the board | [`Game::window`], [`Game::cell`], [`Game::draw`] |
//! | measure it | [`Game::structure`], [`Game::densities`] |
//! | film it | [`Game::film`] |
//! | check a game, a checkpoint or a law | [`Game::verify`], [`verify()`] |
//! | get terms from any index | [`Sequence`] |
//! | prove that a pattern goes on forever | [`prove`], [`Theorem::formula`] |
//! | save and resume | [`Game::save`], [`Game::open`] |
//! | read the results of `knights survey` | [`read_survey`] |
//! | limit, watch or stop a long call | [`Control`] |
//!
//! Without its default feature `gpu`, the crate needs no graphics library.

#![warn(missing_docs)]
// A smaller build leaves out whole modules, and the linker strips what only those use. The full build finds dead code.
#![cfg_attr(any(target_family = "wasm", not(feature = "gpu")), allow(dead_code, unused_imports))]

#[cfg(feature = "gpu")]
mod app;
mod bench;
mod bisect;
mod bits;
mod board;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod engine;
#[cfg(feature = "gpu")]
mod explorer;
mod export;
mod formats;
#[cfg(test)]
mod fuzz;
mod game;
mod geometry;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
mod law;
mod library;
mod measures;
mod memory;
mod picture;
mod sequences;
mod simulation;
#[cfg(feature = "gpu")]
mod stream;
#[cfg(not(target_family = "wasm"))]
mod survey;
#[cfg(feature = "gpu")]
mod ui;
mod verify;
mod words;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use bench::parts as hot_parts;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use cli::{main as run_command_line, run_with as run_command};
pub use engine::{OutOfCells, Placement, Placements};
pub use game::{InputError, Rules};
pub use library::*;
