//! One slice of a game whose command saves checkpoints in between.

use crate::game::Goal;
use crate::geometry::Region;
use crate::play::{Halt, Playthrough};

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
