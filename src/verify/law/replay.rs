//! Plays the game a piece at a time, and compares it with a law's counts and first rings.

use std::collections::VecDeque;

use glam::I64Vec2;

use super::claim::Claim;
use super::{Fault, Report};
use crate::game::Mechanics;
use crate::verify::spiral::Edge;

pub fn check(mechanics: &Mechanics, claim: &Claim, reach: i64, mut report: impl Report) -> Result<(), Fault> {
    let players = mechanics.players.len();
    let mut game = Game { mechanics, searches: vec![Search::default(); players], settled: 0, squares: VecDeque::new() };
    let mut pieces = vec![0; players];
    for edge in (0..claim.from_ring).flat_map(Edge::of_ring) {
        edge.steps().filter_map(|_| game.settle_next_cell()).for_each(|owner| pieces[owner] += 1);
        report(game.settled, game.squares.capacity() * size_of::<Square>())?;
    }
    if pieces != claim.pieces_inside {
        return Err(format!(
            "the game has {pieces:?} pieces inside ring {}, not {:?}",
            claim.from_ring, claim.pieces_inside
        ));
    }
    for edge in (claim.from_ring..claim.from_ring + 2 * reach).flat_map(Edge::of_ring) {
        if let Some(step) = edge.steps().find(|&step| game.settle_next_cell() != claim.cell(edge.point(step)).owner()) {
            return Err(format!("cell {} differs from the game", edge.cell(step)));
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Square {
    owner: Option<u8>,
    /// A bit for each player.
    attackers: u32,
    /// Likewise, those who would attack from here a piece that they spare.
    sparers: u32,
}

/// The cell that a player looks at next.
#[derive(Clone, Copy, Default)]
struct Search {
    cell: u64,
    edge: Edge,
    step: i64,
}

impl Search {
    fn move_on(&mut self) {
        self.cell += 1;
        self.step += 1;
        if self.step == self.edge.steps().end {
            let Edge { ring, side } = self.edge;
            self.edge =
                if side == 3 || ring == 0 { Edge { ring: ring + 1, side: 0 } } else { Edge { ring, side: side + 1 } };
            self.step = self.edge.steps().start;
        }
    }
}

struct Game<'a> {
    mechanics: &'a Mechanics,
    searches: Vec<Search>,
    /// The cells that have been given out. No search looks at them again.
    settled: u64,
    /// From the first cell after those.
    squares: VecDeque<Square>,
}

impl Game<'_> {
    /// Who holds the next cell in the end.
    fn settle_next_cell(&mut self) -> Option<usize> {
        while self.searches.iter().any(|search| search.cell <= self.settled) {
            (0..self.searches.len()).for_each(|player| self.take_turn(player));
        }
        self.settled += 1;
        self.squares.pop_front()?.owner.map(usize::from)
    }

    fn take_turn(&mut self, player: usize) {
        let rules = &self.mechanics.players[player];
        let mut search = self.searches[player];
        let is_closed = |square: &mut Square| {
            square.owner.is_some() || square.attackers & rules.avoids.0 != 0 || square.sparers >> player & 1 == 1
        };
        while self.square(search.cell).is_some_and(is_closed) {
            search.move_on();
        }
        self.square(search.cell).expect("no search is behind the settled cells").owner = Some(player as u8);
        let point = search.edge.point(search.step);
        for leap in &rules.moves.leaps {
            self.square_at(point + leap.vector()).into_iter().for_each(|square| square.attackers |= 1 << player);
        }
        let mechanics = self.mechanics;
        for (sparer, rules) in mechanics.players.iter().enumerate().filter(|(_, rules)| rules.spares.contains(player)) {
            for leap in &rules.moves.leaps {
                self.square_at(point - leap.vector()).into_iter().for_each(|square| square.sparers |= 1 << sparer);
            }
        }
        search.move_on();
        self.searches[player] = search;
    }

    fn square_at(&mut self, point: I64Vec2) -> Option<&mut Square> {
        let (edge, step) = Edge::through(point);
        self.square(edge.cell(step))
    }

    /// None if it is settled.
    fn square(&mut self, cell: u64) -> Option<&mut Square> {
        let index = cell.checked_sub(self.settled)? as usize;
        if index >= self.squares.len() {
            self.squares.resize(index + 1, Square::default());
        }
        self.squares.get_mut(index)
    }
}
