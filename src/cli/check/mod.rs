//! `knights check`

mod align;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::bail;

use super::print::note;
use super::progress::ProgressMeter;
use super::sequence::SequenceArgs;
use crate::formats::bfile::{Term, TermReader};
use crate::game::InputError;
use crate::game::count::grouped;
use crate::geometry::CELL_LIMIT;
use crate::sequences::oeis::{self, OeisEntry};
use crate::sequences::{Listing, NamedSequence};
use align::{Aligner, Mismatch};

/// How many of the file's first terms are kept, to find the sequence that they fit.
const SAMPLE: usize = 100;

#[derive(clap::Args)]
#[command(
    override_usage = "knights check [OPTIONS] [A-NUMBER or PLAYER...] <FILE>",
    after_help = "A file's name may give the A-number. If you give only the players, it finds the \
                  sequence that fits best.\n\n\
                  Examples:\n  knights check b392177.txt\n  knights check knight zebra --player 2 terms.txt"
)]
pub struct Args {
    #[command(flatten)]
    sequence: SequenceArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let path = args.sequence.rules.players.pop();
    let path = path.ok_or(InputError::new("name the b-file to check, after the players or the A-number"))?;
    let is_named = args.sequence.names_anything();
    let mut sequence = args.sequence.sequence()?;

    let unreadable = |error: &dyn std::fmt::Display| InputError::new(format!("cannot read \"{path}\": {error}"));
    let source = open(&path).map_err(|error| unreadable(&error))?;
    let file = TermReader::new(source, sequence.id.and_then(oeis::a_number)).map_err(|error| unreadable(&error))?;
    let remarks = file.remarks;
    if let Some(line) = remarks.last_heading {
        note(format_args!("note: the text up to line {line} is taken for a heading"));
    }
    if !is_named && let Some(number) = remarks.a_number.or(a_number_in_name(&path)).or(remarks.a_number_in_comment) {
        let advice = "name its players before the file, or see `knights terms --list`";
        let unknown =
            || InputError::new(format!("the file is of A{number:06}, which is not a known sequence: {advice}"));
        sequence.take_from(&OeisEntry::numbered(number).ok_or_else(unknown)?);
    }
    check(&sequence, file.next_index, file.map(|term| term.map_err(|error| unreadable(&error))))
}

fn open(path: &str) -> io::Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let progress = ProgressMeter::new(metadata.len(), "bytes");
    Ok(if metadata.is_file() { Box::new(MeteredFile { file, progress }) } else { Box::new(file) })
}

/// A file that shows how much of it has been read.
struct MeteredFile {
    file: File,
    progress: ProgressMeter,
}

impl Read for MeteredFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.set(self.file.stream_position()?);
        self.file.read(buffer)
    }
}

/// The number in a name such as `b396116.txt`, `A396116.csv` or `b396116 (1).txt`.
fn a_number_in_name(path: &str) -> Option<u32> {
    let name = Path::new(path).file_name()?.to_str()?;
    let number = name.strip_prefix(['a', 'A', 'b', 'B'])?;
    let digits = number.split(|letter: char| !letter.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|_| digits.len() == 6)
}

fn check(
    sequence: &NamedSequence,
    file_start: Option<i64>,
    mut rest: impl Iterator<Item = Result<Term, InputError>>,
) -> anyhow::Result<()> {
    let sample = rest.by_ref().take(SAMPLE).collect::<Result<_, _>>()?;
    let aligner = Aligner { sequence, file_start, sample };
    if let Some(start) = file_start
        && aligner.terms_before(sequence.listing.unwrap_or(Listing::Player(1))) > CELL_LIMIT as i64
    {
        bail!(InputError::new(format!("the file starts at index {start}, and the limit is 10^18")));
    }
    let listing = aligner.best_listing();
    let Some(mut alignment) = aligner.exact(listing) else {
        let offset = aligner.first_index(listing);
        let start = file_start.unwrap_or(offset);
        let cause = aligner.find_shifted().and_then(|shifted| aligner.explain(shifted, rest));
        bail!("the file starts at index {start}, but the sequence starts at index {offset}{}", after_colon(cause));
    };

    let mut agreement = aligner.compare(alignment, &mut rest)?;
    // A shift shows within the sample, so the rest of the file is still unread.
    let shifted = if agreement.terms < aligner.sample.len() as u64 { aligner.find_shifted() } else { None };
    if let Some(other) = shifted.and_then(|shifted| aligner.exact(shifted.listing)) {
        alignment = other;
        agreement = aligner.compare(alignment, [])?;
    }
    let name = sequence.name(alignment.listing);
    let Some(Mismatch { found: Term { line, value }, expected }) = agreement.mismatch else {
        // Dropping the reader clears the progress bar.
        drop(rest);
        let verdict = match agreement.terms {
            1 => "the 1 term agrees".into(),
            terms => format!("all {} terms agree", grouped(terms)),
        };
        return Ok(writeln!(io::stdout(), "{verdict} with {name}")?);
    };
    let cause = shifted.and_then(|shifted| aligner.explain(shifted, rest));
    let index = aligner.first_index(alignment.listing) + (alignment.skipped + agreement.terms) as i64;
    // A closed pipe must not hide the exit status.
    let _ = writeln!(
        io::stdout(),
        "first difference at index {index}, line {line}: the file has {value}, and {name} has {expected}"
    );
    bail!("the file differs from the game{}", after_colon(cause))
}

fn after_colon(text: Option<String>) -> String {
    text.map(|text| format!(": {text}")).unwrap_or_default()
}
