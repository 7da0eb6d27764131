//! Opening and saving from the explorer. Dialogs wait on a thread of their own, so the window stays live.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::thread::{self, JoinHandle};

use glam::UVec2;
use web_time::{Duration, Instant};
use winit::window::Window;

use super::export::Export;
use crate::explorer::{Command, Explorer, Notice};
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, png, unused_name};
use crate::picture::Pixels;
use crate::ui::{FileRequest, Host};

/// rfd reports a system with no dialogs as if the user had cancelled, but sooner than anyone can.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

enum Choice {
    File(PathBuf),
    Cancelled,
    NoDialog,
}

#[derive(Default)]
pub struct Files {
    dialog: Option<(FileRequest, JoinHandle<Choice>)>,
    /// Where the next frame is to be saved.
    screenshot: Option<PathBuf>,
    export: Option<Export>,
}

pub fn open(path: &Path) -> Command {
    Scene::open(path).map_or_else(|error| problem(error.into()), Command::Open)
}

fn problem(error: anyhow::Error) -> Command {
    Command::Notify(Notice::Problem(format!("{error:#}")))
}

fn report(path: &Path, saved: anyhow::Result<()>) -> Command {
    let shown = std::path::absolute(path).unwrap_or_else(|_| path.into());
    saved.map_or_else(problem, |()| Command::Notify(Notice::Done(format!("Saved {}", shown.display()))))
}

fn extension(request: FileRequest) -> &'static str {
    if request == FileRequest::SaveScene { "toml" } else { "png" }
}

impl Files {
    pub fn is_busy(&self) -> bool {
        self.dialog.is_some() || self.export.is_some()
    }

    pub fn begin(&mut self, request: FileRequest, window: &Window) {
        if self.dialog.is_some() {
            return;
        }
        // macOS wants a dialog made on the main thread, wherever it is awaited.
        let dialog = rfd::AsyncFileDialog::new().set_parent(window);
        let answer: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = if request == FileRequest::OpenScene
        {
            Box::pin(dialog.add_filter("Scenes and pictures", &["toml", "png"]).pick_file())
        } else {
            let extension = extension(request);
            Box::pin(
                dialog.add_filter(extension, &[extension]).set_file_name(format!("knights.{extension}")).save_file(),
            )
        };
        let asked = Instant::now();
        let wait = move || match pollster::block_on(answer) {
            Some(file) => Choice::File(file.path().into()),
            None if asked.elapsed() < QUICKEST_CANCEL => Choice::NoDialog,
            None => Choice::Cancelled,
        };
        self.dialog = Some((request, thread::spawn(wait)));
    }

    pub fn cancel_export(&mut self) {
        self.export = None;
    }

    /// Acts on a dialog or an export that has finished.
    pub fn attend(&mut self, explorer: &mut Explorer, host: &mut Host) {
        if let Some((request, dialog)) = self.dialog.take_if(|(_, dialog)| dialog.is_finished()) {
            match (dialog.join().unwrap_or(Choice::NoDialog), request) {
                (Choice::Cancelled, _) => {}
                (Choice::File(path), _) => self.use_file(request, path, explorer),
                (Choice::NoDialog, FileRequest::OpenScene) => explorer.apply(problem(anyhow::anyhow!(
                    "This desktop has no file dialog (xdg-desktop-portal or zenity). Drop the file on the window, or use --scene."
                ))),
                (Choice::NoDialog, _) => self.use_file(request, unused_name(extension(request)), explorer),
            }
        }
        if let Some(export) = &self.export
            && let Some(saved) = export.outcome()
        {
            explorer.apply(report(&export.path, saved));
            self.export = None;
        }
        host.export_progress = self.export.as_ref().map(Export::progress);
    }

    fn use_file(&mut self, request: FileRequest, path: PathBuf, explorer: &mut Explorer) {
        match request {
            FileRequest::OpenScene => explorer.apply(open(&path)),
            FileRequest::SaveScene => explorer.apply(report(&path, explorer.scene().save(&path))),
            FileRequest::Screenshot => self.screenshot = Some(path),
            FileRequest::Export(size) => self.export = Some(Export::start(explorer, size, path)),
        }
    }

    /// Saves the window's pixels, if a screenshot is waiting for them. Returns what to tell the user.
    pub fn save_screenshot(
        &mut self,
        explorer: &Explorer,
        capture: impl FnOnce() -> anyhow::Result<(UVec2, Pixels)>,
    ) -> Option<Command> {
        let path = self.screenshot.take()?;
        let save = || {
            let (size, pixels) = capture()?;
            WholeFile::create(&path)?.write(|file| png::write(file, size, &explorer.scene(), [Ok(pixels)]))
        };
        Some(report(&path, save()))
    }
}
