//! Rectangles of cells, or of blocks of cells.

use std::io::Result;

use glam::I64Vec2;

use crate::words::{Reader, Writer};

/// A rectangle from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    pub min: I64Vec2,
    pub max: I64Vec2,
}

impl Region {
    /// A region that is wider than any game, and narrow enough for 32-bit coordinates.
    pub const EVERYWHERE: Region = Region { min: I64Vec2::splat(-(11 << 27)), max: I64Vec2::splat(11 << 27) };

    /// The x and y that stand for the edges of [`Region::EVERYWHERE`] in a file. No game is played so far out.
    const SAVED_EDGE: i64 = 1 << 29;

    pub const NOWHERE: Region = Region { min: I64Vec2::ZERO, max: I64Vec2::ZERO };

    /// The smallest region that holds both points.
    pub fn around(a: I64Vec2, b: I64Vec2) -> Region {
        Region { min: a.min(b), max: a.max(b) + 1 }
    }

    /// The cells of the block at `key`, among blocks of 2^`level` cells a side.
    pub fn block(key: I64Vec2, level: u32) -> Region {
        Region { min: key << level, max: (key + 1) << level }
    }

    /// Converts a region of blocks of 2^`level` cells a side into a region of cells.
    pub fn in_cells(self, level: u32) -> Region {
        Region { min: self.min << level, max: self.max << level }
    }

    pub fn holds(self, other: Region) -> bool {
        other.area() == 0 || self.intersection(other) == other
    }

    pub fn size(self) -> I64Vec2 {
        (self.max - self.min).max(I64Vec2::ZERO)
    }

    pub fn area(self) -> u64 {
        let size = self.size().as_u64vec2();
        size.x.saturating_mul(size.y)
    }

    pub fn contains(self, point: I64Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    pub fn intersection(self, other: Region) -> Region {
        let min = self.min.max(other.min);
        Region { min, max: self.max.min(other.max).max(min) }
    }

    /// The rest of the region without `other`, in four parts of which some may be empty.
    pub fn without(self, other: Region) -> [Region; 4] {
        let min = other.min.clamp(self.min, self.max.max(self.min));
        let hole = Region { min, max: other.max.min(self.max).max(min) };
        let between = Region { min: self.min.with_y(hole.min.y), max: self.max.with_y(hole.max.y) };
        [
            Region { max: self.max.with_y(hole.min.y), ..self },
            Region { min: self.min.with_y(hole.max.y), ..self },
            Region { max: between.max.with_x(hole.min.x), ..between },
            Region { min: between.min.with_x(hole.max.x), ..between },
        ]
    }

    /// The blocks of `width` × `width` cells that this region touches.
    #[inline]
    pub fn in_blocks_of(self, width: i64) -> Region {
        let width = I64Vec2::splat(width);
        let min = self.min.div_euclid(width);
        let max = if self.area() == 0 { min } else { (self.max - 1).div_euclid(width) + 1 };
        Region { min, max }
    }

    pub fn grown(self, margin: i64) -> Region {
        Region { min: self.min - margin, max: self.max + margin }
    }

    /// The region's four corner cells, from the lowest x and y to the highest.
    pub fn corner_cells(self) -> [I64Vec2; 4] {
        let last = self.max - 1;
        [self.min, self.min.with_x(last.x), self.min.with_y(last.y), last]
    }

    #[inline]
    pub fn points(self) -> impl Iterator<Item = I64Vec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| I64Vec2::new(x, y)))
    }

    pub fn save(self, out: &mut Writer) -> Result<()> {
        let edge = I64Vec2::splat(Region::SAVED_EDGE);
        out.point(self.min.clamp(-edge, edge))?;
        out.point(self.max.clamp(-edge, edge))
    }

    pub fn load(from: &mut Reader) -> Result<Region> {
        let widen =
            |own: i64| if own.abs() == Region::SAVED_EDGE { own.signum() * Region::EVERYWHERE.max.x } else { own };
        let mut corner = || from.point(Region::SAVED_EDGE).map(|point| point.map(widen));
        Ok(Region { min: corner()?, max: corner()? })
    }
}
