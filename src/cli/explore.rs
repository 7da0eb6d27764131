//! `knights` with no command: the explorer, or a picture where there is no screen.

use super::args::{GameArgs, ViewArgs};
use super::note;
use super::render::{Format, Picture};
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, unused_name};
use crate::game::Goal;

#[derive(clap::Args)]
#[group(id = "explore")]
pub struct Args {
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut scene = args.game.scene()?;
    args.view.override_in(&mut scene, None);
    #[cfg(feature = "gpu")]
    let why = match crate::app::connect() {
        Ok(display) => {
            let (offer_last_scene, ViewArgs { draw, adapter, .. }) = (!args.game.rules.names_a_game(), args.view);
            return crate::app::run(display, crate::app::Launch { scene, draw, adapter, offer_last_scene });
        }
        Err(why) => why,
    };
    #[cfg(not(feature = "gpu"))]
    let why = "this build has no window";
    note(format_args!("The explorer cannot open, because {why}. Drawing the game to a picture instead."));
    draw_instead(scene)
}

fn draw_instead(scene: Scene) -> anyhow::Result<()> {
    // Riders' boards are so sparse that ten million pieces would take days.
    let goal = scene.goal.unwrap_or(Goal::Pieces(if scene.rules.avoids_riders() { 10_000 } else { 10_000_000 }));
    let picture = Picture::play(scene, goal, Format::Png)?;
    let path = std::path::absolute(unused_name("png"))?;
    picture.write(WholeFile::create(&path)?, &path, picture.cpu_bands())
}
