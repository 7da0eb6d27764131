//! `knights survey`

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;

use super::args::{MemoryArgs, SettingArgs, count_from_1};
use super::output::check_folder;
use super::print::note;
use super::progress::ProgressMeter;
use super::scene_flags::GoalFlags;
use crate::formats::shell;
use crate::game::count::{counted, grouped, parse_count_up_to};
use crate::game::notation::BoardAndTurns;
use crate::game::{InputError, MAX_PLAYERS, MAX_REACH, TurnOrder};
use crate::survey::{Choices, FamilyMember, GameFamily, Shard, ShardFile, SurveySettings, VaryAvoid, examine};

/// The most games in one shard, whose thumbnails then take a few gigabytes.
const MAX_GAMES: u64 = 100_000;
/// The most pieces in one shard: about a day's work on a laptop.
const MAX_SHARD_PIECES: u64 = 100_000_000_000_000;
pub const MAX_RIDER_PIECES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights survey --players 2 --reach 4 --pieces 1e7 -o pairs\n  \
                        knights survey --players 3 --pool knight zebra king --vary-avoid own --sample 50 --pieces 1M -o sample")]
pub struct Args {
    /// How many players each game has
    #[arg(long, value_name = "K", required_unless_present = "games", requires = "piece_source", value_parser = count_from_1::<u8>(MAX_PLAYERS as u64))]
    players: Option<u8>,
    /// Choose among the leapers a,b with a ≤ b ≤ R
    #[arg(long, value_name = "R", group = "piece_source", value_parser = count_from_1::<i64>(MAX_REACH as u64))]
    reach: Option<i64>,
    /// Choose among these pieces
    #[arg(long, value_name = "PIECE", group = "piece_source", num_args = 1..)]
    pool: Vec<String>,
    /// Also vary who avoids whom
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    vary_avoid: Option<VaryAvoid>,
    #[command(flatten)]
    setting: SettingArgs,
    /// Play the games in this file, one to a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["players", "piece_source", "vary_avoid"])]
    games: Option<PathBuf>,
    /// Play only this many games, drawn at random
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_count_up_to(text, 10 * MAX_GAMES))]
    sample: Option<u64>,
    /// Which sample to draw
    #[arg(long, value_name = "S", default_value_t = 1, requires = "sample", value_parser = |text: &str| parse_count_up_to(text, u64::MAX))]
    seed: u64,
    #[command(flatten)]
    goal: GoalFlags,
    /// Play only part I of M, counted from 1
    #[arg(long, value_name = "I/M", default_value = "1/1")]
    shard: Shard,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = count_from_1::<u16>(1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    memory: MemoryArgs,
    /// The folder for the results. Games that it already has are not played again
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let unit = args.goal.given_keys().next().ok_or_else(GoalFlags::missing)?;
    // A lone player's rounds are its pieces, so this is the count as it was given.
    let count = args.goal.among(1)?.count();
    check_folder(&args.output)?;
    let family = family(&args)?;
    let settings = SurveySettings::new(family.description(), family.games, unit, count);
    let file = ShardFile::open(&args.output, &settings, args.shard)?;
    let (done, waiting): (Vec<_>, Vec<_>) = args.shard.games(family.games).partition(|&index| file.has(index));

    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = args.jobs.map_or(cores, usize::from);
    let budget = args.memory.budget() / jobs as u64;
    let progress = ProgressMeter::new(waiting.len() as u64, "games");
    let play = |&index: &u64| {
        let FamilyMember { rules, note: comment } = family.member(index);
        let goal = settings.goal_of(&rules)?;
        match examine(&rules, goal, budget) {
            Ok(examined) => {
                file.add(index, examined, comment)?;
                progress.add(1);
            }
            // One game that does not fit should not stop the others.
            Err(error) => note(format_args!("{rules}: {error:#}")),
        }
        anyhow::Ok(())
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    threads.install(|| waiting.iter().par_bridge().try_for_each(play))?;

    let played = progress.finish();
    let earlier =
        if done.is_empty() { String::new() } else { format!(", after {} earlier", grouped(done.len() as u64)) };
    note(format_args!(
        "played {}{earlier}; `knights atlas {}` shows them",
        counted(played, "game"),
        shell::path(&args.output)
    ));
    ensure!(
        played == waiting.len() as u64,
        "some games did not fit in memory; with fewer --jobs or more --memory each gets more"
    );
    file.finish()
}

/// Builds the family that the flags describe, and refuses one that a shard could not finish.
fn family(args: &Args) -> Result<GameFamily, InputError> {
    let setting = args.setting.setting();
    let choices = match &args.games {
        Some(path) => read_games(path, &setting)?,
        None => {
            let cell_order = setting.cell_order.unwrap_or_default();
            let pool = match args.reach {
                Some(reach) => Choices::leapers(cell_order.lattice(), reach)?,
                None => Choices::pool(cell_order.lattice(), &args.pool.join(" "))?,
            };
            let players = args.players.unwrap_or(1).into();
            let turns =
                setting.turns.map_or(Ok(TurnOrder::usual(players)), |turns| TurnOrder::parse(&turns, players))?;
            Choices::Pieces { cell_order, turns, pool, vary: args.vary_avoid }
        }
    };
    // A cell counts as a piece, which it may hold.
    let count = args.goal.among(choices.longest_round())?.count();
    let games = choices.size().unwrap_or(u64::MAX).min(args.sample.unwrap_or(u64::MAX));
    let max_games = MAX_GAMES.min(MAX_SHARD_PIECES / count.max(1));
    if games == 0 {
        return Err(InputError::new("a sample needs at least one game"));
    }
    if max_games == 0 {
        return Err(InputError::new("these games are too long: in a survey the limit is 10^14 pieces a shard"));
    }
    if games.div_ceil(args.shard.of) > max_games {
        let size = choices.size().map_or_else(|| format!("about 10^{:.0}", choices.log_size()), grouped);
        let advice = "draw some with --sample N, or split them up with --shard I/M";
        return Err(InputError::new(format!(
            "this family has {size} games, and at this length the limit is {} a shard: {advice}",
            grouped(max_games)
        )));
    }
    if count > MAX_RIDER_PIECES && choices.has_riders() {
        return Err(InputError::new(format!(
            "games with riders are slow: in a survey the limit is {} pieces or cells, of all players together",
            grouped(MAX_RIDER_PIECES)
        )));
    }
    Ok(if args.sample.is_some() { GameFamily::sample(choices, games, args.seed) } else { GameFamily::whole(choices) })
}

fn read_games(path: &Path, setting: &BoardAndTurns) -> Result<Choices, InputError> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Choices::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(Choices::from_file(&bytes, setting)?)
    };
    read().map_err(|error| InputError::new(format!("cannot read \"{}\": {error}", path.display())))
}
