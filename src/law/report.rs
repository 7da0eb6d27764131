//! An observation in words, none of which may read as proved.

use glam::I64Vec2;
use itertools::Itertools;
use num_rational::Ratio;

use super::corridor::Repetition;
use super::notation::{Notation, by_share, listed, pattern};
use super::observation::{Observation, ObservedPart};
use crate::game::Rules;
use crate::game::count::{counted, grouped};

/// The summary names at most so many angles at which the repetition fails.
const MOST_NAMED: usize = 12;
/// A line with a steeper slope than this counts as vertical.
const STEEPEST: f64 = 100.0;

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
            _ if kind == "wall" => {
                let slope = measured_slope(start + end).unwrap_or(f64::INFINITY);
                format!("slope about {}, does not repeat", written_slope(slope))
            }
            Repetition::AlongRings => "repeats only along the rings".into(),
            Repetition::None => "does not repeat".into(),
        };
        let description = if matches!(kind, "sector" | "wall") {
            repeats
        } else {
            let present = names.iter().zip(&part.densities).filter(|&(_, &density)| density >= 0.0005);
            let densities = by_share(present.map(|(name, density)| (name, format!("{density:.3}"))).collect());
            let slopes = slopes_between(start, end).filter(|_| self.parts.len() > 1);
            let place = slopes.map_or(String::new(), |slopes| format!("slopes {slopes}, "));
            format!("{place}{repeats}: about {densities}")
        };
        [kind.into(), Notation::Plain.angles(self.degrees(part)), description]
    }
}

/// The slope y/x of a vector.
fn exact_slope(vector: I64Vec2) -> String {
    if vector.x == 0 { "∞".into() } else { Notation::Plain.math(Ratio::new(vector.y, vector.x)) }
}

/// The slope y/x of the line from the center to a point, unless that line is nearly vertical.
fn measured_slope(point: I64Vec2) -> Option<f64> {
    Some(point.y as f64 / point.x as f64).filter(|slope| slope.abs() <= STEEPEST)
}

fn written_slope(slope: f64) -> String {
    // Adding zero turns -0 into 0.
    Notation::Plain.math((slope * 1000.0).round() / 1000.0 + 0.0).replace("inf", "∞")
}

/// The slopes of the lines from the center, counterclockwise from one point to another, unless those have every slope.
fn slopes_between(start: I64Vec2, end: I64Vec2) -> Option<String> {
    // Counterclockwise, the slope rises from −∞ after one vertical to ∞ at the next.
    let first = measured_slope(start).unwrap_or(f64::NEG_INFINITY);
    let last = measured_slope(end).unwrap_or(f64::INFINITY);
    let [from, to] = [first, last].map(written_slope);
    let slopes = if first <= last { format!("about {from} to {to}") } else { format!("above {from} or below {to}") };
    let is_below_half_a_turn = start.perp_dot(end) > 0;
    is_below_half_a_turn.then_some(slopes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_slopes_rises_or_else_lies_on_both_sides_of_the_vertical() {
        let cases = [
            ((4, 1), (1, 2), Some("about 0.25 to 2")),
            ((-2, 1), (-2, -1), Some("about −0.5 to 0.5")),
            ((1, 0), (-1, 500), Some("about 0 to ∞")),
            ((1, 500), (-1, 1), Some("about −∞ to −1")),
            ((1, 20), (-1, 3), Some("above 20 or below −3")),
            ((-1, -20), (1, -3), Some("above 20 or below −3")),
            ((1, 1), (-1, -2), None),
        ];
        for (start, end, slopes) in cases {
            assert_eq!(slopes_between(start.into(), end.into()).as_deref(), slopes);
        }
    }
}
