//! Pictures drawn into a texture, which a window may show or a caller read.

use anyhow::Context;
use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use super::recorder::PassRecorder;
use super::renderer::{Drawn, Renderer};
use super::resource::{buffer, read_back, size_of_view, texture};
use crate::board::Board;
use crate::picture::{Palette, Pixels, Style, View};

/// All that decides a frame's pixels.
#[derive(PartialEq)]
struct FrameKey {
    board_version: (u64, u64),
    view: View,
    palette: Palette,
    style: Style,
}

pub struct Offscreen {
    pub renderer: Renderer,
    format: TextureFormat,
    /// The texture with the last frame, once one has been drawn.
    pub canvas: Option<wgpu::TextureView>,
    /// What is on the canvas.
    last: Option<(FrameKey, Drawn)>,
}

impl Offscreen {
    /// Larger pictures are drawn in parts, so that no texture limit applies to them.
    const PART_WIDTH: u32 = 2048;
    pub const BAND_ROWS: u32 = 1024;

    pub fn new(gpu: &Gpu) -> Offscreen {
        Offscreen { renderer: Renderer::new(gpu), format: TextureFormat::Rgba8Unorm, canvas: None, last: None }
    }

    /// An offscreen for the frames of a moving view, as [`Renderer::adapt`] describes them.
    pub fn adaptive(gpu: &Gpu) -> Offscreen {
        let mut screen = Offscreen::new(gpu);
        screen.renderer.adapt();
        screen
    }

    /// Draws in an RGBA or BGRA format that is not sRGB, since the shaders encode sRGB themselves.
    pub fn in_format(self, format: TextureFormat) -> Offscreen {
        Offscreen { format, ..self }
    }

    /// Submits a frame that fits a texture.
    pub fn draw(&mut self, board: &Board, view: impl Into<View>, palette: &Palette, style: Style) -> Drawn {
        self.last = None;
        self.refresh(board, view, palette, style)
    }

    /// Submits a frame as [`Offscreen::draw`] does, unless the canvas already has that frame in its final form.
    pub fn refresh(&mut self, board: &Board, view: impl Into<View>, palette: &Palette, style: Style) -> Drawn {
        let view = view.into();
        let key = FrameKey { board_version: board.version(), view, palette: palette.clone(), style };
        self.last.take_if(|(shown, drawn)| *shown != key || drawn.is_provisional);
        self.canvas.take_if(|canvas| size_of_view(canvas) != view.size());
        let canvas = self.canvas.get_or_insert_with(|| canvas(&self.renderer.gpu, view.size(), self.format));
        let draw = || (key, self.renderer.draw(board, view, palette, style, canvas));
        let (_, drawn) = self.last.get_or_insert_with(draw);
        drawn.clone()
    }

    /// Submits frames until one is not provisional.
    pub fn draw_final(&mut self, board: &Board, view: impl Into<View>, palette: &Palette, style: Style) -> Drawn {
        let view = view.into();
        loop {
            let drawn = self.draw(board, view, palette, style);
            if !drawn.is_provisional {
                return drawn;
            }
        }
    }

    /// Reads the last frame back.
    pub async fn pixels(&self) -> anyhow::Result<Pixels> {
        let canvas = self.canvas.as_ref().context("nothing has been drawn")?;
        read_pixels(&self.renderer.gpu, canvas).await
    }

    /// Draws a picture of any width, and of a height that fits a texture. Returns the pixels and, if some part was
    /// not drawn in the way that was asked for, the reason.
    pub async fn render(
        &mut self,
        board: &Board,
        view: impl Into<View>,
        palette: &Palette,
        style: Style,
    ) -> anyhow::Result<(Pixels, Option<String>)> {
        let view = view.into();
        let mut fallback = None;
        let row_bytes = view.size().x as usize * 3;
        let mut pixels = vec![0; row_bytes * view.size().y as usize];
        for left in (0..view.size().x).step_by(Self::PART_WIDTH as usize) {
            let size = view.size().with_x(Self::PART_WIDTH.min(view.size().x - left));
            let drawn = self.draw_final(board, view.part(UVec2::new(left, 0), size), palette, style);
            fallback = drawn.fallback.or(fallback);
            let part = self.pixels().await?;
            for (row, part) in pixels.chunks_mut(row_bytes).zip(part.chunks(size.x as usize * 3)) {
                row[left as usize * 3..][..part.len()].copy_from_slice(part);
            }
        }
        Ok((pixels, fallback))
    }
}

/// A texture to draw on, show and read back.
pub fn canvas(gpu: &Gpu, size: UVec2, format: TextureFormat) -> wgpu::TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
    texture(gpu, "canvas", size, format, usage)
}

/// Reads an RGBA or BGRA [`canvas`].
pub async fn read_pixels(gpu: &Gpu, canvas: &wgpu::TextureView) -> anyhow::Result<Pixels> {
    let texture = canvas.texture();
    let size = size_of_view(canvas);
    let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let readable =
        buffer(gpu, "pixels", u64::from(stride) * u64::from(size.y), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut recorder = PassRecorder::new(gpu, None);
    let destination = wgpu::TexelCopyBufferInfo { buffer: &readable, layout };
    recorder.encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    recorder.submit();

    let bytes = read_back(gpu, &readable).await?;
    let order = if texture.format() == TextureFormat::Bgra8Unorm { [2, 1, 0] } else { [0, 1, 2] };
    let pixels = bytes.chunks(stride as usize).flat_map(|row| &row.as_chunks::<4>().0[..size.x as usize]);
    let rgb: Vec<_> = pixels.map(|pixel| order.map(|channel| pixel[channel])).collect();
    Ok(rgb.into_flattened())
}
