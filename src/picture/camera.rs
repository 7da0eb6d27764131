//! Which cells a picture shows.

use std::ops::Range;

use glam::{DVec2, I64Vec2, UVec2};

use crate::geometry::{Bounds, Lattice, Region};

/// Maps pixels, counted from the top left, to points on the board. Points are in cells, with each cell's middle at
/// whole numbers and y up. `f64` resolves a ten-millionth of a cell at the limit of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub center: DVec2,
    /// The distance in pixels between neighboring cells.
    pub scale: f64,
    pub size: UVec2,
    pub lattice: Lattice,
}

const FLIP_Y: DVec2 = DVec2::new(1.0, -1.0);

impl Camera {
    /// The closest view from `center` that shows all of `bounds`.
    pub fn fitting(bounds: Bounds, center: DVec2, size: UVec2) -> Camera {
        let scale = (size.as_dvec2() / bounds.span_around(center)).min_element();
        Camera { center, scale, size, lattice: bounds.lattice }
    }

    /// The closest view that shows all of `bounds`.
    pub fn showing(bounds: Bounds, size: UVec2) -> Camera {
        Camera::fitting(bounds, bounds.middle(), size)
    }

    pub fn point_at(&self, pixel: DVec2) -> DVec2 {
        self.center + self.lattice.undrawn((pixel - self.size.as_dvec2() / 2.0) * FLIP_Y / self.scale)
    }

    pub fn pixel_of(&self, point: DVec2) -> DVec2 {
        self.lattice.drawn(point - self.center) * self.scale * FLIP_Y + self.size.as_dvec2() / 2.0
    }

    /// Whether a point of the board is inside the picture.
    pub fn shows(&self, point: DVec2) -> bool {
        let pixel = self.pixel_of(point);
        pixel.cmpge(DVec2::ZERO).all() && pixel.cmple(self.size.as_dvec2()).all()
    }

    pub fn cell_at(&self, pixel: DVec2) -> I64Vec2 {
        self.lattice.cell_at(self.point_at(pixel))
    }

    /// A region with all the cells that the picture touches. On hexagons the region has many more.
    pub fn cells(&self) -> Region {
        let half = self.size.as_dvec2() / self.scale / 2.0;
        let half = match self.lattice {
            Lattice::Square => half,
            Lattice::Hex => self.lattice.undrawn(half * FLIP_Y).abs() + 0.25,
        };
        let low = (self.center + 0.5 - half).floor();
        let high = (self.center + 0.5 + half).ceil();
        Region { min: low.as_i64vec2(), max: high.as_i64vec2() }.intersection(Region::EVERYWHERE)
    }

    /// The cells that the picture touches, and those within about `margin` cells of them.
    pub fn visible_cells(&self, margin: i64) -> impl Iterator<Item = I64Vec2> + use<> {
        let camera = *self;
        let half = self.size.as_dvec2() / self.scale / 2.0 + self.lattice.half_cell() + margin as f64 - 1e-6;
        let is_near =
            move |cell: &I64Vec2| camera.lattice.drawn(cell.as_dvec2() - camera.center).abs().cmplt(half).all();
        self.cells().grown(2 * margin).points().filter(is_near)
    }

    /// The smallest rectangle of the picture's pixels, perhaps empty, that holds some blocks of 2^`level` cells a side.
    pub fn pixels_over(&self, blocks: Region, level: u32) -> Region {
        // Hexagons, and the bricks that stand for their blocks, stick out of a block's rhombus.
        let cells = blocks.grown((self.lattice == Lattice::Hex).into()).in_cells(level);
        let [a, b] = [cells.min, cells.max].map(|corner| self.pixel_of(corner.as_dvec2() - 0.5));
        let size = self.size.as_dvec2();
        let [min, max] = [a.min(b).floor(), a.max(b).ceil()].map(|pixel| pixel.clamp(DVec2::ZERO, size).as_i64vec2());
        Region { min, max }
    }

    /// The camera for a rectangle of this one's pixels.
    pub fn part(&self, corner: UVec2, size: UVec2) -> Camera {
        Camera { center: self.point_at(corner.as_dvec2() + size.as_dvec2() / 2.0), size, ..*self }
    }

    /// The camera for some whole rows of this one's picture.
    pub fn rows(&self, rows: Range<u32>) -> Camera {
        self.part(UVec2::new(0, rows.start), self.size.with_y(rows.len() as u32))
    }

    /// The rectangle that the picture shows.
    pub fn bounds(&self) -> Bounds {
        let (center, half) = (self.lattice.drawn(self.center), self.size.as_dvec2() / self.scale / 2.0);
        Bounds { lattice: self.lattice, min: center - half, max: center + half }
    }

    /// The nearest camera that shows nothing but `bounds`.
    pub fn within(&self, bounds: Bounds) -> Camera {
        let size = self.size.as_dvec2();
        let scale = self.scale.max((size / bounds.size()).max_element());
        let half = size / scale / 2.0;
        let center = self.lattice.drawn(self.center).min(bounds.max - half).max(bounds.min + half);
        Camera { center: self.lattice.undrawn(center), scale, ..*self }
    }

    /// The camera that shows at least what this one does in a picture of another size.
    pub fn resized(&self, size: UVec2) -> Camera {
        let growth = (size.as_dvec2() / self.size.as_dvec2()).min_element();
        Camera { scale: self.scale * growth, size, ..*self }
    }
}
