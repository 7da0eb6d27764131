//! Measures a played game in numbers. `docs/surveys.md` defines each measure.

mod describe;
mod sampling;
mod structure;
mod summary;
mod territories;
#[cfg(test)]
mod tests;
mod tiling;
mod window;

pub use describe::percent;
pub use structure::{Class, PeriodShare, Stability, Structure};
pub use summary::Summary;
pub use territories::{Territory, TerritoryKind};
pub use tiling::Tiling;
pub use window::{Texture, WIDEST_WINDOW, WindowGrid, digits};
