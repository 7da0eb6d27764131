//! Rings as polygons, whose sides run counterclockwise on every ring. The Hilbert curve has no such rings.
//!
//! These are the sides that the cells are numbered along, except on the quadrant: its even rings are numbered
//! clockwise, but have the same two sides here as its odd rings.

use std::ops::{Range, RangeInclusive};

use glam::I64Vec2;

use super::{CellOrder, Region, Side};

/// A cell beyond ring 0, by its place on its ring's polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PolygonPlace {
    pub ring: i64,
    /// The side's index in [`CellOrder::polygon_sides`].
    pub side: usize,
    /// The cell's position in its side's frame, as [`Side::to_frame`] gives it.
    pub along: i64,
}

impl CellOrder {
    /// The sides of a ring, counterclockwise.
    #[inline]
    pub fn polygon_sides(self) -> &'static [Side] {
        if self == CellOrder::Quadrant { &self.sides()[2..] } else { self.sides() }
    }

    /// Whether a ring's cells are numbered clockwise.
    #[inline]
    pub fn is_clockwise(self, ring: i64) -> bool {
        self == CellOrder::Quadrant && ring % 2 == 0
    }

    /// The fewest rings after which the direction of the numbering repeats.
    pub fn direction_period(self) -> i64 {
        if self == CellOrder::Quadrant { 2 } else { 1 }
    }

    /// How many more cells each ring has than the one before, from ring 2 on.
    pub fn ring_growth(self) -> i64 {
        (2.0 * self.area()) as i64
    }

    /// The ring of a point on the board. For any vector, this is the most rings that a leap by it can cross.
    #[inline(always)]
    pub fn ring_of(self, point: I64Vec2) -> i64 {
        match self {
            CellOrder::Diamond | CellOrder::Antidiagonal => point.abs().element_sum(),
            _ => self.lattice().steps(point),
        }
    }

    /// The rings that pass through a region of the board, which must not be empty.
    #[inline]
    pub fn rings_through(self, cells: Region) -> RangeInclusive<i64> {
        let nearest = I64Vec2::ZERO.clamp(cells.min, cells.max - 1);
        self.ring_of(nearest)..=cells.corner_cells().map(|corner| self.ring_of(corner)).into_iter().fold(0, i64::max)
    }

    /// The place of a point other than (0, 0), unless the point is off the board.
    #[inline]
    pub fn polygon_place_at(self, point: I64Vec2) -> Option<PolygonPlace> {
        let ring = self.ring_of(point);
        self.polygon_sides().iter().enumerate().find_map(|(index, side)| {
            let (out, along) = side.to_frame(point.x, point.y);
            (out == ring && side.span(ring).contains(&along)).then_some(PolygonPlace { ring, side: index, along })
        })
    }

    /// The place of a cell other than cell 0.
    #[inline]
    pub fn polygon_place_of(self, cell: u64) -> PolygonPlace {
        let place = self.place_of(cell);
        if self != CellOrder::Quadrant {
            return PolygonPlace { ring: place.ring, side: place.side.index(), along: place.along };
        }
        self.polygon_place_at(place.position()).expect("a cell is on its board")
    }

    /// The `along`s of the cells that are numbered before `place`, on one side of its ring.
    pub fn alongs_before(self, place: PolygonPlace, side: usize) -> Range<i64> {
        let span = self.polygon_sides()[side].span(place.ring);
        match (side == place.side, self.is_clockwise(place.ring)) {
            (true, false) => span.start..place.along,
            (true, true) => place.along + 1..span.end,
            (false, is_clockwise) if (side > place.side) == is_clockwise => span,
            (false, _) => span.start..span.start,
        }
    }
}

impl Side {
    /// The side's name as one of a polygon's, such as `upper_left`.
    pub fn name(self) -> &'static str {
        use Side::*;
        match self {
            Right | QuadrantUpward | QuadrantDownward => "right",
            Top | HexTop | QuadrantLeftward | QuadrantRightward => "top",
            Left => "left",
            Bottom | HexBottom => "bottom",
            HexUpperRight | DiamondUpperRight => "upper_right",
            HexUpperLeft | DiamondUpperLeft => "upper_left",
            HexLowerLeft | DiamondLowerLeft => "lower_left",
            HexLowerRight | DiamondLowerRight => "lower_right",
            Antidiagonal | Hilbert => self.cell_order().name(),
        }
    }

    /// The `along`s of the side's cells on a ring, as [`Side::to_frame`] gives them.
    #[inline]
    pub fn span(self, ring: i64) -> Range<i64> {
        let Range { start, end } = self.along_range(ring);
        start + self.shift()..end + self.shift()
    }

    /// The ring and the `along` of each of a region's corner cells, in the side's frame.
    #[inline]
    pub fn corners_in_frame(self, cells: Region) -> [I64Vec2; 4] {
        cells.corner_cells().map(|corner| self.to_frame(corner.x, corner.y).into())
    }

    /// The `along`s at which the side of a ring would cross a region, if it had no ends. The ring must lie between
    /// those of the region's [corners](Side::corners_in_frame). From one corner's ring to the next, both bounds are
    /// linear in the ring.
    #[inline]
    pub fn alongs_within(self, cells: Region, ring: i64) -> Range<i64> {
        let origin = I64Vec2::from(self.to_board(ring, 0));
        let mut alongs = i64::MIN..i64::MAX;
        for axis in (0..2).filter(|&axis| self.ahead()[axis] != 0) {
            let [a, b] = [cells.min, cells.max - 1].map(|corner| (corner - origin)[axis] * self.ahead()[axis]);
            alongs = alongs.start.max(a.min(b))..alongs.end.min(a.max(b) + 1);
        }
        alongs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards() -> impl Iterator<Item = CellOrder> + Clone {
        CellOrder::ALL.into_iter().filter(|&cell_order| cell_order != CellOrder::Hilbert)
    }

    #[test]
    fn a_polygon_has_its_rings_cells_in_their_order_or_in_the_reverse() {
        for (board, ring) in boards().flat_map(|board| (1..9).map(move |ring| (board, ring))) {
            let sides = board.polygon_sides().iter().enumerate();
            let mut places: Vec<_> = sides
                .flat_map(|(index, side)| side.span(ring).map(move |along| PolygonPlace { ring, side: index, along }))
                .collect();
            if board.is_clockwise(ring) {
                places.reverse();
            }
            let [first, end, next_end] = [0, 1, 2].map(|more| board.cells_inside(ring as u64 + more));
            assert_eq!((places.len() as u64, next_end - end), (end - first, end - first + board.ring_growth() as u64));
            for (cell, place) in (first..).zip(places) {
                let point = board.polygon_sides()[place.side].to_board(ring, place.along).into();
                assert_eq!(board.position(cell), point);
                assert_eq!((board.polygon_place_of(cell), board.polygon_place_at(point)), (place, Some(place)));
                let before = (0..board.polygon_sides().len()).flat_map(|side| board.alongs_before(place, side));
                assert_eq!(before.count() as u64, cell - first);
            }
            assert_eq!(board.polygon_place_at(I64Vec2::new(ring, -1)).is_none(), board.is_bounded());
        }
    }

    #[test]
    fn a_region_is_found_on_its_rings_and_along_each_side() {
        let mut rng = fastrand::Rng::with_seed(29);
        for board in boards().cycle().take(500) {
            let lowest = if board.is_bounded() { 0 } else { -9 };
            let [a, b] = [(); 2].map(|()| I64Vec2::new(rng.i64(lowest..9), rng.i64(lowest..9)));
            let cells = Region::around(a, b);
            let rings = || cells.points().map(|point| board.place_at(point).unwrap().ring);
            assert_eq!(board.rings_through(cells), rings().min().unwrap()..=rings().max().unwrap());
            for side in board.polygon_sides() {
                for ring in cells.points().map(|point| side.to_frame(point.x, point.y).0) {
                    let inside = (-40..40).filter(|&along| cells.contains(side.to_board(ring, along).into()));
                    assert!(inside.eq(side.alongs_within(cells, ring)), "{side:?}, {cells:?}");
                }
            }
        }
    }
}
