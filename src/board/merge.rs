//! The engine's runs wait by strip or by tile, and are then merged into the board's tiles in bulk.
//!
//! Along a regular front a few patterns get the same few updates, and each such case is worked out once.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::fragment::{self, TileFragment};
use super::page::{Interner, PAGE_TILES, Page, PageTable};
use super::pattern::{LINE_WORDS, LINES, LineBits, Pattern, TILE_CELLS, planes_for};
use super::shared::{Pool, Shared};
use super::strip::{self, LineUpdate, StripKey, TileSpan, TileStrip, updates_on};
use super::tile::is_vertical;
use crate::engine::Run;
use crate::geometry::{Region, Side};

/// The pieces that are not yet on the board.
#[derive(Default)]
pub struct PendingRuns {
    strips: FxHashMap<StripKey, TileStrip>,
    /// The pieces of slanted and Hilbert runs, which follow no strip, by tile.
    fragments: FxHashMap<I64Vec2, Vec<TileFragment>>,
    /// The bytes that `strips` and `fragments` hold.
    bytes: u64,
}

impl PendingRuns {
    pub fn is_empty(&self) -> bool {
        self.strips.is_empty() && self.fragments.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Adds a run's pieces on the tiles that touch the cells `kept`.
    pub fn add(&mut self, run: Run, player: usize, kept: Region) {
        let kept_tiles = kept.in_blocks_of(TILE_CELLS);
        if run.start.side == Side::Hilbert || run.start.side.is_slanted() {
            return fragment::split(run, player, kept_tiles, |tile, fragment| {
                let fragments = self.fragments.entry(tile).or_default();
                let room = fragments.capacity();
                fragments.push(fragment);
                self.bytes += ((fragments.capacity() - room) * size_of::<TileFragment>()) as u64;
            });
        }
        let touched = Region::around(run.first().position(), run.last().position());
        let tiles = touched.in_blocks_of(TILE_CELLS).intersection(kept_tiles);
        if tiles.area() == 0 {
            return;
        }
        let key = StripKey::through(tiles.min, run.start.side);
        let strip = self.strips.entry(key).or_insert_with(|| TileStrip::new(key));
        self.bytes -= strip.bytes();
        strip.add(run, player, tiles);
        self.bytes += strip.bytes();
    }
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
        pages.set(key, interner.patterns.intern(edited));
    }
    pages.commit(&mut interner.pages);

    let mut strips: Vec<_> = pending.strips.into_values().collect();
    strips.sort_unstable_by_key(|strip| (strip.key.side, strip.key.across));
    let mut updates = Vec::new();
    let row_of_pages = |strip: &TileStrip| (strip.key.side, strip.key.across.div_euclid(PAGE_TILES));
    for strips in strips.chunk_by_mut(|a, b| row_of_pages(a) == row_of_pages(b)) {
        for strip in strips {
            strip.for_each_span(|span| merge_span(span, &mut pages, &mut tiles, &mut updates, &mut interner.patterns));
        }
        pages.commit(&mut interner.pages);
    }
}

/// Merges the runs of one span into its tiles. `updates` is scratch space.
fn merge_span(
    span: &TileSpan,
    pages: &mut PageEditor,
    tiles: &mut TileEditor,
    updates: &mut Vec<LineUpdate>,
    patterns: &mut Pool<Pattern>,
) {
    let strip = span.strip.key;
    let mut known = FxHashMap::default();
    for (number, phase) in span.tiles.clone().zip((0..span.period()).cycle()) {
        let key = strip.tile(number);
        let before = pages.pattern(key);
        let case = MergeCase { pattern_id: before.map(Shared::id), is_vertical: is_vertical(key), phase };
        let work_out = || {
            updates_on(span, number, updates);
            let apply = |lines: &mut [LineBits]| strip::apply(lines, is_vertical(key), strip.side, updates);
            (!updates.is_empty()).then(|| patterns.intern(tiles.edit(before, apply)))
        };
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
    fn edit(&mut self, before: Option<&Shared<Pattern>>, change: impl FnOnce(&mut [LineBits])) -> Pattern {
        self.lines.clear();
        if let Some(pattern) = before {
            pattern.unpack_onto(&mut self.lines);
        }
        self.lines.resize(LINES * planes_for(self.players), [0; LINE_WORDS]);
        change(&mut self.lines);
        Pattern::of(self.players, &self.lines)
    }
}
