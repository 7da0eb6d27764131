//! An index of the games in a survey's folders. The records stay on disk, and are read again when they are needed.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, ensure};
use rayon::prelude::*;

use super::examine::examine;
use super::features::VisualFeatures;
use super::folder::{self, RecordFile, thumbnail_name, unreadable};
use super::ranking::Appearance;
use super::records::{GameRecord, SurveySettings};
use super::shard::Shard;
use crate::formats::png;
use crate::game::InputError;
use crate::game::bytes::Bytes;
use crate::game::count::{counted, grouped};
use crate::geometry::CellOrder;
use crate::simulation::{Control, Progress};

const MAX_SHARDS_NAMED: usize = 200;

/// The games of one survey. Call [`SurveyResults::replay_doubtful`] before showing any of them.
pub struct SurveyResults {
    pub settings: SurveySettings,
    /// One entry for each game that is present, sorted by index.
    pub games: Vec<GameEntry>,
    files: Vec<RecordFile>,
    /// A nameless temporary file with the records of the games that were played again.
    replayed: Option<Mutex<File>>,
}

/// All that stays in memory for one game.
#[derive(Clone, Copy)]
pub struct GameEntry {
    pub index: u64,
    pub appearance: Appearance,
    is_doubtful: bool,
    /// Which of the survey's `files` holds the record. `None` stands for the file of replayed games.
    file: Option<u32>,
    offset: u64,
}

/// Refuses folders with more games than fit in `budget` bytes, before any record is parsed.
pub fn check_memory(folders: &[PathBuf], bytes_per_game: u64, budget: u64) -> anyhow::Result<()> {
    let mut games = 0;
    for folder in folders {
        settings_in(folder)?;
        for RecordFile { path, .. } in folder::record_files(folder)? {
            let mut file = BufReader::new(folder::open(&path)?);
            while file.skip_until(b'\n').map_err(|error| unreadable(&path, error))? > 0 {
                games += 1;
            }
        }
    }
    let needed = games * bytes_per_game;
    ensure!(
        needed <= budget,
        "{} games need about {} of memory, and the limit is {}: give more --memory, or fewer shards",
        grouped(games),
        Bytes(needed),
        Bytes(budget)
    );
    Ok(())
}

fn settings_in(folder: &Path) -> Result<SurveySettings, InputError> {
    SurveySettings::read(folder)?.ok_or_else(|| {
        InputError::new(format!("\"{}\" holds no survey: `knights survey -o` makes one", folder.display()))
    })
}

impl SurveyResults {
    /// Reads folders that hold shards of one survey.
    pub fn read(folders: &[PathBuf], control: &Control) -> anyhow::Result<SurveyResults> {
        let settings = settings_in(&folders[0])?;
        let mut files = Vec::new();
        for folder in folders {
            settings.check_same(&settings_in(folder)?, folder)?;
            files.extend(folder::record_files(folder)?);
        }
        let mut games = Vec::new();
        let mut report = control.reporter();
        for (number, file) in (0..).zip(&files) {
            settings.read_records(&file.path, folder::open(&file.path)?, |record, offset| {
                let appearance = appearance_of(&record, file.folder());
                let is_doubtful = record.is_doubtful();
                games.push(GameEntry { index: record.index, appearance, is_doubtful, file: Some(number), offset });
                report(Progress { done: games.len() as u64, total: settings.games, unit: "games" })
            })?;
        }
        // Of several records of one game, the last sound one counts.
        games.sort_unstable_by_key(|game| (game.index, game.is_doubtful, Reverse((game.file, game.offset))));
        games.dedup_by_key(|game| game.index);
        Ok(SurveyResults { settings, games, files, replayed: None })
    }

    /// Groups folders by the survey that they belong to, and reads each group.
    pub fn read_by_survey(folders: &[PathBuf], control: &Control) -> anyhow::Result<Vec<SurveyResults>> {
        let mut surveys: Vec<(SurveySettings, Vec<PathBuf>)> = Vec::new();
        for folder in folders {
            let settings = settings_in(folder)?;
            match surveys.iter_mut().find(|(known, _)| *known == settings) {
                Some((_, group)) => group.push(folder.clone()),
                None => surveys.push((settings, vec![folder.clone()])),
            }
        }
        surveys.iter().map(|(_, group)| SurveyResults::read(group, control)).collect()
    }

    pub fn record(&self, game: &GameEntry) -> anyhow::Result<GameRecord> {
        Ok(self.record_and_line(game)?.0)
    }

    /// A game's record, and its line of JSON as that is stored.
    pub fn record_and_line(&self, game: &GameEntry) -> anyhow::Result<(GameRecord, String)> {
        let found = match game.file {
            Some(file) => GameRecord::read_at(&folder::open(&self.files[file as usize].path)?, game.offset),
            None => {
                let file = self.replayed.as_ref().expect("a game was played again");
                GameRecord::read_at(&file.lock().unwrap_or_else(PoisonError::into_inner), game.offset)
            }
        };
        found
            .filter(|(record, _)| record.index == game.index)
            .context("the survey changed while it was read: try again")
    }

    /// The path of a game's stored thumbnail, unless the game is played again and so gets a new one.
    pub(super) fn thumbnail_path(&self, game: &GameEntry) -> Option<PathBuf> {
        let file = game.file.filter(|_| !game.is_doubtful)?;
        Some(self.files[file as usize].folder().join(thumbnail_name(game.index)))
    }

    /// Plays again the games that the first release may have misplayed, and calls `on_played` with the index and the new
    /// thumbnail of each. The survey's folders may be read-only, so the new records go to a temporary file.
    pub fn replay_doubtful(
        &mut self,
        control: &Control,
        on_played: impl Fn(u64, &[u8]) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let count = self.games.iter().filter(|game| game.is_doubtful).count() as u64;
        if count == 0 {
            return Ok(());
        }
        let advice = "rerunning the survey stores the results";
        (control.note)(&format!("playing {} of the first release again; {advice}", counted(count, "game")));

        let replayed = Mutex::new(tempfile::tempfile().context("cannot make a temporary file")?);
        let replay = |game: &mut GameEntry, budget: u64| {
            let doubtful = self.record(game)?;
            let rules = doubtful.rules()?;
            let goal = self.settings.goal_of(&rules)?;
            let examined = examine(&rules, goal, budget).with_context(|| format!("cannot play {rules} again"))?;
            on_played(game.index, &examined.thumbnail)?;
            let appearance = examined.appearance();
            let record = GameRecord::new(&self.settings, game.index, examined.measurements, doubtful.note);

            let mut file = replayed.lock().unwrap_or_else(PoisonError::into_inner);
            let offset = file.seek(SeekFrom::End(0))?;
            file.write_all(record.to_line().as_bytes()).context("cannot write a temporary file")?;
            *game = GameEntry { index: game.index, appearance, is_doubtful: false, file: None, offset };
            anyhow::Ok(())
        };
        let mut games = self.games.clone();
        control.counting(count, "games", |add| {
            let budget = control.budget() / count.min(rayon::current_num_threads() as u64);
            let doubtful = games.iter_mut().filter(|game| game.is_doubtful);
            doubtful.par_bridge().try_for_each(|game| {
                replay(game, budget)?;
                Ok(add(1)?)
            })
        })?;
        self.games = games;
        self.replayed = Some(replayed);
        Ok(())
    }

    /// A sentence that names the missing or unfinished shards, if any games are missing.
    pub fn describe_missing(&self) -> Option<String> {
        let missing = self.settings.games - self.games.len() as u64;
        if missing == 0 {
            return None;
        }
        let shard_count = self.files.iter().filter_map(|file| file.shard).map(|shard| shard.of).max().unwrap_or(1);
        let is_missing = |index: &u64| self.games.binary_search_by_key(index, |game| game.index).is_err();
        // Games are dealt to the shards in turn, so the first missing games already reach every unfinished shard.
        let indices = (0..self.settings.games).filter(is_missing).take(1 << 24);
        let mut shards = BTreeSet::new();
        shards.extend(indices.map(|index| Shard::with_game(index, shard_count)));

        let names: Vec<_> = shards.iter().take(MAX_SHARDS_NAMED).map(Shard::to_string).collect();
        let mut list = names.join(", ");
        if shards.len() > names.len() {
            list += &format!(" and {} more", shards.len() - names.len());
        }
        let verb = if missing == 1 { "is" } else { "are" };
        let [missing, all] = [grouped(missing), counted(self.settings.games, "game")];
        Some(format!("{missing} of {all} {verb} missing. Missing or unfinished shards: {list}."))
    }
}

fn appearance_of(record: &GameRecord, folder: &Path) -> Appearance {
    // Records of the first release have no features, but their thumbnails are in the look that features are taken from.
    let from_thumbnail = || {
        let file = File::open(folder.join(thumbnail_name(record.index))).ok()?;
        let (size, pixels) = png::read(BufReader::new(file))?;
        Some(VisualFeatures::of_picture(size, &pixels, CellOrder::Spiral))
    };
    let features = record.measurements.features.or_else(from_thumbnail);
    Appearance::new(&record.measurements.summary, features.unwrap_or_default())
}
