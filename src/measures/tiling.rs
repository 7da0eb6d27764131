//! A lattice of periods, as the rectangle of cells that it repeats.

use glam::{I64Vec2, IVec2};

use crate::geometry::Region;

/// A lattice that repeats after `width` cells along x, and after `height` rows when it is moved by `shear`.
/// Each lattice has exactly one such form.
#[derive(Clone, Copy)]
pub struct Tiling {
    width: i64,
    height: i64,
    shear: i64,
}

impl Tiling {
    /// The tiling of the lattice that two periods span.
    pub fn of_periods(periods: [IVec2; 2]) -> Tiling {
        let [mut flat, mut steep] = periods.map(I64Vec2::from);
        while flat.y != 0 {
            steep -= flat * (steep.y / flat.y);
            std::mem::swap(&mut flat, &mut steep);
        }
        let width = flat.x.abs();
        let upward = steep * steep.y.signum();
        Tiling { width, height: upward.y, shear: upward.x.rem_euclid(width) }
    }

    pub fn rectangle(self) -> Region {
        Region { min: I64Vec2::ZERO, max: I64Vec2::new(self.width, self.height) }
    }

    /// Which of the rectangle's cells a cell repeats, counted row by row from the bottom.
    pub fn index_of(self, cell: I64Vec2) -> usize {
        let x = cell.x - cell.y.div_euclid(self.height) * self.shear;
        (cell.y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize
    }

    /// The indices of a cell and of those to its right, without end.
    pub fn indices_from(self, cell: I64Vec2) -> impl Iterator<Item = usize> {
        let first = self.index_of(cell);
        let row_start = first - first % self.width as usize;
        let row = row_start..row_start + self.width as usize;
        (first..row.end).chain(row.cycle())
    }

    /// The shift of the rectangle's codes that comes first in alphabetical order.
    pub fn least_shift(self, codes: &[u8]) -> Vec<u8> {
        let shifted = |shift: I64Vec2| self.rectangle().points().map(move |cell| codes[self.index_of(cell + shift)]);
        let least = self.rectangle().points().min_by(|&a, &b| shifted(a).cmp(shifted(b)));
        shifted(least.expect("a rectangle has a cell")).collect()
    }
}
