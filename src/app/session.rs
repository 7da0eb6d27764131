//! An open explorer: each frame runs the panels, applies what they emit, and draws.

use std::sync::Arc;

use web_time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::event_loop::ControlFlow;
use winit::keyboard::NamedKey;
use winit::window::{Fullscreen, Window};

use super::Launch;
use super::platform::Platform;
use super::screen::{Screen, Shapes};
use crate::explorer::{Command, Explorer, Notice};
use crate::game::bytes::Bytes;
use crate::picture::AdapterChoice;
use crate::stream::Stream;
use crate::ui::{Host, Panels, Request, install_theme};

/// A device that fails more often than this within a minute is given up.
const RECOVERIES_PER_MINUTE: usize = 3;

pub struct Session {
    /// None while a device that has failed is being replaced.
    screen: Option<Screen>,
    window: Arc<Window>,
    input: egui_winit::State,
    explorer: Explorer,
    panels: Panels,
    host: Host,
    platform: Platform,
    start: Instant,
    /// When a frame is needed if no input comes first. None lets the program sleep.
    next_frame: Option<Instant>,
    occluded: bool,
    faults: Vec<Instant>,
}

fn input_for(screen: &Screen) -> egui_winit::State {
    let (context, window) = (egui::Context::default(), &screen.window);
    install_theme(&context);
    let (scale, texture_side) = (window.scale_factor() as f32, screen.gpu().limits.texture_side as usize);
    egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(scale), window.theme(), Some(texture_side))
}

impl Session {
    pub fn open(launch: Launch, mut platform: Platform, screen: Screen) -> Session {
        let mut explorer = Explorer::new(launch.scene, Stream::threaded(), screen.gpu().limits.room(launch.memory));
        launch.commands.into_iter().for_each(|command| explorer.apply(command));
        let (adapter, last_scene, start) = (screen.gpu().name(), platform.last_scene(), Instant::now());
        Session {
            window: screen.window.clone(),
            input: input_for(&screen),
            screen: Some(screen),
            explorer,
            panels: Panels::default(),
            host: Host { adapter, vsync: true, last_scene, link_base: launch.link_base, ..Host::default() },
            platform,
            start,
            next_frame: Some(start),
            occluded: false,
            faults: Vec::new(),
        }
    }

    /// Lets go of a device that has failed. An error means that another should not be tried.
    pub fn recover_from(&mut self, fault: anyhow::Error, choice: &mut AdapterChoice) -> anyhow::Result<()> {
        self.faults.retain(|when| when.elapsed() < Duration::from_secs(60));
        self.faults.push(Instant::now());
        let Some(failed) = self.screen.take().filter(|_| self.faults.len() <= RECOVERIES_PER_MINUTE) else {
            return Err(fault);
        };
        // Whether the device was lost or ran out of memory, asking less of it is the best remedy.
        choice.gpu_memory = Some(Bytes(failed.gpu().limits.memory / 2));
        self.explorer.apply(Command::SetDraw(None));
        self.explorer.apply(Command::Notify(Notice::Problem(format!("{fault:#}. The picture has been drawn afresh."))));
        Ok(())
    }

    /// Goes on with a new device. egui's textures went with the old one, so it starts again too.
    pub fn attach(&mut self, mut screen: Screen) {
        let options = self.input.egui_ctx().options(Clone::clone);
        self.input = input_for(&screen);
        self.input.egui_ctx().options_mut(|new| *new = options);
        self.panels.forget_textures();
        screen.set_vsync(self.host.vsync);
        (self.host.adapter, self.screen, self.next_frame) = (screen.gpu().name(), Some(screen), Some(Instant::now()));
    }

    pub fn apply(&mut self, command: Command) {
        self.explorer.apply(command);
        self.next_frame = Some(Instant::now());
    }

    pub fn input(&mut self, mut event: WindowEvent) {
        match &mut event {
            // On the web each finger comes as a device of its own, and egui sees a pinch only on one device.
            WindowEvent::Touch(touch) => touch.device_id = winit::event::DeviceId::dummy(),
            // Tests cannot pull a real card out.
            WindowEvent::KeyboardInput { event, .. }
                if event.logical_key == NamedKey::F9 && event.state.is_pressed() =>
            {
                let screen = self.screen.iter().filter(|_| std::env::var_os("KNIGHTS_FAULT_KEY").is_some());
                screen.for_each(|screen| screen.gpu().device.destroy());
            }
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            #[cfg(not(target_family = "wasm"))]
            WindowEvent::DroppedFile(path) => self.platform.open(path.clone()),
            _ => {}
        }
        if self.input.on_window_event(&self.window, &event).repaint {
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

    /// An error is a fault of the device.
    pub fn frame(&mut self) -> anyhow::Result<()> {
        let size = self.window.inner_size();
        let hidden = self.occluded || self.window.is_minimized() == Some(true) || size.width == 0 || size.height == 0;
        // With no frames the ring fills, and the simulation rests too.
        let Some(screen) = self.screen.as_mut().filter(|_| !hidden) else { return Ok(()) };
        let began = Instant::now();
        self.explorer.tick(self.start.elapsed().as_secs_f64());

        let context = self.input.egui_ctx().clone();
        let mut output = crate::ui::Output::default();
        let mut input = self.input.take_egui_input(&self.window);
        screen.confine(&mut input, egui_winit::pixels_per_point(&context, &self.window));
        let mut full = context.run_ui(input, |ui| {
            // egui may lay a frame out twice, and only the first pass sees the input.
            let pass = self.panels.show(ui, &self.explorer, &mut self.host);
            output.commands.extend(pass.commands);
            output.requests.extend(pass.requests);
            output.board_corner = pass.board_corner;
        });
        self.platform.take_output(&mut full.platform_output);
        self.input.handle_platform_output(&self.window, full.platform_output);

        // The board is drawn as the panels saw it, so that the overlays stay on their cells.
        let shapes = Shapes::new(&context, full.shapes, full.pixels_per_point, output.board_corner);
        let drawn = screen.show(&self.explorer, &shapes, full.textures_delta)?;
        self.platform.after_frame(&self.explorer, screen, &shapes);
        self.host.frame_times.push(began.elapsed().as_secs_f64() * 1e3);

        let (fallback, gpu_memory, retry) =
            (drawn.and_then(|plan| plan.fallback), screen.memory(), screen.retry_after());
        let changed = !output.commands.is_empty() || !output.requests.is_empty();
        let changed = changed || (&fallback, gpu_memory) != (&self.host.fallback, self.host.gpu_memory);
        (self.host.fallback, self.host.gpu_memory) = (fallback, gpu_memory);
        output.commands.into_iter().for_each(|command| self.explorer.apply(command));
        output.requests.into_iter().for_each(|request| self.serve(request));

        let delays = [
            full.viewport_output.get(&egui::ViewportId::ROOT).map(|viewport| viewport.repaint_delay),
            (changed || self.explorer.is_active()).then_some(Duration::ZERO),
            self.platform.attend(&self.explorer, &mut self.host),
        ];
        self.next_frame =
            retry.or(delays.into_iter().flatten().min()).and_then(|delay| Instant::now().checked_add(delay));
        Ok(())
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::ToggleFullScreen => {
                self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            Request::Vsync(on) => {
                self.host.vsync = on;
                self.screen.iter_mut().for_each(|screen| screen.set_vsync(on));
            }
            Request::CancelExport => self.platform.cancel_export(),
            Request::File(request) => self.platform.begin(request, &self.explorer, &self.window),
        }
    }

    pub fn close(self, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        self.platform.close(Some((&self.explorer, &self.host)), outcome)
    }
}
