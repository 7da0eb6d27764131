//! The square spiral: cell 0 is at (0, 0), cell 1 at (1, 0), and on counterclockwise with y up.
//!
//! The engine finds its places here without a search.

use super::{Place, Side};

pub const SIDES: [Side; 4] = [Side::Right, Side::Top, Side::Left, Side::Bottom];

#[inline(always)]
pub fn place_of(cell: u64) -> Place {
    if cell == 0 {
        return Place::default();
    }
    // Rounding can only make this a ring too far, and it is much faster than `isqrt`.
    let estimate = ((cell as i64 as f64).sqrt() as i64 as u64).div_ceil(2);
    let ring = estimate - u64::from((2 * estimate - 1).pow(2) > cell);
    let within_ring = cell - (2 * ring - 1).pow(2);
    let side = (1..4).filter(|side| within_ring >= 2 * ring * side).count();
    let within_side = within_ring - 2 * ring * side as u64;
    Place { ring: ring as i64, side: SIDES[side], along: within_side as i64 + 1 - ring as i64 }
}

#[inline(always)]
pub fn place_at(x: i64, y: i64) -> Place {
    let ring = x.abs().max(y.abs());
    let (side, along) = match () {
        () if y == -ring && x > -ring => (Side::Bottom, x),
        () if x == ring => (Side::Right, y),
        () if y == ring => (Side::Top, -x),
        () => (Side::Left, -y),
    };
    Place { ring, side, along }
}

/// The (x, y) of a cell. x points right and y points up.
pub fn position(cell: u64) -> (i64, i64) {
    place_of(cell).position().into()
}

/// The number of the cell at (x, y), for coordinates within ±10^9.
#[inline]
pub fn cell_at(x: i64, y: i64) -> u64 {
    // Counts from the ring's top left corner, which is cell (2 × ring)², without a branch to mispredict.
    let diameter = 2 * x.abs().max(y.abs());
    let from_corner = diameter + x - y;
    let beyond_corner = if x + y > 0 { -from_corner } else { from_corner };
    (diameter * diameter + beyond_corner) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{CELL_LIMIT, CellOrder};

    #[test]
    fn the_first_and_last_cells_of_far_rings_are_on_those_rings() {
        let mut rng = fastrand::Rng::with_seed(3);
        for ring in std::iter::repeat_with(|| rng.u64(1..=500_000_000)).take(100_000) {
            let rings = [1, 0]
                .map(|before| CellOrder::Spiral.cells_inside(ring + 1) - before)
                .map(|cell| place_of(cell).ring as u64);
            assert_eq!(rings, [ring, ring + 1]);
        }
        assert_eq!(place_of(CELL_LIMIT - 1).ring, 500_000_000);
    }
}
