//! OEIS b-files, with an index and a value on each line, and the other shapes in which terms are found.
//!
//! A file of any length is read in constant memory: `chunks` cuts it into chunks, `syntax` says what each line
//! is, `fields` finds its numbers, and [`TermReader`] tells indices from terms.

mod chunks;
mod fields;
mod json;
mod syntax;
#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};
use std::iter::Peekable;

use super::text;
use crate::game::InputError;
use fields::{Field, Fields, Remarks};

/// How many numbers decide whether the file has indices.
const SAMPLE: usize = 128;

pub fn write_term(out: &mut dyn Write, index: i64, value: i64) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(digits.format(index).as_bytes())?;
    out.write_all(b" ")?;
    out.write_all(digits.format(value).as_bytes())?;
    out.write_all(b"\n")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub line: u64,
    pub value: i64,
}

/// An iterator over a file's terms, of which there is at least one. It must not be used after an error.
pub struct TermReader<'a> {
    fields: Peekable<Box<dyn Iterator<Item = Result<Field, InputError>> + 'a>>,
    /// What the file has said up to the end of its first few terms.
    pub remarks: Remarks,
    /// The next term's index, unless the file is a bare list.
    pub next_index: Option<i64>,
}

impl<'a> TermReader<'a> {
    /// Starts to read a file. Where the file labels its terms with A-numbers, only those of `wanted` are read.
    pub fn new(source: impl Read + 'a, wanted: Option<u32>) -> Result<TermReader<'a>, InputError> {
        let lines = json::as_lines(text::decoder(source))?;
        let mut fields = Fields::new(lines, wanted);
        let sample: Vec<_> = fields.by_ref().take(SAMPLE).collect::<Result<_, _>>()?;
        let remarks = fields.remarks;
        let Some(first) = sample.first() else {
            let of = wanted.filter(|_| remarks.has_other_sequence).map(|number| format!(" of A{number:06}"));
            return Err(InputError::new(format!("it has no terms{}", of.unwrap_or_default())));
        };
        let is_indexed = remarks.a_number.is_none() && has_indices(&sample)?;
        let next_index = is_indexed.then_some(first.value);
        let fields: Box<dyn Iterator<Item = _>> = Box::new(sample.into_iter().map(Ok).chain(fields));
        Ok(TermReader { fields: fields.peekable(), remarks, next_index })
    }

    /// Reads the rest of the term that begins with the number `first`.
    fn term_from(&mut self, first: Field) -> Result<Term, InputError> {
        let Some(index) = self.next_index else { return Ok(Term { line: first.line, value: first.value }) };
        self.next_index = Some(index.saturating_add(1));
        let mut next_in_row =
            || self.fields.next_if(|next| !matches!(next, Ok(Field { starts_row: true, .. }))).transpose();
        let advice = match (next_in_row()?, next_in_row()?) {
            (Some(Field { line, value, .. }), None) if first.value == index => return Ok(Term { line, value }),
            (_, Some(_)) => ", with no separator inside a number",
            _ => "",
        };
        Err(InputError::new(format!("line {}: expected the index {index} and one value{advice}", first.line)))
    }
}

impl Iterator for TermReader<'_> {
    type Item = Result<Term, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.fields.next()?.and_then(|first| self.term_from(first)))
    }
}

/// Whether the first numbers of a file are rows of an index and a value.
fn has_indices(sample: &[Field]) -> Result<bool, InputError> {
    let mut rows: Vec<_> = sample.chunk_by(|_, next| !next.starts_row).collect();
    if sample.len() == SAMPLE && rows.len() > 1 {
        // The last row may go on beyond the sample.
        rows.pop();
    }
    // How many rows have one more in a column than the row before, both being of this width.
    let steps = |width: usize, column: usize| {
        let pairs = rows.windows(2).filter(|pair| pair.iter().all(|row| row.len() == width));
        pairs.filter(|pair| pair[0][column].value.checked_add(1) == Some(pair[1][column].value)).count()
    };
    let all_steps = rows.len() - 1;
    let width = rows[0].len();
    let refuse = |why: &str| Err(InputError::new(format!("line {}: {why}", rows[0][0].line)));
    // An index with a separator of thousands counts on in the second column.
    if width > 2 && all_steps >= 3 && (0..2).any(|column| steps(width, column) == all_steps) {
        return refuse(&format!(
            "the rows have {width} numbers each: keep only the index and the value, with no separator inside a number"
        ));
    }
    // A list may have two numbers and a comma on each line too, but then they do not count on.
    let counts_on = all_steps > 0 && 4 * (all_steps - steps(2, 0)) <= all_steps;
    if !counts_on && all_steps >= 8 && steps(2, 1) == all_steps {
        return refuse("the second column looks like the index, but the index must come first");
    }
    Ok(counts_on || width == 2 && !rows[0][0].among_commas)
}
