//! The lines that riders have closed.

use std::io::Result;

use glam::I64Vec2;

use crate::bits::{or_shifted, read};
use crate::game::{Exclusion, Exclusions, Leap, Moves};
use crate::geometry::{Place, Side};
use crate::words::{Reader, Writer, require};

/// A set of whole numbers around zero, as a bitset that doubles when it must.
#[derive(Clone, Default)]
struct IntSet {
    /// An even number of words. Zero is the first bit of the second half, and the outermost words are empty.
    words: Vec<u64>,
}

impl IntSet {
    /// Makes room for the numbers from `-size` to `size`, and a word more.
    fn reserve(&mut self, size: i64) {
        let half = self.words.len() / 2;
        let needed = size as usize / 64 + 3;
        if half < needed {
            let padding = vec![0; needed.next_power_of_two() - half];
            self.words = [&padding[..], &self.words, &padding].concat();
        }
    }

    /// The index of the bit that stands for a number, which may lie beyond either end of the words.
    #[inline(always)]
    fn bit(&self, number: i64) -> i64 {
        self.words.len() as i64 * 32 + number
    }

    fn insert(&mut self, number: i64) {
        self.reserve(number.abs());
        let bit = self.bit(number) as usize;
        self.words[bit / 64] |= 1 << (bit % 64);
    }

    fn contains(&self, number: i64) -> bool {
        let bit = self.bit(number) as usize;
        self.words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// ORs the numbers from `first` on into `target`.
    #[inline(always)]
    fn or_into(&self, first: i64, target: &mut [u64]) {
        let start = self.bit(first);
        // A read needs the word after its own.
        let readable = self.words.len() as i64 * 64 - 64;
        if start >= 0 && start + target.len() as i64 * 64 <= readable {
            return or_shifted(target, &self.words, start as usize);
        }
        // The outermost words are always empty, so a read that leaves the set has no members.
        for (word, bit) in target.iter_mut().zip((start..).step_by(64)) {
            if (0..readable).contains(&bit) {
                *word |= read(&self.words, bit as usize);
            }
        }
    }

    fn save(&self, out: &mut Writer) -> Result<()> {
        out.word(self.words.len() as u64)?;
        out.words(&self.words)
    }

    fn load(&mut self, from: &mut Reader) -> Result<()> {
        self.words = vec![0; from.count(8)?];
        from.fill(&mut self.words)?;
        require(self.words.len().is_multiple_of(2))
    }
}

/// The closed lines of one direction as one side sees them, so that consecutive cells are consecutive bits.
#[derive(Clone)]
struct LineFamily {
    step: Leap,
    /// With `along`, the step in the side's frame, turned so that `out` is not negative.
    out: i64,
    along: i64,
    /// The closed lines. Lines parallel to the side are in one set, by ring. On any other line, `along × self.out −
    /// ring × self.along` is constant: its remainder by `self.out` chooses the set, and its quotient is the number.
    sets: Vec<IntSet>,
}

impl LineFamily {
    fn new(step: Leap, side: Side) -> LineFamily {
        let (out, along) = side.to_frame(step.dx, step.dy);
        let sign = if out < 0 { -1 } else { 1 };
        let sets = vec![IntSet::default(); out.abs().max(1) as usize];
        LineFamily { step, out: out * sign, along: along * sign, sets }
    }

    /// The set and the number of the line through a point of the side's frame.
    #[inline(always)]
    fn line_through(&self, ring: i64, along: i64) -> (usize, i64) {
        let start = -ring * self.along;
        match self.out {
            0 => (0, ring),
            1 => (0, along + start),
            out => (start.rem_euclid(out) as usize, along + start.div_euclid(out)),
        }
    }
}

/// All the lines that are closed to one seat.
#[derive(Clone)]
pub struct ClosedLines {
    /// A copy of all the lines for each of the cell order's sides.
    sides: Vec<(Side, Vec<LineFamily>)>,
}

impl ClosedLines {
    fn new(exclusions: &Exclusions) -> ClosedLines {
        // Checkpoints have the queen's lines in any case, and in this order.
        let nightrider = exclusions.iter().any(|exclusion| exclusion.moves.nightrider);
        let steps =
            Moves { rook: true, bishop: true, nightrider, ..Moves::none(exclusions.cell_order.lattice()) }.lines();
        let families = |&side: &Side| {
            let mut families: Vec<_> = steps.iter().map(|&step| LineFamily::new(step, side)).collect();
            families.sort_by_key(|family| (family.out, family.along.abs(), family.along));
            (side, families)
        };
        ClosedLines { sides: exclusions.cell_order.sides().iter().map(families).collect() }
    }

    fn sets(&self) -> impl Iterator<Item = &IntSet> {
        self.sides.iter().flat_map(|(_, families)| families).flat_map(|family| &family.sets)
    }

    fn close(&mut self, steps: &[Leap], point: I64Vec2) {
        for (side, families) in &mut self.sides {
            let (ring, along) = side.to_frame(point.x, point.y);
            for family in families.iter_mut().filter(|family| steps.contains(&family.step)) {
                let (set, number) = family.line_through(ring, along);
                family.sets[set].insert(number);
            }
        }
    }

    /// Whether the whole row of this place is one closed line.
    pub fn closes_row(&self, place: Place) -> bool {
        let (_, families) = &self.sides[place.side.index()];
        families[0].out == 0 && families[0].sets[0].contains(place.ring)
    }

    /// ORs into `target` the cells from `start` on that a crossing line closes, as if the side had no end.
    #[inline(always)]
    pub fn or_into(&self, start: Place, target: &mut [u64]) {
        let (side, families) = &self.sides[start.side.index()];
        for family in families.iter().filter(|family| family.out > 0) {
            let (set, first) = family.line_through(start.ring, start.along + side.shift());
            family.sets[set].or_into(first, target);
        }
    }
}

/// The lines that a game's riders have closed.
#[derive(Clone)]
pub struct Riders {
    /// The exclusions that have riders, each with the directions of its lines.
    exclusions: Vec<(Exclusion, Vec<Leap>)>,
    /// The lines that are closed to each seat. The list is empty in a game where no rider closes anything.
    closed: Vec<ClosedLines>,
}

impl Riders {
    pub fn new(exclusions: &Exclusions) -> Riders {
        let riding = exclusions.iter().filter(|exclusion| exclusion.moves.rides());
        let riding: Vec<_> =
            riding.map(|exclusion| (exclusion.clone(), Vec::from_iter(exclusion.moves.lines()))).collect();
        let seats = if riding.is_empty() { 0 } else { exclusions.seats };
        Riders { exclusions: riding, closed: (0..seats).map(|_| ClosedLines::new(exclusions)).collect() }
    }

    /// The lines that are closed to a seat, or `None` in a game where no rider closes anything.
    #[inline(always)]
    pub fn closed_to(&self, seat: usize) -> Option<&ClosedLines> {
        self.closed.get(seat)
    }

    #[inline(always)]
    pub fn add_piece(&mut self, seat: usize, point: I64Vec2) {
        for (exclusion, steps) in self.exclusions.iter().filter(|(exclusion, _)| exclusion.from == seat) {
            exclusion.to.iter().for_each(|victim| self.closed[victim].close(steps, point));
        }
    }

    pub fn save(&self, out: &mut Writer) -> Result<()> {
        self.closed.iter().flat_map(ClosedLines::sets).try_for_each(|numbers| numbers.save(out))
    }

    /// Fills empty sets from what [`Riders::save`] wrote. The next pieces lie no further out than `last_ring`.
    pub fn load(&mut self, from: &mut Reader, last_ring: i64) -> Result<()> {
        // Whatever is stored, the next pieces may allocate this much.
        from.charge(self.closed.iter().flat_map(ClosedLines::sets).count() as u64 * last_ring as u64 / 2)?;
        let families = self.closed.iter_mut().flat_map(|lines| &mut lines.sides).flat_map(|(_, families)| families);
        families.flat_map(|family| &mut family.sets).try_for_each(|numbers| numbers.load(from))
    }
}
