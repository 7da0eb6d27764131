//! What a survey stores as JSON: its settings, and a record of each game.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::bail;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::close_up::CloseUp;
use super::features::VisualFeatures;
use super::folder::{SETTINGS, thumbnail_name, unreadable};
use super::hashes::checksum;
use crate::formats::checkpoint::first_release_could_misplay;
use crate::formats::scene::Scene;
use crate::game::{Goal, InputError, Rules, quoted};
use crate::measures::Summary;
use crate::simulation::Halt;

const VERSION: u64 = 1;
/// The limit in bytes on the settings and on one record. Real ones are far shorter.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// The contents of `survey.json`. Folders with equal settings hold parts of the same survey.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SurveySettings {
    version: u64,
    pub family: String,
    pub games: u64,
    /// What `count` counts: "pieces", "rounds" or "cells".
    pub unit: String,
    /// How far each game is played.
    pub count: u64,
}

/// The results of playing one game. Records of the first release have only the summary.
#[derive(Serialize, Deserialize)]
pub struct Measurements {
    #[serde(flatten)]
    pub summary: Summary,
    /// What `knights prove --json` prints.
    pub law: Option<serde_json::Value>,
    #[serde(rename = "traits")]
    pub features: Option<VisualFeatures>,
    pub close_up: Option<CloseUp>,
}

/// One line of a shard's file.
#[derive(Serialize, Deserialize)]
pub struct GameRecord {
    version: u64,
    /// The checksum of the survey's settings.
    survey: String,
    pub index: u64,
    #[serde(flatten)]
    pub measurements: Measurements,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The thumbnail's path, for other programs. Knights goes by `index`, so that a record cannot choose what is copied.
    thumbnail: String,
    /// True in every record written after the first release.
    #[serde(default)]
    sound: bool,
}

impl GameRecord {
    pub fn new(settings: &SurveySettings, index: u64, measurements: Measurements, note: Option<String>) -> GameRecord {
        let survey = settings.checksum();
        let thumbnail = thumbnail_name(index);
        GameRecord { version: VERSION, survey, index, measurements, note, thumbnail, sound: true }
    }

    /// Reads the record whose line begins at `offset`, and also returns that line.
    pub fn read_at(mut file: &File, offset: u64) -> Option<(GameRecord, String)> {
        file.seek(SeekFrom::Start(offset)).ok()?;
        let mut line = Vec::new();
        BufReader::new(file.take(MAX_LINE_BYTES)).read_until(b'\n', &mut line).ok()?;
        Some((parse(&line).ok()?, encoding_rs::UTF_8.decode(&line).0.trim().into()))
    }

    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("all keys are text") + "\n"
    }

    pub fn rules(&self) -> Result<Rules, InputError> {
        let damaged = |error| InputError::new(format!("game {} is damaged: {error}", self.index));
        self.measurements.summary.game().map_err(damaged)
    }

    /// The game with the goal that the survey played it to.
    pub fn scene(&self, settings: &SurveySettings) -> Result<Scene, InputError> {
        let rules = self.rules()?;
        Ok(Scene { goal: Some(settings.goal_of(&rules)?), ..rules.into() })
    }

    /// Whether the first release could misplay this game, whichever release wrote the record.
    pub fn is_affected_game(&self) -> bool {
        first_release_could_misplay(self.measurements.summary.players.len())
    }

    /// Whether the record and its thumbnail may be wrong, so that the game must be played again.
    pub fn is_doubtful(&self) -> bool {
        !self.sound && self.is_affected_game()
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let value: serde_json::Value = serde_json::from_str(&text).map_err(|error| error.to_string())?;
    match value["version"].as_u64() {
        Some(newer) if newer > VERSION => Err(format!("it has version {newer}: install a newer Knights")),
        _ => T::deserialize(value).map_err(|error| error.to_string()),
    }
}

impl SurveySettings {
    pub fn new(family: String, games: u64, unit: &str, count: u64) -> SurveySettings {
        SurveySettings { version: VERSION, family, games, unit: unit.into(), count }
    }

    pub fn goal_of(&self, rules: &Rules) -> Result<Goal, InputError> {
        match self.unit.as_str() {
            "cells" => Ok(Goal::Cells(self.count)),
            "rounds" => Goal::rounds(self.count, rules.turns()),
            _ => Ok(Goal::Pieces(self.count)),
        }
    }

    /// Reads the settings of the survey in `folder`, if there is one.
    pub fn read(folder: &Path) -> Result<Option<SurveySettings>, InputError> {
        let path = folder.join(SETTINGS);
        let mut bytes = Vec::new();
        match File::open(&path).and_then(|file| file.take(MAX_LINE_BYTES).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(unreadable(&path, error)),
            Ok(_) => parse(&bytes).map(Some).map_err(|why| unreadable(&path, why)),
        }
    }

    /// The family as people read it. The stored text is part of a checksum, and so keeps its plurals after a 1.
    pub fn family_in_words(&self) -> String {
        let words = format!(" {}", self.family).replace(" 1 games", " 1 game").replace(" 1 players", " 1 player");
        words[1..].into()
    }

    /// Refuses `folder` unless the settings `found` there equal these.
    pub fn check_same(&self, found: &SurveySettings, folder: &Path) -> Result<(), InputError> {
        if self == found {
            return Ok(());
        }
        let [ours, theirs] = [self, found].map(|settings| {
            format!("{} at {} {}", quoted(&settings.family_in_words()), settings.count, settings.unit.escape_debug())
        });
        let folder = folder.display();
        Err(InputError::new(format!("\"{folder}\" holds a survey with different settings: {theirs}, not {ours}")))
    }

    fn checksum(&self) -> String {
        checksum(&format!("{} {} {}", self.family, self.count, self.unit))
    }

    /// Calls `each` with every record of a file and the offset of its line. Returns the length of the intact lines,
    /// which leaves out a last line that a killed process did not finish.
    pub fn read_records(
        &self,
        path: &Path,
        file: impl Read,
        mut each: impl FnMut(GameRecord, u64) -> Result<(), Halt>,
    ) -> anyhow::Result<u64> {
        let checksum = self.checksum();
        let mut file = BufReader::new(file);
        let mut line = Vec::new();
        let mut offset = 0;
        for number in 1.. {
            line.clear();
            let read = file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            let length = read.map_err(|error| unreadable(path, error))? as u64;
            match parse::<GameRecord>(&line) {
                Ok(record) if record.survey == checksum && record.index < self.games => each(record, offset)?,
                Ok(_) => bail!(unreadable(path, format!("line {number} is from a survey with different settings"))),
                Err(_) if !line.ends_with(b"\n") && length < MAX_LINE_BYTES => break,
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(why) => bail!(unreadable(path, format!("line {number}: {why}"))),
            }
            offset += length;
        }
        Ok(offset)
    }
}
