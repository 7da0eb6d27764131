//! The host of the explorer: the winit loop and its window. What differs on the web is in `platform`.

#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
pub mod platform;
mod screen;
mod session;

use std::sync::Arc;

use web_time::Duration;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::explorer::Command;
use crate::formats::scene::Scene;
use crate::picture::AdapterChoice;
use platform::Platform;
use screen::Screen;
use session::Session;

/// How often a dialog, an export or a save is looked after.
const POLL: Duration = Duration::from_millis(100);

/// What the explorer starts with.
pub struct Launch {
    pub scene: Scene,
    /// These are applied at once.
    pub commands: Vec<Command>,
    /// The bytes that a game may hold.
    pub memory: u64,
    pub adapter: AdapterChoice,
    /// The address of the web explorer, for share links.
    pub link_base: Option<String>,
}

/// What reaches the loop from outside the window.
pub enum Event {
    /// Opening a device takes a browser some time, so it is always answered this way.
    Connected(anyhow::Result<Box<Screen>>),
    Command(Box<Command>),
    #[cfg(not(target_family = "wasm"))]
    Interrupted,
}

/// Takes commands to the explorer, from any thread.
#[derive(Clone)]
struct Mailbox(EventLoopProxy<Event>);

impl Mailbox {
    fn send(&self, command: Command) {
        // If the window has closed, there is nobody left to tell.
        _ = self.0.send_event(Event::Command(Box::new(command)));
    }
}

struct App {
    events: EventLoopProxy<Event>,
    adapter: AdapterChoice,
    window: Option<Arc<Window>>,
    /// Until there is a device.
    waiting: Option<(Launch, Platform)>,
    session: Option<Session>,
    outcome: anyhow::Result<()>,
}

impl App {
    fn new(events: EventLoopProxy<Event>, launch: Launch, platform: Platform) -> App {
        let adapter = launch.adapter.clone();
        App { events, adapter, window: None, waiting: Some((launch, platform)), session: None, outcome: Ok(()) }
    }

    fn connect(&self, event_loop: &ActiveEventLoop, window: Arc<Window>) {
        let (display, adapter, events) = (event_loop.owned_display_handle(), self.adapter.clone(), self.events.clone());
        platform::spawn(async move {
            _ = events.send_event(Event::Connected(Screen::new(display, window, &adapter).await.map(Box::new)));
        });
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        let (Some(session), Some(window)) = (&mut self.session, self.window.clone()) else { return };
        match session.frame().map_err(|fault| session.recover_from(fault, &mut self.adapter)) {
            Ok(()) => {}
            Err(Ok(())) => self.connect(event_loop, window),
            Err(Err(error)) => self.fail(event_loop, error),
        }
    }
}

impl ApplicationHandler<Event> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((_, platform)) = self.waiting.as_ref().filter(|_| self.window.is_none()) else { return };
        match event_loop.create_window(platform.window_attributes(event_loop)).map(Arc::new) {
            Ok(window) => {
                self.window = Some(window.clone());
                self.connect(event_loop, window);
            }
            Err(error) => self.fail(event_loop, anyhow::anyhow!("cannot open a window: {error}")),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        match (event, &mut self.session) {
            (Event::Connected(Err(error)), _) => self.fail(event_loop, error),
            (Event::Connected(Ok(screen)), Some(session)) => session.attach(*screen),
            (Event::Connected(Ok(screen)), None) => {
                self.session = self.waiting.take().map(|(launch, platform)| Session::open(launch, platform, *screen));
            }
            (Event::Command(command), Some(session)) => session.apply(*command),
            (Event::Command(command), None) => {
                self.waiting.as_mut().map_or((), |(launch, _)| launch.commands.push(*command))
            }
            #[cfg(not(target_family = "wasm"))]
            (Event::Interrupted, _) => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.session, event) {
            (_, WindowEvent::CloseRequested | WindowEvent::Destroyed) => event_loop.exit(),
            (_, WindowEvent::RedrawRequested) if !event_loop.exiting() => self.frame(event_loop),
            (Some(session), event) => session.input(event),
            (None, _) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(session) = &mut self.session {
            event_loop.set_control_flow(session.schedule());
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still there.
        let outcome = std::mem::replace(&mut self.outcome, Ok(()));
        self.outcome = match (self.session.take(), self.waiting.take()) {
            (Some(session), _) => session.close(outcome),
            (None, Some((_, platform))) => platform.close(None, outcome),
            (None, None) => outcome,
        };
    }
}
