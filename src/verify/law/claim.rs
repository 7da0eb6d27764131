//! The board that a law describes, and the checks of the law's form (Check 1).
//!
//! Band t is the rings from r₀ + t × period on. Each row is a list of *segments*: a wall, a sector, a wall and so on.
//! From band to band, a wall keeps its cells and moves along its side. The sector between two walls is a word,
//! repeated to fill the room between them.

use std::ops::Range;

use glam::I64Vec2;
use serde::{Deserialize, Serialize};

use super::board::{BoardRow, RingBoard, RingSide};
use super::{LawFault, require};

// With these limits no count that the verifier computes is of a cell beyond ring 1.2 × 10^8, and no turn is above
// 2 × 10^18. "The verifier" in `docs/laws.md` derives that.
const HIGHEST_RING: i64 = 10_000_000;
const LONGEST_PERIOD: i64 = 100_000;

/// A law as its file gives it, not yet checked.
#[derive(Clone, Serialize, Deserialize)]
pub struct WrittenLaw {
    pub from_ring: i64,
    pub period: i64,
    /// Each player's pieces on the rings below `from_ring`.
    pub pieces_inside: Vec<i64>,
    /// The board's sides, counterclockwise.
    pub sides: Vec<WrittenSide>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WrittenSide {
    /// How far each wall moves along the side from band to band.
    pub moves: Vec<i64>,
    /// The side's rows in band 0, with a `WORD*LENGTH` for each segment. A word has a digit in base 36 for each
    /// cell: its player's number from 1, or 0.
    pub rows: Vec<String>,
}

/// A number that is `first` in band 0, and grows by `growth` from each band to the next.
#[derive(Clone, Copy, Default)]
pub struct ByBand {
    first: i64,
    pub growth: i64,
}

impl ByBand {
    fn in_band(self, band: i64) -> i64 {
        self.first + band * self.growth
    }
}

/// The part of a row that belongs to one wall or sector.
pub struct ClaimedSegment {
    /// The position of the segment's first cell, and the position after its last.
    ends: [ByBand; 2],
    /// The vectors by which the segment's two ends move, which are equal for a wall.
    pub vectors: [I64Vec2; 2],
    word: Vec<Option<usize>>,
    /// Each player's pieces on each prefix of the word, from the empty one to the whole.
    prefix_pieces: Vec<Vec<i64>>,
    /// Each player's pieces on the band's earlier segments.
    earlier_pieces: Vec<ByBand>,
}

impl ClaimedSegment {
    pub fn positions(&self, band: i64) -> Range<i64> {
        self.ends[0].in_band(band)..self.ends[1].in_band(band)
    }

    /// How many cells the segment gains from band to band.
    pub fn growth(&self) -> i64 {
        self.ends[1].growth - self.ends[0].growth
    }

    /// A player's pieces on the segment's first `cells` cells.
    fn pieces_on(&self, player: usize, cells: i64) -> i64 {
        let word = self.word.len() as i64;
        cells / word * self.prefix_pieces[player][word as usize] + self.prefix_pieces[player][(cells % word) as usize]
    }
}

pub struct ClaimedBoard<'a> {
    pub board: RingBoard,
    pub law: &'a WrittenLaw,
    /// The rows of a band, in the order of their cells.
    rows: Vec<Vec<ClaimedSegment>>,
    /// Each player's pieces in a whole band.
    pub band_pieces: Vec<ByBand>,
}

impl<'a> ClaimedBoard<'a> {
    pub fn new(board: RingBoard, law: &'a WrittenLaw, players: usize) -> Result<ClaimedBoard<'a>, LawFault> {
        let &WrittenLaw { from_ring, period, ref pieces_inside, ref sides } = law;
        require((1..=HIGHEST_RING).contains(&from_ring), "its first ring must be from 1 to 10^7")?;
        require((1..=LONGEST_PERIOD).contains(&period), "its period must be from 1 to 10^5")?;
        // Lemma 4 starts from these counts, and the replay will confirm them.
        require(pieces_inside.len() == players, "it does not count the pieces of each player")?;
        let counts = 0..4 * from_ring * from_ring;
        require(pieces_inside.iter().all(|pieces| counts.contains(pieces)), "a count is out of range")?;

        // Lemma 3 needs each row to run the same way in every band, and its outer walls to move with its corners.
        let keeps_direction = board.is_clockwise(from_ring) == board.is_clockwise(from_ring + period);
        require(keeps_direction, "its period must be even on this board")?;
        require(sides.len() == board.sides.len(), "it does not have as many sides as its board")?;
        for (side, WrittenSide { moves, rows }) in board.sides.iter().zip(sides) {
            require(rows.len() as i64 == period, "a side does not have a row for each ring of the period")?;
            let [first, last] = side.corners.map(|step| step * period);
            let spans_the_side = moves.first() == Some(&first) && moves.last() == Some(&last);
            let rises = moves.is_sorted_by(|a, b| a < b);
            require(spans_the_side && rises, &format!("a side's moves do not rise from {first} to {last}"))?;
        }

        let mut claim = ClaimedBoard { board, law, rows: Vec::new(), band_pieces: vec![ByBand::default(); players] };
        for row in board.rows(from_ring..from_ring + period) {
            claim.add_row(row).map_err(|fault| format!("on side {} of ring {}, {fault}", row.side + 1, row.ring))?;
        }
        Ok(claim)
    }

    fn add_row(&mut self, row: BoardRow) -> Result<(), LawFault> {
        let players = self.band_pieces.len();
        let RingSide { out, ahead, .. } = self.board.sides[row.side];
        let WrittenSide { moves, rows } = &self.law.sides[row.side];
        let text = &rows[(row.ring - self.law.from_ring) as usize];
        let words: Option<Vec<_>> = text.split_whitespace().map(|segment| read_segment(segment, players)).collect();
        let mut words = words.ok_or("a wall or sector is not WORD*LENGTH")?;
        require(words.len() == 2 * moves.len() - 1, "the walls and sectors do not match the moves")?;
        // Lemma 3 needs the segments to fill the row.
        let cells: i64 = words.iter().map(|&(_, length)| length).sum();
        require(cells == row.length, "the walls and sectors do not add up to the side")?;
        let mut moves = moves.clone();
        if self.board.is_clockwise(row.ring) {
            // The file lists every row counterclockwise, and the proof takes it in the order of its cells.
            moves.reverse();
            words = words.into_iter().rev().map(|(word, length)| (read_backward(word, length), length)).collect();
        }

        let mut segments = Vec::new();
        let mut start = 0;
        for (number, (word, length)) in words.into_iter().enumerate() {
            let moves_of_ends = [moves[number / 2], moves[number.div_ceil(2)]];
            let shifts = moves_of_ends.map(|steps| (steps - moves[0]).abs());
            // Lemma 3 needs a sector to look the same from either end in every band.
            require((shifts[1] - shifts[0]) % word.len() as i64 == 0, "a sector does not grow by whole words")?;
            let segment = ClaimedSegment {
                ends: [ByBand { first: start, growth: shifts[0] }, ByBand { first: start + length, growth: shifts[1] }],
                vectors: moves_of_ends.map(|steps| self.law.period * out + steps * ahead),
                prefix_pieces: (0..players).map(|player| prefix_pieces(&word, player)).collect(),
                word,
                earlier_pieces: self.band_pieces.clone(),
            };
            for (player, pieces) in self.band_pieces.iter_mut().enumerate() {
                pieces.first += segment.pieces_on(player, length);
                pieces.growth += segment.pieces_on(player, segment.growth());
            }
            start += length;
            segments.push(segment);
        }
        self.rows.push(segments);
        Ok(())
    }

    /// The segments of the row with this number, and its band. The row must not lie below the law's first ring.
    pub fn row(&self, number: i64) -> (&[ClaimedSegment], i64) {
        let earlier_rows = usize::try_from(number - self.board.first_row(self.law.from_ring));
        let earlier_rows = earlier_rows.expect("the law describes the row");
        (&self.rows[earlier_rows % self.rows.len()], (earlier_rows / self.rows.len()) as i64)
    }

    /// The cell at a point, unless the point is off the board.
    pub fn cell(&self, point: I64Vec2) -> Option<ClaimedCell<'_>> {
        let (row, position) = self.board.locate(point)?;
        let (segments, band) = self.row(row);
        let segment = &segments[segments.partition_point(|segment| segment.positions(band).end <= position)];
        Some(ClaimedCell { band, segment, offset: position - segment.positions(band).start })
    }

    /// A player's pieces on all the cells before this one, by the formula in the proof of Lemma 4.
    pub fn pieces_before(&self, player: usize, ClaimedCell { band, segment, offset }: ClaimedCell) -> i64 {
        let ByBand { first, growth } = self.band_pieces[player];
        let in_earlier_bands = band * first + band * (band - 1) / 2 * growth;
        let in_own_band = segment.earlier_pieces[player].in_band(band) + segment.pieces_on(player, offset);
        self.law.pieces_inside[player] + in_earlier_bands + in_own_band
    }
}

#[derive(Clone, Copy)]
pub struct ClaimedCell<'a> {
    band: i64,
    pub segment: &'a ClaimedSegment,
    /// How many cells of the segment come before this one.
    offset: i64,
}

impl ClaimedCell<'_> {
    pub fn owner(&self) -> Option<usize> {
        self.segment.word[self.offset as usize % self.segment.word.len()]
    }

    /// The cell moved by one of its segment's vectors (Lemma 3).
    pub fn moved(self, vector: I64Vec2) -> Self {
        let gain = if vector == self.segment.vectors[0] { 0 } else { self.segment.growth() };
        ClaimedCell { band: self.band + 1, offset: self.offset + gain, ..self }
    }
}

/// Reads `WORD*LENGTH`. The word is not empty, and the length is below 2^32.
fn read_segment(text: &str, players: usize) -> Option<(Vec<Option<usize>>, i64)> {
    let (digits, length) = text.split_once('*').filter(|(digits, _)| !digits.is_empty())?;
    let owner = |digit: char| {
        Some(digit.to_digit(36)? as usize).filter(|&number| number <= players).map(|number| number.checked_sub(1))
    };
    Some((digits.chars().map(owner).collect::<Option<_>>()?, length.parse::<u32>().ok()?.into()))
}

/// The word that a segment of this length repeats from its last cell back.
fn read_backward(mut word: Vec<Option<usize>>, length: i64) -> Vec<Option<usize>> {
    let last_letters = length as usize % word.len();
    word.rotate_left(last_letters);
    word.reverse();
    word
}

fn prefix_pieces(word: &[Option<usize>], player: usize) -> Vec<i64> {
    let running = word.iter().scan(0, |pieces, &owner| {
        *pieces += i64::from(owner == Some(player));
        Some(*pieces)
    });
    std::iter::once(0).chain(running).collect()
}
