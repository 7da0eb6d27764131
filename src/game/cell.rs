//! Cells as people write them: by number, or as `X,Y`.

use super::brackets::inside_brackets;
use super::count::{parse_clamped, parse_count_up_to, parse_signed};
use super::{InputError, quoted};
use crate::geometry::{CELL_LIMIT, CellOrder};

/// Reads a cell as its number or as `X,Y`. A text that could be either, such as `12,345`, is refused.
pub fn parse_cell(text: &str, cell_order: CellOrder) -> Result<u64, InputError> {
    let text = text.trim();
    let Some((x, y)) = coordinates(text) else {
        return parse_count_up_to(text, CELL_LIMIT - 1)
            .map_err(|error| InputError::new(format!("{error}; a cell may also be written X,Y")));
    };
    if let Some(message) = ambiguity(text) {
        return Err(InputError::new(message));
    }
    let fail = |why: &str| InputError::new(format!("{} {why}", quoted(text)));
    if cell_order.is_bounded() && x.min(y) < 0 {
        return Err(fail(&format!("is off the board: {} has only the cells with x, y ≥ 0", cell_order.name())));
    }
    cell_order.playable_cell_at((x, y).into()).ok_or_else(|| fail("is too far out: the limit is cell 10^18"))
}

fn coordinates(text: &str) -> Option<(i64, i64)> {
    let bracketed = inside_brackets(text);
    // Outside brackets, 1,500k is one count.
    let number = |text| parse_clamped(text).or_else(|| bracketed.and_then(|_| parse_signed(text, i64::MAX).ok()));
    let (x, y) = bracketed.unwrap_or(text).split_once(',').filter(|(_, y)| !y.contains(','))?;
    Some((number(x)?, number(y)?))
}

/// If a text such as `12,345` reads as both a number and X,Y, returns a message that shows how to write each.
fn ambiguity(text: &str) -> Option<String> {
    let (x, y) = text.trim().split_once(',')?;
    let is_grouped = (1..=3).contains(&x.len()) && y.len() == 3;
    if !is_grouped {
        return None;
    }
    let digits = |text: &str| text.parse::<u64>().ok().filter(|_| !text.starts_with('+'));
    let (x, y) = (digits(x)?, digits(y)?);
    Some(format!(
        "{} may be a number or X,Y: write {} for the cell with that number, or \"({x},{y})\" for the cell at that place",
        quoted(text),
        1000 * x + y
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::spiral::cell_at;

    #[test]
    fn cells_are_read_as_numbers_or_coordinates() {
        let cases = [
            ("9", 9),
            ("2,-1", 9),
            ("(2, -1)", 9),
            ("1,0", 1),
            ("1k", 1000),
            ("[2,−1]", 9),
            ("(1k, 0)", cell_at(1000, 0)),
            ("(12,345)", cell_at(12, 345)),
            ("(12,045)", cell_at(12, 45)),
            ("1,500k", 1_500_000),
            ("1,000,000", 1_000_000),
        ];
        for (text, cell) in cases {
            assert_eq!(parse_cell(text, CellOrder::Spiral), Ok(cell), "{text}");
        }
        for text in
            ["", "x", "1,", "1,000", "12,045", "12,345", "1,5k", "1e18", "600000000,0", "-99999999999999999999,1"]
        {
            assert!(parse_cell(text, CellOrder::Spiral).is_err(), "{text}");
        }
        assert_eq!(parse_cell("1,-1", CellOrder::Hex), Ok(5));
        assert!(parse_cell("1,-1", CellOrder::Quadrant).unwrap_err().to_string().contains("off the board"));
    }
}
