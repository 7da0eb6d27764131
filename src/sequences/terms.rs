//! The terms of a listing, played just as far as they are asked for.

use glam::I64Vec2;

use super::{Derived, Listing};
use crate::board::Region;
use crate::engine::{Placement, Placements};
use crate::game::Rules;
use crate::game::spiral::{RING_LIMIT, cell_at};
use crate::stream::{Halt, LazyBoard};

/// Why there is no next term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// No further cell below this one stays empty.
    NoneBelow(u64),
    Halt(Halt),
}

type Term = Result<i64, Shortfall>;

/// The terms, without end or until an error. `search` bounds the search for empty cells.
pub fn terms(rules: &Rules, listing: Listing, search: u64) -> Box<dyn Iterator<Item = Term>> {
    let players = rules.player_count() as u64;
    match listing {
        Listing::Player(player) => by_turn(rules, move |piece| (piece.player == player).then_some(piece.cell as i64)),
        Listing::Empty => {
            let empty = by_cell(rules, |cell, held| if held.is_none() { cell as i64 } else { -1 });
            let below = empty.zip(0..search).map(|(term, _)| term).filter(|term| *term != Ok(-1));
            Box::new(below.chain([Err(Shortfall::NoneBelow(search))]))
        }
        Listing::Derived(Derived::SignedCellByTurn) => {
            by_turn(rules, |piece| Some(if piece.player == 2 { -(piece.cell as i64) } else { piece.cell as i64 }))
        }
        Listing::Derived(Derived::CellGapByRound) => {
            let mut first = 0;
            by_turn(rules, move |piece| {
                let previous = std::mem::replace(&mut first, piece.cell as i64);
                (piece.player == 2).then_some(piece.cell as i64 - previous)
            })
        }
        Listing::Derived(Derived::TurnByCell) => by_cell(rules, move |_, held| {
            held.map_or(0, |(player, round)| (round * players) as i64 + player as i64 + 1)
        }),
        Listing::Derived(Derived::LeadByCell) => {
            let mut lead = 0;
            by_cell(rules, move |_, held| {
                lead += held.map_or(0, |(player, _)| sign(player));
                lead
            })
        }
        Listing::Derived(Derived::SignedCellByCell) => {
            by_cell(rules, |cell, held| held.map_or(0, |(player, _)| sign(player) * cell as i64))
        }
        Listing::Derived(Derived::SignedPieceByCell) => {
            by_cell(rules, |_, held| held.map_or(0, |(player, round)| sign(player) * (round as i64 + 1)))
        }
        Listing::Derived(Derived::PositiveXAxis) => along_axis(rules, 1),
        Listing::Derived(Derived::NegativeXAxis) => along_axis(rules, -1),
    }
}

/// Plus for the first player, minus for the second, and nothing for the rest.
fn sign(player: usize) -> i64 {
    [1, -1].get(player).copied().unwrap_or(0)
}

fn by_turn(rules: &Rules, term: impl FnMut(Placement) -> Option<i64> + 'static) -> Box<dyn Iterator<Item = Term>> {
    let end = Err(Shortfall::Halt(crate::engine::OutOfCells.into()));
    Box::new(Placements::new(rules).filter_map(term).map(Ok).chain([end]))
}

/// A term for each cell, given its player and round, both from 0, if it is ever taken.
fn by_cell(
    rules: &Rules,
    mut term: impl FnMut(u64, Option<(usize, u64)>) -> i64 + 'static,
) -> Box<dyn Iterator<Item = Term>> {
    let (mut game, mut rounds) = (LazyBoard::new(rules, Region::EVERYWHERE), vec![0; rules.player_count()]);
    Box::new((0..).map(move |cell| {
        // A player's cells ascend, so its i-th cell is the one that it took in round i.
        let held = game.final_owner(cell).map_err(Shortfall::Halt)?.map(|player| (player, rounds[player]));
        held.into_iter().for_each(|(player, _)| rounds[player] += 1);
        Ok(term(cell, held))
    }))
}

fn along_axis(rules: &Rules, direction: i64) -> Box<dyn Iterator<Item = Term>> {
    let axis = Region::around(I64Vec2::ZERO, I64Vec2::new(direction * RING_LIMIT, 0));
    let mut game = LazyBoard::new(rules, axis);
    Box::new((0..).map(move |distance| {
        let cell = cell_at(direction * distance, 0);
        Ok(game.final_owner(cell).map_err(Shortfall::Halt)?.map_or(0, sign) * cell as i64)
    }))
}
