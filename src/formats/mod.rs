//! Files that Knights reads and writes.

#[cfg(not(target_family = "wasm"))]
pub mod bfile;
mod carrier;
pub mod checkpoint;
#[cfg(not(target_family = "wasm"))]
pub mod csv;
#[cfg(not(target_family = "wasm"))]
mod destination;
#[cfg(not(target_family = "wasm"))]
pub mod diagram;
#[cfg(not(target_family = "wasm"))]
mod draft;
pub mod film;
#[cfg(not(target_family = "wasm"))]
pub mod law;
pub mod link;
#[cfg(not(target_family = "wasm"))]
mod lock;
mod mixtures;
#[cfg(not(target_family = "wasm"))]
pub mod npy;
#[cfg(not(target_family = "wasm"))]
pub mod picture_format;
pub mod png;
pub mod scene;
#[cfg(not(target_family = "wasm"))]
mod scene_file;
pub mod sealed;
#[cfg(not(target_family = "wasm"))]
pub mod svg;
mod svg_description;
#[cfg(test)]
mod tests;
pub mod text;
#[cfg(not(target_family = "wasm"))]
pub mod verdict;
mod version;
#[cfg(not(target_family = "wasm"))]
mod whole_file;
mod wrapped_link;

#[cfg(not(target_family = "wasm"))]
pub use destination::Destination;
#[cfg(not(target_family = "wasm"))]
pub use draft::{is_read_only, remove_unfinished_files};
#[cfg(not(target_family = "wasm"))]
pub use lock::Lock;
#[cfg(not(target_family = "wasm"))]
pub use whole_file::{WholeFile, unused_name};
