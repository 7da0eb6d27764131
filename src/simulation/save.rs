//! The one way to save a checkpoint, for the commands, the library and the explorer. A save never loses what the file
//! holds: the file keeps each of its games that no new one covers, and the higher of the two counts by law.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::bail;
use web_time::{Duration, Instant};

use super::{Need, Resumed, Simulation};
use crate::formats::checkpoint::{Contents, Header, PlayedGame, Stage};
use crate::formats::scene::Scene;
use crate::formats::{Lock, WholeFile, with_retries};
use crate::game::count::counted;
use crate::game::{Goal, InputError};
use crate::geometry::Region;

/// What a save does about a file that holds something else, or that is further on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveMode {
    /// For `--checkpoint`. Adds whatever the file lacks, and fails if the file is not a checkpoint of this game.
    KeepUp,
    /// For the library's save. Fails also if the file is further on, since it would not open at this position.
    Position,
    /// For the explorer's dialog, which has asked the user. Like `Position`, but replaces a file of any other kind.
    Overwrite,
}

/// What became of a save that did not fail.
#[derive(Clone, Copy)]
pub enum Saved {
    /// The file now has the simulation's game.
    UpToDate,
    /// The file has better games, and has taken none of the simulation's.
    FileIsFurtherOn,
}

/// When to save next: every few seconds, unless saving would then take over a twentieth of the time.
pub struct SaveTimer(Instant);

impl SaveTimer {
    pub fn after_saving_for(cost: Duration) -> SaveTimer {
        SaveTimer(Instant::now() + Duration::from_secs(2).max(cost * 20))
    }

    pub fn time_left(&self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }
}

/// The file that a simulation keeps up to date while it steps.
pub(super) struct Autosave {
    path: PathBuf,
    scene: Scene,
    timer: SaveTimer,
    /// Whether the last save failed, so that a run of failures is told only once.
    has_failed: bool,
    /// What was last saved, and what [`Simulation::save`] returned for it.
    last_save: Option<(SavedState, Saved)>,
}

/// Enough of a simulation to tell whether it has changed: its count by law, its played game and its band's pieces.
type SavedState = (u64, Stage, Option<u64>);

impl Simulation {
    /// From now on, saves to `path` every few seconds. A save that fails there is tried again, and ends nothing.
    pub fn keep_saving(&mut self, path: PathBuf, scene: Scene) {
        let timer = SaveTimer::after_saving_for(Duration::ZERO);
        self.autosave = Some(Autosave { path, scene, timer, has_failed: false, last_save: None });
    }

    /// The file of [`Simulation::keep_saving`].
    pub fn checkpoint_path(&self) -> Option<&Path> {
        self.autosave.as_ref().map(|autosave| autosave.path.as_path())
    }

    /// Saves to the file of [`Simulation::keep_saving`], if there is one.
    pub fn save_now(&mut self) -> anyhow::Result<Saved> {
        let last_save = self.autosave.as_ref().and_then(|autosave| autosave.last_save);
        if let Some((_, saved)) = last_save.filter(|(state, _)| *state == self.saved_state()) {
            return Ok(saved);
        }
        let Some(mut autosave) = self.autosave.take() else { return Ok(Saved::UpToDate) };
        let start = Instant::now();
        let saved = self.save(&autosave.path, &autosave.scene, SaveMode::KeepUp);
        autosave.timer = SaveTimer::after_saving_for(start.elapsed());
        autosave.has_failed = saved.is_err();
        autosave.last_save = saved.as_ref().ok().map(|&saved| (self.saved_state(), saved));
        self.autosave = Some(autosave);
        saved
    }

    fn saved_state(&self) -> SavedState {
        let band_pieces = self.band.as_ref().map(|band| band.game.pieces());
        (self.pieces_by_law(), Stage::of(&self.played), band_pieces)
    }

    pub(super) fn save_if_due(&mut self) {
        if self.autosave.as_ref().is_some_and(|autosave| autosave.timer.time_left().is_zero()) {
            self.try_saving();
        }
    }

    /// Like [`Simulation::save_now`], but the work goes on after a failure.
    pub fn try_saving(&mut self) {
        let has_told = self.autosave.as_ref().is_some_and(|autosave| autosave.has_failed);
        if let Err(error) = self.save_now()
            && !has_told
        {
            (self.control.note)(&format!("{error:#}; the game goes on, and the save will be tried again"));
        }
    }

    /// Goes to so many `pieces` with all that a checkpoint needs, and saves that position. If the file has a better
    /// start on the way there, the game goes on from that.
    pub fn reach_and_save(&mut self, path: &Path, scene: &Scene, pieces: u64) -> anyhow::Result<()> {
        // A path that cannot be written, or a file that must stay, is reported before the work.
        drop(WholeFile::create_checkpoint(path)?);
        let found = header_on_file(path, scene, SaveMode::Position, pieces)?;
        let goal = Goal::Pieces(pieces);
        self.reach(goal, Need::Nothing)?;
        if self.jumped_to.is_none() {
            let is_usable = self.played.pieces() <= pieces && self.played.pieces() > 0;
            let own = Stage::of(&self.played);
            let is_better =
                |stored: &Stage| stored.cut_at.is_none() && (!is_usable || stored.covers(own) && *stored != own);
            if found.is_some_and(|found| found.stages.iter().any(is_better))
                && let Some(resumed) = Resumed::open(path, Some(scene), self.control.clone())?
            {
                self.played = resumed.simulation.played;
            }
            self.reach(goal, Need::Census)?;
        } else if self.played.pieces() > pieces {
            self.start_again(Region::NOWHERE);
        }
        self.save(path, scene, SaveMode::Position).map(drop)
    }

    /// Saves the simulation where it stands. It looks at the file anew each time, since another process may write it.
    pub fn save(&mut self, path: &Path, scene: &Scene, mode: SaveMode) -> anyhow::Result<Saved> {
        let _lock = Lock::wait_for(path);
        let found = header_on_file(path, scene, mode, self.pieces_by_law().max(self.played.pieces()))?;
        let unplayed_on_file = found.as_ref().map(|found| found.unplayed_pieces);
        let mut stored = found.map_or(Vec::new(), |found| found.stages);
        self.with_contents(scene, unplayed_on_file.unwrap_or(0), |mut contents| {
            // A game is left out if one on the other side covers it. Of two equal ones, the simulation's is written.
            let is_needless = |own: Stage| stored.iter().any(|&other| other.covers(own) && other != own);
            let has_played = !contents.games.is_empty();
            contents.games.retain(|game| !is_needless(Stage::of(game)));
            stored.retain(|&other| !contents.games.iter().any(|game| Stage::of(game).covers(other)));
            let has_news = !contents.games.is_empty();
            if has_news || unplayed_on_file != Some(contents.unplayed_pieces) {
                WholeFile::create_checkpoint(path)?.write(|out| match stored[..] {
                    [] => Ok(contents.write(out)?),
                    _ => contents.write_keeping(out, with_retries(|| File::open(path))?, &stored),
                })?;
            }
            Ok(if has_news || !has_played { Saved::UpToDate } else { Saved::FileIsFurtherOn })
        })
    }

    /// Writes a checkpoint of the simulation where it stands.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn write(&mut self, out: &mut dyn std::io::Write, scene: &Scene) -> std::io::Result<()> {
        self.with_contents(scene, 0, |contents| contents.write(out))
    }

    /// The pieces to which a law has taken the simulation, or else 0.
    fn pieces_by_law(&self) -> u64 {
        let tallies = self.jumped_to.and_then(|target| self.tallies_by_law(target));
        tallies.iter().flatten().map(|tally| tally.pieces).sum()
    }

    /// Calls `write` with the simulation as a checkpoint, whose count by law is at least `unplayed_on_file`.
    fn with_contents<T>(&mut self, scene: &Scene, unplayed_on_file: u64, write: impl FnOnce(Contents) -> T) -> T {
        const SMALL_BOARD_BYTES: u64 = 64 << 20;
        let unplayed_pieces = self.pieces_by_law().max(unplayed_on_file);
        let mut scene = scene.clone();
        // The file opens at its scene's goal, which must not fall behind the count that the file had.
        if scene.goal.is_none_or(|goal| goal.count() < unplayed_on_file) {
            scene.goal = Some(Goal::Pieces(unplayed_on_file)).filter(|_| unplayed_on_file > 0);
        }
        let played = &mut self.played;
        // A cut game can never show more cells, so the last position before the cut is stored too.
        let mut uncut = played.cut_at.map(|_| self.bookmarks.last_game(&self.rules, played.builder.kept()));
        // A large board is not stored twice where the cut game is soon played again from the uncut one.
        let is_near = |uncut: &PlayedGame| played.pieces() <= uncut.pieces() + uncut.pieces() / 16;
        let is_spared = uncut.as_ref().is_some_and(is_near) && played.builder.memory() > SMALL_BOARD_BYTES;
        let games = uncut.iter_mut().chain((!is_spared).then_some(played)).filter(|game| game.pieces() > 0).collect();
        write(Contents { scene, unplayed_pieces, budget: self.control.budget(), games, band: self.band.as_mut() })
    }
}

/// The header of the scene's game in the file at `path`. Fails if `mode` forbids saving so many `pieces` there.
fn header_on_file(path: &Path, scene: &Scene, mode: SaveMode, pieces: u64) -> anyhow::Result<Option<Header>> {
    use ErrorKind::{InvalidData, InvalidInput, NotFound, UnexpectedEof, Unsupported};

    let header = match with_retries(|| Header::read(File::open(path)?)) {
        Ok(header) => Some(header).filter(|header| header.scene.rules.mechanics() == scene.rules.mechanics()),
        Err(error) if error.kind() == NotFound => return Ok(None),
        Err(error) if matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof | Unsupported) => None,
        Err(error) => bail!("cannot save to \"{}\": {error}", path.display()),
    };
    match header {
        None if mode != SaveMode::Overwrite => bail!(refusal(path, &"it holds something other than this game")),
        Some(header) if mode != SaveMode::KeepUp && header.pieces() > pieces => {
            bail!(refusal(path, &format!("it is already further on, at {}", counted(header.pieces(), "piece"))))
        }
        header => Ok(header),
    }
}

fn refusal(path: &Path, why: &dyn std::fmt::Display) -> InputError {
    InputError::new(format!("cannot save to \"{}\": {why}", path.display()))
}
