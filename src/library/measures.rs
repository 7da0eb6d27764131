//! A game's structure, and its densities by radius.

use super::{Error, Game, Structure};
use crate::board::profile;
use crate::game::Goal;
use crate::game::count::counted;
use crate::simulation::{Need, Progress};

/// The rows that are made between two reports of progress.
const ROWS_PER_REPORT: usize = 1 << 10;

/// The rows of `knights density`: the shares of the cells on each band of rings, from the center outward.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Densities {
    /// The outermost ring of each band.
    pub radii: Vec<u64>,
    /// A column for each player, with its share of each band.
    pub players: Vec<Vec<f64>>,
    /// The share of each band that stays empty.
    pub empty: Vec<f64>,
}

impl Game {
    /// Measures the board as `knights stats --structure` does, which needs the board in memory unless a law gives it.
    /// Gives `None` if the board is too small to tell, or is the Hilbert curve.
    ///
    /// ```
    /// let mut game = knights::Game::new(&"knight knight --board hex".parse()?);
    /// game.play(1_000_000)?;
    /// let structure = game.structure()?.unwrap();
    /// assert_eq!(structure.territories.iter().map(|territory| territory.degrees).sum::<usize>(), 360);
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn structure(&mut self) -> Result<Option<Structure>, Error> {
        let goal = Goal::Pieces(self.pieces());
        Ok(self.simulation.measure(goal).map_err(Error::of)?.structure)
    }

    /// Each player's share of the settled rings. Rings are merged into bands, so that there are at most `most_rows`.
    ///
    /// ```
    /// let mut game = knights::Game::new(&knights::Rules::default());
    /// game.play(10)?;
    /// let densities = game.densities(None)?;
    /// assert_eq!(densities.players, [[1.0, 0.25], [0.0, 0.5]]);
    /// assert_eq!(densities.empty, [0.0, 0.25]);
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn densities(&mut self, most_rows: Option<u64>) -> Result<Densities, Error> {
        self.simulation.reach(Goal::Pieces(self.pieces()), Need::Census).map_err(Error::of)?;
        let board = self.simulation.board();
        let bands = profile::bands(board.census(), self.settled_cells(), most_rows.unwrap_or(u64::MAX));

        let total = bands.size_hint().0 as u64;
        let control = &self.simulation.control;
        let what = counted(total, "row") + " of densities";
        control.check_room(total * 8 * (board.players() as u64 + 2), &what)?;
        let column = |_| control.room_for(total, &what);
        let players = (0..board.players()).map(column).collect::<Result<_, _>>()?;
        let mut densities = Densities { radii: control.room_for(total, &what)?, players, empty: column(0)? };

        let mut report = control.reporter();
        for (done, band) in bands.enumerate() {
            densities.radii.push(band.ring);
            densities.players.iter_mut().zip(band.densities).for_each(|(column, share)| column.push(share));
            densities.empty.push(band.empty);
            if (done + 1) % ROWS_PER_REPORT == 0 || done as u64 + 1 == total {
                report(Progress { done: done as u64 + 1, total, unit: "rows" }).map_err(Error::of)?;
            }
        }
        Ok(densities)
    }
}
