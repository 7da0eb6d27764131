//! A theorem's walls and sectors.

use std::ops::RangeInclusive;

use super::Theorem;
use crate::law::{Notation, Part, Statement};

/// A straight strip of cells between two sectors, or along an edge of the board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// The wall's direction as the board is drawn, counterclockwise from the positive x axis.
    pub degrees: f64,
    /// The (x, y) by which the wall repeats.
    pub vector: (i64, i64),
    /// The coefficients (a, b) of the sum a·x + b·y that is constant along the wall.
    pub form: (i64, i64),
    /// The values of that sum on the wall's cells. There are none where two sectors touch.
    pub values: RangeInclusive<i64>,
}

/// A wedge of the board in which one pattern repeats in two directions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sector {
    /// The directions in which the sector begins and ends, counterclockwise from the positive x axis.
    pub degrees: (f64, f64),
    /// The sector's share of all cells in the limit, as a numerator and a denominator in lowest terms.
    pub share: (u64, u64),
    /// How many cells the repeating part has.
    pub cells: u64,
    /// Each player's pieces on those cells.
    pub pieces: Vec<u64>,
}

impl Theorem {
    /// The law's walls, counterclockwise from the positive x axis.
    pub fn walls(&self) -> Vec<Wall> {
        let wall = |(part, [degrees, _]): (&Part, [f64; 2])| {
            let Part::Wall(wall) = part else { return None };
            let (form, [least, most]) = wall.place();
            Some(Wall { degrees, vector: wall.vector.into(), form: form.into(), values: least..=most })
        };
        self.parts_with_degrees().filter_map(wall).collect()
    }

    /// The law's sectors, counterclockwise from the positive x axis.
    pub fn sectors(&self) -> Vec<Sector> {
        let sector = |(part, degrees): (&Part, [f64; 2])| {
            let Part::Sector(sector) = part else { return None };
            Some(Sector {
                degrees: degrees.into(),
                share: (*sector.share.numer() as u64, *sector.share.denom() as u64),
                cells: sector.cells as u64,
                pieces: sector.pieces.iter().map(|&pieces| pieces as u64).collect(),
            })
        };
        self.parts_with_degrees().filter_map(sector).collect()
    }

    fn parts_with_degrees(&self) -> impl Iterator<Item = (&Part, [f64; 2])> {
        let statement = Statement::new(&self.law, &self.rules, Notation::Plain);
        self.law.parts().iter().map(move |part| (part, statement.degrees(part)))
    }
}
