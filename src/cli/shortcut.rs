//! Looks for a law on a command's behalf, where one would be cheaper than playing.

use std::sync::Arc;

use super::play::played;
use super::progress::ProgressMeter;
use crate::board::Board;
use crate::engine::Tally;
use crate::game::count::grouped;
use crate::game::{Goal, Rules};
use crate::geometry::Region;
use crate::law::{Law, Setback};
use crate::play::{Afterwards, Driver, Halt, HeadStart, Limits, ProvedGame, Search, USUAL_SEARCH};

/// A search that has found no law.
pub struct Miss {
    pub setback: Setback,
    /// As far as it has played.
    driver: Box<Driver>,
}

pub fn seek(rules: &Rules, limits: Limits, budget: u64) -> Result<Result<Law, Miss>, Halt> {
    let mut search = match Search::new(rules, limits, budget) {
        Ok(search) => search,
        Err(setback) => return Ok(Err(Miss { setback, driver: Driver::new(rules).into() })),
    };
    let mut progress = ProgressMeter::towards(limits.goal);
    let law = search.run(|done| progress.set(done))?;
    Ok(law.ok_or_else(|| Miss { setback: search.setback(), driver: search.driver.into() }))
}

#[derive(clap::Args, Clone, Copy)]
pub struct LawArgs {
    /// Play every piece, even where a proved law would give the same answer sooner
    #[arg(long)]
    pub no_law: bool,
}

impl LawArgs {
    /// A law that reaches `goal`, or else a game that is somewhere on its way there.
    pub fn head_start(self, rules: &Rules, goal: Goal, budget: u64) -> anyhow::Result<HeadStart> {
        Ok(match self.find(rules, goal, Afterwards::PlayedOn, budget)? {
            HeadStart::Engine(driver) if Tally::furthest(driver.engine().tallies_by_seat()) > goal.cells_shown() => {
                HeadStart::none(rules)
            }
            start => start,
        })
    }

    /// The board at `goal`, if a law gives it for less than playing would take.
    pub fn board(self, rules: &Rules, goal: Goal, budget: u64) -> anyhow::Result<Option<Board>> {
        Ok(self.proved_game(rules, goal, budget)?.and_then(|game| game.board(goal)))
    }

    /// The game's boards by its law, if it pays to look for one in place of playing to `goal`.
    pub fn proved_game(self, rules: &Rules, goal: Goal, budget: u64) -> anyhow::Result<Option<ProvedGame>> {
        let HeadStart::Law(law) = self.find(rules, goal, Afterwards::Replayed, budget)? else { return Ok(None) };
        match played(rules, ProvedGame::centre_of(&law), Region::EVERYWHERE, budget) {
            Ok(mut centre) => Ok(Some(ProvedGame::new(law, centre.builder.board().clone()))),
            // Playing may need no board at all.
            Err(_) if !goal.needs_law() => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn find(self, rules: &Rules, goal: Goal, afterwards: Afterwards, budget: u64) -> anyhow::Result<HeadStart> {
        if self.no_law {
            goal.without_law("--no-law is given")?;
            return Ok(HeadStart::none(rules));
        }
        match seek(rules, Limits::on_the_way_to(goal, afterwards), budget) {
            Ok(Ok(law)) => {
                law.check(goal)?;
                Ok(HeadStart::Law(Arc::new(law)))
            }
            Ok(Err(Miss { setback: Setback::Riders, .. })) => {
                goal.without_law("a game among riders has none")?;
                Ok(HeadStart::none(rules))
            }
            Ok(Err(Miss { setback, .. })) if setback.is_final() => {
                goal.without_law(setback)?;
                Ok(HeadStart::none(rules))
            }
            Ok(Err(Miss { driver, .. })) => {
                goal.without_law(format_args!("none is proved within the first {}", grouped(USUAL_SEARCH.count())))?;
                Ok(HeadStart::Engine(driver))
            }
            Err(_) if !goal.needs_law() => Ok(HeadStart::none(rules)),
            Err(halt) => Err(halt.into()),
        }
    }
}
