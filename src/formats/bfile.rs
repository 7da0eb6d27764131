//! OEIS b-files: an index and a value on each line.

use std::io::{self, Write};

use super::text;
use crate::game::count::parse_clamped;
use crate::game::{InputError, quoted};

pub const MAX_BYTES: u64 = 256 << 20;

pub fn write_term(out: &mut dyn Write, index: i64, value: i64) -> io::Result<()> {
    let (mut first, mut second) = (itoa::Buffer::new(), itoa::Buffer::new());
    [first.format(index), " ", second.format(value), "\n"]
        .into_iter()
        .try_for_each(|part| out.write_all(part.as_bytes()))
}

#[derive(Debug, PartialEq, Eq)]
pub struct BFile {
    /// The first term's index. None if the file is a bare list.
    pub first_index: Option<i64>,
    /// Each term, with the number of its line.
    pub terms: Vec<(usize, i64)>,
}

struct Line {
    number: usize,
    fields: Vec<i64>,
    has_commas: bool,
}

pub fn check_size(bytes: u64) -> Result<(), InputError> {
    (bytes <= MAX_BYTES).then_some(()).ok_or_else(|| InputError::new("it is too large: the limit is 256 MiB"))
}

/// Reads a b-file, or a bare list of terms.
pub fn read(bytes: &[u8]) -> Result<BFile, InputError> {
    check_size(bytes.len() as u64)?;
    let text = text::decode(bytes);
    let lines = (1..).zip(text.lines()).map(|(number, line)| read_line(number, line));
    let lines: Vec<_> =
        lines.filter(|line| !line.as_ref().is_ok_and(|line| line.fields.is_empty())).collect::<Result<_, _>>()?;
    let first = lines.first().ok_or(InputError::new("it has no terms"))?;

    // Two numbers with a comma between are an index and a value only if every line counts on like that.
    let counts_on =
        |pair: &[Line]| pair[1].fields.len() == 2 && pair[0].fields[0].checked_add(1) == Some(pair[1].fields[0]);
    let indexed = first.fields.len() == 2 && (!first.has_commas || lines.len() > 1 && lines.windows(2).all(counts_on));
    if !indexed {
        let terms = lines.iter().flat_map(|line| line.fields.iter().map(|&term| (line.number, term)));
        return Ok(BFile { first_index: None, terms: terms.collect() });
    }
    if let Some([before, line]) = lines.windows(2).find(|pair| !counts_on(pair)) {
        let expected = before.fields[0].saturating_add(1);
        return Err(InputError::new(format!("line {}: expected the index {expected} and one value", line.number)));
    }
    Ok(BFile {
        first_index: Some(first.fields[0]),
        terms: lines.iter().map(|line| (line.number, line.fields[1])).collect(),
    })
}

fn read_line(number: usize, line: &str) -> Result<Line, InputError> {
    let content = line.split('#').next().unwrap_or_default().trim().trim_end_matches(['.', '…']);
    let words = content.split([' ', ',', ';', '[', ']', '{', '}', '"']).filter(|word| !word.is_empty());
    let field = |word| {
        parse_clamped(word).ok_or_else(|| {
            InputError::new(format!(
                "line {number}: {} is not a whole number; a comment must start with #",
                quoted(word)
            ))
        })
    };
    Ok(Line { number, fields: words.map(field).collect::<Result<_, _>>()?, has_commas: content.contains([',', ';']) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> (Option<i64>, Vec<i64>) {
        let file = read(text.as_bytes()).unwrap();
        (file.first_index, file.terms.into_iter().map(|(_, term)| term).collect())
    }

    #[test]
    fn b_files_read_as_they_are_found() {
        let found = [
            "1 0\n2 -2\n3 5\n4 9\n",
            "\u{feff}# A392177\r\n\r\n1\t0\r\n  2   -2  # a remark\r\n3 5\r\n4 9\r\n\r\n\u{1a}",
            "1 0\r2 −2\r3 +5\r4\u{a0}9",
            "1,0\n2,-2\n3,5\n4,9",
        ];
        for text in found {
            assert_eq!(values(text), (Some(1), vec![0, -2, 5, 9]), "{text:?}");
        }
    }

    #[test]
    fn so_do_bare_lists() {
        for text in ["0, -2, 5, 9", "0,-2,\n5,9,\n", "0\n-2\n5\n9\n", "[0, -2, 5, 9]", "0 -2 5 9", "0, -2, 5, 9, ..."] {
            assert_eq!(values(text), (None, vec![0, -2, 5, 9]), "{text:?}");
        }
        assert_eq!(values("0, 2"), (None, vec![0, 2]));
    }

    #[test]
    fn faults_name_their_line() {
        let cases = [
            ("# nothing\n", "no terms"),
            ("1 0\n2 two\n", "line 2: \"two\" is not a whole number"),
            ("1 0\n\n3 5\n", "line 3: expected the index 2"),
            ("1 0\n2\n", "line 2: expected the index 2 and one value"),
        ];
        for (text, expected) in cases {
            assert!(read(text.as_bytes()).unwrap_err().to_string().contains(expected), "{text:?}");
        }
    }
}
