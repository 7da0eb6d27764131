//! Writes a survey's results as a static site. The page's own code is in `web/atlas/`.

mod catalog;
mod details;
mod output_folder;

use std::io::{self, Write};

use anyhow::ensure;
use serde::Serialize;

use super::ranking::by_interest;
use super::results::SurveyResults;
use super::thumbnail::ThumbnailView;
use crate::formats::WholeFile;
use crate::game::bytes::Bytes;
use catalog::{Catalog, GAMES_PER_FILE};
use details::Details;
pub use output_folder::AtlasFolder;
use output_folder::DETAILS_PREFIX;

/// The memory that one game takes in the results and in the catalog, apart from the words of its rules.
pub const BYTES_PER_GAME: u64 = 1024;

const TEMPLATE: &str = include_str!("../../../web/atlas/atlas.html");
/// A page on the disk cannot import modules, so they are joined. Each comes after the modules that it imports.
const MODULES: [&str; 10] = [
    include_str!("../../../web/atlas/elements.js"),
    include_str!("../../../web/atlas/catalog.js"),
    include_str!("../../../web/atlas/search.js"),
    include_str!("../../../web/atlas/address.js"),
    include_str!("../../../web/atlas/opening.js"),
    include_str!("../../../web/atlas/cards.js"),
    include_str!("../../../web/atlas/table.js"),
    include_str!("../../../web/atlas/details.js"),
    include_str!("../../../web/atlas/clicks.js"),
    include_str!("../../../web/atlas/atlas.js"),
];

/// Writes the page, the thumbnails and the files of details. The games link to the web explorer at `link_base`,
/// or without one offer their commands.
pub fn write(
    results: &SurveyResults,
    folder: &AtlasFolder,
    link_base: Option<&str>,
    budget: u64,
) -> anyhow::Result<()> {
    let page = WholeFile::create(&folder.page())?;
    let ranked = by_interest(results.games.iter().map(|game| &game.appearance));
    let mut catalog = Catalog::new(results, link_base);
    for &(position, interest) in &ranked {
        let game = &results.games[position];
        let record = results.record(game)?;
        let path = folder.thumbnail_source(results.thumbnail_path(game), &record);
        let thumbnail = ThumbnailView::read(&path, record.scene(&results.settings)?, &record.measurements.summary);
        catalog.add(&record, &thumbnail, game.appearance.embedding, interest);
        let used = ranked.len() as u64 * BYTES_PER_GAME / 2 + catalog.text_bytes as u64;
        ensure!(used <= budget, "these games need more than {} of memory: give more --memory", Bytes(budget));
    }

    for (number, chunk) in ranked.chunks(GAMES_PER_FILE).enumerate() {
        let mut details = Vec::new();
        for &(position, _) in chunk {
            let game = &results.games[position];
            let record = results.record(game)?;
            folder.copy_thumbnail(&folder.thumbnail_source(results.thumbnail_path(game), &record), game.index)?;
            details.push(Details::of(&record, &results.settings)?);
        }
        if number == 0 {
            catalog.first_details = details;
            continue;
        }
        // A page on the disk cannot fetch a file, but it can run a script.
        let mut script = DETAILS_PREFIX.as_bytes().to_vec();
        write_json(&mut script, &details)?;
        script.extend(b";\n");
        folder.write_details(number, &script)?;
    }

    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script = lines.collect::<Vec<_>>().join("\n");
    let (head, tail) = TEMPLATE.split_once("\"DATA\"").expect("the template has a place for the data");
    page.write(|out| {
        out.write_all(head.as_bytes())?;
        write_json(out, &catalog)?;
        Ok(out.write_all(tail.replacen("/*SCRIPT*/", &script, 1).as_bytes())?)
    })
}

/// Writes JSON with every `<` escaped, so that no text in the data can end its script element.
fn write_json(out: &mut dyn Write, data: &impl Serialize) -> io::Result<()> {
    Ok(data.serialize(&mut serde_json::Serializer::with_formatter(out, ScriptFormatter))?)
}

struct ScriptFormatter;

impl serde_json::ser::Formatter for ScriptFormatter {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        out.write_all(fragment.replace('<', "\\u003c").as_bytes())
    }
}
