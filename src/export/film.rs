//! A film of a growing board, or of a zoom into a board.

use std::io::Write;

use anyhow::Context;
use glam::{DVec2, I64Vec2, UVec2};

use super::FramedView;
use super::picture::labels_of;
use super::spool::Spool;
use crate::board::{Board, Census};
use crate::formats::film::{ApngEncoder, Container, EncoderSettings, FrameRate, GifEncoder, Mp4Encoder};
use crate::formats::picture_format::Format;
use crate::formats::scene::Scene;
use crate::game::{Goal, InputError};
use crate::geometry::{CellOrder, Region};
use crate::picture::{Camera, Framing, Pixels, View, film};
use crate::simulation::{Halt, Monitor, Need, Progress, Simulation};

/// What changes from one frame of a film to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// The board grows, between these counts if they are given, and the last frame has every piece. If the scene's
    /// view has a scale, the camera stays there. Otherwise it zooms out with the board.
    Growth { from: Option<u64>, to: Option<u64> },
    /// The camera flies from the whole board to the scene's view, which must have a scale.
    Zoom,
}

/// A film that has yet to be drawn.
pub struct Film {
    pub simulation: Simulation,
    /// The game, its goal, its look, and the view that `motion` heeds. A view with a scale has the film's size.
    pub scene: Scene,
    /// How many turns it takes to show the goal.
    pub pieces: u64,
    /// The whole board at the goal, if it is at hand and need not be played.
    pub last_board: Option<Board>,
    pub motion: Motion,
    pub size: UVec2,
    /// The number of frames on the way forward.
    pub frames: u32,
    pub rate: FrameRate,
    /// Whether the film then plays backward, and so loops.
    pub bounces: bool,
}

/// The turns between which a board's pieces arrive in a camera's view. The first is None if they do from the start.
pub fn turns_in_view(board: &Board, camera: Camera) -> (Option<u64>, u64) {
    let cell_order = board.cell_order();
    let pieces = board.census().pieces();
    let cells = camera.cells().intersection(board.census().extent());
    if cells.area() == 0 {
        return (None, pieces);
    }
    let nearest = cell_order.cell_at(I64Vec2::ZERO.clamp(cells.min, cells.max - 1)).unwrap_or(0);
    let first_cell = cell_order.cells_inside(cell_order.place_of(nearest).ring as u64);
    let turns_reaching = |cell: u64| (0..board.players()).map(move |player| board.turn_reaching(player, cell));
    let last_cell = cell_order.cells_to_hold(cells);
    let is_settled = last_cell < board.census().settled();
    let last = turns_reaching(last_cell).max().filter(|_| is_settled).map_or(pieces, |turn| turn.min(pieces));
    let first = turns_reaching(first_cell).min().filter(|&turn| first_cell > 0 && turn < last);
    (first.map(|turn| turn - 1), last)
}

impl Film {
    /// Makes growth under a fixed camera spend its frames on the turns that place pieces in view, unless it has a start.
    pub(super) fn skip_unseen_turns(&mut self) -> Result<(), Halt> {
        let cell_order = self.scene.rules.cell_order();
        let (Motion::Growth { from: None, .. }, Some(camera)) = (self.motion, self.scene.view.camera(cell_order))
        else {
            return Ok(());
        };
        let mut cells = camera.cells().grown(1).intersection(Region::EVERYWHERE);
        // A view on the Hilbert curve ends inside a ring, so the pieces before that end must be kept to be counted.
        if cell_order == CellOrder::Hilbert {
            cells = cell_order.square_within(cell_order.cells_to_hold(cells).max(1).saturating_mul(4));
        }
        self.simulation.reach(Goal::Pieces(self.pieces), Need::Cells(cells))?;
        let (from, to) = turns_in_view(&self.simulation.board(), camera);
        self.motion = Motion::Growth { from, to: Some(to) };
        Ok(())
    }

    /// The number of frames in all. The way back leaves out both ends, which a loop would show twice.
    pub fn length(&self) -> u32 {
        if self.bounces { self.frames + self.frames.saturating_sub(2) } else { self.frames }
    }

    fn settings<'a>(&self, scene: &'a Scene) -> EncoderSettings<'a> {
        let rest_seconds = if self.bounces { 0 } else { 2 };
        let label_plate = self.label_plate();
        EncoderSettings { size: self.size, rate: self.rate, length: self.length(), rest_seconds, label_plate, scene }
    }

    /// The pixels that the labels cover, which are the same at every scale and count.
    fn label_plate(&self) -> Option<Region> {
        let lattice = self.scene.rules.cell_order().lattice();
        let view =
            View::of(Camera { center: DVec2::ZERO, scale: 1.0, size: self.size, lattice }, self.scene.is_unrolled);
        Some(labels_of(&self.scene, view, self.pieces, self.pieces)?.layout().plate)
    }

    /// Refuses a film that cannot be written into this container.
    pub fn check(&self, container: Container) -> anyhow::Result<()> {
        container.check(self.settings(&self.scene))
    }

    /// Draws the film into a container that has passed [`Film::check`].
    pub async fn write(
        &mut self,
        container: Container,
        out: &mut dyn Write,
        monitor: &mut impl Monitor,
    ) -> anyhow::Result<()> {
        let scene = self.scene.clone();
        let settings = self.settings(&scene);
        // A poster here is the last frame, which stands for the film where it is not played.
        match container {
            Container::Png => {
                let (_, poster) = self.draw_frame(self.frames, 0, monitor).await?;
                let mut encoder = ApngEncoder::new(out, settings, &poster)?;
                self.draw_frames(false, monitor, |_, pixels| encoder.add(pixels)).await?;
                encoder.finish()
            }
            // A viewer that plays no GIF shows its first frame. So that is the finished board, with which the loop ends.
            Container::Gif => {
                let mut encoder = GifEncoder::new(out, settings)?;
                if !self.bounces {
                    let (_, poster) = self.draw_frame(self.frames, 0, monitor).await?;
                    encoder.add_poster(&poster)?;
                }
                self.draw_frames(self.bounces, monitor, |_, pixels| encoder.add(pixels)).await?;
                encoder.finish()
            }
            Container::Mp4 => {
                let mut encoder = Mp4Encoder::new(settings)?;
                self.draw_frames(false, monitor, |_, pixels| encoder.add(pixels)).await?;
                encoder.finish(out)
            }
        }
    }

    /// Hands each frame to `show`, with its own scene. A film that bounces may start with its way back.
    pub async fn draw_frames(
        &mut self,
        starts_backward: bool,
        monitor: &mut impl Monitor,
        mut show: impl FnMut(&Scene, &[u8]) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        // Whether a law pays depends on the last frame, and not on the first few.
        if self.last_board.is_none() {
            let goal = self.scene.goal.unwrap_or(Goal::Pieces(self.pieces));
            let start = self.progress(0);
            self.simulation.reach_with(goal, Need::Nothing, &mut async |_| monitor(start).await).await?;
        }

        let mut spool = Spool::new();
        let mut cameras = Vec::new();
        for frame in 1..=self.frames {
            let (camera, pixels) = self.draw_frame(frame, frame - 1, monitor).await?;
            if !starts_backward {
                show(&self.scene_of(frame, camera), &pixels)?;
            }
            if self.bounces {
                spool.add(&pixels).context("cannot keep the frames for the way back")?;
                cameras.push(camera);
            }
            monitor(self.progress(frame)).await?;
        }

        // The frames to show from the spool. A film that starts backward has shown none yet.
        let inner = 2..self.frames;
        let again: Vec<_> = match (self.bounces, starts_backward) {
            (false, _) => Vec::new(),
            (true, false) => inner.rev().collect(),
            (true, true) => (1..=self.frames).rev().chain(inner).collect(),
        };
        for (shown, &frame) in (1..).zip(&again) {
            let index = frame as usize - 1;
            show(&self.scene_of(frame, cameras[index]), &spool.read(index)?)?;
            let spooled_frames = u64::from(self.length() - self.frames) * shown / again.len() as u64;
            monitor(self.progress(self.frames + spooled_frames as u32)).await?;
        }
        Ok(())
    }

    fn progress(&self, frames_done: u32) -> Progress {
        Progress { done: frames_done.into(), total: self.length().into(), unit: "frames" }
    }

    /// Draws a frame, counted from 1. The monitor hears only that `frames_done` frames are done.
    async fn draw_frame(
        &mut self,
        frame: u32,
        frames_done: u32,
        monitor: &mut impl Monitor,
    ) -> anyhow::Result<(Camera, Pixels)> {
        let progress = self.progress(frames_done);
        let monitor = &mut async |_| monitor(progress).await;
        let mut view = self.frame(frame, monitor).await?;
        let mut pixels = Pixels::new();
        view.draw(&mut pixels, monitor).await?;
        Ok((view.camera, pixels))
    }

    /// Plays to a frame, counted from 1, and chooses its camera.
    pub async fn frame(&mut self, frame: u32, monitor: &mut impl Monitor) -> anyhow::Result<FramedView<'static>> {
        let turns = self.turns_in(frame);
        let law = self.simulation.law_to_outline(&self.scene)?;
        let board = self.board_after(turns, monitor).await?;
        let camera = self.camera(frame, board.census())?;
        let hides_pieces = matches!(self.scene.goal, Some(Goal::Cells(_)));
        let pieces = if hides_pieces { board.census().pieces() } else { turns };
        let view = FramedView::of_board(self.scene_of(frame, camera), camera, board);
        Ok(view.outlining(law.as_deref()).labeled_with(pieces, self.pieces))
    }

    fn turns_in(&self, frame: u32) -> u64 {
        match self.motion {
            Motion::Growth { from, to } if frame < self.frames => {
                film::pieces_in_frame(frame, self.frames, from, to.unwrap_or(self.pieces))
            }
            _ => self.pieces,
        }
    }

    async fn board_after(&mut self, turns: u64, monitor: &mut impl Monitor) -> anyhow::Result<Board> {
        if let Some(board) = self.last_board.as_ref().filter(|_| turns == self.pieces) {
            return Ok(board.clone());
        }
        let cells_in_view = Format::Png.cells_in_view(&self.scene).filter(|_| self.motion != Motion::Zoom);
        self.simulation.aim(Goal::Pieces(turns), Need::Cells(cells_in_view.unwrap_or(Region::EVERYWHERE)));
        // Frames go by pieces, but a scene's goal in cells still limits what they show.
        self.simulation.hide_from(self.scene.goal.map_or(u64::MAX, Goal::cells_shown));
        self.simulation.step_to_target(monitor).await?;
        let board = self.simulation.board();
        if self.motion == Motion::Zoom {
            self.last_board = Some(board.clone());
        }
        Ok(board)
    }

    fn camera(&self, frame: u32, census: &Census) -> Result<Camera, InputError> {
        let Scene { view, fills, .. } = self.scene;
        if self.motion == Motion::Zoom {
            let as_in_a_picture = |view| Format::Png.frame(&mut Scene { view, ..self.scene.clone() }, census);
            let whole_board = as_in_a_picture(Framing { size: Some(self.size), ..Framing::default() })?;
            let camera = film::zooming_camera([whole_board, as_in_a_picture(view)?], frame, self.frames);
            let may_show_margin = fills && frame != self.frames;
            return Ok(if may_show_margin { camera.within(census.settled_bounds()) } else { camera });
        }
        Ok(match view.camera(census.cell_order()) {
            Some(fixed) => fixed,
            None if fills => film::filling_camera(census, self.size),
            None => film::camera(census, view.center, self.size),
        })
    }

    fn scene_of(&self, frame: u32, camera: Camera) -> Scene {
        let turns = self.turns_in(frame);
        let goal = if turns == self.pieces { self.scene.goal } else { Some(Goal::Pieces(turns)) };
        Scene { goal, view: Framing::from(camera), fills: false, ..self.scene.clone() }
    }
}
