//! How TOML, links and flags each spell a value.

use glam::{DVec2, I64Vec2, UVec2};

use crate::game::count::{grouped, parse_clamped, parse_count};
use crate::game::{Color, InputError, quoted};
use crate::picture::{check_center, check_scale, check_size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// Values are written as TOML, and read without their quotes or brackets.
    Toml,
    Link,
    Flag,
}

impl Syntax {
    pub fn write_count(self, count: u64) -> String {
        if self == Syntax::Toml { grouped(count).replace(',', "_") } else { count.to_string() }
    }

    pub fn write_color(self, color: Color) -> String {
        if self == Syntax::Toml { format!("\"{color}\"") } else { color.hex_digits() }
    }

    pub fn write_word(self, word: &str) -> String {
        if self == Syntax::Toml { format!("\"{word}\"") } else { word.into() }
    }

    pub fn write_pair<T: std::fmt::Display>(self, [x, y]: [T; 2], separator: char) -> String {
        if self == Syntax::Toml { format!("[{x}, {y}]") } else { format!("{x}{separator}{y}") }
    }

    pub fn read_center(self, text: &str) -> Result<DVec2, InputError> {
        let example = if self == Syntax::Toml { "center = [0, 0]" } else { "100,-250" };
        check_center(pair(text).ok_or_else(|| invalid(text, example))?)
    }

    pub fn read_scale(self, text: &str) -> Result<f64, InputError> {
        let example = if self == Syntax::Toml { "scale = 0.5" } else { "8, 0.25 or 1/3" };
        check_scale(fraction(text).ok_or_else(|| invalid(text, example))?)
    }

    pub fn read_size(self, text: &str) -> Result<UVec2, InputError> {
        let whole_pair = |text: &str, example: &str| {
            pair(text).map(|sides| sides.as_i64vec2()).ok_or_else(|| invalid(text, example))
        };
        let size = match self {
            Syntax::Toml => whole_pair(text, "size = [800, 600]"),
            Syntax::Link => whole_pair(&text.replace(['x', 'X'], ","), "800x600"),
            Syntax::Flag => sides(text).ok_or_else(|| invalid(text, "1920x1080")),
        };
        check_size(size?)
    }
}

fn invalid(text: &str, example: &str) -> InputError {
    InputError::new(format!("{} is not valid: write it like {example}", quoted(text)))
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok()
}

fn pair(text: &str) -> Option<DVec2> {
    let (x, y) = text.split_once(',')?;
    Some(DVec2::new(number(x)?, number(y)?))
}

/// Reads a fraction such as `1/3`, or a number alone.
fn fraction(text: &str) -> Option<f64> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Some(number(numerator)? / number(denominator)?)
}

/// Reads `1920x1080`, `4kx2k`, or one side for a square.
fn sides(text: &str) -> Option<I64Vec2> {
    let side = |text: &str| parse_clamped(text).or_else(|| Some(parse_count(text).ok()? as i64));
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Some(I64Vec2::new(side(width)?, side(height)?))
}
