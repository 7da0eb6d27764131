//! What only the native explorer does: files, threads, and remembering the last scene and the window.

mod display;
mod export;
mod file_dialog;
mod files;
mod full_screen;
mod last_scene;
mod saving;
mod settings;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::anyhow;
use egui_winit::accesskit_winit;
use web_time::Duration;
use winit::dpi::PhysicalSize;
use winit::error::OsError;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use super::input::Input;
use super::{App, AppEvent, EventSender, GpuTask, Launch, POLL};
use crate::explorer::{Command, Explorer, Notice, PictureOptions};
use crate::gpu::Gpu;
use crate::interrupt::Deferral;
use crate::ui::Host;
pub use display::connect;
use files::Files;
use full_screen::FullScreen;
use last_scene::LastScene;
pub use saving::CheckpointKeeper;
use settings::{WindowMode, WindowSettings};

pub(super) const CAN_QUIT: bool = true;
pub(super) const WHERE_THE_LOG_IS: &str = "RUST_LOG=warn shows what the driver said.";

impl From<accesskit_winit::Event> for AppEvent {
    fn from(event: accesskit_winit::Event) -> AppEvent {
        use accesskit_winit::WindowEvent::{AccessibilityDeactivated, ActionRequested, InitialTreeRequested};
        AppEvent::Input(Box::new(move |input| match event.window_event {
            InitialTreeRequested => input.context().enable_accesskit(),
            ActionRequested(request) => input.state.on_accesskit_action_request(request),
            AccessibilityDeactivated => input.context().disable_accesskit(),
        }))
    }
}

/// Runs the explorer until its window closes, and then ends the process. Returns only if the event loop cannot start.
///
/// `on_exit` gets the explorer's outcome, prints what is left to print, and returns the exit status. Nothing may be
/// left to the caller, because after Cmd+Q macOS ends the process inside the event loop.
pub fn run(
    event_loop: EventLoop<AppEvent>,
    launch: Launch,
    autosave: Option<CheckpointKeeper>,
    offer_last_scene: bool,
    on_exit: impl FnOnce(anyhow::Result<()>) -> u8 + 'static,
) -> anyhow::Result<()> {
    let events = EventSender(event_loop.create_proxy());
    let for_signals = events.clone();
    let deferral = Deferral::new(move || for_signals.send_event(AppEvent::Quit));
    let exit = Box::new(move |outcome| {
        let status = on_exit(outcome);
        // After a signal, dropping the deferral exits with the signal's status.
        drop(deferral);
        std::process::exit(status.into());
    });
    let (last_scene, offer) = LastScene::load(&launch.scene, offer_last_scene);
    let files = Files::new(events.clone(), launch.memory);
    let platform = Platform { events, files, last_scene, autosave, settings: None, full_screen: FullScreen::default() };
    let mut app = App::new(launch, offer, platform, exit);
    let Ok(ran) = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut app))) else {
        // The panic has taken the event loop with it, so the window and the device are left to the system.
        let outcome = app.save(Err(anyhow!("Knights has stopped because of a bug")));
        app.report(outcome);
        return Ok(());
    };
    Ok(ran?)
}

pub(super) fn spawn(future: impl Future<Output = ()>) {
    pollster::block_on(future);
}

pub(super) struct Platform {
    pub events: EventSender,
    pub files: Files,
    last_scene: LastScene,
    autosave: Option<CheckpointKeeper>,
    /// The window's settings, once there is a window.
    settings: Option<WindowSettings>,
    full_screen: FullScreen,
}

impl Platform {
    /// Opens a window and returns its input. An `earlier` window is kept instead, since one serves every device.
    pub fn open_window(&mut self, event_loop: &ActiveEventLoop, earlier: Option<Input>) -> Result<Input, OsError> {
        if let Some(input) = earlier {
            return Ok(input);
        }
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let settings = WindowSettings::load(monitor.map(|monitor| monitor.size().to_logical(monitor.scale_factor())));
        let attributes = Window::default_attributes()
            .with_title("Knights")
            .with_inner_size(settings.size())
            .with_min_inner_size(settings::LEAST_SIZE)
            .with_visible(false);
        let mut input = Input::new(Arc::new(event_loop.create_window(attributes)?));
        input.context().set_theme(settings.theme);
        // AccessKit must be there before the window is first shown, and X11 maximizes only a window that is shown.
        input.state.init_accesskit(event_loop, &input.window, self.events.0.clone());
        input.window.set_visible(true);
        if settings.maximized {
            input.window.set_maximized(true);
        }
        self.settings = Some(settings);
        self.full_screen = FullScreen::of(&input.window, self.events.clone());
        Ok(input)
    }

    /// Takes note of the window's size and theme, and returns whether the window fills the screen.
    pub fn observe_window(&mut self, input: &Input) -> bool {
        let mode = match (self.full_screen.is_on(input), input.status.is_maximized) {
            (true, _) => WindowMode::FullScreen,
            (false, true) => WindowMode::Maximized,
            (false, false) => WindowMode::Normal,
        };
        if let Some(settings) = &mut self.settings {
            let size = PhysicalSize::<u32>::from(input.status.size.to_array());
            settings.observe(size.to_logical(input.window.scale_factor()), mode);
            settings.theme = input.context().options(|options| options.theme_preference);
        }
        mode == WindowMode::FullScreen
    }

    pub fn set_full_screen(&self, is_on: bool, input: &Input) {
        self.full_screen.set(&input.window, is_on);
    }

    pub fn set_title(&self, title: &str, input: &Input) {
        input.window.set_title(title);
    }

    /// Checks nothing, since a native device reports its own loss.
    pub fn check_device(&self) -> anyhow::Result<()> {
        Ok(())
    }

    /// Hands the task back to be polled after each frame. Native code blocks on the device, so it awaits only frames.
    pub fn start_task(&self, _: &Gpu, task: GpuTask) -> Option<GpuTask> {
        Some(task)
    }

    pub fn copy(&self, text: String, what: &'static str, input: &mut Input) {
        input.state.set_clipboard_text(text);
        self.events.send(Command::Notify(Notice::copied(what)));
    }

    pub fn paste(&self, input: &mut Input) {
        self.events.send(Command::from_pasted_text(&input.state.clipboard_text().unwrap_or_default()));
    }

    pub fn copy_picture(&self, options: PictureOptions, explorer: &Explorer, input: &Input) {
        let pixels = explorer.export(options).pixels().expect("a board at hand is drawn without fail");
        let size = options.size.to_array().map(|side| side as usize);
        input.context().copy_image(egui::ColorImage::from_rgb(size, &pixels));
        self.events.send(Command::Notify(Notice::copied("the picture")));
    }

    /// Takes nothing, since egui-winit serves fields, links and screen readers itself.
    pub fn take_output(&self, _: &mut egui::PlatformOutput) {}

    /// Acts on finished dialogs, exports and saves, and returns how soon to poll again.
    pub fn poll(&mut self, explorer: &Explorer, host: &mut Host) -> Option<Duration> {
        let autosave = self.autosave.as_mut().map_or(Ok(None), |autosave| autosave.poll(explorer));
        let autosave_wait = autosave.unwrap_or_else(|error| {
            self.events.send(Command::problem(error));
            None
        });
        let files_wait = self.files.poll(explorer, host);
        let scene_wait = self.last_scene.save_if_edited(explorer);
        [autosave_wait, files_wait, scene_wait].into_iter().flatten().min()
    }

    /// Saves what is unsaved. If the explorer has failed, the error then says where the scene is.
    pub fn close(&mut self, state: Option<(&Explorer, &Host)>, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        let Some((explorer, host)) = state else { return outcome };
        let scene_path = self.last_scene.save_at_exit(explorer, host.last_scene.is_some() && outcome.is_ok());
        self.settings.as_ref().and_then(WindowSettings::save);
        let saved = self.files.finish();
        let autosaved = self.autosave.take().map_or(Ok(()), |autosave| autosave.finish(explorer));
        crate::formats::remove_unfinished_files();
        let advice = scene_path.map_or_else(
            || format!("This reopens the scene: {}", explorer.scene().command_line()),
            |path| format!("The scene is saved in {}, and the next start offers it.", path.display()),
        );
        outcome.map_err(|error| anyhow!("{error:#}\n{advice}"))?;
        // Whatever its cause, a failed last save is a failure while running, and not wrong input.
        saved.and(autosaved).map_err(|error| anyhow!("the game was not saved: {error:#}"))
    }
}
