//! A law for people: in words, and as the straight lines between its walls and sectors.

use glam::{DVec2, I64Vec2};
use num_rational::Ratio;

use super::formula::{Formula, FormulaSide};
use super::linear::Linear;
use super::proved::Law;
use crate::game::Rules;
use crate::game::count::grouped;
use crate::geometry::Side;

impl Law {
    /// Each player's share of all cells, in the limit.
    pub fn densities(&self) -> Vec<Ratio<i64>> {
        self.formula.in_band.iter().map(|pieces| Ratio::new(pieces.step, self.formula.band_growth())).collect()
    }

    /// States the law in a paragraph. `rules` must be those of its game.
    pub fn theorem(&self, rules: &Rules) -> String {
        let Formula { cell_order, from_ring, period, sides, .. } = &self.formula;
        let game = rules.bare_text();
        let sectors: usize = sides.iter().map(|side| side.sectors.len()).sum();
        let walls = sectors + usize::from(cell_order.is_bounded());
        let [from_ring, period] = [*from_ring, *period].map(|number| grouped(number as u64));
        let holdings = holdings(&rules.player_names(), &self.densities());
        format!(
            "In the game \"{game}\", the board from ring {from_ring} outward consists of {walls} straight walls and {sectors} \
             periodic sectors, for ever. Its period is {period}: each side of ring r + {period} is that side of ring r, with \
             each wall moved and each sector grown by a fixed number of cells. In the limit, the share of all cells is \
             exactly {holdings}."
        )
    }

    /// Each wall and sector in words, counterclockwise from the start of the first side.
    pub fn parts(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let names = rules.player_names();
        let mut parts = Vec::new();
        let sides = &self.formula.sides;
        for (side, FormulaSide { sectors, .. }) in sides.iter().enumerate() {
            for number in 0..sectors.len() {
                parts.push(("wall", self.formula.describe_wall(side, number)));
                parts.push(("sector", self.formula.describe_sector(side, number, &names)));
            }
        }
        if self.formula.cell_order.is_bounded() {
            let last = sides.len() - 1;
            parts.push(("wall", self.formula.describe_wall(last, sides[last].sectors.len())));
        }
        parts
    }
}

/// Lists the shares that are not 0: "1/2 for Black and 1/2 for Red".
fn holdings(names: &[String], shares: &[Ratio<i64>]) -> String {
    let present = names.iter().zip(shares).filter(|(_, share)| *share.numer() > 0);
    let mut each: Vec<_> = present.map(|(name, share)| format!("{share} for {name}")).collect();
    let last = each.pop().unwrap_or_default();
    if each.is_empty() { last } else { format!("{} and {last}", each.join(", ")) }
}

impl Formula {
    fn describe_wall(&self, side: usize, number: usize) -> String {
        let [x, y] = self.vector(self.sides[side].side, self.sides[side].moves[number]).to_array();
        let widest = |side: usize, index: usize| {
            self.sides[side].rows.iter().map(|row| row[index].length.first).max().unwrap_or(0)
        };
        let mut width = widest(side, 2 * number);
        if number == 0 && (side > 0 || !self.cell_order.is_bounded()) {
            // A corner's wall begins on the side before.
            let before = (side + self.sides.len() - 1) % self.sides.len();
            width += widest(before, 2 * self.sides[before].sectors.len());
        }
        let width = match width {
            0 => "with no cells of its own".into(),
            1 => "1 cell wide".into(),
            _ => format!("up to {} cells wide", grouped(width as u64)),
        };
        format!("repeats by ({x}, {y}), {width}")
    }

    fn describe_sector(&self, side: usize, number: usize, names: &[String]) -> String {
        let sector = &self.sides[side].sectors[number];
        let growth = sector.end.step - sector.start.step;
        let density = |player: usize| {
            let new_pieces = self.sides[side].rows.iter().map(|row| row[2 * number + 1].pieces(player).step).sum();
            Ratio::new(new_pieces, self.period * growth)
        };
        let densities: Vec<_> = (0..self.players()).map(density).collect();
        let contents = match (sector.length * sector.rings, densities.iter().position(|share| *share.numer() > 0)) {
            (_, None) => "empty".into(),
            (1, Some(holder)) => format!("solid {}", names[holder]),
            (cells, _) => format!("{}, repeating in {} cells", holdings(names, &densities), grouped(cells as u64)),
        };
        format!("{} of the plane: {contents}", Ratio::new(growth, self.cell_order.ring_growth() * self.period))
    }
}

/// The line along = `offset` + `slope` × ring, in the frame of its side.
pub struct SectorEdge {
    pub offset: f64,
    pub slope: f64,
}

impl SectorEdge {
    /// The point of the board at which this edge of a sector of `side` crosses a ring.
    pub fn point(&self, side: Side, ring: f64) -> DVec2 {
        let [out, along] = [side.to_board(1, 0), side.to_board(0, 1)].map(|axis| I64Vec2::from(axis).as_dvec2());
        out * ring + along * (self.offset + self.slope * ring)
    }
}

impl Law {
    /// The two points at which a wall begins and ends on a ring. Walls are counted in the order of [`Law::parts`].
    pub fn wall_on_ring(&self, wall: usize, ring: f64) -> Option<[DVec2; 2]> {
        let points_on = |side: &FormulaSide| {
            self.sector_edges(side).iter().map(|edge| edge.point(side.side, ring)).collect::<Vec<_>>()
        };
        let mut points: Vec<_> = self.formula.sides.iter().flat_map(points_on).collect();
        if self.formula.cell_order.is_bounded() {
            points.insert(0, DVec2::new(ring, -0.5));
            points.push(DVec2::new(-0.5, ring));
        } else {
            // The first wall begins where the last sector ends.
            points.rotate_right(1);
        }
        points.as_chunks().0.get(wall).copied()
    }

    /// The two edges of each sector of a side. No cell of a wall lies between a sector's edges.
    pub fn sector_edges(&self, side: &FormulaSide) -> Vec<SectorEdge> {
        let formula = &self.formula;
        let edge_of = |bounds: Vec<Linear>, innermost: fn(f64, f64) -> f64| {
            let slope = bounds[0].step as f64 / formula.period as f64;
            let offsets =
                (formula.from_ring..).zip(bounds).map(|(ring, bound)| bound.first as f64 - 0.5 - slope * ring as f64);
            SectorEdge { offset: offsets.reduce(innermost).unwrap_or_default(), slope }
        };
        let of_sector = |number: usize| {
            let segments = || side.rows.iter().map(|row| &row[2 * number + 1]);
            [
                edge_of(segments().map(|segment| segment.start).collect(), f64::max),
                edge_of(segments().map(|segment| segment.end()).collect(), f64::min),
            ]
        };
        (0..side.sectors.len()).flat_map(of_sector).collect()
    }
}
