//! The boards, and their cells' places.

use std::fmt;
use std::str::FromStr;

use crate::game::InputError;
use crate::geometry::{CELL_LIMIT, Course, RING_LIMIT};

/// Which cells there are, and in what order. x points right and y points up.
///
/// ```
/// use knights::BoardKind;
///
/// assert_eq!("hex".parse(), Ok(BoardKind::Hex));
/// assert_eq!(BoardKind::Hex.position(1), Some((0, 1)));
/// assert_eq!(BoardKind::Quadrant.cell_at(-1, 0), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// Those cells, by antidiagonals.
    Antidiagonal,
    /// Those cells, along the Hilbert curve.
    Hilbert,
}

impl BoardKind {
    pub(super) fn of(course: Course) -> BoardKind {
        match course {
            Course::Spiral => BoardKind::Spiral,
            Course::Hex => BoardKind::Hex,
            Course::Diamond => BoardKind::Diamond,
            Course::Quadrant => BoardKind::Quadrant,
            Course::Antidiagonal => BoardKind::Antidiagonal,
            Course::Hilbert => BoardKind::Hilbert,
        }
    }

    pub(super) fn course(self) -> Course {
        Course::ALL.into_iter().find(|&course| BoardKind::of(course) == self).expect("each kind has its course")
    }

    /// The (x, y) of a cell. None from cell 10^18 on.
    pub fn position(self, cell: u64) -> Option<(i64, i64)> {
        (cell < CELL_LIMIT).then(|| self.course().position(cell).into())
    }

    /// The number of the cell at (x, y). None off the board, or if that would be 10^18 or more.
    pub fn cell_at(self, x: i64, y: i64) -> Option<u64> {
        let is_near = x.unsigned_abs().max(y.unsigned_abs()) <= RING_LIMIT as u64;
        is_near.then(|| self.course().cell_at((x, y).into()))?.filter(|&cell| cell < CELL_LIMIT)
    }

    /// Reads a cell as the command line does: as its number, or as `(X,Y)`.
    #[cfg(not(target_family = "wasm"))]
    pub fn parse_cell(self, text: &str) -> Result<u64, InputError> {
        crate::game::cell::parse_cell(text, self.course())
    }
}

impl FromStr for BoardKind {
    type Err = InputError;

    fn from_str(text: &str) -> Result<BoardKind, InputError> {
        text.parse().map(BoardKind::of)
    }
}

impl fmt::Display for BoardKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.course().name())
    }
}

/// The (x, y) of a cell of the square spiral, with x to the right and y up. None from cell 10^18 on.
///
/// ```
/// assert_eq!(knights::position(2), Some((1, 1)));
/// assert_eq!(knights::position(u64::MAX), None);
/// ```
pub fn position(cell: u64) -> Option<(i64, i64)> {
    BoardKind::Spiral.position(cell)
}

/// The number of the cell at (x, y) on the square spiral. None if that would be 10^18 or more.
///
/// ```
/// assert_eq!(knights::cell_at(2, -1), Some(9));
/// assert_eq!(knights::cell_at(i64::MIN, 0), None);
/// ```
pub fn cell_at(x: i64, y: i64) -> Option<u64> {
    BoardKind::Spiral.cell_at(x, y)
}
