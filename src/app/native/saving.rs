//! Saving on another thread, and the checkpoint that is kept up to date that way.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::anyhow;
use web_time::{Duration, Instant};

use crate::explorer::Explorer;
use crate::game::{Mechanics, Rules};
use crate::simulation::{SaveMode, SaveTimer};

const CRASH: &str = "Saving has crashed, which is a bug in Knights";

/// A file that another thread is writing.
pub struct SaveJob {
    pub path: PathBuf,
    outcome: Receiver<anyhow::Result<()>>,
}

impl SaveJob {
    /// Returns a job, and the function that the other thread calls with its outcome.
    pub fn new(path: PathBuf) -> (SaveJob, impl FnOnce(anyhow::Result<()>)) {
        let (sender, outcome) = mpsc::channel();
        // Nobody waits for a job that has been canceled.
        (SaveJob { path, outcome }, move |outcome| _ = sender.send(outcome))
    }

    /// Saves the running game to a checkpoint, on the simulation's thread.
    pub fn of_game(explorer: &Explorer, path: PathBuf, mode: SaveMode) -> SaveJob {
        let (job, finish) = SaveJob::new(path.clone());
        explorer.visit_game(move |scene, simulation| finish(simulation.save(&path, &scene, mode).map(drop)));
        job
    }

    /// The job's outcome, or None while the other thread is at work.
    pub fn outcome(&self) -> Option<anyhow::Result<()>> {
        match self.outcome.try_recv() {
            Err(TryRecvError::Empty) => None,
            received => Some(received.unwrap_or_else(|_| Err(anyhow!(CRASH)))),
        }
    }

    pub fn wait(&self) -> anyhow::Result<()> {
        self.outcome.recv().map_err(|_| anyhow!(CRASH))?
    }
}

/// Keeps the file of `--checkpoint` up to date, for as long as the game is the same and goes forward.
pub struct CheckpointKeeper {
    path: PathBuf,
    mechanics: Mechanics,
    saved_pieces: u64,
    timer: SaveTimer,
    running: Option<RunningSave>,
}

struct RunningSave {
    start: Instant,
    /// The pieces that were on show at the start.
    pieces: u64,
    job: SaveJob,
}

impl CheckpointKeeper {
    pub fn new(path: PathBuf, rules: &Rules, saved_pieces: u64) -> CheckpointKeeper {
        let timer = SaveTimer::after_saving_for(Duration::ZERO);
        CheckpointKeeper { path, mechanics: rules.mechanics().clone(), saved_pieces, timer, running: None }
    }

    fn has_news(&self, explorer: &Explorer) -> bool {
        *explorer.rules().mechanics() == self.mechanics && explorer.shown().pieces() > self.saved_pieces
    }

    /// Starts a save if one is due, and returns how soon to call again. A save that has failed is tried again later.
    pub fn poll(&mut self, explorer: &Explorer) -> anyhow::Result<Option<Duration>> {
        if let Some(running) = &self.running {
            let Some(saved) = running.job.outcome() else { return Ok(Some(super::POLL)) };
            let RunningSave { start, pieces, .. } = *running;
            self.running = None;
            self.timer = SaveTimer::after_saving_for(start.elapsed());
            saved?;
            self.saved_pieces = pieces;
        }
        if self.has_news(explorer) && self.timer.time_left().is_zero() {
            let job = SaveJob::of_game(explorer, self.path.clone(), SaveMode::KeepUp);
            self.running = Some(RunningSave { start: Instant::now(), pieces: explorer.shown().pieces(), job });
        }
        Ok(self.has_news(explorer).then(|| self.timer.time_left()))
    }

    /// Saves what is unsaved, and waits for that.
    pub fn finish(mut self, explorer: &Explorer) -> anyhow::Result<()> {
        let earlier = self.running.take().map_or(Ok(()), |running| running.job.wait());
        if self.has_news(explorer) { SaveJob::of_game(explorer, self.path, SaveMode::KeepUp).wait() } else { earlier }
    }
}
