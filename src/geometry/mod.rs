//! Where cells are: the order in which a board numbers them, the lattice that they lie on, and how that is drawn.

mod cell_order;
pub mod hilbert;
mod lattice;
mod outline;
mod place;
mod polygon;
mod region;
mod side;
pub mod spiral;
#[cfg(test)]
mod tests;

pub use cell_order::CellOrder;
pub use lattice::{HEX_ROW, Lattice};
pub use outline::Bounds;
pub use place::{Place, Row};
pub use polygon::PolygonPlace;
pub use region::Region;
pub use side::Side;

/// A game stops when it reaches this cell.
pub const CELL_LIMIT: u64 = 1_000_000_000_000_000_000;

/// On no board is a cell below [`CELL_LIMIT`] further than this from cell 0 in x or y.
pub const RING_LIMIT: i64 = 1_420_000_000;
