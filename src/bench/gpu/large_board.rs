//! Plays, draws and jumps about a board far larger than memory would hold unpacked.

use glam::I64Vec2;
use web_time::Instant;

use super::runner::Runner;
use crate::bench::case::{BenchCase, FIT, USUAL_PIECES};
use crate::bench::report::LargeBoardRow;
use crate::game::{Goal, Rules};
use crate::geometry::spiral::position;
use crate::picture::{Camera, cpu};
use crate::simulation::{Control, Simulation};

const JUMPS: usize = 5;

impl Runner<'_> {
    /// Measures one large board, and leaves the runner with its rules.
    pub async fn large_board(&mut self, rules: Rules, pieces: u64) -> anyhow::Result<LargeBoardRow> {
        let mut game = Simulation::new(&rules, Control::new().laws(false));
        let start = Instant::now();
        let board = game.board_at(Goal::Pieces(pieces))?;
        let seconds = start.elapsed().as_secs_f64();

        self.change_game(rules);
        self.boards.insert(pieces, board.clone());
        let case = BenchCase { draw: None, path: FIT, pieces };
        let small_frame_ms = self.row(BenchCase { pieces: USUAL_PIECES, ..case }).await?.median_ms;
        let frame_ms = self.row(case).await?.median_ms;

        // From the whole board to single cells, with what the inspector says about the middle one.
        let fitting = FIT.at(&board, self.workload.size, 0.0);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut jump_ms = 0f64;
        for _ in 0..JUMPS {
            self.frame(&board, fitting, case.style()).await?;
            let cell = rng.u64(..board.census().settled());
            let start = Instant::now();
            // An odd side would put the cells' edges in the middles of pixels.
            let corner = 0.5 + (fitting.size % 2).as_dvec2() / 8.0;
            let camera = Camera { center: I64Vec2::from(position(cell)).as_dvec2() + corner, scale: 4.0, ..fitting };
            std::hint::black_box(board.inspect(&self.rules, cell));
            self.frame(&board, camera, case.style()).await?;
            jump_ms = jump_ms.max(start.elapsed().as_secs_f64() * 1e3);
            let drawn = self.screen.pixels().await?;
            self.count_check(drawn == cpu::render(&board, camera, &self.palette));
        }
        Ok(LargeBoardRow {
            rules: self.rules.to_string(),
            pieces,
            seconds,
            memory: game.memory(),
            gpu_memory: self.screen.renderer.memory(),
            frame_ms,
            small_frame_ms,
            jump_ms,
        })
    }
}
