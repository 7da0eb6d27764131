//! Adds up a picture whose board is too large to keep. The game is replayed for each band of rows that fits the budget,
//! and each tile is added to the band and dropped as soon as it has settled. A band's *sums* are each pixel's light or
//! counts so far, in an [`Accumulator`].

use super::playing::has_settled;
use super::target::has_reached;
use super::{Halt, Need, Progress, Simulation};
use crate::board::TILE_CELLS;
use crate::formats::checkpoint::{Band, PlayedGame};
use crate::formats::scene::Scene;
use crate::game::Goal;
use crate::geometry::CELL_LIMIT;
use crate::picture::{Accumulator, Camera};

impl Simulation {
    /// Aims at the sums for a picture's rows from `top` on, as many as fit in half the budget. If the checkpoint had
    /// begun that band, the replay goes on from there.
    pub fn begin_band(&mut self, goal: Goal, scene: &Scene, camera: Camera, top: u32) {
        self.aim(goal, Need::Band);
        self.band.take_if(|band| band.scene != *scene || band.accumulator.rows.start != top);
        let row_bytes = u64::from(camera.size.x) * Accumulator::pixel_bytes(camera, &scene.palette());
        let rows_left = u64::from(camera.size.y - top);
        let rows = (self.band_budget() / 2 / row_bytes).clamp(1, rows_left) as u32;
        self.band.get_or_insert_with(|| {
            let accumulator = Accumulator::new(camera, scene.palette(), top..top + rows);
            Band { scene: scene.clone(), game: PlayedGame::new(&scene.rules, accumulator.cells()), accumulator }
        });
    }

    /// Takes the sums of the band, once [`Simulation::step`] has finished it.
    pub fn take_band(&mut self) -> Accumulator {
        let Band { mut game, mut accumulator, .. } = self.band.take().expect("a band has been begun");
        accumulator.add(game.builder.board());
        accumulator
    }

    fn band_budget(&self) -> u64 {
        self.control.budget().saturating_sub(self.memory())
    }

    pub(super) fn step_band(&mut self) -> Result<Option<Progress>, Halt> {
        let goal = self.target.goal;
        let budget = self.band_budget();
        let band = self.band.as_mut().expect("a band has been begun");
        if has_reached(&band.game.engine, goal) || has_settled(&band.game, band.accumulator.cells()) {
            return Ok(None);
        }
        let budget = budget.saturating_sub(band.accumulator.memory());
        let settled_before = settled_tile_rings(&band.game);
        let mut play = |band: &mut Band| self.pacer.play_board(&mut band.game, goal, goal.cells_shown(), budget);
        let progress = play(band).or_else(|_| {
            // Even the unsettled tiles are too many. Adding a tile in parts changes nothing but the rounding.
            add_and_drop_tiles(band, CELL_LIMIT);
            play(band)
        })?;
        if settled_tile_rings(&band.game) > settled_before {
            add_and_drop_tiles(band, band.game.engine.settled());
        }
        Ok(Some(progress))
    }
}

/// How many tiles out from the center the board has settled. Tiles are dropped only when this grows.
fn settled_tile_rings(game: &PlayedGame) -> i64 {
    game.builder.census().cell_order().place_of(game.engine.settled()).ring / TILE_CELLS
}

/// Moves the tiles that lie within the first so many cells from the band's board into its sums.
fn add_and_drop_tiles(band: &mut Band, cells: u64) {
    band.accumulator.add(&band.game.builder.take_settled(cells));
    band.game.builder.sweep();
}
