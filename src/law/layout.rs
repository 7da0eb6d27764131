//! A law's walls and sectors as they lie on the board.
//!
//! A formula has a wall at every corner, and wherever else its proof needs one. The layout leaves out those that
//! cannot be seen, since one pattern runs through them.

use glam::{DVec2, I64Vec2};
use num_integer::Integer;
use num_rational::Ratio;

use super::formula::{Formula, FormulaSide};
use super::segment::Segment;
use crate::geometry::Side;

/// A wall or a sector. In a layout they alternate, counterclockwise from the positive x axis.
#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    Wall(Wall),
    Sector(Wedge),
}

/// A straight strip of cells between two sectors, or along an edge of the board.
///
/// A cell's *height* is the cross product of the wall's direction with the cell, so it rises counterclockwise.
#[derive(Debug, PartialEq, Eq)]
pub struct Wall {
    /// The (x, y) by which the wall repeats.
    pub vector: I64Vec2,
    /// The cells below this height belong to the sector before the wall.
    lowest: i64,
    /// The cells above this height belong to the sector after the wall. It is `lowest` − 1 if the sectors touch.
    highest: i64,
    /// The sides of the sectors before and after the wall, which differ at a corner.
    sides: [Side; 2],
}

/// A periodic sector, which may span several sides.
#[derive(Debug, PartialEq, Eq)]
pub struct Wedge {
    /// The directions in which the sector begins and ends, which are equal if it is the whole plane.
    pub directions: [I64Vec2; 2],
    /// The sector's share of all cells, in the limit.
    pub share: Ratio<i64>,
    /// How many cells the piece that repeats has.
    pub cells: i64,
    /// Each player's pieces on those cells.
    pub pieces: Vec<i64>,
}

impl Wall {
    /// The coefficients (a, b) of a sum a·x + b·y that is constant along the wall, and the least and the greatest value
    /// of that sum on the wall's cells. If the wall has no cells, the least is one more than the greatest.
    pub fn place(&self) -> (I64Vec2, [i64; 2]) {
        let form = direction_of(self.vector).perp();
        let is_positive = (form.y, form.x) > (0, 0);
        if is_positive { (form, [self.lowest, self.highest]) } else { (-form, [-self.highest, -self.lowest]) }
    }

    /// The two points at which the wall begins and ends on a ring.
    pub fn ends_on(&self, ring: f64) -> [DVec2; 2] {
        let direction = direction_of(self.vector).as_dvec2();
        [self.lowest as f64 - 0.5, self.highest as f64 + 0.5].map(|height| {
            let side = self.sides[usize::from(height > 0.0)];
            let [out, ahead] = [side.to_board(1, 0), side.to_board(0, 1)].map(|axis| I64Vec2::from(axis).as_dvec2());
            out * ring + ahead * (height - direction.perp_dot(out) * ring) / direction.perp_dot(ahead)
        })
    }
}

/// The shortest vector of whole numbers that points the same way.
fn direction_of(vector: I64Vec2) -> I64Vec2 {
    vector / vector.x.gcd(&vector.y)
}

/// One of a formula's sectors.
#[derive(Clone, Copy)]
struct SideSector<'a> {
    formula: &'a Formula,
    side: &'a FormulaSide,
    number: usize,
}

impl<'a> SideSector<'a> {
    /// Each ring of band 0, with its segments of the wall before the sector, of the sector, and of the wall after it.
    fn rows(self) -> impl Iterator<Item = (i64, [&'a Segment; 3])> {
        let segments = self.side.rows.iter().map(move |row| [0, 1, 2].map(|index| &row[2 * self.number + index]));
        (self.formula.from_ring..).zip(segments)
    }

    fn point(self, ring: i64, along: i64) -> I64Vec2 {
        self.side.side.to_board(ring, along).into()
    }

    /// The vectors of the walls before and after the sector.
    fn vectors(self) -> [I64Vec2; 2] {
        [0, 1].map(|wall| self.formula.vector(self.side.side, self.side.moves[self.number + wall]))
    }

    /// The code that a point would have if the sector's pattern filled the plane.
    fn code_at(self, point: I64Vec2) -> u8 {
        let (ring, along) = self.side.side.to_frame(point.x, point.y);
        let (band, row) = (ring - self.formula.from_ring).div_mod_floor(&self.formula.period);
        let segment = &self.side.rows[row as usize][2 * self.number + 1];
        segment.word.code_at(along - segment.start.at(band))
    }

    fn wedge(self) -> Wedge {
        let sector = &self.side.sectors[self.number];
        let pieces_of = |player: usize| {
            let rows = self.rows().take(sector.rings as usize);
            rows.map(|(_, [_, segment, _])| segment.word.pieces_on(player, sector.length)).sum()
        };
        let growth = self.side.moves[self.number + 1] - self.side.moves[self.number];
        Wedge {
            directions: self.vectors(),
            share: Ratio::new(growth * self.formula.period, self.formula.band_growth()),
            cells: sector.rings * sector.length,
            pieces: (0..self.formula.players()).map(pieces_of).collect(),
        }
    }

    /// Whether the sector's pattern runs on through the next wall and the sector after that. All three repeat by the
    /// wall's vector, so one band decides it.
    fn runs_on_into(self, next: SideSector) -> bool {
        let agrees = |on: SideSector, ring: i64, segment: &Segment, cells: i64| {
            (0..cells)
                .all(|cell| segment.word.code_at(cell) == self.code_at(on.point(ring, segment.start.first + cell)))
        };
        // The pattern repeats after so many cells in any direction.
        let cells = self.wedge().cells;
        self.rows().all(|(ring, [_, _, wall])| agrees(self, ring, wall, wall.length.first))
            && next.rows().all(|(ring, [wall, sector, _])| {
                agrees(next, ring, wall, wall.length.first)
                    && agrees(next, ring, sector, cells.lcm(&sector.word.length()))
            })
    }
}

/// The wall between two sectors, unless it cannot be seen. A missing sector is an edge of the board.
fn wall_between(before: Option<SideSector>, after: Option<SideSector>) -> Option<Wall> {
    let vector = before.map(|before| before.vectors()[1]).or(after.map(|after| after.vectors()[0]))?;
    let height = |sector: SideSector, ring, along| direction_of(vector).perp_dot(sector.point(ring, along));
    let lowest =
        before.and_then(|on| on.rows().map(|(ring, [_, sector, _])| height(on, ring, sector.end().first)).min());
    let highest =
        after.and_then(|on| on.rows().map(|(ring, [_, sector, _])| height(on, ring, sector.start.first - 1)).max());
    let [lowest, highest] = [lowest, highest].map(Option::unwrap_or_default);
    let is_seen = before.zip(after).map_or(lowest <= highest, |(before, after)| !before.runs_on_into(after));
    let sides = [before.or(after)?.side.side, after.or(before)?.side.side];
    is_seen.then_some(Wall { vector, lowest, highest, sides })
}

impl Formula {
    /// The walls and sectors that can be seen.
    pub(super) fn layout(&self) -> Vec<Part> {
        let mut sectors = Vec::new();
        for side in &self.sides {
            sectors.extend((0..side.sectors.len()).map(|number| Some(SideSector { formula: self, side, number })));
        }
        if self.cell_order.is_bounded() {
            sectors.push(None);
        }
        let count = sectors.len();
        let mut walls: Vec<_> =
            (0..count).map(|after| wall_between(sectors[(after + count - 1) % count], sectors[after])).collect();
        if !self.cell_order.is_bounded() {
            let degrees =
                |index: usize| sectors[index].map(|sector| self.cell_order.lattice().degrees(sector.vectors()[0]));
            let first =
                (0..count).min_by_key(|&index| (walls[index].is_none(), degrees(index).map(|degrees| degrees as i64)));
            sectors.rotate_left(first.unwrap_or(0));
            walls.rotate_left(first.unwrap_or(0));
        }

        let mut parts = Vec::new();
        for (wall, sector) in walls.into_iter().zip(sectors) {
            parts.extend(wall.map(Part::Wall));
            match (parts.last_mut(), sector.map(SideSector::wedge)) {
                (Some(Part::Sector(last)), Some(wedge)) => {
                    last.directions[1] = wedge.directions[1];
                    last.share += wedge.share;
                }
                (_, wedge) => parts.extend(wedge.map(Part::Sector)),
            }
        }
        parts
    }
}
