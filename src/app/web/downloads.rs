//! Files that the explorer hands to the browser.

use std::cell::Cell;
use std::io::Write;
use std::rc::{Rc, Weak};
use std::sync::mpsc::{self, Receiver};

use web_time::{Duration, Instant};
use winit::window::Window;

use super::browser::Browser;
use crate::app::EventSender;
use crate::app::screen::{Screen, UiShapes};
use crate::explorer::{Command, Explorer};
use crate::formats::png;
use crate::simulation::{Halt, Monitor, Progress};
use crate::ui::FileRequest;

/// An export keeps the page waiting no longer than this, or than one band takes.
const SLICE: Duration = Duration::from_millis(12);

pub struct Downloads {
    browser: Browser,
    events: EventSender,
    wants_screenshot: bool,
    /// The share that an export has done. The export stops when this is dropped.
    export: Rc<Cell<Option<f32>>>,
    game: Option<Receiver<anyhow::Result<Vec<u8>>>>,
}

impl Downloads {
    pub(in crate::app) fn new(browser: Browser, events: EventSender) -> Downloads {
        Downloads { browser, events, wants_screenshot: false, export: Rc::default(), game: None }
    }

    pub fn begin(&mut self, request: FileRequest, explorer: &Explorer, _: &Window) {
        match request {
            FileRequest::Open => self.browser.choose_file(),
            FileRequest::SaveScene => {
                deliver(&self.browser, &self.events, request, Ok(explorer.scene().to_string().into()))
            }
            FileRequest::Screenshot => self.wants_screenshot = true,
            FileRequest::SaveGame => {
                let (finished, outcome) = mpsc::channel();
                explorer
                    .visit_game(move |scene, game| _ = finished.send(in_memory(|file| Ok(game.write(file, &scene)?))));
                self.game = Some(outcome);
            }
            FileRequest::Export(options) => {
                let mut view = explorer.export(options);
                self.start(request, async move |file, browser, share| {
                    view.write_png(file, None, &mut monitor(browser, share)).await
                });
            }
            FileRequest::Poster(goal, options) => {
                let poster = explorer.poster(goal, options);
                self.start(request, async move |file, browser, share| {
                    poster.write(file, &mut monitor(browser, share)).await
                });
            }
            FileRequest::Film(options) => {
                let mut film = explorer.film(options);
                self.start(request, async move |file, browser, share| {
                    film.check(options.container)?;
                    film.write(options.container, file, &mut monitor(browser, share)).await
                });
            }
        }
    }

    fn start(
        &mut self,
        request: FileRequest,
        fill: impl AsyncFnOnce(&mut Vec<u8>, Browser, Weak<Cell<Option<f32>>>) -> anyhow::Result<()> + 'static,
    ) {
        self.export = Rc::new(Cell::new(Some(0.0)));
        let share = Rc::downgrade(&self.export);
        let browser = self.browser.clone();
        let events = self.events.clone();
        super::spawn(async move {
            let mut file = Vec::new();
            let filled = fill(&mut file, browser.clone(), share.clone()).await;
            if let Some(share) = share.upgrade() {
                share.set(None);
                deliver(&browser, &events, request, filled.map(|()| file));
            }
        });
    }

    pub fn cancel_export(&mut self) {
        self.export = Rc::default();
    }

    pub fn export_progress(&self) -> Option<f32> {
        self.export.get()
    }

    pub fn is_busy(&self) -> bool {
        self.wants_screenshot || self.game.is_some() || self.export_progress().is_some()
    }

    pub fn after_frame(&mut self, explorer: &Explorer, screen: &mut Screen, _: &UiShapes) {
        if std::mem::take(&mut self.wants_screenshot) {
            let rgba = self.browser.pixels();
            let pixels: Vec<_> = rgba.as_chunks::<4>().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
            let file = in_memory(|file| png::write(file, screen.size(), &explorer.scene(), &pixels));
            deliver(&self.browser, &self.events, FileRequest::Screenshot, file);
        }
        if let Some(saved) = self.game.as_ref().and_then(|game| game.try_recv().ok()) {
            self.game = None;
            deliver(&self.browser, &self.events, FileRequest::SaveGame, saved);
        }
    }
}

fn in_memory(fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fill(&mut bytes).map(|()| bytes)
}

fn deliver(browser: &Browser, events: &EventSender, request: FileRequest, file: anyhow::Result<Vec<u8>>) {
    match file {
        Ok(bytes) => browser.download(&format!("knights.{}", request.extension().unwrap_or_default()), &bytes),
        Err(error) => events.send(Command::problem(error)),
    }
}

/// Notes how far an export has come, and lets the page have its turn.
fn monitor(browser: Browser, share: Weak<Cell<Option<f32>>>) -> impl Monitor {
    let mut slice_start = Instant::now();
    async move |progress: Progress| {
        share.upgrade().ok_or(Halt::Stopped)?.set(Some(progress.share()));
        if slice_start.elapsed() > SLICE {
            browser.yield_now().await;
            slice_start = Instant::now();
        }
        Ok(())
    }
}
