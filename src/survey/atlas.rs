//! Writes a survey's results as a static site.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail};
use serde::Serialize;

use super::catalogue::{Catalogue, GAMES_IN_A_FILE, LinkBase};
use super::details::Details;
use super::folder::{self, THUMBNAILS, has_thumbnail, thumbnail_name, unwritable};
use super::ranking::by_interest;
use super::records::Settings;
use super::results::{Entry, Results};
use crate::formats::WholeFile;

const TEMPLATE: &str = include_str!("../../web/atlas/atlas.html");
/// A page on the disk can import no module, so they are joined. Each comes after those that it imports.
const MODULES: [&str; 7] = [
    include_str!("../../web/atlas/elements.js"),
    include_str!("../../web/atlas/catalogue.js"),
    include_str!("../../web/atlas/search.js"),
    include_str!("../../web/atlas/address.js"),
    include_str!("../../web/atlas/cards.js"),
    include_str!("../../web/atlas/details.js"),
    include_str!("../../web/atlas/atlas.js"),
];
const DETAILS: &str = "details";

/// Writes `index.html`, the thumbnails, and the details that the page does not hold itself.
pub fn write(results: &Results, folder: &Path, base: LinkBase) -> anyhow::Result<()> {
    let entries: Vec<_> = results.games.values().collect();
    let portraits: Vec<_> = entries.iter().map(|entry| entry.portrait()).collect();
    let mut catalogue = Catalogue::new(results, base);
    let mut ranked = Vec::new();
    for (place, interest) in by_interest(&portraits) {
        catalogue.add(entries[place], portraits[place].likeness, interest)?;
        ranked.push(entries[place]);
    }

    let holds_this_survey = check(results, folder)?;
    fs::create_dir_all(folder.join(THUMBNAILS)).map_err(|error| unwritable(folder, error))?;
    let file = WholeFile::create(&folder.join(folder::PAGE))?;
    for (&index, Entry { source, .. }) in &results.games {
        if !(holds_this_survey && has_thumbnail(folder, index)) {
            copy_thumbnail(index, source, folder)?;
        }
    }
    for (number, games) in ranked.chunks(GAMES_IN_A_FILE).enumerate() {
        let details = games.iter().map(|entry| Details::of(entry, &results.settings, base.address()));
        let details = details.collect::<Result<_, _>>()?;
        if number == 0 {
            catalogue.first_details = details;
        } else {
            write_details(folder, number, &details).map_err(|error| unwritable(folder, error))?;
        }
    }
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script = lines.collect::<Vec<_>>().join("\n");
    let page = TEMPLATE.replacen("/*SCRIPT*/", &script, 1).replacen("\"DATA\"", &as_script(&catalogue), 1);
    file.write(|out| Ok(out.write_all(page.as_bytes())?))
}

/// Refuses what would lose or lack a thumbnail. True if the folder is one of this survey's own.
fn check(results: &Results, folder: &Path) -> anyhow::Result<bool> {
    let resident = Settings::read(folder)?;
    if resident.as_ref().is_some_and(|settings| *settings != results.settings) {
        bail!(unwritable(folder, "it holds another survey, whose thumbnails would be replaced"));
    }
    for (&index, Entry { source, .. }) in &results.games {
        if !has_thumbnail(source, index) {
            let lost = source.join(thumbnail_name(index));
            bail!("\"{}\" is missing: running the survey again restores it", lost.display());
        }
    }
    Ok(resident.is_some())
}

/// With no < in it, nothing in the data can end its element.
fn as_script(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("its keys are text").replace('<', "\\u003c")
}

/// A page on the disk can fetch no file, but it can run a script.
fn write_details(folder: &Path, number: usize, details: &Vec<Details>) -> std::io::Result<()> {
    fs::create_dir_all(folder.join(DETAILS))?;
    let script = format!("document.currentScript.details = {};\n", as_script(details));
    fs::write(folder.join(DETAILS).join(format!("{number}.js")), script)
}

/// The name in a game's line is for other programs: a line from elsewhere must not choose what is copied.
fn copy_thumbnail(index: u64, source: &Path, target: &Path) -> anyhow::Result<()> {
    let [from, to] = [source, target].map(|folder| folder.join(thumbnail_name(index)));
    let picture = fs::read(&from).with_context(|| format!("cannot read \"{}\"", from.display()))?;
    let is_there = fs::read(&to).is_ok_and(|present| present == picture);
    if !is_there {
        fs::write(&to, picture).with_context(|| format!("cannot write \"{}\"", to.display()))?;
    }
    Ok(())
}
