//! PNG pictures that carry their scene in a text chunk.

use std::io::{BufRead, Seek, Write};

use glam::UVec2;

use super::indexed::IndexedPicture;
use super::scene::{MAX_SCENE_BYTES, Scene};
use crate::picture::Pixels;

pub const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const SCENE_KEYWORD: &str = "knights-scene";

/// Beyond this many pixels, good compression would take far longer than drawing does.
const WELL_COMPRESSED_PIXELS: u64 = 100_000_000;

pub fn encoder<'a>(
    out: &'a mut dyn Write,
    size: UVec2,
    scene: &Scene,
) -> anyhow::Result<png::Encoder<'static, &'a mut dyn Write>> {
    let mut encoder = png::Encoder::new(out, size.x, size.y);
    encoder.set_color(if scene.is_transparent { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let large = size.as_u64vec2().element_product() > WELL_COMPRESSED_PIXELS;
    encoder.set_deflate_compression(png::DeflateCompression::Level(if large { 1 } else { 5 }));
    // Boards repeat exactly, which deflate finds best in unfiltered rows.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk(SCENE_KEYWORD.into(), scene.to_string())?;
    Ok(encoder)
}

/// Writes a picture that is whole in memory.
pub fn write(out: &mut dyn Write, size: UVec2, scene: &Scene, pixels: &[u8]) -> anyhow::Result<()> {
    pollster::block_on(write_rows(out, size, scene, async |rows| Ok(rows.write_all(pixels)?)))
}

/// Writes a picture whose pixels `draw` gives, from the top row down.
pub async fn write_rows(
    out: &mut dyn Write,
    size: UVec2,
    scene: &Scene,
    draw: impl AsyncFnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut writer = encoder(out, size, scene)?.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    draw(&mut rows).await?;
    rows.finish()?;
    Ok(writer.finish()?)
}

/// Encodes a small indexed PNG, with the scene's own colors and a few shades.
pub fn shrunk(size: UVec2, scene: &Scene, pixels: &[u8]) -> anyhow::Result<Vec<u8>> {
    /// With fewer shades, one mixture of players would pass for another.
    const SHADES: usize = 16;
    let indexed = IndexedPicture::of(pixels, &scene.palette(), SHADES);
    let mut file = Vec::new();
    let mut encoder = encoder(&mut file, size, scene)?;
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(indexed.table());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indexed.indices)?;
    writer.finish()?;
    Ok(file)
}

/// Decodes a small picture into its size and pixels. Returns `None` unless the picture is RGB.
pub fn read(file: impl BufRead + Seek) -> Option<(UVec2, Pixels)> {
    const MAX_BYTES: usize = 1 << 24;
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size().filter(|&bytes| bytes <= MAX_BYTES)?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    (frame.color_type == png::ColorType::Rgb).then_some((UVec2::new(frame.width, frame.height), pixels))
}

/// The text of the scene that a picture carries, if any.
pub fn scene_text(file: impl BufRead + Seek) -> Result<Option<String>, png::DecodingError> {
    let limits = png::Limits { bytes: 8 * MAX_SCENE_BYTES };
    let mut reader = png::Decoder::new_with_limits(file, limits).read_info()?;
    if let Some(text) = scene_chunk(reader.info())? {
        return Ok(Some(text));
    }
    // Other programs move the text behind the pixels, which this passes over without unpacking them.
    reader.finish()?;
    scene_chunk(reader.info())
}

/// Finds the scene in any of the three kinds of text chunk, since a program that rewrites a picture may change the kind.
fn scene_chunk(info: &png::Info) -> Result<Option<String>, png::DecodingError> {
    if let Some(chunk) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == SCENE_KEYWORD) {
        return Ok(Some(chunk.text.clone()));
    }
    if let Some(mut chunk) = info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == SCENE_KEYWORD).cloned() {
        chunk.decompress_text_with_limit(MAX_SCENE_BYTES)?;
        return chunk.get_text().map(Some);
    }
    if let Some(mut chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == SCENE_KEYWORD).cloned() {
        chunk.decompress_text_with_limit(MAX_SCENE_BYTES)?;
        return chunk.get_text().map(Some);
    }
    Ok(None)
}
