//! Files that Knights reads and writes.

pub mod bfile;
pub mod checkpoint;
pub mod csv;
mod destination;
pub mod diagram;
pub mod envelope;
pub mod film;
mod indexed;
pub mod law;
pub mod link;
mod lock;
pub mod npy;
pub mod picture_format;
pub mod png;
mod retry;
pub mod scene;
pub mod shell;
pub mod svg;
mod temp_file;
#[cfg(test)]
mod tests;
pub mod text;
pub mod verdict;
mod version;
mod whole_file;

pub use destination::Destination;
pub use lock::Lock;
pub use retry::with_retries;
pub use temp_file::is_read_only;
pub use whole_file::{WholeFile, unused_name};

/// Deletes the temporary files of every output in progress, for a program that is about to exit without unwinding.
/// No thread can start another output while the result is held.
pub fn remove_unfinished_files() -> impl Sized {
    (temp_file::remove_unfinished_files(), film::ffmpeg::stop_all())
}
