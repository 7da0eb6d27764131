//! Opening and saving from the explorer. Dialogs and reading have threads of their own, so the window stays live.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, anyhow};
use web_time::Duration;
use winit::window::Window;

use super::export::Export;
use super::file_dialog::{Choice, FileDialog};
use super::saving::SaveJob;
use super::{EventSender, POLL};
use crate::app::screen::{Screen, UiShapes};
use crate::explorer::{Command, Explorer, Notice};
use crate::formats::{WholeFile, png, unused_name};
use crate::gpu::guarded;
use crate::simulation::SaveMode;
use crate::ui::{FileRequest, Host};

const NO_DIALOG: &str = "This desktop has no file dialog (xdg-desktop-portal or zenity). \
    Use --scene, or paste a link or a scene's text with Ctrl+V.";

pub struct Files {
    events: EventSender,
    /// The bytes that a game from a file may hold.
    memory: u64,
    dialog: Option<FileDialog>,
    /// Where the next frame is to be saved.
    screenshot: Option<PathBuf>,
    export: Option<Export>,
    game: Option<SaveJob>,
}

impl Files {
    pub(super) fn new(events: EventSender, memory: u64) -> Files {
        Files { events, memory, dialog: None, screenshot: None, export: None, game: None }
    }

    pub fn open(&self, path: PathBuf) {
        let events = self.events.clone();
        let memory = self.memory;
        thread::spawn(move || {
            let read = || anyhow::Ok(Command::from_file(BufReader::new(File::open(&path)?), memory)?);
            let opened = read().with_context(|| format!("Cannot open \"{}\"", path.display()));
            events.send(opened.unwrap_or_else(Command::problem));
        });
    }

    pub fn begin(&mut self, request: FileRequest, _: &Explorer, window: &Window) {
        self.dialog.get_or_insert_with(|| FileDialog::open(request, window));
    }

    pub fn cancel_export(&mut self) {
        self.export = None;
    }

    /// Acts on whatever has finished, and returns how soon to call again.
    pub fn poll(&mut self, explorer: &Explorer, host: &mut Host) -> Option<Duration> {
        if let Some(dialog) = self.dialog.take_if(|dialog| dialog.is_answered()) {
            let request = dialog.request;
            match (dialog.choice(), request.extension()) {
                (Choice::Canceled, _) => {}
                (Choice::File(path), _) => self.use_file(request, path, explorer),
                (Choice::NoDialog, Some(extension)) => self.use_file(request, unused_name(extension), explorer),
                (Choice::NoDialog, None) => self.events.send(Command::problem(anyhow!(NO_DIALOG))),
            }
        }
        if self.export.as_ref().is_some_and(|export| self.report_if_done(&export.job)) {
            self.export = None;
        }
        if self.game.as_ref().is_some_and(|job| self.report_if_done(job)) {
            self.game = None;
        }
        host.export_progress = self.export.as_ref().map(Export::progress);
        let is_busy =
            self.dialog.is_some() || self.screenshot.is_some() || self.export.is_some() || self.game.is_some();
        is_busy.then_some(POLL)
    }

    /// Waits for a game that is being saved. An export is dropped, since it can be made again.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.export = None;
        self.game.take().map_or(Ok(()), |job| job.wait())
    }

    fn use_file(&mut self, request: FileRequest, path: PathBuf, explorer: &Explorer) {
        match request {
            FileRequest::Open => self.open(path),
            FileRequest::SaveScene => self.report(&path, explorer.scene().save(&path)),
            FileRequest::SaveGame => self.game = Some(SaveJob::of_game(explorer, path, SaveMode::Overwrite)),
            FileRequest::Screenshot => self.screenshot = Some(path),
            FileRequest::Export(options) => self.export = Some(Export::picture(explorer, options, path)),
            FileRequest::Poster(goal, options) => {
                self.export = Some(Export::poster(explorer.poster(goal, options), path))
            }
            FileRequest::Film(options) => self.export = Some(Export::film(explorer, options, path)),
        }
    }

    /// Saves the window's pixels, if a screenshot is waiting for them.
    pub fn after_frame(&mut self, explorer: &Explorer, screen: &mut Screen, shapes: &UiShapes) {
        let Some(path) = self.screenshot.take() else { return };
        let mut save = || {
            let (size, pixels) = guarded(|| pollster::block_on(screen.capture(shapes)))?;
            WholeFile::create(&path)?.write(|file| png::write(file, size, &explorer.scene(), &pixels))
        };
        self.report(&path, save());
    }

    fn report_if_done(&self, job: &SaveJob) -> bool {
        job.outcome().map(|saved| self.report(&job.path, saved)).is_some()
    }

    fn report(&self, path: &Path, saved: anyhow::Result<()>) {
        let shown = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let done = |()| Command::Notify(Notice::Done(format!("Saved {}", shown.display())));
        self.events.send(saved.map_or_else(Command::problem, done));
    }
}
