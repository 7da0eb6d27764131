//! Checks of a game, a checkpoint or a law against the definition.

use std::fmt;
use std::path::Path;

use itertools::Itertools;

use super::{Control, Error, Game};
use crate::formats::scene::Scene;
use crate::game::count::parse_count_from_1;
use crate::game::{Goal, InputError};
use crate::simulation::checker::{CheckedFile, Checker, Fault, Findings, MOST_WINDOWS};

/// What a check has found. It prints as `knights verify` does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verification(Findings);

/// The first cell on which a board departs from the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrongCell {
    /// The cell's number on its board.
    pub number: u64,
    /// The cell's x and y.
    pub position: (i64, i64),
    /// The player, counted from 1, who has wrongly taken the cell or passed it.
    pub player: usize,
    /// The turn on which that happened, counted from 1.
    pub turn: u64,
}

impl Verification {
    /// Whether all that was checked is right.
    pub fn is_right(&self) -> bool {
        self.0.fault.is_none()
    }

    /// The first wrong cell, if the fault is a board's and not a law's.
    pub fn wrong_cell(&self) -> Option<WrongCell> {
        let Some(Fault::Cell(wrong)) = self.0.fault else { return None };
        Some(WrongCell {
            number: wrong.cell,
            position: wrong.point.into(),
            player: wrong.player + 1,
            turn: wrong.time + 1,
        })
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fault = self.0.fault.as_ref().map(Fault::to_string);
        self.0.confirmed.iter().chain(&fault).format("\n").fmt(f)
    }
}

fn checker(sample: Option<u64>, control: &Control) -> Result<Checker, InputError> {
    let windows = sample.map(|windows| parse_count_from_1(&windows.to_string(), MOST_WINDOWS)).transpose()?;
    Ok(Checker { windows, control: control.clone() })
}

/// Checks a checkpoint or a law, or the game of a scene, a saved picture or a link, as `knights verify FILE` does.
/// With a `sample`, only so many small windows of a board are checked.
pub fn verify(path: impl AsRef<Path>, sample: Option<u64>, control: &Control) -> Result<Verification, Error> {
    let path = path.as_ref();
    let checker = checker(sample, control)?;
    let findings = match CheckedFile::at(path)? {
        Some(kind) => checker.file(path, kind),
        None => {
            let scene = Scene::open(path)?;
            let no_goal = || InputError::new(format!("\"{}\" does not say how far to play", path.display()));
            checker.game(&scene.rules, scene.goal.ok_or_else(no_goal)?)
        }
    };
    findings.map(Verification).map_err(Error::of)
}

impl Game {
    /// Checks the game's whole board against the definition, or its law if it [has one](Game::has_law).
    /// With a `sample`, it plays the game anew and checks so many small windows, for which it needs no board.
    ///
    /// ```
    /// let mut game = knights::Game::new(&"3xknight".parse()?);
    /// game.play(10_000)?;
    /// assert!(game.verify(None)?.is_right());
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn verify(&mut self, sample: Option<u64>) -> Result<Verification, Error> {
        let checker = checker(sample, &self.simulation.control)?;
        let pieces = self.pieces();
        let findings = match (sample, self.simulation.law()) {
            (Some(_), _) => checker.game(self.rules(), Goal::Pieces(pieces)),
            (None, Some(law)) => checker.proved_law(self.rules(), law, "game", pieces),
            (None, None) => {
                let board = self.simulation.board_at(Goal::Pieces(pieces)).map_err(Error::of)?;
                checker.board(self.rules(), &board, pieces)
            }
        };
        findings.map(Verification).map_err(Error::of)
    }
}
