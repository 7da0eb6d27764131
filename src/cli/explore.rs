//! `knights` with no command: the explorer, or a picture where there is no screen.

use super::args::{GameArgs, SimulationArgs, ViewArgs};
use super::checkpoint_args::CheckpointArgs;
use super::gpu_args::DrawArgs;
use super::print::note;
use super::render::draw_on_cpu;
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, unused_name};
use crate::game::Goal;
use crate::simulation::Resumed;

#[derive(clap::Args)]
#[group(id = "explore")]
pub struct Args {
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    drawing: DrawArgs,
    /// The address of the web explorer, for "Copy link"
    #[arg(long, value_name = "URL", env = "KNIGHTS_LINK_BASE")]
    link_base: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut scene = args.game.scene()?;
    let names_a_game = args.game.rules.names_a_game();
    let saved = args.checkpoint.open(names_a_game.then_some(&scene), &args.simulation)?;
    if let Some(saved) = &saved {
        if !names_a_game {
            scene = args.game.with_goal(saved.scene.clone())?;
        }
        scene.goal = scene.goal.or(saved.scene.goal);
        scene.view = scene.view.or(saved.scene.view);
    }
    args.view.override_in(&mut scene)?;
    #[cfg(feature = "gpu")]
    let why = match crate::app::platform::connect() {
        Ok(display) => return open_window(display, args, scene, saved),
        Err(why) => why,
    };
    #[cfg(not(feature = "gpu"))]
    let why = "this build has no window";
    note(format_args!("The explorer cannot open, because {why}. Drawing the game to a picture instead."));
    drop(saved);
    draw_instead(scene, &args)
}

#[cfg(feature = "gpu")]
fn open_window(
    display: winit::event_loop::EventLoop<crate::app::AppEvent>,
    args: Args,
    mut scene: Scene,
    saved: Option<Resumed>,
) -> anyhow::Result<()> {
    use crate::app::{Launch, platform};
    use crate::explorer::Command;

    if args.view.camera.given_keys().any(|key| key == "scale") {
        // Pixels per cell on this screen, and not on the one that the scene came from.
        scene.view.size = None;
    }
    let memory = args.simulation.memory.budget();
    let offer_last_scene = !args.game.rules.names_a_game() && saved.is_none();
    let saved_pieces = saved.as_ref().map_or(0, |saved| saved.simulation.played_pieces());
    let autosave =
        args.checkpoint.writable_path().map(|path| platform::CheckpointKeeper::new(path, &scene.rules, saved_pieces));
    let mut uses_laws = !args.simulation.no_law;
    let mut commands = vec![Command::SetDraw(args.drawing.draw)];
    let is_from_a_file = args.game.rules.inputs().scene.is_some() || saved.is_some();
    if scene.goal.is_some() && scene.view == Default::default() && !is_from_a_file {
        commands.push(Command::ZoomInIfFlat);
    }
    if args.checkpoint.path().is_some() {
        let is_resumed = saved.is_some();
        let simulation = Resumed::or_start(saved, &scene.rules, args.simulation.control());
        uses_laws = simulation.may_search_for(scene.goal.unwrap_or(Goal::Pieces(0)));
        commands.extend(is_resumed.then(|| Command::Resume(scene.clone(), simulation.into())));
    }
    let adapter = args.drawing.adapter.choice();
    let launch = Launch {
        scene,
        commands,
        memory,
        uses_laws,
        adapter,
        link_base: args.link_base,
        atlas: None,
        bench_options: None,
    };
    platform::run(display, launch, autosave, offer_last_scene, super::exit_status)
}

fn draw_instead(mut scene: Scene, args: &Args) -> anyhow::Result<()> {
    // Riders' boards are so sparse that ten million pieces would take days.
    let default_pieces = if scene.rules.mechanics().has_lines() { 10_000 } else { 10_000_000 };
    let goal = *scene.goal.get_or_insert(Goal::Pieces(default_pieces));
    let file = WholeFile::create(&std::path::absolute(unused_name("png"))?)?;
    args.checkpoint.run(&scene, &args.simulation, |simulation| draw_on_cpu(simulation, &scene, goal, file))
}

#[cfg(test)]
mod tests {
    use clap::{Args as _, FromArgMatches};

    use super::*;
    use crate::formats::scene::samples::{explored, unusual};

    #[test]
    fn the_copied_command_line_gives_every_field_that_the_explorer_has() {
        let line = unusual().command_line().replace('"', "");
        let command = Args::augment_args(clap::Command::new("knights"));
        let matches = command.try_get_matches_from(line.split(' ')).unwrap();
        let args = Args::from_arg_matches(&matches).unwrap();

        let mut scene = args.game.scene().unwrap();
        args.view.override_in(&mut scene).unwrap();
        assert_eq!(scene, explored(&unusual()));
    }
}
