//! What the panels share within a frame.

use super::host::{Host, Request, UiOutput};
use super::panes::Pane;
use super::tabs::{Study, Tab};
use crate::explorer::{Command, Explorer};
use crate::game::Rules;

/// What a narrow window has opened under the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Tab,
    /// The controls for which the play bar has no room.
    Steps,
}

/// Which parts of the window are shown.
#[derive(Default)]
pub struct Visibility {
    pub tab: Tab,
    pub study: Study,
    pub pane: Option<Pane>,
    pub sheet: Option<Sheet>,
    /// The player whose row was opened last, and whose movement [`Pane::Movement`] shows.
    pub player: Option<usize>,
    /// Whether the board has the whole window.
    pub hides_panel: bool,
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
}

impl Default for Overlays {
    fn default() -> Overlays {
        Overlays { numbers: true, path: true, next_cells: true, settled_edge: false, walls: false }
    }
}

impl Visibility {
    /// Brings a tab into view, from behind anything that could hide it.
    pub fn open_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.pane = None;
        self.sheet = Some(Sheet::Tab);
        self.hides_panel = false;
    }

    pub fn open_study(&mut self, study: Study) {
        self.study = study;
        self.open_tab(Tab::Study);
    }

    /// Opens a pane in place of any other, or closes it if it is in view.
    pub fn toggle(&mut self, pane: Pane) {
        self.pane = Some(pane).filter(|_| self.pane != Some(pane) || self.hides_panel);
        self.hides_panel = false;
    }
}

/// The state that each panel reads in a frame, and the output that it adds to.
pub struct UiContext<'a> {
    pub explorer: &'a Explorer,
    pub host: &'a mut Host,
    pub visible: &'a mut Visibility,
    pub output: &'a mut UiOutput,
    /// The board's part of the window, once the panels around it have been laid out.
    pub board: egui::Rect,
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
}
