//! Files that Knights reads and writes.

pub mod csv;
pub mod png;
pub mod scene;
pub mod text;
mod whole_file;

pub use whole_file::{WholeFile, remove_unfinished_files, unused_name};
