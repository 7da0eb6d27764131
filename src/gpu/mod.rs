//! The GPU renderer: a file for each pass, with its WGSL in `shaders/`.

mod cull;
mod device;
mod gather;
mod limits;
mod mosaic;
mod offscreen;
mod pipeline;
mod plan;
mod recorder;
mod renderer;
mod resource;
mod splats;
#[cfg(test)]
mod tests;
mod tile_cache;
mod timer;
mod uniforms;

pub use device::{Gpu, adapters, driver, instance};
pub use offscreen::{Offscreen, canvas, read_pixels};
pub use plan::Plan;
pub use recorder::Recorder;
pub use renderer::{Renderer, Target};
pub use timer::Timer;
