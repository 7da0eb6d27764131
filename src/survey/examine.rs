//! Plays one game of a survey.

use glam::UVec2;

use crate::formats::png;
use crate::formats::scene::Scene;
use crate::game::{Goal, Rules};
use crate::geometry::Region;
use crate::measures::{Structure, Summary};
use crate::picture::{Camera, cpu};
use crate::play::{Playthrough, law_within};

const THUMBNAIL_PIXELS: u32 = 256;

pub struct Examined {
    pub summary: Summary,
    /// A PNG.
    pub thumbnail: Vec<u8>,
}

/// Fails if the game needs more than `budget` bytes.
pub fn examine(rules: &Rules, goal: Goal, budget: u64) -> anyhow::Result<Examined> {
    let mut game = Playthrough::new(rules, Region::EVERYWHERE, budget);
    game.play_to(goal)?;
    let board = game.builder.board();
    let settled = board.census().settled_at(goal);
    let structure = Structure::of(board, settled, || law_within(rules, settled, budget));
    let summary = Summary::new(rules, goal, &board.census().tallies(), structure);

    let bounds = board.census().bounds();
    let camera = Camera::fitting(bounds, bounds.middle(), UVec2::splat(THUMBNAIL_PIXELS));
    let scene = Scene { goal: Some(goal), view: camera.into(), ..rules.clone().into() };
    let pixels = cpu::render_alone(board, camera, &scene.palette());
    let mut thumbnail = Vec::new();
    png::write(&mut thumbnail, camera.size, &scene, [Ok(pixels)])?;
    Ok(Examined { summary, thumbnail })
}
