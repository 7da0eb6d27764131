//! Checks a law, for a reader who trusts neither the fast engine nor the code that found it.
//!
//! `docs/laws.md` has the proof, and its lemmas are named here beside the checks that they need. The game is the only
//! coloring of the board that obeys a local rule (Lemma 2). Take the game below the law's first ring r₀, and the law
//! from there on. `margins.rs` shows that this coloring obeys the rule from ring r₀ + R on, where R is the reach of
//! the leaps, and `replay.rs` that it does so further in. So it is the game.
//!
//! These files use nothing of Knights but the parsed rules, which include the name of the board.

mod board;
mod claim;
mod margins;
mod replay;
mod rules;
#[cfg(test)]
mod tests;

use num_rational::Ratio;

use crate::game::Mechanics;
use board::RingBoard;
use claim::ClaimedBoard;
pub use claim::{WrittenLaw, WrittenSide};
use rules::LeaperRules;

/// Why a law is refused.
type LawFault = String;

fn require(holds: bool, fault: &str) -> Result<(), LawFault> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Checks a law, and returns each player's share of all cells in the limit.
///
/// `on_progress` is told now and then how many cells have been replayed, and in how many bytes. It may stop the check.
pub fn check_law(
    mechanics: &Mechanics,
    law: &WrittenLaw,
    on_progress: impl FnMut(u64, usize) -> Result<(), LawFault>,
) -> Result<Vec<Ratio<i64>>, LawFault> {
    let board = RingBoard::new(mechanics.cell_order).ok_or("a law needs a board with straight sides")?;
    let rules = LeaperRules::new(mechanics)?;
    let claim = ClaimedBoard::new(board, law, rules.players())?;
    margins::check(&rules, &claim)?;
    replay::check(&rules, &claim, on_progress)?;

    // Corollary 1: a share is the growth of a player's pieces from band to band, over that of the cells.
    let ring_growth: i64 = board.sides.iter().map(|side| side.corners[1] - side.corners[0]).sum();
    let cell_growth = ring_growth * law.period * law.period;
    Ok(claim.band_pieces.iter().map(|pieces| Ratio::new(pieces.growth, cell_growth)).collect())
}
