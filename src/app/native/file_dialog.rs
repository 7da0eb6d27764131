//! Asks the user for a file, on a thread of its own so that the window stays live.

use std::path::PathBuf;
use std::pin::Pin;
use std::thread::{self, JoinHandle};

use winit::window::Window;

use crate::ui::FileRequest;

const OPENABLE: [&str; 6] = ["toml", "knights", "png", "svg", "gif", "mp4"];

pub enum Choice {
    File(PathBuf),
    Canceled,
    NoDialog,
}

pub struct FileDialog {
    pub request: FileRequest,
    waiter: JoinHandle<Choice>,
}

impl FileDialog {
    pub fn open(request: FileRequest, window: &Window) -> FileDialog {
        // macOS wants a dialog made on the main thread, wherever it is awaited.
        let dialog = rfd::AsyncFileDialog::new().set_parent(window);
        let answer: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match request.extension() {
            Some(extension) => {
                let dialog = dialog.add_filter(extension, &[extension]);
                Box::pin(dialog.set_file_name(format!("knights.{extension}")).save_file())
            }
            None => Box::pin(dialog.add_filter("Scenes, games and pictures", &OPENABLE).pick_file()),
        };
        // rfd answers a desktop that has no dialogs as it does a user who cancels.
        let waiter = thread::spawn(move || match pollster::block_on(answer) {
            Some(file) => Choice::File(file.path().into()),
            None if desktop_has_dialogs() => Choice::Canceled,
            None => Choice::NoDialog,
        });
        FileDialog { request, waiter }
    }

    pub fn is_answered(&self) -> bool {
        self.waiter.is_finished()
    }

    pub fn choice(self) -> Choice {
        self.waiter.join().unwrap_or(Choice::NoDialog)
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn desktop_has_dialogs() -> bool {
    true
}

/// Whether either provider of rfd's dialogs answers: the desktop's portal, or zenity.
#[cfg(not(any(windows, target_os = "macos")))]
fn desktop_has_dialogs() -> bool {
    let ask_portal = async {
        let bus = zbus::Connection::session().await?;
        let portal = Some("org.freedesktop.portal.Desktop");
        let properties = Some("org.freedesktop.DBus.Properties");
        let wanted = ("org.freedesktop.portal.FileChooser", "version");
        bus.call_method(portal, "/org/freedesktop/portal/desktop", properties, "Get", &wanted).await
    };
    pollster::block_on(ask_portal).is_ok() || std::process::Command::new("zenity").arg("--version").output().is_ok()
}
