//! Writes a board into a checkpoint, and reads it back. `docs/formats.md` has the layout.

use std::io::Result;

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::census::Census;
use super::page::{PAGE_LEVEL, Page};
use super::pattern::{LINE_WORDS, LINES, Pattern, cells_with, planes_for};
use super::shared::{Pool, Shared};
use crate::game::Mechanics;
use crate::geometry::Region;
use crate::words::{Reader, Writer, require};

/// The numbers of the shared values written so far, by their ids. They count from 1, in the order of writing.
type Numbering = FxHashMap<u64, u64>;

/// Writes a shared value's number, and if that is a new one, the value.
fn write_numbered<T>(
    known: &mut Numbering,
    out: &mut Writer,
    value: &Shared<T>,
    write: impl FnOnce(&mut Writer) -> Result<()>,
) -> Result<()> {
    let next = known.len() as u64 + 1;
    let number = *known.entry(value.id()).or_insert(next);
    out.word(number)?;
    if number == next { write(out) } else { Ok(()) }
}

/// Reads what [`write_numbered`] wrote. Number 0 stands for no value.
fn read_numbered<T>(
    known: &mut Vec<Shared<T>>,
    from: &mut Reader,
    read: impl FnOnce(&mut Reader) -> Result<Shared<T>>,
) -> Result<Option<Shared<T>>> {
    let number = from.up_to(known.len() as u64 + 1)? as usize;
    if number > known.len() {
        known.push(read(from)?);
    }
    Ok(number.checked_sub(1).map(|index| known[index].clone()))
}

impl Builder {
    pub fn save(&mut self, out: &mut Writer) -> Result<()> {
        self.kept.save(out)?;
        let board = self.board();
        board.census.save(out)?;
        let mut by_key = board.pages_in(Region::EVERYWHERE);
        by_key.sort_unstable_by_key(|(key, _)| key.to_array());
        out.word(by_key.len() as u64)?;
        let mut pages = Numbering::default();
        let mut patterns = Numbering::default();
        for (key, page) in by_key {
            out.point(key)?;
            write_numbered(&mut pages, out, page, |out| save_page(out, page, &mut patterns))?;
        }
        Ok(())
    }

    pub fn load(from: &mut Reader, mechanics: &Mechanics) -> Result<Builder> {
        let players = mechanics.player_count();
        let kept = Region::load(from)?;
        let mut builder = Builder::with_census(Census::load(from, mechanics.cell_order, mechanics.turns)?, kept);
        let mut pages = Vec::new();
        let mut patterns = Vec::new();
        for _ in 0..from.count(size_of::<(I64Vec2, Shared<Page>)>() as u64)? {
            let key = from.point((Region::EVERYWHERE.max.x >> PAGE_LEVEL) - 1)?;
            require(mechanics.cell_order.everywhere().holds(Region::block(key, PAGE_LEVEL)))?;
            let bytes_before = builder.interner.bytes();
            let page = read_numbered(&mut pages, from, |from| {
                let page = load_page(from, players, &mut patterns, &mut builder.interner.patterns)?;
                Ok(builder.interner.pages.intern(page))
            })?;
            builder.board.pages_mut().extend(page.map(|page| (key, page)));
            from.charge(builder.interner.bytes() - bytes_before)?;
        }
        Ok(builder)
    }
}

fn save_page(out: &mut Writer, page: &Page, patterns: &mut Numbering) -> Result<()> {
    page.0.iter().try_for_each(|slot| match slot {
        Some(pattern) => write_numbered(patterns, out, pattern, |out| save_pattern(out, pattern)),
        None => out.word(0),
    })
}

fn load_page(
    from: &mut Reader,
    players: usize,
    known: &mut Vec<Shared<Pattern>>,
    pool: &mut Pool<Pattern>,
) -> Result<Page> {
    let mut page = Page::EMPTY;
    for slot in &mut page.0 {
        *slot = read_numbered(known, from, |from| Ok(pool.intern(load_pattern(from, players)?)))?;
    }
    Ok(page)
}

fn save_pattern(out: &mut Writer, pattern: &Pattern) -> Result<()> {
    out.bytes(&pattern.order)?;
    pattern.distinct_lines().try_for_each(|line| out.words(line.as_flattened()))
}

fn load_pattern(from: &mut Reader, players: usize) -> Result<Pattern> {
    let order = from.bytes(LINES)?;
    require(order.len() == LINES)?;
    let planes = planes_for(players);
    let distinct_lines = order.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let mut distinct = vec![[0; LINE_WORDS]; distinct_lines * planes];
    from.fill(distinct.as_flattened_mut())?;
    for unused_code in players + 1..1 << planes {
        require(distinct.chunks(planes).all(|line| cells_with(line, unused_code) == [0; LINE_WORDS]))?;
    }
    // Packing the pattern anew makes it canonical, whatever the file holds.
    let line = |&number: &u8| &distinct[usize::from(number) * planes..][..planes];
    let lines: Vec<_> = order.iter().flat_map(line).copied().collect();
    Ok(Pattern::of(players, &lines))
}
