//! `knights stats`

use std::io::{self, Write};

use super::args::{GameArgs, SimulationArgs};
use super::checkpoint_args::CheckpointArgs;
use super::print::{note, print_table, row};
use crate::game::Rules;
use crate::game::count::{counted, grouped};
use crate::measures::{Structure, Summary};

/// Up to this many pieces, and with at least this much memory, the structure is measured without being asked for.
const ALWAYS_MEASURED_PIECES: u64 = 10_000_000;
const ALWAYS_MEASURED_MEMORY: u64 = 64 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights stats knight zebra --pieces 1e9 --json\n  \
                        knights stats 4xknight --pieces 1e10 --checkpoint four.knights")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Measure the board's structure even beyond 10^7 pieces, which takes longer and needs the board in memory
    #[arg(long)]
    structure: bool,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (scene, goal) = args.game.scene_and_goal()?;
    let rules = &scene.rules;
    let budget = args.simulation.memory.budget();
    let is_cheap = goal.count() <= ALWAYS_MEASURED_PIECES && budget >= ALWAYS_MEASURED_MEMORY;
    let is_measured = (args.structure || is_cheap) && Structure::is_measured_on(rules.cell_order());
    args.checkpoint.run(&scene, &args.simulation, |simulation| {
        let summary = if !is_measured {
            Summary::new(rules, goal, &simulation.tallies_at(goal)?, None)
        } else if args.structure || args.checkpoint.path().is_none() {
            simulation.measure(goal)?
        } else {
            // A checkpoint gets the board only on request, since later runs would have to keep it up.
            simulation.tallies_at(goal)?;
            simulation.fresh_copy().measure(goal)?
        };
        if args.structure && summary.structure.is_none() {
            note(format_args!(
                "note: the structure is {}",
                Structure::why_missing(rules.cell_order(), summary.settled_cells)
            ));
        }
        if args.json {
            return Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?);
        }
        Ok(print(rules, &summary)?)
    })
}

fn print(rules: &Rules, summary: &Summary) -> io::Result<()> {
    let settled = match summary.settled_cells {
        1 => "cell is".into(),
        cells => format!("{} cells are", grouped(cells)),
    };
    writeln!(io::stdout(), "{}; the first {settled} settled\n", counted(summary.pieces, "piece"))?;
    let mut rows = vec![row(["player", "color", "moves", "pieces", "density", "last cell"])];
    for (index, (player, counts)) in rules.players().iter().zip(&summary.players).enumerate() {
        rows.push(vec![
            (index + 1).to_string(),
            rules.colors()[index].name().into(),
            player.moves.to_string(),
            grouped(counts.pieces),
            format!("{:.6}", counts.density),
            counts.last_cell.map_or("none".into(), grouped),
        ]);
    }
    print_table(&rows, |column| column >= 3)?;
    let mut rows = vec![vec![], row(["drift", &counted(summary.drift_cells, "cell")])];
    let measures = summary.structure.iter().flat_map(|structure| structure.describe(&rules.player_names()));
    rows.extend(measures.map(|(name, value)| row([name, &value])));
    print_table(&rows, |_| false)
}
