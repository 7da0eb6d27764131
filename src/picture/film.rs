//! The counts and cameras of the frames of a film.

use glam::{DVec2, UVec2};

use super::{Camera, Flight, Framing};
use crate::board::Census;
use crate::geometry::{Bounds, CellOrder, HEX_ROW};

/// The number of pieces in a frame, where frames count from 1. The number grows by a constant factor, so the zoom is
/// steady, but by at least one each frame until it reaches `pieces`.
pub fn pieces_in_frame(frame: u32, frames: u32, from: Option<u64>, pieces: u64) -> u64 {
    // With no start given, the first frame has grown by one step already.
    let skipped = u32::from(from.is_some());
    let steps = frame - skipped;
    let start = from.unwrap_or(0);
    let first = start.max(1) as f64;
    let grown = first * (pieces as f64 / first).powf(f64::from(steps) / f64::from(frames - skipped));
    // Rounding keeps a power that should be a round count from falling just short of it.
    let grown_whole = if from.is_some() { grown.round() } else { grown } as u64;
    match steps {
        _ if frame == frames => pieces,
        0 => start,
        _ => grown_whole.max(start + u64::from(steps)).min(pieces),
    }
}

/// A view of the whole board, around `center` if there is one. The scale follows the last cell and not whole rings, so
/// the zoom is smooth.
pub fn camera(census: &Census, center: Option<DVec2>, size: UVec2) -> Camera {
    let cell_order = census.cell_order();
    let span = match cell_order {
        // The curve's cells reach furthest when they are a third more than a whole square.
        CellOrder::Hilbert => DVec2::splat(1.75),
        CellOrder::Hex => DVec2::new(2.0, 2.0 * HEX_ROW),
        CellOrder::Spiral | CellOrder::Diamond => DVec2::splat(2.0),
        CellOrder::Quadrant | CellOrder::Antidiagonal => DVec2::ONE,
    } * radius(cell_order, census.furthest());
    let span = span * 1.02 + 4.0;
    let Some(center) = center else { return framed(cell_order, (size.as_dvec2() / span).min_element(), size) };
    let min = if cell_order.is_bounded() { DVec2::splat(-0.5) } else { -span / 2.0 };
    Camera::fitting(Bounds { lattice: cell_order.lattice(), min, max: min + span }, center, size)
}

/// A view that the settled board covers, with a zoom as smooth as that of [`camera`].
pub fn filling_camera(census: &Census, size: UVec2) -> Camera {
    let cell_order = census.cell_order();
    let span = match cell_order {
        CellOrder::Spiral => 2.0,
        CellOrder::Hex => 2.0 / (1.0 + 0.5 / HEX_ROW),
        CellOrder::Diamond | CellOrder::Quadrant => 1.0,
        CellOrder::Antidiagonal | CellOrder::Hilbert => 0.5,
    } * radius(cell_order, census.settled());
    framed(cell_order, f64::from(size.max_element()) / (span - 2.0).max(3.0), size)
}

/// The scale at which a zoom ends if no view is chosen for it: a few pieces fill the picture.
pub fn close_up_scale(size: UVec2) -> f64 {
    const CELLS_ACROSS: f64 = 5.0;
    f64::from(size.min_element()) / CELLS_ACROSS
}

/// The camera of a zoom in a frame, where frames count from 1. The flight gathers speed, and slows down to land.
/// The camera never leaves the rectangle that holds the views of both `ends`, so it stays on a board that they are on.
pub fn zooming_camera(ends: [Camera; 2], frame: u32, frames: u32) -> Camera {
    /// The share of the time that each change of speed takes. In between, the pace is even.
    const RAMP: f64 = 0.2;
    if frame == 1 || frame == frames {
        return ends[usize::from(frame == frames)];
    }
    let time = f64::from(frame - 1) / f64::from(frames - 1);
    let way_from_rest = |time: f64| {
        let way = if time < RAMP { time * time / (2.0 * RAMP) } else { time - RAMP / 2.0 };
        way / (1.0 - RAMP)
    };
    let way = if time < 0.5 { way_from_rest(time) } else { 1.0 - way_from_rest(1.0 - time) };
    let [start, goal] = ends.map(|end| end.bounds());
    let both = Bounds { min: start.min.min(goal.min), max: start.max.max(goal.max), ..start };
    Flight::between(ends[0], ends[1]).at(way).within(both)
}

fn radius(cell_order: CellOrder, cells: u64) -> f64 {
    (cells as f64 / cell_order.area()).sqrt()
}

fn framed(cell_order: CellOrder, scale: f64, size: UVec2) -> Camera {
    Framing { center: None, scale: Some(scale), size: Some(size) }.camera(cell_order).expect("nothing is left to fit")
}
