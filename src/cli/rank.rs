//! `knights rank`

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::args::MemoryArgs;
use super::print::note;
use super::survey::MAX_RIDER_PIECES;
use crate::game::count::parse_count;
use crate::game::notation::BoardAndTurns;
use crate::game::{Goal, InputError, Rules};
use crate::survey::{Appearance, GameEntry, SurveyResults, by_interest, check_memory, examine};

/// The memory that one game takes in the results and while it is ranked.
const BYTES_PER_GAME: u64 = 256;

#[derive(clap::Args)]
#[command(after_help = "It prints a game on each line, as `knights survey --games` reads them.\n\n\
                        Examples:\n  knights rank pairs --count 10\n  knights rank pairs --like knight zebra")]
pub struct Args {
    /// Folders of one survey, or of several
    #[arg(value_name = "DIR", required_unless_present = "like")]
    folders: Vec<PathBuf>,
    /// Print the games that look most like this one, which need not be among them
    #[arg(long, value_name = "RULES", num_args = 1..)]
    like: Vec<String>,
    /// How many games to print
    #[arg(long, value_name = "N", default_value = "20", value_parser = parse_count, allow_hyphen_values = true)]
    count: u64,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    // `--like` takes all the words after it, folders too.
    let is_folder = |word: &&String| Path::new(word).is_dir();
    let players = args.like.len() - args.like.iter().skip(1).rev().take_while(is_folder).count();
    args.folders.extend(args.like.drain(players..).map(PathBuf::from));
    if args.folders.is_empty() {
        return Err(InputError::new("name the folder of a survey, as in `knights rank pairs`").into());
    }
    let control = args.memory.control();
    let budget = control.budget();
    check_memory(&args.folders, BYTES_PER_GAME, budget)?;
    let mut surveys = SurveyResults::read_by_survey(&args.folders, &control)?;
    for survey in &mut surveys {
        survey.describe_missing().into_iter().for_each(note);
        survey.replay_doubtful(&control, |_, _| Ok(()))?;
    }

    let games: Vec<_> = surveys.iter().flat_map(|survey| survey.games.iter().map(move |game| (survey, game))).collect();
    let mut ranked = by_interest(games.iter().map(|(_, game)| &game.appearance));
    // A game that is in several surveys is printed once. Only a hash of each is kept, to save memory.
    let hasher = RandomState::new();
    let mut printed = FxHashSet::default();
    if !args.like.is_empty() {
        let cell_order = games.first().map(rules_of).transpose()?.unwrap_or_default().cell_order();
        let rules = Rules::parse(&args.like.join(" "), &BoardAndTurns::default(), cell_order)?;
        let is_same = |game: &&_| rules_of(game).is_ok_and(|other| other.mechanics() == rules.mechanics());
        let model = match games.par_iter().find_first(is_same) {
            Some((_, game)) => game.appearance,
            None => appearance_of(&rules, surveys[0].settings.goal_of(&rules)?, budget)?,
        };
        ranked.sort_by_key(|&(position, _)| games[position].1.appearance.squared_distance(&model));
        printed.insert(hasher.hash_one(rules.bare_text()));
    }

    let mut out = io::stdout().lock();
    let limit = args.count + printed.len() as u64;
    for (position, _) in ranked {
        if printed.len() as u64 == limit {
            break;
        }
        let rules = rules_of(&games[position])?;
        if printed.insert(hasher.hash_one(rules.bare_text())) {
            writeln!(out, "{rules}")?;
        }
    }
    Ok(())
}

fn rules_of((survey, game): &(&SurveyResults, &GameEntry)) -> anyhow::Result<Rules> {
    Ok(survey.record(game)?.rules()?)
}

/// Plays a game that is in none of the surveys.
fn appearance_of(rules: &Rules, goal: Goal, budget: u64) -> anyhow::Result<Appearance> {
    let is_too_slow = rules.mechanics().has_lines() && goal.count() > MAX_RIDER_PIECES;
    let goal = if is_too_slow { Goal::Pieces(MAX_RIDER_PIECES / 10) } else { goal };
    Ok(examine(rules, goal, budget)?.appearance())
}
