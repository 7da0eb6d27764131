//! Counts as people type and read them: `1e6`, `1,000,000`, `2.5M`, `2×10^9`.

use super::brackets::inside_brackets;
use super::{InputError, quoted};
use crate::geometry::CELL_LIMIT;

/// The most pieces that are played. Only a law goes further.
pub const MAX_PIECES: u64 = 1_000_000_000_000_000;

/// Suffixes, and the power of ten that each stands for. A word comes before any letter that it ends with.
const SUFFIXES: [(&str, i64); 10] = [
    ("thousand", 3),
    ("million", 6),
    ("billion", 9),
    ("trillion", 12),
    ("bn", 9),
    ("k", 3),
    ("m", 6),
    ("g", 9),
    ("b", 9),
    ("t", 12),
];

/// Signs from print, TeX and programming languages, and the parser's own sign for each. They are replaced in this order.
const REPLACEMENTS: [(&str, &str); 14] = [
    ("_", ""),
    ("$", ""),
    ("{,}", ","),
    ("\\,", " "),
    ("'", ","),
    ("’", ","),
    ("**", "^"),
    ("\\times", "*"),
    ("\\cdot", "*"),
    ("×", "*"),
    ("x", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("∗", "*"),
];

/// The hyphen, and what typesetters and word processors make of it.
const MINUS_SIGNS: [char; 6] = ['-', '−', '–', '‐', '‑', '‒'];

/// A number that has not been rounded: its digits times a power of ten.
struct Decimal {
    digits: String,
    exponent: i64,
}

/// Reads a count of at most [`MAX_PIECES`].
pub fn parse_count(text: &str) -> Result<u64, InputError> {
    parse_count_up_to(text, MAX_PIECES)
}

/// Reads a number of pieces or cells, which with a law may be as many as there are cells.
pub fn parse_far_count(text: &str) -> Result<u64, InputError> {
    parse_count_up_to(text, CELL_LIMIT)
}

/// Reads a count from 1 to `limit`.
pub fn parse_count_from_1(text: &str, limit: u64) -> Result<u64, InputError> {
    match parse_count_up_to(text, limit)? {
        0 => Err(InputError::new(format!("{} is too small: the minimum is 1", quoted(text)))),
        count => Ok(count),
    }
}

/// Reads a count in decimal digits, so that no spelling is ever rounded.
pub fn parse_count_up_to(text: &str, limit: u64) -> Result<u64, InputError> {
    let fail = |why: &str| InputError::new(format!("{} {why}", quoted(text)));
    let Decimal { digits, exponent } =
        decimal(text).ok_or_else(|| fail("is not a count: write it like 1000000, 1,000,000, 1e6, 100k or 2.5M"))?;
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let exponent = exponent.saturating_add((digits.len() - significant.len()) as i64);
    if exponent < 0 {
        return Err(fail("is not a whole number"));
    }
    let value = || {
        let factor = 10u64.checked_pow(exponent.try_into().ok()?)?;
        significant.parse::<u64>().ok()?.checked_mul(factor)
    };
    let too_large = || fail(&format!("is too large: the limit is {}", describe_limit(limit)));
    value().filter(|&value| value <= limit).ok_or_else(too_large)
}

fn describe_limit(limit: u64) -> String {
    let power = limit.ilog10();
    if 10u64.pow(power) == limit { format!("10^{power} ({})", grouped(limit)) } else { grouped(limit) }
}

/// Reads a count that may have a sign, and is at most `limit` in size.
pub fn parse_signed(text: &str, limit: i64) -> Result<i64, InputError> {
    match text.trim().strip_prefix(MINUS_SIGNS) {
        Some(size) => Ok(-(parse_count_up_to(size, limit as u64)? as i64)),
        None => Ok(parse_count_up_to(text, limit as u64)? as i64),
    }
}

/// The text in lower case, with `*` for times and `^` for a power.
fn normalized(text: &str) -> String {
    const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    let mut text = text.to_lowercase();
    for (from, to) in REPLACEMENTS {
        text = text.replace(from, to);
    }
    if let Some(power) = text.find(|letter| SUPERSCRIPTS.contains(letter)) {
        text.insert(power, '^');
    }
    for (superscript, digit) in SUPERSCRIPTS.chars().zip('0'..='9') {
        text = text.replace(superscript, &digit.to_string());
    }
    text
}

fn decimal(text: &str) -> Option<Decimal> {
    let text = normalized(text);
    let text = text.trim();
    let text = text.strip_prefix('+').unwrap_or(text);
    if let Some((product, power)) = text.split_once('^') {
        let (factor, base) = product.split_once('*').unwrap_or(("1", product));
        let power = parse_clamped(inside_brackets(power.trim()).unwrap_or(power))?;
        return times_power(factor.trim(), base.trim().parse().ok()?, power);
    }
    let suffixed = SUFFIXES.iter().find_map(|&(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), power)));
    match (suffixed, text.split_once('e')) {
        (Some((number, power)), _) => times_ten_to(number, power),
        (None, Some((number, power))) => times_ten_to(number, parse_clamped(power)?),
        (None, None) => times_ten_to(text, 0),
    }
}

fn times_power(factor: &str, base: u128, power: i64) -> Option<Decimal> {
    if base == 10 {
        return times_ten_to(factor, power);
    }
    let Decimal { digits, exponent } = times_ten_to(factor, 0)?;
    let power = u32::try_from(power.min(u32::MAX.into())).ok()?;
    let product = base.checked_pow(power).and_then(|power| power.checked_mul(digits.parse().ok()?));
    Some(match product {
        Some(product) => Decimal { digits: product.to_string(), exponent },
        // A product that overflows is beyond any limit.
        None => Decimal { digits: "1".into(), exponent: i64::MAX },
    })
}

fn times_ten_to(number: &str, power: i64) -> Option<Decimal> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // Half the world writes 100.000 for a hundred thousand and 1,5 for one and a half: refuse both.
    let is_separator = |letter: char| letter == ',' || letter.is_whitespace();
    let is_in_threes = whole.split(is_separator).skip(1).all(|group| group.len() == 3) && !whole.starts_with(',');
    let is_ambiguous = power == 0 && fraction.len() == 3 || whole.starts_with("0,");
    let digits = whole.replace(is_separator, "") + fraction;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let exponent = power.saturating_sub(fraction.len() as i64);
    (is_number && is_in_threes && !is_ambiguous).then_some(Decimal { digits, exponent })
}

/// Reads a whole number. A number beyond `i64` is clamped, so that the caller's own limit refuses it.
pub fn parse_clamped(text: &str) -> Option<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let text = text.trim();
    let parsed = match text.strip_prefix(&MINUS_SIGNS[1..]) {
        Some(size) => format!("-{size}").parse::<i64>(),
        None => text.parse(),
    };
    match parsed {
        Ok(value) => Some(value.max(-i64::MAX)),
        Err(error) if *error.kind() == PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == NegOverflow => Some(-i64::MAX),
        Err(_) => None,
    }
}

/// Formats `1234567` as "1,234,567".
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Formats a count with a noun whose plural ends in s: "1 piece", "1,000 pieces".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Formats `1234567` as "1.23M": three digits at most, in a spelling that [`parse_count`] reads.
pub fn short(count: f64) -> String {
    let units =
        [(1e18, "e18"), (1e17, "e17"), (1e16, "e16"), (1e15, "e15"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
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
            "10**6",
            "10⁶",
            "$10^{6}$",
            "1×10^6",
            "0.1 * 10^7",
            "10·10⁵",
            "1 x 10^(6)",
            "1 \\times 10^6",
            "1\u{2009}000\u{202f}000",
            "1'000’000",
            "1{,}000\\,000",
            "1 Million",
            "1000 thousand",
            "1000^2",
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
            ("2×10^9", 2_000_000_000),
            ("2^32", 1 << 32),
            ("1.5*2¹⁰", 1536),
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
        for text in [
            "", "k", "-5", "ten", "1,5M", "100.000", "1e", "nan", "inf", "1kk", ",100", ".", "0,500M", "1·5", "2^-1",
            "10^",
        ] {
            assert!(why(text).contains("is not a count"), "{text}");
        }
        for text in ["2.5", "1e-1", "1.0001k"] {
            assert!(why(text).contains("whole number"), "{text}");
        }
        for text in ["1000000000000001", "2^50", "2^999", "1e16", "1e99999999999999999999", "99999999999999999999999"] {
            assert!(why(text).contains("10^15"), "{text}");
        }
    }

    #[test]
    fn a_signed_count_may_have_any_minus() {
        let read = ["1e11", "-1e11", "−10^3", "+5", "–2"].map(|text| parse_signed(text, i64::MAX).unwrap());
        assert_eq!(read, [100_000_000_000, -100_000_000_000, -1000, 5, -2]);
        assert!(parse_signed("--5", 9).is_err() && parse_signed("-10", 9).is_err());
    }

    #[test]
    fn digits_are_grouped_in_threes_from_the_right() {
        let shown = [0, 999, 1000, 12_045, 100_000, u64::MAX].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "12,045", "100,000", "18,446,744,073,709,551,615"]);
    }

    #[test]
    fn short_counts_keep_three_digits() {
        let shown = [999.0, 1000.0, 12_345.0, 999_999.0, 1e8, 2.5e9].map(short);
        assert_eq!(shown, ["999", "1k", "12.3k", "1M", "100M", "2.5B"]);
    }
}
