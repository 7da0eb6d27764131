//! `knights prove`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;

use super::args::{MemoryArgs, RulesArgs};
use super::output::is_standard_output;
use super::print::{note, print_table};
use crate::formats::{self, shell, verdict};
use crate::game::count::parse_count;
use crate::game::{Goal, InputError, Rules};
use crate::law::{Law, NO_BREAK_SPACE, Notation, Observation, ProofFailure, Statement};
use crate::sequences::{Language, Listing, NamedSequence};
use crate::simulation::{Simulation, USUAL_SEARCH};

const COLUMNS: usize = 80;

#[derive(clap::Args)]
#[command(
    after_help = "An A-number may stand for the players. The exit status is 0 if a law is proved. It is 1 if not, and \
                  then what repeats on the outer rings is printed instead. `knights verify FILE` checks a law.\n\n\
                  Examples:\n  knights prove knight knight\n  knights prove ferz zebra -o ferz-zebra.json\n  \
                  knights prove ferz zebra --formula pari --player 2 -o a.gp"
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
    /// Print a program for a player's n-th cell in pari or python, or the theorem in latex
    #[arg(long, value_name = "LANGUAGE", value_parser = str::parse::<Language>, conflicts_with = "json")]
    formula: Option<Language>,
    /// The player of --formula, counted from 1 [default: 1 in a program, and all in the theorem]
    #[arg(long, value_name = "K", value_parser = parse_count, requires = "formula")]
    player: Option<u64>,
    /// Save the law to this file, or with --formula the formula; - prints it in place of the statement
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
}

/// Ends the command with status 1, after it has said that no law is proved. That is a result, so it gets no message.
#[derive(Debug, thiserror::Error)]
#[error("no law is proved")]
pub struct NotProved;

impl Args {
    /// The game, and the cells that a formula is to list.
    fn sequence(&mut self) -> Result<NamedSequence, InputError> {
        let listing = self.player.map(|player| Listing::Player(player.try_into().unwrap_or(usize::MAX)));
        let entry = self.rules.take_entry(listing.is_some())?;
        let rules = self.rules.scene()?.rules;
        let mut sequence = NamedSequence { rules, listing, control: self.memory.control(), ..Default::default() };
        if let Some(entry) = &entry {
            sequence.take_from(entry);
        }
        if self.formula.is_some() {
            sequence.formula_player()?;
        }
        Ok(sequence)
    }
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let sequence = args.sequence()?;
    let rules = &sequence.rules;
    let prints_file = args.output.as_deref().is_some_and(is_standard_output);
    if prints_file && args.json {
        bail!(InputError::new("--json and -o - would both print: give the law a file"));
    }
    let file = args.rules.inputs().text_output(args.output.as_deref())?;
    let limit = args.up_to.map_or(USUAL_SEARCH, Goal::Pieces);
    // Whoever asks for a file's text or a program on standard output must not get prose there.
    let prints_prose = !prints_file && args.formula.is_none();
    let mut simulation = Simulation::new(rules, sequence.control.clone());
    let observation = if prints_prose { simulation.observe(limit)? } else { None };
    let law = match simulation.prove(limit)? {
        Ok(law) => law,
        Err(failure) => {
            // The status stands, whether or not anyone reads this.
            if args.json {
                let _ = writeln!(io::stdout(), "{}", verdict::unproved_in_full(rules, failure, observation.as_ref()));
            } else if prints_prose {
                let _ = print_unproved(rules, &reason(failure, limit), observation.as_ref());
            } else {
                note(reason(failure, limit));
            }
            bail!(NotProved);
        }
    };
    if let Some(language) = args.formula {
        let formula = sequence.formula(language, &law)?;
        return file.write(|out| Ok(out.write_all(formula.as_bytes())?));
    }
    if args.output.is_some() {
        file.write(|out| Ok(formats::law::write(out, rules, &law)?))?;
    }
    if prints_file {
        return Ok(());
    }
    if args.json {
        writeln!(io::stdout(), "{}", verdict::proved_in_full(rules, &law))?;
    } else {
        print_proved(rules, &law)?;
    }
    if let Some(path) = args.output {
        note(format_args!("wrote {}; `knights verify {}` checks it", path.display(), shell::path(&path)));
    }
    Ok(())
}

fn print_proved(rules: &Rules, law: &Law) -> io::Result<()> {
    let statement = Statement::new(law, rules, Notation::Wrapped);
    print_paragraph(&format!("Proved. {}", statement.theorem()))?;
    print_paragraph(&statement.definitions())?;
    for player in 0..rules.player_count() {
        print_paragraph(&format!("{}\n{}", statement.count(player), statement.terms(player)))?;
    }
    print_parts(law.parts().iter().map(|part| Statement::new(law, rules, Notation::Plain).part(part)))
}

fn reason(failure: ProofFailure, limit: Goal) -> String {
    if failure.is_final() {
        return format!("No law can be proved: {failure}.");
    }
    format!("No law is proved within {}: {failure}. --up-to N looks further.", limit.describe())
}

fn print_unproved(rules: &Rules, reason: &str, observation: Option<&Observation>) -> io::Result<()> {
    writeln!(io::stdout(), "{reason}")?;
    let Some(observation) = observation else { return Ok(()) };
    writeln!(io::stdout())?;
    print_paragraph(&observation.summary())?;
    print_parts(observation.parts.iter().map(|part| observation.describe(part, rules)))
}

fn print_paragraph(text: &str) -> io::Result<()> {
    let options =
        textwrap::Options::new(COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    writeln!(io::stdout(), "{}\n", textwrap::fill(text, options).replace(NO_BREAK_SPACE, " "))
}

fn print_parts(parts: impl Iterator<Item = [String; 3]>) -> io::Result<()> {
    writeln!(io::stdout(), "Counterclockwise from the positive x axis:")?;
    let rows: Vec<_> = parts.map(|part| [&[String::new()][..], &part].concat()).collect();
    print_table(&rows, |_| false)
}
