//! Each player's share of the settled board, by distance from the center.

use std::ops::Range;

use super::census::Census;

/// The shares of the cells on some consecutive rings.
#[derive(Debug, PartialEq)]
pub struct DensityBand {
    /// The band's outermost ring.
    pub ring: u64,
    /// Each player's share of the band's cells.
    pub densities: Vec<f64>,
    pub empty: f64,
    /// Each player's pieces out to `ring`, less the most that any other has there.
    pub leads: Vec<i64>,
}

impl DensityBand {
    fn of(census: &Census, rings: Range<u64>) -> DensityBand {
        let players = 0..census.turns().player_count();
        let cells = census.cell_order().cells_inside(rings.end) - census.cell_order().cells_inside(rings.start);
        let share = |count: u64| count as f64 / cells as f64;

        let totals: Vec<_> = players.clone().map(|player| census.pieces_inside(player, rings.end)).collect();
        let on_band = |player: usize| totals[player] - census.pieces_inside(player, rings.start);
        let pieces: Vec<_> = players.clone().map(on_band).collect();
        let lead = |player: usize| {
            let others = players.clone().filter(|&other| other != player);
            let best_other = others.map(|other| totals[other]).max().unwrap_or(0);
            totals[player] as i64 - best_other as i64
        };
        DensityBand {
            ring: rings.end - 1,
            densities: pieces.iter().copied().map(share).collect(),
            empty: share(cells.saturating_sub(pieces.iter().sum())),
            leads: players.clone().map(lead).collect(),
        }
    }
}

/// The rings that lie wholly within the first `settled` cells, in at most `most` bands of equal width.
pub fn bands(census: &Census, settled: u64, most: u64) -> impl Iterator<Item = DensityBand> {
    let rings = census.cell_order().place_of(settled).ring as u64;
    let width = rings.div_ceil(most.max(1)).max(1);
    let firsts = (0..rings).step_by(width as usize);
    firsts.map(move |first| DensityBand::of(census, first..rings.min(first + width)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::game::Rules;

    /// Black holds 0, 2, 5 (A392177) and Red 1, 3, 4, 6 (A392178) of the first nine cells.
    #[test]
    fn the_first_rings_of_two_knights() {
        let bands: Vec<_> = bands(Board::played(&Rules::default(), 10).census(), 11, 100).collect();
        let center = DensityBand { ring: 0, densities: vec![1.0, 0.0], empty: 0.0, leads: vec![1, -1] };
        assert_eq!(
            bands,
            [center, DensityBand { ring: 1, densities: vec![0.25, 0.5], empty: 0.25, leads: vec![-1, 1] }]
        );
    }

    #[test]
    fn a_large_board_is_cut_into_few_bands() {
        let bands: Vec<_> =
            bands(Board::played(&"none none none".parse().unwrap(), 1_000_000).census(), 1_000_000, 50).collect();
        assert_eq!((bands.len(), bands[49].ring), (50, 499));
        assert!(bands.iter().all(|band| band.empty == 0.0 && (band.densities[0] - 1.0 / 3.0).abs() < 0.01));
    }
}
