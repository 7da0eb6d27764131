//! Proofs.

use knights::Verdict;
use pyo3::prelude::*;

use crate::call::Call;
use crate::read_rules;

/// The fields of the package's `Proof`.
#[derive(Default, IntoPyObject)]
pub struct Proof {
    proved: bool,
    from_ring: Option<u64>,
    period: Option<u64>,
    densities: Vec<(u64, u64)>,
    statement: Option<String>,
    json: Option<String>,
    reason: Option<String>,
    regular_since_ring: Option<u64>,
    can_change_at_ring: Option<u64>,
}

#[pyfunction]
pub fn prove(py: Python, rules: &str, up_to: Option<u64>, call: Call) -> PyResult<Proof> {
    Ok(match call.run(py, |control| knights::prove(&read_rules(rules)?, up_to, &control))? {
        Verdict::Proved(theorem) => Proof {
            proved: true,
            from_ring: Some(theorem.first_ring()),
            period: Some(theorem.period()),
            densities: theorem.densities(),
            statement: Some(theorem.to_string()),
            json: Some(theorem.to_json()),
            ..Proof::default()
        },
        Verdict::Unproved(unproved) => Proof {
            reason: Some(unproved.to_string()),
            regular_since_ring: unproved.regular_since_ring(),
            can_change_at_ring: unproved.can_change_at_ring(),
            ..Proof::default()
        },
    })
}
