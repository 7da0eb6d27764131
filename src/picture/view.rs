//! The two ways of laying a board out in a picture.

use std::ops::Range;

use glam::UVec2;

use super::Camera;
use super::unrolled::{UnrolledView, UnrolledZoom};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Flat(Camera),
    Unrolled(UnrolledView),
}

impl From<Camera> for View {
    fn from(camera: Camera) -> View {
        View::Flat(camera)
    }
}

impl View {
    /// The view of a camera. An unrolled view is the whole one, and takes only the camera's size.
    pub fn of(camera: Camera, is_unrolled: bool) -> View {
        if is_unrolled { View::Unrolled(UnrolledZoom::default().view(camera.size)) } else { View::Flat(camera) }
    }

    pub fn size(self) -> UVec2 {
        match self {
            View::Flat(camera) => camera.size,
            View::Unrolled(view) => view.size,
        }
    }

    /// The view for a rectangle of this one's pixels.
    pub fn part(self, corner: UVec2, size: UVec2) -> View {
        match self {
            View::Flat(camera) => View::Flat(camera.part(corner, size)),
            View::Unrolled(view) => View::Unrolled(UnrolledView { corner: view.corner + corner, size, ..view }),
        }
    }

    pub fn rows(self, rows: Range<u32>) -> View {
        self.part(UVec2::new(0, rows.start), self.size().with_y(rows.len() as u32))
    }

    /// The picture cut into bands of `rows` rows, from the top down.
    pub fn bands(self, rows: u32) -> impl Iterator<Item = View> {
        let height = self.size().y;
        (0..height).step_by(rows as usize).map(move |top| self.rows(top..height.min(top + rows)))
    }
}
