//! Runs the checks of `verify/` on a game, a checkpoint or a law, and describes what they find in sentences.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::bail;
use itertools::Itertools;

use super::pacer::play_into;
use super::{Control, Halt, Progress, Simulation, USUAL_SEARCH};
use crate::board::Board;
use crate::engine::{Engine, Tally};
use crate::formats::checkpoint::{Checkpoint, PlayedGame};
use crate::formats::{self, envelope};
use crate::game::bytes::Bytes;
use crate::game::count::{counted, grouped};
use crate::game::{Goal, InputError, Rules};
use crate::geometry::Region;
use crate::law::Law;
use crate::verify::{CheckReport, FullCheck, SampleCheck, SampleFiller, WrittenLaw, WrongCell, check_law};

/// The limit on the windows of a sample.
pub const MOST_WINDOWS: u64 = 100_000;

/// What a check has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// A sentence for each thing that was found right before any fault.
    pub confirmed: Vec<String>,
    pub fault: Option<Fault>,
}

/// Where a board or a law departs from the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Cell(WrongCell),
    Law(String),
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Cell(cell) => write!(f, "first wrong {cell}"),
            Fault::Law(why) => write!(f, "the law is refused: {why}"),
        }
    }
}

impl Findings {
    fn of(outcome: Result<String, Fault>) -> Findings {
        match outcome {
            Ok(sentence) => Findings { confirmed: vec![sentence], fault: None },
            Err(fault) => Findings { confirmed: Vec::new(), fault: Some(fault) },
        }
    }

    /// Adds a sentence that is true only if nothing was found wrong.
    fn concluding(mut self, sentence: String) -> Findings {
        self.confirmed.extend(self.fault.is_none().then_some(sentence));
        self
    }
}

/// A kind of file that is checked as it is stored, so that the caller names no game and no goal.
pub enum CheckedFile {
    Checkpoint,
    /// The bytes of a law, which may have come from a pipe, and so cannot be read again.
    Law(Vec<u8>),
}

impl CheckedFile {
    /// The kind of the file at `path`, or None for any other file or a link.
    pub fn at(path: &Path) -> Result<Option<CheckedFile>, InputError> {
        if formats::link::is_link(&path.to_string_lossy()) {
            return Ok(None);
        }
        let unreadable = |error| refusal(path, &error);
        let mut file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        file.by_ref().take(1 << 20).read_to_end(&mut bytes).map_err(unreadable)?;
        let is_checkpoint = bytes.starts_with(envelope::SIGNATURE);
        if !is_checkpoint && formats::law::is_law(&bytes) {
            file.read_to_end(&mut bytes).map_err(unreadable)?;
            return Ok(Some(CheckedFile::Law(bytes)));
        }
        if !path.is_file() {
            return Err(refusal(path, &"only a law can be checked from a pipe or a device: save it to a file first"));
        }
        Ok(is_checkpoint.then_some(CheckedFile::Checkpoint))
    }
}

/// Why a checkpoint with neither a whole board nor a law cannot be checked.
#[derive(Debug, thiserror::Error)]
#[error("it does not hold the whole board")]
pub struct NoWholeBoard;

fn refusal(path: &Path, why: &dyn Display) -> InputError {
    InputError::new(format!("cannot verify \"{}\": {why}", path.display()))
}

/// Checks games, checkpoints and laws against the definition.
pub struct Checker {
    /// How many small windows of a board to check, or None to check all of it.
    pub windows: Option<u64>,
    pub control: Control,
}

impl Checker {
    /// Plays a game anew, with no law, and checks its board at `goal`.
    pub fn game(&self, rules: &Rules, goal: Goal) -> anyhow::Result<Findings> {
        let goal = goal.without_law("verify checks the pieces that are played")?;
        let control = self.control.clone().laws(false).memory(self.budget_beside_windows(rules)?);
        let tallies = || Simulation::new(rules, control.clone()).tallies_at(goal);
        let Some(windows) = self.windows else {
            let pieces = if let Goal::Pieces(pieces) = goal { pieces } else { turns_to_pass(rules, &tallies()?) };
            let board = Simulation::new(rules, control.clone()).board_at(Goal::Pieces(pieces))?;
            return self.board(rules, &board, pieces);
        };
        let tallies = tallies()?;
        let pieces = if let Goal::Pieces(pieces) = goal { pieces } else { turns_to_pass(rules, &tallies) };
        let lay_windows = || SampleCheck::new(rules.mechanics(), windows, Tally::furthest(&tallies));
        let mut sample = self.control.on_own_threads(|_| Ok(lay_windows()))?;
        let mut filler = SampleFiller::new(&mut sample, rules.turns());
        play_into(&mut Engine::new(rules.mechanics()), Goal::Pieces(pieces), &mut filler, &control)?;
        filler.finish();
        let report = self.control.counting(windows, "windows", |add| Ok(sample.check(pieces, add)?))?;
        Ok(self.findings(report, pieces))
    }

    /// Checks a board that is at hand, and should hold the game's first `pieces` pieces.
    pub fn board(&self, rules: &Rules, board: &Board, pieces: u64) -> anyhow::Result<Findings> {
        Ok(self.findings(self.check_board(rules, board, pieces, None)?, pieces))
    }

    /// Checks a law that has given so many `pieces`. The findings say that those are the `holder`'s: "game" or "checkpoint".
    pub fn proved_law(&self, rules: &Rules, law: &Law, holder: &str, pieces: u64) -> anyhow::Result<Findings> {
        let findings = self.law(rules, &formats::law::written(law))?;
        let verb = if pieces == 1 { "follows" } else { "follow" };
        Ok(findings.concluding(format!("the {holder}'s {} {verb} from that law", counted(pieces, "piece"))))
    }

    pub fn file(&self, path: &Path, kind: CheckedFile) -> anyhow::Result<Findings> {
        match kind {
            CheckedFile::Checkpoint => self.checkpoint(path),
            CheckedFile::Law(bytes) => self.law_file(path, &bytes),
        }
    }

    fn law_file(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<Findings> {
        if self.windows.is_some() {
            bail!(refusal(path, &"a law is checked whole, and not by a sample"));
        }
        let (rules, law) = formats::law::read(bytes).map_err(|error| refusal(path, &error))?;
        self.law(&rules, &law)
    }

    fn law(&self, rules: &Rules, law: &WrittenLaw) -> anyhow::Result<Findings> {
        let budget = self.control.budget();
        let total = (rules.cell_order().area() * (law.from_ring as f64).powi(2)) as u64;
        let checked = self.control.on_own_threads(|report| {
            // A check that is halted has found no fault in the law.
            let mut halt = None;
            let checked = check_law(rules.mechanics(), law, |done, bytes| {
                let shortage = (bytes as u64 > budget).then_some(Halt::LawCheckTooLarge(Bytes(budget)));
                halt = shortage.or_else(|| report(Progress { done, total, unit: "cells" }).err());
                halt.as_ref().map_or(Ok(()), |halt| Err(halt.to_string()))
            });
            halt.map_or(Ok(checked), |halt| Err(halt.into()))
        })?;
        Ok(Findings::of(checked.map_err(Fault::Law).map(|densities| {
            let densities = densities.iter().join(", ");
            let [from_ring, period] = [law.from_ring, law.period].map(|number| grouped(number as u64));
            let claim = format!("from ring {from_ring} on, with period {period} and densities {densities}");
            format!("the law of \"{rules}\" is right forever: {claim}")
        })))
    }

    /// Checks the largest whole board as it is stored, and the law that has taken the game beyond it, if one has.
    fn checkpoint(&self, path: &Path) -> anyhow::Result<Findings> {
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
        let game = whole_boards.max_by_key(PlayedGame::pieces);
        let board_pieces = game.as_ref().map_or(0, PlayedGame::pieces);
        let mut findings = match game {
            Some(game) => self.stored_game(path, rules, game)?,
            None if law.is_some() => Findings::default(),
            None => {
                let refusal = InputError::new(format!("cannot verify \"{}\"", path.display()));
                return Err(anyhow::Error::new(NoWholeBoard).context(refusal));
            }
        };
        match law {
            Some(law) if findings.fault.is_none() => {
                let Findings { confirmed, fault } = self.proved_law(rules, &law, "checkpoint", pieces)?;
                findings.confirmed.extend(confirmed);
                Ok(Findings { fault, ..findings })
            }
            None if board_pieces < pieces => {
                let rest = format!("the checkpoint goes on to {} without a board", counted(pieces, "piece"));
                Ok(findings.concluding(rest))
            }
            _ => Ok(findings),
        }
    }

    fn stored_game(&self, path: &Path, rules: &Rules, mut game: PlayedGame) -> anyhow::Result<Findings> {
        let pieces = game.pieces();
        if game.cut_at.is_some() && self.windows.is_some() {
            bail!(refusal(path, &"its board is cut off at a cell, so it is checked whole, and not by a sample"));
        }
        if game.cut_at.is_none() {
            // A board can be right, and yet be saved with a search that has passed a free cell. The next round shows that.
            game.engine.advance(rules.turns().seats() as u64, &mut game.builder)?;
        }
        let turns = game.pieces();
        Ok(self.findings(self.check_board(rules, game.builder.board(), turns, game.cut_at)?, pieces))
    }

    /// Checks a board after `turns` turns. A board that is checked whole may lack the pieces from the cell `cut_at` on.
    fn check_board(
        &self,
        rules: &Rules,
        board: &Board,
        turns: u64,
        cut_at: Option<u64>,
    ) -> anyhow::Result<CheckReport> {
        let mechanics = rules.mechanics();
        let cells = board.census().furthest();
        let Some(windows) = self.windows else {
            return self.control.counting(cells, "cells", |add| {
                Ok(FullCheck::count(mechanics, board, turns, cut_at, || add(0))?.check(add)?)
            });
        };
        self.budget_beside_windows(rules)?;
        self.control.counting(windows, "windows", |add| {
            let mut sample = SampleCheck::new(mechanics, windows, cells);
            sample.copy_from(mechanics, board, || add(0))?;
            Ok(sample.check(turns, add)?)
        })
    }

    fn budget_beside_windows(&self, rules: &Rules) -> Result<u64, InputError> {
        let budget = self.control.budget();
        let Some(windows) = self.windows else { return Ok(budget) };
        let needed = SampleCheck::memory(rules.mechanics(), windows);
        budget.checked_sub(needed).ok_or_else(|| {
            let [needed, budget] = [needed, budget].map(Bytes);
            let windows = counted(windows, "window");
            InputError::new(format!("{windows} would need {needed}, and the limit is {budget} of memory"))
        })
    }

    /// Turns the report on a board with so many pieces into a sentence or a fault.
    fn findings(&self, report: CheckReport, pieces: u64) -> Findings {
        let all = counted(pieces, "piece");
        let scope = match self.windows {
            Some(windows) => format!("{} on {all}", counted(windows, "window")),
            None if report.pieces < pieces => format!("the first {} of {all}", grouped(report.pieces)),
            None if pieces == 1 => format!("the {all}"),
            None => format!("all {all}"),
        };
        let verb = if self.windows.unwrap_or(report.pieces.min(pieces)) == 1 { "agrees" } else { "agree" };
        let sentence = format!("{scope} {verb} with the definition: {} checked", counted(report.cells, "cell"));
        Findings::of(report.fault.map_or(Ok(sentence), |cell| Err(Fault::Cell(cell))))
    }
}

/// The turns after which every search has passed the cells with these tallies. The pieces beyond those cells may attack
/// them, so they are checked too.
fn turns_to_pass(rules: &Rules, tallies: &[Tally]) -> u64 {
    let next_turns = (0..).zip(tallies).map(|(player, tally)| rules.turns().turn_after(player, tally.pieces));
    let seats = rules.turns().seats() as u64;
    (next_turns.max().unwrap_or(0) / seats + 1) * seats
}
