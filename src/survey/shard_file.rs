//! The file that one shard appends its games to.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, bail};

use super::examine::Examined;
use super::folder::{self, SETTINGS, THUMBNAILS, is_written, thumbnail_name, unwritable};
use super::records::{GameRecord, SurveySettings};
use super::shard::Shard;
use crate::formats::{Lock, WholeFile, with_retries};

pub struct ShardFile {
    folder: PathBuf,
    path: PathBuf,
    settings: SurveySettings,
    file: Mutex<File>,
    /// The games that had a sound record in the folder at the start.
    recorded: BTreeSet<u64>,
    /// The offsets of this file's doubtful records, which [`ShardFile::finish`] removes.
    doubtful: BTreeSet<u64>,
    _lock: Lock,
}

impl ShardFile {
    pub fn open(folder: &Path, settings: &SurveySettings, shard: Shard) -> anyhow::Result<ShardFile> {
        claim(folder, settings)?;
        let path = folder.join(shard.file_name());
        let Some(lock) = Lock::if_free(&path) else {
            bail!("shard {shard} is already running in \"{}\"", folder.display())
        };
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let mut file = opened.map_err(|error| unwritable(folder, error))?;

        let mut recorded = BTreeSet::new();
        for other in folder::record_files(folder)? {
            // Only a run with another number of shards can have played this shard's games.
            if other.shard.is_none_or(|other| other.of != shard.of) {
                settings.read_records(&other.path, folder::open(&other.path)?, |record, _| {
                    recorded.extend((!record.is_doubtful()).then_some(record.index));
                    Ok(())
                })?;
            }
        }
        let mut doubtful = BTreeSet::new();
        let intact = settings.read_records(&path, &file, |record, offset| {
            if !record.is_doubtful() {
                recorded.insert(record.index);
            } else if Shard::with_game(record.index, shard.of) == shard {
                doubtful.insert(offset);
            }
            Ok(())
        })?;
        end_with_line_feed(&mut file, intact).map_err(|error| unwritable(folder, error))?;
        let file = Mutex::new(file);
        Ok(ShardFile { folder: folder.into(), path, settings: settings.clone(), file, recorded, doubtful, _lock: lock })
    }

    /// Whether a game had a sound record at the start, and still has its thumbnail.
    pub fn has(&self, index: u64) -> bool {
        self.recorded.contains(&index) && is_written(&self.folder.join(thumbnail_name(index)))
    }

    /// Stores a game. The record is written last, so a game that has one is complete.
    pub fn add(&self, index: u64, examined: Examined, note: Option<String>) -> anyhow::Result<()> {
        let context = || format!("cannot write into \"{}\"", self.folder.display());
        let thumbnail = self.folder.join(thumbnail_name(index));
        // The name is fixed, so the next run reuses a file that a killed process left.
        let temporary = thumbnail.with_extension("part");
        fs::write(&temporary, examined.thumbnail).with_context(context)?;
        with_retries(|| fs::rename(&temporary, &thumbnail)).with_context(context)?;
        if self.recorded.contains(&index) {
            return Ok(());
        }
        let line = GameRecord::new(&self.settings, index, examined.measurements, note).to_line();
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(line.as_bytes()).with_context(context)
    }

    /// Removes the doubtful records from the file. Call this only once every game of the shard has a sound one.
    pub fn finish(self) -> anyhow::Result<()> {
        if self.doubtful.is_empty() {
            return Ok(());
        }
        // Windows cannot replace a file that is open.
        drop(self.file);
        WholeFile::create(&self.path)?.write(|out| {
            let mut offset = 0;
            for line in BufReader::new(folder::open(&self.path)?).split(b'\n') {
                let mut line = line?;
                line.push(b'\n');
                if !self.doubtful.contains(&offset) {
                    out.write_all(&line)?;
                }
                offset += line.len() as u64;
            }
            Ok(())
        })
    }
}

/// Makes the folder this survey's, unless it holds another survey or pictures that the survey would replace.
fn claim(folder: &Path, settings: &SurveySettings) -> anyhow::Result<()> {
    // The settings are read second, since another shard may write both at any moment.
    let has_thumbnails = folder::has_thumbnails(folder);
    let found = SurveySettings::read(folder)?;
    if found.is_none() && has_thumbnails {
        bail!(unwritable(folder, "it holds an atlas or other numbered thumbnails, which would be replaced"));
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
