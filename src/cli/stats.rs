//! `knights stats`

use std::io::{self, Write};

use serde_json::json;

use super::args::GameArgs;
use super::play::play;
use super::{print_table, row};
use crate::engine::Tally;
use crate::game::count::grouped;
use crate::game::{Goal, Rules};
use crate::stream::Driver;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  knights stats knight zebra --pieces 1e9 --json")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (scene, goal) = args.game.scene_and_goal()?;
    let mut tallies = vec![Tally::default(); scene.rules.player_count()];
    let mut driver = Driver::new(&scene.rules);
    play(&mut driver, goal, &mut tallies)?;
    let stats = Stats { rules: &scene.rules, goal, tallies, settled: driver.settled(goal) };
    Ok(if args.json { writeln!(io::stdout(), "{}", stats.json()) } else { stats.print() }?)
}

struct Stats<'a> {
    rules: &'a Rules,
    goal: Goal,
    tallies: Vec<Tally>,
    settled: u64,
}

impl Stats<'_> {
    fn pieces(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.pieces).sum()
    }

    /// A player's share of the cells that its search has passed, or of the cells that were asked for.
    fn density(&self, tally: &Tally) -> f64 {
        let cells = if let Goal::Cells(cells) = self.goal { cells } else { tally.passed() };
        tally.pieces as f64 / cells.max(1) as f64
    }

    fn json(&self) -> serde_json::Value {
        let player = |tally: &Tally| json!({ "pieces": tally.pieces, "last_cell": tally.last_cell, "density": self.density(tally) });
        let players: Vec<_> = self.tallies.iter().map(player).collect();
        json!({ "rules": self.rules.words(), "pieces": self.pieces(), "settled_cells": self.settled, "players": players })
    }

    fn print(&self) -> io::Result<()> {
        writeln!(
            io::stdout(),
            "{} pieces; the first {} cells are settled\n",
            grouped(self.pieces()),
            grouped(self.settled)
        )?;
        let mut rows = vec![row(["player", "color", "moves", "pieces", "density", "last cell"])];
        for (index, (player, tally)) in self.rules.players().iter().zip(&self.tallies).enumerate() {
            rows.push(vec![
                (index + 1).to_string(),
                player.color.name().into(),
                player.moves.to_string(),
                grouped(tally.pieces),
                format!("{:.6}", self.density(tally)),
                tally.last_cell.map_or("none".into(), grouped),
            ]);
        }
        print_table(&rows, |column| column >= 3)
    }
}
