//! Draws a board: plans the frame, and carries the plan out. Nothing here waits for the device.

use wgpu::TextureView;

use super::device_board::DeviceBoard;
use super::frame::FrameInputs;
use super::mosaic::Mosaics;
use super::mosaic_plan::ShadedBy;
use super::plan::{FrameRequest, Plan, Way};
use super::recorder::PassRecorder;
use super::resource::{Readback, texture_bytes};
use super::shared::SharedResources;
use super::splat_limit::{SplatLimit, SplatTimer};
use super::splat_list::SplatSource;
use super::splats::Splats;
use super::unroll::UnrollPass;
use super::{Gpu, Timer};
use crate::board::Board;
use crate::picture::{Draw, Palette, Style, View};

/// What the renderer reports of a frame.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub way: Way,
    /// The number of splats, if the way has any.
    pub splats: Option<Readback<u64>>,
    /// Why the frame was not drawn in the way that was asked for.
    pub fallback: Option<String>,
    /// Whether the weave has magnified any territory in view.
    pub is_magnified: bool,
    /// Whether the frame shows another level while its own is being shaded. More frames of the view finish that.
    pub is_provisional: bool,
}

/// The parts of the renderer that need compute shaders.
pub(super) struct ComputePasses {
    board: DeviceBoard,
    pub(super) splats: Splats,
}

pub struct Renderer {
    pub gpu: Gpu,
    /// Set a timer to have the passes timed.
    pub timer: Option<Timer>,
    /// The way of each flat frame so far.
    #[cfg(test)]
    pub(super) ways: Vec<Way>,
    shared: SharedResources,
    pub(super) compute: Option<ComputePasses>,
    /// Auto's limit, which a renderer of single pictures does not have.
    splat_limit: Option<SplatLimit>,
    splat_timer: Option<SplatTimer>,
    mosaics: Mosaics,
    unroll: UnrollPass,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Renderer {
        let compute = || ComputePasses { board: DeviceBoard::new(gpu), splats: Splats::new(gpu) };
        Renderer {
            gpu: gpu.clone(),
            timer: None,
            #[cfg(test)]
            ways: Vec::new(),
            shared: SharedResources::new(gpu),
            compute: gpu.limits.compute.then(compute),
            splat_limit: None,
            splat_timer: None,
            mosaics: Mosaics::new(gpu),
            unroll: UnrollPass::new(gpu),
        }
    }

    /// From now on the frames are those of a moving view: Auto draws splats up to a limit, and a new level is shaded
    /// over several frames.
    pub(super) fn adapt(&mut self) {
        self.splat_limit = Some(SplatLimit::new(self.gpu.limits.class));
        // No software adapter keeps up with a display, so its times have nothing to correct.
        self.splat_timer = SplatTimer::new(&self.gpu).filter(|_| !self.gpu.limits.is_software());
    }

    /// Tells Auto the milliseconds between two of the display's pictures.
    pub fn set_refresh_ms(&mut self, refresh_ms: f64) {
        self.splat_limit.iter_mut().for_each(|limit| limit.refresh_ms = refresh_ms);
    }

    /// The bytes that the renderer holds on the device.
    pub fn memory(&self) -> u64 {
        let compute = self.compute.as_ref().map_or(0, |compute| compute.board.cache.memory() + compute.splats.memory());
        self.mosaics.memory() + texture_bytes(&self.shared.weave.texture) + compute + self.unroll.memory()
    }

    /// Builds a whole board on the device without drawing it. Returns false if the device cannot hold the board.
    pub fn upload(&mut self, board: &Board) -> bool {
        let cells = board.census().extent();
        let fits = super::tile_cache::fits(&self.gpu.limits, board, cells);
        let Some(compute) = self.compute.as_mut().filter(|_| fits) else { return false };
        let recorder = &mut PassRecorder::new(&self.gpu, self.timer.as_mut());
        compute.board.cache.cover(recorder, board, cells);
        true
    }

    /// Submits a frame. The target is as large as the view, and its format is not an sRGB one.
    pub fn draw(&mut self, board: &Board, view: View, palette: &Palette, style: Style, target: &TextureView) -> Drawn {
        self.shared.weave.update(&self.gpu, board, view, palette);
        let is_magnified = self.shared.weave.is_shown();
        let camera = match view {
            View::Flat(camera) => camera,
            View::Unrolled(view) => {
                let recorder = &mut PassRecorder::new(&self.gpu, self.timer.as_mut());
                self.unroll.draw(recorder, &self.shared, board, view, palette, target);
                let wants_splats = style.draw.is_some_and(|draw| draw != Draw::Gather);
                let fallback = wants_splats.then(|| "Gathering, not splatting: the view is unrolled".into());
                let way = Way::Gather(ShadedBy::Cpu);
                return Drawn { way, splats: None, fallback, is_magnified, is_provisional: false };
            }
        };
        self.mosaics.forget_other_games(board);
        let splat_limit = self.corrected_splat_limit();
        let request = FrameRequest { board, camera, palette, style, limits: self.gpu.limits, splat_limit };
        let kept_lists = self.compute.as_ref().and_then(|compute| compute.splats.kept());
        let plan = Plan::new(&request, &self.mosaics.held, kept_lists);

        let splats = self.execute(&request, &plan, target);
        log::trace!("drew level {}: {:?}", plan.params.level, plan.way);
        #[cfg(test)]
        self.ways.push(plan.way);
        Drawn { way: plan.way, splats, fallback: plan.fallback, is_magnified, is_provisional: plan.is_provisional }
    }

    /// Auto's limit, after the time of an earlier frame that may have arrived.
    fn corrected_splat_limit(&mut self) -> Option<u64> {
        let limit = self.splat_limit.as_mut()?;
        if let Some((splats, ms)) = self.splat_timer.as_mut().and_then(SplatTimer::take_result) {
            limit.record(splats, ms);
        }
        Some(limit.splats)
    }

    /// Submits all that a plan says, and returns the number of its splats if it has any.
    fn execute(&mut self, request: &FrameRequest, plan: &Plan, target: &TextureView) -> Option<Readback<u64>> {
        let Renderer { gpu, timer, shared, compute, splat_timer, mosaics, .. } = self;
        let frame = FrameInputs { shared, request, params: &plan.params, target };
        let mut recorder = PassRecorder::new(gpu, timer.as_mut());
        mosaics.update(&mut recorder, &frame, plan, compute.as_mut().map(|compute| &mut compute.board));

        let Some((splats, compute)) = plan.splats.as_ref().zip(compute.as_mut()) else {
            if plan.way == Way::Cleared {
                recorder.begin_render("clear", target, frame.clear_to_background());
                recorder.submit();
            } else {
                mosaics.front().gather(&mut recorder, &frame);
            }
            return None;
        };
        let source = if plan.way == Way::EveryPiece {
            compute.board.cache.cover(&mut recorder, request.board, splats.lists.blocks);
            SplatSource::Cells(&compute.board)
        } else {
            SplatSource::Mosaic(mosaics.front())
        };
        // A pass has room for one timer's timestamps, and the caller's timer comes first.
        let mut splat_timer = splat_timer.as_mut().filter(|_| request.style.draw.is_none());
        let timer = timer.as_mut().or(splat_timer.as_mut().and_then(|timer| timer.begin_frame()));
        let count = compute.splats.draw(&mut PassRecorder::new(gpu, timer), &frame, splats, source);
        if let Some(splat_timer) = splat_timer {
            splat_timer.end_frame(gpu, request.max_splats(frame.blocks()));
        }
        Some(count)
    }
}
