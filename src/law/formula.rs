//! What a law says: who holds each cell from its first ring on, and how many pieces come before.

use std::ops::Range;

use glam::I64Vec2;

use super::linear::Linear;
use super::sector::Sector;
use super::segment::{CellWord, Segment, SegmentRow};
use crate::game::{Mechanics, TurnOrder};
use crate::geometry::{CellOrder, PolygonPlace, Side};

/// Where a cell lies in a formula.
#[derive(Clone, Copy)]
pub struct CellLocation<'a> {
    pub side: Side,
    pub band: i64,
    pub segment: &'a Segment,
    /// How many cells lie between the segment's start and this one.
    pub offset: i64,
}

impl CellLocation<'_> {
    pub fn owner(self) -> Option<usize> {
        usize::from(self.segment.word.code_at(self.offset)).checked_sub(1)
    }

    /// The cell's image under `bands` times a vector by which its segment repeats.
    pub fn moved(self, vector: I64Vec2, bands: i64) -> Self {
        let (_, along) = self.side.to_frame(vector.x, vector.y);
        let offset = self.offset + bands * (along - self.segment.start.step);
        CellLocation { band: self.band + bands, offset, ..self }
    }
}

/// One side of the rings, as a formula describes it.
#[derive(Debug, PartialEq, Eq)]
pub struct FormulaSide {
    pub side: Side,
    /// How far each wall moves along the side from band to band. The moves rise from that of the side's start to that
    /// of its end.
    pub moves: Vec<i64>,
    /// The sectors, one between each two walls.
    pub sectors: Vec<Sector>,
    /// The side's row on each ring of a band.
    pub rows: Vec<SegmentRow>,
}

impl FormulaSide {
    /// Builds a side from its rows in band 0, each given as the words and lengths of its segments.
    pub fn new(side: Side, from_ring: i64, moves: Vec<i64>, words: Vec<Vec<(CellWord, i64)>>) -> FormulaSide {
        let row_of = |(ring, words): (i64, Vec<(CellWord, i64)>)| {
            let is_backward = side.cell_order().is_clockwise(ring);
            let mut start = Linear { first: side.span(ring).start, step: moves[0] };
            let mut row = SegmentRow::new();
            for (number, (word, cells)) in words.into_iter().enumerate() {
                let length = Linear { first: cells, step: moves[number.div_ceil(2)] - moves[number / 2] };
                debug_assert_eq!(length.step % word.length(), 0);
                row.push(Segment { start, length, word, earlier: Vec::new(), is_backward });
                start = start + length;
            }
            debug_assert_eq!(start.first, side.span(ring).end);
            row
        };
        let rows: Vec<_> = (from_ring..).zip(words).map(row_of).collect();
        let sectors = (1..rows[0].len()).step_by(2).map(|index| Sector::new(&rows, index)).collect();
        FormulaSide { side, moves, sectors, rows }
    }
}

/// A board from some ring on, proved or not. Band 0 is the first `period` rings, band 1 the next, and so on.
#[derive(Debug, PartialEq, Eq)]
pub struct Formula {
    pub cell_order: CellOrder,
    pub turns: TurnOrder,
    pub from_ring: i64,
    /// The rings in a band, which are a multiple of [`CellOrder::direction_period`].
    pub period: i64,
    /// Each player's pieces on the rings below `from_ring`.
    pub inside: Vec<u64>,
    /// One side for each of [`CellOrder::polygon_sides`].
    pub sides: Vec<FormulaSide>,
    /// Each player's pieces in a whole band.
    pub in_band: Vec<Linear>,
}

impl Formula {
    /// Builds a formula from its sides, and counts the pieces before each of their segments.
    pub fn new(mechanics: &Mechanics, from_ring: i64, inside: Vec<u64>, mut sides: Vec<FormulaSide>) -> Formula {
        let &Mechanics { cell_order, turns, .. } = mechanics;
        let period = sides[0].rows.len() as i64;
        let mut in_band = vec![Linear::default(); inside.len()];
        for index in 0..period {
            let mut segments: Vec<_> = sides.iter_mut().flat_map(|side| &mut side.rows[index as usize]).collect();
            if cell_order.is_clockwise(from_ring + index) {
                segments.reverse();
            }
            for segment in segments {
                segment.earlier = in_band.clone();
                for (player, pieces) in in_band.iter_mut().enumerate() {
                    *pieces = *pieces + segment.pieces(player);
                }
            }
        }
        Formula { cell_order, turns, from_ring, period, inside, sides, in_band }
    }

    pub fn players(&self) -> usize {
        self.inside.len()
    }

    /// The number of the first cell that the formula describes.
    pub fn first_cell(&self) -> u64 {
        self.cell_order.cells_inside(self.from_ring as u64)
    }

    /// How many more cells each band has than the one before.
    pub fn band_growth(&self) -> i64 {
        self.cell_order.ring_growth() * self.period.pow(2)
    }

    pub fn band_of(&self, ring: i64) -> i64 {
        debug_assert!(ring >= self.from_ring);
        (ring - self.from_ring) / self.period
    }

    /// The row of a ring on the side with this index.
    pub fn row(&self, ring: i64, side: usize) -> &SegmentRow {
        &self.sides[side].rows[((ring - self.from_ring) % self.period) as usize]
    }

    /// The segments of a band, in the order in which their cells are numbered.
    pub fn segments_by_cell(&self) -> impl Iterator<Item = &Segment> {
        (self.from_ring..self.from_ring + self.period).flat_map(|ring| {
            let mut segments: Vec<_> = (0..self.sides.len()).flat_map(|side| self.row(ring, side)).collect();
            if self.cell_order.is_clockwise(ring) {
                segments.reverse();
            }
            segments
        })
    }

    /// The (x, y) by which a wall with this move repeats.
    pub fn vector(&self, side: Side, along: i64) -> I64Vec2 {
        side.to_board(self.period, along).into()
    }

    /// Whether a cell repeats by a vector: that of its wall, or of either wall beside its sector.
    #[inline]
    pub fn repeats_by(&self, location: CellLocation, vector: I64Vec2) -> bool {
        let (out, along) = location.side.to_frame(vector.x, vector.y);
        out == self.period && (along == location.segment.start.step || along == location.segment.end().step)
    }

    #[inline]
    pub fn locate(&self, place: PolygonPlace) -> CellLocation<'_> {
        let band = self.band_of(place.ring);
        let row = self.row(place.ring, place.side);
        let segment = &row[row.partition_point(|segment| segment.end().at(band) <= place.along)];
        CellLocation { side: self.sides[place.side].side, band, segment, offset: place.along - segment.start.at(band) }
    }

    /// The location of a cell, which must not come before [`Formula::first_cell`].
    #[inline]
    pub fn locate_cell(&self, cell: u64) -> CellLocation<'_> {
        self.locate(self.cell_order.polygon_place_of(cell))
    }

    /// The location of a point from the formula's first ring on, unless the point is off the board.
    #[inline]
    pub fn locate_point(&self, point: I64Vec2) -> Option<CellLocation<'_>> {
        Some(self.locate(self.cell_order.polygon_place_at(point)?))
    }

    /// The player on a cell, which must not come before [`Formula::first_cell`].
    pub fn owner(&self, cell: u64) -> Option<usize> {
        self.locate_cell(cell).owner()
    }

    /// A player's pieces on all the cells that are numbered before a location.
    #[inline]
    pub fn pieces_before(&self, player: usize, location: CellLocation) -> i64 {
        let CellLocation { band, segment, offset, .. } = location;
        let in_segment = if segment.is_backward {
            segment.pieces(player).at(band) - segment.word.pieces_on(player, offset + 1)
        } else {
            segment.word.pieces_on(player, offset)
        };
        self.inside[player] as i64 + self.in_band[player].sum(0..band) + segment.earlier[player].at(band) + in_segment
    }

    /// A player's pieces below a cell, which must not come before [`Formula::first_cell`].
    pub fn pieces_below(&self, player: usize, cell: u64) -> u64 {
        self.pieces_before(player, self.locate_cell(cell)) as u64
    }

    /// Calls `take` with the `along` and the code of each cell of a row that lies within `alongs`, counterclockwise.
    #[inline]
    pub fn read_row(&self, ring: i64, side: usize, alongs: Range<i64>, mut take: impl FnMut(i64, u8)) {
        let band = self.band_of(ring);
        for segment in self.row(ring, side) {
            let start = segment.start.at(band);
            let part = start.max(alongs.start)..segment.end().at(band).min(alongs.end);
            if part.is_empty() {
                continue;
            }
            let codes = segment.word.codes();
            let mut index = (part.start - start) as usize % codes.len();
            for along in part {
                take(along, codes[index]);
                index = if index + 1 == codes.len() { 0 } else { index + 1 };
            }
        }
    }
}
