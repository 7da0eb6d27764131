//! The file that one shard adds its games to.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, bail};

use super::Examined;
use super::folder::{self, PAGE, SETTINGS, THUMBNAILS, has_thumbnail, thumbnail_name, unwritable};
use super::records::{Record, Settings, doubt_about};
use super::shard::Shard;
use crate::formats::{Lock, WholeFile};

pub struct ShardFile {
    folder: PathBuf,
    settings: Settings,
    file: Mutex<File>,
    /// The games that had a line in the folder at the start, and whether each is doubtful.
    recorded: BTreeMap<u64, bool>,
    _lock: Lock,
}

impl ShardFile {
    pub fn open(folder: &Path, settings: &Settings, shard: Shard) -> anyhow::Result<ShardFile> {
        claim(folder, settings)?;
        let path = folder.join(shard.file_name());
        let Some(lock) = Lock::if_free(&path) else {
            bail!("shard {shard} is already running in \"{}\"", folder.display())
        };
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let mut file = opened.map_err(|error| unwritable(folder, error))?;

        let mut recorded = BTreeMap::new();
        let mut remember = |record: Record| {
            // One sound line clears a game of doubt.
            let is_doubtful = recorded.entry(record.index).or_insert(true);
            *is_doubtful &= record.is_doubtful();
        };
        for other in folder::line_files(folder)? {
            // Only a run with another number of shards can have played this one's games.
            if other.shard.is_none_or(|other| other.of != shard.of) {
                settings.read_records(&other.path, folder::open(&other.path)?, &mut remember)?;
            }
        }
        let intact = settings.read_records(&path, &file, &mut remember)?;
        end_with_line_feed(&mut file, intact).map_err(|error| unwritable(folder, error))?;
        Ok(ShardFile {
            folder: folder.into(),
            settings: settings.clone(),
            file: Mutex::new(file),
            recorded,
            _lock: lock,
        })
    }

    /// Whether a game had its line at the start, and still has its thumbnail.
    pub fn has(&self, index: u64) -> bool {
        self.recorded.contains_key(&index) && has_thumbnail(&self.folder, index)
    }

    pub fn doubt(&self) -> Option<String> {
        doubt_about(self.recorded.values().filter(|&&is_doubtful| is_doubtful).count())
    }

    /// The line comes last, so a game that has one is complete. A draft that a kill leaves is reused.
    pub fn add(&self, index: u64, examined: Examined, note: Option<String>) -> anyhow::Result<()> {
        let context = || format!("cannot write into \"{}\"", self.folder.display());
        let path = self.folder.join(thumbnail_name(index));
        let draft = path.with_extension("part");
        fs::write(&draft, examined.thumbnail).with_context(context)?;
        fs::rename(&draft, &path).with_context(context)?;
        if self.recorded.contains_key(&index) {
            return Ok(());
        }
        let record = Record::new(&self.settings, index, examined.findings, note);
        let line = serde_json::to_string(&record)? + "\n";
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(line.as_bytes()).with_context(context)
    }
}

/// Makes the folder this survey's, unless it holds another or an atlas.
fn claim(folder: &Path, settings: &Settings) -> anyhow::Result<()> {
    let found = Settings::read(folder)?;
    if found.is_none() && folder.join(PAGE).exists() && folder.join(THUMBNAILS).exists() {
        bail!(unwritable(folder, "it holds an atlas, whose thumbnails would be replaced"));
    }
    fs::create_dir_all(folder.join(THUMBNAILS)).map_err(|error| unwritable(folder, error))?;
    if let Some(found) = found {
        return Ok(settings.check_same(&found, folder)?);
    }
    let json = serde_json::to_string_pretty(settings)?;
    WholeFile::create(&folder.join(SETTINGS))?.write(|out| Ok(writeln!(out, "{json}")?))
}

/// Cuts a file to `length`, and leaves it ready for a new line.
fn end_with_line_feed(file: &mut File, length: u64) -> std::io::Result<()> {
    file.set_len(length)?;
    file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
    let mut last = Vec::new();
    file.read_to_end(&mut last)?;
    match last[..] {
        [] | [b'\n'] => Ok(()),
        _ => file.write_all(b"\n"),
    }
}
