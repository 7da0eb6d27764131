//! The host of the explorer: the winit loop, its window and its device. What differs on the web is in `platform`.

mod bench_run;
mod board_image;
mod input;
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
pub mod platform;
mod screen;
mod session;

use std::pin::Pin;

use web_time::Duration;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::explorer::{Command, Notice};
use crate::formats::scene::Scene;
use crate::gpu::{Recovery, Refusal, describe, discard};
use crate::picture::AdapterChoice;
pub use bench_run::BenchOptions;
use input::Input;
use platform::Platform;
use screen::Screen;
use session::Session;

/// How often a running dialog, export or save is polled.
const POLL: Duration = Duration::from_millis(100);

/// Work on the device that takes turns with the window's frames.
type GpuTask = Pin<Box<dyn Future<Output = ()>>>;

/// What the explorer starts with.
pub struct Launch {
    pub scene: Scene,
    /// Commands to apply before the first frame.
    pub commands: Vec<Command>,
    /// The bytes that a game may hold.
    pub memory: u64,
    /// Whether the explorer looks for each game's law, and uses it to jump ahead.
    pub uses_laws: bool,
    pub adapter: AdapterChoice,
    /// The address of the web explorer, for share links.
    pub link_base: Option<String>,
    /// The address of the atlas that is published with the web explorer.
    pub atlas: Option<String>,
    /// A benchmark to begin with.
    pub bench_options: Option<BenchOptions>,
}

/// An event that reaches the loop from outside the window.
pub enum AppEvent {
    /// The result of opening a device, which in a browser is asynchronous.
    Connected(Result<Box<Screen>, Refusal>),
    Command(Box<Command>),
    /// The user or a signal asks the program to stop.
    Quit,
    /// Input that winit does not report: a screen reader's requests, or a page's keys. The function adds it.
    Input(Box<dyn FnOnce(&mut Input) + Send>),
}

/// Sends commands and events to the event loop, from any thread.
#[derive(Clone)]
struct EventSender(EventLoopProxy<AppEvent>);

impl EventSender {
    fn send(&self, command: Command) {
        self.send_event(AppEvent::Command(Box::new(command)));
    }

    fn send_event(&self, event: AppEvent) {
        // If the window has closed, there is nobody left to tell.
        _ = self.0.send_event(event);
    }
}

struct App {
    platform: Platform,
    recovery: Recovery,
    /// The input exists as soon as the window does, so that no event is lost while a device opens.
    input: Option<Input>,
    session: Session,
    /// What has failed since a frame was last shown, as the start of a sentence for the user.
    failure: Option<String>,
    /// The outcome, once the explorer itself has asked the event loop to exit.
    outcome: Option<anyhow::Result<()>>,
    on_exit: Option<ExitHandler>,
}

/// Reports the explorer's outcome, once all is saved and the window is gone.
type ExitHandler = Box<dyn FnOnce(anyhow::Result<()>)>;

impl App {
    fn new(launch: Launch, last_scene: Option<Scene>, platform: Platform, on_exit: ExitHandler) -> App {
        let recovery = Recovery::new(launch.adapter.clone());
        let session = Session::new(launch, last_scene);
        App { platform, recovery, input: None, session, failure: None, outcome: None, on_exit: Some(on_exit) }
    }

    /// Opens the best device that has not been given up, and first a window if there is none.
    fn connect(&mut self, event_loop: &ActiveEventLoop) {
        let input = match self.platform.open_window(event_loop, self.input.take()) {
            Ok(input) => self.input.insert(input),
            Err(error) => return self.fail(event_loop, anyhow::anyhow!("cannot open a window: {error}")),
        };
        let window = input.window.clone();
        let display = event_loop.owned_display_handle();
        let recovery = self.recovery.clone();
        let events = self.platform.events.clone();
        platform::spawn(async move {
            let screen = Screen::new(display, window, &recovery).await;
            events.send_event(AppEvent::Connected(screen.map(Box::new)));
        });
    }

    fn refused(&mut self, event_loop: &ActiveEventLoop, refusal: Refusal) {
        match (refusal, self.failure.take()) {
            (Refusal::By(adapter, fault), earlier) => {
                log::warn!("{fault:#}");
                self.failure = earlier.or(Some(format!("{} cannot draw in this window", describe(&adapter))));
                self.recovery.give_up(*adapter);
                self.connect(event_loop);
            }
            (Refusal::NoAdapter(advice), None) => self.fail(event_loop, advice),
            (Refusal::NoAdapter(_), Some(failure)) => {
                let error = anyhow::anyhow!("{failure}, and no other adapter works. {}", platform::WHERE_THE_LOG_IS);
                self.fail(event_loop, error);
            }
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Some(Err(error));
        event_loop.exit();
    }

    fn quit(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome.get_or_insert(Ok(()));
        event_loop.exit();
    }

    /// Saves what is unsaved at the end, and adds any failure of that to the outcome.
    fn save(&mut self, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        self.platform.close(self.session.state(), outcome)
    }

    fn report(&mut self, outcome: anyhow::Result<()>) {
        if let Some(on_exit) = self.on_exit.take() {
            on_exit(outcome);
        }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        let Some(input) = &mut self.input else { return };
        if let Err(fault) = self.session.frame(input, &mut self.platform) {
            return self.recover_from(event_loop, &fault);
        }
        if let Some(screen) = self.session.screen.as_ref().filter(|screen| screen.has_shown_a_frame)
            && let Some(failure) = self.failure.take()
        {
            let remedy = if self.recovery.is_retrying() {
                "the picture has been redrawn".into()
            } else {
                format!("Knights now uses {}", screen.gpu().name())
            };
            log::warn!("{failure}, so {remedy}");
            self.session.apply(Command::Notify(Notice::Problem(format!("{failure}, so {remedy}."))));
        }
    }

    fn recover_from(&mut self, event_loop: &ActiveEventLoop, fault: &anyhow::Error) {
        log::warn!("{fault:#}");
        let Some(failed) = self.session.detach() else { return };
        let name = failed.gpu().name();
        // An adapter that has never shown a frame will not do better with less memory.
        let failure = if !failed.has_shown_a_frame && !self.recovery.is_retrying() {
            self.recovery.give_up(failed.gpu().adapter.get_info());
            self.failure.take().unwrap_or(format!("{name} cannot draw in this window"))
        } else if self.recovery.try_again(failed.gpu()) {
            "The graphics device was lost".into()
        } else {
            format!("{name} keeps failing")
        };
        self.failure = Some(failure);
        discard(failed);
        self.connect(event_loop);
    }
}

impl ApplicationHandler<AppEvent> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.input.is_none() {
            self.connect(event_loop);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: AppEvent) {
        match (event, &mut self.input) {
            (AppEvent::Command(command), _) => self.session.apply(*command),
            (AppEvent::Quit, _) => self.quit(event_loop),
            (AppEvent::Connected(Err(refusal)), _) => self.refused(event_loop, refusal),
            (AppEvent::Connected(Ok(screen)), Some(input)) => self.session.attach(*screen, input),
            (AppEvent::Input(add_to), Some(input)) => {
                add_to(input);
                self.session.handle_input(input, &mut self.platform);
            }
            (_, None) => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A canvas that has been replaced still sends its last events.
        let Some(input) = self.input.as_mut().filter(|input| input.window.id() == id) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.quit(event_loop),
            WindowEvent::RedrawRequested if !event_loop.exiting() => self.frame(event_loop),
            #[cfg(not(target_family = "wasm"))]
            WindowEvent::DroppedFile(path) => self.platform.files.open(path),
            event => {
                if input.add(event) {
                    self.session.handle_input(input, &mut self.platform);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(input) = &mut self.input {
            event_loop.set_control_flow(self.session.schedule(input));
        }
    }

    /// The last code to run on every path, also after Cmd+Q on macOS.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = match self.outcome.take() {
            Some(outcome) => outcome,
            // winit asks to exit only when the display fails. When macOS ends the program, nobody has asked.
            None if event_loop.exiting() => Err(anyhow::anyhow!("the connection to the display was lost")),
            None => Ok(()),
        };
        let outcome = self.save(outcome);
        // The surface and the clipboard must go while the display is still there.
        discard(self.session.detach());
        self.input = None;
        self.report(outcome);
    }
}
