//! `knights density`

use std::path::PathBuf;

use super::args::{GameArgs, SimulationArgs};
use crate::board::profile;
use crate::formats::csv;
use crate::game::count::parse_count;
use crate::simulation::Need;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  knights density 3xknight --pieces 1e8 --rows 200 -o density.csv")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Merge rings into bands, so that there are at most this many rows [default: a row for each ring]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    rows: Option<u64>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    simulation: SimulationArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (scene, goal) = args.game.scene_and_goal()?;
    let most_rows = args.rows.unwrap_or(u64::MAX);
    let file = args.game.rules.inputs().text_output(args.output.as_deref())?;
    let mut simulation = args.simulation.simulation(&scene.rules);
    simulation.reach(goal, Need::Census)?;
    let board = simulation.board();
    let bands = profile::bands(board.census(), board.census().settled_at(goal), most_rows);
    file.write(|out| Ok(csv::write_densities(out, scene.rules.player_count(), bands)?))
}
