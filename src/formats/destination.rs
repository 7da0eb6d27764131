//! Resolves the path of an output.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// What an output's path leads to.
#[derive(Debug, PartialEq, Eq)]
pub enum Destination {
    /// The canonical path of a file that may not exist yet: absolute, and with no link or `..` in it.
    Named(PathBuf),
    /// A file that this process was started with, by its number, as in `/dev/stdout` and `/dev/fd/3`.
    Descriptor(u32),
}

impl Destination {
    /// Resolves a path whose folder exists. Unlike `fs::canonicalize`, this follows a dangling link.
    pub fn of(path: &Path) -> io::Result<Destination> {
        /// The most links that Linux follows in one path.
        const MAX_LINKS: usize = 40;
        let mut path = path.to_path_buf();
        for _ in 0..MAX_LINKS {
            let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
            let parent = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
            // Some network drives of Windows have no canonical name.
            let folder = fs::canonicalize(parent).or_else(|_| {
                fs::metadata(parent)?;
                std::path::absolute(parent)
            })?;
            if let Some(number) = name.to_str().and_then(|name| name.parse().ok())
                && fs::canonicalize("/dev/fd").is_ok_and(|descriptors| descriptors == folder)
            {
                return Ok(Destination::Descriptor(number));
            }
            match fs::read_link(folder.join(name)) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Destination::Named(folder.join(name))),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }
}

/// The start of the names of the hidden lock and temporary files beside `target`.
pub fn hidden_stem(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let start: String = name.chars().take(40).collect();
    format!(".knights-{start}")
}
