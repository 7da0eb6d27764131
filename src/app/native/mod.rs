//! What only the native explorer does: files, threads, and the memory of its last scene.

mod display;
mod export;
mod files;
mod last_scene;
mod saving;

use std::path::PathBuf;

use web_time::Duration;
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

use super::screen::{Screen, Shapes};
use super::{App, Event, Launch, Mailbox, POLL};
use crate::explorer::{Command, Explorer};
use crate::formats::scene::Scene;
use crate::interrupt::Deferral;
use crate::ui::{FileRequest, Host};
pub use display::connect;
use files::Files;
use last_scene::LastScene;
pub use saving::Autosave;

/// Runs the explorer until its window is closed.
pub fn run(
    event_loop: EventLoop<Event>,
    launch: Launch,
    autosave: Option<Autosave>,
    offer_last_scene: bool,
) -> anyhow::Result<()> {
    let (events, on_ctrl_c) = (event_loop.create_proxy(), event_loop.create_proxy());
    let _deferral = Deferral::new(move || _ = on_ctrl_c.send_event(Event::Interrupted));
    let (last_scene, offer) = LastScene::load(&launch.scene, offer_last_scene);
    let files = Files::new(Mailbox(events.clone()), launch.memory);
    let mut app = App::new(events, launch, Platform { files, last_scene, offer, autosave });
    event_loop.run_app(&mut app)?;
    app.outcome
}

pub(super) fn spawn(future: impl Future<Output = ()>) {
    pollster::block_on(future);
}

pub(super) struct Platform {
    files: Files,
    last_scene: LastScene,
    offer: Option<Scene>,
    autosave: Option<Autosave>,
}

impl Platform {
    pub fn window_attributes(&self, event_loop: &ActiveEventLoop) -> WindowAttributes {
        /// The title bar and a task bar take about this much of a screen's height.
        const BARS: f64 = 80.0;
        let (mut size, mut maximized) = (LogicalSize::new(1280.0, 820.0), false);
        if let Some(monitor) = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next()) {
            let room = monitor.size().to_logical::<f64>(monitor.scale_factor());
            maximized = room.height < size.height + BARS;
            (size.width, size.height) = (room.width.clamp(480.0, size.width), room.height.clamp(360.0, size.height));
        }
        Window::default_attributes()
            .with_title("Knights")
            .with_inner_size(size)
            .with_maximized(maximized)
            .with_min_inner_size(LogicalSize::new(360, 360))
    }

    pub fn last_scene(&mut self) -> Option<Scene> {
        self.offer.take()
    }

    pub fn open(&self, path: PathBuf) {
        self.files.open(path);
    }

    pub fn begin(&mut self, request: FileRequest, _: &Explorer, window: &Window) {
        self.files.begin(request, window);
    }

    pub fn cancel_export(&mut self) {
        self.files.cancel_export();
    }

    /// egui-winit serves the clipboard and links itself.
    pub fn take_output(&self, _: &mut egui::PlatformOutput) {}

    pub fn after_frame(&mut self, explorer: &Explorer, screen: &mut Screen, shapes: &Shapes) {
        self.files.save_screenshot(explorer, || pollster::block_on(screen.capture(explorer, shapes)));
    }

    /// Returns how soon to call again, if nothing else asks for a frame.
    pub fn attend(&mut self, explorer: &Explorer, host: &mut Host) -> Option<Duration> {
        let autosave =
            self.autosave.as_mut().map_or(Ok(None), |autosave| autosave.attend(explorer)).unwrap_or_else(|error| {
                self.files.mailbox.send(Command::problem(error));
                None
            });
        [self.files.attend(explorer, host), self.last_scene.keep_if_edited(explorer), autosave]
            .into_iter()
            .flatten()
            .min()
    }

    /// Saves what is unsaved. If the explorer has failed, the error then says where the scene is.
    pub fn close(mut self, open: Option<(&Explorer, &Host)>, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        let Some((explorer, host)) = open else { return outcome };
        let kept = self.last_scene.keep_at_exit(explorer, host.last_scene.is_some() && outcome.is_ok());
        let saved = self.files.finish().and(self.autosave.map_or(Ok(()), |autosave| autosave.finish(explorer)));
        crate::formats::remove_unfinished_files();
        let advice = kept.map_or_else(
            || format!("This reopens the scene: {}", explorer.scene().command_line()),
            |path| format!("The scene is saved in {}, and the next start offers it.", path.display()),
        );
        outcome.map_err(|error| anyhow::anyhow!("{error:#}\n{advice}")).and(saved)
    }
}
