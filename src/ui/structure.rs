//! The measures of the settled board, as `knights stats` prints them.

use egui::Ui;

use crate::engine::Tally;
use crate::explorer::Explorer;
use crate::game::count::grouped;
use crate::measures::Structure;

/// Measuring takes some milliseconds, so it waits for a pause, and is kept with the board's version.
#[derive(Default)]
pub struct Measures(Option<((u64, u64), Option<Structure>)>);

impl Measures {
    pub fn show(&mut self, ui: &mut Ui, explorer: &Explorer) {
        let (shown, census) = (explorer.shown(), explorer.shown().board.census());
        if explorer.is_playing() {
            ui.weak("The board is measured when the game is paused.");
            return;
        }
        self.0.take_if(|(version, _)| *version != shown.board.version());
        let measure = || (shown.board.version(), Structure::of(&shown.board, explorer.settled_cells()));
        let (_, Some(structure)) = self.0.get_or_insert_with(measure) else {
            ui.weak("The board is too small to tell. Try 100k pieces.");
            return;
        };
        let mut lines = structure.describe(&shown.rules.player_names());
        lines.insert(2, ("drift", format!("{} cells", grouped(Tally::furthest(census.tallies()) - census.settled()))));
        egui::Grid::new("structure").num_columns(2).min_row_height(0.0).spacing([10.0, 3.0]).show(ui, |ui| {
            for (name, value) in lines {
                ui.weak(name);
                ui.add(egui::Label::new(value).wrap());
                ui.end_row();
            }
        });
        ui.weak("These are heuristics about a finite board.");
    }
}
