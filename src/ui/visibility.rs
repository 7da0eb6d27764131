//! Which parts of the window are shown.

/// A page of the sidebar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Game,
    Gallery,
    Look,
    Study,
    Gpu,
}

/// A page of [`Tab::Study`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Study {
    #[default]
    Plots,
    Structure,
    Law,
}

/// An editor, an export or the help, which docks beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pane {
    Movement,
    Relations,
    Picture,
    Film,
    Link,
    Help,
}

/// What a narrow window has opened under the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Tab,
    /// The controls for which the play bar has no room.
    Steps,
}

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
