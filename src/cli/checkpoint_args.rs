//! A simulation that is saved to and resumed from `--checkpoint`, and that a signal stops tidily.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::args::SimulationArgs;
use super::is_refusal;
use super::print::note;
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, is_read_only};
use crate::game::InputError;
use crate::interrupt::Deferral;
use crate::simulation::{Resumed, Saved, Simulation};

#[derive(clap::Args)]
pub struct CheckpointArgs {
    /// Resume from this file if it exists, and save to it every few seconds and when stopped
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointArgs {
    pub fn path(&self) -> Option<&Path> {
        self.checkpoint.as_deref()
    }

    /// The checkpoint's file, unless it must stay as it is.
    pub fn writable_path(&self) -> Option<PathBuf> {
        self.checkpoint.clone().filter(|path| !is_read_only(path))
    }

    /// The checkpoint, if there is one yet. Given a scene, it must be an earlier stage of that game.
    pub fn open(&self, wanted: Option<&Scene>, args: &SimulationArgs) -> Result<Option<Resumed>, InputError> {
        let Some(path) = self.path() else { return Ok(None) };
        let resumed = Resumed::open(path, wanted, args.control())?;
        if is_read_only(path) {
            note(format_args!("note: \"{}\" is read-only, so this run saves no checkpoint", path.display()));
        } else {
            // A path that cannot be written is reported before the work.
            drop(WholeFile::create_checkpoint(path)?);
        }
        WholeFile::remove_stale_temp_files(path);
        Ok(resumed)
    }

    /// Hands `work` the scene's simulation, and saves that however the work ends. A signal stops the work first.
    pub fn run(
        &self,
        scene: &Scene,
        args: &SimulationArgs,
        work: impl FnOnce(&mut Simulation) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if self.checkpoint.is_none() {
            return work(&mut args.simulation(&scene.rules));
        }
        let resumed = self.open(Some(scene), args)?;
        if let Some(resumed) = &resumed {
            note(resumed.summary());
        }
        let mut simulation = Resumed::or_start(resumed, &scene.rules, args.control());
        let Some(path) = self.writable_path() else { return work(&mut simulation) };
        simulation.keep_saving(path, scene.clone());

        let is_stopped = Arc::new(AtomicBool::new(false));
        let on_signal = is_stopped.clone();
        // Dropping the deferral ends the program, if a signal has come.
        let deferral = Deferral::new(move || on_signal.store(true, Ordering::Relaxed));
        simulation.control = simulation.control.clone().stop_when(move || is_stopped.load(Ordering::Relaxed));
        let outcome = work(&mut simulation);
        if outcome.as_ref().is_err_and(is_refusal) {
            return outcome;
        }
        let saved = simulation.save_now();
        match (&saved, deferral.is_requested()) {
            (Ok(Saved::UpToDate), true) => note("saved the checkpoint; the same command resumes from it"),
            (Ok(Saved::FileIsFurtherOn), true) => note("the checkpoint is further on, and stays as it is"),
            (Err(error), is_stopped) if is_stopped || outcome.is_err() => note(format_args!("error: {error:#}")),
            _ => {}
        }
        // The input was good when the work began, so this is a failure and no refusal.
        outcome.and(saved.map(drop).map_err(|error| anyhow::anyhow!("{error:#}")))
    }
}
