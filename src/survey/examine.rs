//! Plays one game of a survey.

use super::close_up::CloseUp;
use super::features::VisualFeatures;
use super::ranking::Appearance;
use super::records::Measurements;
use super::thumbnail;
use crate::formats::verdict;
use crate::game::{Goal, Rules};
use crate::measures::{Structure, Summary};
use crate::simulation::{Control, Simulation};

pub struct Examined {
    pub measurements: Measurements,
    /// The bytes of the thumbnail's PNG file.
    pub thumbnail: Vec<u8>,
}

impl Examined {
    pub fn appearance(&self) -> Appearance {
        Appearance::new(&self.measurements.summary, self.measurements.features.unwrap_or_default())
    }
}

/// Plays and measures a game. Fails if it needs more than `budget` bytes.
pub fn examine(rules: &Rules, goal: Goal, budget: u64) -> anyhow::Result<Examined> {
    let (board, law) = Simulation::new(rules, Control::new().memory(budget)).play_and_prove(goal)?;
    let verdict = law.as_ref().map_or_else(|&failure| verdict::unproved(failure), |law| verdict::proved(rules, law));

    let board = &board;
    let census = board.census();
    let settled = census.settled_at(goal);
    let structure = Structure::of(board, settled, || law.ok());
    let summary = Summary::new(rules, goal, &census.tallies(), structure);

    let close_up = CloseUp::of(board, settled);
    let thumbnail = thumbnail::draw(board, rules, goal)?;
    let features = VisualFeatures::of_board(board, rules);
    let measurements = Measurements { summary, law: Some(verdict), features: Some(features), close_up: Some(close_up) };
    Ok(Examined { measurements, thumbnail })
}
