//! The files that hold a film.

mod apng;
mod container;
pub mod ffmpeg;
mod frame_rate;
pub mod gif;
mod lossy_lzw;
pub mod mp4;
pub mod numbered;

use glam::UVec2;

use super::scene::Scene;
use crate::geometry::Region;
pub use apng::ApngEncoder;
pub use container::{Container, MAX_FILM_SIDE};
pub use ffmpeg::Mp4Encoder;
pub use frame_rate::FrameRate;
pub use gif::GifEncoder;

/// What an encoder must know of a film before its first frame.
#[derive(Clone, Copy)]
pub struct EncoderSettings<'a> {
    pub size: UVec2,
    pub rate: FrameRate,
    /// The number of frames, without the poster.
    pub length: u32,
    /// The least time for which a GIF or a PNG shows its last frame.
    pub rest_seconds: u16,
    /// The pixels of the labels, which a GIF never trades for bytes.
    pub label_plate: Option<Region>,
    /// The scene that the file carries, which also gives its colors.
    pub scene: &'a Scene,
}
