//! Plays a game for a picture, keeping its board if that is smaller than the picture's sums.

use std::io::Write;
use std::path::Path;

use glam::I64Vec2;

use super::{Bands, Format, bands};
use crate::board::{Board, Region};
use crate::cli::long_run::{LongRun, LongRunArgs, step_towards};
use crate::cli::note;
use crate::cli::play::Progress;
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, png};
use crate::game::Goal;
use crate::game::count::grouped;
use crate::picture::{Camera, Exposure, cpu};
use crate::stream::Game;

/// A board this small is kept even for a smaller picture, since that spares a replay.
const SMALL_BOARD: u64 = 64 << 20;

/// A game that has been played, and the view of it to draw.
pub struct Picture {
    pub scene: Scene,
    pub camera: Camera,
    /// None if it was too large to keep, which can be only for a PNG that the CPU draws.
    pub board: Option<Board>,
    run: LongRun,
}

impl Picture {
    pub fn play(
        mut scene: Scene,
        goal: Goal,
        format: Format,
        needs_board: bool,
        args: &LongRunArgs,
    ) -> anyhow::Result<Picture> {
        // Pieces need at least a square of their own number of cells, so too large a picture is refused unplayed.
        let least = if let Goal::Pieces(pieces) = goal { pieces.isqrt().saturating_sub(3) as i64 / 2 } else { 0 };
        let smallest = format.camera(scene.view, Region::around(I64Vec2::splat(-least), I64Vec2::splat(least)))?;
        let in_view = scene.view.camera().map(|camera| camera.cells().grown(1).intersection(Region::EVERYWHERE));
        let wanted = in_view.unwrap_or(Region::EVERYWHERE);

        let mut run = LongRun::begin(args, &scene, goal, wanted)?;
        if needs_board && !run.state.game.builder.kept().holds(wanted) {
            note("starting again, since the checkpoint lacks the cells in view");
            run.state.game = Game::new(&scene.rules, wanted, run.budget);
        }
        let sums = smallest.size.as_u64vec2().element_product() * Exposure::PIXEL_BYTES;
        let (budget, most_board) = (run.budget, sums.max(SMALL_BOARD).max(2 * run.state.game.builder.memory()));
        run.play(|state| {
            let (has_board, game) = (state.game.builder.kept().holds(wanted), &mut state.game);
            // Without a board, all that this pass can find is the size to fit.
            if in_view.is_some_and(|cells| !has_board || game.has_settled(cells)) {
                return Ok(None);
            } else if needs_board || !has_board {
                game.budget = budget;
                return step_towards(goal, game);
            }
            game.budget = budget.min(most_board + game.driver.engine().memory());
            step_towards(goal, game).or_else(|_| {
                game.builder.keep_nothing();
                Ok(Some(game.driver.progress(goal)))
            })
        })?;
        run.save()?;

        let builder = &mut run.state.game.builder;
        let camera = format.camera(scene.view, builder.census().extent())?;
        (scene.goal, scene.view) = (Some(goal), camera.into());
        Ok(Picture { scene, camera, board: builder.kept().holds(wanted).then(|| builder.board().clone()), run })
    }

    /// Whether the CPU would take longer than a GPU needs just to start and to be given the board.
    pub fn is_slow_on_cpu(&self) -> bool {
        const BYTES_PER_SECOND_AND_CORE: u64 = 300 << 20;
        self.run.state.game.builder.memory() > BYTES_PER_SECOND_AND_CORE * rayon::current_num_threads() as u64
    }

    /// Writes the bands that a GPU draws, or else draws on the CPU.
    pub fn write_png(mut self, file: WholeFile, path: &Path, drawn: Option<Bands>) -> anyhow::Result<()> {
        let Picture { scene, camera, board, run } = &mut self;
        let on_cpu = |board: &Board| -> Bands { Box::new(cpu::bands(board, *camera, &scene.palette()).map(Ok)) };
        let drawn = drawn.or_else(|| board.as_ref().map(on_cpu));
        file.write(|out| {
            png::write_rows(out, camera.size, scene, |pixels| match drawn {
                Some(drawn) => copy(drawn, *camera, pixels),
                None => bands::draw(run, scene, *camera, pixels),
            })
        })?;
        self.report(path);
        Ok(())
    }

    pub fn report(&self, path: &Path) {
        let (goal, size) = (self.run.goal, self.camera.size);
        note(format_args!(
            "wrote {}: {} {}, {}x{}",
            path.display(),
            grouped(goal.count()),
            goal.unit(),
            size.x,
            size.y
        ));
    }
}

fn copy(bands: Bands, camera: Camera, pixels: &mut dyn Write) -> anyhow::Result<()> {
    let (mut progress, mut bytes) = (Progress::new(camera.size.y.into(), "rows"), 0);
    for band in bands {
        let band = band?;
        pixels.write_all(&band)?;
        bytes += band.len() as u64;
        progress.set(bytes / 3 / u64::from(camera.size.x));
    }
    Ok(())
}
