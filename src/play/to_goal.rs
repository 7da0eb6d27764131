//! Plays all the way to a goal, under a control.

use super::{Control, Driver, Halt, HeadStart, Playthrough};
use crate::engine::{Sink, Tally};
use crate::game::bytes::Bytes;
use crate::game::{Goal, Rules};
use crate::geometry::Region;

impl Control {
    /// Plays one slice into a sink that holds little.
    pub(crate) fn play_slice(&self, driver: &mut Driver, goal: Goal, sink: &mut dyn Sink) -> Result<(), Halt> {
        self.go_on()?;
        if driver.engine().memory() > self.budget() {
            return Err(Halt::PlayersTooFarApart(Bytes(self.budget())));
        }
        Ok(driver.play_slice(goal, sink)?)
    }

    /// Plays into such a sink.
    pub(crate) fn play(&self, driver: &mut Driver, goal: Goal, sink: &mut dyn Sink) -> Result<(), Halt> {
        let mut meter = self.meter_towards(goal);
        while !driver.has_reached(goal) {
            self.play_slice(driver, goal, sink)?;
            meter(driver.progress(goal));
        }
        Ok(())
    }

    /// Plays to `goal`, or until `is_enough` says so.
    pub(crate) fn play_board(
        &self,
        game: &mut Playthrough,
        goal: Goal,
        is_enough: impl Fn(&Playthrough) -> bool,
    ) -> Result<(), Halt> {
        game.budget = self.budget();
        let mut meter = self.meter_towards(goal);
        while !game.driver.has_reached(goal) && !is_enough(game) {
            self.go_on()?;
            game.play_slice(goal)?;
            meter(game.driver.progress(goal));
        }
        Ok(())
    }

    /// A game at its goal, whose board keeps the cells `kept`.
    pub(crate) fn played(&self, rules: &Rules, goal: Goal, kept: Region) -> Result<Playthrough, Halt> {
        let mut game = Playthrough::new(rules, kept, self.budget());
        self.play_board(&mut game, goal, |_| false)?;
        Ok(game)
    }

    /// Each player's count and last cell at `goal`, from a game with no board.
    pub(crate) fn tallies_at(&self, rules: &Rules, goal: Goal) -> anyhow::Result<Vec<Tally>> {
        let mut driver = match self.head_start(rules, goal)? {
            HeadStart::Engine(driver) => *driver,
            HeadStart::Law(law) => match law.tallies(goal, u64::MAX) {
                Some(tallies) => return Ok(tallies),
                None => Driver::new(rules),
            },
        };
        if let Goal::Pieces(_) = goal {
            self.play(&mut driver, goal, &mut ())?;
            return Ok(driver.engine().tallies());
        }
        // The engine also counts the pieces beyond the last cell.
        let mut tallies = driver.engine().tallies_by_seat().to_vec();
        self.play(&mut driver, goal, &mut tallies)?;
        Ok(Tally::by_player(&tallies, rules.turns()))
    }
}
