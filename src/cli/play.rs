//! Plays a game for a command: with a progress bar, and within the machine's memory.

use anyhow::ensure;

use super::progress::ProgressMeter;
use super::shortcut::LawArgs;
use crate::engine::{Sink, Tally};
use crate::game::bytes::Bytes;
use crate::game::{Goal, Rules};
use crate::geometry::Region;
use crate::play::{Driver, Halt, HeadStart, Playthrough};

/// Plays into a sink that holds little, and calls `between_slices` with it.
pub fn play<S: Sink>(
    driver: &mut Driver,
    goal: Goal,
    budget: u64,
    sink: &mut S,
    mut between_slices: impl FnMut(&mut S) -> std::io::Result<()>,
) -> anyhow::Result<()> {
    let mut progress = ProgressMeter::towards(goal);
    while !driver.has_reached(goal) {
        ensure!(driver.engine().memory() <= budget, Halt::PlayersTooFarApart(Bytes(budget)));
        driver.play_slice(goal, sink)?;
        between_slices(sink)?;
        progress.set(driver.progress(goal));
    }
    Ok(())
}

/// Each player's count and last cell at `goal`, from a game with no board.
pub fn tallies_at(rules: &Rules, goal: Goal, law: LawArgs, budget: u64) -> anyhow::Result<Vec<Tally>> {
    let mut driver = match law.head_start(rules, goal, budget)? {
        HeadStart::Engine(driver) => *driver,
        HeadStart::Law(law) => match law.tallies(goal, u64::MAX) {
            Some(tallies) => return Ok(tallies),
            None => Driver::new(rules),
        },
    };
    if let Goal::Pieces(_) = goal {
        play(&mut driver, goal, budget, &mut (), |_| Ok(()))?;
        return Ok(driver.engine().tallies());
    }
    // The engine also counts the pieces beyond the last cell.
    let mut tallies = driver.engine().tallies_by_seat().to_vec();
    play(&mut driver, goal, budget, &mut tallies, |_| Ok(()))?;
    Ok(Tally::by_player(&tallies, rules.turns()))
}

/// A game at its goal, whose board keeps the cells `kept`.
pub fn played(rules: &Rules, goal: Goal, kept: Region, budget: u64) -> anyhow::Result<Playthrough> {
    let mut game = Playthrough::new(rules, kept, budget);
    let mut progress = ProgressMeter::towards(goal);
    while let Some(done) = step_towards(goal, &mut game)? {
        progress.set(done);
    }
    Ok(game)
}

/// Plays a slice, and returns how far the game has come. None if it was already at its goal.
pub fn step_towards(goal: Goal, game: &mut Playthrough) -> anyhow::Result<Option<u64>> {
    if game.driver.has_reached(goal) {
        return Ok(None);
    }
    game.play_slice(goal)?;
    Ok(Some(game.driver.progress(goal)))
}

/// The same for a game that can do without its board, and gives it up when it outgrows `room` bytes.
pub fn step_with_spare_board(goal: Goal, game: &mut Playthrough, room: u64) -> anyhow::Result<Option<u64>> {
    if game.builder.kept() == Region::NOWHERE {
        return step_towards(goal, game);
    }
    let budget = game.budget;
    game.budget = budget.min(room.saturating_add(game.driver.engine().memory()));
    let stepped = step_towards(goal, game);
    game.budget = budget;
    match stepped.as_ref().map_err(anyhow::Error::downcast_ref) {
        Err(Some(Halt::BoardTooLarge(_) | Halt::PlayersTooFarApart(_))) => {
            game.builder.keep_nothing();
            Ok(Some(game.driver.progress(goal)))
        }
        _ => stepped,
    }
}
