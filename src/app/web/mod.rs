//! What only the web explorer does: the page's address, and the browser's dialogs.

mod downloads;
mod page;

use std::io::Cursor;

use anyhow::Context;
use wasm_bindgen::prelude::*;
pub(super) use wasm_bindgen_futures::spawn_local as spawn;
use web_time::{Duration, Instant};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

use super::screen::{Screen, Shapes};
use super::{App, Launch, Mailbox, POLL};
use crate::explorer::{Command, Explorer, Notice};
use crate::formats::link;
use crate::formats::scene::Scene;
use crate::game::{Rules, quoted};
use crate::picture::{AdapterChoice, Backend};
use crate::ui::{FileRequest, Host};
use downloads::Downloads;
use page::Page;

/// Browsers refuse a page that changes its address more often.
const ADDRESS_INTERVAL: Duration = Duration::from_millis(400);

/// Runs the explorer on the page's canvas.
#[wasm_bindgen]
pub fn start(page: Page) -> Result<(), JsError> {
    thread_local!(static FOR_PANICS: std::cell::OnceCell<Page> = const { std::cell::OnceCell::new() });
    FOR_PANICS.with(|kept| _ = kept.set(page.clone()));
    std::panic::set_hook(Box::new(|panic| {
        FOR_PANICS.with(|page| page.get().map(|page| page.fail(&format!("This is a fault in Knights: {panic}"))));
    }));

    let event_loop = EventLoop::with_user_event().build()?;
    let (mailbox, memory, address) = (Mailbox(event_loop.create_proxy()), page.memory() as u64, page.address());
    let (for_links, for_files) = (mailbox.clone(), mailbox.clone());
    let on_link = move |address: String| opening_link(&address).into_iter().for_each(|command| for_links.send(command));
    let on_file = move |name: String, bytes: Vec<u8>| {
        let opened =
            Command::opening(Cursor::new(bytes), memory).with_context(|| format!("Cannot open {}", quoted(&name)));
        for_files.send(opened.unwrap_or_else(Command::problem));
    };
    page.listen(
        &Closure::<dyn Fn(_)>::new(on_link).into_js_value(),
        &Closure::<dyn Fn(_, _)>::new(on_file).into_js_value(),
    );

    let (scene, commands) = match opening_link(&address) {
        Some(Command::Open(scene)) => (scene, Vec::new()),
        problem => (Rules::default().into(), problem.into_iter().collect()),
    };
    let adapter = AdapterChoice { backend: page.wants_webgl().then_some(Backend::Gl), ..AdapterChoice::default() };
    let desk = Desk { page, mailbox: mailbox.clone() };
    let platform =
        Platform { downloads: Downloads::new(desk.clone()), page: desk.page, shared: None, shared_at: Instant::now() };
    event_loop.spawn_app(App::new(
        mailbox.0,
        Launch { scene, commands, memory, adapter, link_base: Some(address) },
        platform,
    ));
    Ok(())
}

/// The pieces a second at which the engine plays a game, for the benchmark.
#[wasm_bindgen(js_name = measureEngine)]
pub fn measure_engine(rules: &str, pieces: f64) -> Result<f64, JsError> {
    Ok(crate::bench::engine::measure(&rules.parse()?, pieces as u64, 1000)?.pieces_per_second)
}

/// None if the address has no fragment.
fn opening_link(address: &str) -> Option<Command> {
    let has_fragment = address.split_once('#').is_some_and(|(_, fragment)| !fragment.is_empty());
    has_fragment
        .then(|| link::read(address).context("This link is damaged").map_or_else(Command::problem, Command::Open))
}

/// The ways to the page and to the explorer.
#[derive(Clone)]
struct Desk {
    page: Page,
    mailbox: Mailbox,
}

pub(super) struct Platform {
    page: Page,
    downloads: Downloads,
    /// The scene in the address bar, and since when.
    shared: Option<Scene>,
    shared_at: Instant,
}

impl Platform {
    pub fn window_attributes(&self, _: &ActiveEventLoop) -> WindowAttributes {
        Window::default_attributes()
            .with_title("Knights: a chess pattern explorer")
            .with_canvas(Some(self.page.canvas()))
    }

    /// The address bar and the browser's history remember scenes.
    pub fn last_scene(&mut self) -> Option<Scene> {
        None
    }

    pub fn begin(&mut self, request: FileRequest, explorer: &Explorer, _: &Window) {
        self.downloads.begin(request, explorer);
    }

    pub fn cancel_export(&mut self) {
        self.downloads.cancel_export();
    }

    pub fn take_output(&self, output: &mut egui::PlatformOutput) {
        for command in output.commands.drain(..) {
            match command {
                egui::OutputCommand::CopyText(text) => self.page.copy(&text),
                egui::OutputCommand::OpenUrl(link) => self.page.visit(&link.url),
                _ => {}
            }
        }
    }

    pub fn after_frame(&mut self, explorer: &Explorer, screen: &mut Screen, _: &Shapes) {
        self.downloads.after_frame(explorer, screen.size());
    }

    /// Returns how soon to call again, if nothing else asks for a frame.
    pub fn attend(&mut self, explorer: &Explorer, host: &mut Host) -> Option<Duration> {
        // While the game runs the address follows only its rules, so that a reload plays the opening again.
        let scene = explorer.shared_scene();
        let new_rules = scene.rules != self.shared.as_ref().map_or_else(Rules::default, |shared| shared.rules.clone());
        let outdated = new_rules || !explorer.is_active() && self.shared.as_ref() != Some(&scene);
        let wait = ADDRESS_INTERVAL.checked_sub(self.shared_at.elapsed()).filter(|_| outdated);
        if outdated && wait.is_none() {
            self.page.set_fragment(&link::fragment(&scene));
            (self.shared, self.shared_at) = (Some(scene), Instant::now());
        }
        let notice = if let Some(Notice::Done(text) | Notice::Problem(text)) = explorer.notice() { text } else { "" };
        self.page.show_state(
            &host.adapter,
            explorer.shown().pieces() as f64,
            !explorer.is_active() && wait.is_none(),
            notice,
        );

        let had_progress = std::mem::replace(&mut host.export_progress, self.downloads.export_progress()).is_some();
        wait.or((had_progress || self.downloads.is_busy()).then_some(POLL))
    }

    pub fn close(self, open: Option<(&Explorer, &Host)>, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        if let Err(error) = &outcome {
            open.inspect(|(explorer, _)| self.page.set_fragment(&link::fragment(&explorer.shared_scene())));
            self.page.fail(&format!("{error:#}"));
        }
        outcome
    }
}
