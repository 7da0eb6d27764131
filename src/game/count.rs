//! Counts as people type and read them: `1e6`, `1,000,000`, `2.5M`.

use super::{InputError, quoted};

/// The most pieces that a game may be asked for.
pub const MAX_PIECES: u64 = 1_000_000_000_000_000;

const SUFFIXES: [(char, i64); 5] = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)];

/// Reads a count of at most [`MAX_PIECES`].
pub fn parse_count(text: &str) -> Result<u64, InputError> {
    parse_count_up_to(text, MAX_PIECES)
}

/// Reads a count in decimal digits, so that no spelling is ever rounded.
pub fn parse_count_up_to(text: &str, limit: u64) -> Result<u64, InputError> {
    let fail = |why: &str| InputError::new(format!("{} {why}", quoted(text)));
    let (digits, exponent) = digits_and_exponent(text)
        .ok_or_else(|| fail("is not a count: write it like 1000000, 1,000,000, 1e6, 100k or 2.5M"))?;
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let exponent = exponent.saturating_add((digits.len() - significant.len()) as i64);
    if exponent < 0 {
        return Err(fail("is not a whole number"));
    }
    let value = || significant.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(exponent.try_into().ok()?)?);
    value().filter(|&value| value <= limit).ok_or_else(|| {
        let power = limit.ilog10();
        let exact = if 10u64.pow(power) == limit { format!("10^{power} ({})", grouped(limit)) } else { grouped(limit) };
        fail(&format!("is too large: the limit is {exact}"))
    })
}

/// Splits a count into digits and the power of ten that they are multiplied by.
fn digits_and_exponent(text: &str) -> Option<(String, i64)> {
    let text = text.trim().to_lowercase().replace('_', "");
    let text = text.strip_prefix("10^").map_or_else(|| text.clone(), |power| format!("1e{power}"));
    let suffixed = SUFFIXES.iter().find_map(|&(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), power)));
    let (number, power) = match (suffixed, text.split_once('e')) {
        (Some(suffixed), _) => suffixed,
        (None, Some((number, power))) => (number, parse_clamped(power)?),
        (None, None) => (text.as_str(), 0),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // Half the world writes 100.000 for a hundred thousand and 1,5 for one and a half: refuse both.
    let separator = |letter: char| letter == ',' || letter.is_whitespace();
    let thousands = whole.split(separator).skip(1).all(|group| group.len() == 3) && !whole.starts_with(',');
    let ambiguous = power == 0 && fraction.len() == 3;
    let digits = whole.replace(separator, "") + fraction;
    let valid = thousands && !ambiguous && !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    valid.then(|| (digits, power.saturating_sub(fraction.len() as i64)))
}

/// Reads a whole number. One too long for `i64` becomes its end, to be refused by the caller's limit.
pub fn parse_clamped(text: &str) -> Option<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match text.trim().parse::<i64>() {
        Ok(value) => Some(value.max(-i64::MAX)),
        Err(error) if *error.kind() == PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == NegOverflow => Some(-i64::MAX),
        Err(_) => None,
    }
}

/// `1234567` as "1,234,567".
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// `1234567` as "1.23M": three digits at most, in a spelling that [`parse_count`] reads.
pub fn short(count: f64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let Some((size, suffix)) = units.into_iter().find(|&(size, _)| count >= size * 0.9995) else {
        return format!("{count:.0}");
    };
    let value = count / size;
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    let rounded: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
    format!("{rounded}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million() {
        let spellings = [
            "1000000",
            "1e6",
            "1E+6",
            "1_000_000",
            "1,000,000",
            "1 000 000",
            "1000k",
            "1M",
            " 1 m ",
            "0.001G",
            "10^6",
            "1000000.0",
        ];
        for text in spellings {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn values_are_exact() {
        let cases = [
            ("0", 0),
            ("2.5M", 2_500_000),
            ("1B", 1_000_000_000),
            ("1.001k", 1001),
            ("1000T", MAX_PIECES),
            ("9.99999999999999e14", MAX_PIECES - 1),
        ];
        for (text, count) in cases {
            assert_eq!(parse_count(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn wrong_counts_say_why() {
        let why = |text| parse_count(text).unwrap_err().to_string();
        for text in ["", "k", "-5", "ten", "1,5M", "100.000", "1e", "nan", "inf", "1kk", ",100", "."] {
            assert!(why(text).contains("is not a count"), "{text}");
        }
        for text in ["2.5", "1e-1", "1.0001k"] {
            assert!(why(text).contains("whole number"), "{text}");
        }
        for text in ["1000000000000001", "1e16", "1e99999999999999999999", "99999999999999999999999"] {
            assert!(why(text).contains("10^15"), "{text}");
        }
    }

    #[test]
    fn short_counts_keep_three_digits() {
        let shown = [999.0, 1000.0, 12_345.0, 999_999.0, 1e8, 2.5e9].map(short);
        assert_eq!(shown, ["999", "1k", "12.3k", "1M", "100M", "2.5B"]);
    }
}
