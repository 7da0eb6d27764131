//! Watches a game for a law. It counts pieces by ring, and copies a few rings only once the counts have a period.

use num_integer::Integer;

use super::count_period::{CountPeriod, LONGEST_PERIOD};
use super::failure::ProofFailure;
use super::fit::{compared_rings, corners_repeat, fit_formula};
use super::margins::{Validity, lookups, prove};
use super::proved::Law;
use super::ring_copy::RingCopy;
use crate::engine::{Run, Sink, Tally};
use crate::game::Mechanics;

/// How many multiples of the counts' period are tried as the pattern's period at first. Each misfit doubles them.
const FIRST_MULTIPLES: i64 = 6;
/// The fewest pieces from one call of [`LawFinder::look`] to the next.
const LEAST_STEP: u64 = 4096;
const MOST_COPY_BYTES: u64 = 256 << 20;

// Effort is counted in the pieces that a usual game places in the same time.
const EFFORT_PER_CELL_COPIED: u64 = 8;
const EFFORT_PER_CELL_ALIGNED: u64 = 4;
const EFFORT_PER_LOOKUP: u64 = 200;
/// Beyond this effort, an attempt waits until the game has taken as long as all attempts before.
const FREE_EFFORT: u64 = 4_000_000_000;

/// Takes a game's runs, and searches them for a law.
///
/// The result depends on the game alone, provided that [`LawFinder::look`] is called at each [`LawFinder::next_look`].
/// Too small an allowance makes the finder give up, but never makes it find a different law.
pub struct LawFinder {
    mechanics: Mechanics,
    /// The most bytes that a copy of rings may take.
    copy_bytes: u64,
    /// The effort that the attempts have taken so far.
    effort: u64,
    /// The effort beyond which the finder gives up.
    pub allowance: u64,
    /// The pieces on each ring, by ring and then by player.
    counts: Vec<u32>,
    /// The count of pieces at which the next look is due.
    pub next_look: u64,
    /// The cells that the fastest player had passed at the last look.
    pub furthest: u64,
    /// The rings that were settled at the last look.
    rings: i64,
    count_period: Option<CountPeriod>,
    attempt: Option<Attempt>,
    failed: Option<FailedAttempt>,
}

/// A copy of rings that is being filled, to which formulas of some multiples of a period will be fitted.
struct Attempt {
    count_period: CountPeriod,
    copy: RingCopy,
    multiples: i64,
}

/// The last attempt, which delays the next for as long as the counts keep their period.
#[derive(Clone, Copy)]
struct FailedAttempt {
    count_period: CountPeriod,
    multiples: i64,
    /// The period of a formula that fitted, and the ring at which its first margin can close.
    closing: Option<(i64, i64)>,
    retry_ring: i64,
}

impl LawFinder {
    /// A finder for rules that allow a law. Its copies of rings take about `memory` bytes at most.
    pub fn new(mechanics: &Mechanics, memory: u64, allowance: u64) -> LawFinder {
        debug_assert_eq!(ProofFailure::of_rules(mechanics), None);
        LawFinder {
            mechanics: mechanics.clone(),
            copy_bytes: memory.min(MOST_COPY_BYTES),
            effort: 0,
            allowance,
            counts: Vec::new(),
            next_look: LEAST_STEP,
            furthest: 0,
            rings: 0,
            count_period: None,
            attempt: None,
            failed: None,
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.effort > self.allowance
    }

    /// Books some effort, and returns whether the allowance covers it.
    fn spend(&mut self, effort: u64) -> bool {
        self.effort += effort;
        !self.has_given_up()
    }

    pub fn memory(&self) -> u64 {
        let copy = self.attempt.as_ref().map_or(0, |attempt| attempt.copy.memory());
        copy + size_of_val(&self.counts[..]) as u64
    }

    /// Why no law has been found yet.
    pub fn failure(&self) -> ProofFailure {
        let Some(CountPeriod { period, since }) = self.count_period else {
            return ProofFailure::Changing { rings: self.rings };
        };
        match self.failed.and_then(|failed| failed.closing) {
            Some((period, ring)) if ring >= self.rings => ProofFailure::Closing { since, period, ring },
            _ => ProofFailure::Unproved { since, period },
        }
    }

    /// Examines the game so far: finishes an attempt whose rings are settled, or plans a new one.
    /// The tallies may be by player or by seat.
    pub fn look(&mut self, tallies: &[Tally]) -> Option<Law> {
        let can_afford_attempt = self.effort <= FREE_EFFORT + self.next_look;
        self.next_look += self.next_look / 64 + LEAST_STEP;
        self.furthest = Tally::furthest(tallies);
        let cell_order = self.mechanics.cell_order;
        self.rings = cell_order.place_of(Tally::settled(tallies)).ring;
        let players = self.mechanics.player_count();
        let current = CountPeriod::of(self.rings, players, |ring, player| self.pieces_on(ring, player).into());
        self.count_period = current;
        self.failed.take_if(|failed| current != Some(failed.count_period));
        self.attempt.take_if(|attempt| current.is_none_or(|current| current.since > attempt.count_period.since));

        if let Some(attempt) = self.attempt.take_if(|attempt| attempt.copy.rings.end <= self.rings) {
            match self.try_formulas(&attempt) {
                Ok(law) => return Some(law),
                Err(failed) => self.failed = Some(failed),
            }
        }
        let is_due = self.attempt.is_none() && self.failed.is_none_or(|failed| failed.retry_ring <= self.rings);
        if is_due && can_afford_attempt {
            let untouched_ring = cell_order.place_of(self.furthest).ring + 1;
            self.attempt = self.plan(current?, untouched_ring);
        }
        None
    }

    fn pieces_on(&self, ring: i64, player: usize) -> u32 {
        self.counts.get(ring as usize * self.mechanics.player_count() + player).copied().unwrap_or(0)
    }

    /// The shortest period that a formula can have, if the counts have this one.
    fn least_period(&self, count_period: CountPeriod) -> i64 {
        count_period.period.lcm(&self.mechanics.cell_order.direction_period())
    }

    /// Plans an attempt from `first_ring` on, unless even one period would take too much memory or effort.
    fn plan(&mut self, count_period: CountPeriod, first_ring: i64) -> Option<Attempt> {
        let cell_order = self.mechanics.cell_order;
        let least_period = self.least_period(count_period);
        let depth = compared_rings(self.mechanics.ring_reach());
        let first_ring = first_ring.max(depth);
        let wanted = self.failed.map_or(FIRST_MULTIPLES, |failed| 2 * failed.multiples);
        // The counts are no evidence for a period that is longer than they have been regular.
        let longest = LONGEST_PERIOD
            .min((self.rings - count_period.since) / 3)
            .min(self.copy_bytes as i64 / (cell_order.ring_growth() * first_ring) - depth);
        let multiples = wanted.min(longest / least_period);
        let rings = first_ring..first_ring + multiples * least_period + depth;
        let cells = cell_order.ring_growth() * rings.end * (rings.end - rings.start);
        let is_affordable = multiples > 0 && self.spend(cells as u64 * EFFORT_PER_CELL_COPIED);
        is_affordable.then(|| Attempt { count_period, copy: RingCopy::new(&self.mechanics, rings), multiples })
    }

    fn try_formulas(&mut self, attempt: &Attempt) -> Result<Law, FailedAttempt> {
        let &Attempt { count_period, ref copy, multiples } = attempt;
        let pieces_inside = |player| (0..copy.rings.start).map(|ring| u64::from(self.pieces_on(ring, player))).sum();
        let inside: Vec<_> = (0..self.mechanics.player_count()).map(pieces_inside).collect();
        // Waiting ever longer keeps the cost of all attempts near that of the last.
        let retry_ring = self.rings + (self.rings - count_period.since) / 2;
        let misfit = FailedAttempt { count_period, multiples, closing: None, retry_ring };
        let reach = self.mechanics.ring_reach();
        let least_period = self.least_period(count_period);
        for period in (1..=multiples).map(|multiple| multiple * least_period) {
            let cells = copy.cell_order.ring_growth() * copy.rings.end * (period + 2 * compared_rings(reach));
            if !corners_repeat(copy, period, reach) || !self.spend(cells as u64 * EFFORT_PER_CELL_ALIGNED) {
                continue;
            }
            let Some(formula) = fit_formula(&self.mechanics, copy, &inside, period) else { continue };
            if !self.spend(lookups(&formula, &self.mechanics) * EFFORT_PER_LOOKUP) {
                break;
            }
            match prove(&formula, &self.mechanics) {
                Some(Validity::Forever) => return Ok(Law::new(formula)),
                Some(Validity::Until(ring)) => {
                    let closing = Some((period, ring));
                    return Err(FailedAttempt { closing, retry_ring: retry_ring.max(ring), ..misfit });
                }
                None => {}
            }
        }
        Err(misfit)
    }
}

impl Sink for LawFinder {
    #[inline]
    fn take(&mut self, run: Run) {
        let player = self.mechanics.turns.player_in(run.seat);
        let index = run.start.ring as usize * self.mechanics.player_count() + player;
        if index >= self.counts.len() {
            self.counts.resize(index + 1024, 0);
        }
        self.counts[index] += run.pieces as u32;
        if let Some(attempt) = &mut self.attempt {
            attempt.copy.take(run);
        }
    }
}
