//! What a law says: who holds each cell from its first ring on, and how many pieces come before.

use std::ops::Range;

use glam::I64Vec2;

use super::linear::Linear;
use super::sector::Sector;
use super::segment::{CellWord, Segment, SegmentRow};
use crate::geometry::spiral::{SIDES, place_of};
use crate::geometry::{Place, Side};

/// Where a cell lies in a formula.
#[derive(Clone, Copy)]
pub struct CellLocation<'a> {
    pub side: Side,
    pub band: i64,
    pub segment: &'a Segment,
    /// How many cells of the segment come before this one.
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

/// A board from some ring on, proved or not. Band 0 is the first `period` rings, band 1 the next, and so on.
#[derive(Debug, PartialEq, Eq)]
pub struct Formula {
    pub from_ring: i64,
    pub period: i64,
    /// Each player's pieces on the rings below `from_ring`.
    pub inside: Vec<u64>,
    /// How far each wall of each side moves along it from band to band, rising from −`period` to `period`.
    pub moves: [Vec<i64>; 4],
    /// The sectors of each side, one between each two walls.
    pub sectors: [Vec<Sector>; 4],
    /// The rows of a band, in the order of their cells.
    pub rows: Vec<SegmentRow>,
    /// Each player's pieces in a whole band.
    pub in_band: Vec<Linear>,
}

impl Formula {
    /// Builds a formula from band 0's rows, each given as the words and lengths of its segments.
    pub fn new(from_ring: i64, inside: Vec<u64>, moves: [Vec<i64>; 4], words: Vec<Vec<(CellWord, i64)>>) -> Formula {
        let period = words.len() as i64 / 4;
        let mut in_band = vec![Linear::default(); inside.len()];
        let mut rows = Vec::new();
        for (index, words) in words.into_iter().enumerate() {
            let ring = from_ring + index as i64 / 4;
            let moves = &moves[index % 4];
            let mut start = Linear { first: 1 - ring, step: -period };
            let mut row = SegmentRow::new();
            for (number, (word, cells)) in words.into_iter().enumerate() {
                let length = Linear { first: cells, step: moves[number.div_ceil(2)] - moves[number / 2] };
                debug_assert_eq!(length.step % word.length(), 0);
                let segment = Segment { start, length, word, earlier: in_band.clone() };
                for (player, pieces) in in_band.iter_mut().enumerate() {
                    *pieces = *pieces + segment.pieces(player);
                }
                start = segment.end();
                row.push(segment);
            }
            debug_assert_eq!(start, Linear { first: ring + 1, step: period });
            rows.push(row);
        }
        let sectors = SIDES.map(|side| {
            let rows: Vec<_> = rows.iter().skip(side as usize).step_by(4).collect();
            (1..rows[0].len()).step_by(2).map(|index| Sector::new(&rows, index)).collect()
        });
        Formula { from_ring, period, inside, moves, sectors, rows, in_band }
    }

    pub fn players(&self) -> usize {
        self.inside.len()
    }

    /// The number of the first cell that the formula describes.
    pub fn first_cell(&self) -> u64 {
        (2 * self.from_ring - 1).pow(2) as u64
    }

    pub fn band_of(&self, ring: i64) -> i64 {
        debug_assert!(ring >= self.from_ring);
        (ring - self.from_ring) / self.period
    }

    pub fn row(&self, ring: i64, side: Side) -> &SegmentRow {
        &self.rows[((ring - self.from_ring) % self.period) as usize * 4 + side as usize]
    }

    /// The rows of one side, one for each ring of a band.
    pub fn rows_on(&self, side: Side) -> impl Iterator<Item = &SegmentRow> {
        self.rows.iter().skip(side as usize).step_by(4)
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
    pub fn locate(&self, place: Place) -> CellLocation<'_> {
        let band = self.band_of(place.ring);
        let row = self.row(place.ring, place.side);
        let segment = &row[row.partition_point(|segment| segment.end().at(band) <= place.along)];
        CellLocation { side: place.side, band, segment, offset: place.along - segment.start.at(band) }
    }

    /// A player's pieces on all the cells before a location.
    #[inline]
    fn pieces_before(&self, player: usize, location: CellLocation) -> u64 {
        let CellLocation { band, segment, offset, .. } = location;
        let in_own_band = segment.earlier[player].at(band) + segment.word.pieces_on(player, offset);
        self.inside[player] + (self.in_band[player].sum(0..band) + in_own_band) as u64
    }

    /// The turn, counted from 0, on which a player's search looks at a location.
    #[inline]
    pub fn time(&self, player: usize, location: CellLocation) -> i64 {
        self.pieces_before(player, location) as i64 * self.players() as i64 + player as i64
    }

    /// A player's pieces below a cell, which must not come before [`Formula::first_cell`].
    pub fn pieces_below(&self, player: usize, cell: u64) -> u64 {
        self.pieces_before(player, self.locate(place_of(cell)))
    }

    /// Calls `take` with the `along` and the code of each cell of a row that lies within `alongs`.
    #[inline]
    pub fn read_row(&self, ring: i64, side: Side, alongs: Range<i64>, mut take: impl FnMut(i64, u8)) {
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
