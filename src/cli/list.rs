//! `knights list`

use std::io::Write;
use std::path::PathBuf;

use super::args::{GameArgs, count_from_1};
use super::scene_flags::GoalFlags;
use crate::engine::{Tally, Turns};
use crate::formats::csv;
use crate::game::count::{grouped, parse_count};
use crate::game::{Goal, InputError, TurnOrder};
use crate::geometry::CELL_LIMIT;
use crate::play::{Control, HeadStart, memory_allowance, pieces_by_law};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights list knight:avoid=all --pieces 1000 -o knights.csv\n  \
                        knights list --from 1e17 --count 10")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Start at this turn, counted from 1
    #[arg(long, value_name = "TURN", default_value_t = 1, value_parser = count_from_1::<u64>(CELL_LIMIT), allow_hyphen_values = true)]
    from: u64,
    /// List so many pieces, in place of saying where the game ends
    #[arg(long, value_name = "N", group = "goal", value_parser = parse_count, allow_hyphen_values = true)]
    count: Option<u64>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let scene = args.game.scene()?;
    let skipped = args.from - 1;
    let goal = args
        .count
        .map(|count| Goal::Pieces(skipped + count))
        .or(scene.goal)
        .ok_or_else(|| InputError::new(format!("{}, or how much to list with --count N", GoalFlags::missing())))?;
    if matches!(goal, Goal::Pieces(pieces) if pieces < skipped) {
        let [from, end] = [args.from, goal.count()].map(grouped);
        let advice = "--count N lists so many from there";
        return Err(InputError::new(format!(
            "the list cannot start at turn {from}, since the game ends at {end}: {advice}"
        ))
        .into());
    }
    let file = args.game.rules.inputs().text_output(args.output.as_deref())?;
    let control = args.game.law.control(memory_allowance());
    let start = control.head_start(&scene.rules, if goal.needs_law() { goal } else { Goal::Pieces(skipped) })?;
    let start = start.skip_to(&scene.rules, skipped, &control)?;
    file.write(|out| list(start, skipped, goal, &control, out))
}

fn list(start: HeadStart, skipped: u64, goal: Goal, control: &Control, out: &mut dyn Write) -> anyhow::Result<()> {
    out.write_all(csv::HEADER)?;
    match start {
        HeadStart::Law(law) => {
            law.check(goal)?;
            let last_turn = law
                .tallies(goal, u64::MAX)
                .map_or(0, |tallies| Tally::last_turn(&tallies, TurnOrder::usual(tallies.len())));
            let pieces = pieces_by_law(law, skipped).take_while(|piece| piece.turn <= last_turn);
            Ok(csv::write_rows(out, pieces.filter(|piece| piece.cell < goal.cells_shown()))?)
        }
        HeadStart::Engine(mut driver) => {
            // Small slices keep the pieces and their text in cache.
            driver.largest_slice = 4096;
            let mut turns = Turns::of(driver.engine());
            let mut meter = control.meter_towards(goal);
            while !driver.has_reached(goal) {
                control.play_slice(&mut driver, goal, &mut turns)?;
                csv::write_rows(out, std::iter::from_fn(|| turns.pop()))?;
                meter(driver.progress(goal));
            }
            Ok(())
        }
    }
}
