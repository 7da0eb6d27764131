//! The lattice between two walls.

use num_integer::Integer;

use super::linear::Linear;
use super::segment::SegmentRow;

#[derive(Debug, PartialEq, Eq)]
pub struct Sector {
    /// The `along`s from `start` up to `end` belong to the sector in every row of a band.
    pub start: Linear,
    pub end: Linear,
    /// The fewest cells after which the sector repeats along its side.
    pub length: i64,
    /// The fewest rings after which the sector repeats, when it is moved by `shear` cells along its side.
    pub rings: i64,
    pub shear: i64,
}

impl Sector {
    /// The sector that is segment number `index` of one side's rows in a band.
    pub fn new(rows: &[SegmentRow], index: usize) -> Sector {
        let mut start = rows[0][index].start;
        let mut end = rows[0][index].end();
        let mut length = 1;
        for segment in rows.iter().map(|row| &row[index]) {
            start.first = start.first.max(segment.start.first);
            end.first = end.first.min(segment.end().first);
            length = length.lcm(&segment.word.length());
        }

        let period = rows.len() as i64;
        let code_at = |ring: i64, along: i64| {
            let segment = &rows[(ring % period) as usize][index];
            segment.word.code_at(along - segment.start.at(ring / period))
        };
        let repeats = |&(rings, shear): &(i64, i64)| {
            let row_repeats =
                |ring| (0..length).all(|along| code_at(ring, along) == code_at(ring + rings, along + shear));
            (0..period).all(row_repeats)
        };
        let divisors = (1..=period).filter(|rings| period % rings == 0);
        let mut shifts = divisors.flat_map(|rings| (0..length).map(move |shear| (rings, shear)));
        let (rings, shear) = shifts.find(repeats).expect("a sector repeats as its walls do");
        Sector { start, end, length, rings, shear }
    }

    /// A place's position within the lattice. Places with one phase have the same surroundings within the sector.
    pub fn phase(&self, ring: i64, along: i64) -> [i64; 2] {
        [ring % self.rings, (along - ring / self.rings * self.shear).rem_euclid(self.length)]
    }
}
