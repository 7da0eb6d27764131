//! How a player's pieces grow under a law: their count by ring, and the leading terms of the n-th piece's cell.

use num_integer::Integer;
use num_rational::Ratio;

use super::formula::Formula;
use super::linear::Linear;

/// A player's pieces on the rings below r, as (`square` × r² + b × r + c) / `denominator`.
pub struct RingPolynomial {
    pub denominator: i128,
    pub square: i128,
    /// The pair [b, c] for each remainder of r, modulo the fewest rings that will do.
    pub by_remainder: Vec<[i128; 2]>,
}

/// The cell of a player's n-th piece, as `slope` × n + k × √n + O(1). The piece's place in its band decides k.
pub struct LeadingTerms {
    pub slope: Ratio<i128>,
    /// The least and the greatest k, each divided by √`radicand`.
    pub bounds: [Ratio<i128>; 2],
    /// A number without a square factor.
    pub radicand: i128,
}

impl LeadingTerms {
    /// The least and the greatest k.
    pub fn float_bounds(&self) -> [f64; 2] {
        self.bounds.map(|bound| *bound.numer() as f64 / *bound.denom() as f64 * (self.radicand as f64).sqrt())
    }
}

impl Formula {
    pub fn ring_polynomial(&self, player: usize) -> RingPolynomial {
        let period = i128::from(self.period);
        let growth = i128::from(self.in_band[player].step);
        // Inside ring r + t × period lie inside + gain × t + growth × t × (t − 1) / 2 pieces.
        let through = |ring: i64| {
            let inside_ring =
                |ring: i64| i128::from(self.pieces_below(player, self.cell_order.cells_inside(ring as u64)));
            let inside = inside_ring(ring);
            let gain = inside_ring(ring + self.period) - inside;
            let r = i128::from(ring);
            let b = 2 * period * gain - growth * (2 * r + period);
            [b, 2 * period * (period * inside - gain * r) + growth * r * (r + period)]
        };
        let first_ring = Integer::next_multiple_of(&self.from_ring, &self.period);
        let mut by_remainder: Vec<_> = (first_ring..first_ring + self.period).map(through).collect();
        let all = by_remainder.len();
        let repeats_after =
            |&rings: &usize| all.is_multiple_of(rings) && by_remainder.starts_with(&by_remainder[rings..]);
        by_remainder.truncate((1..all).find(repeats_after).unwrap_or(all));

        let denominator = 2 * period * period;
        let common =
            by_remainder.as_flattened().iter().fold(denominator.gcd(&growth), |common, number| common.gcd(number));
        by_remainder.as_flattened_mut().iter_mut().for_each(|number| *number /= common);
        RingPolynomial { denominator: denominator / common, square: growth / common, by_remainder }
    }

    pub fn leading_terms(&self, player: usize) -> LeadingTerms {
        let pieces = self.in_band[player];
        let cells = self.segments_by_cell().fold(Linear::default(), |cells, segment| cells + segment.length);
        // Where a segment of band t ends, cell − slope × n is t × excess / growth + O(1). Within a segment it is linear.
        let growth = i128::from(pieces.step);
        let mut sums = [cells.first, pieces.first].map(i128::from);
        let excesses = self.segments_by_cell().map(|segment| {
            sums[0] += i128::from(segment.length.step);
            sums[1] += i128::from(segment.pieces(player).step);
            sums[0] * growth - sums[1] * i128::from(cells.step)
        });
        let extremes =
            excesses.fold([i128::MAX, i128::MIN], |[least, most], excess| [least.min(excess), most.max(excess)]);
        // And t = √(2 × growth) × √n / growth + O(1).
        let root = (1..=(2 * growth).isqrt()).rfind(|root| 2 * growth % (root * root) == 0).unwrap_or(1);
        LeadingTerms {
            slope: Ratio::new(cells.step.into(), growth),
            bounds: extremes.map(|excess| Ratio::new(excess * root, growth * growth)),
            radicand: 2 * growth / (root * root),
        }
    }
}
