//! Notices when a lock-step group repeats itself, and copies its pieces instead of playing them.
//!
//! A group's future depends only on its window and on the closed cells ahead. If the window is what it was some
//! cells ago, and the closed cells ahead repeat with that period too, then so do the pieces.

use std::ops::Range;

use super::workspace::Workspace;
use crate::bits::{for_this_cpu, low_bits, none_differ};
use crate::engine::rows::{BLOCK_CELLS, BLOCK_WORDS, BitPattern, RowBits, block_of, word_of};
use crate::game::{MAX_SEATS, SeatSet};

/// This many cells are copied as bits before trying a periodic run, since in chaos most periods have ended by then.
const FIRST_COPY: i64 = 256;

/// A group at the start of a window.
#[derive(Clone, Copy)]
pub struct WindowState<const N: usize> {
    /// For each lane, the cells that are free and not yet passed.
    pub free: [u64; N],
    /// The position of bit 0 of the window.
    pub base: i64,
    pub rounds_left: u64,
}

/// Brent's cycle detection: compares each state with a saved state that is replaced less and less often.
pub struct CycleDetector<const N: usize> {
    /// The state to compare with. There is none yet while `lifetime` is 0.
    saved: WindowState<N>,
    /// The states seen since `saved`, which is replaced when this count reaches `lifetime`.
    age: u32,
    lifetime: u32,
    /// How many states are still to be ignored.
    backoff: u32,
    /// The backoff that will follow the next short repeat.
    next_backoff: u32,
}

impl<const N: usize> CycleDetector<N> {
    /// Bounds how long it takes to notice order after a chaotic stretch.
    const LONGEST_LIFETIME: u32 = 64;
    /// A repeat of fewer cells is slower than playing them.
    const SHORT_REPEAT: i64 = 1024;

    pub fn new() -> CycleDetector<N> {
        let saved = WindowState { free: [0; N], base: 0, rounds_left: 0 };
        CycleDetector { saved, age: 0, lifetime: 0, backoff: 0, next_backoff: 0 }
    }

    /// Begins anew after a repeat of `cells` cells. A short repeat doubles the backoff.
    #[inline(always)]
    pub fn restart(&mut self, cells: i64) {
        let backoff = if cells < Self::SHORT_REPEAT { self.next_backoff } else { 0 };
        let next_backoff = (backoff * 2 + 2).min(Self::LONGEST_LIFETIME);
        *self = CycleDetector { backoff, next_backoff, ..CycleDetector::new() };
    }

    /// Observes a state, and returns the saved one if the two have equal lanes.
    #[inline(always)]
    pub fn seen_before(&mut self, now: &WindowState<N>) -> Option<WindowState<N>> {
        if self.backoff > 0 {
            self.backoff -= 1;
            return None;
        }
        let difference = (0..N).fold(0, |all, lane| all | self.saved.free[lane] ^ now.free[lane]);
        let seen = (none_differ(difference) && self.lifetime > 0).then_some(self.saved);
        self.age += 1;
        if self.age >= self.lifetime {
            self.saved = *now;
            self.age = 0;
            self.lifetime = (self.lifetime * 2).clamp(1, Self::LONGEST_LIFETIME);
        }
        seen
    }
}

/// Repeats what was played between two states with equal lanes, as often as the closed sets and `limit` allow.
/// Returns the state after that, which is `now` if not even one period fits.
#[inline(always)]
pub fn repeat<const N: usize>(
    work: &mut Workspace,
    group: SeatSet,
    earlier: WindowState<N>,
    now: WindowState<N>,
    limit: i64,
    expanded: &mut i64,
) -> WindowState<N> {
    debug_assert!(earlier.base < now.base && earlier.free == now.free);
    let period = now.base - earlier.base;
    let period_rounds = earlier.rounds_left - now.rounds_left;
    let times_by_cells = ((limit - now.base - 64).max(0) / period) as u64;
    let times_by_rounds = now.rounds_left.checked_div(period_rounds).unwrap_or(times_by_cells);
    let mut repeater = Repeater { work, group, lanes: &now.free, base: now.base, period, expanded };
    advance(&mut repeater, now.base + times_by_cells.min(times_by_rounds) as i64 * period);
    let times = ((repeater.base - now.base) / period) as u64;
    WindowState { base: repeater.base, rounds_left: now.rounds_left - times * period_rounds, ..now }
}

for_this_cpu!(
    /// Advances the window by whole periods toward `last_base`, as far as the closed sets repeat.
    fn advance(repeater: &mut Repeater, last_base: i64) {
        let mut dense_cells = FIRST_COPY;
        loop {
            let wanted = (repeater.whole_periods(dense_cells) + repeater.period).min(last_base - repeater.base);
            if repeater.copy(wanted) < wanted || repeater.base == last_base {
                return;
            }
            let Err(cells) = repeater.append_runs(last_base - repeater.base) else { return };
            dense_cells = cells;
        }
    }
);

/// Copies the pieces of a group whose window is what it was one period ago.
struct Repeater<'a, 'b> {
    work: &'a mut Workspace<'b>,
    group: SeatSet,
    /// The window's lanes, in the order of the group's seats.
    lanes: &'a [u64],
    /// The position of bit 0 of the window.
    base: i64,
    /// The period's length in cells.
    period: i64,
    /// The position up to which the dense bits of the members' closed sets are valid.
    expanded: &'a mut i64,
}

impl Repeater<'_, '_> {
    #[inline(always)]
    fn whole_periods(&self, cells: i64) -> i64 {
        cells - cells % self.period
    }

    /// The position before which all the pieces of this lane's seat lie.
    #[inline(always)]
    fn cursor(&self, lane: u64) -> i64 {
        self.base + i64::from(lane.trailing_zeros())
    }

    /// Advances the window by up to `most` cells, copying dense bits. Returns how far it went.
    #[inline(always)]
    fn copy(&mut self, most: i64) -> i64 {
        let periodic = self.periodic_cells(most);
        let cells = self.whole_periods(periodic);
        for (seat, &lane) in self.group.iter().zip(self.lanes) {
            let cursor = self.cursor(lane);
            extend(&mut self.work.plans[seat].taken, cursor, self.period, cells);
        }
        self.base += cells;
        cells
    }

    /// For how many cells beyond the window, up to `most`, every closed set is as it is one period earlier.
    #[inline(always)]
    fn periodic_cells(&mut self, most: i64) -> i64 {
        let mut cells = 0;
        while cells + BLOCK_CELLS <= most && self.block_repeats(self.base + 64 + cells) {
            cells += BLOCK_CELLS;
        }
        while cells < most {
            let along = self.base + 64 + cells;
            self.expand(along..along + 64);
            let mut difference = 0;
            for seat in self.group.iter() {
                let closed = &self.work.closed[seat].bits;
                difference |= closed.read(along) ^ closed.read(along - self.period);
            }
            cells += i64::from(difference.trailing_zeros());
            if difference != 0 {
                break;
            }
        }
        cells.min(most)
    }

    #[inline(always)]
    fn block_repeats(&mut self, along: i64) -> bool {
        self.expand(along..along + BLOCK_CELLS);
        let mut repeats = true;
        for seat in self.group.iter() {
            let closed = &self.work.closed[seat].bits;
            repeats &= closed.read_block(along).equals(&closed.read_block(along - self.period).0);
        }
        repeats
    }

    #[inline(always)]
    fn expand(&mut self, range: Range<i64>) {
        if range.end > *self.expanded {
            *self.expanded = self.work.expand(self.group, range.start);
        }
    }

    /// Advances the window by up to `most` cells with one periodic run for each seat, if every closed set is periodic
    /// there. Otherwise the error says how many cells to copy before trying again. At least [`FIRST_COPY`] cells must
    /// have been copied.
    #[inline(always)]
    fn append_runs(&mut self, most: i64) -> Result<(), i64> {
        let mut cells = most;
        let mut patterns = [BitPattern::EMPTY; MAX_SEATS];
        for (seat, &lane) in self.group.iter().zip(self.lanes) {
            let span = self.work.closed[seat].span_at(block_of(self.base + 64 - self.period));
            let span_cells = span.end * BLOCK_CELLS - self.base - 64;
            let fits = span.pattern.is_some_and(|closed| self.period % closed.period() == 0) && span_cells > FIRST_COPY;
            let pattern = if fits { self.pattern(seat, lane) } else { None };
            patterns[seat] = pattern.ok_or(span_cells.max(0) + self.period)?;
            cells = cells.min(span_cells);
        }
        let cells = self.whole_periods(cells);
        for (seat, &lane) in self.group.iter().zip(self.lanes) {
            let cursor = self.cursor(lane);
            self.work.plans[seat].append_pattern(patterns[seat], cursor..cursor + cells);
        }
        self.base += cells;
        Ok(())
    }

    /// The pattern of a seat's latest pieces, if their period is at most 64.
    #[inline(always)]
    fn pattern(&self, seat: usize, lane: u64) -> Option<BitPattern> {
        let taken = &self.work.plans[seat].taken;
        let start = self.cursor(lane) - self.period - 128;
        let pattern = BitPattern::guess([taken.read(start), taken.read(start + 64)], start)?;
        let mut starts = (start..start + self.period).step_by(64);
        let fits =
            self.period % pattern.period() == 0 && starts.all(|along| taken.read(along) == pattern.word_at(along));
        fits.then_some(pattern)
    }
}

/// Fills `length` clear cells from `start` on with copies of the `period` cells before them.
#[inline(always)]
fn extend(cells: &mut RowBits, start: i64, period: i64, length: i64) {
    let end = start + length;
    let mut along = start;
    // A multiple of the period, which doubles as the copies come. Reads then stay well behind writes.
    let mut distance = period;
    while along < end {
        if 2 * distance <= along - start + period && distance < 4 * BLOCK_CELLS {
            distance *= 2;
        }
        let count = distance.min(end - along);
        if count >= BLOCK_CELLS && along % 64 == 0 {
            let block = cells.read_block(along - distance);
            cells[word_of(along)..word_of(along) + BLOCK_WORDS].copy_from_slice(&block.0);
            along += BLOCK_CELLS;
        } else {
            let count = count.min(64 - (along & 63));
            cells[word_of(along)] |= (cells.read(along - distance) & low_bits(count as usize)) << (along & 63);
            along += count;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_is_noticed_soon_after_any_amount_of_chaos() {
        for (chaos, period) in [(0, 1), (3, 5), (1000, 1), (1000, 60)] {
            let mut detector = CycleDetector::new();
            let mut look = |base: i64| {
                let window = if base < chaos { -1 - base } else { base % period };
                let earlier = detector.seen_before(&WindowState { free: [7, window as u64], base, rounds_left: 0 })?;
                Some(base - earlier.base)
            };
            assert_eq!((0..chaos + 130).find_map(&mut look), Some(period), "after {chaos} states");
        }
    }
}
