//! The one way to resume from a checkpoint, for the commands, the library and the explorer.

use std::fmt::Display;
use std::fs::File;
use std::io::{ErrorKind, Read, Seek};
use std::path::Path;

use super::target::Target;
use super::{Control, LawUse, Need, Simulation};
use crate::formats::checkpoint::{Checkpoint, PlayedGame};
use crate::formats::scene::Scene;
use crate::formats::with_retries;
use crate::game::count::counted;
use crate::game::{Goal, InputError, Rules, quoted};
use crate::geometry::Region;

/// A checkpoint, opened so that its game can go on.
pub struct Resumed {
    /// The checkpoint's scene. Its goal is the one that was asked for, or else one that the game has not passed.
    pub scene: Scene,
    /// The pieces at which the game stood. The simulation has played fewer if a law took the game there, or if the
    /// stored game may have been misplayed and has to be played again.
    pub pieces: u64,
    pub simulation: Simulation,
    /// Whether a law has taken the game further than it was played.
    is_by_law: bool,
}

impl Resumed {
    /// Opens the checkpoint at `path`, if there is one yet. Given a scene, it must be an earlier stage of that game.
    pub fn open(path: &Path, wanted: Option<&Scene>, control: Control) -> Result<Option<Resumed>, InputError> {
        let refuse = |why: &dyn Display| InputError::new(format!("cannot resume from \"{}\": {why}", path.display()));
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(refuse(&"it is not a file"));
        }
        let file = match with_retries(|| File::open(path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(|error| refuse(&error))?,
        };
        Resumed::read(file, wanted, control).map(Some).map_err(|error| refuse(&error))
    }

    /// Reads a checkpoint, as [`Resumed::open`] does.
    pub fn read(file: impl Read + Seek, wanted: Option<&Scene>, control: Control) -> Result<Resumed, InputError> {
        let Checkpoint { mut header, mut games, band, is_sound } = Checkpoint::read(file, control.budget())?;
        let mut simulation = Simulation::new(&header.scene.rules, control);
        if let Some(wanted) = wanted {
            refuse_other_game(&simulation.rules, &wanted.rules)?;
        }
        if is_sound {
            simulation.band = band;
        } else {
            // Only versions 1 and 2 can be unsound, and they hold one game, which is now played again.
            // The replay keeps as much of the board as the stored game did.
            simulation.start_again(header.stages[0].kept);
            header.forget_games();
            games.clear();
        }
        games.retain(|game| game.pieces() > 0);

        let pieces = header.pieces();
        let is_by_law = is_sound && header.is_beyond_its_games();
        let leads_to = |game: &PlayedGame, goal: Goal| Target::new(goal, Need::Census).is_reachable_from(game);
        // A goal is accepted if a stored game leads to it. If all are cut or there is none, so is any goal that is not
        // below the file's count.
        let is_ahead = |goal: Goal| {
            let must_start_again = games.iter().all(|game| game.cut_at.is_some());
            games.iter().any(|game| leads_to(game, goal)) || must_start_again && goal.count() >= pieces
        };
        let goal = match wanted.and_then(|wanted| wanted.goal) {
            Some(goal) if is_ahead(goal) => goal,
            Some(_) => {
                return Err(InputError::new(format!("it is already further on, at {}", counted(pieces, "piece"))));
            }
            None => header.scene.goal.filter(|&goal| is_ahead(goal)).unwrap_or(Goal::Pieces(pieces)),
        };
        games.retain(|game| leads_to(game, goal) || game.cut_at.is_none() && wanted.is_none());
        // Of two games that are as far on, the one with the whole board comes last.
        games.sort_by_key(|game| (game.pieces(), game.builder.kept() == Region::EVERYWHERE));
        if let Some(furthest) = games.pop() {
            simulation.played = furthest;
        }
        simulation.stored_games = games;
        Ok(Resumed { scene: Scene { goal: Some(goal), ..header.scene }, pieces, simulation, is_by_law })
    }

    /// The simulation that keeps a checkpoint up: the resumed one, or else a new one. A checkpoint is there to keep a
    /// played game, so that simulation looks for a law only where nothing else can reach its goal, or where a law has
    /// already taken the checkpoint part of the way.
    pub fn or_start(resumed: Option<Resumed>, rules: &Rules, control: Control) -> Simulation {
        let goes_on_by_law = resumed.as_ref().is_some_and(Resumed::goes_on_by_law);
        let mut simulation = resumed.map_or_else(|| Simulation::new(rules, control), |resumed| resumed.simulation);
        if simulation.control.law_use == LawUse::WhereQuicker && !goes_on_by_law {
            simulation.control.law_use = LawUse::WhereNeeded;
        }
        simulation
    }

    /// Whether the file's count came from a law, and this run may use one to go at least as far.
    fn goes_on_by_law(&self) -> bool {
        let reaches_the_count = |goal: Goal| goal.count() >= self.pieces && self.simulation.may_search_for(goal);
        self.is_by_law && self.scene.goal.is_some_and(reaches_the_count)
    }

    /// Tells the user where the game goes on from.
    pub fn summary(&self) -> String {
        match if self.goes_on_by_law() { self.pieces } else { self.simulation.played_pieces() } {
            0 if self.pieces > 0 => format!("playing the checkpoint's {} again", counted(self.pieces, "piece")),
            pieces => format!("resuming at {}", counted(pieces, "piece")),
        }
    }
}

fn refuse_other_game(found: &Rules, wanted: &Rules) -> Result<(), InputError> {
    if found.mechanics() == wanted.mechanics() {
        return Ok(());
    }
    Err(InputError::new(if found.cell_order() != wanted.cell_order() {
        format!("it is from another board, {}", found.cell_order().name())
    } else if found.players() == wanted.players() {
        format!("it is from another turn order, {}", found.turns())
    } else {
        format!("it is from other rules, {}", quoted(&found.bare_words().join(" ")))
    }))
}
