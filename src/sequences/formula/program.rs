//! The programs for a player's n-th cell, which find its band by a square root and then walk through the band.

use itertools::Itertools;

use crate::law::TermTable;
use crate::sequences::oeis::entries;
use crate::sequences::{Listing, NamedSequence};

const COLUMNS: usize = 96;
const ABOUT_THE_TABLE: [&str; 2] = [
    "The cells come in bands t = 0, 1, 2, ..., each made of these stretches: word, cells, growth.",
    "A stretch repeats its word over cells + growth*t cells, and the player holds those with a 1.",
];

/// The parts of a program that are the same in each language.
pub struct Program {
    table: TermTable,
    /// The lines of the first comment. The rules are in their normal form, which has no line break.
    heading: Vec<String>,
    n0: i64,
    /// The expression for the number of pieces from band 0 on that come before piece n.
    earlier: String,
    /// The argument of the square root that gives the band t of piece m, what follows the root, and the divisor.
    band: [String; 3],
    /// The expression for twice the number of pieces before band t.
    twice_pieces: String,
    /// The expression for the first cell of band t, but for the division of its last term by 2.
    first_cell: String,
}

impl Program {
    pub fn new(sequence: &NamedSequence, player: usize, table: TermTable) -> Program {
        let shift = sequence.first_index() - 1;
        // A count by band, summed over the bands before t, is t × (square × t + linear) / 2.
        let [pieces, cells] =
            [table.pieces(), table.cells()].map(|count| [count.step, 2 * count.first - count.step].map(i128::from));
        let twice_before = |[square, linear]: [i128; 2]| format!("t * ({square} * t{})", plus(linear));
        Program {
            heading: heading(sequence, player),
            n0: table.first_true_piece + shift,
            earlier: format!("n{}", plus((-table.first_piece - shift).into())),
            band: [
                format!("{} * m{}", 8 * pieces[0], plus(pieces[1].pow(2))),
                plus(-pieces[1]),
                (2 * pieces[0]).to_string(),
            ],
            twice_pieces: twice_before(pieces),
            first_cell: format!("{} + {}", table.first_cell + sequence.excess, twice_before(cells)),
            table,
        }
    }

    /// The comment at the top, and the one above the table.
    fn comments(&self, marker: &str) -> [String; 2] {
        let heading = self.heading.iter().map(|line| format!("{marker} {line}")).join("\n");
        [heading, ABOUT_THE_TABLE.map(|line| format!("{marker} {line}")).join("\n")]
    }

    /// The table's stretches with commas between them, on indented lines.
    fn stretches(&self, indent: &str, [open, close]: [char; 2]) -> String {
        let mut lines: Vec<String> = Vec::new();
        for stretch in &self.table.stretches {
            let word = stretch.word.codes().iter().join("");
            let entry = format!("{open}\"{word}\", {}, {}{close}", stretch.length.first, stretch.length.step);
            match lines.last_mut() {
                Some(line) if line.len() + entry.len() + 3 <= COLUMNS => *line += &format!(", {entry}"),
                _ => lines.push(format!("{indent}{entry}")),
            }
        }
        lines.join(",\n")
    }

    pub fn python(&self) -> String {
        let Program { n0, earlier, band: [radicand, addend, divisor], twice_pieces, first_cell, .. } = self;
        let [heading, about_the_table] = self.comments("#");
        let stretches = self.stretches("    ", ['(', ')']);
        format!(
            r#"{heading}
from math import isqrt

n0 = {n0}

{about_the_table}
STRETCHES = [
{stretches},
]


def a(n):
    if n < n0:
        raise ValueError(f"the formula holds for n >= {{n0}}")
    m = {earlier}
    t = (isqrt({radicand}){addend}) // {divisor}
    m -= {twice_pieces} // 2
    cell = {first_cell} // 2
    for word, cells, growth in STRETCHES:
        cells += growth * t
        ones = [i for i, bit in enumerate(word) if bit == "1"]
        pieces = cells // len(word) * len(ones) + sum(i < cells % len(word) for i in ones)
        if m < pieces:
            return cell + m // len(ones) * len(word) + ones[m % len(ones)]
        m -= pieces
        cell += cells
"#
        )
    }

    pub fn pari(&self) -> String {
        let Program { n0, earlier, band: [radicand, addend, divisor], twice_pieces, first_cell, .. } = self;
        let [heading, about_the_table] = self.comments(r"\\");
        let stretches = self.stretches("  ", ['[', ']']);
        format!(
            r#"{heading}
n0 = {n0};

{about_the_table}
{{stretches = [
{stretches}
];}}

a(n) =
{{
  if (n < n0, error("the formula holds for n >= ", n0));
  my(m = {earlier}, t = (sqrtint({radicand}){addend}) \ {divisor});
  my(cell = {first_cell} / 2);
  m -= {twice_pieces} / 2;
  for (k = 1, #stretches,
    my(s = stretches[k], word = Vec(s[1]), cells = s[2] + s[3] * t);
    my(ones = [i | i <- [0 .. #word - 1], word[i + 1] == "1"]);
    my(pieces = cells \ #word * #ones + #[i | i <- ones, i < cells % #word]);
    if (m < pieces, return(cell + m \ #ones * #word + ones[m % #ones + 1]));
    m -= pieces;
    cell += cells);
}}
"#
        )
    }
}

/// Writes " + 7" or " - 7", or nothing for 0.
fn plus(number: i128) -> String {
    match number {
        ..0 => format!(" - {}", -number),
        0 => String::new(),
        1.. => format!(" + {number}"),
    }
}

/// Says what a(n) is, and how each entry of the OEIS with these cells follows from it.
fn heading(sequence: &NamedSequence, player: usize) -> Vec<String> {
    let NamedSequence { rules, excess, .. } = sequence;
    let first_index = sequence.first_index();
    let name = &rules.player_names()[player];
    let mut lines = vec![
        format!("a(n) is the cell of piece n of player {} ({name}) in the game \"{}\".", player + 1, rules.bare_text()),
        format!(
            "Pieces are counted from {first_index} and cells from {excess}. It is proved for n >= n0, by `knights prove`."
        ),
    ];
    for entry in entries() {
        let (its_rules, listing) = entry.game();
        if its_rules.mechanics() == rules.mechanics() && listing == Listing::Player(player + 1) {
            let [index, term] = [first_index - entry.offset, entry.excess() - excess].map(|shift| plus(shift.into()));
            lines.push(format!("In the OEIS, {}(n) = a(n{index}){term}.", entry.id));
        }
    }
    lines
}
