//! Times the frames of a finished board, and checks that they are right.

use std::collections::BTreeMap;

use super::progress::{Canceled, Observer, Progress};
use crate::bench::Workload;
use crate::bench::batches::Pace;
use crate::bench::case::BenchCase;
use crate::bench::report::{AdapterRow, FrameRow, GpuReport};
use crate::bench::timings::Timings;
use crate::board::Board;
use crate::game::{Color, InputError, Rules};
use crate::gpu::{self, Gpu, Offscreen};
use crate::picture::compare::{GPU_TOLERANCE, largest_error, mean_error};
use crate::picture::{Camera, Palette, Pixels, Style, cpu};

/// Splats are added up in no fixed order, so a frame that is drawn again may differ by this much light.
const REPEAT_TOLERANCE: f32 = 0.02;

/// The time of each path in a quick run.
const QUICK_SECONDS: f64 = 0.5;

/// A renderer and a game, on which cases are timed and checked.
pub struct Runner<'a> {
    pub gpu: Gpu,
    pub workload: Workload,
    observer: &'a dyn Observer,
    pub progress: Progress,
    pub round_trip_ms: f64,
    /// The timings of the frames that only copy a picture.
    pub copies: Timings,
    pub screen: Offscreen,
    pub rules: Rules,
    pub palette: Palette,
    /// The boards played so far with these rules, by their number of pieces.
    pub boards: BTreeMap<u64, Board>,
    pub frames_checked: u64,
    pub wrong_frames: u64,
}

impl<'a> Runner<'a> {
    pub async fn new(gpu: &Gpu, workload: Workload, observer: &'a dyn Observer) -> anyhow::Result<Runner<'a>> {
        let side = gpu.limits.texture_side;
        if workload.size.max_element() > side {
            return Err(InputError::new(format!("{} draws at most {side} pixels a side", gpu.name())).into());
        }
        let rules = Rules::default();
        let mut runner = Runner {
            gpu: gpu.clone(),
            workload,
            observer,
            progress: Progress::default(),
            round_trip_ms: 0.0,
            copies: Timings::default(),
            screen: Offscreen::adaptive(gpu),
            palette: Palette::new(&rules, Color::PAPER),
            rules,
            boards: BTreeMap::new(),
            frames_checked: 0,
            wrong_frames: 0,
        };
        runner.round_trip_ms = runner.measure_round_trip().await?;
        Ok(runner)
    }

    pub fn begin_stage(&mut self, stage: String) {
        self.progress.begin_stage(stage);
        self.observer.on_progress(&self.progress);
    }

    /// Adds the adapter, its round trip and the time of a copy to a report. If any frame was wrong, the score goes.
    pub fn complete(&self, mut report: GpuReport) -> GpuReport {
        let info = self.gpu.adapter.get_info();
        report.adapter = Some(AdapterRow {
            driver: gpu::driver(&info),
            name: if info.name.is_empty() { "the browser's adapter".into() } else { info.name },
            backend: info.backend.to_str().into(),
            software: self.gpu.limits.is_software(),
        });
        report.round_trip_ms = Some(self.round_trip_ms);
        report.copy_ms = (!self.copies.is_empty()).then(|| self.copies.samples().median());
        if self.wrong_frames == 0 {
            return GpuReport { verified: true, ..report };
        }
        let unscored_because = Some("This adapter's frames differ from the CPU renderer's".into());
        GpuReport { score: None, score_range: None, most_pieces_at_60_fps: None, unscored_because, ..report }
    }

    /// Switches to other rules, with a fresh renderer that holds no memory for earlier rows.
    pub fn change_game(&mut self, rules: Rules) {
        self.screen = Offscreen::adaptive(&self.gpu);
        self.palette = Palette::new(&rules, Color::PAPER);
        self.rules = rules;
        self.boards.clear();
    }

    pub fn board(&mut self, pieces: u64) -> Board {
        self.boards.entry(pieces).or_insert_with(|| Board::played(&self.rules, pieces)).clone()
    }

    /// Why the renderer cannot draw the case in the way that the case asks for.
    pub fn unsupported(&mut self, case: BenchCase) -> Option<String> {
        let board = self.board(case.pieces);
        let camera = case.path.at(&board, self.workload.size, 0.0);
        gpu::obstacle(&board, camera, case.style(), &self.gpu.limits)
    }

    /// Times a case in a single pass, and returns its row.
    pub async fn row(&mut self, case: BenchCase) -> anyhow::Result<FrameRow> {
        Ok(case.row(&self.time(case, &mut None).await?))
    }

    /// Checks a frame, and then times the case's path once. `reference` keeps the checked frame for later passes.
    pub async fn time(&mut self, case: BenchCase, reference: &mut Option<Pixels>) -> anyhow::Result<Timings> {
        let board = self.board(case.pieces);
        let size = self.workload.size;
        for frame in 0..case.path.warm_up_frames {
            let phase = f64::from(frame) / f64::from(case.path.warm_up_frames);
            self.frame(&board, case.path.at(&board, size, phase), case.style()).await?;
        }
        // This also uploads the board and compiles the pipelines.
        let first = case.path.at(&board, size, 0.0);
        self.check(&board, first, case.style(), reference).await?;
        if case.style().figures {
            self.frame(&board, first, case.style()).await?;
        }

        let palette = self.palette.clone();
        let mut draw = |screen: &mut Offscreen, phase| {
            Ok(Some(screen.draw(&board, case.path.at(&board, size, phase), &palette, case.style())))
        };
        self.time_frames(self.pace_of(case), &mut draw).await
    }

    pub fn pace_of(&self, case: BenchCase) -> Pace {
        let pace = case.path.pace;
        if self.workload.quick { Pace { seconds: QUICK_SECONDS, ..pace } } else { pace }
    }

    /// Draws one frame, waits for it, and shows it.
    pub async fn frame(&mut self, board: &Board, camera: Camera, style: Style) -> anyhow::Result<()> {
        self.screen.draw_final(board, camera, &self.palette, style);
        self.wait().await?;
        self.show().await
    }

    /// Hands the progress and the last frame to the observer.
    pub async fn show(&self) -> anyhow::Result<()> {
        self.observer.on_progress(&self.progress);
        let Some(canvas) = &self.screen.canvas else { return Ok(()) };
        if let Some(shown) = self.observer.on_frame(canvas)? {
            shown.await.map_err(|_| Canceled)?;
        }
        Ok(())
    }

    /// Compares a frame with the CPU renderer's or, pixel by pixel, with one that has passed that test.
    async fn check(
        &mut self,
        board: &Board,
        camera: Camera,
        style: Style,
        reference: &mut Option<Pixels>,
    ) -> anyhow::Result<()> {
        // The CPU renderer has no figures.
        self.frame(board, camera, Style { figures: false, ..style }).await?;
        let drawn = self.screen.pixels().await?;
        let is_right = match reference {
            Some(reference) => largest_error(&drawn, reference) < REPEAT_TOLERANCE,
            None => mean_error(&drawn, &cpu::render(board, camera, &self.palette), camera.size) < GPU_TOLERANCE,
        };
        self.count_check(is_right);
        if is_right {
            reference.get_or_insert(drawn);
        }
        Ok(())
    }

    pub fn count_check(&mut self, is_right: bool) {
        self.frames_checked += 1;
        self.wrong_frames += u64::from(!is_right);
    }
}

#[cfg(test)]
mod tests {
    use futures_channel::oneshot;
    use glam::UVec2;

    use super::*;
    use crate::bench::case::FIT;
    use crate::picture::{AdapterChoice, Draw};

    struct NoObserver;

    impl Observer for NoObserver {
        fn on_progress(&self, _: &Progress) {}

        fn on_frame(&self, _: &wgpu::TextureView) -> Result<Option<oneshot::Receiver<()>>, Canceled> {
            Ok(None)
        }
    }

    #[test]
    fn one_wrong_pixel_in_a_later_pass_voids_the_score() {
        let gpu = pollster::block_on(Gpu::headless(&AdapterChoice::default())).unwrap();
        let workload = Workload { quick: true, size: UVec2::new(320, 180) };
        let mut runner = pollster::block_on(Runner::new(&gpu, workload, &NoObserver)).unwrap();
        let case = BenchCase { draw: Some(Draw::Splats), path: FIT, pieces: 50_000 };
        let scored = GpuReport { score: Some(1.0), ..GpuReport::default() };
        let mut reference = None;
        for _ in 0..2 {
            let timings = pollster::block_on(runner.time(case, &mut reference)).unwrap();
            assert!(timings.samples().count() >= 3 && timings.splats == Some(50_000));
            assert!(timings.passes_ms()["splat"] > 0.0);
        }
        assert!(runner.complete(scored.clone()).verified);

        reference.as_mut().unwrap()[1000] ^= 0x80;
        pollster::block_on(runner.time(case, &mut reference)).unwrap();
        let judged = runner.complete(scored);
        assert!((runner.frames_checked, runner.wrong_frames) == (3, 1) && !judged.verified && judged.score.is_none());
    }
}
