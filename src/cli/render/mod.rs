//! `knights render`

mod format;
#[cfg_attr(not(feature = "gpu"), path = "without_gpu.rs")]
mod on_gpu;

use std::path::{Path, PathBuf};

use glam::{I64Vec2, UVec2};

use super::args::{GameArgs, ViewArgs, parse_size};
use super::note;
use super::play::{Progress, play};
use crate::board::{Board, Region};
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, npy, png, svg};
use crate::game::Goal;
use crate::game::count::grouped;
use crate::picture::{Camera, Pixels, cpu};
use crate::stream::Driver;
pub use format::Format;
use format::array_cells;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights render --pieces 1e8 --size 2048x2048 -o red-black.png\n  \
                        knights render 3xknight --cells 625 --scale 20 -o close-up.png\n  \
                        knights render 4xknight --cells 121 --numbers --spiral --legend -o figure.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write: .png, .svg, or .npy for an array of the cells' owners
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// The picture's size in pixels [default: just large enough for the board]
    #[arg(long, value_name = "WxH", value_parser = parse_size, allow_hyphen_values = true)]
    size: Option<UVec2>,
    /// Draw on the CPU, which is exact
    #[arg(long, conflicts_with_all = ["gpu", "draw"])]
    cpu: bool,
    #[command(flatten)]
    view: ViewArgs,
    /// Draw on the GPU [default: whichever is available and faster]
    #[arg(long, help_heading = "GPU")]
    gpu: bool,
    #[command(flatten)]
    svg: svg::Extras,
}

type Bands<'a> = Box<dyn Iterator<Item = anyhow::Result<Pixels>> + 'a>;

pub fn run(args: Args) -> anyhow::Result<()> {
    let (mut scene, goal) = args.game.scene_and_goal()?;
    args.view.override_in(&mut scene, args.size);
    let format = Format::of(&args)?;
    format.adjust(&mut scene.view)?;
    let file = WholeFile::create(&args.output)?;
    if format != Format::Png {
        let picture = Picture::play(scene, goal, format)?;
        let Picture { scene, board, camera } = &picture;
        file.write(|out| {
            Ok(if format == Format::Svg {
                svg::write(out, board, scene, *camera, args.svg)
            } else {
                npy::write(out, board, array_cells(*camera))
            }?)
        })?;
        picture.report(&args.output);
        return Ok(());
    }
    let demanded = !args.cpu && (args.gpu || args.view.asks_for_gpu());
    let gpu = demanded.then(|| on_gpu::open(&args.view)).transpose()?;

    let picture = Picture::play(scene, goal, format)?;
    let gpu = gpu.or_else(|| {
        (!args.cpu && picture.is_slow_on_cpu()).then(|| on_gpu::open_if_faster(&args.view, &picture.board))?
    });
    let bands = match &gpu {
        Some(gpu) => on_gpu::bands(gpu, &picture, &args.view),
        None => picture.cpu_bands(),
    };
    picture.write(file, &args.output, bands)
}

/// A game that has been played, and the view of it to draw.
pub struct Picture {
    scene: Scene,
    board: Board,
    camera: Camera,
}

impl Picture {
    pub fn play(mut scene: Scene, goal: Goal, format: Format) -> anyhow::Result<Picture> {
        // Pieces need at least a square of their own number of cells, so too large a picture is refused unplayed.
        if let Goal::Pieces(pieces) = goal {
            let reach = I64Vec2::splat(pieces.isqrt().saturating_sub(3) as i64 / 2);
            format.camera(scene.view, Region::around(-reach, reach))?;
        }
        let kept = scene.view.camera().map_or(Region::EVERYWHERE, |camera| camera.cells().grown(1));
        let mut board = Board::within(scene.rules.player_count(), kept);
        play(&mut Driver::new(&scene.rules), goal, &mut board)?;
        let camera = format.camera(scene.view, board.census().extent())?;
        (scene.goal, scene.view) = (Some(goal), camera.into());
        Ok(Picture { scene, board, camera })
    }

    /// Whether the CPU would take longer than a GPU needs just to start and to be given the board.
    fn is_slow_on_cpu(&self) -> bool {
        const BYTES_PER_SECOND_AND_CORE: u64 = 300 << 20;
        self.board.memory() > BYTES_PER_SECOND_AND_CORE * rayon::current_num_threads() as u64
    }

    pub fn cpu_bands(&self) -> Bands<'_> {
        Box::new(cpu::bands(&self.board, self.camera, &self.scene.palette()).map(Ok))
    }

    pub fn write(&self, file: WholeFile, path: &Path, bands: Bands) -> anyhow::Result<()> {
        let size = self.camera.size;
        file.write(|out| {
            let (mut progress, mut rows) = (Progress::new(size.y.into(), "rows"), 0);
            let counted = bands.inspect(|band| {
                rows += band.as_ref().map_or(0, |band| band.len() as u64 / 3 / u64::from(size.x));
                progress.set(rows);
            });
            png::write(out, size, &self.scene, counted)
        })?;
        self.report(path);
        Ok(())
    }

    fn report(&self, path: &Path) {
        let (pieces, size) = (grouped(self.board.census().pieces()), self.camera.size);
        note(format_args!("wrote {}: {pieces} pieces, {}x{}", path.display(), size.x, size.y));
    }
}
