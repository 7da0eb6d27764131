//! `knights atlas`

use std::path::PathBuf;

use super::args::MemoryArgs;
use super::output::check_folder;
use super::print::note;
use crate::game::count::counted;
use crate::game::{InputError, quoted};
use crate::survey::atlas::{self, AtlasFolder};
use crate::survey::{SurveyResults, check_memory};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  knights atlas pairs -o atlas --link-base https://example.org/knights/")]
pub struct Args {
    /// Folders with shards of one survey
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the page and its thumbnails
    #[arg(short, long, value_name = "DIR", default_value = "atlas")]
    output: PathBuf,
    /// The address of the web explorer that the games link to. Without it, each game offers its command
    #[arg(long, value_name = "URL", env = "KNIGHTS_LINK_BASE", value_parser = parse_link_base)]
    link_base: Option<String>,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    check_folder(&args.output)?;
    let control = args.memory.control();
    let budget = control.budget();
    check_memory(&args.folders, atlas::BYTES_PER_GAME, budget)?;
    let mut results = SurveyResults::read(&args.folders, &control)?;
    let folder = AtlasFolder::claim(&args.output, &results)?;
    results.replay_doubtful(&control, |index, png| folder.write_thumbnail(index, png))?;
    atlas::write(&results, &folder, args.link_base.as_deref(), budget)?;
    results.describe_missing().into_iter().for_each(note);
    note(format_args!("wrote {}: {}", folder.page().display(), counted(results.games.len() as u64, "game")));
    Ok(())
}

/// Accepts only web addresses and relative paths, since a link with another scheme could run as a script.
fn parse_link_base(text: &str) -> Result<String, InputError> {
    let before_slash = text.trim().split('/').next().unwrap_or_default();
    let scheme = before_slash.split_once(':').map(|(scheme, _)| scheme.to_lowercase());
    if matches!(scheme.as_deref(), None | Some("http" | "https")) {
        return Ok(text.into());
    }
    let advice = "start it with https://, or give a relative path";
    Err(InputError::new(format!("{} is not a web address: {advice}", quoted(text))))
}
