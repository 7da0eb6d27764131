//! The measures of the settled board, as `knights stats` prints them.

use egui::Ui;

use crate::explorer::Explorer;
use crate::game::count::counted;
use crate::measures::Structure;
use crate::ui::theme::GAP;
use crate::ui::widgets::{capitalized, section};

/// The Structure page. Measuring takes some milliseconds, so it waits for a pause, and its result is cached.
#[derive(Default)]
pub struct StructurePage {
    /// The version of the measured board, and whether the game's law was known.
    cache_key: Option<((u64, u64), bool)>,
    /// The measures, or None if the board was too small.
    structure: Option<Structure>,
}

impl StructurePage {
    pub fn show(&mut self, ui: &mut Ui, explorer: &Explorer) {
        let shown = explorer.shown();
        let census = shown.board.census();
        if !Structure::is_measured_on(census.cell_order()) {
            ui.weak("Structure is measured along rings, and the Hilbert curve has none.");
            return;
        }
        if explorer.is_playing() {
            ui.weak("The board is measured when the game is paused.");
            return;
        }
        let key = (shown.board.version(), explorer.law().is_some());
        if self.cache_key.replace(key) != Some(key) {
            self.structure = Structure::of(&shown.board, explorer.settled_cells(), || explorer.law().cloned());
        }
        let Some(structure) = &self.structure else {
            ui.weak("The board is too small to tell. Try 200k pieces.");
            return;
        };
        let mut measures = structure.describe(&shown.rules.player_names());
        let drift = counted(census.furthest() - census.settled(), "cell");
        measures.insert(2, ("drift", format!("{drift} from the slowest color to the fastest")));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = GAP / 4.0;
            for (title, text) in measures {
                // A measure with several lines has a title only in its first.
                if !title.is_empty() {
                    ui.add_space(GAP / 2.0);
                    section(ui, &capitalized(title));
                }
                ui.label(capitalized(&text));
            }
        });
        ui.weak("Apart from a proof, these are heuristics about a finite board.");
    }
}
