//! Measures while a game comes through the stream.

use web_time::Instant;

use super::runner::Runner;
use crate::bench::case::{BenchCase, CameraPath, FIT};
use crate::bench::report::FrameRow;
use crate::board::Board;
use crate::game::Goal;
use crate::gpu::Offscreen;
use crate::stream::Stream;

impl Runner<'_> {
    /// Times frames that each show the latest board of a game, which starts again whenever it ends.
    pub async fn while_streaming(&mut self, pieces: u64) -> anyhow::Result<FrameRow> {
        let case = BenchCase { draw: None, path: CameraPath { name: "streaming", ..FIT }, pieces };
        let camera = FIT.at(&self.board(pieces), self.workload.size, 0.0);
        let rules = self.rules.clone();
        let palette = self.palette.clone();
        let mut stream = Stream::threaded();
        let mut board = Board::played(&rules, 1);
        let mut draw = |screen: &mut Offscreen, _| {
            if let Some(snapshot) = stream.receive()? {
                board = snapshot.board;
            }
            if !stream.is_busy() {
                stream.start(&rules, u64::MAX, Goal::Pieces(pieces));
            }
            Ok(Some(screen.draw(&board, camera, &palette, case.style())))
        };
        Ok(case.row(&self.time_frames(self.pace_of(case), &mut draw).await?))
    }

    /// The pieces a second that reach the GPU, if the device can build the board.
    pub fn stream_rate(&mut self, pieces: u64) -> anyhow::Result<Option<f64>> {
        let start = Instant::now();
        let mut stream = Stream::threaded();
        stream.start(&self.rules, u64::MAX, Goal::Pieces(pieces));
        let mut is_built = true;
        while stream.is_busy() {
            match stream.receive()? {
                Some(snapshot) => is_built &= self.screen.renderer.upload(&snapshot.board),
                None => std::thread::yield_now(),
            }
        }
        self.gpu.finish()?;
        Ok(is_built.then(|| pieces as f64 / start.elapsed().as_secs_f64()))
    }
}
