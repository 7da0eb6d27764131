//! From a board to pixels: the views, the palette, the looks and the CPU renderer.

mod accumulator;
mod camera;
pub mod clipmap;
mod close_up;
pub mod compare;
pub mod cpu;
mod far;
pub mod figures;
pub mod film;
mod flight;
mod framing;
pub mod glyph;
mod hexagons;
pub mod labels;
mod light;
mod look;
#[cfg(test)]
mod look_tests;
mod mixer;
pub mod mosaic;
pub mod opening;
mod options;
mod overview;
mod palette;
mod periodic;
mod scale_bar;
mod squares;
mod srgb;
pub mod territory_map;
#[cfg(test)]
pub mod tests;
pub mod text;
pub mod unrolled;
mod view;
#[cfg(test)]
mod view_tests;
mod vivid;
mod walls;
pub mod weave;
#[cfg(test)]
mod weave_tests;

pub use accumulator::Accumulator;
pub use camera::Camera;
pub use flight::Flight;
pub use framing::{Framing, MAX_SIDE, check_center, check_scale, check_size};
pub use look::Look;
pub use options::{AdapterChoice, Backend, Draw, GpuLimits, Style};
pub use overview::Overview;
pub use palette::Palette;
pub use scale_bar::ScaleBar;
pub use view::View;
pub use walls::WallOutlines;

/// 8-bit sRGB pixels from the top row down: three bytes each, or four where the background is transparent.
pub type Pixels = Vec<u8>;
