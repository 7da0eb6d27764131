//! The engine's output: packed runs of one seat's pieces.

use super::rows::{BitPattern, RowPlan};
use crate::bits::{funnel, low_bits, ones};
use crate::geometry::Place;

/// Pieces of one seat on one row. A seat's runs arrive in the order of their cells.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub seat: usize,
    /// The place of bit 0, which may lie before the row's first cell. No piece does.
    pub start: Place,
    /// How many pieces the run has, which is at least one.
    pub pieces: u64,
    pub shape: Shape<'a>,
}

/// Which bits of a run hold a piece.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    Words(&'a [u64]),
    /// The cells of `pattern` in `words` words. The pattern is indexed by `along`, not from the run's start.
    Periodic {
        pattern: BitPattern,
        words: usize,
    },
}

impl<'a> Run<'a> {
    pub fn single(seat: usize, place: Place) -> Run<'static> {
        Run { seat, start: place, pieces: 1, shape: Shape::Words(&[1]) }
    }

    /// A run of this shape, unless the shape has no piece.
    #[inline(always)]
    pub fn new(seat: usize, start: Place, shape: Shape<'a>) -> Option<Run<'a>> {
        let mut run = Run { seat, start, pieces: 0, shape };
        run.pieces = run.pieces_in_words(run.word_count());
        (run.pieces > 0).then_some(run)
    }

    #[inline(always)]
    fn word_count(&self) -> usize {
        match self.shape {
            Shape::Words(words) => words.len(),
            Shape::Periodic { words, .. } => words,
        }
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        match self.shape {
            Shape::Words(words) => words[index],
            Shape::Periodic { pattern, .. } => pattern.word_at(self.start.along + index as i64 * 64),
        }
    }

    #[inline(always)]
    fn pieces_in_words(&self, count: usize) -> u64 {
        match self.shape {
            Shape::Words(words) => words[..count].iter().map(|word| u64::from(word.count_ones())).sum(),
            Shape::Periodic { pattern, .. } => pattern.count(self.start.along..self.start.along + count as i64 * 64),
        }
    }

    /// The run's 64 bits from `bit` on. Bits outside the run are zero.
    #[inline(always)]
    pub fn read(&self, bit: i64) -> u64 {
        let word = |index: i64| if (index as usize) < self.word_count() { self.word(index as usize) } else { 0 };
        funnel(word(bit >> 6), word((bit >> 6) + 1), bit as usize % 64)
    }

    /// Whether the run has a piece on `cell`, which must lie between its first piece and its last.
    pub fn holds(&self, cell: u64) -> bool {
        let bit = cell - self.start.cell();
        self.word(bit as usize / 64) >> (bit % 64) & 1 == 1
    }

    /// How many of the run's pieces are below `cell`, which must lie between its first piece and its last.
    pub fn pieces_below(&self, cell: u64) -> u64 {
        let bit = (cell - self.start.cell()) as usize;
        self.pieces_in_words(bit / 64) + u64::from((self.word(bit / 64) & low_bits(bit % 64)).count_ones())
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let bits = (0..self.word_count()).flat_map(|index| ones(self.word(index)).map(move |bit| index * 64 + bit));
        bits.map(|bit| self.start.ahead(bit as i64))
    }

    #[inline(always)]
    pub fn first(&self) -> Place {
        let index = (0..self.word_count()).find(|&index| self.word(index) != 0).expect("a run has a piece");
        self.start.ahead(index as i64 * 64 + i64::from(self.word(index).trailing_zeros()))
    }

    #[inline(always)]
    pub fn last(&self) -> Place {
        let mut index = self.word_count() - 1;
        while self.word(index) == 0 {
            index -= 1;
        }
        self.start.ahead(index as i64 * 64 + i64::from(self.word(index).ilog2()))
    }
}

/// Gives all of a plan's pieces to `sink`, and returns the place of the last. The plan must have a piece.
#[inline(always)]
pub fn emit_plan(plan: &RowPlan, seat: usize, sink: &mut dyn Sink) -> Place {
    let mut pieces_left = plan.round - plan.first_round;
    for (index, periodic) in plan.runs.iter().enumerate() {
        let words = plan.dense_words(index);
        if let Some(dense) = Run::new(seat, plan.row.place(words.start * 64), Shape::Words(&plan.taken[words])) {
            sink.take(dense);
            pieces_left -= dense.pieces;
            if pieces_left == 0 {
                return dense.last();
            }
        }
        // A periodic run never has the last piece, since its margin follows it.
        if periodic.pattern != BitPattern::EMPTY {
            let pieces = periodic.pieces();
            let words = (periodic.words.end - periodic.words.start) as usize;
            let shape = Shape::Periodic { pattern: periodic.pattern, words };
            sink.take(Run { seat, start: plan.row.place(periodic.words.start * 64), pieces, shape });
            pieces_left -= pieces;
        }
    }
    let words = plan.dense_words(plan.runs.len());
    let start = plan.row.place(words.start * 64);
    let dense = Run { seat, start, pieces: pieces_left, shape: Shape::Words(&plan.taken[words]) };
    sink.take(dense);
    dense.last()
}

/// Receives what the engine places.
pub trait Sink {
    fn take(&mut self, run: Run);
}

impl<F: FnMut(Run)> Sink for F {
    fn take(&mut self, run: Run) {
        self(run);
    }
}

/// Drops the pieces, for when only the counts matter.
impl Sink for () {
    fn take(&mut self, _: Run) {}
}

/// Passes on only the pieces on cells below `cells`.
pub struct Below<'a> {
    pub cells: u64,
    pub sink: &'a mut dyn Sink,
}

impl Sink for Below<'_> {
    fn take(&mut self, run: Run) {
        let room = self.cells.saturating_sub(run.start.cell());
        if room >= run.word_count() as u64 * 64 {
            return self.sink.take(run);
        }
        let room = room as usize;
        let mut words: Vec<_> = (0..=room / 64).map(|index| run.word(index)).collect();
        words[room / 64] &= low_bits(room % 64);
        if let Some(part) = Run::new(run.seat, run.start, Shape::Words(&words)) {
            self.sink.take(part);
        }
    }
}
