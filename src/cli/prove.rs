//! `knights prove`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;

use super::args::{MemoryArgs, RulesArgs};
use super::output::is_standard_output;
use super::print::{note, print_table, row};
use crate::formats::{self, shell};
use crate::game::count::parse_count;
use crate::game::{Goal, InputError, Rules};
use crate::law::{Law, ProofFailure};
use crate::simulation::{Simulation, USUAL_SEARCH};

#[derive(clap::Args)]
#[command(
    after_help = "The exit status is 0 if a law is proved, and 1 if not. `knights verify FILE` checks a law.\n\n\
                        Examples:\n  knights prove knight knight\n  knights prove ferz zebra -o ferz-zebra.json"
)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    /// Look within this many pieces [default: 1e10]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    up_to: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Save the law to this file; - prints it in place of the statement
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.scene()?.rules;
    let prints_law = args.output.as_deref().is_some_and(is_standard_output);
    if prints_law && args.json {
        bail!(InputError::new("--json and -o - would both print: give the law a file"));
    }
    let file = args.output.as_deref().map(|path| args.rules.inputs().text_output(Some(path))).transpose()?;
    let limit = args.up_to.map_or(USUAL_SEARCH, Goal::Pieces);
    let law = match Simulation::new(&rules, args.memory.control()).prove(limit)? {
        Ok(law) => law,
        Err(failure) => return report_failure(failure, limit, args.json),
    };
    if let Some(file) = file {
        file.write(|out| Ok(formats::law::write(out, &rules, &law)?))?;
    }
    if prints_law {
        return Ok(());
    }
    if args.json {
        writeln!(io::stdout(), "{}", formats::verdict::proved(&rules, &law))?;
    } else {
        print_statement(&rules, &law)?;
    }
    if let Some(path) = args.output {
        note(format_args!("wrote {}; `knights verify {}` checks it", path.display(), shell::path(&path)));
    }
    Ok(())
}

fn print_statement(rules: &Rules, law: &Law) -> io::Result<()> {
    const COLUMNS: usize = 80;
    let theorem = format!("Proved. {}", law.theorem(rules));
    writeln!(io::stdout(), "{}\n\nCounter-clockwise from the lower right corner:", textwrap::fill(&theorem, COLUMNS))?;
    let rows: Vec<_> = law.parts(rules).iter().map(|(kind, description)| row(["", kind, description])).collect();
    print_table(&rows, |_| false)
}

fn report_failure(failure: ProofFailure, limit: Goal, as_json: bool) -> anyhow::Result<()> {
    if as_json {
        // The verdict stands, whether or not anyone reads this.
        let _ = writeln!(io::stdout(), "{}", formats::verdict::unproved(failure));
    }
    if failure.is_final() {
        bail!("no law can be proved: {failure}");
    }
    bail!("no law is proved within {}: {failure}. --up-to N looks further", limit.describe())
}
