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
        on_progress(cells, game.kept_cells * size_of::<ReplayedCell>())?;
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

/// The cell that a player looks at next. The position may be the row's length.
#[derive(Clone, Copy)]
struct PlayerSearch {
    row: BoardRow,
    position: usize,
}

struct ReplayedGame<'a> {
    rules: &'a LeaperRules,
    board: RingBoard,
    searches: Vec<PlayerSearch>,
    /// How many rows every search has left, and the game has handed out.
    settled_rows: i64,
    /// The rows after the settled ones, as far as a piece can close cells from where any search is.
    rows: VecDeque<Vec<ReplayedCell>>,
    /// How many cells `rows` has.
    kept_cells: usize,
}

impl<'a> ReplayedGame<'a> {
    fn new(rules: &'a LeaperRules, board: RingBoard) -> ReplayedGame<'a> {
        let mut game =
            ReplayedGame { rules, board, searches: Vec::new(), settled_rows: 0, rows: VecDeque::new(), kept_cells: 0 };
        game.searches = vec![game.enter_row(0); rules.players()];
        game
    }

    /// Plays until every search has left the next row, and returns who holds each of its cells.
    fn settle_next_row(&mut self) -> impl Iterator<Item = Option<usize>> + use<> {
        while self.searches.iter().any(|search| search.row.number == self.settled_rows) {
            self.rules.round.iter().for_each(|&player| self.take_turn(player));
        }
        let cells = self.rows.pop_front().expect("a search has entered the row");
        self.settled_rows += 1;
        self.kept_cells -= cells.len();
        cells.into_iter().map(|cell| cell.owner.map(usize::from))
    }

    /// Gives a player the first cell after its last piece that is not closed to it. Lemma 2 shows that no earlier
    /// cell is free.
    fn take_turn(&mut self, player: usize) {
        let point = loop {
            let search = &mut self.searches[player];
            let cells = &mut self.rows[(search.row.number - self.settled_rows) as usize];
            let is_free = |&position: &usize| cells[position].closed_to >> player & 1 == 0;
            if let Some(position) = (search.position..cells.len()).find(is_free) {
                cells[position].owner = Some(player as u8);
                search.position = position + 1;
                break search.row.point(position as i64);
            }
            let next_row = search.row.number + 1;
            self.searches[player] = self.enter_row(next_row);
        };
        let own_side = self.searches[player].row.side;
        for closing in &self.rules.closings[player] {
            let target = point + closing.offset;
            // Most leaps stay on the piece's own side, so it is quicker to look there first.
            let place = self.board.locate_on(own_side, target).or_else(|| self.board.locate(target));
            if let Some((row, position)) = place.filter(|&(row, _)| row >= self.settled_rows) {
                self.rows[(row - self.settled_rows) as usize][position as usize].closed_to |= closing.players;
            }
        }
    }

    /// Returns a search at the start of a row, and adds the rows that its pieces can reach (Lemma 1).
    fn enter_row(&mut self, number: i64) -> PlayerSearch {
        let row = self.board.row(number);
        let rows_in_reach = self.board.first_row(row.ring + self.rules.reach + 1);
        for new_row in self.settled_rows + self.rows.len() as i64..rows_in_reach {
            let length = self.board.row(new_row).length as usize;
            self.rows.push_back(vec![ReplayedCell::default(); length]);
            self.kept_cells += length;
        }
        PlayerSearch { row, position: 0 }
    }
}
