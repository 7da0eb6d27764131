//! The command line: a file for each subcommand.

mod adapters;
mod args;
mod bench;
mod explore;
mod list;
mod play;
mod presets;
mod render;
mod selftest;
mod stats;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::formats::remove_unfinished_files;
use crate::game::{InputError, quoted, suggestion};

const EXAMPLES: &str = "\
Players are written [COUNTx]MOVE[+MOVE...][:OPTION...], such as 3xknight, knight+wazir, 1,3, @2,-1,
knight:avoid=all or zebra:color=teal.

Examples:
  knights                                        watch Red & Black Knights grow
  knights knight zebra --pieces 10M              explore another game
  knights stats 4xknight --pieces 1e9            count a billion pieces
  knights render --preset two-kings --pieces 1M -o kings.png";

/// Players take turns placing chess pieces on a square spiral, each on the lowest cell that no enemy attacks.
///
/// With no command, opens the explorer.
#[derive(Parser)]
#[command(name = "knights", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    explore: explore::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print each player's count, density and last cell
    Stats(stats::Args),
    /// List every piece as CSV, in turn order
    List(list::Args),
    /// Draw a game as a PNG picture
    Render(render::Args),
    /// List the built-in games
    Presets,
    /// Check the engine against published terms and the plain engine
    Selftest,
    /// Measure the engine and the GPU
    Bench(bench::Args),
    /// List the graphics adapters, best first
    Adapters(crate::picture::AdapterChoice),
}

/// Runs the `knights` command with this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // Without a handler Ctrl-C still ends the program, but may leave a draft behind.
    let _ = ctrlc::set_handler(|| {
        remove_unfinished_files();
        note("interrupted");
        std::process::exit(130);
    });
    let Err(error) = run(cli) else { return ExitCode::SUCCESS };
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<InputError>() { 2 } else { 1 })
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        Some(Command::Stats(args)) => stats::run(args),
        Some(Command::List(args)) => list::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Presets) => presets::run(),
        Some(Command::Selftest) => selftest::run(),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Adapters(choice)) => adapters::run(&choice),
        None if std::env::var_os("KNIGHTS_SELFTEST").is_some_and(|value| !value.is_empty() && value != "0") => {
            selftest::run()
        }
        None => {
            refuse_misplaced_command(cli.explore.game.players.first())?;
            explore::run(cli.explore)
        }
    }
}

/// A misspelt command, or one after a flag, arrives as the explorer's first player.
fn refuse_misplaced_command(word: Option<&String>) -> Result<(), InputError> {
    let cli = Cli::command();
    let word = word.filter(|word| word.parse::<crate::Rules>().is_err());
    let advice = word.and_then(|word| suggestion(word, cli.get_subcommands().map(clap::Command::get_name)));
    word.zip(advice).map_or(Ok(()), |(word, advice)| {
        Err(InputError::new(format!("{} is not a piece, and a command must come first: {advice}", quoted(word))))
    })
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let inside_png = || match error.downcast_ref() {
        Some(png::EncodingError::IoError(error)) => Some(error),
        _ => None,
    };
    error.downcast_ref::<io::Error>().or_else(inside_png).is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A message on standard error, which unlike `eprintln!` does not panic if that is closed.
fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints rows with their columns lined up. A column that `numeric` selects is aligned to the right.
fn print_table(rows: &[Vec<String>], numeric: impl Fn(usize) -> bool) -> io::Result<()> {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|text| text.chars().count()).max().unwrap_or(0)
    };
    let mut out = io::stdout().lock();
    for row in rows {
        let pad = |(column, text): (usize, &String)| {
            let width = width(column);
            if numeric(column) { format!("{text:>width$}") } else { format!("{text:width$}") }
        };
        writeln!(out, "{}", row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

fn row<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

#[cfg(not(feature = "gpu"))]
fn built_without_gpu() -> anyhow::Error {
    anyhow::anyhow!("this build has no GPU support: build Knights with its default features")
}
