//! A game, its counts, its pieces and its checkpoint.

use std::ops::Range;
use std::path::Path;

use super::{Control, Error};
use crate::engine::{OutOfCells, Placement, Tally};
use crate::formats::envelope;
use crate::formats::scene::Scene;
use crate::game::count::counted;
use crate::game::{Goal, Rules};
use crate::simulation::{Halt, LawUse, Need, Progress, Resumed, Simulation};

/// A game at some number of pieces.
///
/// A game is played for its counts alone, at up to billions of pieces a second. The first call that needs the board plays
/// it once more, as far as that call needs, and later calls go on from there.
///
/// ```
/// let mut game = knights::Game::new(&knights::Rules::default());
/// game.advance(10_000_000)?;
/// assert_eq!(game.last_cell(1), Some(10_166_385));
/// # Ok::<(), knights::OutOfCells>(())
/// ```
pub struct Game {
    pub(super) simulation: Simulation,
    /// Each player's tally, which says where the game stands. For a board, the simulation may stop short of that.
    tallies: Vec<Tally>,
}

impl Game {
    /// Starts a game on an empty board.
    pub fn new(rules: &Rules) -> Game {
        Game::of(Simulation::new(rules, Control::new()))
    }

    /// A game on an empty board, whose simulation may have played ahead.
    fn of(simulation: Simulation) -> Game {
        let tallies = vec![Tally::default(); simulation.rules().player_count()];
        Game { simulation: simulation.for_many_answers(), tallies }
    }

    /// Sets what the game's long calls may use, who hears of them, and what stops them.
    pub fn set_control(&mut self, control: Control) {
        self.simulation.control = control;
    }

    /// Goes on, or back, until so many pieces stand. On the way to 10^9 or more it looks for a law, which takes it up to
    /// cell 10^18. If it is stopped or runs out of memory, the game stands whole somewhere on the way.
    ///
    /// ```
    /// let mut game = knights::Game::new(&knights::Rules::default());
    /// game.play(100_000_000_000_000_000)?;
    /// assert!(game.has_law());
    /// assert_eq!(game.pieces_of(2), Some(50_000_000_000_000_000));
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn play(&mut self, pieces: u64) -> Result<(), Error> {
        self.go_to(pieces).map_err(Error::of)
    }

    /// Places exactly `pieces` more pieces, of all players together. Unlike [`Game::play`], it looks for no law and
    /// heeds no [`Control`].
    pub fn advance(&mut self, pieces: u64) -> Result<(), OutOfCells> {
        let mut unlimited = Control::new().memory(u64::MAX);
        unlimited.law_use = LawUse::PlayInstead;
        let control = std::mem::replace(&mut self.simulation.control, unlimited);
        let outcome = self.go_to(self.pieces().saturating_add(pieces));
        self.simulation.control = control;
        // Under that control, nothing else halts a game.
        outcome.map_err(|_| OutOfCells)
    }

    fn go_to(&mut self, pieces: u64) -> Result<(), Halt> {
        let outcome = self.simulation.reach(Goal::Pieces(pieces), Need::Tallies);
        let tallies = self.simulation.tallies();
        let reached = tallies.iter().map(|tally| tally.pieces).sum();
        let is_on_the_way = (self.pieces()..pieces).contains(&reached) && !matches!(outcome, Err(Halt::TooFar { .. }));
        if outcome.is_ok() || is_on_the_way {
            self.tallies = tallies;
        }
        outcome
    }

    /// Some pieces in turn order, by indices that count from 0. They may lie beyond the position, which stays as it is.
    ///
    /// ```
    /// let game = knights::Game::new(&"knight zebra".parse()?);
    /// let pieces = game.placements(1_000_000..1_000_002)?;
    /// assert_eq!([pieces[0].turn, pieces[1].turn], [1_000_001, 1_000_002]);
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn placements(&self, indices: Range<u64>) -> Result<Vec<Placement>, Error> {
        let control = &self.simulation.control;
        let count = indices.end.saturating_sub(indices.start);
        let mut placements = control.room_for(count, &counted(count, "placement"))?;
        if count == 0 {
            return Ok(placements);
        }
        let batches = self.simulation.fresh_copy().placements(indices.start, Some(Goal::Pieces(indices.end)));
        let mut report = control.reporter();
        for batch in batches.map_err(Error::of)? {
            placements.extend(batch.map_err(Error::of)?);
            report(Progress::towards(Goal::Pieces(count), placements.len() as u64)).map_err(Error::of)?;
        }
        Ok(placements)
    }

    /// Writes a checkpoint that [`Game::open`], the commands and the explorer can go on from. It has the board if that
    /// is small or at hand. The first save plays the game once more, unless it has a law.
    ///
    /// A save replaces only an earlier checkpoint of the same game, and keeps a played game that it finds there.
    ///
    /// ```
    /// use knights::{Control, Game};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("three.knights");
    /// let mut game = Game::new(&"3xknight".parse()?);
    /// game.play(1_000_000)?;
    /// game.save(&path)?;
    /// assert_eq!(Game::open(&path, Control::new())?.pieces(), 1_000_000);
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let pieces = self.pieces();
        let scene = Scene { goal: Some(Goal::Pieces(pieces)), ..self.rules().clone().into() };
        self.simulation.reach_and_save(path.as_ref(), &scene, pieces).map_err(Error::of)
    }

    /// Resumes from a checkpoint, or plays the game of a scene, a saved picture, a film or a share link.
    pub fn open(path: impl AsRef<Path>, control: Control) -> Result<Game, Error> {
        let path = path.as_ref();
        let resumed = envelope::is_at(path).then(|| Resumed::open(path, None, control.clone())).transpose()?.flatten();
        let (simulation, pieces) = match resumed {
            Some(Resumed { simulation, pieces, .. }) => (simulation, pieces),
            None => {
                let scene = Scene::open(path)?;
                let mut simulation = Simulation::new(&scene.rules, control);
                let pieces = simulation.turns_to(scene.goal.unwrap_or(Goal::Pieces(0))).map_err(Error::of)?;
                (simulation, pieces)
            }
        };
        let mut game = Game::of(simulation);
        game.play(pieces)?;
        Ok(game)
    }

    /// The rules that the game is played by.
    pub fn rules(&self) -> &Rules {
        self.simulation.rules()
    }

    /// The pieces placed so far, of all players together.
    pub fn pieces(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.pieces).sum()
    }

    /// The pieces of a player, counted from 1, or `None` if there is no such player.
    pub fn pieces_of(&self, player: usize) -> Option<u64> {
        Some(self.tallies.get(player.checked_sub(1)?)?.pieces)
    }

    /// The cell that a player, counted from 1, took last, or `None` if it has not moved or does not exist.
    pub fn last_cell(&self, player: usize) -> Option<u64> {
        self.tallies.get(player.checked_sub(1)?)?.last_cell
    }

    /// How many cells, from cell 0 on, every player's search has passed. The empty ones among them stay empty.
    pub fn settled_cells(&self) -> u64 {
        Tally::settled(&self.tallies)
    }

    /// Whether the game has proved its law, so that any number of pieces takes about the same time.
    pub fn has_law(&self) -> bool {
        self.simulation.law().is_some()
    }
}
