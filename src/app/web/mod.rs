//! What only the web explorer does: the page's address, its keyboard, and the browser's dialogs.

mod address;
mod browser;
mod downloads;
mod keyboard;

use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, ensure};
use egui::ThemePreference;
use egui::os::OperatingSystem;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::js_sys::Promise;
pub(super) use wasm_bindgen_futures::spawn_local as spawn;
use web_time::Duration;
use winit::error::OsError;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Fullscreen, Window};

use super::input::Input;
use super::{App, EventSender, GpuTask, Launch, POLL};
use crate::explorer::{Command, Explorer, Notice, PictureOptions};
use crate::formats::{link, png};
use crate::game::{Rules, quoted};
use crate::gpu::Gpu;
use crate::picture::{AdapterChoice, Backend};
use crate::ui::{Benchmark, Host};
use address::Address;
use browser::Browser;
use downloads::Downloads;
use keyboard::KeyListener;

pub(super) const CAN_QUIT: bool = false;
pub(super) const WHERE_THE_LOG_IS: &str = "The browser's console has the details.";

/// Runs the explorer on the page's canvas.
#[wasm_bindgen]
pub fn start(browser: Browser) -> Result<(), JsError> {
    thread_local!(static FOR_PANICS: std::cell::OnceCell<Browser> = const { std::cell::OnceCell::new() });
    FOR_PANICS.with(|kept| _ = kept.set(browser.clone()));
    std::panic::set_hook(Box::new(|panic| {
        let why = format!("This is a bug in Knights: {panic}");
        FOR_PANICS.with(|browser| browser.get().map(|browser| browser.fail(&why)));
    }));
    _ = console_log::init_with_level(log::Level::Warn);

    let event_loop = EventLoop::with_user_event().build()?;
    let events = EventSender(event_loop.create_proxy());
    let memory = browser.memory() as u64;
    listen(&browser, &events, memory);

    let (scene, commands) = match address::command_for(&browser.address()) {
        Command::Open(scene) => (scene, Vec::new()),
        problem => (Rules::default().into(), vec![problem]),
    };
    let adapter = AdapterChoice { backend: browser.wants_webgl().then_some(Backend::Gl), ..AdapterChoice::default() };
    let launch = Launch {
        scene,
        commands,
        memory,
        uses_laws: true,
        adapter,
        link_base: Some(browser.address()),
        atlas: browser.atlas(),
        bench_options: None,
    };
    let for_exit = browser.clone();
    let exit = Box::new(move |outcome: anyhow::Result<()>| {
        if let Err(error) = outcome {
            for_exit.fail(&format!("{error:#}"));
        }
    });
    let files = Downloads::new(browser.clone(), events.clone());
    let platform = Platform { browser, events, files, address: Address::default() };
    // No last scene is offered, since the address bar and the browser's history remember scenes.
    event_loop.spawn_app(App::new(launch, None, platform, exit));
    Ok(())
}

fn listen(browser: &Browser, events: &EventSender, memory: u64) {
    let for_links = events.clone();
    let on_link = move |address: String| for_links.send(address::command_for(&address));
    let for_files = events.clone();
    let on_file = move |name: String, bytes: Vec<u8>| {
        let opened =
            Command::from_file(Cursor::new(bytes), memory).with_context(|| format!("Cannot open {}", quoted(&name)));
        for_files.send(opened.unwrap_or_else(Command::problem));
    };
    browser.listen(
        &Closure::<dyn Fn(_)>::new(on_link).into_js_value(),
        &Closure::<dyn Fn(_, _)>::new(on_file).into_js_value(),
        KeyListener::new(events.clone(), system(browser)),
    );
}

fn system(browser: &Browser) -> OperatingSystem {
    OperatingSystem::from_user_agent(&browser.user_agent())
}

/// The pieces a second at which the engine plays a game, for the benchmark.
#[wasm_bindgen(js_name = measureEngine)]
pub fn measure_engine(rules: &str, pieces: f64) -> Result<f64, JsError> {
    Ok(crate::bench::engine::measure(&rules.parse()?, pieces as u64, 1000)?.pieces_per_second)
}

pub(super) struct Platform {
    browser: Browser,
    pub events: EventSender,
    pub files: Downloads,
    address: Address,
}

impl Platform {
    /// Makes a new window for each device, since a canvas keeps its first context, even a lost one.
    pub fn open_window(&self, event_loop: &ActiveEventLoop, earlier: Option<Input>) -> Result<Input, OsError> {
        let attributes = Window::default_attributes().with_title("The board and its controls");
        let window = Arc::new(event_loop.create_window(attributes.with_canvas(Some(self.browser.new_canvas())))?);
        if let Some(mut input) = earlier {
            input.window = window;
            input.read_status();
            return Ok(input);
        }
        let mut input = Input::new(window);
        input.state.egui_input_mut().focused = true;
        input.context().set_os(system(&self.browser));
        // The browser zooms the page.
        input.context().options_mut(|options| options.zoom_with_keyboard = false);
        if let Some(is_dark) = self.browser.prefers_dark() {
            input.context().set_theme(egui::Theme::from_dark_mode(is_dark));
        }
        Ok(input)
    }

    /// Takes note of the theme, and returns whether the page fills the screen.
    pub fn observe_window(&mut self, input: &Input) -> bool {
        let theme = input.context().options(|options| options.theme_preference);
        if theme != ThemePreference::System {
            self.browser.set_prefers_dark(theme == ThemePreference::Dark);
        }
        self.browser.is_full_screen()
    }

    pub fn set_full_screen(&self, is_on: bool, input: &Input) {
        input.window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
    }

    pub fn set_title(&self, title: &str, _: &Input) {
        self.browser.set_title(title);
    }

    /// Fails if the WebGL context is lost, on which wgpu would panic and end the program.
    pub fn check_device(&self) -> anyhow::Result<()> {
        ensure!(!self.browser.is_context_lost(), "the WebGL context was lost");
        Ok(())
    }

    /// Runs the task on the browser's own event loop, which leaves nothing for the caller to poll.
    pub fn start_task(&self, gpu: &Gpu, task: GpuTask) -> Option<GpuTask> {
        let running = Rc::new(());
        let is_running = Rc::downgrade(&running);
        spawn(async move {
            task.await;
            drop(running);
        });
        // WebGL says that work is done only when it is asked.
        if gpu.adapter.get_info().backend == wgpu::Backend::Gl {
            let browser = self.browser.clone();
            let gpu = gpu.clone();
            spawn(async move {
                while is_running.strong_count() > 0 && !browser.is_context_lost() && gpu.check().is_ok() {
                    browser.yield_now().await;
                }
            });
        }
        None
    }

    pub fn copy(&self, text: String, what: &'static str, _: &mut Input) {
        self.report_copy(self.browser.copy(&text), what);
    }

    pub fn paste(&self, _: &mut Input) {
        let events = self.events.clone();
        let read = wasm_bindgen_futures::JsFuture::from(self.browser.paste());
        spawn(async move {
            if let Some(text) = read.await.ok().and_then(|text| text.as_string()) {
                events.send(Command::from_pasted_text(&text));
            }
        });
    }

    pub fn copy_picture(&self, options: PictureOptions, explorer: &Explorer, _: &Input) {
        let mut view = explorer.export(options);
        let mut file = Vec::new();
        match view.pixels().and_then(|pixels| png::write(&mut file, options.size, &view.scene, &pixels)) {
            Ok(()) => self.report_copy(self.browser.copy_picture(&file), "the picture"),
            Err(error) => self.events.send(Command::problem(error)),
        }
    }

    /// Reports the outcome of a write to the clipboard, which had to begin inside the click.
    fn report_copy(&self, written: Promise, what: &'static str) {
        let events = self.events.clone();
        spawn(async move {
            let is_copied = wasm_bindgen_futures::JsFuture::from(written).await.is_ok_and(|answer| answer.is_truthy());
            let refusal = || Notice::Problem("The browser does not let this page use the clipboard.".into());
            events.send(Command::Notify(if is_copied { Notice::copied(what) } else { refusal() }));
        });
    }

    pub fn take_output(&self, output: &mut egui::PlatformOutput) {
        let browser = &self.browser;
        for command in output.commands.drain(..) {
            match command {
                egui::OutputCommand::CopyText(text) => _ = browser.copy(&text),
                egui::OutputCommand::OpenUrl(link) => browser.visit(&link.url),
                _ => {}
            }
        }
        match output.ime.take() {
            Some(field) => browser.start_typing(field.rect.left(), field.rect.top()),
            None => browser.stop_typing(),
        }
        // AccessKit has no adapter for the web.
        if !output.events.is_empty() {
            browser.announce(&output.events_description());
        }
    }

    /// Updates the address and the page's status, and returns how soon to poll again.
    pub fn poll(&mut self, explorer: &Explorer, host: &mut Host) -> Option<Duration> {
        let wait = self.address.follow(&self.browser, explorer);
        let status = match (&host.benchmark, explorer.notice()) {
            (Some(Benchmark::Running(progress)), _) => progress.stage.clone(),
            (_, Some(Notice::Done(text) | Notice::Problem(text))) => text.clone(),
            (Some(Benchmark::Done(report)), _) => report.results().join(". "),
            (_, Some(notice @ (Notice::Hint(_) | Notice::ReplayShortened { .. }))) => notice.text(),
            _ => explorer.caption().unwrap_or_default(),
        };
        let is_at_rest = !explorer.is_active() && wait.is_none();
        self.browser.show_state(&host.adapter, explorer.shown().pieces() as f64, is_at_rest, &status);

        let had_progress = std::mem::replace(&mut host.export_progress, self.files.export_progress()).is_some();
        wait.or((had_progress || self.files.is_busy()).then_some(POLL))
    }

    pub fn close(&mut self, state: Option<(&Explorer, &Host)>, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        if let (Some((explorer, _)), Err(_)) = (state, &outcome) {
            self.browser.set_fragment(&link::fragment(&explorer.linked_scene()));
        }
        outcome
    }
}
