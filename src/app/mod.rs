//! The native host of the explorer: the winit loop, its window and its files.

mod export;
mod files;
mod last_scene;
mod screen;
mod session;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::formats::scene::Scene;
use crate::picture::{AdapterChoice, Draw};
use session::Session;

pub struct Launch {
    pub scene: Scene,
    pub draw: Option<Draw>,
    pub adapter: AdapterChoice,
    pub offer_last_scene: bool,
}

/// Connects to the display, or says why there is none.
pub fn connect() -> Result<EventLoop<()>, String> {
    // Where a library that it loads at run time is missing, winit panics and names it.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let connected = std::panic::catch_unwind(EventLoop::new);
    std::panic::set_hook(hook);

    let displays = ["DISPLAY", "WAYLAND_DISPLAY"].map(|name| std::env::var(name).unwrap_or_default());
    match (connected, displays.iter().find(|name| !name.is_empty())) {
        (Ok(Ok(event_loop)), _) => Ok(event_loop),
        (Ok(Err(_)), None) => Err("there is no display".into()),
        (Ok(Err(_)), Some(name)) => {
            Err(format!("the display {name} does not answer, or its libraries are missing ({X11_PACKAGES})"))
        }
        (Err(_), _) => Err(format!("a library for the display is missing ({X11_PACKAGES})")),
    }
}

const X11_PACKAGES: &str = "on Debian and Ubuntu: libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";

/// Runs the explorer until its window is closed.
pub fn run(event_loop: EventLoop<()>, launch: Launch) -> anyhow::Result<()> {
    let mut app = App { launch: Some(launch), session: None, outcome: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.outcome
}

struct App {
    launch: Option<Launch>,
    session: Option<Session>,
    outcome: anyhow::Result<()>,
}

impl App {
    fn exit_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            let opened = Session::open(event_loop, launch).map(|session| self.session = Some(session));
            self.exit_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.session, event) {
            (_, WindowEvent::CloseRequested | WindowEvent::Destroyed) => event_loop.exit(),
            (Some(session), WindowEvent::RedrawRequested) if !event_loop.exiting() => {
                let drawn = session.frame();
                self.exit_on_error(event_loop, drawn);
            }
            (Some(session), event) => session.input(&event),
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
        if let Some(session) = self.session.take() {
            session.close();
        }
    }
}
