//! Mathematics within sentences, as plain text or as LaTeX.

use std::fmt::Display;

use glam::I64Vec2;
use itertools::Itertools;
use num_rational::Ratio;

use crate::game::count::grouped;

pub const NO_BREAK_SPACE: &str = "\u{a0}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Plain,
    /// Plain text that is to be wrapped, so a formula's spaces are no-break spaces.
    Wrapped,
    Latex,
}

impl Notation {
    /// Sets a formula that is written as plain text. A root covers the one letter or the one number after its sign.
    pub fn math(self, formula: impl Display) -> String {
        let formula = formula.to_string().replace('-', "−");
        match self {
            Notation::Plain => return formula,
            Notation::Wrapped => return formula.replace(' ', NO_BREAK_SPACE),
            Notation::Latex => {}
        }
        let mut pieces = formula.split('√');
        let mut latex = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let (under, after) = piece.split_at(piece.chars().take_while(char::is_ascii_digit).count().max(1));
            latex += &format!(r"\sqrt{{{under}}}{after}");
        }
        let symbols = [
            ("−", "-"),
            ("²", "^2"),
            ("°", r"^\circ"),
            ("≥", r"\ge"),
            ("≤", r"\le"),
            ("max", r"\max"),
            ("mod", r"\bmod"),
        ];
        format!("${}$", symbols.iter().fold(latex, |latex, (plain, command)| latex.replace(plain, command)))
    }

    /// Quotes what a user has typed, so that no character of it is markup.
    pub fn quoted(self, text: &str) -> String {
        if self != Notation::Latex {
            return format!("\"{text}\"");
        }
        let literal = |letter: char| match letter {
            '-' => "{-}".into(),
            '+' | ':' => format!(r"{letter}\allowbreak{{}}"),
            _ if letter.is_ascii_alphanumeric() || " ,=@".contains(letter) => letter.to_string(),
            _ => format!(r"\symbol{{{}}}", u32::from(letter)),
        };
        format!(r"\texttt{{{}}}", text.chars().map(literal).join(""))
    }

    pub fn vector(self, vector: I64Vec2) -> String {
        self.math(format_args!("({}, {})", vector.x, vector.y))
    }

    /// Writes two angles as "10° to 20.5°", or as one if they are equal.
    pub fn angles(self, degrees: [f64; 2]) -> String {
        degrees.iter().dedup().map(|degrees| self.math(format_args!("{degrees}°"))).join(" to ")
    }
}

/// Writes a sum of multiples of symbols, such as "2r² - r + 7", without the terms that are 0.
pub fn sum<'a>(terms: impl IntoIterator<Item = (i128, &'a str)>) -> String {
    let mut text = String::new();
    for (factor, symbol) in terms.into_iter().filter(|&(factor, _)| factor != 0) {
        let [plus, minus] = if text.is_empty() { ["", "-"] } else { [" + ", " - "] };
        text += if factor < 0 { minus } else { plus };
        if factor.abs() != 1 || symbol.is_empty() {
            text += &factor.abs().to_string();
        }
        text += symbol;
    }
    if text.is_empty() { "0".into() } else { text }
}

/// Writes a fraction times a symbol, such as "36n/17".
pub fn multiple(factor: Ratio<i128>, symbol: &str) -> String {
    let numerator = sum([(*factor.numer(), symbol)]);
    if factor.is_integer() { numerator } else { format!("{numerator}/{}", factor.denom()) }
}

/// Joins some items as "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Lists the shares that are not 0: "1/3 each for Black and Red, and 1/6 for Cyan".
pub fn holdings(names: &[String], shares: impl IntoIterator<Item = Ratio<i64>>) -> String {
    let present = names.iter().zip(shares).filter(|(_, share)| *share.numer() > 0);
    by_share(present.map(|(name, share)| (name, share.to_string())).collect())
}

/// Lists each share once, with the names of the players who have it.
pub fn by_share(players: Vec<(&String, String)>) -> String {
    let with_holders = |share: &String| {
        let names = players.iter().filter(|(_, own)| own == share).map(|&(name, _)| name.clone()).collect_vec();
        format!("{share}{} for {}", if names.len() > 1 { " each" } else { "" }, listed(names))
    };
    let phrases = players.iter().map(|(_, share)| share).unique().map(with_holders).collect_vec();
    // A comma keeps one share's list of names apart from the next share.
    if phrases.len() < players.len() { phrases.join(", and ") } else { listed(phrases) }
}

/// Describes a pattern that repeats in so many cells, from each player's pieces on those.
pub fn pattern(names: &[String], cells: i64, pieces: &[i64]) -> String {
    match (cells, pieces.iter().position(|&pieces| pieces > 0)) {
        (_, None) => "empty".into(),
        (1, Some(holder)) => format!("solid {}", names[holder]),
        _ => {
            let shares = pieces.iter().map(|&pieces| Ratio::new(pieces, cells));
            format!("{}, repeating in {} cells", holdings(names, shares), grouped(cells as u64))
        }
    }
}
