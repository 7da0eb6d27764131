//! Plays a group of close seats turn by turn, inside a 64-cell window that slides along the side.
//!
//! Each seat has a *lane*: one word that holds the cells of the window that are free to it.

use std::ops::Range;

use super::dependencies::Dependencies;
use super::period::{self, CycleDetector, WindowState};
use super::window_cache::WindowOutcome;
use super::workspace::{Horizon, Workspace};
use crate::bits::{or_at, read};
use crate::engine::rows::{RowPlan, RowSet, word_of};
use crate::game::{MAX_SEATS, SeatSet};

/// No window holds more rounds than this.
const WINDOW_ROUNDS: u64 = 64;

/// A window that is not cached plays 2 + `pace` / 16 rounds. A steady count, which few windows fall short of, lets the
/// CPU predict where each ends. The pace rises by one when the rounds fit, and otherwise falls by this much.
const PACE_PENALTY: u8 = 8;

/// Plays whole rounds until the group meets its horizon or no longer fits one window. It may play no round.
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
struct WindowBounds {
    /// The position of bit 0 of the first window.
    base: i64,
    /// The bits of a window that pieces may take. The rest is left for their attacks.
    room: Range<u32>,
    /// The first position that the group may not take.
    limit: i64,
}

impl WindowBounds {
    /// The bounds for a group, if every cursor lies in the first window's room and before the limit.
    #[inline(always)]
    fn new(work: &Workspace, seats: &[usize], horizon: Horizon) -> Option<WindowBounds> {
        let (mut rear, mut front, mut limit) = (i64::MAX, i64::MIN, horizon.along);
        for plan in seats.iter().map(|&seat| &work.plans[seat]) {
            (rear, front, limit) = (rear.min(plan.cursor), front.max(plan.cursor), limit.min(plan.end));
        }
        // The last check implies this one, which saves a scattered group the union of its dependencies.
        if front >= rear + 64 {
            return None;
        }
        let extent = work.dependencies.within(seats.iter().copied()).extent();
        let base = rear - i64::from(extent.behind);
        let room = extent.behind..64 - extent.ahead;
        (front < limit.min(base + i64::from(room.end))).then_some(WindowBounds { base, room, limit })
    }
}

/// Plays one window after another. `N` is the size of the group, or for a large group an upper bound on it.
// Unlike `for_this_cpu!`, this leaves out AVX2: the compiler would keep lanes in vectors, which delays every turn.
#[multiversion::multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
fn slide<const N: usize>(work: &mut Workspace, group: SeatSet, horizon: Horizon) {
    let lanes = if N <= 8 { N } else { group.len() };
    let mut seats = [0; N];
    seats.iter_mut().zip(group.iter()).for_each(|(lane, seat)| *lane = seat);
    let seats = &seats[..lanes];
    let Some(WindowBounds { base, room, limit }) = WindowBounds::new(work, seats, horizon) else { return };

    let masks = masks_of::<N>(work.dependencies, seats, room.start);
    let mut expanded = work.expand(group, base);
    let mut free = [0; N];
    for (lane, &seat) in free.iter_mut().zip(seats) {
        *lane = !0 << (work.plans[seat].cursor - base) & !work.closed[seat].bits.read(base);
    }
    let RowPlan { round, mut pace, .. } = work.plans[seats[0]];
    let mut now = WindowState { free, base, rounds_left: horizon.round - round };
    let mut cached = 0;
    let mut repeated = 0;
    let mut masks_id = None;
    let mut detector = CycleDetector::new();
    // Each pass of this loop borrows the words under as many windows as have been expanded.
    'slide: while now.base + i64::from(room.start) < limit {
        if now.base + 128 > expanded {
            expanded = work.expand(group, now.base);
        }
        let last_base = (expanded - 128).min(limit - i64::from(room.start) - 1);
        let mut words = LaneWords::<N>::new(work.plans, work.closed, seats, now.base..last_base + 1);
        // Each pass of this loop plays one window. The loop's value is an earlier state with the same lanes.
        let earlier = loop {
            let top = (limit - now.base).min(room.end.into()) as u32;
            // Only a window that is cut short by neither cells nor rounds has an outcome worth keeping.
            let uses_cache = top == room.end && now.rounds_left >= WINDOW_ROUNDS && work.cache.is_worth_asking::<N>();
            let id = uses_cache.then(|| *masks_id.get_or_insert_with(|| work.cache.id_of(masks)));
            let rounds = now.rounds_left.min(if uses_cache { WINDOW_ROUNDS } else { 2 + u64::from(pace / 16) });
            let (outcome, is_hit) = work.cache.get_or_play(
                id,
                now.free,
                #[inline(always)]
                || play_window(&masks, lanes, now.free, room.start..top, rounds),
            );
            if !uses_cache && top == room.end {
                pace = if outcome.rounds < rounds { pace.saturating_sub(PACE_PENALTY) } else { pace.saturating_add(1) };
            }
            cached += outcome.rounds * u64::from(is_hit);
            now.free = outcome.free;
            now.rounds_left -= outcome.rounds;
            words.add_taken(now.base, &outcome.taken[..lanes]);

            let free_to_any = now.free[..lanes].iter().fold(0, |any, lane| any | lane);
            let step = free_to_any.trailing_zeros() - room.start;
            if step == 0 || now.rounds_left == 0 || top < room.end && outcome.rounds < rounds {
                break 'slide;
            }
            words.slide(&mut now, lanes, step);
            if now.base > last_base {
                continue 'slide;
            }
            if let Some(earlier) = detector.seen_before(&now) {
                break earlier;
            }
        };
        let later = period::repeat(work, group, earlier, now, limit, &mut expanded);
        repeated += now.rounds_left - later.rounds_left;
        detector.restart(later.base - now.base);
        now = later;
    }

    let rounds = horizon.round - round - now.rounds_left;
    for (lane, &seat) in seats.iter().enumerate() {
        leave_window(work, seat, now.base, !now.free[lane], rounds);
    }
    work.plans[seats[0]].pace = pace;
    work.paths.lockstep += (rounds - cached - repeated) * lanes as u64;
    work.paths.cached += cached * lanes as u64;
    work.paths.repeated += repeated * lanes as u64;
}

/// For each lane, what a piece on bit `first` of a window closes in each lane.
#[inline(always)]
fn masks_of<const N: usize>(dependencies: &Dependencies, seats: &[usize], first: u32) -> [[u64; N]; N] {
    let mut masks = [[0; N]; N];
    for (lane, &seat) in seats.iter().enumerate() {
        for (mask, &other) in masks[lane].iter_mut().zip(seats) {
            *mask = dependencies.by_target(seat)[other].mask(first);
        }
        masks[lane][lane] |= 1 << first;
    }
    masks
}

/// The words of each lane's closed set and plan that lie under a range of windows.
struct LaneWords<'a, const N: usize> {
    /// The position at which the words begin.
    start: i64,
    closed: [&'a [u64]; N],
    taken: [&'a mut [u64]; N],
}

impl<'a, const N: usize> LaneWords<'a, N> {
    /// Borrows the words under the windows that begin at `bases`, and under the 64 cells after each.
    #[inline(always)]
    fn new(mut plans: &'a mut [RowPlan], closed: &'a [RowSet], seats: &[usize], bases: Range<i64>) -> LaneWords<'a, N> {
        let words = word_of(bases.start)..word_of(bases.end - 1) + 3;
        let mut lanes =
            LaneWords { start: words.start * 64, closed: [&[]; N], taken: std::array::from_fn(|_| Default::default()) };
        for (lane, &seat) in seats.iter().enumerate().rev() {
            let (earlier, own) = plans.split_at_mut(seat);
            lanes.closed[lane] = &closed[seat].bits[words.clone()];
            lanes.taken[lane] = &mut own[0].taken[words.clone()];
            plans = earlier;
        }
        lanes
    }

    /// Moves the window on by 1 to 64 cells. The reads do not depend on `step`, so the CPU need not wait for it.
    #[inline(always)]
    fn slide(&self, now: &mut WindowState<N>, lanes: usize, step: u32) {
        for (lane, closed) in now.free[..lanes].iter_mut().zip(&self.closed) {
            let after = !read(closed, (now.base - self.start) as usize + 64);
            *lane = *lane >> 1 >> (step - 1) | after << (64 - step);
        }
        now.base += i64::from(step);
    }

    #[inline(always)]
    fn add_taken(&mut self, base: i64, pieces: &[u64]) {
        for (taken, &pieces) in self.taken.iter_mut().zip(pieces) {
            or_at(taken, (base - self.start) as usize, pieces);
        }
    }
}

/// Brings a seat's plan and closed set up to date with the cells of the last window that are `closed` to it. Those
/// hold all of the group's attacks that still lie ahead.
#[inline(always)]
fn leave_window(work: &mut Workspace, seat: usize, base: i64, closed: u64, rounds: u64) {
    let plan = &mut work.plans[seat];
    let words = work.closed[seat].words_mut(word_of(base) - 1..word_of(base) + 2);
    or_at(words, 64 + base as usize % 64, closed);
    // The plan's `end` may hold the cursor back behind the window, so the cells just behind it are marked as passed.
    or_at(words, base as usize % 64, !0);
    plan.cursor = (base + i64::from(closed.trailing_ones())).clamp(plan.cursor, plan.end);
    plan.used_lockstep = true;
    plan.advance_to(plan.round + rounds, plan.cursor);
}

/// Plays up to `most_rounds` on the bits `room` of a window. A round counts only if every seat finds a cell there.
#[inline(always)]
fn play_window<const N: usize>(
    masks: &[[u64; N]; N],
    lanes: usize,
    free: [u64; N],
    room: Range<u32>,
    most_rounds: u64,
) -> WindowOutcome<N> {
    let mut outcome = WindowOutcome { free, taken: [0; N], rounds: 0 };
    while outcome.rounds < most_rounds {
        let mut next = WindowOutcome { rounds: outcome.rounds + 1, ..outcome };
        for (lane, masks) in masks[..lanes].iter().enumerate() {
            let bit = next.free[lane].trailing_zeros();
            if bit >= room.end {
                // Unless the lanes in registers are used here, the compiler defers their updates, which delays each turn.
                next.free.into_iter().take(8).for_each(|lane| _ = std::hint::black_box(lane));
                return outcome;
            }
            next.taken[lane] |= 1 << bit;
            for (free, mask) in next.free[..lanes].iter_mut().zip(masks) {
                *free &= !(mask << (bit - room.start));
            }
        }
        outcome = next;
    }
    outcome
}
