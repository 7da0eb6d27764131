//! The outcome of a search for a law, as the JSON object that `knights prove --json` prints.

use std::fmt::Display;

use itertools::Itertools;
use num_rational::Ratio;
use serde_json::{Map, Value, json};

use crate::game::Rules;
use crate::law::{Law, Notation, Observation, ObservedPart, Part, ProofFailure, Repetition, RingPolynomial, Statement};

pub fn proved(rules: &Rules, law: &Law) -> Value {
    let formula = law.formula();
    let densities: Vec<_> = law.densities().into_iter().map(fraction).collect();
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

/// The verdict with each wall, sector and polynomial, which is too long for a line of a survey.
pub fn proved_in_full(rules: &Rules, law: &Law) -> Value {
    let statement = Statement::new(law, rules, Notation::Plain);
    let [mut walls, mut sectors] = [Vec::new(), Vec::new()];
    for part in law.parts() {
        let [from_degrees, to_degrees] = statement.degrees(part);
        match part {
            Part::Wall(wall) => {
                let (form, [from, to]) = wall.place();
                walls.push(json!({
                    "degrees": from_degrees,
                    "vector": wall.vector.to_array(),
                    "form": form.to_array(),
                    "from": from,
                    "to": to,
                    "place": statement.place(wall),
                }));
            }
            Part::Sector(sector) => sectors.push(json!({
                "from_degrees": from_degrees,
                "to_degrees": to_degrees,
                "directions": sector.directions.map(|direction| direction.to_array()),
                "share": fraction(sector.share),
                "cells": sector.cells,
                "densities": sector.pieces.iter().map(|&pieces| fraction(Ratio::new(pieces, sector.cells))).collect_vec(),
                "contents": statement.contents(sector),
            })),
        }
    }
    let player = |(player, name): (usize, String)| {
        let RingPolynomial { denominator, square, by_remainder } = law.formula().ring_polynomial(player);
        let coefficients = |&[b, c]: &[i128; 2]| [square, b, c].map(|number| fraction(Ratio::new(number, denominator)));
        let terms = law.formula().leading_terms(player);
        json!({
            "name": name,
            "polynomials": by_remainder.iter().map(coefficients).collect_vec(),
            "n_factor": fraction(terms.slope),
            "sqrt_n_factors": terms.float_bounds(),
            "statement": format!("{} {}", statement.count(player), statement.terms(player)),
        })
    };
    let mut answer = proved(rules, law);
    answer["walls"] = walls.into();
    answer["sectors"] = sectors.into();
    answer["players"] = rules.player_names().into_iter().enumerate().map(player).collect();
    answer
}

/// The verdict with what repeats on the outer rings, if there were enough of them to observe.
pub fn unproved_in_full(rules: &Rules, failure: ProofFailure, observation: Option<&Observation>) -> Value {
    let mut answer = unproved(failure);
    let Some(observation) = observation else { return answer };
    let part = |part: &ObservedPart| {
        let [kind, _, description] = observation.describe(part, rules);
        let [from_degrees, to_degrees] = observation.degrees(part);
        json!({
            "kind": kind,
            "from_degrees": from_degrees,
            "to_degrees": to_degrees,
            "slopes": observation.ends(part).map(|end| end.y as f64 / end.x as f64),
            "cells": if let Repetition::Periodic { cells } = part.repetition { Some(cells) } else { None },
            "vector": if let Repetition::Vector(vector) = part.repetition { Some(vector.to_array()) } else { None },
            // A wall is sampled together with some cells on either side, so its own densities are not known.
            "densities": (kind != "wall").then_some(&part.densities),
            "description": description,
        })
    };
    answer["observed"] = json!({
        "from_ring": observation.rings.start,
        "to_ring": observation.rings.end - 1,
        "summary": observation.summary(),
        "fails_at_degrees": observation.failing_degrees(),
        "parts": observation.parts.iter().map(part).collect_vec(),
    });
    answer
}

fn fraction<T: Display>(number: Ratio<T>) -> String {
    format!("{}/{}", number.numer(), number.denom())
}
