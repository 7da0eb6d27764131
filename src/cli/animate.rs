//! `knights animate`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;
use glam::UVec2;

use super::args::{GameArgs, count_from_1};
use super::output::is_standard_output;
use super::print::note;
use super::progress::ProgressMeter;
use super::scene_flags::{LookFlags, PrintFlags};
use crate::engine::Tally;
use crate::formats::film::{Container, Film, Pause, Still};
use crate::formats::scene::syntax::Syntax;
use crate::formats::{WholeFile, png};
use crate::game::count::{grouped, parse_far_count};
use crate::game::{Goal, InputError};
use crate::picture::Framing;
use crate::play::memory_allowance;

const EXAMPLES: &str = "\
Examples:
  knights animate --pieces 1e7 --size 480 --frames 150 -o growth.gif
  knights animate 5xknight --pieces 1e8 --look weave --size 1920x1080 --fill -o growth.mp4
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
    /// The size of each frame in pixels
    #[arg(long, value_name = "WxH", default_value = "720x720", value_parser = |text: &str| Syntax::Flag.read_size(text))]
    size: UVec2,
    /// How many frames the board grows for
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = count_from_1::<u32>(100_000))]
    frames: u32,
    /// Frames per second
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = count_from_1::<u16>(240))]
    fps: u16,
    /// Start with so many pieces on the board
    #[arg(long, value_name = "N", value_parser = parse_far_count)]
    from: Option<u64>,
    /// Play forward and then back, so that it loops
    #[arg(long)]
    bounce: bool,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    print: PrintFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (mut scene, goal) = args.game.scene_and_goal()?;
    args.look.override_in(&mut scene)?;
    args.print.override_in(&mut scene)?;
    // Each frame has a view of its own.
    scene.view = Framing::default();
    let Args { size, frames, fps, from, bounce: bounces, .. } = args;
    let memory = memory_allowance();
    let mut film = Film { scene, pieces: goal.count(), from, size, frames, fps, bounces, memory, proved: None };
    let names = numbered(&args.output);
    let is_stream = is_standard_output(&args.output);
    let container = if is_stream || names.is_some() { Container::Png } else { container_of(&args.output)? };
    film.check(container)?;
    let control = args.game.law.control(memory);
    if let Goal::Cells(_) = goal {
        // How far the engine plays beyond the last piece on show depends on the clock.
        film.pieces = Tally::last_turn(&control.tallies_at(&film.scene.rules, goal)?, film.scene.rules.turns());
    }
    if let Some(from) = from.filter(|&from| from > film.pieces) {
        let [from, end] = [from, film.pieces].map(grouped);
        bail!(InputError::new(format!("the film cannot start at {from} pieces, since it ends at {end}")));
    }

    let inputs = args.game.rules.inputs();
    let find_law = |film: &Film| control.proved_game(&film.scene.rules, goal);
    if let Some(name) = names {
        // A frame that cannot be written is refused before any other is.
        for number in (1..=film.length()).filter(|&number| number == 1 || name(number).exists()) {
            inputs.binary_output(&name(number))?;
        }
        film.proved = find_law(&film)?;
        return write_numbered(&film, name);
    }
    let file = inputs.binary_output(&args.output)?;
    film.proved = find_law(&film)?;
    if is_stream {
        return file.write(|out| shoot(&film, |still| write_still(&film, out, still)));
    }
    file.write(|out| pollster::block_on(film.write(container, out, &mut showing_progress(&film))))?;
    note(format_args!("wrote {}: {} frames", args.output.display(), film.length()));
    Ok(())
}

fn container_of(path: &Path) -> Result<Container, InputError> {
    let Some(extension) = path.extension().filter(|extension| !extension.eq_ignore_ascii_case("apng")) else {
        return Ok(Container::Png);
    };
    let found = Container::ALL.iter().find(|container| extension.eq_ignore_ascii_case(container.extension()));
    let advice = "end its name with .gif, .mp4 or .png, or pipe -o - into ffmpeg";
    found.copied().ok_or_else(|| InputError::new(format!("cannot write \"{}\": {advice}", path.display())))
}

/// Names the frames, if the path is a folder or has a place for a number, such as `%04d`.
fn numbered(path: &Path) -> Option<impl Fn(u32) -> PathBuf + use<>> {
    let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let pattern = if is_folder { path.join("frame-%04d.png") } else { path.into() };
    let name = pattern.file_name()?.to_str()?;
    let (before, rest) = name.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width: usize = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
    let [before, after] = [before, after].map(String::from);
    Some(move |number| pattern.with_file_name(format!("{before}{number:0width$}{after}")))
}

fn showing_progress(film: &Film) -> impl Pause + use<> {
    let mut progress = ProgressMeter::new(film.length().into(), "frames");
    async move |done: u32| {
        progress.set(done.into());
        Ok(())
    }
}

fn shoot(film: &Film, each: impl FnMut(Still) -> anyhow::Result<()>) -> anyhow::Result<()> {
    pollster::block_on(film.shoot(false, &mut showing_progress(film), each))
}

fn write_numbered(film: &Film, name: impl Fn(u32) -> PathBuf) -> anyhow::Result<()> {
    let mut number = 0;
    shoot(film, |still| {
        number += 1;
        WholeFile::create(&name(number))?.write(|out| write_still(film, out, still))
    })?;
    note(format_args!("wrote {} to {}", name(1).display(), name(number).display()));
    Ok(())
}

fn write_still(film: &Film, out: &mut dyn Write, still: Still) -> anyhow::Result<()> {
    png::write(out, film.size, &still.scene, [Ok(still.pixels)])?;
    Ok(out.flush()?)
}
