//! Proofs.

use knights::{Sequence, Verdict};
use pyo3::prelude::*;

use crate::call::{Call, value_error};
use crate::read_rules;

#[pyclass(frozen, module = "knights._native")]
pub struct Theorem(knights::Theorem);

#[pymethods]
impl Theorem {
    /// The formula of a player, or else of the OEIS entry, if one is named.
    fn formula(
        &self,
        py: Python,
        language: &str,
        player: Option<usize>,
        entry: Option<&str>,
        call: Call,
    ) -> PyResult<String> {
        call.run(py, |control| match entry.filter(|_| player.is_none()) {
            Some(id) => self.0.formula_for(&Sequence::oeis(id)?, language, &control),
            None => self.0.formula(language, player, &control),
        })
    }
}

/// The rules of an OEIS entry's game.
#[pyfunction]
pub fn rules_of_entry(id: &str) -> PyResult<String> {
    Ok(Sequence::oeis(id).map_err(value_error)?.rules().to_string())
}

/// The fields of the package's `Proof`.
#[derive(Default, IntoPyObject)]
pub struct Proof {
    proved: bool,
    from_ring: Option<u64>,
    period: Option<u64>,
    densities: Vec<(u64, u64)>,
    statement: Option<String>,
    json: Option<String>,
    statement_json: Option<String>,
    theorem: Option<Theorem>,
    observed_json: Option<String>,
    reason: Option<String>,
    regular_since_ring: Option<u64>,
    can_change_at_ring: Option<u64>,
}

#[pyfunction]
pub fn prove(py: Python, rules: &str, up_to: Option<u64>, call: Call) -> PyResult<Proof> {
    let (verdict, observation) =
        call.run(py, |control| knights::prove_or_observe(&read_rules(rules)?, up_to, &control))?;
    Ok(match verdict {
        Verdict::Proved(theorem) => Proof {
            proved: true,
            from_ring: Some(theorem.first_ring()),
            period: Some(theorem.period()),
            densities: theorem.densities(),
            statement: Some(theorem.to_string()),
            json: Some(theorem.to_json()),
            statement_json: Some(theorem.statement_json()),
            theorem: Some(Theorem(theorem)),
            ..Proof::default()
        },
        Verdict::Unproved(unproved) => Proof {
            observed_json: observation.map(|observation| observation.to_json()),
            reason: Some(unproved.to_string()),
            regular_since_ring: unproved.regular_since_ring(),
            can_change_at_ring: unproved.can_change_at_ring(),
            ..Proof::default()
        },
    })
}
