//! What the panels share within a frame.

use std::collections::BTreeSet;

use egui::{Align2, Id, Rect, Ui};

use super::host::{Host, Request, UiOutput};
use crate::explorer::{Command, Explorer};
use crate::game::Rules;

/// A window that opens over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pane {
    Editor,
    Gallery,
    Plots,
    Law,
    Export,
    Film,
    Link,
    Benchmark,
    Help,
}

impl Pane {
    fn id(self) -> Id {
        Id::unique(("pane", self))
    }
}

/// Which parts of the window are shown.
#[derive(Default)]
pub struct Visibility {
    pub panes: BTreeSet<Pane>,
    /// The player whose movement [`Pane::Editor`] shows.
    pub edited_player: usize,
    /// Whether the sidebar and the timeline are hidden.
    pub hides_panel: bool,
    /// Whether the sidebar is open on a phone, where it lies over the board.
    pub drawer: bool,
    /// Whether the Pieces field is to take the focus when it is next shown.
    pub focus_count_field: bool,
    pub overlays: Overlays,
}

/// Which overlays are drawn on the board.
pub struct Overlays {
    pub numbers: bool,
    pub path: bool,
    pub next_cells: bool,
    pub settled_edge: bool,
    /// Whether the walls of the game's law are outlined.
    pub walls: bool,
    pub frame_times: bool,
}

impl Default for Overlays {
    fn default() -> Overlays {
        Overlays { numbers: true, path: true, next_cells: true, settled_edge: false, walls: false, frame_times: false }
    }
}

impl Visibility {
    pub fn is_open(&self, pane: Pane) -> bool {
        self.panes.contains(&pane)
    }

    pub fn set_open(&mut self, pane: Pane, is_open: bool) {
        if is_open {
            self.panes.insert(pane);
        } else {
            self.panes.remove(&pane);
        }
    }

    pub fn toggle(&mut self, pane: Pane) {
        self.set_open(pane, !self.is_open(pane));
    }

    /// The open pane that lies over all the others.
    pub fn topmost(&self, ui: &Ui) -> Option<Pane> {
        let depth = |pane: &Pane| ui.memory(|memory| memory.layer_ids().position(|layer| layer.id == pane.id()));
        self.panes.iter().copied().max_by_key(depth)
    }
}

/// The state that each panel reads in a frame, and the output that it adds to.
pub struct UiContext<'a> {
    pub explorer: &'a Explorer,
    pub host: &'a mut Host,
    pub visible: &'a mut Visibility,
    pub output: &'a mut UiOutput,
    /// The board's part of the window, once the panels around it have been laid out.
    pub board: Rect,
}

impl UiContext<'_> {
    pub fn send(&mut self, command: Command) {
        self.output.commands.push(command);
    }

    pub fn request(&mut self, request: Request) {
        self.output.requests.push(request);
    }

    pub fn edit_rules(&mut self, change: impl FnOnce(&mut Rules)) {
        let mut rules = self.explorer.rules().clone();
        change(&mut rules);
        self.send(Command::Edit(rules));
    }

    /// Shows a pane if it is open. It first appears at the corner or center of the board that `pivot` names.
    pub fn pane(&mut self, ui: &Ui, pane: Pane, title: &str, pivot: Align2, contents: impl FnOnce(&mut Ui, &mut Self)) {
        let mut is_open = self.visible.is_open(pane);
        self.window(pane, title, pivot).open(&mut is_open).show(ui, |ui| contents(ui, self));
        if !is_open {
            self.visible.set_open(pane, false);
        }
    }

    /// The egui window of a pane.
    pub fn window<'a>(&self, pane: Pane, title: &str, pivot: Align2) -> egui::Window<'a> {
        let pos = pivot.pos_in_rect(&self.board.shrink(12.0));
        let window = egui::Window::new(title).id(pane.id()).collapsible(false).resizable(false);
        window.default_width(0.0).pivot(pivot).default_pos(pos)
    }
}
