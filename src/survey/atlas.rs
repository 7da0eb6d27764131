//! Merges survey folders into one static page.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde_json::json;

use super::folder::{self, LineFile, THUMBNAILS, has_thumbnail, thumbnail_name, unwritable};
use super::records::{Record, Settings, doubt_about};
use super::shard::Shard;
use crate::formats::scene::Scene;
use crate::formats::{WholeFile, link};
use crate::game::count::grouped;
use crate::game::{Goal, InputError};
use crate::geometry::Course;
use crate::measures::Structure;

const TEMPLATE: &str = include_str!("../../web/atlas/atlas.html");
const SCRIPT: &str = include_str!("../../web/atlas/atlas.js");
const MOST_SHARDS_NAMED: usize = 200;

pub struct Atlas {
    settings: Settings,
    /// By index.
    games: BTreeMap<u64, Exhibit>,
    /// How many shards the survey was last cut into.
    shards: u64,
}

/// A game of the atlas.
struct Exhibit {
    record: Record,
    /// The folder that has its thumbnail.
    source: PathBuf,
}

impl Atlas {
    pub fn merge(folders: &[PathBuf]) -> Result<Atlas, InputError> {
        let settings_in = |folder: &Path| {
            Settings::read(folder)?.ok_or_else(|| {
                InputError::new(format!("\"{}\" holds no survey: `knights survey -o` makes one", folder.display()))
            })
        };
        let settings = settings_in(&folders[0])?;
        let mut games = BTreeMap::new();
        let mut shards = 1;
        for folder in folders {
            settings.check_same(&settings_in(folder)?, folder)?;
            for LineFile { shard, path } in folder::line_files(folder)? {
                shards = shards.max(shard.map_or(1, |shard| shard.of));
                settings.read_records(&path, folder::open(&path)?, |record| {
                    let is_worse = |known: &Exhibit| record.is_doubtful() && !known.record.is_doubtful();
                    if !games.get(&record.index).is_some_and(is_worse) {
                        games.insert(record.index, Exhibit { record, source: folder.clone() });
                    }
                })?;
            }
        }
        Ok(Atlas { settings, games, shards })
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Says what is missing, and what may be wrong.
    pub fn warnings(&self) -> Vec<String> {
        let doubtful = self.games.values().filter(|game| game.record.is_doubtful()).count();
        self.gaps().into_iter().chain(doubt_about(doubtful)).collect()
    }

    fn gaps(&self) -> Option<String> {
        let missing = self.settings.games - self.games.len() as u64;
        // A few rounds of the deal beyond the games that are there reach every shard.
        let indices = (0..self.settings.games).filter(|index| !self.games.contains_key(index));
        let shards: BTreeSet<_> = indices.take(1 << 24).map(|index| Shard::with_game(index, self.shards)).collect();
        let names: Vec<_> = shards.iter().take(MOST_SHARDS_NAMED).map(Shard::to_string).collect();
        let more = if shards.len() > names.len() {
            format!(" and {} more", shards.len() - names.len())
        } else {
            String::new()
        };
        let [absent, all] = [missing, self.settings.games].map(grouped);
        (missing > 0).then(|| {
            format!("{absent} of {all} games are missing. Missing or unfinished shards: {}{more}.", names.join(", "))
        })
    }

    /// Writes `index.html` and the thumbnails into a folder. Games link to the web explorer at `link_base`.
    pub fn write(&self, folder: &Path, link_base: &str) -> anyhow::Result<()> {
        let page = self.page(link_base)?;
        let resident = Settings::read(folder)?;
        if resident.as_ref().is_some_and(|settings| *settings != self.settings) {
            bail!(unwritable(folder, "it holds another survey, whose thumbnails would be replaced"));
        }
        for (&index, Exhibit { source, .. }) in &self.games {
            if !has_thumbnail(source, index) {
                let lost = source.join(thumbnail_name(index));
                bail!("\"{}\" is missing: running the survey again restores it", lost.display());
            }
        }
        fs::create_dir_all(folder.join(THUMBNAILS)).map_err(|error| unwritable(folder, error))?;
        let file = WholeFile::create(&folder.join(folder::PAGE))?;
        for (&index, Exhibit { source, .. }) in &self.games {
            let belongs_to_resident = resident.is_some() && has_thumbnail(folder, index);
            if !belongs_to_resident {
                copy_thumbnail(index, source, folder)?;
            }
        }
        file.write(|out| Ok(out.write_all(page.as_bytes())?))
    }

    fn page(&self, link_base: &str) -> Result<String, InputError> {
        let games = self.games.values().map(|game| self.describe(&game.record, link_base));
        let games: Vec<_> = games.collect::<Result<_, _>>()?;
        let Settings { family, count, unit, .. } = &self.settings;
        let subject = format!("{family}, at {} {unit} each", grouped(*count));
        let data = json!({ "subject": subject, "gaps": self.warnings().join(" "), "games": games });
        // With no < in it, nothing in the data can end its element.
        let data = data.to_string().replace('<', "\\u003c");
        Ok(TEMPLATE.replacen("/*SCRIPT*/", SCRIPT, 1).replacen("\"DATA\"", &data, 1))
    }

    /// The twin of `Game` in atlas.js.
    fn describe(&self, record: &Record, link_base: &str) -> Result<serde_json::Value, InputError> {
        let Record { index, summary, note, .. } = record;
        let rules = summary.game().map_err(|error| InputError::new(format!("game {index} is damaged: {error}")))?;
        let goal =
            if self.settings.unit == "cells" { Goal::Cells(self.settings.count) } else { Goal::Pieces(summary.pieces) };
        let names = rules.player_names();
        let structure = summary.structure.as_ref();
        let players = names.iter().zip(&summary.players);
        let densities: Vec<_> =
            players.map(|(name, player)| format!("{name} {:.1}%", player.density * 100.0)).collect();
        let mut details = structure.map(|structure| structure.describe(&names)).unwrap_or_default();
        details.extend([
            ("densities", densities.join(", ")),
            ("drift", format!("{} cells", grouped(summary.drift_cells))),
        ]);
        let periods = structure.iter().flat_map(|structure| &structure.periods);
        let longest_period = periods.map(|period| period.cells).max().unwrap_or(0);
        let unmeasured =
            if rules.course() == Course::Spiral { "too small to tell" } else { Structure::ONLY_ON_THE_SPIRAL };
        let flags = rules.stated_setting().into_iter().map(|(key, value)| format!("--{key} {value}"));
        let words: Vec<_> = rules.bare_words().into_iter().chain(flags).collect();
        let scene = Scene { goal: Some(goal), ..rules.into() };
        Ok(json!({
            "players": words,
            "note": note,
            "thumbnail": thumbnail_name(*index),
            "link": link::address(link_base, &scene),
            "command": scene.command_line(),
            "kind": structure.map_or(unmeasured, |structure| structure.class.name()),
            "details": details,
            "measures": {
                "periodic": structure.map_or(0.0, |structure| structure.periodic_share),
                "solid": structure.map_or(0.0, |structure| structure.solid_share),
                "empty": structure.map_or(0.0, |structure| structure.empty_share),
                "territories": structure.map_or(0, |structure| structure.territories.len()),
                "period": longest_period,
                "change": structure.map_or(0, |structure| structure.last_change_ring),
                "drift": summary.drift_cells,
            },
        }))
    }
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
