//! Plays a group of close seats turn by turn, inside a 64-cell window that slides along the side.
//!
//! Each seat has a lane: its word of the window.

use std::ops::Range;

use super::band::Band;
use super::memo::Outcome;
use super::offsets::Offsets;
use super::period::{self, Moment, Watch};
use super::strip::word_of;
use super::tape::Tape;
use super::ties::Ties;
use super::workspace::{Horizon, Workspace};
use crate::bits::{for_this_cpu, low_bits, or_at, read};
use crate::game::{MAX_SEATS, SeatSet};

/// No window holds more rounds than this.
const WINDOW_ROUNDS: u64 = 64;

/// Plays whole rounds until the group meets its horizon or no longer fits one window: perhaps none.
#[inline(always)]
pub fn play(work: &mut Workspace, group: SeatSet, horizon: Horizon) {
    // With the size known at compile time, the windows stay in registers.
    let kernel = match group.len() {
        1 => slide::<1>,
        2 => slide::<2>,
        3 => slide::<3>,
        4 => slide::<4>,
        5 => slide::<5>,
        6 => slide::<6>,
        7 => slide::<7>,
        8 => slide::<8>,
        9..=16 => slide::<16>,
        _ => slide::<MAX_SEATS>,
    };
    kernel(work, group, horizon);
}

/// Where a group's window starts, and where it must stop.
struct Track {
    /// How far along the side bit 0 of the first window is.
    base: i64,
    /// The bits of a window that pieces may take. The rest is left for their attacks.
    room: Range<u32>,
    /// No cell from here on along the side may be taken.
    limit: i64,
}

impl Track {
    /// None unless every cursor lies in the first window's room, and before the limit.
    #[inline(always)]
    fn new(tapes: &[Tape], ties: &Ties, group: SeatSet, seats: &[usize], horizon: Horizon) -> Option<Track> {
        let all_before = |along: i64| seats.iter().all(|&seat| tapes[seat].cursor < along);
        let rear = seats.iter().map(|&seat| tapes[seat].cursor).min()?;
        // This is implied below, but spares a scattered crowd the sum of its ties.
        if !all_before(rear + 64) {
            return None;
        }
        let spread = ties.within(group).spread();
        let base = rear - i64::from(spread.behind);
        let room = spread.behind..64 - spread.ahead;
        let limit = seats.iter().map(|&seat| tapes[seat].end).fold(horizon.along, i64::min);
        all_before(limit.min(base + i64::from(room.end))).then_some(Track { base, room, limit })
    }
}

for_this_cpu!(
    /// `N` is the size of the group, or for a large group at least that.
    fn slide<const N: usize>(work: &mut Workspace, group: SeatSet, horizon: Horizon) {
        let ties = work.ties;
        let lanes = if N <= 8 { N } else { group.len() };
        let mut seats = [0; N];
        seats.iter_mut().zip(group.iter()).for_each(|(lane, seat)| *lane = seat);
        let seats = &seats[..lanes];
        let Some(Track { base, room, limit }) = Track::new(work.tapes, ties, group, seats, horizon) else { return };

        let masks = masks_of::<N>(ties, seats, room.start);
        let mut blocked = [0; N];
        for (lane, &seat) in blocked.iter_mut().zip(seats) {
            *lane = low_bits((work.tapes[seat].cursor - base) as usize);
        }
        let rounds_allowed = horizon.round - work.tapes[seats[0]].round;
        let mut now = Moment { blocked, base, rounds_left: rounds_allowed };
        let mut recalled = 0;
        let mut repeated = 0;
        let mut kind = None;
        let mut watch = Watch::new();
        let mut revealed = base;
        'slide: while now.base + i64::from(room.start) < limit {
            if now.base + 64 > revealed {
                revealed = work.reveal(group, now.base);
            }
            let last_base = (revealed - 64).min(limit - i64::from(room.start) - 1);
            let mut rows = Rows::<N>::new(work.tapes, work.views, seats, now.base..last_base + 1);
            rows.add_closed(&mut now, lanes);
            let then = loop {
                // Only a window that is cut short by neither cells nor rounds has an outcome worth keeping.
                let top = (limit - now.base).min(room.end.into()) as u32;
                let is_kept = top == room.end && now.rounds_left >= WINDOW_ROUNDS && work.memo.is_worth_asking::<N>();
                let asked = is_kept.then(|| *kind.get_or_insert_with(|| work.memo.kind(&masks)));
                let (outcome, remembered) = work.memo.recall_or(
                    asked,
                    &now.blocked,
                    #[inline(always)]
                    || play_window(&masks, lanes, now.blocked, room.start..top, now.rounds_left),
                );
                recalled += outcome.rounds * u64::from(remembered);
                now.blocked = outcome.blocked;
                now.rounds_left -= outcome.rounds;
                rows.add_taken(now.base, &outcome.taken[..lanes]);

                let closed_to_all = now.blocked[..lanes].iter().fold(!0, |all, lane| all & lane);
                let step = closed_to_all.trailing_ones() - room.start;
                if step == 0 || now.rounds_left == 0 {
                    break 'slide;
                }
                now.blocked[..lanes].iter_mut().for_each(|lane| *lane = *lane >> 1 >> (step - 1));
                now.base += i64::from(step);
                if now.base > last_base {
                    continue 'slide;
                }
                rows.add_closed(&mut now, lanes);
                if let Some(then) = watch.seen_before(&now) {
                    break then;
                }
            };
            let later = period::repeat(work, group, then, &now, limit, &mut revealed);
            repeated += now.rounds_left - later.rounds_left;
            watch.restart(later.base - now.base);
            now = later;
        }

        let rounds = rounds_allowed - now.rounds_left;
        for (lane, &seat) in seats.iter().enumerate() {
            leave_window(work, seat, now.base, now.blocked[lane], rounds);
        }
        work.paths.lockstep += (rounds - recalled - repeated) * lanes as u64;
        work.paths.recalled += recalled * lanes as u64;
        work.paths.repeated += repeated * lanes as u64;
    }
);

/// For each lane, what a piece on bit `first` of a window closes in each lane.
#[inline(always)]
fn masks_of<const N: usize>(ties: &Ties, seats: &[usize], first: u32) -> [[u64; N]; N] {
    let mut masks = [[0; N]; N];
    for (lane, &seat) in seats.iter().enumerate() {
        for (mask, &other) in masks[lane].iter_mut().zip(seats) {
            *mask = ties.get(seat, other).mask(first);
        }
        masks[lane][lane] |= Offsets::OWN_CELL.mask(first);
    }
    masks
}

/// For each lane, the words of its view and its tape under some windows. They are looked up once for all of those.
struct Rows<'a, const N: usize> {
    /// How far along the side they begin.
    start: i64,
    closed: [&'a [u64]; N],
    taken: [&'a mut [u64]; N],
}

impl<'a, const N: usize> Rows<'a, N> {
    /// For the windows that begin at `bases`.
    #[inline(always)]
    fn new(mut tapes: &'a mut [Tape], views: &'a [Band], seats: &[usize], bases: Range<i64>) -> Rows<'a, N> {
        let words = word_of(bases.start)..word_of(bases.end - 1) + 2;
        let mut rows =
            Rows { start: words.start * 64, closed: [&[]; N], taken: std::array::from_fn(|_| Default::default()) };
        for (lane, &seat) in seats.iter().enumerate().rev() {
            let (earlier, own) = tapes.split_at_mut(seat);
            rows.closed[lane] = &views[seat].bits[words.clone()];
            rows.taken[lane] = &mut own[0].taken[words.clone()];
            tapes = earlier;
        }
        rows
    }

    #[inline(always)]
    fn add_closed(&self, now: &mut Moment<N>, lanes: usize) {
        for (blocked, closed) in now.blocked[..lanes].iter_mut().zip(&self.closed) {
            *blocked |= read(closed, (now.base - self.start) as usize);
        }
    }

    #[inline(always)]
    fn add_taken(&mut self, base: i64, pieces: &[u64]) {
        for (taken, &pieces) in self.taken.iter_mut().zip(pieces) {
            or_at(taken, (base - self.start) as usize, pieces);
        }
    }
}

/// Brings a tape up to date with its lane of the last window, which holds all of the group's attacks
/// that still lie ahead.
#[inline(always)]
fn leave_window(work: &mut Workspace, seat: usize, base: i64, blocked: u64, rounds: u64) {
    let tape = &mut work.tapes[seat];
    let view = &mut work.views[seat];
    let words = view.words_mut(word_of(base) - 1..word_of(base) + 2);
    or_at(words, 64 + base as usize % 64, blocked);
    // The window may have slid beyond the tape's end, which holds the cursor back.
    or_at(words, base as usize % 64, !0);
    tape.cursor = (base + i64::from(blocked.trailing_ones())).clamp(tape.cursor, tape.end);
    tape.has_slid = true;
    tape.come_to(tape.round + rounds, tape.cursor);
}

/// Plays up to `most_rounds` on the bits `room` of a window. A round counts only if everyone finds a cell there.
#[inline(always)]
fn play_window<const N: usize>(
    masks: &[[u64; N]; N],
    lanes: usize,
    blocked: [u64; N],
    room: Range<u32>,
    most_rounds: u64,
) -> Outcome<N> {
    // Each piece waits for the one before, and with the lanes inverted that takes a step less.
    let mut free = blocked.map(|lane| !lane);
    let mut taken = [0; N];
    let mut rounds = 0;
    'window: while rounds < most_rounds {
        let mut next_free = free;
        let mut next_taken = taken;
        for (lane, masks) in masks[..lanes].iter().enumerate() {
            let bit = next_free[lane].trailing_zeros();
            if bit >= room.end {
                break 'window;
            }
            next_taken[lane] |= 1 << bit;
            for (free, mask) in next_free[..lanes].iter_mut().zip(masks) {
                *free &= !(mask << (bit - room.start));
            }
        }
        free = next_free;
        taken = next_taken;
        rounds += 1;
    }
    Outcome { blocked: free.map(|lane| !lane), taken, rounds }
}
