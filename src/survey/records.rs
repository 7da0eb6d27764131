//! What a survey stores as JSON: its settings, and a record of each game.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::close_up::CloseUp;
use super::folder::{SETTINGS, thumbnail_name, unreadable};
use super::hashes::checksum;
use super::traits::Traits;
use crate::formats::text;
use crate::game::count::grouped;
use crate::game::{Goal, InputError, Rules, quoted};
use crate::measures::Summary;
use crate::play::first_release_could_misplay;

const VERSION: u64 = 1;
/// Far more than the settings, or the line of any game, can take.
const LONGEST_LINE: u64 = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    version: u64,
    pub family: String,
    pub games: u64,
    /// How far each game is played: "pieces", "rounds" or "cells", and how many.
    pub unit: String,
    pub count: u64,
}

/// What playing a game has shown. The lines of earlier releases have only the summary.
#[derive(Serialize, Deserialize)]
pub struct Findings {
    #[serde(flatten)]
    pub summary: Summary,
    /// What `knights prove --json` prints.
    pub law: Option<serde_json::Value>,
    pub traits: Option<Traits>,
    pub close_up: Option<CloseUp>,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    version: u64,
    /// The fingerprint of the settings.
    survey: String,
    pub index: u64,
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub thumbnail: String,
    /// The lines of the first release lack it.
    #[serde(default)]
    sound: bool,
}

impl Record {
    pub fn new(settings: &Settings, index: u64, findings: Findings, note: Option<String>) -> Record {
        let survey = settings.fingerprint();
        let thumbnail = thumbnail_name(index);
        Record { version: VERSION, survey, index, findings, note, thumbnail, sound: true }
    }

    pub fn is_doubtful(&self) -> bool {
        !self.sound && first_release_could_misplay(self.findings.summary.players.len())
    }
}

/// What to say about a survey in which so many games are doubtful.
pub fn doubt_about(games: usize) -> Option<String> {
    (games > 0).then(|| {
        format!(
            "{} of these games were played by an earlier Knights, which could misplace pieces among three or more \
             players. `knights stats --scene THUMBNAIL` replays one, and the same survey in a new folder replays all.",
            grouped(games as u64)
        )
    })
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    // Notes may hold curly quotes, so the text is tidied only if it does not read as it is.
    let read = serde_json::from_slice(bytes).or_else(|_| serde_json::from_str(&text::decode(bytes)));
    let value: serde_json::Value = read.map_err(|error| error.to_string())?;
    match value["version"].as_u64() {
        Some(newer) if newer > VERSION => Err(format!("it has version {newer}: install a newer Knights")),
        _ => T::deserialize(value).map_err(|error| error.to_string()),
    }
}

impl Settings {
    pub fn new(family: String, games: u64, unit: &str, count: u64) -> Settings {
        Settings { version: VERSION, family, games, unit: unit.into(), count }
    }

    pub fn goal_of(&self, rules: &Rules) -> Result<Goal, InputError> {
        match self.unit.as_str() {
            "cells" => Ok(Goal::Cells(self.count)),
            "rounds" => Goal::rounds(self.count, rules.turns()),
            _ => Ok(Goal::Pieces(self.count)),
        }
    }

    /// None if the folder has no survey.
    pub fn read(folder: &Path) -> Result<Option<Settings>, InputError> {
        let path = folder.join(SETTINGS);
        let mut bytes = Vec::new();
        match File::open(&path).and_then(|file| file.take(LONGEST_LINE).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(unreadable(&path, error)),
            Ok(_) => parse(&bytes).map(Some).map_err(|why| unreadable(&path, why)),
        }
    }

    /// Refuses a folder whose settings are `found`, unless they are these.
    pub fn check_same(&self, found: &Settings, folder: &Path) -> Result<(), InputError> {
        if self == found {
            return Ok(());
        }
        let [ours, theirs] = [self, found].map(|settings| {
            format!("{} at {} {}", quoted(&settings.family), settings.count, settings.unit.escape_debug())
        });
        let folder = folder.display();
        Err(InputError::new(format!("\"{folder}\" holds a survey with different settings: {theirs}, not {ours}")))
    }

    fn fingerprint(&self) -> String {
        checksum(&format!("{} {} {}", self.family, self.count, self.unit))
    }

    /// Hands over a file's records, and returns the bytes that they take. A last line that a kill has torn is left out.
    pub fn read_records(&self, path: &Path, file: impl Read, mut each: impl FnMut(Record)) -> Result<u64, InputError> {
        let fingerprint = self.fingerprint();
        let mut file = BufReader::new(file);
        let mut line = Vec::new();
        let mut intact = 0;
        for number in 1.. {
            line.clear();
            let read = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
            let length = read.map_err(|error| unreadable(path, error))? as u64;
            match parse::<Record>(&line) {
                Ok(record) if record.survey == fingerprint && record.index < self.games => each(record),
                Ok(_) => {
                    return Err(unreadable(path, format!("line {number} is from a survey with different settings")));
                }
                Err(_) if !line.ends_with(b"\n") && length < LONGEST_LINE => break,
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(why) => return Err(unreadable(path, format!("line {number}: {why}"))),
            }
            intact += length;
        }
        Ok(intact)
    }
}
