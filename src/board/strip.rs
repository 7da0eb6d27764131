//! Strips, which are rows, columns or diagonals of tiles, and the runs that wait for each.

use std::hint::black_box;
use std::ops::Range;

use glam::I64Vec2;
use num_integer::Integer;

use super::pattern::{TILE_CELLS, TILE_LEVEL};
use super::pending_run::PendingRun;
use crate::bits::for_this_cpu;
use crate::geometry::{Region, Side};

/// The words of so many tiles are fetched at once. For a thousand runs, they fill half of a core's 512 KiB cache.
const PREFETCHED_TILES: i64 = 8;

/// The direction of some parallel runs, whichever way along it they were played.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction {
    /// The axis whose coordinate numbers the steps: 0 for x in a row, and otherwise 1 for y.
    pub axis: usize,
    /// What a step adds to the other coordinate: 0, or on a diagonal ±1.
    pub slope: i64,
}

impl Direction {
    fn of(side: Side) -> Direction {
        let ahead = side.ahead();
        Direction { axis: usize::from(ahead.y != 0), slope: ahead.x * ahead.y }
    }

    /// The other coordinate at which the line through `point` comes to step 0.
    #[inline(always)]
    pub fn intercept(self, point: I64Vec2) -> i64 {
        point[1 - self.axis] - self.slope * point[self.axis]
    }
}

/// A straight line of tiles. A tile's *number* in the strip is its coordinate on the direction's axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strip {
    pub direction: Direction,
    /// The [`Direction::intercept`] of each tile's key.
    pub intercept: i64,
}

impl Strip {
    /// The strips that the whole row of `side` through `cell` passes through. A slanted row goes to and fro between two.
    pub fn crossed_by(side: Side, cell: I64Vec2) -> impl Iterator<Item = Strip> {
        let direction = Direction::of(side);
        let [a, b] = [0, TILE_CELLS - 1].map(|step| (direction.intercept(cell) + direction.slope * step) >> TILE_LEVEL);
        (a.min(b)..a.max(b) + 1).map(move |intercept| Strip { direction, intercept })
    }

    /// The key of the strip's tile with this number.
    pub fn tile(self, number: i64) -> I64Vec2 {
        let other = self.intercept + self.direction.slope * number;
        if self.direction.axis == 0 { I64Vec2::new(number, other) } else { I64Vec2::new(other, number) }
    }

    /// The numbers of the strip's tiles among `tiles`. Unless the strip is slanted, it must pass through those.
    pub fn numbers_in(self, tiles: Region) -> Range<i64> {
        let Direction { axis, slope } = self.direction;
        let numbers = tiles.min[axis]..tiles.max[axis];
        if slope == 0 {
            return numbers;
        }
        let [a, b] = [tiles.min, tiles.max - 1].map(|corner| (corner[1 - axis] - self.intercept) * slope);
        numbers.start.max(a.min(b))..numbers.end.min(a.max(b) + 1)
    }
}

/// A run that waits for some tiles of a strip.
pub struct StripRun {
    pub run: PendingRun,
    /// The numbers of the tiles.
    tiles: Range<i32>,
}

impl StripRun {
    pub fn new(run: PendingRun, tiles: Range<i64>) -> StripRun {
        StripRun { run, tiles: tiles.start as i32..tiles.end as i32 }
    }
}

/// A single tile of a strip, or several that the same runs cross, each with a repeating pattern or with the same line.
pub struct TileSpan<'a> {
    pub strip: Strip,
    /// The numbers of the tiles.
    pub tiles: Range<i64>,
    /// The words of the dense runs.
    pub buffer: &'a [u64],
    /// Each run, with the tile before which it is known to repeat itself.
    runs: Vec<(&'a StripRun, i64)>,
}

impl TileSpan<'_> {
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = &PendingRun> {
        self.runs.iter().map(|(waiting, _)| &waiting.run)
    }

    /// The number of tiles after which the span's new pieces repeat.
    pub fn period(&self) -> i64 {
        let length = self.tiles.end - self.tiles.start;
        let mut period = 1;
        for own in self.runs().map(PendingRun::period) {
            if own > 1 {
                period = period.lcm(&own);
            }
            if period >= length {
                return length;
            }
        }
        period
    }
}

/// Calls `visit` with each span of a strip that has one of `runs`, in order.
pub fn for_each_span(strip: Strip, runs: &mut [StripRun], buffer: &[u64], mut visit: impl FnMut(&TileSpan)) {
    runs.sort_by_key(|waiting| waiting.tiles.start);
    let mut upcoming = runs.iter().peekable();
    let mut span = TileSpan { strip, tiles: 0..0, buffer, runs: Vec::new() };
    let mut prefetched_until = i64::MIN;
    loop {
        let mut tile = span.tiles.end as i32;
        span.runs.retain(|(waiting, _)| waiting.tiles.end > tile);
        if span.runs.is_empty() {
            let Some(next) = upcoming.peek() else { return };
            tile = next.tiles.start;
        }
        while let Some(waiting) = upcoming.next_if(|waiting| waiting.tiles.start == tile) {
            span.runs.push((waiting, tile.into()));
        }
        span.tiles = tile.into()..upcoming.peek().map_or(i32::MAX, |next| next.tiles.start).into();
        if span.tiles.start >= prefetched_until {
            prefetched_until = span.tiles.start + PREFETCHED_TILES;
            prefetch(&span, span.tiles.start..prefetched_until);
        }
        cut_to_repeats(&mut span);
        visit(&span);
    }
}

/// Brings the words that a span's runs have on some tiles into the CPU's cache. Every run's words are a cache miss of
/// their own, and only in so short a loop do many misses overlap.
fn prefetch(span: &TileSpan, tiles: Range<i64>) {
    let axis = span.strip.direction.axis;
    black_box(span.runs().fold(0, |all, run| all ^ run.touch(axis, tiles.clone(), span.buffer)));
}

for_this_cpu!(
    /// Shortens a span until each of its runs repeats itself throughout.
    fn cut_to_repeats(span: &mut TileSpan) {
        let TileSpan { strip, tiles, buffer, runs } = span;
        for (waiting, repeats_until) in runs {
            if tiles.end == tiles.start + 1 {
                return;
            }
            if *repeats_until <= tiles.start {
                let rest = tiles.start..waiting.tiles.end.into();
                *repeats_until = waiting.run.repeats_until(strip.direction.axis, rest, buffer);
            }
            tiles.end = tiles.end.min(*repeats_until);
        }
    }
);
