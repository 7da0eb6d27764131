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
    pub fn within(longest: f64, scale: f64) -> ScaleBar {
        // The margin keeps a rounding error from rejecting a bar that just fits.
        let most_cells = longest / scale * (1.0 + 1e-9);
        let exponent = most_cells.log10().floor() as i32;
        let power = 10f64.powi(exponent);
        let cells = [5.0, 2.0].map(|digit| digit * power).into_iter().find(|&cells| cells <= most_cells);
        let cells = cells.unwrap_or(power);
        let number = if exponent < 0 { format!("{cells:.*}", exponent.unsigned_abs() as usize) } else { short(cells) };
        let unit = if cells > 1.0 { "cells" } else { "cell" };
        ScaleBar { length: cells * scale, words: format!("{number} {unit}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_the_longest_round_length_that_fits() {
        let cases = [
            (0.4, 80.0, "200 cells"),
            (0.1, 100.0, "1k cells"),
            (1.5e-5, 75.0, "5M cells"),
            (60.0, 60.0, "1 cell"),
            (4000.0, 80.0, "0.02 cell"),
        ];
        for (scale, length, words) in cases {
            let bar = ScaleBar::within(100.0, scale);
            assert_eq!((bar.length.round(), bar.words.as_str()), (length, words));
        }
    }
}
