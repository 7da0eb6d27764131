//! `knights verify`

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::bail;

use super::args::{GameArgs, MemoryArgs, count_from_1};
use super::progress::ProgressMeter;
use crate::board::Board;
use crate::engine::Tally;
use crate::formats::checkpoint::{Checkpoint, PlayedGame};
use crate::formats::{self, envelope, shell};
use crate::game::bytes::Bytes;
use crate::game::count::{counted, grouped};
use crate::game::{Goal, InputError, Rules};
use crate::geometry::Region;
use crate::simulation::{Control, Halt, Simulation, USUAL_SEARCH, play_into};
use crate::verify::{CheckReport, FullCheck, SampleCheck, SampleFiller, WrittenLaw, check_law};

const MOST_WINDOWS: u64 = 100_000;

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
    let check = Check { windows: args.sample, control: args.memory.control() };
    let has_goal = args.game.goal.given_keys().next().is_some();
    if let Some(path) = args.game.rules.lone_file().filter(|path| !formats::link::is_link(&path.to_string_lossy())) {
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(1 << 20).read_to_end(&mut start))
            .map_err(|error| refusal(path, &error))?;
        let is_checkpoint = start.starts_with(envelope::SIGNATURE);
        if is_checkpoint || formats::law::is_law(&start) {
            if has_goal || args.game.rules.names_a_scene() {
                bail!(InputError::new(
                    "a checkpoint or a law already says which game it is, and how far: give it alone"
                ));
            }
            return if is_checkpoint { check.checkpoint(path) } else { check.law_file(path) };
        }
    }
    let (scene, goal) = args.game.scene_and_goal()?;
    check.engine(&scene.rules, goal.without_law("verify checks the pieces that are played")?)
}

fn refusal(path: &Path, why: &dyn Display) -> InputError {
    InputError::new(format!("cannot verify \"{}\": {why}", path.display()))
}

/// How to check: whole, or by a sample of so many windows.
struct Check {
    windows: Option<u64>,
    control: Control,
}

impl Check {
    fn law_file(&self, path: &Path) -> anyhow::Result<()> {
        if self.windows.is_some() {
            bail!(refusal(path, &"a law is checked whole, without --sample"));
        }
        let bytes = std::fs::read(path).map_err(|error| refusal(path, &error))?;
        let (rules, law) = formats::law::read(&bytes).map_err(|error| refusal(path, &error))?;
        self.law(&rules, &law)
    }

    fn law(&self, rules: &Rules, law: &WrittenLaw) -> anyhow::Result<()> {
        let budget = self.control.budget();
        let progress = ProgressMeter::new((2.0 * law.from_ring as f64).powi(2) as u64, "cells");
        let checked = check_law(rules.mechanics(), law, move |cells, bytes| {
            progress.set(cells);
            let shortage = || format!("its check needs more than {} of memory; --memory allows more", Bytes(budget));
            if bytes as u64 <= budget { Ok(()) } else { Err(shortage()) }
        });
        let densities = checked.map_err(|fault| anyhow::anyhow!("the law is refused: {fault}"))?;
        let densities = densities.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let [from_ring, period] = [law.from_ring, law.period].map(|number| grouped(number as u64));
        let claim = format!("from ring {from_ring} on, with period {period} and densities {densities}");
        Ok(writeln!(io::stdout(), "the law of \"{rules}\" is right for ever: {claim}")?)
    }

    fn engine(&self, rules: &Rules, goal: Goal) -> anyhow::Result<()> {
        let control = self.control.clone().laws(false).memory(self.budget_beside_windows(rules)?);
        let tallies = || Simulation::new(rules, control.clone()).tallies_at(goal);
        let Some(windows) = self.windows else {
            let pieces = if let Goal::Pieces(pieces) = goal { pieces } else { turns_to_pass(rules, &tallies()?) };
            let board =
                Simulation::new(rules, control.clone()).board_at(Goal::Pieces(pieces)).map_err(advise_sample)?;
            return self.print(check_whole(rules, &board, pieces, None), pieces);
        };
        let tallies = tallies()?;
        let pieces = if let Goal::Pieces(pieces) = goal { pieces } else { turns_to_pass(rules, &tallies) };
        let mut sample = SampleCheck::new(rules.mechanics(), windows, Tally::furthest(&tallies));
        let mut filler = SampleFiller::new(&mut sample, rules.turns());
        play_into(rules, pieces, &control, &mut filler)?;
        filler.finish();
        self.print(sample.check(pieces), pieces)
    }

    /// Checks the largest whole board as it is stored, and the law that has taken the game beyond it, if one has.
    fn checkpoint(&self, path: &Path) -> anyhow::Result<()> {
        let file = File::open(path).map_err(|error| refusal(path, &error))?;
        let Checkpoint { header, games, .. } =
            Checkpoint::read(file, self.control.budget()).map_err(|error| refusal(path, &error))?;
        let rules = &header.scene.rules;
        let pieces = header.pieces();
        let is_by_law = header.is_beyond_its_games();
        let proof = is_by_law.then(|| Simulation::new(rules, self.control.clone()).prove(USUAL_SEARCH)).transpose()?;
        let law = proof.and_then(Result::ok);
        let whole_boards =
            games.into_iter().filter(|game| game.builder.kept() == Region::EVERYWHERE && game.pieces() > 0);
        match whole_boards.max_by_key(PlayedGame::pieces) {
            Some(game) => {
                let board_pieces = game.pieces();
                self.stored_game(path, rules, game)?;
                if board_pieces < pieces && law.is_none() {
                    writeln!(io::stdout(), "the checkpoint goes on to {} without a board", counted(pieces, "piece"))?;
                }
            }
            None if law.is_some() => {}
            None => {
                let replay = format!("knights verify --scene {} --sample 1000", shell::path(path));
                let why =
                    format!("it does not hold the whole board. This plays its game anew, and checks that: {replay}");
                bail!(refusal(path, &why));
            }
        }
        let Some(law) = law else { return Ok(()) };
        self.law(rules, &formats::law::written(&law))?;
        Ok(writeln!(io::stdout(), "the checkpoint's {} pieces follow from that law", grouped(pieces))?)
    }

    fn stored_game(&self, path: &Path, rules: &Rules, mut game: PlayedGame) -> anyhow::Result<()> {
        let pieces = game.pieces();
        if game.cut_at.is_some() && self.windows.is_some() {
            bail!(refusal(path, &"its board is cut off by --cells, so check it whole, without --sample"));
        }
        if game.cut_at.is_none() {
            // A board can be right, and yet be saved with a search that has passed a free cell. The next round shows that.
            game.engine.advance(rules.turns().seats() as u64, &mut game.builder)?;
        }
        let turns = game.pieces();
        let board = game.builder.board();
        let Some(windows) = self.windows else {
            return self.print(check_whole(rules, board, turns, game.cut_at), pieces);
        };
        self.budget_beside_windows(rules)?;
        let mut sample = SampleCheck::new(rules.mechanics(), windows, board.census().furthest());
        sample.copy_from(rules.mechanics(), board);
        self.print(sample.check(turns), pieces)
    }

    fn budget_beside_windows(&self, rules: &Rules) -> Result<u64, InputError> {
        let budget = self.control.budget();
        let Some(windows) = self.windows else { return Ok(budget) };
        let needed = SampleCheck::memory(rules.mechanics(), windows);
        budget.checked_sub(needed).ok_or_else(|| {
            let [needed, budget] = [needed, budget].map(Bytes);
            InputError::new(format!(
                "{} would need {needed}, and the limit is {budget} of memory",
                counted(windows, "window")
            ))
        })
    }

    /// Prints what a check of a board with so many pieces has found, and fails if that is a fault.
    fn print(&self, report: CheckReport, pieces: u64) -> anyhow::Result<()> {
        if let Some(fault) = report.fault {
            // A closed pipe must not hide the verdict.
            let _ = writeln!(io::stdout(), "first wrong {fault}");
            bail!("the board differs from the game");
        }
        let all = counted(pieces, "piece");
        let scope = match self.windows {
            Some(windows) => format!("{} on {all}", counted(windows, "window")),
            None if report.pieces < pieces => format!("the first {} of {all}", grouped(report.pieces)),
            None if pieces == 1 => format!("the {all}"),
            None => format!("all {all}"),
        };
        let verb = if self.windows.unwrap_or(report.pieces.min(pieces)) == 1 { "agrees" } else { "agree" };
        Ok(writeln!(io::stdout(), "{scope} {verb} with the definition: {} checked", counted(report.cells, "cell"))?)
    }
}

/// The turns after which every search has passed the cells with these tallies. The pieces beyond those cells may attack
/// them, so they are checked too.
fn turns_to_pass(rules: &Rules, tallies: &[Tally]) -> u64 {
    let next_turns = (0..).zip(tallies).map(|(player, tally)| rules.turns().turn_after(player, tally.pieces));
    let seats = rules.turns().seats() as u64;
    (next_turns.max().unwrap_or(0) / seats + 1) * seats
}

fn check_whole(rules: &Rules, board: &Board, turns: u64, known_cells: Option<u64>) -> CheckReport {
    let whole = FullCheck::count(rules.mechanics(), board, turns, known_cells);
    let progress = ProgressMeter::new(whole.cells(), "cells");
    whole.check(|cells| progress.add(cells))
}

fn advise_sample(halt: Halt) -> anyhow::Error {
    match halt {
        Halt::BoardTooLarge(_) => anyhow::anyhow!("{halt}; --memory allows more, and --sample K needs no board"),
        _ => halt.into(),
    }
}
