//! The engine's runs wait by strip or by tile, and are then merged into the board's tiles in bulk.
//!
//! Along a regular front a few patterns get the same few updates, and each such case is worked out once.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::fragment::{self, TileFragment};
use super::page::{Interner, PAGE_TILES, Page, PageTable};
use super::paint::paint;
use super::pattern::{LINE_WORDS, LINES, LineBits, Pattern, TILE_CELLS, TILE_LEVEL, planes_for};
use super::pending_run::{PendingRun, bits_on};
use super::shared::{Pool, Shared};
use super::strip::{Strip, StripRun, TileSpan, for_each_span};
use super::tile::is_vertical;
use crate::engine::Run;
use crate::geometry::{Region, Side};

/// The pieces that are not yet on the board.
#[derive(Default)]
pub struct PendingRuns {
    strips: FxHashMap<Strip, Vec<StripRun>>,
    /// The words of the strips' dense runs.
    buffer: Vec<u64>,
    /// The pieces of Hilbert runs, by tile.
    fragments: FxHashMap<I64Vec2, Vec<TileFragment>>,
    /// The bytes that `strips` and `fragments` hold.
    list_bytes: u64,
}

impl PendingRuns {
    /// Takes all the runs, and leaves as much room for dense words. That spares the copies that growing would make.
    pub fn take_leaving_room(&mut self) -> PendingRuns {
        let buffer = Vec::with_capacity(self.buffer.capacity());
        std::mem::replace(self, PendingRuns { buffer, ..PendingRuns::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty() && self.fragments.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.list_bytes + (self.buffer.capacity() * size_of::<u64>()) as u64
    }

    /// The [`PendingRuns::bytes`] without the room that is left for dense words.
    pub fn filled_bytes(&self) -> u64 {
        self.list_bytes + size_of_val(&self.buffer[..]) as u64
    }

    /// Adds a run's pieces on the tiles that touch the cells `kept`.
    pub fn add(&mut self, run: Run, player: usize, kept: Region) {
        if kept.area() == 0 {
            return;
        }
        let kept_tiles = kept.in_blocks_of(TILE_CELLS);
        if run.start.side == Side::Hilbert {
            return fragment::split(run, player, kept_tiles, |tile, fragment| {
                self.list_bytes += push(self.fragments.entry(tile).or_default(), fragment);
            });
        }
        let bits = bits_on(run, kept_tiles.in_cells(TILE_LEVEL));
        if bits.is_empty() {
            return;
        }
        let [first, last] = [bits.start, bits.end - 1].map(|bit| run.start.ahead(bit).position());
        let tiles = Region::around(first >> TILE_LEVEL, last >> TILE_LEVEL);
        let pending = PendingRun::new(run, player, bits, &mut self.buffer);
        for strip in Strip::crossed_by(run.start.side, first) {
            let numbers = strip.numbers_in(tiles);
            if !numbers.is_empty() {
                self.list_bytes += push(self.strips.entry(strip).or_default(), StripRun::new(pending, numbers));
            }
        }
    }
}

/// Appends an item to a list, and returns the bytes by which the list's memory has grown.
fn push<T>(list: &mut Vec<T>, item: T) -> u64 {
    let room = list.capacity();
    list.push(item);
    ((list.capacity() - room) * size_of::<T>()) as u64
}

/// All that decides what a tile of one span becomes.
#[derive(PartialEq, Eq, Hash)]
struct MergeCase {
    /// The id of the tile's pattern, unless the tile is empty.
    pattern_id: Option<u64>,
    is_vertical: bool,
    /// The tile's place in the span's period.
    phase: i64,
}

/// Puts the pending pieces onto the pages of `table`.
pub fn merge(pending: PendingRuns, players: usize, table: &mut PageTable, interner: &mut Interner) {
    let mut tiles = TileEditor { players, lines: Vec::new() };
    let mut pages = PageEditor { table, changed: FxHashMap::default() };
    for (key, fragments) in pending.fragments {
        let edited = tiles.edit(pages.pattern(key), |lines| fragment::apply(lines, is_vertical(key), &fragments));
        pages.set(key, interner.patterns.intern(edited.expect("a fragment has a piece")));
    }
    pages.commit(&mut interner.pages);

    let mut strips: Vec<_> = pending.strips.into_iter().collect();
    strips.sort_unstable_by_key(|&(strip, _)| strip);
    let mut scratch = Vec::new();
    let strip_of_pages = |strip: Strip| (strip.direction, strip.intercept.div_euclid(PAGE_TILES));
    for strips in strips.chunk_by_mut(|a, b| strip_of_pages(a.0) == strip_of_pages(b.0)) {
        for (strip, runs) in strips {
            for_each_span(*strip, runs, &pending.buffer, |span| {
                merge_span(span, &mut pages, &mut tiles, &mut scratch, &mut interner.patterns);
            });
        }
        pages.commit(&mut interner.pages);
    }
}

/// Merges the runs of one span into its tiles.
fn merge_span(
    span: &TileSpan,
    pages: &mut PageEditor,
    tiles: &mut TileEditor,
    scratch: &mut Vec<LineBits>,
    patterns: &mut Pool<Pattern>,
) {
    let mut known = FxHashMap::default();
    for (number, phase) in span.tiles.clone().zip((0..span.period()).cycle()) {
        let key = span.strip.tile(number);
        let before = pages.pattern(key);
        let case = MergeCase { pattern_id: before.map(Shared::id), is_vertical: is_vertical(key), phase };
        let work_out = || tiles.edit(before, |lines| paint(span, key, lines, scratch)).map(|new| patterns.intern(new));
        if let Some(after) = known.entry(case).or_insert_with(work_out) {
            pages.set(key, after.clone());
        }
    }
}

/// A board's pages, with copies of those that are being changed.
struct PageEditor<'a> {
    table: &'a mut PageTable,
    changed: FxHashMap<I64Vec2, Page>,
}

impl PageEditor<'_> {
    fn pattern(&self, tile: I64Vec2) -> Option<&Shared<Pattern>> {
        let key = Page::key_of(tile);
        let page = self.changed.get(&key).or_else(|| Some(self.table.get(&key)?))?;
        page.0[Page::slot_of(tile)].as_ref()
    }

    fn set(&mut self, tile: I64Vec2, pattern: Shared<Pattern>) {
        let key = Page::key_of(tile);
        let copy = || self.table.get(&key).map_or(Page::EMPTY, |page| Page::clone(page));
        self.changed.entry(key).or_insert_with(copy).0[Page::slot_of(tile)] = Some(pattern);
    }

    /// Puts the changed pages into the table.
    fn commit(&mut self, pool: &mut Pool<Page>) {
        self.table.extend(self.changed.drain().map(|(key, page)| (key, pool.intern(page))));
    }
}

/// Scratch space in which one tile's lines are unpacked, changed and packed again.
struct TileEditor {
    players: usize,
    lines: Vec<LineBits>,
}

impl TileEditor {
    /// The pattern that `before`, or else an empty tile, becomes when `change` has had all its lines.
    /// A tile that stays empty has none.
    fn edit(&mut self, before: Option<&Shared<Pattern>>, change: impl FnOnce(&mut [LineBits])) -> Option<Pattern> {
        self.lines.clear();
        if let Some(pattern) = before {
            pattern.unpack_onto(&mut self.lines);
        }
        self.lines.resize(LINES * planes_for(self.players), [0; LINE_WORDS]);
        change(&mut self.lines);
        let has_piece = self.lines.iter().any(|&plane| plane != [0; LINE_WORDS]);
        has_piece.then(|| Pattern::of(self.players, &self.lines))
    }
}
