//! Draws a board: plans the frame, brings the caches up to date, and hands over to a way of drawing.

use wgpu::TextureView;

use super::device_board::DeviceBoard;
use super::frame::FrameInputs;
use super::mosaic::{Mosaic, ShadedBy};
use super::policy::PolicyChoice;
use super::recorder::PassRecorder;
use super::resource::texture_bytes;
use super::selector::AutoSelector;
use super::shared::SharedResources;
use super::splat_list::{SplatCount, SplatSource};
use super::splats::Splats;
use super::unroll::UnrollPass;
use super::{Gpu, Plan, Timer};
use crate::board::Board;
use crate::picture::{Draw, Palette, Style, View};

/// How a frame was drawn in the end. The ways give one picture, so only this tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// No tile was in view.
    Cleared,
    Splats(ShadedBy),
    EveryPiece,
    Gather(ShadedBy),
}

/// What the renderer reports of a frame.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub way: Way,
    /// The number of splats, if the way has any.
    pub splats: Option<SplatCount>,
    /// Why the frame was not drawn in the way that was asked for.
    pub fallback: Option<String>,
    /// Whether the weave has magnified any territory in view.
    pub is_magnified: bool,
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
    /// The selectors of drawing and of shading. Without them, a frame that asks for no way is gathered.
    selectors: Option<(AutoSelector, AutoSelector)>,
    mosaic: Mosaic,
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
            selectors: None,
            mosaic: Mosaic::new(gpu),
            unroll: UnrollPass::new(gpu),
        }
    }

    /// From now on a frame that asks for no way is timed, and drawn in the way that the times call for.
    pub fn adapt(&mut self) {
        let limits = &self.gpu.limits;
        self.selectors = limits.compute.then(|| (AutoSelector::for_drawing(limits), AutoSelector::for_shading(limits)));
    }

    /// The bytes that the renderer holds on the device.
    pub fn memory(&self) -> u64 {
        let textures = texture_bytes(&self.mosaic.texture) + texture_bytes(&self.shared.weave.texture);
        let compute = self.compute.as_ref().map_or(0, |compute| compute.board.cache.memory() + compute.splats.memory());
        textures + compute + self.unroll.memory()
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
        let Renderer { gpu, timer, shared, compute, selectors, mosaic, unroll, .. } = self;
        shared.weave.update(gpu, board, view, palette);
        let is_magnified = shared.weave.is_shown();
        let recorder = &mut PassRecorder::new(gpu, timer.as_mut());
        let camera = match view {
            View::Flat(camera) => camera,
            View::Unrolled(view) => {
                unroll.draw(recorder, shared, board, view, palette, target);
                let wants_splats = style.draw.is_some_and(|draw| draw != Draw::Gather);
                let fallback = wants_splats.then(|| "Gathering, not splatting: the view is unrolled".into());
                return Drawn { way: Way::Gather(ShadedBy::Cpu), splats: None, fallback, is_magnified };
            }
        };
        let plan = Plan::new(board, camera, style, &gpu.limits);
        let frame = FrameInputs { shared, board, plan: &plan, camera, palette, target };
        let selectors = selectors.as_mut().filter(|_| plan.draw.is_none());
        mosaic.forget_other_game(board);

        let (way, splats) = match compute {
            _ if plan.is_blank => {
                recorder.begin_render("clear", target, frame.clear_to_background());
                recorder.submit();
                (Way::Cleared, None)
            }
            Some(compute) if plan.draw == Some(Draw::EveryPiece) => {
                compute.board.cache.cover(recorder, board, plan.cells);
                (Way::EveryPiece, Some(compute.splats.draw(recorder, &frame, SplatSource::Cells(&compute.board))))
            }
            _ => draw_mosaic(recorder, &frame, mosaic, compute.as_mut(), selectors),
        };
        log::trace!("drew level {}: {way:?}", plan.level);
        #[cfg(test)]
        self.ways.push(way);
        Drawn { way, splats, fallback: plan.fallback, is_magnified }
    }
}

/// Brings the mosaic up to date, and draws it with splats or by gathering.
fn draw_mosaic(
    recorder: &mut PassRecorder,
    frame: &FrameInputs,
    mosaic: &mut Mosaic,
    compute: Option<&mut ComputePasses>,
    selectors: Option<&mut (AutoSelector, AutoSelector)>,
) -> (Way, Option<SplatCount>) {
    let gpu = recorder.gpu;
    let (device_board, splats) = compute.map(|compute| (&mut compute.board, &mut compute.splats)).unzip();
    let (drawing, shading) = selectors.map(|(drawing, shading)| (drawing, shading)).unzip();
    // A software adapter shades more slowly than our own code, so it does that only when asked or timed.
    let may_use_device = !gpu.limits.software || frame.plan.draw.is_some() || shading.is_some();
    mosaic.update(recorder, frame, device_board.filter(|_| may_use_device), shading);

    let draw = |wants_splats: bool| match splats.filter(|_| wants_splats) {
        Some(splats) => {
            (Way::Splats(mosaic.shaded_by), Some(splats.draw(recorder, frame, SplatSource::Mosaic(mosaic))))
        }
        None => {
            mosaic.gather(recorder, frame);
            (Way::Gather(mosaic.shaded_by), None)
        }
    };
    match drawing {
        Some(selector) => selector.run(gpu, frame.splat_load(), |choice| draw(choice == PolicyChoice::Preferred)),
        None => draw(frame.plan.draw == Some(Draw::Splats)),
    }
}
