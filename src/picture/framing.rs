//! What a user may ask of a camera, and its limits.

use glam::{DVec2, I64Vec2, UVec2};

use super::camera::Camera;
use crate::game::InputError;
use crate::game::count::grouped;
use crate::geometry::{Bounds, CellOrder, RING_LIMIT};

/// The most pixels along a picture's edge.
pub const MAX_SIDE: u32 = 100_000;
const MIN_SCALE: f64 = 1e-9;
const MAX_SCALE: f64 = 1e5;

/// A picture whose size and scale are both left open is drawn smaller than one pixel a cell beyond this size.
const LARGEST_DEFAULT: u32 = 8191;

/// A camera as a user asks for it: what is left open is chosen to fit the board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    pub center: Option<DVec2>,
    pub scale: Option<f64>,
    pub size: Option<UVec2>,
}

impl Framing {
    /// This framing, with its gaps filled from another.
    pub fn or(self, other: Framing) -> Framing {
        // At a new size, the picture still shows the cells that the other framing shows.
        let resized =
            self.size.zip(other.camera(CellOrder::default())).map(|(size, camera)| camera.resized(size).scale);
        Framing {
            center: self.center.or(other.center),
            scale: self.scale.or(resized).or(other.scale),
            size: self.size.or(other.size),
        }
    }

    /// The camera, if it does not depend on the pieces.
    pub fn camera(self, cell_order: CellOrder) -> Option<Camera> {
        Some(self.placed(cell_order, self.scale?, self.size?))
    }

    fn placed(self, cell_order: CellOrder, scale: f64, size: UVec2) -> Camera {
        // A bounded board has cell 0 in the picture's lower left corner.
        let usual_center = if cell_order.is_bounded() { size.as_dvec2() / scale / 2.0 - 0.5 } else { DVec2::ZERO };
        Camera { center: self.center.unwrap_or(usual_center), scale, size, lattice: cell_order.lattice() }
    }

    /// The camera for a board whose pieces lie within `bounds`.
    pub fn fit(self, cell_order: CellOrder, bounds: Bounds) -> Result<Camera, InputError> {
        let span = bounds.span_around(self.center.unwrap_or(bounds.middle()));
        let scale = match (self.scale, self.size) {
            (Some(scale), _) => scale,
            (None, Some(size)) => (size.as_dvec2() / span).min_element(),
            (None, None) => (f64::from(LARGEST_DEFAULT) / span.max_element()).min(1.0),
        };
        // The epsilon keeps a rounding error from adding a pixel.
        let needed = (span * scale - 1e-6).ceil().max(DVec2::ONE).as_i64vec2();
        let size = match self.size {
            Some(size) => size,
            None => check_size(needed)?,
        };
        Ok(self.placed(cell_order, scale, size))
    }
}

impl From<Camera> for Framing {
    fn from(camera: Camera) -> Framing {
        Framing { center: Some(camera.center), scale: Some(camera.scale), size: Some(camera.size) }
    }
}

pub fn check_size(size: I64Vec2) -> Result<UVec2, InputError> {
    if size.min_element() < 1 || size.max_element() > MAX_SIDE.into() {
        let limit = grouped(MAX_SIDE.into());
        let why = format!("a picture cannot be {}x{}: the limit is 1 to {limit} pixels a side", size.x, size.y);
        return Err(InputError::new(why));
    }
    Ok(size.as_uvec2())
}

pub fn check_scale(scale: f64) -> Result<f64, InputError> {
    if !(MIN_SCALE..=MAX_SCALE).contains(&scale) {
        return Err(InputError::new(format!(
            "the scale cannot be {scale:?}: the limit is {MIN_SCALE:e} to {MAX_SCALE} pixels per cell"
        )));
    }
    Ok(scale)
}

pub fn check_center(center: DVec2) -> Result<DVec2, InputError> {
    let inside = center.abs().cmple(DVec2::splat(RING_LIMIT as f64)).all();
    if !inside {
        let limit = grouped(RING_LIMIT as u64);
        let why = format!("the center cannot be {:?},{:?}: the limit is {limit} cells in x and y", center.x, center.y);
        return Err(InputError::new(why));
    }
    Ok(center)
}
