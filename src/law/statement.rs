//! A law in words: the theorem, each player's counts, and the place of each wall and sector.

use itertools::Itertools;
use num_rational::Ratio;

use super::growth::RingPolynomial;
use super::layout::{Part, Wall, Wedge};
use super::notation::{Notation, holdings, listed, multiple, pattern, sum};
use super::proved::Law;
use crate::game::Rules;
use crate::game::count::{counted, grouped};
use crate::geometry::CellOrder;

/// A coefficient that takes more values than these is given by its bounds.
const MOST_LISTED: usize = 8;

impl Law {
    /// Each player's share of all cells, in the limit.
    pub fn densities(&self) -> Vec<Ratio<i64>> {
        self.formula.in_band.iter().map(|pieces| Ratio::new(pieces.step, self.formula.band_growth())).collect()
    }

    pub fn walls(&self) -> impl Iterator<Item = &Wall> {
        self.parts().iter().filter_map(|part| if let Part::Wall(wall) = part { Some(wall) } else { None })
    }

    pub fn sectors(&self) -> impl Iterator<Item = &Wedge> {
        self.parts().iter().filter_map(|part| if let Part::Sector(sector) = part { Some(sector) } else { None })
    }

    /// States the law in a paragraph of plain text. `rules` must be those of its game.
    pub fn theorem(&self, rules: &Rules) -> String {
        Statement::new(self, rules, Notation::Plain).theorem()
    }
}

/// The sentences that state a law.
pub struct Statement<'a> {
    law: &'a Law,
    rules: &'a Rules,
    names: Vec<String>,
    notation: Notation,
}

impl<'a> Statement<'a> {
    /// The statement of a law. `rules` must be those of its game.
    pub fn new(law: &'a Law, rules: &'a Rules, notation: Notation) -> Statement<'a> {
        Statement { law, rules, names: rules.player_names(), notation }
    }

    pub fn theorem(&self) -> String {
        let formula = &self.law.formula;
        let game = self.notation.quoted(&self.rules.bare_text());
        let from_ring = grouped(formula.from_ring as u64);
        let (walls, moved) = match self.law.walls().count() {
            0 => (String::new(), ""),
            walls => (counted(walls as u64, "straight wall") + " and ", "each wall moved and "),
        };
        let sectors = counted(self.law.sectors().count() as u64, "periodic sector");
        let period = formula.period;
        let [ring, later_ring] = ["r", &format!("r + {period}")].map(|ring| self.notation.math(ring));
        let holdings = holdings(&self.names, self.law.densities());
        format!(
            "In the game {game}, the board from ring {from_ring} outward consists of {walls}{sectors}, forever. Its \
             period is {period}: ring {later_ring} is ring {ring} with {moved}each sector grown by a fixed \
             number of cells. In the limit, the share of all cells is exactly {holdings}."
        )
    }

    /// Says what the rings and the cells' numbers are.
    pub fn definitions(&self) -> String {
        let cell_order = self.rules.cell_order();
        let ring = self.notation.math(match cell_order {
            CellOrder::Hex => "max(|x|, |y|, |x + y|) = r",
            CellOrder::Diamond => "|x| + |y| = r",
            CellOrder::Quadrant => "max(x, y) = r",
            CellOrder::Antidiagonal => "x + y = r",
            CellOrder::Spiral | CellOrder::Hilbert => "max(|x|, |y|) = r",
        });
        let coordinates = match cell_order {
            CellOrder::Hex => " in axial coordinates".into(),
            _ if cell_order.is_bounded() => format!(" and {}", self.notation.math("x, y ≥ 0")),
            _ => String::new(),
        };
        let r = self.notation.math("r");
        format!(
            "Ring {r} has the cells with {ring}{coordinates}. The cells inside it are those of the rings below {r}. Cells are numbered from 0."
        )
    }

    /// Gives a player's pieces inside a ring, as a polynomial.
    pub fn count(&self, player: usize) -> String {
        let math = |formula: &str| self.notation.math(formula);
        let RingPolynomial { denominator, square, by_remainder } = self.law.formula.ring_polynomial(player);
        let polynomial = |b: (i128, &str), c: (i128, &str)| {
            let numerator = sum([(square, "r²"), b, c]);
            math(&if denominator == 1 { numerator } else { format!("({numerator})/{denominator}") })
        };
        let with_numbers = |[b, c]: [i128; 2]| polynomial((b, "r"), (c, ""));
        let [r, r_from] = ["r", "r ≥"].map(math);
        let start = format!("{r_from} {}, {} has", grouped(self.law.formula.from_ring as u64), self.names[player]);
        match by_remainder[..] {
            [only] => format!("For {start} {} pieces inside ring {r}.", with_numbers(only)),
            [even, odd] => {
                let [even, odd] = [even, odd].map(with_numbers);
                format!("For even {start} {even} pieces inside ring {r}, and for odd {r} it has {odd}.")
            }
            _ => {
                let (b, c): (Vec<_>, Vec<_>) = by_remainder.iter().map(|&[b, c]| (b, c)).unzip();
                let linear = b.iter().all_equal_value().map_or((1, "br"), |&b| (b, "r"));
                let constant = c.iter().all_equal_value().map_or((1, "c"), |&c| (c, ""));
                let meaning = self.varying_coefficients([("b", &b), ("c", &c)]);
                format!("For {start} {} pieces inside ring {r}, where {meaning}.", polynomial(linear, constant))
            }
        }
    }

    /// Says how the ring decides those coefficients that vary. Each has a name, and a value for each remainder.
    fn varying_coefficients(&self, coefficients: [(&str, &[i128]); 2]) -> String {
        let math = |formula: &str| self.notation.math(formula);
        let modulus = coefficients[0].1.len();
        let remainder = math(&format!("r mod {modulus}"));
        let varying = coefficients.iter().filter(|(_, values)| !values.iter().all_equal());
        if modulus <= MOST_LISTED {
            let list = |values: &[i128]| values.iter().map(|value| self.notation.math(value)).join(", ");
            let values = listed(varying.map(|(name, values)| format!("{} is {}", math(name), list(values))));
            return format!("{values} when {remainder} is {}", list(&Vec::from_iter(0..modulus as i128)));
        }
        let names = listed(varying.clone().map(|(name, _)| math(name)));
        let bounds = varying.filter_map(|(name, values)| {
            Some(math(&format!("{} ≤ {name} ≤ {}", values.iter().min()?, values.iter().max()?)))
        });
        format!("{remainder} decides {names}, with {}", listed(bounds))
    }

    /// Gives the leading terms of the cell of a player's n-th piece.
    pub fn terms(&self, player: usize) -> String {
        let math = |formula: &str| self.notation.math(formula);
        let terms = self.law.formula.leading_terms(player);
        let start = format!("Its {}-th piece is on cell", math("n"));
        let linear = format!("a(n) = {}", multiple(terms.slope, "n"));
        let root = if terms.radicand == 1 { String::new() } else { format!("√{}", terms.radicand) };
        let [least, most] = terms.bounds.map(|bound| multiple(bound, &root));
        let [about_least, about_most] = terms.float_bounds().map(|bound| math(&format!("{bound:.2}")));
        let exactly = |formula: String, about: String| {
            let is_whole = root.is_empty() && terms.bounds.iter().all(Ratio::is_integer);
            math(&formula) + &if is_whole { String::new() } else { format!(" (about {about})") }
        };
        let factor = match (least == most, least == "0") {
            (true, true) => return format!("{start} {}.", math(&format!("{linear} + O(1)"))),
            (true, false) => exactly(format!("k = {least}"), about_least),
            (false, _) => {
                let bounds = exactly(format!("{least} ≤ k ≤ {most}"), format!("{about_least} to {about_most}"));
                format!("{} varies with {} within {bounds}", math("k"), math("n"))
            }
        };
        format!("{start} {}, where {factor}.", math(&format!("{linear} + k√n + O(1)")))
    }

    /// The angles at which a wall or a sector begins and ends.
    pub fn degrees(&self, part: &Part) -> [f64; 2] {
        let lattice = self.rules.cell_order().lattice();
        match part {
            Part::Wall(wall) => [lattice.degrees(wall.vector); 2],
            Part::Sector(sector) if sector.directions[0] == sector.directions[1] => [0.0, 360.0],
            Part::Sector(sector) => {
                let [from, to] = sector.directions.map(|direction| lattice.degrees(direction));
                [from, if to == 0.0 { 360.0 } else { to }]
            }
        }
    }

    /// Says where a wall lies: "y = −231 to 247".
    pub fn place(&self, wall: &Wall) -> String {
        let (form, [least, most]) = wall.place();
        let [x, y] = [(form.x.into(), "x"), (form.y.into(), "y")];
        let form = sum(if form.x > 0 { [x, y] } else { [y, x] });
        let line = |value: i64| self.notation.math(format_args!("{form} = {value}"));
        match most - least {
            ..0 => format!("between {} and {}", line(most), self.notation.math(least)),
            0 => line(least),
            1.. => format!("{} to {}", line(least), self.notation.math(most)),
        }
    }

    pub fn contents(&self, sector: &Wedge) -> String {
        pattern(&self.names, sector.cells, &sector.pieces)
    }

    /// A wall or a sector in words: its kind, its angles, and the rest.
    pub fn part(&self, part: &Part) -> [String; 3] {
        let description = match part {
            Part::Wall(wall) => format!("{}, repeating by {}", self.place(wall), self.notation.vector(wall.vector)),
            Part::Sector(sector) if sector.share.is_integer() => self.contents(sector),
            Part::Sector(sector) => format!("{} of the board: {}", sector.share, self.contents(sector)),
        };
        let kind = if matches!(part, Part::Wall(_)) { "wall" } else { "sector" };
        [kind.into(), self.notation.angles(self.degrees(part)), description]
    }
}
