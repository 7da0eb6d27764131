//! `knights render`

#[cfg_attr(not(feature = "gpu"), path = "without_gpu.rs")]
mod on_gpu;

use std::path::{Path, PathBuf};

use super::args::{GameArgs, SimulationArgs, ViewArgs};
use super::checkpoint_args::CheckpointArgs;
use super::gpu_args::DrawArgs;
use super::output::{Inputs, is_standard_output};
use super::print::note;
use super::scene_flags::{PrintFlags, SizeFlags};
use crate::export::{FramedView, PicturePlan};
use crate::formats::picture_format::{Format, array_cells, refuse_overruled};
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, npy, svg};
use crate::game::{Goal, InputError};
use crate::picture::figures::figure_strength;
use crate::simulation::Simulation;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights render --pieces 1e8 --size 2048x2048 -o red-black.png\n  \
                        knights render 5xknight --pieces 1e8 --look vivid --palette neon --size 2560x1440 --fill -o wall.png\n  \
                        knights render knight:color=teal zebra:color=gold --pieces 1e6 -o colors.png\n  \
                        knights render --pieces 1e9 --size 1024 --walls --labels -o walls.png\n  \
                        knights render 3xknight --cells 121 --figures -o close-up.png\n  \
                        knights render 4xknight --cells 121 --numbers --spiral --legend -o figure.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write: .png, .svg, or .npy for an array of the cells' owners; - for standard output
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    #[command(flatten)]
    size: SizeFlags,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    /// Draw on the CPU, which is exact
    #[arg(long, conflicts_with_all = ["gpu", "draw"])]
    cpu: bool,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    drawing: DrawArgs,
    /// Draw on the GPU [default: whichever is available and faster]
    #[arg(long, help_heading = "GPU")]
    gpu: bool,
    #[command(flatten)]
    svg: SvgArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "SVG")]
struct SvgArgs {
    /// Write each cell's number on it
    #[arg(long)]
    numbers: bool,
    /// Draw the path from each cell to the next
    #[arg(long)]
    spiral: bool,
    /// List the players under the board
    #[arg(long)]
    legend: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (mut scene, goal) = args.game.scene_and_goal()?;
    // The size comes first, since it changes the scene's scale and must not change that of --scale.
    args.size.override_in(&mut scene)?;
    args.view.override_in(&mut scene)?;
    args.print.override_in(&mut scene)?;
    refuse_overruled(&scene, args.view.camera.given_keys())?;
    let asks_for_gpu = args.gpu || args.drawing.asks_for_gpu();
    let extras = svg::Extras { numbers: args.svg.numbers, spiral: args.svg.spiral, legend: args.svg.legend };
    let format = format_of(&args.output, extras, asks_for_gpu)?;
    let overlay = args.print.given_keys().find(|key| ["labels", "walls"].contains(key));
    if let Some(key) = overlay.filter(|_| format == Format::Npy) {
        return Err(InputError::new(format!("an array cannot have --{key}: write a .png or an .svg")).into());
    }
    let needs_cpu = scene.palette().needs_cpu();
    if needs_cpu && asks_for_gpu {
        return Err(InputError::new("--figures and a transparent background are drawn only on the CPU").into());
    }
    let inputs = Inputs { checkpoint: args.checkpoint.path(), ..args.game.rules.inputs() };
    let file = match format {
        Format::Svg => inputs.text_output(Some(&args.output))?,
        Format::Png | Format::Npy => inputs.binary_output(&args.output)?,
    };
    if inputs.checkpoint.is_some() {
        WholeFile::remove_stale_temp_files(&args.output);
    }
    let needs_gpu = !args.cpu && asks_for_gpu;
    let may_choose_gpu = format == Format::Png && !args.cpu && !needs_cpu && !needs_gpu;
    let mut gpu = needs_gpu.then(|| on_gpu::open(&args.drawing)).transpose()?;
    args.checkpoint.run(&scene, &args.simulation, |simulation| {
        let control = simulation.control.clone();
        let mut view = PicturePlan::new(scene.clone(), goal, format)?.play(simulation, needs_gpu)?;
        if view.scene.has_figures && figure_strength(view.camera.scale) == 0.0 {
            note("note: these cells are too small for figures: show fewer, or give a larger --scale");
        }
        if view.walls.as_ref().is_some_and(|walls| walls.lines.is_empty()) {
            note("note: no wall is in view: `knights prove` says where they lie, and from which ring on");
        }
        if may_choose_gpu && view.is_slow_on_cpu() {
            gpu = on_gpu::open_hardware(&args.drawing);
        }
        let report = report(&view, goal, &file);
        let FramedView { scene, camera, labels, walls, .. } = &view;
        match (format, view.board()) {
            (Format::Svg, Some(board)) => {
                file.write(|out| Ok(svg::write(out, board, scene, *camera, labels.as_ref(), walls.as_ref(), extras)?))?
            }
            (Format::Npy, Some(board)) => {
                file.write(|out| Ok(npy::write(out, board, array_cells(*camera, board.cell_order()))?))?
            }
            (_, board) => {
                let mut bands = gpu.zip(board).map(|(gpu, board)| on_gpu::bands(gpu, board, &view, &args.drawing));
                let drawn = bands.as_mut().map(|bands| bands as _);
                file.write(|out| pollster::block_on(view.write_png(out, drawn, &mut control.monitor())))?
            }
        }
        note(report);
        Ok(())
    })
}

/// Draws a scene on the CPU, for a command that has no picture flags of its own.
pub fn draw_on_cpu(simulation: &mut Simulation, scene: &Scene, goal: Goal, file: WholeFile) -> anyhow::Result<()> {
    let control = simulation.control.clone();
    let mut view = PicturePlan::new(scene.clone(), goal, Format::Png)?.play(simulation, false)?;
    let report = report(&view, goal, &file);
    file.write(|out| pollster::block_on(view.write_png(out, None, &mut control.monitor())))?;
    note(report);
    Ok(())
}

/// What to say once the picture is in `file`.
fn report(view: &FramedView, goal: Goal, file: &WholeFile) -> String {
    let size = view.camera.size;
    let name = file.shown().trim_matches('"');
    format!("wrote {name}: {}, {}x{}", goal.describe(), size.x, size.y)
}

fn format_of(output: &Path, extras: svg::Extras, asks_for_gpu: bool) -> Result<Format, InputError> {
    let refuse = |why: &str| Err(InputError::new(format!("cannot write \"{}\": {why}", output.display())));
    let has_extras = extras != svg::Extras::default();
    let extension = output.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let format = match extension.as_deref() {
        None if is_standard_output(output) && has_extras => Format::Svg,
        Some("png") | None => Format::Png,
        Some("svg") => Format::Svg,
        Some("npy") => Format::Npy,
        Some(_) => return refuse("end its name with .png, .svg or .npy"),
    };
    if format != Format::Svg && has_extras {
        refuse("--numbers, --spiral and --legend need a name that ends with .svg")
    } else if format != Format::Png && asks_for_gpu {
        refuse("the GPU draws only .png")
    } else {
        Ok(format)
    }
}
