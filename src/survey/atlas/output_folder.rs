//! The folder that an atlas is written into. Only files that Knights wrote there may be replaced.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::catalog::GAMES_PER_FILE;
use crate::formats::scene::Scene;
use crate::survey::folder::{THUMBNAILS, is_written, thumbnail_name, unwritable};
use crate::survey::records::{GameRecord, SurveySettings};
use crate::survey::results::{GameEntry, SurveyResults};

/// How every file of details begins.
pub const DETAILS_PREFIX: &str = "document.currentScript.details = ";
/// The page of every release has both of these near its start.
const PAGE_MARKS: [&str; 2] = ["<title>Knights atlas</title>", r#"<script id="data" type="application/json">"#];

pub struct AtlasFolder {
    path: PathBuf,
    /// Whether the folder is also one of the survey's own.
    holds_survey: bool,
}

impl AtlasFolder {
    /// Makes the folder, unless a thumbnail is missing or the atlas would replace a file that is not ours.
    pub fn claim(path: &Path, results: &SurveyResults) -> anyhow::Result<AtlasFolder> {
        let settings = SurveySettings::read(path)?;
        if settings.as_ref().is_some_and(|settings| *settings != results.settings) {
            bail!(unwritable(path, "it holds another survey, whose thumbnails would be replaced"));
        }
        for source in results.games.iter().filter_map(|game| results.thumbnail_path(game)) {
            if !is_written(&source) {
                bail!("\"{}\" is missing: running the survey again restores it", source.display());
            }
        }
        let folder = AtlasFolder { path: path.into(), holds_survey: settings.is_some() };
        if let Some(foreign) = folder.first_foreign_file(results) {
            let why = format!("\"{}\" is not part of an atlas, and would be replaced", foreign.display());
            bail!(unwritable(path, why + ": choose another folder with -o"));
        }
        fs::create_dir_all(path.join(THUMBNAILS)).map_err(|error| unwritable(path, error))?;
        Ok(folder)
    }

    fn first_foreign_file(&self, results: &SurveyResults) -> Option<PathBuf> {
        let holds_atlas = is_written(&self.page());
        if holds_atlas && !has_marks(&self.page(), &PAGE_MARKS) {
            return Some(self.page());
        }
        let mut details = (1..results.games.len().div_ceil(GAMES_PER_FILE)).map(|number| self.details(number));
        if let Some(foreign) = details.find(|path| is_written(path) && !has_marks(path, &[DETAILS_PREFIX])) {
            return Some(foreign);
        }
        let is_foreign = |game: &&GameEntry| {
            let path = self.thumbnail(game.index);
            if self.holds_survey || !is_written(&path) {
                return false;
            }
            // A picture that Knights drew carries its scene.
            let Ok(scene) = Scene::open(&path) else { return true };
            // An interrupted run leaves thumbnails of these very games, but no page.
            let rules = || results.record(game).ok()?.rules().ok();
            !holds_atlas && rules().is_none_or(|rules| rules.mechanics() != scene.rules.mechanics())
        };
        results.games.iter().find(is_foreign).map(|game| self.thumbnail(game.index))
    }

    pub fn page(&self) -> PathBuf {
        self.path.join("index.html")
    }

    fn details(&self, number: usize) -> PathBuf {
        self.path.join("details").join(format!("{number}.js"))
    }

    fn thumbnail(&self, index: u64) -> PathBuf {
        self.path.join(thumbnail_name(index))
    }

    pub(super) fn write_details(&self, number: usize, script: &[u8]) -> anyhow::Result<()> {
        fs::create_dir_all(self.path.join("details")).map_err(|error| unwritable(&self.path, error))?;
        write_if_different(&self.details(number), script)
    }

    pub fn write_thumbnail(&self, index: u64, png: &[u8]) -> anyhow::Result<()> {
        write_if_different(&self.thumbnail(index), png)
    }

    /// The file whose picture the atlas shows for a game: the survey's `stored` one, or else the one that a replay has
    /// written here. A survey's folder keeps its own, unless the first release may have misplayed it.
    pub(super) fn thumbnail_source(&self, stored: Option<PathBuf>, record: &GameRecord) -> PathBuf {
        let own = self.thumbnail(record.index);
        let keeps_own = self.holds_survey && is_written(&own) && !record.is_affected_game();
        stored.filter(|_| !keeps_own).unwrap_or(own)
    }

    pub(super) fn copy_thumbnail(&self, source: &Path, index: u64) -> anyhow::Result<()> {
        let png = fs::read(source).with_context(|| format!("cannot read \"{}\"", source.display()))?;
        self.write_thumbnail(index, &png)
    }
}

/// Whether all of `marks` occur near the start of a file.
fn has_marks(path: &Path, marks: &[&str]) -> bool {
    let mut start = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(16 << 10).read_to_end(&mut start)).is_ok();
    is_read && marks.iter().all(|mark| String::from_utf8_lossy(&start).contains(mark))
}

fn write_if_different(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    fs::write(path, bytes).with_context(|| format!("cannot write \"{}\"", path.display()))
}
