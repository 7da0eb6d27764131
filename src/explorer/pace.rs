//! How fast Auto-run goes, and how fast it has gone.

use std::collections::VecDeque;

use super::intro::Intro;

/// Without a number of pieces to go to, the explorer pauses here, and at each power of ten after it.
const FIRST_MILESTONE: u64 = 100_000_000;
const DEFAULT_BUDGET: u64 = 500_000;

/// A game among riders slows down with every piece, so unasked it goes no further than this.
const RIDER_PIECES: u64 = 10_000;

pub struct Pace {
    /// The pieces per frame, or None for no limit.
    pub budget: Option<u64>,
    /// Whether the user has set the budget.
    budget_is_chosen: bool,
    /// The count at which Auto-run will pause, or None while Auto-run is off.
    pub milestone: Option<u64>,
    /// The intro, which sets the pace instead of the budget while it plays.
    pub intro: Option<Intro>,
    /// The count that "Watch it grow" started from and returns to. Until then it is the count that is saved and shared.
    pub watched_pieces: Option<u64>,
    pub speed: f64,
}

impl Pace {
    pub fn new() -> Pace {
        Pace {
            budget: Some(DEFAULT_BUDGET),
            budget_is_chosen: false,
            milestone: None,
            intro: None,
            watched_pieces: None,
            speed: 1.0,
        }
    }

    pub fn choose_budget(&mut self, budget: Option<u64>) {
        self.budget = budget;
        self.budget_is_chosen = true;
        self.intro = None;
    }

    pub fn start(&mut self, pieces: u64, has_riders: bool) {
        // The budget that suits the first hundred million would take days for a trillion.
        if pieces >= FIRST_MILESTONE && !self.budget_is_chosen {
            self.budget = None;
        }
        let watched = self.watched_pieces.filter(|&watched| watched > pieces);
        self.milestone = Some(watched.unwrap_or_else(|| next_milestone(pieces, has_riders)));
    }

    /// The goal for the next frame, given the last one and the pieces that have arrived.
    pub fn next_goal(&mut self, seconds: f64, goal: u64, arrived: u64) -> u64 {
        self.intro = self.intro.map(|intro| intro.after(seconds * self.speed));
        self.intro.take_if(|intro| intro.is_over() && self.watched_pieces.is_none());
        let wanted = match (self.intro, self.budget) {
            (Some(intro), _) => intro.pieces(),
            // Staying at most two frames ahead keeps a slow game from falling far behind its goal.
            (None, Some(budget)) => goal.min(arrived + budget) + budget,
            (None, None) => u64::MAX,
        };
        wanted.min(self.milestone.unwrap_or(0)).max(goal)
    }
}

/// The count after `pieces` at which Auto-run pauses.
pub fn next_milestone(pieces: u64, has_riders: bool) -> u64 {
    let first = if has_riders { RIDER_PIECES } else { FIRST_MILESTONE };
    let mut milestones = std::iter::successors(Some(first), |milestone| milestone.checked_mul(10));
    milestones.find(|&milestone| milestone > pieces).unwrap_or(u64::MAX)
}

/// Pieces per second over the last second.
#[derive(Default)]
pub struct RateMeter {
    /// The samples, oldest first. Their counts never fall.
    samples: VecDeque<RateSample>,
}

struct RateSample {
    time: f64,
    pieces: u64,
}

impl RateMeter {
    pub fn sample(&mut self, now: f64, pieces: u64, playing: bool) {
        if !playing || self.samples.back().is_some_and(|last| last.pieces > pieces) {
            self.samples.clear();
        }
        while self.samples.get(1).is_some_and(|second| now - second.time > 1.0) {
            self.samples.pop_front();
        }
        if playing {
            self.samples.push_back(RateSample { time: now, pieces });
        }
    }

    pub fn per_second(&self) -> f64 {
        match (self.samples.front(), self.samples.back()) {
            (Some(first), Some(last)) if last.time > first.time => {
                (last.pieces - first.pieces) as f64 / (last.time - first.time)
            }
            _ => 0.0,
        }
    }
}
