//! An open explorer: each frame runs the panels, applies what they emit, and draws.

use std::mem::take;

use egui::epaint::{ImageDelta, TextureAtlas};
use web_time::{Duration, Instant};
use winit::event_loop::ControlFlow;

use super::bench_run::{BenchOptions, BenchRun};
use super::board_image::BoardImage;
use super::input::Input;
use super::platform::{CAN_QUIT, Platform};
use super::screen::{Screen, UiShapes};
use super::{AppEvent, Launch};
use crate::explorer::{Command, Explorer};
use crate::formats::scene::Scene;
use crate::game::Mechanics;
use crate::gpu::{Drawn, discard, guarded};
use crate::stream::Stream;
use crate::ui::{Benchmark, DrawMethod, Host, Panels, Request, UiOutput, game_name};

pub struct Session {
    /// The surface and its device, or None while a device is being opened.
    pub screen: Option<Screen>,
    explorer: Explorer,
    panels: Panels,
    host: Host,
    bench_options: Option<BenchOptions>,
    /// The running benchmark, from the first frame in which `host.benchmark` asks for one.
    bench_run: Option<BenchRun>,
    /// The changes to egui's textures that the device has yet to get.
    textures: egui::TexturesDelta,
    /// The earliest frame whose splats the device has yet to count.
    uncounted: Option<Drawn>,
    /// The game that the window's title names.
    titled: Option<Mechanics>,
    start: Instant,
    /// When the next frame is due unless input comes first. With None the program sleeps.
    next_frame: Option<Instant>,
}

impl Session {
    pub fn new(launch: Launch, last_scene: Option<Scene>) -> Session {
        let stream = Stream::threaded().using_laws(launch.uses_laws);
        let mut explorer = Explorer::new(launch.scene, stream, launch.memory);
        launch.commands.into_iter().for_each(|command| explorer.apply(command));
        let Launch { link_base, atlas, .. } = launch;
        let benchmark = launch.bench_options.as_ref().map(|_| Benchmark::starting());
        Session {
            screen: None,
            explorer,
            panels: Panels::default(),
            host: Host { vsync: true, can_quit: CAN_QUIT, last_scene, link_base, atlas, benchmark, ..Host::default() },
            bench_options: launch.bench_options,
            bench_run: None,
            textures: egui::TexturesDelta::default(),
            uncounted: None,
            titled: None,
            start: Instant::now(),
            next_frame: None,
        }
    }

    /// The state to save at exit. There is none before a device has opened, since the user has seen nothing.
    pub fn state(&self) -> Option<(&Explorer, &Host)> {
        (!self.host.adapter.is_empty()).then_some((&self.explorer, &self.host))
    }

    /// Gives up the device, and drops the benchmark and the forced way of drawing, which may have made it fail.
    pub fn detach(&mut self) -> Option<Screen> {
        discard(self.bench_run.take());
        if self.screen.as_ref()?.has_shown_a_frame {
            self.host.benchmark.take_if(|benchmark| benchmark.is_running());
            self.explorer.apply(Command::SetDraw(None));
        }
        self.screen.take()
    }

    /// Goes on with a new device, which needs all of egui's textures again.
    pub fn attach(&mut self, mut screen: Screen, input: &mut Input) {
        input.state.set_max_texture_side(screen.gpu().limits.texture_side as usize);
        let context = input.context();
        if context.cumulative_pass_nr() > 0 {
            let glyphs = ImageDelta::full(context.fonts(|fonts| fonts.image()), TextureAtlas::texture_options());
            self.textures.clear();
            self.textures.push(egui::TextureId::default(), glyphs);
            self.panels.forget_textures();
        }
        screen.set_vsync(self.host.vsync);
        self.host.adapter = screen.gpu().name();
        self.uncounted = None;
        self.screen = Some(screen);
        self.next_frame = Some(Instant::now());
    }

    pub fn apply(&mut self, command: Command) {
        self.explorer.apply(command);
        self.next_frame = Some(Instant::now());
    }

    /// Acts on a key or a click at once, since a browser opens its clipboard and its keyboard only then.
    pub fn handle_input(&mut self, input: &mut Input, platform: &mut Platform) {
        if input.has_gesture() && self.screen.is_some() && !input.is_hidden() {
            let (output, _) = self.run_passes(input, platform);
            self.apply_output(output, input, platform);
        }
        self.next_frame = Some(Instant::now());
    }

    /// Asks for a frame if one is due, and says how long the loop may sleep.
    pub fn schedule(&mut self, input: &mut Input) -> ControlFlow {
        if input.is_hidden() {
            self.explorer.apply(Command::Rest);
        }
        if self.next_frame.take_if(|due| *due <= Instant::now()).is_some() {
            input.window.request_redraw();
        }
        self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    /// Runs the panels and draws one frame. An error is a fault of the device.
    pub fn frame(&mut self, input: &mut Input, platform: &mut Platform) -> anyhow::Result<()> {
        if self.screen.is_none() || input.is_hidden() {
            return Ok(());
        }
        platform.check_device()?;
        let began = Instant::now();
        self.explorer.tick(self.start.elapsed().as_secs_f64());
        let (output, egui::FullOutput { shapes, pixels_per_point, viewport_output, .. }) =
            self.run_passes(input, platform);

        // The board is drawn as the panels saw it, so that the overlays stay on their cells.
        let primitives = input.context().tessellate(shapes, pixels_per_point);
        let panel_fill = input.context().global_style().visuals.panel_fill;
        let shapes = UiShapes { primitives, pixels_per_point, board_corner: output.board_corner, panel_fill };
        self.screen.iter_mut().for_each(|screen| screen.follow(input.status));
        let is_unfinished = self.draw(&shapes, platform);
        self.host.frame_times.push(began.elapsed().as_secs_f64() * 1e3);
        let has_output = !output.commands.is_empty() || !output.requests.is_empty();
        self.apply_output(output, input, platform);
        let needs_redraw = is_unfinished? || has_output;
        self.advance_benchmark(input, platform)?;
        self.update_title(input, platform);

        let delays = [
            viewport_output.get(&egui::ViewportId::ROOT).map(|viewport| viewport.repaint_delay),
            (needs_redraw || self.explorer.is_active()).then_some(Duration::ZERO),
            platform.poll(&self.explorer, &mut self.host),
        ];
        let retry = self.screen.as_ref().and_then(Screen::retry_after);
        let delay = retry.or(delays.into_iter().flatten().min());
        self.next_frame = delay.and_then(|delay| Instant::now().checked_add(delay));
        Ok(())
    }

    fn update_title(&mut self, input: &Input, platform: &Platform) {
        let mechanics = self.explorer.rules().mechanics();
        if self.titled.as_ref() != Some(mechanics) {
            self.titled = Some(mechanics.clone());
            platform.set_title(&format!("{} - Knights", game_name(&self.explorer)), input);
        }
    }

    /// Draws the board and the panels, and returns whether the board or the GPU tab needs another frame.
    fn draw(&mut self, shapes: &UiShapes, platform: &mut Platform) -> anyhow::Result<bool> {
        let Some(screen) = &mut self.screen else { return Ok(false) };
        if self.host.benchmark.as_ref().is_some_and(Benchmark::is_running) {
            let canvas = self.bench_run.as_ref().and_then(BenchRun::canvas);
            let board_image = canvas.map(|canvas| BoardImage::fitted(canvas, screen.size()));
            return screen.present(board_image, shapes, &mut self.textures).map(|()| false);
        }
        let (board_image, drawn) = screen.draw_board(&self.explorer, shapes)?;
        screen.present(board_image, shapes, &mut self.textures)?;
        if !drawn.is_provisional {
            platform.files.after_frame(&self.explorer, screen, shapes);
        }

        // The method is unknown while the device is still counting splats. A moving board then shows an earlier count.
        let method = DrawMethod::of(&drawn);
        let earlier = self.uncounted.as_ref().and_then(DrawMethod::of);
        if method.is_some() || earlier.is_some() || self.uncounted.is_none() {
            self.uncounted = method.is_none().then(|| drawn.clone());
        }
        let host = &mut self.host;
        let is_unchanged = method == Some(host.method)
            && drawn.fallback == host.fallback
            && screen.memory() == host.gpu_memory
            && drawn.is_magnified == host.is_magnified;
        host.method = method.or(earlier).unwrap_or(host.method);
        host.fallback = drawn.fallback;
        host.is_magnified = drawn.is_magnified;
        host.gpu_memory = screen.memory();
        Ok(drawn.is_provisional || !is_unchanged)
    }

    /// Starts, carries on or ends the benchmark, as the panels have left it. An error is a fault of the device.
    fn advance_benchmark(&mut self, input: &Input, platform: &Platform) -> anyhow::Result<()> {
        let (Some(screen), Some(Benchmark::Running(progress))) = (&self.screen, &mut self.host.benchmark) else {
            self.bench_run = None;
            return Ok(());
        };
        let options = self.bench_options.as_ref();
        let bench_run =
            self.bench_run.get_or_insert_with(|| BenchRun::start(screen.gpu(), options, &input.window, platform));
        let outcome = guarded(|| Ok(bench_run.advance()))?;
        *progress = bench_run.progress();
        let Some(outcome) = outcome else { return Ok(()) };

        self.bench_run = None;
        self.host.benchmark = None;
        input.window.request_redraw();
        screen.gpu().check()?;
        match outcome {
            Ok(report) => {
                self.bench_options.iter().for_each(|options| _ = options.reports.send(report.clone()));
                self.host.benchmark = Some(Benchmark::Done(Box::new(report)));
            }
            Err(error) => self.explorer.apply(Command::problem(error)),
        }
        Ok(())
    }

    /// Runs the panels until they have seen all the input. Returns the last pass's output, and applies the others'.
    fn run_passes(&mut self, input: &mut Input, platform: &mut Platform) -> (UiOutput, egui::FullOutput) {
        let context = input.context().clone();
        self.host.is_full_screen = platform.observe_window(input);
        loop {
            let mut events = input.next_pass();
            if let Some(screen) = &self.screen {
                screen.clamp_screen_rect(&mut events, egui_winit::pixels_per_point(&context, &input.window));
            }
            // egui may lay a pass out twice, and only the first sees the input, so both add to one output.
            let mut output = UiOutput::default();
            let mut full =
                context.run_ui(events, |ui| self.panels.show(ui, &self.explorer, &mut self.host, &mut output));
            platform.take_output(&mut full.platform_output);
            input.state.handle_platform_output(&input.window, take(&mut full.platform_output));
            self.textures.append(take(&mut full.textures_delta));
            if !input.has_queued_events() {
                return (output, full);
            }
            self.apply_output(output, input, platform);
        }
    }

    fn apply_output(&mut self, output: UiOutput, input: &mut Input, platform: &mut Platform) {
        output.commands.into_iter().for_each(|command| self.explorer.apply(command));
        for request in output.requests {
            let window = &input.window;
            match request {
                Request::ToggleFullScreen => platform.set_full_screen(!self.host.is_full_screen, input),
                Request::Quit if self.host.can_quit => platform.events.send_event(AppEvent::Quit),
                Request::Quit => {}
                Request::Vsync(on) => {
                    self.host.vsync = on;
                    self.screen.iter_mut().for_each(|screen| screen.set_vsync(on));
                }
                Request::CopyPicture(options) => platform.copy_picture(options, &self.explorer, input),
                Request::Benchmark => {
                    self.explorer.apply(Command::Run(false));
                    self.host.benchmark = Some(Benchmark::starting());
                }
                Request::Paste => platform.paste(input),
                Request::CancelExport => platform.files.cancel_export(),
                Request::File(request) => platform.files.begin(request, &self.explorer, window),
                Request::Copy { text, what } => platform.copy(text, what, input),
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // egui insists that none be dropped unseen.
        self.textures.clear();
    }
}
