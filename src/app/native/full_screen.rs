//! Full screen. Under X11 winit does not notice when the window manager changes it, so there the server is asked.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Fullscreen, Window};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

/// Reads and sets whether one window fills the screen.
#[derive(Default)]
pub struct FullScreen(Option<X11Window>);

impl FullScreen {
    pub fn of(window: &Window) -> FullScreen {
        FullScreen(X11Window::of(window))
    }

    pub fn is_on(&self, window: &Window) -> bool {
        self.0.as_ref().map_or_else(|| window.fullscreen().is_some(), |x11| x11.is_full_screen().unwrap_or(false))
    }

    pub fn set(&self, window: &Window, is_on: bool) {
        match &self.0 {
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
