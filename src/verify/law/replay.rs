//! Plays the game a piece at a time, and compares it with a law's counts and first rings (Check 5, for Lemma 8).

use std::collections::VecDeque;

use super::LawFault;
use super::board::{BoardRow, RingBoard};
use super::claim::{ClaimedBoard, WrittenLaw};
use super::rules::LeaperRules;

pub fn check(
    rules: &LeaperRules,
    claim: &ClaimedBoard,
    mut on_progress: impl FnMut(u64, usize) -> Result<(), LawFault>,
) -> Result<(), LawFault> {
    let &WrittenLaw { from_ring, ref pieces_inside, .. } = claim.law;
    let mut game = ReplayedGame::new(rules, claim.board);
    let mut pieces = vec![0; rules.players()];
    let mut cells = 0;
    for row in claim.board.rows(0..from_ring) {
        game.settle_next_row().flatten().for_each(|owner| pieces[owner] += 1);
        cells += row.length as u64;
        on_progress(cells, game.rows.iter().map(Vec::len).sum::<usize>() * size_of::<ReplayedCell>())?;
    }
    if pieces != *pieces_inside {
        return Err(format!("the game has {pieces:?} pieces inside ring {from_ring}, not {pieces_inside:?}"));
    }
    for row in claim.board.rows(from_ring..from_ring + 2 * rules.reach) {
        for (point, owner) in (0..).map(|position| row.point(position)).zip(game.settle_next_row()) {
            if claim.cell(point).map(|cell| cell.owner()) != Some(owner) {
                return Err(format!("at ({}, {}), it differs from the game", point.x, point.y));
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct ReplayedCell {
    owner: Option<u8>,
    /// A bit for each player to whom a piece has closed the cell.
    closed_to: u32,
}

/// A row that is parallel to a search's. From position x, a closing leads to its position `first` + `sign` × x.
#[derive(Clone, Copy, Default)]
struct TargetRow {
    number: i64,
    length: i64,
    first: i64,
    sign: i64,
}

struct PlayerSearch {
    row: BoardRow,
    /// The position that the player looks at next, which may be the row's length.
    position: usize,
    /// For each of the player's closings, a row that saves locating most of its targets, or else an empty row.
    targets: Vec<TargetRow>,
}

struct ReplayedGame<'a> {
    rules: &'a LeaperRules,
    board: RingBoard,
    searches: Vec<PlayerSearch>,
    /// How many rows every search has left, and the game has handed out.
    settled_rows: i64,
    /// The rows after the settled ones, as far as a piece can close cells from where any search is.
    rows: VecDeque<Vec<ReplayedCell>>,
}

impl<'a> ReplayedGame<'a> {
    fn new(rules: &'a LeaperRules, board: RingBoard) -> ReplayedGame<'a> {
        let mut game = ReplayedGame { rules, board, searches: Vec::new(), settled_rows: 0, rows: VecDeque::new() };
        game.searches = (0..rules.players()).map(|player| game.enter_row(player, 0)).collect();
        game
    }

    /// Plays until every search has left the next row, and returns who holds each of its cells.
    fn settle_next_row(&mut self) -> impl Iterator<Item = Option<usize>> + use<> {
        while self.searches.iter().any(|search| search.row.number == self.settled_rows) {
            self.rules.round.iter().for_each(|&player| self.take_turn(player));
        }
        self.settled_rows += 1;
        let cells = self.rows.pop_front().expect("a search has entered the row");
        cells.into_iter().map(|cell| cell.owner.map(usize::from))
    }

    /// Gives a player the first cell after its last piece that is not closed to it. No earlier cell is free (Lemma 2).
    fn take_turn(&mut self, player: usize) {
        let taken = loop {
            let search = &mut self.searches[player];
            let cells = &mut self.rows[(search.row.number - self.settled_rows) as usize];
            let is_free = |&position: &usize| cells[position].closed_to >> player & 1 == 0;
            if let Some(position) = (search.position..cells.len()).find(is_free) {
                cells[position].owner = Some(player as u8);
                search.position = position + 1;
                break position as i64;
            }
            let next_row = search.row.number + 1;
            self.searches[player] = self.enter_row(player, next_row);
        };
        let search = &self.searches[player];
        for (closing, target) in self.rules.closings[player].iter().zip(&search.targets) {
            let position = target.first + target.sign * taken;
            let place = if (0..target.length).contains(&position) {
                Some((target.number, position))
            } else {
                self.board.locate(search.row.point(taken) + closing.offset)
            };
            if let Some((row, position)) = place.filter(|&(row, _)| row >= self.settled_rows) {
                self.rows[(row - self.settled_rows) as usize][position as usize].closed_to |= closing.players;
            }
        }
    }

    /// Returns a player's search at the start of a row, and adds the rows that its pieces can reach (Lemma 1).
    fn enter_row(&mut self, player: usize, number: i64) -> PlayerSearch {
        let row = self.board.row(number);
        let new_rows =
            self.settled_rows + self.rows.len() as i64..self.board.first_row(row.ring + self.rules.reach + 1);
        self.rows.extend(new_rows.map(|number| vec![ReplayedCell::default(); self.board.row(number).length as usize]));
        let middle = row.length / 2;
        let target_row = |offset| {
            let (number, position) = self.board.locate(row.point(middle) + offset)?;
            let BoardRow { side, length, direction, .. } = self.board.row(number);
            let sign = if direction == row.direction { 1 } else { -1 };
            (side == row.side).then_some(TargetRow { number, length, first: position - sign * middle, sign })
        };
        let targets = self.rules.closings[player].iter().map(|closing| target_row(closing.offset).unwrap_or_default());
        PlayerSearch { row, position: 0, targets: targets.collect() }
    }
}
