//! The window's surface, and a frame on it: the board, with egui on top.

use std::sync::Arc;

use anyhow::Context;
use glam::UVec2;
use web_time::Duration;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::board_image::BoardImage;
use super::input::WindowStatus;
use crate::explorer::Explorer;
use crate::gpu::{Drawn, Gpu, Offscreen, PassRecorder, Recovery, Refusal, guarded};

/// The panels of one frame, tessellated.
pub struct UiShapes {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub pixels_per_point: f32,
    /// The top left pixel of the board's picture in the window.
    pub board_corner: UVec2,
    /// The color behind the panels. Clearing the window to it costs less than filling each panel.
    pub panel_fill: egui::Color32,
}

/// The window's surface, with the device and the renderers that draw on it.
pub struct Screen {
    surface: wgpu::Surface<'static>,
    instance: wgpu::Instance,
    window: Arc<Window>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    /// Whether the surface had no texture for the last frame.
    skipped: bool,
    pub has_shown_a_frame: bool,
    /// The board's picture is kept, so a frame in which only the panels change does not draw the board.
    board: Offscreen,
    panels: egui_wgpu::Renderer,
}

impl Screen {
    /// Opens a surface on the best adapter that has not been given up.
    pub async fn new(display: OwnedDisplayHandle, window: Arc<Window>, recovery: &Recovery) -> Result<Screen, Refusal> {
        let (instance, surface, gpu) = Gpu::for_window(display, window.clone(), recovery).await?;
        let adapter = Box::new(gpu.adapter.get_info());
        guarded(|| Screen::with_device(instance, surface, window, gpu)).map_err(|fault| Refusal::By(adapter, fault))
    }

    fn with_device(
        instance: wgpu::Instance,
        surface: wgpu::Surface<'static>,
        window: Arc<Window>,
        gpu: Gpu,
    ) -> anyhow::Result<Screen> {
        #[cfg(not(target_family = "wasm"))]
        window
            .set_max_inner_size(Some(winit::dpi::PhysicalSize::new(gpu.limits.texture_side, gpu.limits.texture_side)));

        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the adapter cannot draw in this window")?;
        // Both the board's shaders and egui's write sRGB values themselves.
        let is_plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let wgpu::SurfaceCapabilities { formats, usages, .. } = surface.get_capabilities(&gpu.adapter);
        config.format = formats.into_iter().find(is_plain).context("the window offers no 8-bit format to draw in")?;
        config.usage |= usages & wgpu::TextureUsages::COPY_DST;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let board = Offscreen::adaptive(&gpu).in_format(config.format);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let panels = egui_wgpu::Renderer::new(&gpu.device, config.format, options);
        Ok(Screen {
            surface,
            instance,
            window,
            config,
            configured: false,
            skipped: false,
            has_shown_a_frame: false,
            board,
            panels,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.board.renderer.gpu
    }

    /// The bytes that the renderer holds on the device.
    pub fn memory(&self) -> u64 {
        self.board.renderer.memory()
    }

    /// Lays the panels out within the surface, where a window manager lets the window outgrow the largest texture.
    pub fn clamp_screen_rect(&self, input: &mut egui::RawInput, pixels_per_point: f32) {
        let side = self.gpu().limits.texture_side as f32 / pixels_per_point;
        input.screen_rect.iter_mut().for_each(|rect| rect.max = rect.max.min(egui::pos2(side, side)));
    }

    pub fn set_vsync(&mut self, on: bool) {
        self.config.present_mode = if on { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.configured = false;
    }

    /// When to try again, if the last frame could not be shown.
    pub fn retry_after(&self) -> Option<Duration> {
        self.skipped.then_some(Duration::from_millis(100))
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.config.width, self.config.height)
    }

    /// Takes on the window's size and its display's refresh rate, for the next frame.
    pub fn follow(&mut self, status: WindowStatus) {
        let size = status.size.clamp(UVec2::ONE, UVec2::splat(self.gpu().limits.texture_side));
        self.configured &= size == self.size();
        self.config.width = size.x;
        self.config.height = size.y;
        if let Some(refresh_ms) = status.refresh_ms {
            self.board.renderer.set_refresh_ms(refresh_ms);
        }
    }

    fn acquire(&mut self) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        if !self.configured {
            self.surface.configure(&self.gpu().device, &self.config);
            self.gpu().check()?;
        }
        let current = self.surface.get_current_texture();
        self.configured = !matches!(
            current,
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Suboptimal(_)
        );
        match current {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => {
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Lost => self.surface = self.instance.create_surface(self.window.clone())?,
            _ => {}
        }
        Ok(None)
    }

    /// Brings the board's picture up to date, and says how it was drawn.
    pub fn draw_board(
        &mut self,
        explorer: &Explorer,
        shapes: &UiShapes,
    ) -> anyhow::Result<(Option<BoardImage>, Drawn)> {
        self.gpu().check()?;
        let board = &explorer.shown().board;
        let drawn = guarded(|| Ok(self.board.refresh(board, explorer.view(), &explorer.palette(), explorer.style())))?;
        Ok((self.board_image(shapes), drawn))
    }

    fn board_image(&self, shapes: &UiShapes) -> Option<BoardImage> {
        Some(BoardImage::unscaled(self.board.canvas.clone()?, shapes.board_corner))
    }

    /// Presents a frame, if the surface is ready.
    pub fn present(
        &mut self,
        board_image: Option<BoardImage>,
        shapes: &UiShapes,
        textures: &mut egui::TexturesDelta,
    ) -> anyhow::Result<()> {
        let gpu = self.gpu().clone();
        guarded(|| {
            gpu.check()?;
            for (id, deltas) in textures.set.drain() {
                deltas.iter().for_each(|delta| self.panels.update_texture(&gpu.device, &gpu.queue, id, delta));
            }
            let unused: Vec<_> = textures.free.drain().collect();
            let texture = self.acquire()?;
            self.skipped = texture.is_none();
            if let Some(texture) = texture {
                self.compose(board_image, shapes, &texture.texture.create_view(&Default::default()));
                self.window.pre_present_notify();
                gpu.queue.present(texture);
            }
            unused.iter().for_each(|id| self.panels.free_texture(id));
            gpu.check()
        })?;
        self.has_shown_a_frame |= !self.skipped;
        Ok(())
    }

    /// Draws the frame that was just shown once more, and reads back its pixels.
    #[cfg(not(target_family = "wasm"))]
    pub async fn capture(&mut self, shapes: &UiShapes) -> anyhow::Result<(UVec2, crate::picture::Pixels)> {
        let canvas = crate::gpu::canvas(self.gpu(), self.size(), self.config.format);
        self.compose(self.board_image(shapes), shapes, &canvas);
        Ok((self.size(), crate::gpu::read_pixels(self.gpu(), &canvas).await?))
    }

    fn compose(&mut self, board_image: Option<BoardImage>, shapes: &UiShapes, view: &wgpu::TextureView) {
        let gpu = &self.board.renderer.gpu;
        let mut recorder = PassRecorder::new(gpu, None);
        let [r, g, b, a] = shapes.panel_fill.to_normalized_gamma_f32().map(f64::from);
        recorder.begin_render("clear", view, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
        let to_draw = board_image.filter(|board_image| !board_image.copy_to(&mut recorder.encoder, view.texture()));
        let (board, texture) =
            to_draw.map(|board_image| board_image.to_primitive(gpu, &mut self.panels, shapes.pixels_per_point)).unzip();
        let primitives: Vec<_> = board.into_iter().chain(shapes.primitives.iter().cloned()).collect();

        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: self.size().into(),
            pixels_per_point: shapes.pixels_per_point,
        };
        self.panels.update_buffers(&gpu.device, &gpu.queue, &mut recorder.encoder, &primitives, &screen);
        let mut pass = recorder.begin_render("panels", view, wgpu::LoadOp::Load).forget_lifetime();
        self.panels.render(&mut pass, &primitives, &screen);
        drop(pass);
        recorder.submit();
        texture.iter().for_each(|id| self.panels.free_texture(id));
    }
}
