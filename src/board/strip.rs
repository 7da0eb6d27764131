//! The runs that wait for one strip, which is a row or a column of tiles, and how they are added to its tiles' lines.
//!
//! A strip's tiles are numbered in the direction in which its side is played, so a run covers a range of them.

use std::ops::Range;

use glam::I64Vec2;
use num_integer::Integer;

use super::pattern::{LINE_WORDS, LINES, LineBits, TILE_CELLS, TILE_LEVEL, fill_empty};
use crate::bits::{for_this_cpu, funnel, low_bits, ones};
use crate::engine::{BitPattern, Run, Shape};
use crate::geometry::{Region, Side};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StripKey {
    /// The side that the strip's runs lie on, which is not slanted.
    pub side: Side,
    /// The coordinate that the keys of the strip's tiles share.
    pub across: i64,
}

impl StripKey {
    pub fn through(tile: I64Vec2, side: Side) -> StripKey {
        StripKey { side, across: if is_column(side) { tile.x } else { tile.y } }
    }

    /// The key of the strip's tile with this number.
    pub fn tile(self, number: i64) -> I64Vec2 {
        let coordinate = self.flip_if_backwards(number);
        if is_column(self.side) { I64Vec2::new(self.across, coordinate) } else { I64Vec2::new(coordinate, self.across) }
    }

    /// The number of a tile within the strip, or likewise of a cell.
    fn number_of(self, point: I64Vec2) -> i64 {
        self.flip_if_backwards(if is_column(self.side) { point.y } else { point.x })
    }

    /// Turns a tile's coordinate into its number, and back.
    fn flip_if_backwards(self, index: i64) -> i64 {
        if runs_backwards(self.side) { -1 - index } else { index }
    }
}

/// One player's pieces on one line of some tiles.
struct PendingRun {
    tiles: Range<i32>,
    player: u8,
    /// The number of the row or column within its tiles, as in a [`LineUpdate`].
    across: u8,
    cells: RunCells,
}

enum RunCells {
    /// One line for each tile, from this index of the strip's `lines` on.
    Lines(usize),
    /// A repeating pattern on some places, which are counted from the start of tile number 0.
    Periodic(BitPattern, Range<i32>),
}

pub struct TileStrip {
    pub key: StripKey,
    runs: Vec<PendingRun>,
    lines: Vec<LineBits>,
}

impl TileStrip {
    pub fn new(key: StripKey) -> TileStrip {
        TileStrip { key, runs: Vec::new(), lines: Vec::new() }
    }

    pub fn bytes(&self) -> u64 {
        (self.runs.capacity() * size_of::<PendingRun>() + self.lines.capacity() * size_of::<LineBits>()) as u64
    }

    /// Adds a run's pieces on some of the strip's tiles.
    pub fn add(&mut self, run: Run, player: usize, tiles: Region) {
        let [a, b] = [tiles.min, tiles.max - 1].map(|tile| self.key.number_of(tile) as i32);
        let tiles = a.min(b)..a.max(b) + 1;
        let point = run.start.position();
        let start = self.key.number_of(point);
        let cells = match run.shape {
            Shape::Words(words) => {
                let first = self.lines.len();
                append_lines(words, i64::from(tiles.start) * TILE_CELLS - start, tiles.len(), &mut self.lines);
                RunCells::Lines(first)
            }
            Shape::Periodic { pattern, words } => {
                let places = start as i32..start as i32 + words as i32 * 64;
                RunCells::Periodic(pattern.seen_from(run.start.along - start), places)
            }
        };
        let across = if is_column(self.key.side) { point.x } else { point.y }.rem_euclid(TILE_CELLS) as u8;
        self.runs.push(PendingRun { tiles, player: player as u8, across, cells });
    }

    /// Calls `visit` with each span that has a run, in order.
    pub fn for_each_span(&mut self, mut visit: impl FnMut(&TileSpan)) {
        self.runs.sort_by_key(|run| run.tiles.start);
        let mut upcoming = self.runs.iter().peekable();
        let mut span = TileSpan { tiles: 0..0, strip: self, runs: Vec::new() };
        loop {
            let mut tile = span.tiles.end as i32;
            span.runs.retain(|run| run.tiles.end > tile);
            if span.runs.is_empty() {
                let Some(next) = upcoming.peek() else { return };
                tile = next.tiles.start;
            }
            span.runs.extend(std::iter::from_fn(|| upcoming.next_if(|run| run.tiles.start == tile)));
            let next_start = upcoming.peek().map_or(i32::MAX, |next| next.tiles.start);
            let end = span.runs.iter().fold(next_start, |end, run| self.repeats_until(run, tile, end));
            span.tiles = tile.into()..end.into();
            visit(&span);
        }
    }

    /// The end of the tiles from `tile` on, before `limit`, on which a run repeats itself. It is after `tile`.
    fn repeats_until(&self, run: &PendingRun, tile: i32, limit: i32) -> i32 {
        let limit = limit.min(run.tiles.end);
        match &run.cells {
            RunCells::Periodic(_, places) if places.start > tile << TILE_LEVEL => tile + 1,
            RunCells::Periodic(_, places) => (places.end >> TILE_LEVEL).clamp(tile + 1, limit),
            RunCells::Lines(first) => {
                let lines = &self.lines[first + (tile - run.tiles.start) as usize..][..(limit - tile) as usize];
                tile + 1 + lines[1..].iter().take_while(|&line| *line == lines[0]).count() as i32
            }
        }
    }
}

/// A single tile, or several that the same runs cross, each with a repeating pattern or with the same line.
pub struct TileSpan<'a> {
    pub tiles: Range<i64>,
    pub strip: &'a TileStrip,
    runs: Vec<&'a PendingRun>,
}

impl TileSpan<'_> {
    /// The number of tiles after which the span's updates repeat.
    pub fn period(&self) -> i64 {
        let length = self.tiles.end - self.tiles.start;
        let mut period = 1;
        for run in &self.runs {
            if let RunCells::Periodic(pattern, _) = run.cells {
                // A pattern's period is at most 64, so its factors of two divide a tile.
                let own = pattern.period() >> pattern.period().trailing_zeros();
                period = period.lcm(&own);
            }
            if period >= length {
                return length;
            }
        }
        period
    }
}

for_this_cpu!(
    /// Replaces `updates` by those of one tile of a span.
    pub fn updates_on(span: &TileSpan, tile: i64, updates: &mut Vec<LineUpdate>) {
        let lines = &span.strip.lines;
        updates.clear();
        for run in &span.runs {
            let cells = match &run.cells {
                RunCells::Lines(first) => lines[first + (tile - i64::from(run.tiles.start)) as usize],
                RunCells::Periodic(pattern, places) => {
                    let start = tile * TILE_CELLS;
                    let mut line = [0; LINE_WORDS];
                    let words = (start..).step_by(64).zip(pattern.words_from(start));
                    for (word, (first, own)) in line.iter_mut().zip(words) {
                        let before = |place: i32| low_bits((i64::from(place) - first).max(0) as usize);
                        *word = own & before(places.end) & !before(places.start);
                    }
                    line
                }
            };
            if cells.iter().fold(0, |any, word| any | word) != 0 {
                updates.push(LineUpdate { cells, player: run.player, across: run.across });
            }
        }
    }
);

for_this_cpu!(
    /// Appends `count` lines of the bits from `bit` on, of which any may lie outside `words`.
    fn append_lines(words: &[u64], bit: i64, count: usize, lines: &mut Vec<LineBits>) {
        lines.reserve(count);
        for first in (bit >> 6..).step_by(LINE_WORDS).take(count) {
            let word_or_zero = |index: usize| words.get((first + index as i64) as usize).copied().unwrap_or(0);
            let within = words.get(first as usize..).and_then(|rest| rest.first_chunk::<{ LINE_WORDS + 1 }>());
            let words = within.copied().unwrap_or_else(|| std::array::from_fn(word_or_zero));
            lines.push(std::array::from_fn(|index| funnel(words[index], words[index + 1], bit as usize % 64)));
        }
    }
);

/// One player's new pieces on one row or column of a tile.
pub struct LineUpdate {
    /// The cells, in the direction in which their side is played. At least one is set.
    cells: LineBits,
    player: u8,
    /// The number of the row or column within its tile, counted from the lowest coordinate.
    across: u8,
}

/// Whether a side that is not slanted runs along y.
#[inline(always)]
fn is_column(side: Side) -> bool {
    side.ahead().x == 0
}

/// Whether a side that is not slanted runs toward lower coordinates.
#[inline(always)]
fn runs_backwards(side: Side) -> bool {
    side.ahead().element_sum() < 0
}

for_this_cpu!(
    /// Adds updates from one side to all the lines of a tile, which are columns if it is `vertical`.
    pub fn apply(lines: &mut [LineBits], vertical: bool, side: Side, updates: &[LineUpdate]) {
        let planes = lines.len() / LINES;
        for update in updates {
            let code = update.player as usize + 1;
            let across = usize::from(update.across);
            let [a, b, c, d] = update.cells;
            let cells = if runs_backwards(side) { [d, c, b, a].map(u64::reverse_bits) } else { update.cells };
            if is_column(side) == vertical {
                fill_empty(&mut lines[across * planes..][..planes], cells, code);
                continue;
            }
            // Only on the diagonals, where a tile holds two sides, does an update cross the lines.
            let mut crossing = [0; LINE_WORDS];
            crossing[across / 64] = 1 << (across % 64);
            for (word, cells) in cells.into_iter().enumerate() {
                for bit in ones(cells) {
                    fill_empty(&mut lines[(word * 64 + bit) * planes..][..planes], crossing, code);
                }
            }
        }
    }
);
