//! `knights render`

use std::path::{Path, PathBuf};

use glam::{I64Vec2, UVec2};

use super::args::{GameArgs, ViewArgs, parse_size};
use super::note;
use super::play::{Progress, play};
use crate::board::{Board, Region};
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, png};
use crate::game::count::grouped;
use crate::game::{Goal, InputError};
use crate::picture::{Camera, Pixels, cpu};
use crate::stream::Driver;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights render --pieces 1e8 --size 2048x2048 -o red-black.png\n  \
                        knights render 3xknight --cells 625 --scale 20 -o close-up.png")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The picture to write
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
}

type Bands<'a> = Box<dyn Iterator<Item = anyhow::Result<Pixels>> + 'a>;

pub fn run(args: Args) -> anyhow::Result<()> {
    let (mut scene, goal) = args.game.scene_and_goal()?;
    args.view.override_in(&mut scene, args.size);
    if args.output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
        return Err(InputError::new(format!(
            "\"{}\" would be a PNG picture, so end its name with .png",
            args.output.display()
        ))
        .into());
    }
    let file = WholeFile::create(&args.output)?;
    let demanded = !args.cpu && (args.gpu || args.view.asks_for_gpu());
    let gpu = demanded.then(|| on_gpu::open(&args.view)).transpose()?;

    let picture = Picture::play(scene, goal)?;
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
    pub fn play(mut scene: Scene, goal: Goal) -> anyhow::Result<Picture> {
        // Pieces need at least a square of their own number of cells, so too large a picture is refused unplayed.
        if let Goal::Pieces(pieces) = goal {
            let reach = I64Vec2::splat(pieces.isqrt().saturating_sub(3) as i64 / 2);
            scene.view.fit(Region::around(-reach, reach))?;
        }
        let kept = scene.view.camera().map_or(Region::EVERYWHERE, |camera| camera.cells());
        let mut board = Board::within(scene.rules.player_count(), kept);
        play(&mut Driver::new(&scene.rules), goal, &mut board)?;
        let camera = scene.view.fit(board.census().extent())?;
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
        note(format_args!(
            "wrote {}: {} pieces, {}x{} pixels",
            path.display(),
            grouped(self.board.census().pieces()),
            size.x,
            size.y
        ));
        Ok(())
    }
}

#[cfg(feature = "gpu")]
mod on_gpu {
    use super::*;
    use crate::gpu::{Gpu, Offscreen};
    use crate::picture::Style;

    pub fn open(view: &ViewArgs) -> anyhow::Result<Gpu> {
        pollster::block_on(Gpu::headless(&view.adapter))
    }

    pub fn open_if_faster(view: &ViewArgs, board: &Board) -> Option<Gpu> {
        open(view).ok().filter(|gpu| !gpu.limits.software && board.tiles().len() <= gpu.limits.tiles(board.players()))
    }

    pub fn bands<'a>(gpu: &Gpu, picture: &'a Picture, view: &ViewArgs) -> Bands<'a> {
        let (mut screen, palette, style) =
            (Offscreen::new(gpu), picture.scene.palette(), Style { draw: view.draw, ..Style::default() });
        Box::new(picture.camera.bands(Offscreen::BAND_ROWS).map(move |band| {
            let warned = screen.fallback.is_some();
            let pixels = pollster::block_on(screen.render(&picture.board, band, &palette, style));
            screen.fallback.iter().filter(|_| !warned).for_each(note);
            pixels
        }))
    }
}

#[cfg(not(feature = "gpu"))]
mod on_gpu {
    use super::*;

    pub enum Gpu {}

    pub fn open(_: &ViewArgs) -> anyhow::Result<Gpu> {
        Err(crate::cli::built_without_gpu())
    }

    pub fn open_if_faster(_: &ViewArgs, _: &Board) -> Option<Gpu> {
        None
    }

    pub fn bands<'a>(gpu: &Gpu, _: &'a Picture, _: &ViewArgs) -> Bands<'a> {
        match *gpu {}
    }
}
