//! The boards, and their cells' places.

use std::str::FromStr;

use crate::game::InputError;
use crate::geometry::{CELL_LIMIT, CellOrder};

/// Which cells there are, and in what order. x points right and y points up.
///
/// ```
/// use knights::BoardKind;
///
/// assert_eq!("hex".parse(), Ok(BoardKind::Hex));
/// assert_eq!(BoardKind::Hex.position(1), Some((0, 1)));
/// assert_eq!(BoardKind::Quadrant.cell_at(-1, 0), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum BoardKind {
    /// The square spiral.
    #[default]
    Spiral,
    /// A spiral of hexagons, in axial coordinates.
    Hex,
    /// A spiral of squares whose rings are diamonds.
    Diamond,
    /// The cells with x, y ≥ 0, in square shells that run to and fro.
    Quadrant,
    /// The cells with x, y ≥ 0, by antidiagonals.
    Antidiagonal,
    /// The cells with x, y ≥ 0, along the Hilbert curve.
    Hilbert,
}

impl BoardKind {
    /// The kinds, in the order of [`CellOrder::ALL`].
    const ALL: [BoardKind; 6] =
        [Self::Spiral, Self::Hex, Self::Diamond, Self::Quadrant, Self::Antidiagonal, Self::Hilbert];

    pub(super) fn of(cell_order: CellOrder) -> BoardKind {
        BoardKind::ALL[cell_order as usize]
    }

    pub(super) fn cell_order(self) -> CellOrder {
        CellOrder::ALL[self as usize]
    }

    /// The (x, y) of a cell, or `None` from cell 10^18 on.
    pub fn position(self, cell: u64) -> Option<(i64, i64)> {
        (cell < CELL_LIMIT).then(|| self.cell_order().position(cell).into())
    }

    /// The number of the cell at (x, y), or `None` off the board or if that would be 10^18 or more.
    pub fn cell_at(self, x: i64, y: i64) -> Option<u64> {
        self.cell_order().playable_cell_at((x, y).into())
    }

    /// Reads a cell as the command line does: as its number, or as `(X,Y)`.
    pub fn parse_cell(self, text: &str) -> Result<u64, InputError> {
        crate::game::cell::parse_cell(text, self.cell_order())
    }
}

impl FromStr for BoardKind {
    type Err = InputError;

    fn from_str(text: &str) -> Result<BoardKind, InputError> {
        text.parse().map(BoardKind::of)
    }
}

/// The (x, y) of a cell of the square spiral, with x to the right and y up, or `None` from cell 10^18 on.
///
/// ```
/// assert_eq!(knights::position(2), Some((1, 1)));
/// assert_eq!(knights::position(u64::MAX), None);
/// ```
pub fn position(cell: u64) -> Option<(i64, i64)> {
    BoardKind::Spiral.position(cell)
}

/// The number of the cell at (x, y) on the square spiral, or `None` if that would be 10^18 or more.
///
/// ```
/// assert_eq!(knights::cell_at(2, -1), Some(9));
/// assert_eq!(knights::cell_at(i64::MIN, 0), None);
/// ```
pub fn cell_at(x: i64, y: i64) -> Option<u64> {
    BoardKind::Spiral.cell_at(x, y)
}
