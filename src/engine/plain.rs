//! The definition of the game as a program, one piece at a time: the fast engine's oracle.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::turns::Placement;
use crate::game::{Mechanics, PlayerSet};
use crate::geometry::CellOrder;

#[derive(Clone, Copy, Default)]
struct PlainCell {
    owner: Option<u8>,
    attackers: PlayerSet,
}

/// A line, as a step along it and the cross product that all its points have with that step.
type Line = (I64Vec2, i64);

fn line_through(point: I64Vec2, step: I64Vec2) -> Line {
    (step, step.perp_dot(point))
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    cell: usize,
    point: I64Vec2,
}

impl Cursor {
    /// Walks a cell order by its turns, so that no formula is shared with the fast engine's cursors.
    fn step(&mut self, cell_order: CellOrder) {
        let I64Vec2 { x, y } = self.point;
        self.cell += 1;
        self.point += I64Vec2::from(match cell_order {
            CellOrder::Spiral if y <= -x.abs() => (1, 0),
            CellOrder::Spiral if x > y.abs() => (0, 1),
            CellOrder::Spiral if x > -y && y >= x => (-1, 0),
            CellOrder::Spiral => (0, -1),
            CellOrder::Hex | CellOrder::Diamond if x > 0 && y > 0 => (-1, 1),
            CellOrder::Hex if y > 0 && x + y > 0 => (-1, 0),
            CellOrder::Hex if y > 0 => (0, -1),
            CellOrder::Diamond if y > 0 => (-1, -1),
            CellOrder::Hex | CellOrder::Diamond if x < 0 => (1, -1),
            CellOrder::Hex if x + y < 0 => (1, 0),
            CellOrder::Diamond if y < 0 => (1, 1),
            CellOrder::Hex | CellOrder::Diamond => (0, 1),
            CellOrder::Quadrant if x.max(y) % 2 == 0 && x >= y && y > 0 => (0, -1),
            CellOrder::Quadrant if x.max(y) % 2 == 0 => (1, 0),
            CellOrder::Quadrant if y >= x && x > 0 => (-1, 0),
            CellOrder::Quadrant => (0, 1),
            CellOrder::Antidiagonal if x > 0 => (-1, 1),
            CellOrder::Antidiagonal => (y + 1, -y),
            CellOrder::Hilbert => {
                let (next_x, next_y) = fast_hilbert::h2xy::<u32>(self.cell as u64, 32);
                (i64::from(next_x) - x, i64::from(next_y) - y)
            }
        });
    }
}

/// An endless iterator over a game's pieces. It keeps every cell, so it suits small games only.
pub struct PlainEngine {
    mechanics: Mechanics,
    /// Each player's leaps.
    leaps: Vec<Vec<I64Vec2>>,
    /// The directions in which each player rides.
    rides: Vec<Vec<I64Vec2>>,
    cursors: Vec<Cursor>,
    /// The lowest cell in the game, which is 0 except in tests.
    first_cell: usize,
    /// The cells from `first_cell` on. No piece has touched a cell beyond the last.
    cells: Vec<PlainCell>,
    /// The players who have a piece on each line that anyone rides.
    lines: FxHashMap<Line, PlayerSet>,
    /// How many turns have been played.
    turn: u64,
}

impl PlainEngine {
    pub fn new(mechanics: &Mechanics) -> PlainEngine {
        let moves = mechanics.players.iter().map(|player| &player.moves);
        PlainEngine {
            mechanics: mechanics.clone(),
            leaps: moves.clone().map(|moves| moves.leaps.iter().map(|leap| leap.vector()).collect()).collect(),
            rides: moves.map(|moves| moves.lines().iter().map(|step| step.vector()).collect()).collect(),
            cursors: vec![Cursor::default(); mechanics.player_count()],
            first_cell: 0,
            cells: Vec::new(),
            lines: FxHashMap::default(),
            turn: 0,
        }
    }

    /// A game that begins at `cell` on an empty board.
    #[cfg(test)]
    pub fn starting_at(mechanics: &Mechanics, cell: u64) -> PlainEngine {
        let cursor = Cursor { cell: cell as usize, point: mechanics.cell_order.position(cell) };
        let cursors = vec![cursor; mechanics.player_count()];
        PlainEngine { first_cell: cursor.cell, cursors, ..PlainEngine::new(mechanics) }
    }

    fn cell(&self, cell: usize) -> PlainCell {
        self.cells.get(cell.wrapping_sub(self.first_cell)).copied().unwrap_or_default()
    }

    fn is_free(&self, at: Cursor, player: usize) -> bool {
        let cell = self.cell(at.cell);
        let avoids = self.mechanics.players[player].avoids;
        let is_ridden_by = |rider: usize| self.on_lines_of(rider, at.point).contains(rider);
        let is_on_a_line = || !self.lines.is_empty() && avoids.iter().any(is_ridden_by);
        cell.owner.is_none()
            && cell.attackers.among(avoids).is_empty()
            && !is_on_a_line()
            && !self.would_attack_spared(player, at.point)
    }

    /// The players who have a piece on the lines that `rider` would ride from a point.
    fn on_lines_of(&self, rider: usize, point: I64Vec2) -> PlayerSet {
        let occupants = self.rides[rider].iter().filter_map(|&step| self.lines.get(&line_through(point, step)));
        occupants.copied().fold(PlayerSet::default(), PlayerSet::with)
    }

    fn would_attack_spared(&self, player: usize, point: I64Vec2) -> bool {
        let spares = self.mechanics.players[player].spares;
        if spares.is_empty() {
            return false;
        }
        let owner_at = |point: I64Vec2| self.cell(self.mechanics.cell_order.cell_at(point)? as usize).owner;
        let leapt_at: PlayerSet =
            self.leaps[player].iter().filter_map(|&leap| owner_at(point + leap)).map(usize::from).collect();
        !leapt_at.with(self.on_lines_of(player, point)).among(spares).is_empty()
    }
}

fn grown_to(cells: &mut Vec<PlainCell>, index: usize) -> &mut PlainCell {
    if index >= cells.len() {
        cells.resize(index + 4096, PlainCell::default());
    }
    &mut cells[index]
}

impl Iterator for PlainEngine {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let Mechanics { cell_order, turns, .. } = &self.mechanics;
        let player = turns.player_in((self.turn % turns.seats() as u64) as usize);
        let mut cursor = self.cursors[player];
        while !self.is_free(cursor, player) {
            cursor.step(*cell_order);
        }
        self.cursors[player] = cursor;

        let Cursor { cell, point } = cursor;
        grown_to(&mut self.cells, cell - self.first_cell).owner = Some(player as u8);
        for attacked in self.leaps[player].iter().filter_map(|&leap| cell_order.cell_at(point + leap)) {
            if let Some(index) = (attacked as usize).checked_sub(self.first_cell) {
                grown_to(&mut self.cells, index).attackers.set(player, true);
            }
        }
        for &step in self.rides.iter().flatten() {
            self.lines.entry(line_through(point, step)).or_default().set(player, true);
        }
        self.turn += 1;
        Some(Placement { turn: self.turn, player: player + 1, cell: cell as u64, x: point.x, y: point.y })
    }
}
