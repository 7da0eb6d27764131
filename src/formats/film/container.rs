//! The kinds of file that hold a film, and their limits.

use std::path::Path;

use anyhow::bail;
use strum::IntoEnumIterator;

use super::{EncoderSettings, ffmpeg, gif};
use crate::game::InputError;

/// The limit on a film's width and height. Each frame is held in memory whole.
pub const MAX_FILM_SIDE: u32 = 8192;

/// The format of a film's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Container {
    Gif,
    Mp4,
    Png,
}

impl Container {
    /// The containers that this build can write. A page cannot start ffmpeg.
    pub fn available() -> impl Iterator<Item = Container> {
        let can_start_programs = !cfg!(target_family = "wasm");
        Container::iter().filter(move |&container| can_start_programs || container != Container::Mp4)
    }

    /// The container that a file's extension names. With no extension, a film is an animated PNG.
    pub fn of(path: &Path) -> Result<Container, InputError> {
        let Some(extension) = path.extension().filter(|extension| !extension.eq_ignore_ascii_case("apng")) else {
            return Ok(Container::Png);
        };
        let found = Container::iter().find(|container| extension.eq_ignore_ascii_case(container.extension()));
        let advice = "end its name with .gif, .mp4 or .png, or write frame-%04d.png for ffmpeg to convert";
        found.ok_or_else(|| InputError::new(format!("cannot write \"{}\": {advice}", path.display())))
    }

    pub fn extension(self) -> &'static str {
        self.into()
    }

    /// Refuses a film that this container cannot hold, or that this machine cannot encode. Call it before any work.
    pub fn check(self, settings: EncoderSettings) -> anyhow::Result<()> {
        let EncoderSettings { size, rate, scene, .. } = settings;
        let refusal = match self {
            _ if size.max_element() > MAX_FILM_SIDE => {
                format!("a film cannot be {}x{}: the limit is {MAX_FILM_SIDE} pixels a side", size.x, size.y)
            }
            Container::Png => return Ok(()),
            _ if scene.is_transparent => "only a film in PNG can have a transparent background".into(),
            Container::Gif if rate > gif::MAX_RATE => format!("a GIF plays at most {} frames a second", gif::MAX_RATE),
            Container::Gif => return Ok(()),
            Container::Mp4 => return ffmpeg::choose_codec(settings).map(drop),
        };
        bail!(InputError::new(refusal))
    }
}
