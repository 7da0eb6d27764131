//! A game that can be resumed later. `docs/formats.md` has the format.
//!
//! One file may hold several positions of its game, such as a whole board and, further on, only the counts by ring.
//! This folder reads and writes them. `simulation/resume.rs` and `simulation/save.rs` decide which to use and to keep.

mod game;
mod header;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind, Read, Seek, Write};

use crate::formats::envelope;
use crate::formats::scene::Scene;
use crate::game::InputError;
use crate::memory::free_memory;
use crate::picture::Accumulator;
use crate::words::{Reader, Writer, require};
pub use game::{PlayedGame, first_release_could_misplay};
pub use header::{Header, Stage};

/// The contents of a checkpoint, just as they are stored.
pub struct Checkpoint {
    pub header: Header,
    /// Positions of the one game, none of which [covers](Stage::covers) another.
    pub games: Vec<PlayedGame>,
    pub band: Option<Band>,
    /// False if the first release [may have misplaced pieces](first_release_could_misplay) in these games.
    pub is_sound: bool,
}

/// A band of rows that a picture is adding up, because its board is too large to keep.
pub struct Band {
    /// The scene of the whole picture, with its camera.
    pub scene: Scene,
    /// The replay that supplies the band's pieces.
    pub game: PlayedGame,
    pub accumulator: Accumulator,
}

/// A [`Checkpoint`] to be written, which borrows its games. The other fields go into its [`Header`].
pub struct Contents<'a> {
    pub scene: Scene,
    pub unplayed_pieces: u64,
    pub budget: u64,
    pub games: Vec<&'a mut PlayedGame>,
    pub band: Option<&'a mut Band>,
}

impl Checkpoint {
    /// Reads a checkpoint of any version, whose games may take `budget` bytes.
    pub fn read(file: impl Read + Seek, budget: u64) -> Result<Checkpoint, InputError> {
        envelope::read(file, budget, |from| {
            let mut header = Header::load(from)?;
            // A game may be saved just after it has outgrown its budget, and must still open under the same budget.
            if from.version > 1 && header.budget <= budget {
                from.memory = budget.max(free_memory().unwrap_or(0));
            }
            let mut games = Vec::new();
            let mut is_sound = true;
            // Before version 3, a file has one game, with no length in front.
            for _ in 0..if from.version > 2 { header.stages.len() } else { 1 } {
                let _length = (from.version > 2).then(|| from.word()).transpose()?;
                let (game, is_game_sound) = PlayedGame::load(from, &header.scene.rules)?;
                games.push(game);
                is_sound &= is_game_sound;
            }
            header.stages = games.iter().map(Stage::of).collect();
            let has_band = from.up_to(1)? == 1;
            let band = has_band.then(|| Band::load(from)).transpose()?;
            Ok(Checkpoint { header, games, band, is_sound })
        })
    }
}

impl Contents<'_> {
    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        self.write_after(out, Vec::new(), |_| Ok(()))
    }

    /// Writes a checkpoint that also has those games of an `earlier` one whose stages are among `kept`. They are copied
    /// as they are, without the memory that loading them would take.
    pub fn write_keeping(self, out: &mut dyn Write, earlier: impl Read + Seek, kept: &[Stage]) -> anyhow::Result<()> {
        // The outer error is the earlier file's, and the inner one may be the new file's.
        let written = envelope::read(earlier, u64::MAX, |from| {
            let Header { scene, stages, .. } = Header::load(from)?;
            if from.version < 3 {
                let (mut game, _) = PlayedGame::load(from, &scene.rules)?;
                return Ok(self.write_after(out, vec![Stage::of(&game)], |out| save_with_length(&mut game, out)));
            }
            let copied = stages.iter().copied().filter(|stage| kept.contains(stage)).collect();
            Ok(self.write_after(out, copied, |out| {
                stages.iter().try_for_each(|stage| match kept.contains(stage) {
                    true => copy_with_length(from, out),
                    false => copy_with_length(from, &mut Writer(&mut io::sink())),
                })
            }))
        });
        Ok(written??)
    }

    /// Writes a checkpoint whose first games have these `stages`, and are written by `write_first`.
    fn write_after(
        self,
        out: &mut dyn Write,
        mut stages: Vec<Stage>,
        write_first: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> io::Result<()> {
        let Contents { scene, unplayed_pieces, budget, games, band } = self;
        stages.extend(games.iter().map(|game| Stage::of(game)));
        envelope::write(out, |out| {
            Header { scene, unplayed_pieces, stages, budget }.save(out)?;
            write_first(out)?;
            games.into_iter().try_for_each(|game| save_with_length(game, out))?;
            out.word(band.is_some().into())?;
            band.map_or(Ok(()), |band| band.save(out))
        })
    }
}

/// Writes a game after its length in bytes, by which a later save can copy it unparsed. A dry run finds the length.
fn save_with_length(game: &mut PlayedGame, out: &mut Writer) -> io::Result<()> {
    let mut length = ByteCount(0);
    game.save(&mut Writer(&mut length))?;
    out.word(length.0)?;
    game.save(out)
}

fn copy_with_length(from: &mut Reader, out: &mut Writer) -> io::Result<()> {
    let length = from.word()?;
    out.word(length)?;
    require(io::copy(&mut from.source.take(length), out.0)? == length)
}

/// A writer that only counts.
struct ByteCount(u64);

impl Write for ByteCount {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Band {
    fn save(&mut self, out: &mut Writer) -> io::Result<()> {
        self.scene.store(out)?;
        self.game.save(out)?;
        self.accumulator.save(out)
    }

    fn load(from: &mut Reader) -> io::Result<Band> {
        let scene = Scene::load(from)?;
        let (game, _) = PlayedGame::load(from, &scene.rules)?;
        let camera = scene.view.camera(scene.rules.cell_order()).ok_or(ErrorKind::InvalidData)?;
        let accumulator = Accumulator::load(from, camera, scene.palette())?;
        Ok(Band { scene, game, accumulator })
    }
}
