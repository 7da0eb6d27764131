//! The board growing while the camera zooms out.

use glam::{DVec2, UVec2};

use super::Camera;
use crate::board::Census;
use crate::engine::Tally;

/// The pieces on the board in a frame, counted from 1. They grow by a constant factor, so the zoom is
/// steady, but by at least one each frame for as long as there are any left.
pub fn pieces_in_frame(frame: u32, frames: u32, pieces: u64) -> u64 {
    let grown = (pieces as f64).powf(f64::from(frame) / f64::from(frames));
    if frame == frames { pieces } else { (grown as u64).max(frame.into()).min(pieces) }
}

/// A view of the whole board. It goes by the last cell, not by whole rings, so that it does not jerk.
pub fn camera(census: &Census, size: UVec2) -> Camera {
    let cells = Tally::furthest(census.tallies());
    let span = (cells as f64).sqrt() * 1.02 + 4.0;
    Camera { center: DVec2::ZERO, scale: f64::from(size.min_element()) / span, size }
}
