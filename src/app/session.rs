//! An open explorer: each frame runs the panels, applies what they emit, and draws.

use std::sync::Arc;

use web_time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window};

use super::Launch;
use super::files::Files;
use super::last_scene::LastScene;
use super::screen::{Screen, Shapes};
use crate::explorer::{Command, Explorer};
use crate::stream::{Room, Stream, memory_allowance};
use crate::ui::{Host, Panels, Request, install_theme};

/// How often a dialog or an export is looked after.
const POLL: Duration = Duration::from_millis(100);

pub struct Session {
    screen: Screen,
    window: Arc<Window>,
    input: egui_winit::State,
    explorer: Explorer,
    panels: Panels,
    host: Host,
    files: Files,
    last_scene: LastScene,
    start: Instant,
    /// When a frame is needed if no input comes first. None lets the program sleep.
    next_frame: Option<Instant>,
    hidden: bool,
}

impl Session {
    pub fn open(event_loop: &ActiveEventLoop, launch: Launch) -> anyhow::Result<Session> {
        let mut size = winit::dpi::LogicalSize::new(1280.0, 820.0);
        if let Some(monitor) = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next()) {
            let room = monitor.size().to_logical::<f64>(monitor.scale_factor());
            (size.width, size.height) = (room.width.clamp(480.0, size.width), room.height.clamp(360.0, size.height));
        }
        let attributes = Window::default_attributes().with_title("Knights").with_inner_size(size);
        let window =
            Arc::new(event_loop.create_window(attributes.with_min_inner_size(winit::dpi::LogicalSize::new(480, 360)))?);
        let screen = pollster::block_on(Screen::new(event_loop, window.clone(), &launch.adapter))?;

        let (context, limits) = (egui::Context::default(), screen.gpu().limits);
        install_theme(&context);
        let (scale, texture_side) = (window.scale_factor() as f32, limits.texture_side as usize);
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &window,
            Some(scale),
            window.theme(),
            Some(texture_side),
        );

        // A replay holds the old board beside the new one.
        let memory = memory_allowance() / 2;
        let room = Box::new(move |players| Room { memory, ..limits.room(players) });
        let (last_scene, offer) = LastScene::load(&launch.scene, launch.offer_last_scene);
        let mut explorer = Explorer::new(launch.scene, Stream::threaded(), room);
        explorer.apply(Command::SetDraw(launch.draw));
        let host = Host { adapter: screen.gpu().name(), vsync: true, last_scene: offer, ..Host::default() };
        let (panels, files, start) = (Panels::default(), Files::default(), Instant::now());
        Ok(Session {
            screen,
            window,
            input,
            explorer,
            panels,
            host,
            files,
            last_scene,
            start,
            next_frame: Some(start),
            hidden: false,
        })
    }

    pub fn input(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::Occluded(hidden) => self.hidden = *hidden,
            WindowEvent::DroppedFile(path) => self.explorer.apply(super::files::open(path)),
            _ => {}
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.next_frame = Some(Instant::now());
        }
    }

    /// Asks for a frame if one is due, and says how long the loop may sleep.
    pub fn schedule(&mut self) -> ControlFlow {
        if self.next_frame.take_if(|due| *due <= Instant::now()).is_some() {
            self.window.request_redraw();
        }
        self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    pub fn frame(&mut self) -> anyhow::Result<()> {
        let size = self.window.inner_size();
        // With no frames the ring fills, and the simulation rests too.
        if self.hidden || size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let began = Instant::now();
        self.explorer.tick(self.start.elapsed().as_secs_f64());
        self.files.attend(&mut self.explorer, &mut self.host);

        let context = self.input.egui_ctx().clone();
        let mut output = crate::ui::Output::default();
        let full = context.run_ui(self.input.take_egui_input(&self.window), |ui| {
            // egui may lay a frame out twice, and only the first pass sees the input.
            let pass = self.panels.show(ui, &self.explorer, &mut self.host);
            output.commands.extend(pass.commands);
            output.requests.extend(pass.requests);
            output.board_corner = pass.board_corner;
        });
        self.input.handle_platform_output(&self.window, full.platform_output);

        // The board is drawn as the panels saw it, so that the overlays stay on their cells.
        let shapes = Shapes::new(&context, full.shapes, full.pixels_per_point, output.board_corner);
        let drawn = self.screen.show(&self.explorer, &shapes, full.textures_delta)?;
        let capture = || pollster::block_on(self.screen.capture(&self.explorer, &shapes));
        output.commands.extend(self.files.save_screenshot(&self.explorer, capture));
        self.host.frame_times.push(began.elapsed().as_secs_f64() * 1e3);

        let fallback = drawn.and_then(|plan| plan.fallback);
        let changed = !output.commands.is_empty() || !output.requests.is_empty() || fallback != self.host.fallback;
        self.host.fallback = fallback;
        output.commands.into_iter().for_each(|command| self.explorer.apply(command));
        output.requests.into_iter().for_each(|request| self.serve(request));

        let delays = [
            full.viewport_output.get(&egui::ViewportId::ROOT).map(|viewport| viewport.repaint_delay),
            (changed || self.explorer.is_active()).then_some(Duration::ZERO),
            self.files.is_busy().then_some(POLL),
            self.last_scene.keep_if_edited(&self.explorer),
        ];
        let delay = self.screen.retry_after().or(delays.into_iter().flatten().min());
        self.next_frame = delay.and_then(|delay| Instant::now().checked_add(delay));
        Ok(())
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::ToggleFullScreen => {
                self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            Request::Vsync(on) => {
                self.host.vsync = on;
                self.screen.set_vsync(on);
            }
            Request::CancelExport => self.files.cancel_export(),
            Request::File(request) => self.files.begin(request, &self.window),
        }
    }

    pub fn close(mut self) {
        self.last_scene.keep_at_exit(&self.explorer, self.host.last_scene.is_some());
        crate::formats::remove_unfinished_files();
    }
}
