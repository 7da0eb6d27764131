//! The measurements behind `knights bench`. `docs/performance.md` describes the workload.

mod batches;
mod case;
#[cfg(not(target_family = "wasm"))]
pub mod comparison;
pub mod engine;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(not(target_family = "wasm"))]
pub mod parts;
pub mod report;
mod samples;
pub mod summary;
#[cfg(test)]
mod tests;
mod timings;

pub use report::{Report, Workload};
pub use samples::Samples;
