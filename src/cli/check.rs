//! `knights check`

use std::fs::File;
use std::io::{self, Read, Write};

use anyhow::bail;

use super::terms::{Sequence, SequenceArgs};
use crate::formats::bfile::{self, BFile};
use crate::game::InputError;
use crate::game::count::{MAX_PIECES, grouped};
use crate::sequences::Listing;

#[derive(clap::Args)]
#[command(
    override_usage = "knights check [OPTIONS] <A-NUMBER or PLAYER...> <FILE>",
    after_help = "Given players but not what the file lists, it finds the sequence that fits best.\n\n\
                  Examples:\n  knights check A392177 b392177.txt\n  knights check knight zebra --player 2 terms.txt"
)]
pub struct Args {
    #[command(flatten)]
    sequence: SequenceArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let path = args
        .sequence
        .rules
        .players
        .pop()
        .ok_or(InputError::new("name the b-file to check, after the players or the A-number"))?;
    let sequence = args.sequence.sequence()?;
    let file = read(&path).map_err(|error| InputError::new(format!("cannot read \"{path}\": {error}")))?;

    // With no offset to go by, a file that starts at 0 starts with the first term.
    let offset = sequence.offset.unwrap_or(file.first_index.unwrap_or(1).min(1));
    let first_index = file.first_index.unwrap_or(offset);
    let Ok(skipped) = u64::try_from(first_index.saturating_sub(offset)) else {
        bail!("the file starts at index {first_index}, but the sequence starts at index {offset}");
    };
    if skipped > MAX_PIECES {
        bail!(InputError::new(format!("the file starts at index {first_index}, and the limit is 10^15")));
    }
    let listing = sequence.listing.unwrap_or_else(|| best_fit(&sequence, &file, skipped));
    let name = sequence.id.map_or_else(|| format!("{} ({listing})", sequence.rules), String::from);

    match first_difference(&sequence, listing, &file.terms, skipped)? {
        None => Ok(writeln!(io::stdout(), "all {} terms agree with {name}", grouped(file.terms.len() as u64))?),
        Some((agreeing, expected)) => {
            let ((line, found), index) = (file.terms[agreeing], first_index + agreeing as i64);
            writeln!(
                io::stdout(),
                "first difference at index {index}, line {line}: the file has {found}, and {name} has {expected}"
            )?;
            bail!("the file differs from the game")
        }
    }
}

fn read(path: &str) -> anyhow::Result<BFile> {
    bfile::check_size(std::fs::metadata(path).map_or(0, |file| file.len()))?;
    let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(bfile::MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bfile::read(&bytes)?)
}

/// How many terms agree before one does not, and what that one should be.
fn first_difference(
    sequence: &Sequence,
    listing: Listing,
    terms: &[(usize, i64)],
    skipped: u64,
) -> anyhow::Result<Option<(usize, i64)>> {
    let mut game = sequence.terms(listing, skipped + terms.len() as u64);
    game.by_ref().take(skipped as usize).try_for_each(|term| term.map(drop))?;
    for (agreeing, (&(_, found), expected)) in terms.iter().zip(game).enumerate() {
        let expected = expected?;
        if found != expected {
            return Ok(Some((agreeing, expected)));
        }
    }
    Ok(None)
}

/// The first listing that agrees with the most of the file's first terms.
fn best_fit(sequence: &Sequence, file: &BFile, skipped: u64) -> Listing {
    let sample = &file.terms[..file.terms.len().min(100)];
    let mut best = (0, Listing::Player(1));
    for listing in Listing::all(&sequence.rules) {
        match first_difference(sequence, listing, sample, skipped) {
            Ok(None) => return listing,
            Ok(Some((agreeing, _))) if agreeing > best.0 => best = (agreeing, listing),
            _ => {}
        }
    }
    best.1
}
