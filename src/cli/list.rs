//! `knights list`

use std::path::PathBuf;

use anyhow::bail;

use super::args::{GameArgs, SimulationArgs, count_from_1};
use super::scene_flags::GoalFlags;
use crate::formats::csv;
use crate::game::count::{grouped, parse_count};
use crate::game::{Goal, InputError};
use crate::geometry::CELL_LIMIT;
use crate::simulation::Progress;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights list knight:avoid=all --pieces 1000 -o knights.csv\n  \
                        knights list --from 1e17 --count 10")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Start at this turn, counted from 1
    #[arg(long, value_name = "TURN", default_value_t = 1, value_parser = count_from_1::<u64>(CELL_LIMIT), allow_hyphen_values = true)]
    from: u64,
    /// List this many pieces; use it instead of --pieces
    #[arg(long, value_name = "N", group = "goal", value_parser = parse_count, allow_hyphen_values = true)]
    count: Option<u64>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    simulation: SimulationArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let scene = args.game.scene()?;
    let skipped = args.from - 1;
    let no_goal = || InputError::new(format!("{}, or how much to list with --count N", GoalFlags::missing()));
    let goal = args.count.map(|count| Goal::Pieces(skipped + count)).or(scene.goal).ok_or_else(no_goal)?;
    if matches!(goal, Goal::Pieces(pieces) if pieces < skipped) {
        let [from, end] = [args.from, goal.count()].map(grouped);
        let advice = "--count N lists N pieces from that turn on";
        bail!(InputError::new(format!("the list cannot start at turn {from}, since the game ends at {end}: {advice}")));
    }
    let file = args.game.rules.inputs().text_output(args.output.as_deref())?;
    let simulation = args.simulation.simulation(&scene.rules);
    let mut report = simulation.control.reporter();
    let batches = simulation.placements(skipped, Some(goal))?;
    file.write(|out| {
        out.write_all(csv::HEADER)?;
        for batch in batches {
            let batch = batch?;
            csv::write_rows(out, batch.iter().copied())?;
            let Some(last) = batch.last() else { continue };
            report(Progress::towards(goal, if let Goal::Cells(_) = goal { last.cell } else { last.turn }))?;
        }
        Ok(())
    })
}
