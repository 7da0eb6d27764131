//! What stands where: square tiles of packed cells, of which equal ones are stored once, and counts by ring.
//!
//! A [`Board`] answers the same few questions whether its pieces are stored or computed from a law: who holds a
//! cell, what a tile holds, how many pieces lie in the boxes of a grid, and how many lie below a cell.
//! A [`Builder`] makes stored boards from the engine's runs, and [`ComputedBoards`] makes the others.

mod builder;
mod census;
mod computed;
mod fragment;
mod grid;
mod inspect;
mod merge;
mod page;
mod paint;
pub mod pattern;
mod pending_run;
mod position;
pub mod profile;
mod serialize;
mod shared;
mod strip;
#[cfg(test)]
mod tests;
mod tile;

pub use builder::Builder;
pub use census::Census;
pub use computed::{ComputedBoards, InfiniteBoard, PatternCache};
pub use grid::CountGrid;
pub use inspect::{Access, Inspection, Piece};
pub use page::{PAGE_LEVEL, Page};
pub use pattern::{TILE_CELLS, TILE_LEVEL};
pub use position::Board;
pub use shared::Shared;
pub use tile::{Tile, TilePoint, is_vertical};
