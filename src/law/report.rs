//! An observation in words, none of which may read as proved.

use glam::I64Vec2;
use itertools::Itertools;
use num_rational::Ratio;

use super::corridor::Repetition;
use super::notation::{Notation, listed, pattern};
use super::observation::{Observation, ObservedPart};
use crate::game::Rules;
use crate::game::count::{counted, grouped};

/// The summary names at most so many angles at which the repetition fails.
const MOST_NAMED: usize = 12;

impl Observation {
    /// Says in a paragraph how much is periodic, and where the repetition fails.
    pub fn summary(&self) -> String {
        let [first, last] = [self.rings.start, self.rings.end - 1].map(|ring| grouped(ring as u64));
        let sectors = self.parts.iter().filter(|part| part.is_periodic()).collect_vec();
        let percent = 100.0 * sectors.iter().map(|sector| self.share(sector)).sum::<f64>();
        let periodic = match sectors.len() {
            0 => "no sector is periodic".into(),
            count => format!("{percent:.1}% of the cells lie in {}", counted(count as u64, "periodic sector")),
        };
        let failures = self.failing_degrees();
        let failing = match failures.len() {
            0 => "Everything repeats on those rings, which does not show that it goes on.".into(),
            _ if failures == [self.all_degrees()] => "The repetition fails at every angle.".into(),
            count if count > MOST_NAMED => format!("The repetition fails in {count} places."),
            _ => format!(
                "The repetition fails at {}.",
                listed(failures.iter().map(|&ends| Notation::Plain.angles(ends)))
            ),
        };
        format!("As measured on rings {first} to {last} only, {periodic}. {failing}")
    }

    /// What a part is called: a sector if it is periodic, and otherwise a wall if it is narrow.
    pub fn kind(&self, part: &ObservedPart) -> &'static str {
        match part.repetition {
            Repetition::Periodic { .. } => "sector",
            _ if self.is_narrow(part) => "wall",
            Repetition::Vector(_) | Repetition::AlongRings => "stripes",
            Repetition::None => "irregular",
        }
    }

    /// A part in words: its kind, its angles, and the rest. `rules` must be those of the game.
    pub fn describe(&self, part: &ObservedPart, rules: &Rules) -> [String; 3] {
        let names = rules.player_names();
        let kind = self.kind(part);
        let [start, end] = self.ends(part);
        let repeats = match part.repetition {
            Repetition::Periodic { cells } => {
                let pieces = part.densities.iter().map(|density| (density * cells as f64).round() as i64);
                pattern(&names, cells, &pieces.collect_vec())
            }
            Repetition::Vector(vector) if kind == "wall" => {
                format!("slope {}, repeats by {}", exact_slope(vector), Notation::Plain.vector(vector))
            }
            Repetition::Vector(vector) => format!("repeats only by {}", Notation::Plain.vector(vector)),
            _ if kind == "wall" => format!("slope about {}, does not repeat", measured_slope(start + end)),
            Repetition::AlongRings => "repeats only along the rings".into(),
            Repetition::None => "does not repeat".into(),
        };
        let description = if matches!(kind, "sector" | "wall") {
            repeats
        } else {
            let present = names.iter().zip(&part.densities).filter(|&(_, &density)| density >= 0.0005);
            let densities = listed(present.map(|(name, density)| format!("{density:.3} for {name}")));
            let slopes = [start, end].map(measured_slope).join(" to ");
            let place = if self.parts.len() > 1 { format!("slopes about {slopes}, ") } else { String::new() };
            format!("{place}{repeats}: about {densities}")
        };
        [kind.into(), Notation::Plain.angles(self.degrees(part)), description]
    }
}

/// The slope y/x of a vector.
fn exact_slope(vector: I64Vec2) -> String {
    if vector.x == 0 { "∞".into() } else { Notation::Plain.math(Ratio::new(vector.y, vector.x)) }
}

/// The slope y/x of the line from the center to a point.
fn measured_slope(point: I64Vec2) -> String {
    let slope = point.y as f64 / point.x as f64;
    // Adding zero turns -0 into 0.
    if slope.abs() > 100.0 { "∞".into() } else { Notation::Plain.math((slope * 1000.0).round() / 1000.0 + 0.0) }
}
