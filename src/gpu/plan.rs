//! Decides a whole frame before any of it is drawn. A plan is plain data, and making one needs no device.

use super::limits::DeviceLimits;
use super::mosaic_plan::{HeldMosaics, MosaicPlanner, MosaicUpdate, ShadedBy};
use super::splat_plan::{ListContents, SplatPlan};
use super::tile_cache::fits;
use crate::board::Board;
use crate::game::count::short;
use crate::geometry::Region;
use crate::picture::figures::figure_strength;
use crate::picture::mosaic::{ShadeParams, TexelFormat};
use crate::picture::{Camera, Draw, Palette, Style};

/// The coarsest level. One of its blocks reaches from the center to the edge of the largest board.
const TOP_LEVEL: u32 = 29;
const NO_COMPUTE: &str = "this adapter has no compute shaders";

/// What a frame is to show, and on what kind of device.
#[derive(Clone, Copy)]
pub struct FrameRequest<'a> {
    pub board: &'a Board,
    pub camera: Camera,
    pub palette: &'a Palette,
    pub style: Style,
    pub limits: DeviceLimits,
    /// The most splats that Auto may draw in a moving view. It is None for a single picture, which Auto gathers.
    pub splat_limit: Option<u64>,
}

impl FrameRequest<'_> {
    /// The cells that are both in view and within the board's extent.
    pub fn cells(&self) -> Region {
        self.camera.cells().intersection(self.board.census().extent())
    }

    /// The blocks of a level that the frame shows.
    pub fn blocks(&self, level: u32) -> Region {
        self.cells().in_blocks_of(1 << level)
    }

    pub fn pixels_per_block(&self, level: u32) -> f64 {
        self.camera.scale * f64::from(1 << level)
    }

    pub fn max_splats(&self, blocks: Region) -> u64 {
        blocks.area().min(self.board.census().pieces())
    }

    /// The finest level whose blocks are wider than half a pixel, and fit a mosaic.
    pub fn adaptive_level(&self) -> u32 {
        const SMALL_PICTURE: u32 = 128;
        let size = self.camera.size;
        // Bold blocks must be large enough to see, and a small picture can afford finer ones.
        let smallest_block = if self.style.bold || self.style.coarse {
            1.0
        } else if size.max_element() <= SMALL_PICTURE {
            0.25
        } else {
            0.5
        };
        let suits = |&level: &u32| {
            self.pixels_per_block(level) > smallest_block && self.limits.holds_mosaic(self.blocks(level), size)
        };
        (0..TOP_LEVEL).find(suits).unwrap_or(TOP_LEVEL)
    }

    pub fn shade_params(&self, level: u32) -> ShadeParams {
        let has_figures = self.style.figures && level == 0 && figure_strength(self.camera.scale) > 0.0;
        let format = match self.palette.is_vivid_at(self.camera.scale) {
            _ if has_figures => TexelFormat::CellCode,
            true => TexelFormat::Vivid,
            false => TexelFormat::Mixed,
        };
        ShadeParams { level, format, bold: self.style.bold, palette: self.palette.clone() }
    }
}

/// How a frame is drawn. The ways give one picture, so only this tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// No tile is in view.
    Cleared,
    Splats(ShadedBy),
    EveryPiece,
    Gather(ShadedBy),
}

pub struct Plan {
    pub way: Way,
    /// The level and the colors of the blocks that are drawn.
    pub params: ShadeParams,
    /// The updates of the mosaics, in their order. The last is of the mosaic that is drawn.
    pub updates: Vec<MosaicUpdate>,
    /// The lists and passes of splats, if the way has any.
    pub splats: Option<SplatPlan>,
    /// Whether the frame draws another mosaic while the right one is being shaded.
    pub is_provisional: bool,
    /// Why the way that was asked for is not used.
    pub fallback: Option<String>,
}

impl Plan {
    /// Plans a frame, given what earlier frames have left on the device.
    pub fn new(request: &FrameRequest, mosaics: &HeldMosaics, lists: Option<&ListContents>) -> Plan {
        let instead = match request.style.draw {
            Some(Draw::EveryPiece) => "Drawing blocks, not every piece",
            _ => "Gathering, not splatting",
        };
        let obstacle = obstacle(request.board, request.camera, request.style, &request.limits);
        let fallback = obstacle.map(|why| format!("{instead}: {why}"));
        let draw = if fallback.is_some() { Some(Draw::Gather) } else { request.style.draw };
        let level = if draw == Some(Draw::EveryPiece) { 0 } else { request.adaptive_level() };
        let params = request.shade_params(level);
        let blank = Plan { way: Way::Cleared, params, updates: vec![], splats: None, is_provisional: false, fallback };
        if request.board.is_blank(request.cells()) {
            return blank;
        }
        if draw == Some(Draw::EveryPiece) {
            let splats = Some(SplatPlan::new(request, &blank.params, None, lists));
            return Plan { way: Way::EveryPiece, splats, ..blank };
        }

        let updates = MosaicPlanner { request, held: mosaics }.updates(&blank.params);
        let drawn = &updates[updates.len() - 1].contents;
        let is_provisional = updates.len() > 1 || drawn.params != blank.params;
        let splat_count = request.max_splats(request.blocks(drawn.params.level));
        let affords_splats = request.limits.compute && request.splat_limit.is_some_and(|limit| splat_count <= limit);
        let (way, splats) = if draw.map_or(affords_splats, |draw| draw == Draw::Splats) {
            (Way::Splats(drawn.shaded_by), Some(SplatPlan::new(request, &drawn.params, Some(drawn.shaded), lists)))
        } else {
            (Way::Gather(drawn.shaded_by), None)
        };
        Plan { way, params: drawn.params.clone(), updates, splats, is_provisional, ..blank }
    }
}

/// Why a view cannot be drawn in the way that `style` asks for, if it cannot.
pub fn obstacle(board: &Board, camera: Camera, style: Style, limits: &DeviceLimits) -> Option<String> {
    match style.draw? {
        Draw::EveryPiece => every_piece_obstacle(board, camera, limits),
        Draw::Splats if !limits.compute => Some(NO_COMPUTE.into()),
        _ => None,
    }
}

fn every_piece_obstacle(board: &Board, camera: Camera, limits: &DeviceLimits) -> Option<String> {
    let cells = camera.cells().intersection(board.census().extent());
    // Sums in half floats drift once a pixel holds more pieces than this; full floats keep far more.
    let pieces_per_pixel = if limits.float32_blending { 100_000.0 } else { 16.0 };
    let why = if board.census().pieces().min(cells.area()) > limits.every_piece() {
        format!("more than {} pieces are in view", short(limits.every_piece() as f64))
    } else if !limits.compute {
        NO_COMPUTE.into()
    } else if !fits(limits, board, cells) {
        "the tiles in view do not fit in the GPU's memory".into()
    } else if camera.scale * camera.scale * pieces_per_pixel < 1.0 {
        format!("this adapter cannot add up more than {} pieces in a pixel", short(pieces_per_pixel))
    } else {
        return None;
    };
    Some(why)
}
