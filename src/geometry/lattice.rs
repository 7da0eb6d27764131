//! Squares and hexagons: their symmetries, and where a point of the board is drawn.
//!
//! Hexagons have axial coordinates, and stand on a corner. Drawn, the centers of two neighbors are 1 apart.

use glam::{DVec2, I64Vec2};

/// The distance from one row of hexagons to the next: √3 / 2. `look.wgsl` has the same constant.
pub const HEX_ROW: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    #[default]
    Square,
    Hex,
}

impl Lattice {
    /// How many steps from cell to touching cell make up a vector.
    #[inline(always)]
    pub fn steps(self, vector: I64Vec2) -> i64 {
        let in_x_and_y = vector.abs().max_element();
        if self == Lattice::Hex { in_x_and_y.max(vector.element_sum().abs()) } else { in_x_and_y }
    }

    /// A vector's eight or twelve rotations and reflections, starting with the vector itself. Some may be equal.
    pub fn images(self, vector: I64Vec2) -> Vec<I64Vec2> {
        let I64Vec2 { x, y } = vector;
        let z = -x - y;
        let half: &[_] = match self {
            Lattice::Square => &[(x, y), (x, -y), (y, x), (y, -x)],
            Lattice::Hex => &[(x, y), (y, z), (z, x), (y, x), (z, y), (x, z)],
        };
        half.iter().map(|&image| I64Vec2::from(image)).flat_map(|image| [image, -image]).collect()
    }

    /// Converts board coordinates to drawing coordinates, which on hexagons is a shear.
    #[inline]
    pub fn drawn(self, point: DVec2) -> DVec2 {
        if self == Lattice::Hex { DVec2::new(point.x + point.y / 2.0, point.y * HEX_ROW) } else { point }
    }

    /// The inverse of [`Lattice::drawn`].
    #[inline]
    pub fn undrawn(self, drawn: DVec2) -> DVec2 {
        if self == Lattice::Square {
            return drawn;
        }
        let y = drawn.y / HEX_ROW;
        DVec2::new(drawn.x - y / 2.0, y)
    }

    /// The angle at which a vector is drawn, counterclockwise from the x axis, to a tenth of a degree and below 360.
    pub fn degrees(self, vector: I64Vec2) -> f64 {
        let tenths = (self.drawn(vector.as_dvec2()).to_angle().to_degrees() * 10.0).round() as i64;
        tenths.rem_euclid(3600) as f64 / 10.0
    }

    /// The cell that a point of the board lies in. `look.wgsl` has the same function.
    pub fn cell_at(self, point: DVec2) -> I64Vec2 {
        let rounded = (point + 0.5).floor();
        if self == Lattice::Square {
            return rounded.as_i64vec2();
        }
        // The rest lies in a rhombus, whose two sharp corners belong to four neighbors.
        let rest = point - rounded;
        let towards = 2.0 * rest + DVec2::new(rest.y, rest.x);
        let step = if towards.x.abs() > towards.y.abs() { towards.with_y(0.0) } else { towards.with_x(0.0) };
        (rounded + step.trunc()).as_i64vec2()
    }

    /// Half the width and the height of a drawn cell.
    pub fn half_cell(self) -> DVec2 {
        DVec2::new(0.5, if self == Lattice::Hex { HEX_ROW * 2.0 / 3.0 } else { 0.5 })
    }

    /// The corners of cell 0 as they are drawn, in order.
    pub fn corners(self) -> Vec<DVec2> {
        let third = HEX_ROW / 3.0;
        let half: &[_] = match self {
            Lattice::Square => &[(0.5, -0.5), (0.5, 0.5)],
            Lattice::Hex => &[(0.5, -third), (0.5, third), (0.0, 2.0 * third)],
        };
        [1.0, -1.0].into_iter().flat_map(|sign| half.iter().map(move |&corner| DVec2::from(corner) * sign)).collect()
    }
}
