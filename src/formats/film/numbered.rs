//! A film as one PNG for each frame, in files such as `frame-0001.png`.

use std::fs::{self, File};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, bail};
use glam::UVec2;

use crate::formats::png::encoder;
use crate::formats::scene::Scene;
use crate::game::InputError;

/// The text chunk with a frame's number, which tells a frame from any other picture.
const FRAME_KEYWORD: &str = "knights-frame";

/// Writes one frame of a film as a PNG. Frames are numbered from 1.
pub fn write_frame(out: &mut dyn Write, number: u32, size: UVec2, scene: &Scene, pixels: &[u8]) -> anyhow::Result<()> {
    let mut encoder = encoder(out, size, scene)?;
    encoder.add_text_chunk(FRAME_KEYWORD.into(), number.to_string())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(out.flush()?)
}

/// The names of a film's frames: a prefix, the number padded with zeros, and a suffix.
#[derive(Debug, PartialEq)]
pub struct NumberedFrames {
    folder: PathBuf,
    prefix: String,
    digits: usize,
    suffix: String,
}

impl NumberedFrames {
    /// The frames that a path names, if it is a folder or its file name has a place for a number, such as `%04d`.
    pub fn at(path: &Path) -> Option<NumberedFrames> {
        let path = if names_folder(path) { &path.join("frame-%04d.png") } else { path };
        let folder = path.parent()?;
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(percent, _)| {
            let (width, suffix) = name[percent + 1..].split_once('d')?;
            let digits = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
            // In "50%done" and "my%20dog" the d begins a word.
            let is_word = !width.starts_with('0') && suffix.starts_with(char::is_alphabetic);
            let prefix = name[..percent].into();
            (!is_word).then(|| NumberedFrames { folder: folder.into(), prefix, digits, suffix: suffix.into() })
        })
    }

    pub fn path(&self, number: u32) -> PathBuf {
        let NumberedFrames { folder, prefix, digits, suffix } = self;
        folder.join(format!("{prefix}{number:0digits$}{suffix}"))
    }

    /// Refuses names that a film of `length` frames cannot have. Returns the first frame's path, and
    /// that of every file that the film would replace or delete.
    pub fn check(&self, length: u32) -> Result<Vec<PathBuf>, InputError> {
        let refuse = |path: &Path, why: &str| Err(InputError::new(format!("\"{}\" {why}", path.display())));
        if self.suffix.rsplit_once('.').is_some_and(|(_, extension)| !extension.eq_ignore_ascii_case("png")) {
            return refuse(&self.path(1), "cannot be written: numbered frames are PNGs, so end the name with .png");
        }
        let next = self.path(length + 1);
        if next.exists() && !self.is_frame(length + 1) {
            return refuse(
                &next,
                "would be mistaken for the film's next frame: move it and any later ones away, or choose another name",
            );
        }
        let affected = self.existing_numbers().filter(|&number| number <= length || self.is_frame(number));
        Ok([1].into_iter().chain(affected).map(|number| self.path(number)).collect())
    }

    /// Deletes the frames of an earlier film, so that even an interrupted film is not mixed with them.
    pub fn remove_earlier_film(&self) -> anyhow::Result<()> {
        for number in self.existing_numbers().filter(|&number| self.is_frame(number)) {
            let path = self.path(number);
            fs::remove_file(&path).with_context(|| format!("cannot delete the old frame \"{}\"", path.display()))?;
        }
        Ok(())
    }

    /// The numbers from 1 on whose names are taken.
    fn existing_numbers(&self) -> impl Iterator<Item = u32> {
        let entries = Path::new(".").join(&self.folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| {
            let name = entry.file_name();
            let number = name.to_str()?.strip_prefix(&self.prefix)?.strip_suffix(&self.suffix)?.parse().ok()?;
            (number > 0 && self.path(number).ends_with(&name)).then_some(number)
        })
    }

    /// Whether the file with this number was written by [`write_frame`], as that frame.
    fn is_frame(&self, number: u32) -> bool {
        let path = self.path(number);
        // Opening a pipe would wait for its writer.
        let file = path.is_file().then(|| File::open(path).ok()).flatten();
        let Some(Ok(reader)) = file.map(|file| png::Decoder::new(BufReader::new(file)).read_info()) else {
            return false;
        };
        let mut chunks = reader.info().uncompressed_latin1_text.iter();
        chunks.any(|chunk| chunk.keyword == FRAME_KEYWORD && chunk.text == number.to_string())
    }
}

/// Creates the folder that a path names, as `frames/` does. Any other path is left alone.
pub fn create_named_folder(path: &Path) -> anyhow::Result<()> {
    if names_folder(path)
        && let Err(error) = fs::create_dir_all(path)
    {
        bail!(InputError::new(format!("cannot create the folder \"{}\": {error}", path.display())));
    }
    Ok(())
}

fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(is_separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percent_sign_takes_the_number_only_where_it_begins_no_word() {
        let seventh = |pattern: &str| NumberedFrames::at(Path::new(pattern)).map(|frames| frames.path(7));
        for (pattern, name) in [
            ("%d.png", "7.png"),
            ("f%3d_a.png", "f007_a.png"),
            ("%02dx.png", "07x.png"),
            ("50%done-%04d.png", "50%done-0007.png"),
            ("50%d/", "50%d/frame-0007.png"),
        ] {
            assert_eq!(seventh(pattern), Some(name.into()));
        }
        for name in ["50%done.png", "my%20dog.png", "100%.png", "5% red.png", "%d/film.png"] {
            assert_eq!(seventh(name), None);
        }
    }
}
