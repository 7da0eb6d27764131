//! The command line: a file for each subcommand.

mod adapters;
mod animate;
mod args;
mod atlas;
mod bench;
mod cell;
mod check;
mod checkpoint_args;
mod density;
mod diagram;
mod explore;
mod gpu_args;
mod list;
mod output;
mod presets;
mod print;
mod progress;
mod prove;
mod rank;
mod render;
mod scene_flags;
mod selftest;
mod sequence;
mod stats;
mod survey;
mod terms;
mod values;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::game::{InputError, quoted, suggestion};
use crate::sequences::TooFewEmptyCells;
use crate::simulation::{Halt, NoLaw};
use print::note;

const EXAMPLES: &str = "\
Players are written [COUNTx]MOVE[+MOVE...][:OPTION...], such as 3xknight, knight+wazir, 1,3, @2,-1,
knight:avoid=all, camel:spare=others or zebra:color=teal.

Examples:
  knights                                        watch Red & Black Knights grow
  knights knight zebra --pieces 10M              explore another game
  knights 3xknight --board hex                   play on hexagons
  knights stats 4xknight --pieces 1e9            count a billion pieces
  knights render --preset two-kings --pieces 1M -o kings.png";

/// Players take turns placing chess pieces on a square spiral, each on the lowest cell that no enemy attacks.
///
/// With no command, opens the explorer.
#[derive(Parser)]
#[command(name = "knights", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommand>,
    #[command(flatten)]
    explore: explore::Args,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Print each player's count, density and last cell
    Stats(stats::Args),
    /// List every piece as CSV, in turn order
    List(list::Args),
    /// Draw a game as a PNG or SVG picture, or save its board as a NumPy array
    Render(render::Args),
    /// Film the board growing, or a zoom into it
    Animate(animate::Args),
    /// Print a sequence as an OEIS b-file
    Terms(terms::Args),
    /// Compare a b-file with the game
    Check(check::Args),
    /// Prove that a pattern goes on forever
    Prove(prove::Args),
    /// Check a board or a law against the definition of the game
    Verify(verify::Args),
    /// Say who holds a cell, or why it stays empty
    Cell(cell::Args),
    /// Print the first rings of the board as text
    Diagram(diagram::Args),
    /// Print each player's density against the radius as CSV
    Density(density::Args),
    /// Play a whole family of games, and measure each
    Survey(survey::Args),
    /// Print a survey's most remarkable games, or those like a given one
    Rank(rank::Args),
    /// Merge surveys into a web page
    Atlas(atlas::Args),
    /// List the built-in games
    #[command(after_help = "Examples:\n  knights presets\n  knights --preset knight-zebra")]
    Presets,
    /// Check the engine against published terms and the plain engine
    #[command(after_help = "Example:\n  knights selftest")]
    Selftest,
    /// Measure the engine and the GPU
    Bench(bench::Args),
    /// List the graphics adapters, best first
    #[command(after_help = "Example:\n  knights adapters")]
    Adapters(gpu_args::AdapterFilterArgs),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Examples:\n  knights completions bash > knights.bash\n  knights completions zsh > _knights"
    )]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the `knights` command with this process's arguments.
pub fn main() -> ExitCode {
    run_with(std::env::args_os()).into()
}

/// Runs the `knights` command with these arguments, of which the first is the program's name, and returns its exit status.
/// This takes over the process: it handles signals, and may exit.
pub fn run_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(arguments.into_iter().map(escape_negative_pair));
    crate::interrupt::install();
    // What drivers say is of use only to someone who asks for it, with RUST_LOG.
    #[cfg(feature = "gpu")]
    let _ = env_logger::try_init_from_env(env_logger::Env::new().default_filter_or("off"));
    exit_status(run(cli))
}

/// Prints a command's error, if there is one, and returns the status to exit with.
fn exit_status(outcome: anyhow::Result<()>) -> u8 {
    let Err(error) = outcome else { return 0 };
    if error.chain().any(is_closed_pipe) {
        return 0;
    }
    if error.is::<prove::NotProved>() {
        return 1;
    }
    note(format_args!("error: {error:#}{}", advice_for(&error)));
    if is_refusal(&error) { 2 } else { 1 }
}

/// Whether an error refuses the user's input, rather than reports a failure while running.
fn is_refusal(error: &anyhow::Error) -> bool {
    error.is::<InputError>() || matches!(error.downcast_ref(), Some(Halt::TooFar { .. }))
}

/// The end of an error's message that names a flag. The messages are shared with the library, which has no flags.
fn advice_for(error: &anyhow::Error) -> &'static str {
    match error.downcast_ref::<Halt>() {
        Some(halt) if halt.lacks_memory() => "; --memory allows more",
        Some(Halt::TooFar { why: NoLaw::NotSought, .. }) => ", since --no-law is given",
        _ if error.downcast_ref().is_some_and(TooFewEmptyCells::can_look_further) => "; --search N looks further",
        _ => "",
    }
}

/// Puts a space before a cell or a leap such as `-3,2`, which clap would take for a flag. Our parsers ignore it.
fn escape_negative_pair(argument: OsString) -> OsString {
    let Some(text) = argument.to_str() else { return argument };
    let Some((x, y)) = text.split_once(',') else { return argument };
    let is_negative = x.parse::<i64>().is_ok_and(|x| x < 0);
    let goes_on_as_a_number = y.starts_with(|letter: char| letter == '-' || letter.is_ascii_digit());
    if is_negative && goes_on_as_a_number { format!(" {text}").into() } else { argument }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        Some(Subcommand::Stats(args)) => stats::run(args),
        Some(Subcommand::List(args)) => list::run(args),
        Some(Subcommand::Render(args)) => render::run(args),
        Some(Subcommand::Animate(args)) => animate::run(args),
        Some(Subcommand::Terms(args)) => terms::run(args),
        Some(Subcommand::Check(args)) => check::run(args),
        Some(Subcommand::Prove(args)) => prove::run(args),
        Some(Subcommand::Verify(args)) => verify::run(args),
        Some(Subcommand::Cell(args)) => cell::run(args),
        Some(Subcommand::Diagram(args)) => diagram::run(args),
        Some(Subcommand::Density(args)) => density::run(args),
        Some(Subcommand::Survey(args)) => survey::run(args),
        Some(Subcommand::Rank(args)) => rank::run(args),
        Some(Subcommand::Atlas(args)) => atlas::run(args),
        Some(Subcommand::Completions { shell }) => print_completions(shell),
        Some(Subcommand::Presets) => presets::run(),
        Some(Subcommand::Selftest) => selftest::run(),
        Some(Subcommand::Bench(args)) => bench::run(args),
        Some(Subcommand::Adapters(args)) => adapters::run(&args.choice()),
        None if is_switched_on("KNIGHTS_SELFTEST") => selftest::run(),
        None => {
            refuse_misplaced_command(&cli.explore.game.rules)?;
            explore::run(cli.explore)
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // Writing straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "knights", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn is_switched_on(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty() && value != "0")
}

/// Refuses a command that is misspelled or follows a flag, which clap takes for the explorer's first player.
fn refuse_misplaced_command(rules: &args::RulesArgs) -> Result<(), InputError> {
    let is_unknown = |word: &&String| rules.lone_file().is_none() && word.parse::<crate::Rules>().is_err();
    let Some(word) = rules.players.first().filter(is_unknown) else { return Ok(()) };
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let Some(advice) = suggestion(word, names) else { return Ok(()) };
    Err(InputError::new(format!("{} is not a piece, and a command must come first: {advice}", quoted(word))))
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let inside_png = || match error.downcast_ref() {
        Some(png::EncodingError::IoError(error)) => Some(error),
        _ => None,
    };
    let cause = error.downcast_ref::<io::Error>().or_else(inside_png);
    cause.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
