//! The outcome of a search for a law, as the JSON object that `knights prove --json` prints.

use serde_json::{Map, Value, json};

use crate::game::Rules;
use crate::law::{Law, ProofFailure};

pub fn proved(rules: &Rules, law: &Law) -> Value {
    let formula = law.formula();
    let densities: Vec<_> =
        law.densities().iter().map(|share| format!("{}/{}", share.numer(), share.denom())).collect();
    let moves: Map<_, _> = formula.sides.iter().map(|side| (side.side.name().into(), json!(side.moves))).collect();
    json!({
        "proved": true,
        "from_ring": formula.from_ring,
        "period": formula.period,
        "densities": densities,
        "moves": moves,
        "statement": law.theorem(rules),
    })
}

pub fn unproved(failure: ProofFailure) -> Value {
    let mut answer = json!({ "proved": false, "reason": failure.to_string() });
    if let Some(ring) = failure.regular_since_ring() {
        answer["regular_since_ring"] = ring.into();
    }
    if let Some(ring) = failure.can_change_at_ring() {
        answer["can_change_at_ring"] = ring.into();
    }
    answer
}
