//! The start of a checkpoint, which tells what it holds.

use std::io::{self, ErrorKind, Read};

use super::game::{PlayedGame, load_cut, load_up_to_board};
use crate::formats::envelope;
use crate::formats::scene::Scene;
use crate::game::Goal;
use crate::geometry::{CELL_LIMIT, Region};
use crate::words::{Reader, Writer};

/// A checkpoint has at most one game for each way of being cut or not, and whole or not. This leaves room to spare.
const MOST_GAMES: u64 = 16;

/// How much of its game a [`PlayedGame`] holds. A save compares games by this, without loading them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stage {
    pub pieces: u64,
    /// As in [`PlayedGame::cut_at`].
    pub cut_at: Option<u64>,
    /// The cells that the board keeps.
    pub kept: Region,
}

impl Stage {
    pub fn of(game: &PlayedGame) -> Stage {
        Stage { pieces: game.pieces(), cut_at: game.cut_at, kept: game.builder.kept() }
    }

    /// Whether a checkpoint with this stage can do without `other`. This one must be at least as far on. A whole board
    /// gives way only to another whole board, and an uncut game only to another uncut one.
    pub fn covers(self, other: Stage) -> bool {
        let goes_on_as_well = self.cut_at.is_none() || other.cut_at.is_some();
        // A part of a board is not worth keeping beside a game that is further on, or that has cells which it lacks.
        let beats_a_part = self.pieces > other.pieces || !other.kept.holds(self.kept);
        let has_its_board = self.kept.holds(other.kept) || other.kept != Region::EVERYWHERE && beats_a_part;
        other.pieces == 0 || self.pieces >= other.pieces && goes_on_as_well && has_its_board
    }

    fn load(from: &mut Reader) -> io::Result<Stage> {
        Ok(Stage { pieces: from.up_to(CELL_LIMIT)?, cut_at: load_cut(from)?, kept: Region::load(from)? })
    }
}

pub struct Header {
    pub scene: Scene,
    /// A count of pieces for which no game need be stored, or else 0. A law has reached it, or a game that was dropped
    /// because it may have been misplayed.
    pub unplayed_pieces: u64,
    /// The stage of each stored game.
    pub stages: Vec<Stage>,
    /// The bytes that the games were played within. Version 1 does not tell, and gives `u64::MAX`.
    pub budget: u64,
}

impl Header {
    /// The pieces at which the checkpoint stands.
    pub fn pieces(&self) -> u64 {
        self.stages.iter().map(|stage| stage.pieces).fold(self.unplayed_pieces, u64::max)
    }

    /// Whether the checkpoint stands further on than any of its games. If those are sound, a law has taken it there.
    pub fn is_beyond_its_games(&self) -> bool {
        self.unplayed_pieces > self.stages.iter().map(|stage| stage.pieces).max().unwrap_or(0)
    }

    /// Reads a checkpoint's header, without the time that checking all of a large file takes. A game that may have been
    /// misplayed counts only for its number of pieces.
    pub fn read(mut file: impl Read) -> io::Result<Header> {
        let version = envelope::read_version(&mut file)?.ok_or(ErrorKind::InvalidData)?;
        envelope::read_words(file, version, u64::MAX, |from| {
            let mut header = Header::load(from)?;
            // Versions 1 and 2 tell their stage or their soundness only inside the game, so this reads up to its board.
            if version < 3 {
                let (cut_at, is_sound, engine) = load_up_to_board(from, &header.scene.rules)?;
                header.stages = vec![Stage { pieces: engine.pieces(), cut_at, kept: Region::load(from)? }];
                if !is_sound {
                    header.forget_games();
                }
            }
            Ok(header)
        })
    }

    /// Drops the stages of games that may have been misplayed, and remembers only how many pieces they had reached.
    pub fn forget_games(&mut self) {
        self.unplayed_pieces = self.pieces();
        self.stages.clear();
    }

    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        self.scene.store(out)?;
        out.words(&[self.unplayed_pieces, self.stages.len() as u64])?;
        for stage in &self.stages {
            out.words(&[stage.pieces, stage.cut_at.unwrap_or(u64::MAX)])?;
            stage.kept.save(out)?;
        }
        out.word(self.budget)
    }

    /// Version 1 has no stage before its game, so its header comes without one.
    pub(super) fn load(from: &mut Reader) -> io::Result<Header> {
        let scene = Scene::load(from)?;
        let (unplayed_pieces, stages) = match from.version {
            1 => (0, Vec::new()),
            2 => Stage::load(from).map(|stage| (count_by_law_in_version_2(&scene, stage), vec![stage]))?,
            _ => {
                let unplayed_pieces = from.up_to(CELL_LIMIT)?;
                let games = from.up_to(MOST_GAMES)?;
                (unplayed_pieces, (0..games).map(|_| Stage::load(from)).collect::<io::Result<_>>()?)
            }
        };
        let budget = if from.version == 1 { u64::MAX } else { from.word()? };
        Ok(Header { scene, unplayed_pieces, stages, budget })
    }
}

/// Version 2 gave a law's count only as its scene's goal, where a command that was stopped also leaves a goal beyond
/// its game. But the library saved a law's count with no played game, and the explorer with its whole board and view.
fn count_by_law_in_version_2(scene: &Scene, stage: Stage) -> u64 {
    let has_whole_view = scene.look.is_some() && scene.view.camera(scene.rules.cell_order()).is_some();
    let is_from_explorer = has_whole_view && scene.view.center.is_some() && stage.kept == Region::EVERYWHERE;
    match scene.goal {
        Some(Goal::Pieces(count)) if count > stage.pieces && (stage.pieces == 0 || is_from_explorer) => count,
        _ => 0,
    }
}
