//! What a law says: who holds each cell from its first ring on, and how many pieces come before.

use std::ops::Range;

use glam::I64Vec2;

use super::linear::Linear;
use super::sector::Sector;
use super::word::Word;
use crate::geometry::spiral::{SIDES, place_of};
use crate::geometry::{Place, Side};

/// The part of one side of one ring that belongs to a wall or to a sector, as it is in each band.
#[derive(Debug)]
pub struct Stretch {
    /// The `along` of its first cell.
    pub start: Linear,
    /// A wall's does not grow. A sector's grows by a whole number of words.
    pub length: Linear,
    pub word: Word,
    /// By player: the pieces of its band that come before it.
    earlier: Vec<Linear>,
}

impl Stretch {
    pub fn end(&self) -> Linear {
        self.start + self.length
    }

    pub fn pieces(&self, player: usize) -> Linear {
        let [first, step] = [self.length.first, self.length.step].map(|cells| self.word.pieces_on(player, cells));
        Linear { first, step }
    }
}

/// One side of one ring: a wall, a sector, a wall and so on, with a wall at each corner.
pub type Row = Vec<Stretch>;

/// Where a cell lies in a formula.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub side: Side,
    pub band: i64,
    pub stretch: &'a Stretch,
    /// The cells of that stretch before it.
    pub offset: i64,
}

impl Spot<'_> {
    pub fn owner(self) -> Option<usize> {
        usize::from(self.stretch.word.code_at(self.offset)).checked_sub(1)
    }

    /// Its image under a multiple of a vector by which its stretch repeats.
    pub fn moved(self, vector: I64Vec2, bands: i64) -> Self {
        let (_, along) = self.side.to_frame(vector.x, vector.y);
        Spot { band: self.band + bands, offset: self.offset + bands * (along - self.stretch.start.step), ..self }
    }
}

/// A board from some ring on, proved or not. Band 0 is the first `period` rings, band 1 the next, and so on.
#[derive(Debug)]
pub struct Formula {
    pub from_ring: i64,
    pub period: i64,
    /// By player: the pieces on the rings below `from_ring`.
    pub inside: Vec<u64>,
    /// By side: how far each wall moves along it from band to band. They rise from −`period` to `period`.
    pub moves: [Vec<i64>; 4],
    /// By side: one between each two walls.
    pub sectors: [Vec<Sector>; 4],
    /// Those of a band, in the order of their cells.
    pub rows: Vec<Row>,
    /// By player: the pieces of a whole band.
    pub in_band: Vec<Linear>,
}

impl Formula {
    /// Each of band 0's rows is given as the words and lengths of its stretches.
    pub fn new(from_ring: i64, inside: Vec<u64>, moves: [Vec<i64>; 4], words: Vec<Vec<(Word, i64)>>) -> Formula {
        let period = words.len() as i64 / 4;
        let mut in_band = vec![Linear::default(); inside.len()];
        let mut rows = Vec::new();
        for (index, words) in words.into_iter().enumerate() {
            let ring = from_ring + index as i64 / 4;
            let moves = &moves[index % 4];
            let mut start = Linear { first: 1 - ring, step: -period };
            let mut row = Row::new();
            for (number, (word, cells)) in words.into_iter().enumerate() {
                let length = Linear { first: cells, step: moves[number.div_ceil(2)] - moves[number / 2] };
                debug_assert_eq!(length.step % word.length(), 0);
                let stretch = Stretch { start, length, word, earlier: in_band.clone() };
                for (player, pieces) in in_band.iter_mut().enumerate() {
                    *pieces = *pieces + stretch.pieces(player);
                }
                start = stretch.end();
                row.push(stretch);
            }
            debug_assert_eq!(start, Linear { first: ring + 1, step: period });
            rows.push(row);
        }
        let sectors = SIDES.map(|side| Sector::all_on(&rows.iter().skip(side as usize).step_by(4).collect::<Vec<_>>()));
        Formula { from_ring, period, inside, moves, sectors, rows, in_band }
    }

    pub fn players(&self) -> usize {
        self.inside.len()
    }

    /// The number of the first cell that it speaks of.
    pub fn first_cell(&self) -> u64 {
        (2 * self.from_ring - 1).pow(2) as u64
    }

    pub fn band_of(&self, ring: i64) -> i64 {
        debug_assert!(ring >= self.from_ring);
        (ring - self.from_ring) / self.period
    }

    pub fn row(&self, ring: i64, side: Side) -> &Row {
        &self.rows[((ring - self.from_ring) % self.period) as usize * 4 + side as usize]
    }

    /// One for each ring of a band.
    pub fn rows_on(&self, side: Side) -> impl Iterator<Item = &Row> {
        self.rows.iter().skip(side as usize).step_by(4)
    }

    /// The (x, y) by which a wall with this move repeats.
    pub fn vector(&self, side: Side, along: i64) -> I64Vec2 {
        side.to_board(self.period, along).into()
    }

    /// Whether a vector is that of the wall that a spot lies in, or of one beside its sector.
    #[inline]
    pub fn repeats_by(&self, spot: Spot, vector: I64Vec2) -> bool {
        let (out, along) = spot.side.to_frame(vector.x, vector.y);
        out == self.period && (along == spot.stretch.start.step || along == spot.stretch.end().step)
    }

    #[inline]
    pub fn spot(&self, place: Place) -> Spot<'_> {
        let band = self.band_of(place.ring);
        let row = self.row(place.ring, place.side);
        let stretch = &row[row.partition_point(|stretch| stretch.end().at(band) <= place.along)];
        Spot { side: place.side, band, stretch, offset: place.along - stretch.start.at(band) }
    }

    /// A player's pieces on all the cells before a spot.
    #[inline]
    pub fn pieces_before(&self, player: usize, spot: Spot) -> u64 {
        let Spot { band, stretch, offset, .. } = spot;
        let in_own_band = stretch.earlier[player].at(band) + stretch.word.pieces_on(player, offset);
        self.inside[player] + (self.in_band[player].sum(0..band) + in_own_band) as u64
    }

    /// The same for a cell, from the first on.
    pub fn pieces_below(&self, player: usize, cell: u64) -> u64 {
        self.pieces_before(player, self.spot(place_of(cell)))
    }

    /// Calls `take` with the `along` and the code of each cell of a row that lies within `alongs`.
    #[inline]
    pub fn read_row(&self, ring: i64, side: Side, alongs: Range<i64>, mut take: impl FnMut(i64, u8)) {
        let band = self.band_of(ring);
        for stretch in self.row(ring, side) {
            let start = stretch.start.at(band);
            let part = start.max(alongs.start)..stretch.end().at(band).min(alongs.end);
            if part.is_empty() {
                continue;
            }
            let codes = stretch.word.codes();
            let mut index = (part.start - start) as usize % codes.len();
            for along in part {
                take(along, codes[index]);
                index = if index + 1 == codes.len() { 0 } else { index + 1 };
            }
        }
    }
}
