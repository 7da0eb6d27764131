//! Times the explorer's jumps and edits, with frames drawn as its window would draw them.

use web_time::{Duration, Instant};

use super::runner::Runner;
use crate::bench::Samples;
use crate::bench::batches::FRAME_MS;
use crate::bench::report::ResponseRow;
use crate::explorer::{Command, Explorer};
use crate::formats::scene::Scene;
use crate::game::{Goal, Rules};
use crate::memory::memory_allowance;
use crate::picture::{Camera, cpu};
use crate::simulation::{Control, Simulation};
use crate::stream::Stream;

const STILL_FRAMES: usize = 7;

/// An explorer with no panels, at up to sixty frames a second.
struct HeadlessExplorer<'a, 'b> {
    runner: &'a mut Runner<'b>,
    explorer: Explorer,
    clock: Instant,
}

/// How long a command took, and the frames that were drawn meanwhile.
struct CommandTiming {
    seconds: f64,
    frames_ms: Samples,
}

impl<'a, 'b> HeadlessExplorer<'a, 'b> {
    fn new(runner: &'a mut Runner<'b>, rules: &Rules, pieces: u64) -> anyhow::Result<Self> {
        let scene = Scene { goal: Some(Goal::Pieces(pieces)), ..rules.clone().into() };
        let explorer = Explorer::new(scene, Stream::threaded(), memory_allowance());
        let size = runner.workload.size;
        let mut headless = HeadlessExplorer { runner, explorer, clock: Instant::now() };
        headless.time_command(Command::Resize(size))?;
        Ok(headless)
    }

    /// Times a command, up to the first picture with all its pieces.
    fn time_command(&mut self, command: Command) -> anyhow::Result<CommandTiming> {
        let start = Instant::now();
        self.explorer.apply(command);
        let mut frames_ms = Vec::new();
        while self.explorer.is_playing() {
            let rest_ms = frames_ms.last().map_or(0.0, |ms| FRAME_MS - ms);
            std::thread::sleep(Duration::try_from_secs_f64(rest_ms / 1e3).unwrap_or_default());
            frames_ms.push(self.frame()?);
        }
        Ok(CommandTiming { seconds: start.elapsed().as_secs_f64(), frames_ms: frames_ms.into_iter().collect() })
    }

    fn frame(&mut self) -> anyhow::Result<f64> {
        let HeadlessExplorer { runner, explorer, clock } = self;
        let start = Instant::now();
        explorer.tick(clock.elapsed().as_secs_f64());
        runner.screen.refresh(&explorer.shown().board, explorer.camera(), &explorer.palette(), explorer.style());
        runner.gpu.finish()?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }

    /// The median time to draw the unchanged view again, without the cached picture.
    fn still_frame_ms(&mut self) -> anyhow::Result<f64> {
        let HeadlessExplorer { runner, explorer, .. } = self;
        let draw = |_| {
            let start = Instant::now();
            runner.screen.draw(&explorer.shown().board, explorer.camera(), &explorer.palette(), explorer.style());
            runner.gpu.finish().map(|()| start.elapsed().as_secs_f64() * 1e3)
        };
        Ok((0..STILL_FRAMES).map(draw).collect::<anyhow::Result<Samples>>()?.median())
    }

    fn row(&mut self, action: &str, command: Command, reference_seconds: f64) -> anyhow::Result<ResponseRow> {
        let CommandTiming { seconds, frames_ms } = self.time_command(command)?;
        Ok(ResponseRow {
            action: action.into(),
            rules: self.explorer.rules().to_string(),
            pieces: self.explorer.shown().pieces(),
            seconds,
            reference_seconds,
            p99_ms: frames_ms.p99(),
            still_ms: self.still_frame_ms()?,
        })
    }
}

impl Runner<'_> {
    /// The median milliseconds from an edit of the rules to the finished picture.
    pub fn edit_to_picture(&mut self) -> anyhow::Result<f64> {
        let mut headless = HeadlessExplorer::new(self, &Rules::default(), 10_000_000)?;
        let mut times = Vec::new();
        for rules in ["knight zebra", "3xknight", "4xknight", "alfil dromedary", "knight knight"] {
            times.push(headless.time_command(Command::Edit(rules.parse()?))?.seconds * 1e3);
        }
        Ok(Samples::from_iter(times).median())
    }

    pub fn responsiveness(&mut self) -> anyhow::Result<Vec<ResponseRow>> {
        let chaotic: Rules = "knight zebra".parse()?;
        // Auto-run pauses at either of these counts.
        let pieces = if self.workload.quick { 100_000_000 } else { 1_000_000_000 };
        let rendering = self.seconds_to_render(&chaotic, pieces)?;
        let jump = HeadlessExplorer::new(self, &chaotic, 0)?.row("jump", Command::Seek(pieces), rendering)?;
        let to_chaotic = Command::Edit(chaotic.clone());
        let edit = HeadlessExplorer::new(self, &Rules::default(), pieces)?.row("edit", to_chaotic, rendering)?;

        let mut headless = HeadlessExplorer::new(self, &chaotic, pieces / 10)?;
        headless.explorer.apply(Command::SetBudget(None));
        let run = headless.row("auto-run", Command::Run(true), rendering * 0.9)?;
        drop(headless);

        let far = 10 * pieces;
        let mut headless = HeadlessExplorer::new(self, &Rules::default(), 0)?;
        let there = headless.time_command(Command::Seek(far))?.seconds;
        let back = headless.row("back a tenth", Command::Seek(far / 10 * 9), there)?;
        Ok(vec![jump, edit, run, back])
    }

    /// The time that `render --cpu` takes, short of writing a file.
    fn seconds_to_render(&self, rules: &Rules, pieces: u64) -> anyhow::Result<f64> {
        let start = Instant::now();
        let board = &Simulation::new(rules, Control::new().laws(false)).board_at(Goal::Pieces(pieces))?;
        let camera = Camera::fitting(board.census().bounds(), glam::DVec2::ZERO, self.workload.size);
        std::hint::black_box(cpu::render(board, camera, &self.palette));
        Ok(start.elapsed().as_secs_f64())
    }
}
