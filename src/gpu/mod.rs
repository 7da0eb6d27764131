//! The GPU renderer: a file for each pass, with its WGSL in `shaders/`.

mod adapter;
mod device;
mod device_board;
mod frame;
mod guard;
mod limits;
mod mosaic;
mod mosaic_plan;
mod offscreen;
mod pipeline;
mod plan;
mod recorder;
mod recovery;
mod renderer;
mod resource;
mod shared;
mod slot_table;
mod splat_limit;
mod splat_list;
mod splat_plan;
mod splats;
mod storage;
mod surface;
#[cfg(test)]
mod tests;
mod tile_cache;
mod timer;
mod unroll;
mod weave_layer;

pub use adapter::{adapters, describe, driver, instance};
pub use device::Gpu;
pub use guard::{discard, guarded};
pub use offscreen::{Offscreen, canvas, read_pixels};
pub use pipeline::{PassKind, render as render_pipeline};
pub use plan::{Way, obstacle};
pub use recorder::PassRecorder;
pub use recovery::Recovery;
pub use renderer::Drawn;
pub use resource::size_of_view;
pub use surface::Refusal;
pub use timer::Timer;
