//! The module `knights._native`: the library's calls with plain values. The package makes them feel like Python.
//!
//! Numbers arrive as text, so that a wrong one gets the command line's message.

mod call;
mod game;
mod proofs;
mod sequences;
mod verification;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use knights::{BoardKind, InputError, Preset, Rules, RulesBuilder};
use pyo3::prelude::*;

use call::{Call, value_error};

/// The whole game as text, which every other function takes.
#[pyfunction]
fn rules(players: &str, board: Option<&str>, turns: Option<Vec<String>>) -> PyResult<String> {
    let mut builder = RulesBuilder::new().players(players);
    if let Some(board) = board {
        builder = builder.board(board.parse::<BoardKind>().map_err(value_error)?);
    }
    if let Some(turns) = turns {
        builder = builder.turns(turns);
    }
    Ok(builder.build().map_err(value_error)?.to_string())
}

fn read_rules(text: &str) -> Result<Rules, InputError> {
    text.parse()
}

#[pyfunction]
fn parse_count(text: &str) -> PyResult<u64> {
    knights::parse_count(text).map_err(value_error)
}

#[pyfunction]
fn parse_bytes(text: &str) -> PyResult<u64> {
    knights::parse_bytes(text).map_err(value_error)
}

/// The fields of the package's `Preset`.
type PresetFields = (&'static str, Option<&'static str>, &'static str, &'static str, u64, &'static str);

#[pyfunction]
fn presets() -> Vec<PresetFields> {
    let fields = |&Preset { name, oeis, title, players, pieces, what_to_look_for, .. }| {
        (name, oeis, title, players, pieces, what_to_look_for)
    };
    knights::presets().iter().map(fields).collect()
}

/// The surveys' lines, and the sentences about their missing games.
#[pyfunction]
fn read_survey(py: Python, folders: Vec<PathBuf>, call: Call) -> PyResult<(Vec<String>, Vec<String>)> {
    let survey = call.run(py, |control| knights::read_survey(&folders, &control))?;
    Ok((survey.lines, survey.missing))
}

#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| knights::run_command(arguments));
    // Rust flushes its standard output only when a Rust program ends.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::game::{Game, Picture};
    #[pymodule_export]
    use super::proofs::{Theorem, prove, rules_of_entry};
    #[pymodule_export]
    use super::sequences::terms;
    #[pymodule_export]
    use super::verification::verify;
    #[pymodule_export]
    use super::{parse_bytes, parse_count, presets, read_survey, rules, run_command};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
