//! `knights animate`

mod view;

use std::path::PathBuf;

use anyhow::bail;
use glam::UVec2;

use super::args::{GameArgs, SimulationArgs, ViewArgs, count_from_1};
use super::output::is_standard_output;
use super::print::note;
use super::scene_flags::PrintFlags;
use crate::export::{Film, Motion};
use crate::formats::WholeFile;
use crate::formats::film::numbered::{self, NumberedFrames};
use crate::formats::film::{Container, FrameRate};
use crate::formats::scene::Scene;
use crate::formats::scene::syntax::Syntax;
use crate::game::InputError;
use crate::game::count::{counted, grouped, parse_far_count};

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
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = count_from_1::<u32>(100_000))]
    frames: u32,
    /// Frames per second, such as 30, 29.97 or 30000/1001
    #[arg(long, value_name = "RATE", default_value = "30")]
    fps: FrameRate,
    /// Start with so many pieces on the board
    #[arg(long, value_name = "N", value_parser = parse_far_count)]
    from: Option<u64>,
    /// Keep the count, and fly from the whole board to the view, or without one to the pieces at the center
    #[arg(long, conflicts_with = "from")]
    zoom: bool,
    /// Play forward and then back, so that it loops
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
    let (mut scene, goal) = args.game.scene_and_goal()?;
    let size = view::choose(&args, &mut scene, goal)?;
    let Args { frames, fps: rate, from, bounce: bounces, .. } = args;
    let motion = if args.zoom { Motion::Zoom } else { Motion::Growth { from, to: None } };
    let simulation = args.simulation.simulation(&scene.rules);
    let mut film =
        Film { simulation, scene, pieces: goal.count(), last_board: None, motion, size, frames, rate, bounces };
    let names = NumberedFrames::at(&args.output);
    let is_stream = is_standard_output(&args.output);
    let container = if is_stream || names.is_some() { Container::Png } else { Container::of(&args.output)? };
    film.check(container)?;
    film.pieces = film.simulation.turns_to(goal)?;
    if let Some(from) = from.filter(|&from| from > film.pieces) {
        let [from, end] = [counted(from, "piece"), grouped(film.pieces)];
        bail!(InputError::new(format!("the film cannot start at {from}, since it ends at {end}")));
    }

    let inputs = args.game.rules.inputs();
    if let Some(names) = names {
        numbered::create_named_folder(&args.output)?;
        // A frame that cannot be written is refused before any other is.
        for path in names.check(film.length())? {
            inputs.binary_output(&path)?;
        }
        film.skip_unseen_turns()?;
        return write_numbered(&mut film, &names);
    }
    let file = inputs.binary_output(&args.output)?;
    film.skip_unseen_turns()?;
    if is_stream {
        return file.write(|out| {
            draw_frames(&mut film, |number, scene, pixels| numbered::write_frame(out, number, size, scene, pixels))
        });
    }
    let control = film.simulation.control.clone();
    file.write(|out| pollster::block_on(film.write(container, out, &mut control.monitor())))?;
    note(format_args!("wrote {}: {}", args.output.display(), counted(film.length().into(), "frame")));
    Ok(())
}

/// Calls `write` with each frame's number, scene and pixels.
fn draw_frames(film: &mut Film, mut write: impl FnMut(u32, &Scene, &[u8]) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut monitor = film.simulation.control.monitor();
    let mut number = 0;
    pollster::block_on(film.draw_frames(false, &mut monitor, |scene, pixels| {
        number += 1;
        write(number, scene, pixels)
    }))
}

fn write_numbered(film: &mut Film, names: &NumberedFrames) -> anyhow::Result<()> {
    let size = film.size;
    draw_frames(film, |number, scene, pixels| {
        if number == 1 {
            names.remove_earlier_film()?;
        }
        WholeFile::create(&names.path(number))?.write(|out| numbered::write_frame(out, number, size, scene, pixels))
    })?;
    note(format_args!("wrote {} to {}", names.path(1).display(), names.path(film.length()).display()));
    Ok(())
}
