//! The length and the words of a scale bar, for saved pictures and for the screen.

use crate::game::count::short;

/// A bar that is a round number of cells long: 1, 2 or 5 times a power of ten.
#[derive(Clone, Debug, PartialEq)]
pub struct ScaleBar {
    /// The bar's length in the picture, in pixels or points.
    pub length: f64,
    /// The bar's length on the board, such as "200 cells".
    pub words: String,
}

impl ScaleBar {
    /// The longest bar of at most `longest` pixels, at `scale` pixels a cell. Its length is over 40% of `longest`.
    /// There is no bar if a single cell is longer than that.
    pub fn within(longest: f64, scale: f64) -> Option<ScaleBar> {
        // The margin keeps a rounding error from rejecting a bar that just fits.
        let most_cells = longest / scale * (1.0 + 1e-9);
        let power = 10f64.powi(most_cells.log10().floor() as i32);
        let cells = [5.0, 2.0].map(|digit| digit * power).into_iter().find(|&cells| cells <= most_cells);
        let cells = cells.unwrap_or(power);
        let unit = if cells > 1.0 { "cells" } else { "cell" };
        (cells >= 1.0).then(|| ScaleBar { length: cells * scale, words: format!("{} {unit}", short(cells)) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_the_longest_round_length_that_fits() {
        let cases =
            [(0.4, 80.0, "200 cells"), (0.1, 100.0, "1k cells"), (1.5e-5, 75.0, "5M cells"), (60.0, 60.0, "1 cell")];
        for (scale, length, words) in cases {
            let bar = ScaleBar::within(100.0, scale).unwrap();
            assert_eq!((bar.length.round(), bar.words.as_str()), (length, words));
        }
        assert_eq!(ScaleBar::within(100.0, 101.0), None);
    }
}
