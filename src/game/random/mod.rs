//! Games drawn by lot.

#[cfg(not(target_family = "wasm"))]
mod any;
#[cfg(feature = "gpu")]
mod inventing;
mod leap;

#[cfg(not(target_family = "wasm"))]
pub use any::{riders_on, rules, rules_on};
#[cfg(feature = "gpu")]
pub use inventing::{mutate, surprise};
