//! A law as a JSON file. `docs/laws.md` has the format.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::text::{decode, without_fence};
use super::version::check_version;
use crate::game::{InputError, Rules};
use crate::law::{FormulaSide, Law};
use crate::measures::digits;
use crate::verify::{WrittenLaw, WrittenSide};

const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct LawFile {
    /// The format's version.
    knights_law: u64,
    rules: String,
    #[serde(flatten)]
    law: WrittenLaw,
}

/// A law in the form that the verifier reads.
pub fn written(law: &Law) -> WrittenLaw {
    let formula = law.formula();
    let side = |side: &FormulaSide| {
        let rows = side.rows.iter().map(|row| {
            let segments =
                row.iter().map(|segment| format!("{}*{}", digits(segment.word.codes()), segment.length.first));
            segments.collect::<Vec<_>>().join(" ")
        });
        WrittenSide { moves: side.moves.clone(), rows: rows.collect() }
    };
    WrittenLaw {
        from_ring: formula.from_ring,
        period: formula.period,
        pieces_inside: formula.inside.iter().map(|&pieces| pieces as i64).collect(),
        sides: formula.sides.iter().map(side).collect(),
    }
}

pub fn write(out: &mut dyn Write, rules: &Rules, law: &Law) -> io::Result<()> {
    let file = LawFile { knights_law: VERSION, rules: rules.bare_text(), law: written(law) };
    serde_json::to_writer_pretty(&mut *out, &file)?;
    writeln!(out)
}

/// Whether a file with these first bytes is meant to be a law.
pub fn is_law(start: &[u8]) -> bool {
    without_fence(&decode(start)).trim_start().starts_with('{')
}

/// Reads what a file claims, and checks nothing but its form.
pub fn read(bytes: &[u8]) -> Result<(Rules, WrittenLaw), InputError> {
    let damaged = |error: serde_json::Error| InputError::new(format!("it is damaged: {error}"));
    let text = without_fence(&decode(bytes));
    let json: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
    let version = json
        .get("knights_law")
        .ok_or(InputError::new("it is not a law of Knights, which `knights prove -o FILE` writes"))?;
    check_version("law", &version.to_string(), VERSION)?;
    let LawFile { rules, law, .. } = serde_json::from_value(json).map_err(damaged)?;
    Ok((rules.parse()?, law))
}
