//! `knights animate`

mod saved_view;

use std::path::PathBuf;

use glam::UVec2;

use super::args::{GameArgs, SimulationArgs, ViewArgs, count_from_1};
use super::output::is_standard_output;
use super::print::note;
use super::scene_flags::{GoalFlags, PrintFlags};
use crate::export::{FilmFiles, FilmPlan, Motion};
use crate::formats::film::FrameRate;
use crate::formats::scene::syntax::Syntax;
use crate::game::count::{counted, parse_far_count};

const EXAMPLES: &str = "\
Examples:
  knights animate --pieces 1e7 --size 480 --frames 150 -o growth.gif
  knights animate 5xknight --pieces 1e8 --look vivid --size 1920x1080 --fill -o growth.mp4
  knights animate --pieces 1e5 --center 60,0 --scale 4 --labels -o detail.gif
  knights animate --pieces 1e17 --zoom --figures --labels -o zoom.mp4
  knights animate --from 1000 --pieces 1e6 --bounce -o loop.png
  knights animate 3xknight --pieces 1e8 -o frame-%04d.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A .gif, .mp4 or animated .png; a folder or a name with %04d for numbered frames; or - for a stream of PNGs
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The size of each frame in pixels [default: that of a scene's view, or 720x720]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Syntax::Flag.read_size(text))]
    size: Option<UVec2>,
    /// How many frames the board grows for, or the zoom takes
    #[arg(long, value_name = "N", default_value_t = FilmPlan::DEFAULT_FRAMES, value_parser = count_from_1::<u32>(FilmPlan::MOST_FRAMES))]
    frames: u32,
    /// Frames per second, such as 30, 29.97 or 30000/1001
    #[arg(long, value_name = "RATE", default_value_t = FilmPlan::DEFAULT_RATE)]
    fps: FrameRate,
    /// Start with this many pieces on the board
    #[arg(long, value_name = "N", value_parser = parse_far_count)]
    from: Option<u64>,
    /// Film a zoom from the whole board to --center and --scale, or else to the first pieces
    #[arg(long, conflicts_with = "from")]
    zoom: bool,
    /// Play forward and then backward
    #[arg(long)]
    bounce: bool,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    simulation: SimulationArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let saved = args.game.rules.saved_scene()?;
    let scene = args.game.with_goal(args.game.rules.override_rules(saved.clone())?)?;
    let goal = scene.goal.ok_or_else(GoalFlags::missing)?;
    let plan = FilmPlan {
        given: [args.view.camera.given(), args.view.look.given(), args.print.given()].concat(),
        size: args.size,
        frames: args.frames,
        rate: args.fps,
        motion: if args.zoom { Motion::Zoom } else { Motion::Growth { from: args.from, to: None } },
        bounces: args.bounce,
    };
    let saved_fit = || {
        let Some(saved) = saved else { return Ok(None) };
        let fit = saved_view::fit(saved, goal, &args.simulation)?;
        if fit.is_some() && !args.zoom && args.view.camera.given().is_empty() {
            note("note: the scene's view is the whole board, so the camera follows it; --scale holds it still");
        }
        Ok(fit)
    };
    let film = plan.film(args.simulation.simulation(&scene.rules), scene, goal, saved_fit)?;

    let inputs = args.game.rules.inputs();
    if is_standard_output(&args.output) {
        return film.stream(inputs.binary_output(&args.output)?);
    }
    let FilmFiles { paths, frames, .. } = film.save(&args.output, |path| inputs.binary_output(path))?;
    match &paths[..] {
        [first, .., last] => note(format_args!("wrote {} to {}", first.display(), last.display())),
        _ => note(format_args!("wrote {}: {}", paths[0].display(), counted(frames.into(), "frame"))),
    }
    Ok(())
}
