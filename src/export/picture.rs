//! One picture of a game: from its board or, if that is too large to keep, from a replay for each band of rows.

use std::io::Write;

use glam::UVec2;

use super::finished_rows::FinishedRows;
use super::overlaid_rows::OverlaidRows;
use crate::board::Board;
use crate::formats::picture_format::Format;
use crate::formats::png;
use crate::formats::scene::Scene;
use crate::game::{Goal, InputError};
use crate::geometry::Region;
use crate::law::Law;
use crate::picture::labels::Labels;
use crate::picture::{Accumulator, Camera, Pixels, View, WallOutlines, cpu};
use crate::simulation::{Monitor, Need, Progress, Simulation};

/// A picture that its format can hold, as far as that is known before its game is played.
pub struct PicturePlan {
    scene: Scene,
    goal: Goal,
    format: Format,
    /// A lower bound on the picture's camera.
    pub smallest_camera: Camera,
}

impl PicturePlan {
    pub fn new(mut scene: Scene, goal: Goal, format: Format) -> Result<PicturePlan, InputError> {
        scene.goal = Some(goal);
        format.adjust(&mut scene)?;
        let smallest_camera = format.smallest_camera(&scene, goal)?;
        Ok(PicturePlan { scene, goal, format, smallest_camera })
    }

    /// Takes a simulation as far towards the goal as the scene's view needs, and chooses the camera. Unless the caller
    /// `needs_board`, a PNG does without a board that is larger than its own sums.
    pub fn play(self, simulation: &mut Simulation, needs_board: bool) -> anyhow::Result<FramedView<'_>> {
        let mut monitor = simulation.control.monitor();
        pollster::block_on(self.play_with(simulation, needs_board, &mut monitor))
    }

    async fn play_with<'a>(
        self,
        simulation: &'a mut Simulation,
        needs_board: bool,
        monitor: &mut impl Monitor,
    ) -> anyhow::Result<FramedView<'a>> {
        let PicturePlan { mut scene, goal, format, smallest_camera } = self;
        let cells = format.cells_in_view(&scene).unwrap_or(Region::EVERYWHERE);
        // Only such a picture can be added up tile by tile.
        let is_additive = format == Format::Png && !scene.is_unrolled && !scene.fills && scene.palette().is_additive();
        let pixel_bytes = Accumulator::pixel_bytes(smallest_camera, &scene.palette());
        let bytes = smallest_camera.size.as_u64vec2().element_product() * pixel_bytes;
        let need = if is_additive && !needs_board { Need::CellsIfSmall { cells, bytes } } else { Need::Cells(cells) };
        let law = simulation.law_to_outline(&scene)?;
        simulation.reach_with(goal, need, monitor).await?;
        // Drawing may take long, and a kill must not lose the game.
        simulation.try_saving();

        let board = simulation.board();
        let camera = format.frame(&mut scene, board.census())?;
        let board_bytes = if board.is_stored() { simulation.memory() } else { 0 };
        let pieces = if let Goal::Pieces(pieces) = goal { pieces } else { board.census().pieces() };
        let view = FramedView::of_board(scene, camera, board).outlining(law.as_deref());
        let mut view = FramedView { board_bytes, ..view }.labeled_with(pieces, pieces);
        if !simulation.holds(cells) {
            view.source = PixelSource::Replay(simulation, goal);
        }
        Ok(view)
    }
}

/// A scene whose camera has been chosen, with what it takes to draw it.
pub struct FramedView<'a> {
    pub scene: Scene,
    pub camera: Camera,
    pub labels: Option<Labels>,
    pub walls: Option<WallOutlines>,
    source: PixelSource<'a>,
    /// The bytes that the board takes, if it was played for this view.
    board_bytes: u64,
}

/// The labels of a scene, if it has any. A figure of a law's walls also names its game.
pub(super) fn labels_of(scene: &Scene, view: View, pieces: u64, most_pieces: u64) -> Option<Labels> {
    let title = scene.has_walls.then(|| scene.rules.bare_text());
    scene.has_labels.then(|| Labels::new(view, scene.rules.cell_order(), title, pieces, most_pieces))
}

enum PixelSource<'a> {
    Board(Board),
    Replay(&'a mut Simulation, Goal),
}

impl<'a> FramedView<'a> {
    /// A view of a board that is at hand.
    pub fn of_board(scene: Scene, camera: Camera, board: Board) -> FramedView<'a> {
        let pieces = board.census().pieces();
        let scene = Scene { view: camera.into(), ..scene };
        let source = PixelSource::Board(board);
        let view = FramedView { scene, camera, labels: None, walls: None, source, board_bytes: 0 };
        view.labeled_with(pieces, pieces)
    }

    /// Outlines the walls of a law, if one is given, on a view of a board that is at hand.
    pub(super) fn outlining(self, law: Option<&Law>) -> FramedView<'a> {
        let walls = law.zip(self.board()).map(|(law, board)| WallOutlines::new(law, self.camera, board.census()));
        FramedView { walls, ..self }
    }

    /// Sets the labels' count to `pieces`, with room for `most_pieces`, if the scene has labels. A board may have
    /// fewer pieces than its game, since play stops once the cells in view have settled.
    pub(super) fn labeled_with(self, pieces: u64, most_pieces: u64) -> FramedView<'a> {
        FramedView { labels: labels_of(&self.scene, self.view(), pieces, most_pieces), ..self }
    }

    /// This view of a board that is at hand, as a picture of a smaller size and the same shape.
    pub(super) fn resized(&self, size: UVec2) -> FramedView<'static> {
        let board = self.board().expect("the board is at hand").clone();
        let labels = self.labels.as_ref().map(|labels| labels.resized(size));
        FramedView { labels, ..FramedView::of_board(self.scene.clone(), self.camera.resized(size), board) }
    }

    /// The board, unless it was too large to keep.
    pub fn board(&self) -> Option<&Board> {
        if let PixelSource::Board(board) = &self.source { Some(board) } else { None }
    }

    /// Whether the CPU would take longer than a GPU needs just to start and to be given the board.
    pub fn is_slow_on_cpu(&self) -> bool {
        const BYTES_PER_SECOND_AND_CORE: u64 = 300 << 20;
        self.board().is_some() && self.board_bytes > BYTES_PER_SECOND_AND_CORE * rayon::current_num_threads() as u64
    }

    pub fn view(&self) -> View {
        View::of(self.camera, self.scene.is_unrolled)
    }

    /// Writes the picture as a PNG. The CPU draws it, unless a caller hands in bands of rows that a GPU has `drawn`.
    pub async fn write_png(
        &mut self,
        out: &mut dyn Write,
        drawn: Option<&mut dyn Iterator<Item = Pixels>>,
        monitor: &mut impl Monitor,
    ) -> anyhow::Result<()> {
        let scene = self.scene.clone();
        png::write_rows(out, self.camera.size, &scene, async |rows| {
            let Some(bands) = drawn else { return self.draw(rows, monitor).await };
            copy_bands(bands, self.camera.size, &scene, &mut OverlaidRows::new(rows, self), monitor).await
        })
        .await
    }

    /// Draws a small picture at once, and returns its pixels.
    pub fn pixels(&mut self) -> anyhow::Result<Pixels> {
        let mut pixels = Pixels::new();
        pollster::block_on(self.draw(&mut pixels, &mut async |_| Ok(())))?;
        Ok(pixels)
    }

    /// Draws on the CPU, and writes the pixels from the top row down.
    pub async fn draw(&mut self, pixels: &mut dyn Write, monitor: &mut impl Monitor) -> anyhow::Result<()> {
        let view = self.view();
        let pixels = &mut OverlaidRows::new(pixels, self);
        let FramedView { scene, camera, source, .. } = self;
        match source {
            PixelSource::Board(board) => {
                let bands = &mut cpu::bands(board, view, &scene.palette());
                copy_bands(bands, camera.size, scene, pixels, monitor).await
            }
            PixelSource::Replay(simulation, goal) => {
                replay_bands(simulation, *goal, scene, *camera, pixels, monitor).await
            }
        }
    }
}

/// A PNG whose game has yet to be played.
pub struct Poster {
    pub simulation: Simulation,
    pub scene: Scene,
    pub goal: Goal,
}

impl Poster {
    pub async fn write(mut self, out: &mut dyn Write, monitor: &mut impl Monitor) -> anyhow::Result<()> {
        let plan = PicturePlan::new(self.scene, self.goal, Format::Png)?;
        let mut view = plan.play_with(&mut self.simulation, false, monitor).await?;
        view.write_png(out, None, monitor).await
    }
}

async fn copy_bands(
    bands: &mut dyn Iterator<Item = Pixels>,
    size: UVec2,
    scene: &Scene,
    pixels: &mut dyn Write,
    monitor: &mut impl Monitor,
) -> anyhow::Result<()> {
    let row_bytes = size.x as usize * scene.channels();
    let mut done = 0;
    for band in bands {
        pixels.write_all(&band)?;
        done += (band.len() / row_bytes) as u64;
        monitor(Progress { done, total: size.y.into(), unit: "rows" }).await?;
    }
    Ok(())
}

/// Replays the game for each band of rows. With a checkpoint, finished bands are kept beside it until all are done.
async fn replay_bands(
    simulation: &mut Simulation,
    goal: Goal,
    scene: &Scene,
    camera: Camera,
    pixels: &mut dyn Write,
    monitor: &mut impl Monitor,
) -> anyhow::Result<()> {
    let mut files = Vec::new();
    let mut top = 0;
    while top < camera.size.y {
        let file = simulation.checkpoint_path().map(|checkpoint| FinishedRows::beside(checkpoint, top));
        files.extend(file.clone());
        if let Some(file) = &file
            && let Some(rows) = file.copy_to(scene, camera, pixels)?
        {
            top += rows;
            continue;
        }
        simulation.begin_band(goal, scene, camera, top);
        simulation.step_to_target(monitor).await?;
        let accumulator = simulation.take_band();
        top = accumulator.rows.end;
        if let Some(Err(error)) = file.filter(|_| top < camera.size.y).map(|file| file.save(scene, &accumulator)) {
            (simulation.control.note)(&format!(
                "{error:#}; the picture goes on, but a resumed run will replay these rows"
            ));
        }
        for strip in accumulator.pixels() {
            pixels.write_all(&strip)?;
        }
    }
    files.into_iter().for_each(FinishedRows::remove);
    Ok(())
}
