//! A law as something to paste: a short program for a player's cells, or the theorem in LaTeX.

mod latex;
mod program;

use std::str::FromStr;
use std::sync::Arc;

use super::{Listing, NamedSequence};
use crate::game::{Goal, InputError, quoted};
use crate::law::{Law, TermTable};
use crate::simulation::Simulation;
use program::Program;

/// A language in which a law can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Pari,
    Python,
    Latex,
}

impl FromStr for Language {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Language, InputError> {
        match text.trim().to_lowercase().as_str() {
            "pari" | "gp" => Ok(Language::Pari),
            "python" => Ok(Language::Python),
            "latex" => Ok(Language::Latex),
            _ => Err(InputError::new(format!("there is no formula in {}: choose pari, python or latex", quoted(text)))),
        }
    }
}

impl NamedSequence {
    /// The player, counted from 0, whose cells the sequence lists, if it names one. Refuses any other listing.
    pub fn formula_player(&self) -> Result<Option<usize>, InputError> {
        match self.listing.map(|listing| listing.check(&self.rules)).transpose()? {
            None => Ok(None),
            Some(Listing::Player(player)) => Ok(Some(player - 1)),
            Some(other) => Err(InputError::new(format!(
                "a formula gives a player's cells, but {} lists \"{other}\"",
                self.name(other)
            ))),
        }
    }

    /// Writes the sequence by its game's law. If it names no player, a program is for the first and the theorem for all.
    /// A program takes playing the game up to the law's first ring.
    pub fn formula(&self, language: Language, law: &Arc<Law>) -> anyhow::Result<String> {
        let player = self.formula_player()?;
        let write = match language {
            Language::Pari => Program::pari,
            Language::Python => Program::python,
            Language::Latex => return Ok(latex::document(law, &self.rules, player)),
        };
        let player = player.unwrap_or(0);
        let mut simulation = Simulation::new(&self.rules, self.control.clone().laws(false));
        let center = simulation.board_at(Goal::Cells(law.formula().first_cell()))?;
        Ok(write(&Program::new(self, player, TermTable::new(law.formula(), player, &center))))
    }
}
