//! `knights verify`

use std::io::{self, Write};
use std::path::Path;

use anyhow::{anyhow, bail};

use super::args::{GameArgs, MemoryArgs, count_from_1};
use crate::formats::shell;
use crate::game::InputError;
use crate::simulation::Halt;
use crate::simulation::checker::{CheckedFile, Checker, Fault, Findings, MOST_WINDOWS, NoWholeBoard};

#[derive(clap::Args)]
#[command(
    override_usage = "knights verify [OPTIONS] [PLAYER]... --pieces <N>\n       knights verify [OPTIONS] <CHECKPOINT or LAW>",
    after_help = "The exit status is 0 if the board or the law is right, and 1 if it is wrong.\n\n\
                  Examples:\n  knights verify 3xknight --pieces 1e7\n  \
                  knights verify knight zebra --pieces 1e10 --sample 1000"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Check only this many small windows, most of them at corners; the board need not fit in memory
    #[arg(long, value_name = "K", value_parser = count_from_1::<u64>(MOST_WINDOWS))]
    sample: Option<u64>,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let checker = Checker { windows: args.sample, control: args.memory.control() };
    if let Some(path) = args.game.rules.lone_file()
        && let Some(kind) = CheckedFile::at(path)?
    {
        if args.game.goal.given_keys().next().is_some() || args.game.rules.names_a_scene() {
            bail!(InputError::new("a checkpoint or a law already says which game it is, and how far: give it alone"));
        }
        return print(checker.file(path, kind).map_err(|error| advise_replay(error, path))?);
    }
    let (scene, goal) = args.game.scene_and_goal()?;
    print(checker.game(&scene.rules, goal).map_err(advise_sample)?)
}

/// Prints what a check has found, and fails if that is a fault.
fn print(findings: Findings) -> anyhow::Result<()> {
    let mut out = io::stdout();
    let printed = findings.confirmed.iter().try_for_each(|sentence| writeln!(out, "{sentence}"));
    // A closed pipe must not hide a fault.
    match findings.fault {
        Some(fault @ Fault::Cell(_)) => {
            let _ = writeln!(out, "{fault}");
            bail!("the board differs from the game")
        }
        Some(fault) => bail!("{fault}"),
        None => Ok(printed?),
    }
}

fn advise_replay(error: anyhow::Error, path: &Path) -> anyhow::Error {
    if !error.is::<NoWholeBoard>() {
        return error;
    }
    let replay = format!("knights verify --scene {} --sample 1000", shell::path(path));
    InputError::new(format!("{error:#}. This command replays its game and checks the result: {replay}")).into()
}

fn advise_sample(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Halt::BoardTooLarge(_)) => anyhow!("{error}; --memory allows more, and --sample K needs no board"),
        _ => error,
    }
}
