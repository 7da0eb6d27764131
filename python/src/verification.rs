//! Checks against the definition.

use std::path::PathBuf;

use knights::WrongCell;
use pyo3::prelude::*;

use crate::call::Call;

#[derive(IntoPyObject)]
pub struct Verification {
    is_right: bool,
    /// The fields of the package's `WrongCell`.
    wrong_cell: Option<(u64, usize, u64, i64, i64)>,
    text: String,
}

impl From<knights::Verification> for Verification {
    fn from(found: knights::Verification) -> Verification {
        let fields = |WrongCell { turn, player, number, position: (x, y), .. }| (turn, player, number, x, y);
        Verification { is_right: found.is_right(), wrong_cell: found.wrong_cell().map(fields), text: found.to_string() }
    }
}

#[pyfunction]
pub fn verify(py: Python, path: PathBuf, sample: Option<u64>, call: Call) -> PyResult<Verification> {
    call.run(py, |control| knights::verify(path, sample, &control)).map(Verification::from)
}
