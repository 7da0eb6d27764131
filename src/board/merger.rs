//! Works out what tiles become under the runs that wait for them.
//!
//! Along a regular front a few patterns get the same few strokes, and each case is worked out once.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::lane::{Lane, Stretch};
use super::page::{PAGE_TILES, Page, PageTable};
use super::pattern::{Bits, LINE_WORDS, LINES, Pattern, planes_for};
use super::pending::Pending;
use super::scrap;
use super::shared::{Pool, Shared};
use super::stock::Stock;
use super::stroke::{Stroke, paint};
use super::tile::is_vertical;

/// All that decides what a tile of one stretch becomes.
#[derive(PartialEq, Eq, Hash)]
struct Case {
    /// None for an empty tile.
    pattern_id: Option<u64>,
    is_vertical: bool,
    /// Its place in the stretch's period.
    phase: i64,
}

/// Puts the pending pieces onto the pages of `table`.
pub fn merge(mut pending: Pending, players: usize, table: &mut PageTable, stock: &mut Stock) {
    let mut easel = Easel { players, strokes: Vec::new(), lines: Vec::new() };
    let mut drafts = Drafts { table, changed: FxHashMap::default() };
    for (key, scraps) in pending.take_scraps() {
        let painted = easel.painted(drafts.pattern(key), |lines, _| scrap::paint(lines, is_vertical(key), &scraps));
        drafts.set(key, stock.patterns.share(painted));
    }
    drafts.finish(&mut stock.pages);

    let row_of_pages = |lane: &Lane| (lane.key.side, lane.key.across.div_euclid(PAGE_TILES));
    for lanes in pending.into_lanes().chunk_by_mut(|a, b| row_of_pages(a) == row_of_pages(b)) {
        let mut drafts = Drafts { table, changed: FxHashMap::default() };
        for lane in lanes {
            lane.walk(|stretch| merge_stretch(stretch, &mut drafts, &mut easel, &mut stock.patterns));
        }
        drafts.finish(&mut stock.pages);
    }
}

fn merge_stretch(stretch: &Stretch, drafts: &mut Drafts, easel: &mut Easel, patterns: &mut Pool<Pattern>) {
    let mut known = FxHashMap::default();
    for (number, phase) in stretch.tiles.clone().zip((0..stretch.period()).cycle()) {
        let key = stretch.lane.key.tile(number);
        let before = drafts.pattern(key);
        let case = Case { pattern_id: before.map(Shared::id), is_vertical: is_vertical(key), phase };
        let work_out = || Some(patterns.share(easel.stroked(before, stretch, number)?));
        if let Some(after) = known.entry(case).or_insert_with(work_out) {
            drafts.set(key, after.clone());
        }
    }
}

/// A board's pages, with copies of those that are being changed.
struct Drafts<'a> {
    table: &'a mut PageTable,
    changed: FxHashMap<I64Vec2, Page>,
}

impl Drafts<'_> {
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

    fn finish(self, pages: &mut Pool<Page>) {
        self.table.extend(self.changed.into_iter().map(|(key, page)| (key, pages.share(page))));
    }
}

/// Scratch space for one tile.
struct Easel {
    players: usize,
    strokes: Vec<Stroke>,
    lines: Vec<Bits>,
}

impl Easel {
    /// What tile number `number` of a stretch becomes. None if it gets no piece.
    fn stroked(&mut self, before: Option<&Shared<Pattern>>, stretch: &Stretch, number: i64) -> Option<Pattern> {
        stretch.strokes_on(number, &mut self.strokes);
        let lane = stretch.lane.key;
        let add = |lines: &mut [Bits], strokes: &[Stroke]| paint(lines, is_vertical(lane.tile(number)), lane, strokes);
        (!self.strokes.is_empty()).then(|| self.painted(before, add))
    }

    /// `add` gets all the lines of a pattern, and the strokes.
    fn painted(&mut self, before: Option<&Shared<Pattern>>, add: impl FnOnce(&mut [Bits], &[Stroke])) -> Pattern {
        self.lines.clear();
        if let Some(pattern) = before {
            pattern.unpack_onto(&mut self.lines);
        }
        self.lines.resize(LINES * planes_for(self.players), [0; LINE_WORDS]);
        add(&mut self.lines, &self.strokes);
        Pattern::of(self.players, &self.lines)
    }
}
