//! Full screen. Under X11 winit does not notice when the window manager changes it, so there we listen ourselves.

use std::sync::Arc;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Fullscreen, Window};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

use crate::app::input::Input;
use crate::app::{AppEvent, EventSender};

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

/// Reads and sets whether one window fills the screen.
#[derive(Default)]
pub struct FullScreen {
    x11: Option<Arc<X11Window>>,
    is_on: bool,
    /// The reading of the window's status to which `is_on` belongs.
    reading: u64,
}

impl FullScreen {
    pub fn of(window: &Window, events: EventSender) -> FullScreen {
        let x11 = X11Window::of(window).map(Arc::new);
        if let Some(x11) = x11.clone() {
            std::thread::spawn(move || x11.report_changes(&events));
        }
        FullScreen { x11, ..FullScreen::default() }
    }

    /// Asks the system only if an event has changed the window's status.
    pub fn is_on(&mut self, input: &Input) -> bool {
        if self.reading != input.status.readings {
            self.reading = input.status.readings;
            self.is_on = match &self.x11 {
                Some(x11) => x11.is_full_screen().unwrap_or(false),
                None => input.window.fullscreen().is_some(),
            };
        }
        self.is_on
    }

    pub fn set(&self, window: &Window, is_on: bool) {
        match &self.x11 {
            // If the display is lost, the event loop reports that.
            Some(x11) => _ = x11.set_full_screen(is_on),
            None => window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None))),
        }
    }
}

/// A window whose state is read and set as the Extended Window Manager Hints describe.
struct X11Window {
    connection: RustConnection,
    root: u32,
    id: u32,
    atoms: Atoms,
}

impl X11Window {
    fn of(window: &Window) -> Option<X11Window> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (connection, screen) = RustConnection::connect(None).ok()?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection).ok()?.reply().ok()?;
        // The handle is a C `long`, whose width differs between platforms.
        let id = u32::try_from(handle.window as usize).ok()?;
        Some(X11Window { connection, root, id, atoms })
    }

    /// Has the window's status read whenever the window manager changes its state, until the display is gone.
    fn report_changes(&self, events: &EventSender) -> anyhow::Result<()> {
        let listen = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        self.connection.change_window_attributes(self.id, &listen)?.check()?;
        loop {
            // The first report covers a change from before we listened.
            events.send_event(AppEvent::Input(Box::new(Input::read_status)));
            let is_state = |event| matches!(event, Event::PropertyNotify(it) if it.atom == self.atoms._NET_WM_STATE);
            while !is_state(self.connection.wait_for_event()?) {}
        }
    }

    fn is_full_screen(&self) -> anyhow::Result<bool> {
        const MOST_STATES: u32 = 64;
        let property = self.atoms._NET_WM_STATE;
        let states = self.connection.get_property(false, self.id, property, AtomEnum::ATOM, 0, MOST_STATES)?.reply()?;
        Ok(states.value32().into_iter().flatten().any(|state| state == self.atoms._NET_WM_STATE_FULLSCREEN))
    }

    fn set_full_screen(&self, is_on: bool) -> anyhow::Result<()> {
        const FROM_APPLICATION: u32 = 1;
        let change = [is_on.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.id, self.atoms._NET_WM_STATE, change);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.connection.send_event(false, self.root, to_manager, message)?.check()?)
    }
}
