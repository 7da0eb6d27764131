//! Splits a file of terms into numbers, and groups those into rows.

use std::collections::VecDeque;
use std::io::Read;

use super::chunks::Chunks;
use super::syntax::{self, LineKind, SEPARATORS};
use crate::formats::text;
use crate::game::{InputError, quoted};

/// One number of the file, which may be an index or a term.
#[derive(Clone, Copy)]
pub struct Field {
    pub line: u64,
    pub value: i64,
    /// Whether the number is the first of its row. A row is a line, or a pair within a list of pairs.
    pub starts_row: bool,
    /// Whether the number's line has commas or semicolons.
    pub among_commas: bool,
}

/// What a file says beside its numbers.
#[derive(Clone, Copy, Default)]
pub struct Remarks {
    /// The A-number that the terms are labeled with.
    pub a_number: Option<u32>,
    /// The A-number of the first comment before the terms that begins with one.
    pub a_number_in_comment: Option<u32>,
    /// Whether a line was skipped because it has another A-number than the wanted one.
    pub has_other_sequence: bool,
    /// The last line that was skipped as a title or a header.
    pub last_heading: Option<u64>,
}

/// An iterator over the numbers of a file.
pub struct Fields<'a> {
    chunks: Chunks<'a>,
    /// The numbers of the current chunk that have not been yielded yet.
    found: VecDeque<Field>,
    has_found_any: bool,
    open_brackets: u64,
    /// Whether the next number will start a row.
    row_has_ended: bool,
    /// Whether the rest of the current line holds no terms.
    skips_line: bool,
    /// The A-number to read, where lines are labeled.
    wanted: Option<u32>,
    pub remarks: Remarks,
}

impl<'a> Fields<'a> {
    pub fn new(source: Box<dyn Read + 'a>, wanted: Option<u32>) -> Fields<'a> {
        Fields {
            chunks: Chunks::new(source),
            found: VecDeque::new(),
            has_found_any: false,
            open_brackets: 0,
            row_has_ended: true,
            skips_line: false,
            wanted,
            remarks: Remarks::default(),
        }
    }

    fn read_chunk(&mut self) -> Result<(), InputError> {
        debug_assert!(self.found.is_empty());
        if self.chunks.starts_line {
            self.skips_line = false;
            // A list of pairs may break its lines anywhere.
            self.row_has_ended |= self.open_brackets < 2;
        }
        if self.skips_line || self.read_bare_numbers() {
            return Ok(());
        }
        let chunk = text::decode(self.chunks.chunk());
        let terms = if self.chunks.starts_line { self.terms_of(&chunk)? } else { Some(chunk.as_str()) };
        let Some(terms) = terms else {
            self.skips_line = true;
            return Ok(());
        };
        let content = syntax::before_comment(terms);
        self.skips_line = content.len() < terms.len();
        let is_before_terms = self.chunks.starts_line && !self.has_found_any;
        if is_before_terms && self.remarks.a_number_in_comment.is_none() {
            self.remarks.a_number_in_comment = syntax::a_number_in_comment(terms);
        }
        if is_before_terms && syntax::is_heading(content) {
            self.remarks.last_heading = Some(self.chunks.line);
            self.skips_line = true;
            return Ok(());
        }
        if let Some(cell) = syntax::cell_with_thousands(content) {
            return Err(InputError::new(format!("{} has a separator inside a number: remove it", quoted(cell))));
        }
        self.read_numbers(&syntax::with_minus_signs(content))
    }

    /// The fast path for a chunk of plain numbers. For any other chunk it reads nothing, and returns false.
    fn read_bare_numbers(&mut self) -> bool {
        let chunk = self.chunks.chunk();
        let among_commas = chunk.contains(&b',');
        for word in chunk.split(|byte| matches!(byte, b' ' | b'\t' | b',')).filter(|word| !word.is_empty()) {
            let Some(value) = bare_number(word) else {
                self.found.clear();
                return false;
            };
            let starts_row = self.row_has_ended && self.found.is_empty();
            self.found.push_back(Field { line: self.chunks.line, value, starts_row, among_commas });
        }
        self.row_has_ended &= self.found.is_empty();
        self.has_found_any |= !self.found.is_empty();
        true
    }

    /// The part of a line's first chunk that may hold terms.
    fn terms_of<'s>(&mut self, chunk: &'s str) -> Result<Option<&'s str>, InputError> {
        match syntax::classify(chunk) {
            LineKind::Metadata => Ok(None),
            LineKind::Plain(terms) => Ok(Some(terms)),
            LineKind::Labeled(number, _) if self.wanted.is_some_and(|wanted| wanted != number) => {
                self.remarks.has_other_sequence = true;
                Ok(None)
            }
            LineKind::Labeled(number, terms) => {
                let first_number = *self.remarks.a_number.get_or_insert(number);
                if number != first_number {
                    let advice = "name the A-number to check before the file";
                    return Err(InputError::new(format!("A{number:06} is a second sequence: {advice}")));
                }
                Ok(Some(terms))
            }
        }
    }

    fn read_numbers(&mut self, content: &str) -> Result<(), InputError> {
        let among_commas = content.contains([',', ';']);
        let mut after_ellipsis = false;
        for part in content.split_inclusive(SEPARATORS) {
            let word = part.strip_suffix(SEPARATORS).unwrap_or(part);
            if !word.is_empty() && !syntax::is_decoration(word) {
                if syntax::is_ellipsis(word) {
                    after_ellipsis = true;
                } else if after_ellipsis {
                    return Err(InputError::new("the dots leave terms out: print the list in full"));
                } else {
                    let value = syntax::number(word).ok_or_else(|| no_number(word))?;
                    let starts_row = std::mem::take(&mut self.row_has_ended);
                    self.found.push_back(Field { line: self.chunks.line, value, starts_row, among_commas });
                    self.has_found_any = true;
                }
            }
            match &part[word.len()..] {
                "(" | "[" | "{" => self.open_brackets += 1,
                ")" | "]" | "}" => {
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                    self.row_has_ended = true;
                }
                // A semicolon ends a row of PARI's matrices.
                ";" if self.open_brackets > 0 => self.row_has_ended = true,
                _ => {}
            }
        }
        Ok(())
    }
}

fn bare_number(word: &[u8]) -> Option<i64> {
    let value = str::from_utf8(word).ok()?.parse().ok()?;
    // The general path clamps the least value.
    (value != i64::MIN).then_some(value)
}

fn no_number(word: &str) -> InputError {
    let why = if syntax::is_missing_value(word) {
        "stands where a spreadsheet or a program had no value"
    } else if word.contains('.') && word.bytes().all(|byte| b"0123456789.-".contains(&byte)) {
        "may not be a whole number: write it without a point"
    } else {
        "is not a whole number; a comment must start with #"
    };
    InputError::new(format!("{} {why}", quoted(word)))
}

impl Iterator for Fields<'_> {
    type Item = Result<Field, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() {
            match self.chunks.advance() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(InputError::new(error.to_string()))),
            }
            if let Err(error) = self.read_chunk() {
                return Some(Err(InputError::new(format!("line {}: {error}", self.chunks.line))));
            }
        }
        self.found.pop_front().map(Ok)
    }
}
