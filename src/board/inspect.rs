//! Explains who holds a cell, or why it is empty.

use glam::I64Vec2;

use super::position::Board;
use crate::game::count::grouped;
use crate::game::{Leap, Moves, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The piece's player, counted from 0.
    pub player: usize,
    pub cell: u64,
    pub at: I64Vec2,
    /// The turn on which the piece was placed, counted from 1.
    pub turn: u64,
}

/// Whether one player can take an empty cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    /// The pieces that closed the cell before the player's search came to it, the earliest first.
    pub blockers: Vec<Piece>,
}

impl Access {
    /// Whether the player may still take the cell: its search has not come there, and nothing keeps it out yet.
    pub fn is_open(&self) -> bool {
        self.blockers.is_empty()
    }

    /// The words that follow the player's name: "is kept out by Red on cell 3".
    pub fn sentence(&self, names: &[String]) -> String {
        let Some((first, others)) = self.blockers.split_first() else { return "may still take it".into() };
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        let cell = grouped(first.cell);
        format!("is kept out by {} on cell {cell}{more}", names[first.player])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inspection {
    Taken(Piece),
    /// Each player's access to the cell.
    Empty(Vec<Access>),
}

impl Inspection {
    /// Describes the cell in one or more lines, without a final line break.
    pub fn describe(&self, rules: &Rules, cell: u64) -> String {
        let names = rules.player_names();
        let player =
            |index: usize| format!("player {} ({}, {})", index + 1, names[index], rules.players()[index].moves);
        let target = rules.cell_order().position(cell);
        let subject = format!("cell {cell} at ({}, {})", target.x, target.y);
        let accesses = match self {
            Inspection::Taken(piece) => {
                return format!("{subject} is held by {} since turn {}", player(piece.player), piece.turn);
            }
            Inspection::Empty(accesses) => accesses,
        };
        let mut text = subject + if accesses.iter().any(Access::is_open) { " is empty so far" } else { " stays empty" };
        for (index, access) in accesses.iter().enumerate() {
            let verdict = if access.is_open() { "may still take it" } else { "is kept out by" };
            text += &format!("\n  {} {verdict}", player(index));
            for &Piece { player: other, cell, at, turn } in &access.blockers {
                let is_avoided = rules.players()[index].avoids.contains(other);
                let attacks = rules.players()[other].moves.attacks((target - at).into());
                let why = if is_avoided && attacks { "" } else { ", which it spares" };
                text +=
                    &format!("\n    {} on cell {cell} at ({}, {}), since turn {turn}{why}", player(other), at.x, at.y);
            }
        }
        text
    }
}

impl Board {
    pub fn inspect(&self, rules: &Rules, cell: u64) -> Inspection {
        let at = self.cell_order().position(cell);
        if let Some(piece) = self.piece_at(at) {
            return Inspection::Taken(piece);
        }
        let players = 0..rules.player_count();
        let exclusions =
            |owner| players.clone().map(|victim| rules.mechanics().excluded_moves(owner, victim)).collect();
        let exclusions: Vec<Vec<_>> = players.clone().map(exclusions).collect();
        let blockers = self.blockers_of(&exclusions, at);
        let tallies = self.census().tallies();
        let access = |player: usize| {
            let has_passed = tallies[player].passed() > cell;
            let reached = self.turn_reaching(player, cell);
            let closes = |piece: &Piece| exclusions[piece.player][player].attacks((at - piece.at).into());
            let keeps_out = |piece: &Piece| closes(piece) && (!has_passed || piece.turn < reached);
            Access { blockers: blockers.iter().copied().filter(keeps_out).collect() }
        };
        Inspection::Empty(players.map(access).collect())
    }

    fn piece_at(&self, at: I64Vec2) -> Option<Piece> {
        let player = self.owner(at)?;
        let cell = self.cell_order().cell_at(at)?;
        Some(Piece { player, cell, at, turn: self.turn(cell)? })
    }

    /// The pieces that close `target` to anyone, the earliest first. `exclusions` are by owner, and then by victim.
    fn blockers_of(&self, exclusions: &[Vec<Moves>], target: I64Vec2) -> Vec<Piece> {
        let mut blockers = Vec::new();
        for (owner, by_victim) in exclusions.iter().enumerate() {
            let mut moves = Moves::none(self.cell_order().lattice());
            by_victim.iter().for_each(|excluded| moves.add(excluded.clone()));
            let sources = self.sources_of_attack(&moves, target);
            let owned = sources.filter(|&from| self.owner(from) == Some(owner));
            blockers.extend(owned.filter_map(|from| self.piece_at(from)));
        }
        blockers.sort_by_key(|piece| piece.turn);
        // A piece may attack by a leap and along a line as well.
        blockers.dedup();
        blockers
    }

    /// The cells, within the board's extent, from which a piece with these moves attacks `target`.
    fn sources_of_attack(&self, moves: &Moves, target: I64Vec2) -> impl Iterator<Item = I64Vec2> {
        let limit = self.census().extent().max.max_element();
        let leaps = moves.leaps.iter().map(move |leap| target - leap.vector());
        let lines = moves.lines().into_iter().flat_map(move |step @ Leap { dx, dy }| {
            // Walks the line by a coordinate that rises along it.
            let (own, stride) = if dx == 0 { (target.y, dy) } else { (target.x, dx) };
            ((-limit - own) / stride..=(limit - own) / stride).map(move |steps| target + step.vector() * steps)
        });
        leaps.chain(lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Placement;
    use crate::engine::plain::PlainEngine;
    use crate::geometry::CellOrder;

    /// What the definition says of a cell, among these pieces in turn order.
    fn expected(rules: &Rules, pieces: &[Piece], cell: u64) -> Inspection {
        let at = rules.cell_order().position(cell);
        if let Some(&piece) = pieces.iter().find(|piece| piece.at == at) {
            return Inspection::Taken(piece);
        }
        let access = |player: usize| {
            let has_not_passed = |piece: &Piece| piece.player != player || piece.cell < cell;
            let keeps_out = |piece: &Piece| {
                let leap = Leap::new(at.x - piece.at.x, at.y - piece.at.y);
                let [own, other] = [player, piece.player].map(|index| &rules.players()[index]);
                own.avoids.contains(piece.player) && other.moves.attacks(leap)
                    || own.spares.contains(piece.player) && own.moves.attacks(leap.reversed())
            };
            Access { blockers: pieces.iter().copied().take_while(has_not_passed).filter(keeps_out).collect() }
        };
        Inspection::Empty((0..rules.player_count()).map(access).collect())
    }

    #[test]
    fn every_cell_is_explained_by_the_pieces_that_stood_when_each_player_came_by() {
        let games = [
            "knight knight",
            "@2,1+@-1,3 knight @0,-2+ferz:avoid=all",
            "queen+knight rook bishop:avoid=all",
            "@2,1+@-1,3:spare=2 knight @0,-2:spare=all --turns 1,2,3,2",
            "nightrider:avoid=none:spare=2 bishop+@1,0",
        ];
        let on_boards = games
            .into_iter()
            .flat_map(|game| CellOrder::ALL.map(|cell_order| format!("{game} --board {}", cell_order.name())));
        for rules in on_boards {
            let rules: Rules = rules.parse().unwrap();
            let board = Board::played(&rules, 120);
            let piece =
                |Placement { turn, player, cell, x, y }| Piece { player: player - 1, cell, at: (x, y).into(), turn };
            let pieces: Vec<_> = PlainEngine::new(rules.mechanics()).take(120).map(piece).collect();
            for cell in 0..400 {
                assert_eq!(board.inspect(&rules, cell), expected(&rules, &pieces, cell), "{rules}, cell {cell}");
            }
        }
    }
}
