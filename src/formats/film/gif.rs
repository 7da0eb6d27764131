//! GIFs. Each frame has its own table of colors, and gives up a little detail to fit its share of the bytes.

use std::io::{BufRead, Write};

use anyhow::ensure;
use gif::Extension;
use gif::streaming_decoder::{Decoded, OutputBuffer, StreamingDecoder};
use glam::UVec2;
use itertools::Itertools;

use super::{EncoderSettings, FrameRate, lossy_lzw};
use crate::formats::indexed::IndexedPicture;
use crate::formats::scene::MAX_SCENE_BYTES;

pub const SIGNATURE: &[u8] = b"GIF8";

/// The shortest frame that browsers do not slow down, in hundredths of a second.
const MIN_DELAY: u16 = 2;
pub const MAX_RATE: FrameRate = FrameRate::whole(100 / MIN_DELAY as u32);

/// A frame has at most so many colors beside the background and the players'.
const MAX_SHADES: usize = 120;
/// The file's budget: 4.6 MB for five seconds of 480 × 480 pixels.
const BYTES_PER_PIXEL_AND_SECOND: f64 = 4.0;
/// The least budget, since a short or small film is not worth squeezing.
const MIN_BYTES: f64 = 1e6;
/// How far a pixel may be from its true color. More would turn a texture into noise, so a frame that is still too
/// large overspends, and the later frames repay what they can.
const TOLERANCES: [i32; 7] = [0, 14, 24, 36, 52, 72, 100];

/// Writes a GIF, frame by frame.
pub struct GifEncoder<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    settings: EncoderSettings<'a>,
    frames_done: u32,
    bytes_left: f64,
    /// The least that a share can be, however much earlier frames have overspent: half of an even one.
    least_share: f64,
    /// The index in [`TOLERANCES`] that the previous frame needed.
    loss: usize,
}

impl<'a> GifEncoder<'a> {
    pub fn new(out: &'a mut dyn Write, settings: EncoderSettings<'a>) -> anyhow::Result<GifEncoder<'a>> {
        let EncoderSettings { size, rate, length, scene, .. } = settings;
        let mut encoder = gif::Encoder::new(out, size.x as u16, size.y as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[scene.to_string().as_bytes()])?;

        let seconds = f64::from(length) / rate.per_second();
        let budget = (BYTES_PER_PIXEL_AND_SECOND * size.as_dvec2().element_product() * seconds).max(MIN_BYTES);
        let least_share = budget / f64::from(length + 4) / 2.0;
        Ok(GifEncoder { encoder, settings, frames_done: 0, bytes_left: budget, least_share, loss: 0 })
    }

    /// Adds a very short frame before the first, for viewers that play no GIF.
    pub fn add_poster(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        self.write(pixels, MIN_DELAY, self.bytes_left / 25.0)
    }

    pub fn add(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        let EncoderSettings { rate, length, rest_seconds, .. } = self.settings;
        let delay = (rate.centiseconds(self.frames_done + 1) - rate.centiseconds(self.frames_done)) as u16;
        self.frames_done += 1;
        if self.frames_done == length {
            return self.write(pixels, delay.max(100 * rest_seconds), self.bytes_left.max(8.0 * self.least_share));
        }
        // The last frame stays longest, so four shares of the bytes are kept for it.
        let shares = length - self.frames_done + 4;
        self.write(pixels, delay, (self.bytes_left / f64::from(shares)).max(self.least_share))
    }

    fn write(&mut self, pixels: &[u8], delay: u16, max_bytes: f64) -> anyhow::Result<()> {
        let indexed = IndexedPicture::of(pixels, &self.settings.scene.palette(), MAX_SHADES);
        let EncoderSettings { size, label_plate, .. } = self.settings;
        let is_label = |index: usize| {
            let pixel = UVec2::new(index as u32 % size.x, index as u32 / size.x);
            label_plate.is_some_and(|plate| plate.contains(pixel.as_i64vec2()))
        };
        // A speck shows on a solid color, which is cheap to keep exact.
        let is_solid = |index: usize| indexed.indices[index.saturating_sub(2)..].iter().take(5).all_equal();
        let encode = |loss: usize| {
            let tolerance_at = |index| if is_label(index) || is_solid(index) { 0 } else { TOLERANCES[loss] };
            lossy_lzw::encode(&indexed.indices, &indexed.colors, tolerance_at)
        };
        self.loss = self.loss.saturating_sub(2);
        let mut bytes = encode(self.loss);
        while bytes.len() as f64 > max_bytes && self.loss + 1 < TOLERANCES.len() {
            self.loss += 1;
            bytes = encode(self.loss);
        }
        let table = indexed.table();
        self.bytes_left -= (bytes.len() + table.len()) as f64;
        let [width, height] = size.to_array().map(|side| side as u16);
        let frame =
            gif::Frame { width, height, delay, palette: Some(table), buffer: bytes.into(), ..Default::default() };
        Ok(self.encoder.write_lzw_pre_encoded_frame(&frame)?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.encoder.into_inner()?;
        Ok(())
    }
}

/// The comment before a GIF's first frame, which in a film of ours is its scene.
pub fn comment(mut file: impl BufRead) -> anyhow::Result<Option<String>> {
    let mut decoder = StreamingDecoder::new();
    let mut comment = Vec::new();
    while comment.len() <= MAX_SCENE_BYTES {
        let bytes = file.fill_buf()?;
        ensure!(!bytes.is_empty(), "it ends too early");
        let (used, decoded) = decoder.update(bytes, &mut OutputBuffer::None)?;
        file.consume(used);
        match decoded {
            Decoded::SubBlock { ext, is_last } if ext == Extension::Comment.into() => {
                comment.extend(decoder.last_ext_sub_block());
                if is_last {
                    return Ok(String::from_utf8(comment).ok());
                }
            }
            Decoded::HeaderEnd => break,
            _ => {}
        }
    }
    Ok(None)
}
