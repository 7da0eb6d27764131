//! `knights terms`

use std::io;
use std::path::PathBuf;

use itertools::Itertools;

use super::print::{print_table, row};
use super::sequence::SequenceArgs;
use crate::formats::bfile;
use crate::game::InputError;
use crate::game::count::{parse_count, parse_signed};
use crate::geometry::CELL_LIMIT;
use crate::sequences::oeis;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knights terms A392177 --count 10000 -o b392177.txt\n  \
                        knights terms A392177 --from 5e16 --count 1\n  \
                        knights terms knight zebra --empty --count 50 --data")]
pub struct Args {
    #[command(flatten)]
    sequence: SequenceArgs,
    /// How many terms to print
    #[arg(long, value_name = "N", required_unless_present = "list", value_parser = parse_count, allow_hyphen_values = true)]
    count: Option<u64>,
    /// Start at the term with this index
    #[arg(long, value_name = "I", allow_hyphen_values = true, value_parser = |text: &str| parse_signed(text, CELL_LIMIT as i64))]
    from: Option<i64>,
    /// Print the terms on one line with commas, for an entry's DATA field
    #[arg(long)]
    data: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List the A-numbers that you can give in place of the players
    #[arg(long, exclusive = true)]
    list: bool,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let Some(count) = args.count else { return Ok(print_known_sequences()?) };
    let sequence = args.sequence.sequence()?;
    let listing =
        sequence.listing.ok_or(InputError::new("say what to list with --player K, --empty or --derive KIND"))?;
    let from = args.from.unwrap_or(sequence.first_index());
    let skipped = sequence.terms_before(from)?;
    let file = args.sequence.rules.inputs().text_output(args.output.as_deref())?;
    file.write(|out| {
        let terms = sequence.terms(listing, skipped, count)?;
        if args.data {
            terms.process_results(|terms| write!(out, "{}", terms.format(", ")))??;
            return Ok(writeln!(out)?);
        }
        (from..).zip(terms).try_for_each(|(index, term)| Ok(bfile::write_term(out, index, term?)?))
    })
}

fn print_known_sequences() -> io::Result<()> {
    let mut rows = vec![row(["sequence", "offset", "lists", "players"])];
    for entry in oeis::entries() {
        rows.push(row([entry.id, &entry.offset.to_string(), entry.lists, entry.players]));
    }
    print_table(&rows, |_| false)
}
