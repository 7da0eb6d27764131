//! Who holds a cell in the end. The game is played only as far as the questions need.

use std::ops::Range;
use std::sync::Arc;

use super::pacer::{Pacer, a_little_further};
use super::{Halt, Need, Progress, Simulation, USUAL_SEARCH};
use crate::bisect::first_where;
use crate::board::{Board, Builder};
use crate::engine::OutOfCells;
use crate::formats::checkpoint::PlayedGame;
use crate::game::{Goal, MAX_REACH};
use crate::geometry::{CELL_LIMIT, CellOrder, Region};
use crate::law::{LAW_CELL_LIMIT, Law};

/// Answers for the cells from some cell on.
pub enum CellReader {
    Law(Arc<Law>),
    Played(Box<LazyBoard>),
}

/// What becomes of a cell in the end.
#[derive(Clone, Copy)]
pub enum CellKind {
    Empty,
    Taken,
}

impl CellKind {
    /// How many of `cells` cells are of this kind, if `pieces` stand on them.
    fn count(self, cells: u64, pieces: u64) -> u64 {
        match self {
            CellKind::Empty => cells - pieces,
            CellKind::Taken => pieces,
        }
    }
}

impl Simulation {
    /// A board with all the pieces that decide a cell: as they stand at so many `pieces`, or else in the end.
    pub fn board_around(&mut self, cell: u64, pieces: Option<u64>) -> Result<Board, Halt> {
        let cell_order = self.rules.cell_order();
        let goal = pieces.map(Goal::Pieces);
        let way = goal.unwrap_or(Goal::Cells(cell));
        if let Some(board) = self.board_if_lawful(way, goal.unwrap_or(Goal::Cells(LAW_CELL_LIMIT)))? {
            return Ok(board);
        }
        // On the Hilbert curve and among riders, a piece from any ring may decide the cell.
        let is_local = !self.rules.mechanics().has_lines() && cell_order != CellOrder::Hilbert;
        let has_whole_board = self.played.builder.kept() == Region::EVERYWHERE;
        if let Some(goal) = goal.filter(|&goal| has_whole_board || self.keeps_whole_board(goal)) {
            let point = cell_order.position(cell);
            self.reach(goal, Need::Cells(Region::around(point, point)))?;
            if self.holds(Region::EVERYWHERE) {
                return Ok(self.board());
            }
        }
        let mut lazy = LazyBoard::new(self, Region::EVERYWHERE, cell);
        lazy.most_pieces = pieces.unwrap_or(u64::MAX);
        if is_local {
            let ring = cell_order.place_of(cell).ring;
            lazy.game.builder.keep_rings(ring - 2 * MAX_REACH..=ring + 2 * MAX_REACH);
        }
        lazy.final_owner(cell)?;
        Ok(lazy.game.builder.board().clone())
    }

    /// A reader for the cells within `kept`, from cell `first` on.
    pub fn cells_from(&mut self, first: u64, kept: Region) -> Result<CellReader, Halt> {
        if first >= CELL_LIMIT {
            return Err(OutOfCells.into());
        }
        self.reach(Goal::Cells(first), Need::Nothing)?;
        if let Some(law) = self.law().filter(|law| first >= law.formula().first_cell()) {
            return Ok(CellReader::Law(law.clone()));
        }
        let mut lazy = LazyBoard::new(self, kept, first);
        lazy.game.builder.keep_rings(self.rules.cell_order().place_of(first).ring..=i64::MAX);
        lazy.settle(first)?;
        // From here on, the caller reports its own progress.
        let control = self.control.clone();
        lazy.report = Box::new(move |_| control.check_stop());
        Ok(CellReader::Played(lazy.into()))
    }

    /// Skips as many cells of a kind as can be counted in bulk, but at most `skipped`, and stays within `end`. Returns
    /// the cell to go on from, and how many of the kind lie below it.
    pub fn skip_cells(&mut self, kind: CellKind, skipped: u64, end: u64) -> Result<(u64, u64), Halt> {
        let players = 0..self.rules.player_count();
        if let Some(formula) = self.law().map(|law| law.formula()) {
            let count_below =
                |cell: u64| kind.count(cell, players.clone().map(|player| formula.pieces_below(player, cell)).sum());
            if formula.first_cell() < end && count_below(formula.first_cell()) <= skipped {
                let cell = first_where(formula.first_cell()..end - 1, |cell| count_below(cell + 1) > skipped);
                return Ok((cell, count_below(cell)));
            }
        }
        let mut lazy = LazyBoard::new(self, Region::NOWHERE, end);
        let mut known = (0, 0);
        let cells_through = |ring: u64| self.rules.cell_order().cells_inside(ring + 1);
        for ring in (0..).take_while(|&ring| skipped > 0 && cells_through(ring) <= end) {
            let cells = cells_through(ring);
            let census = lazy.settle(cells)?.census();
            let count = kind.count(cells, players.clone().map(|player| census.pieces_inside(player, ring + 1)).sum());
            if count > skipped {
                break;
            }
            known = (cells, count);
        }
        Ok(known)
    }

    /// Whether the game's law leaves cells empty without end. If the simulation may use laws, it looks for one as far as
    /// `prove` does.
    pub fn has_endless_empty_cells(&mut self) -> Result<bool, Halt> {
        if !self.may_search_for(USUAL_SEARCH) {
            return Ok(false);
        }
        match self.prove(USUAL_SEARCH) {
            Ok(proof) => Ok(proof.is_ok_and(|law| law.has_empty_cells())),
            Err(halt) if halt.lacks_memory() => Ok(false),
            Err(halt) => Err(halt),
        }
    }
}

impl CellReader {
    pub fn final_owner(&mut self, cell: u64) -> Result<Option<usize>, Halt> {
        match self {
            CellReader::Law(_) if cell >= CELL_LIMIT => Err(OutOfCells.into()),
            CellReader::Law(law) => Ok(law.formula().owner(cell)),
            CellReader::Played(lazy) => lazy.final_owner(cell),
        }
    }

    /// A player's pieces in the end below `cell`, which must not be below the reader's first.
    pub fn pieces_below(&mut self, player: usize, cell: u64) -> Result<u64, Halt> {
        match self {
            CellReader::Law(law) => Ok(law.formula().pieces_below(player, cell)),
            CellReader::Played(lazy) => Ok(lazy.settle(cell)?.board().pieces_below(player, cell)),
        }
    }

    /// The first of these cells that stays empty.
    pub fn next_empty(&mut self, cells: Range<u64>) -> Result<Option<u64>, Halt> {
        if let CellReader::Law(law) = self {
            let next = law.has_empty_cells().then(|| law.next_cell_of(None, cells.start));
            return Ok(next.filter(|cell| cells.contains(cell)));
        }
        for cell in cells {
            if self.final_owner(cell)?.is_none() {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}

/// A game that is played a little at a time, since it is unknown how many pieces settle a cell.
pub struct LazyBoard {
    game: PlayedGame,
    pacer: Pacer,
    /// The engine's count of settled cells, as of the last slice.
    settled: u64,
    most_pieces: u64,
    budget: u64,
    /// Hears of `settled` after each slice, and may stop the game.
    report: Box<dyn FnMut(u64) -> Result<(), Halt>>,
}

impl LazyBoard {
    /// A new game of a simulation's rules, which keeps the cells `kept` and reports its progress towards cell `end`.
    fn new(simulation: &Simulation, kept: Region, end: u64) -> LazyBoard {
        let game = PlayedGame::new(&simulation.rules, kept);
        let budget = simulation.control.budget();
        let mut report = simulation.control.reporter();
        let report = Box::new(move |settled| report(Progress::towards(Goal::Cells(end), settled)));
        LazyBoard { game, pacer: Pacer::default(), settled: 0, most_pieces: u64::MAX, budget, report }
    }

    /// Plays until the first so many cells have settled.
    fn settle(&mut self, cells: u64) -> Result<&mut Builder, Halt> {
        while self.settled < cells {
            self.play_on()?;
        }
        Ok(&mut self.game.builder)
    }

    /// Plays until a cell is taken or settled, or until `most_pieces` stand.
    fn final_owner(&mut self, cell: u64) -> Result<Option<usize>, Halt> {
        let point = self.game.builder.census().cell_order().position(cell);
        loop {
            let owner = self.game.builder.board().owner(point);
            if owner.is_some() || cell < self.settled || self.game.pieces() >= self.most_pieces {
                return Ok(owner);
            }
            self.play_on()?;
        }
    }

    fn play_on(&mut self) -> Result<(), Halt> {
        let goal = Goal::Pieces(a_little_further(&self.game.engine).min(self.most_pieces));
        self.pacer.play_board(&mut self.game, goal, u64::MAX, self.budget)?;
        self.settled = self.game.engine.settled();
        (self.report)(self.settled)
    }
}
