//! A player's scratch copy of the stretch ahead of it, on which a batch is planned.

use std::ops::Range;

use super::Run;
use super::marks::Marks;
use crate::bits::{low_bits, mask_within, read, word_range};
use crate::game::spiral::Place;

/// The most cells that a player plans in one batch: few enough that all tapes stay in cache.
const MAX_CELLS: usize = 512 * 64;
/// One spare word in front, one for a cursor in mid-word, and three behind for shifted reads.
const WORDS: usize = MAX_CELLS / 64 + 5;
/// Marks are fetched at least this many words at a time.
const LOAD_WORDS: usize = 32;

pub struct Tape {
    pub player: usize,
    /// Where bit 0 is: a word boundary, 64 to 127 cells before the player's first piece.
    pub origin: Place,
    /// The first bit that the player has not passed.
    pub cursor: usize,
    /// The first bit that the player may not take in this batch.
    pub end: usize,
    /// The player's pieces in this batch, which is also the round that it has come to.
    pub rounds: u64,
    pub taken: Box<[u64; WORDS]>,
    /// Valid below `loaded` words.
    pub blocked: Box<[u64; WORDS]>,
    loaded: usize,
    first: usize,
}

impl Tape {
    pub fn new(player: usize) -> Tape {
        let (taken, blocked) = (Box::new([0; WORDS]), Box::new([0; WORDS]));
        Tape { player, origin: Place::default(), cursor: 0, end: 0, rounds: 0, taken, blocked, loaded: 0, first: 0 }
    }

    /// Starts a batch at `cell`, which is at `place`, with room up to the end of the side.
    #[inline(always)]
    pub fn start(&mut self, cell: u64, place: Place) {
        self.taken[..self.cursor.div_ceil(64)].fill(0);
        self.first = 64 + cell as usize % 64;
        self.origin = Place { along: place.along - self.first as i64, ..place };
        self.end = self.first + place.cells_left().min(MAX_CELLS as u64) as usize;
        (self.cursor, self.rounds, self.loaded) = (self.first, 0, 0);
    }

    /// The cursor's place along the side, where it can be compared with other players'.
    #[inline(always)]
    pub fn along(&self) -> i64 {
        self.origin.along + self.cursor as i64
    }

    /// The bit at `along`, kept between the cursor and the end.
    #[inline(always)]
    pub fn bit_ahead(&self, along: i64) -> usize {
        along.saturating_sub(self.origin.along).min(self.end as i64).max(self.cursor as i64) as usize
    }

    pub fn cursor_cell(&self) -> u64 {
        self.origin.cell() + self.cursor as u64
    }

    /// The bits that may hold pieces.
    pub fn played(&self) -> Range<usize> {
        self.first..self.cursor
    }

    pub fn run(&self) -> Run<'_> {
        let start = Place { along: self.origin.along + 64, ..self.origin };
        Run { player: self.player, start, words: &self.taken[1..self.cursor.div_ceil(64)], pieces: self.rounds }
    }

    /// Makes the first `words` words of `blocked` valid. Fetching late saves what a short batch would not use.
    #[inline(always)]
    pub fn load(&mut self, marks: &Marks, words: usize) {
        if words > self.loaded {
            fetch(self, marks, words);
        }
    }

    /// The 64 blocked bits from `bit` on.
    #[inline(always)]
    pub fn blocked_at(&mut self, marks: &Marks, bit: usize) -> u64 {
        self.load(marks, bit / 64 + 2);
        read(&self.blocked[..], bit)
    }

    /// Moves the cursor to a free cell. Returns false if the tape has none left.
    #[inline(always)]
    pub fn seek(&mut self, marks: &Marks) -> bool {
        while self.cursor < self.end {
            let word = self.cursor / 64;
            self.load(marks, word + 1);
            let passed = (self.blocked[word] | low_bits(self.cursor % 64)).trailing_ones() as usize;
            self.cursor = self.end.min(word * 64 + passed);
            if passed < 64 {
                break;
            }
        }
        self.cursor < self.end
    }

    /// Takes the cell under the cursor.
    #[inline(always)]
    pub fn take(&mut self) {
        self.taken[self.cursor / 64] |= 1 << (self.cursor % 64);
        self.cursor += 1;
        self.rounds += 1;
    }

    /// Takes every free cell below bit `limit`, but stops at round `last_round`.
    #[inline(always)]
    pub fn sweep(&mut self, marks: &Marks, last_round: u64, limit: usize) {
        while self.rounds < last_round && self.cursor < limit {
            // A piece needs a cell, so this stretch overshoots by a few words at most.
            let length = (last_round - self.rounds).min(MAX_CELLS as u64) as usize + 512;
            let bits = self.cursor..limit.min(self.cursor + length);
            let words = word_range(&bits);
            self.load(marks, words.end);
            let (first, last) = (words.start, words.end - 1);
            let earlier = self.taken[first];
            for (taken, blocked) in self.taken[words.clone()].iter_mut().zip(&self.blocked[words.clone()]) {
                *taken = !blocked;
            }
            self.taken[first] &= mask_within(first, &bits);
            self.taken[last] &= mask_within(last, &bits);
            self.rounds += self.taken[words].iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            self.taken[first] |= earlier;
            self.cursor = bits.end;
        }
        if self.rounds > last_round {
            self.keep(last_round);
        }
    }

    /// Takes back all but the first `rounds` pieces (at least one), and puts the cursor right after the last.
    #[inline(always)]
    pub fn keep(&mut self, rounds: u64) {
        let mut word = (self.cursor - 1) / 64;
        loop {
            let earlier = self.rounds - u64::from(self.taken[word].count_ones());
            if earlier < rounds {
                break;
            }
            (self.taken[word], self.rounds) = (0, earlier);
            word -= 1;
        }
        let kept = rounds + u64::from(self.taken[word].count_ones()) - self.rounds;
        let length = length_with_ones(self.taken[word], kept as u32);
        self.taken[word] &= low_bits(length);
        (self.cursor, self.rounds) = (word * 64 + length, rounds);
    }
}

/// The fewest low bits of `word` that hold `count` ones.
#[inline(always)]
fn length_with_ones(word: u64, count: u32) -> usize {
    let too_short = |length: usize, step: usize| (word & low_bits(length + step)).count_ones() < count;
    [32, 16, 8, 4, 2, 1].into_iter().fold(0, |length, step| length + step * usize::from(too_short(length, step))) + 1
}

crate::bits::for_this_cpu! {
    fn fetch(tape: &mut Tape, marks: &Marks, words: usize) {
        let wanted = (tape.loaded * 2).max(LOAD_WORDS).min(tape.end / 64 + 2);
        let words = tape.loaded..words.max(wanted);
        tape.loaded = words.end;
        marks.load(tape.player, tape.origin.cell() / 64 + words.start as u64, &mut tape.blocked[words]);
    }
}
