//! What is closed on the Hilbert curve. That has no straight stretch, but it fills one square patch after another.

use std::collections::BTreeMap;
use std::io::Result;

use glam::I64Vec2;

use super::riders::{ClosedLines, Riders};
use crate::bits::ones;
use crate::game::{Closings, SeatSet};
use crate::geometry::hilbert::{self, Path, Square, TABLE_CELLS, TABLE_LEVEL};
use crate::geometry::{CELL_LIMIT, Place, Side};
use crate::words::{Reader, Writer};

const PATCH_CELLS: u64 = TABLE_CELLS as u64;
const PATCH_SIDE: usize = 1 << TABLE_LEVEL;

/// A bit for each of its cells that is closed to one seat, in the order of their numbers.
type Patch = [u64; TABLE_CELLS / 64];

/// A leap that closes a cell. It is counted from one patch further left and down, so that it is never negative.
#[derive(Clone)]
struct Stamp {
    shift: [usize; 2],
    to: SeatSet,
}

/// The patch that a seat is placing its pieces on.
#[derive(Clone)]
struct Nest {
    /// Its first cell, divided by [`PATCH_CELLS`].
    number: u64,
    corner: I64Vec2,
    /// The slots and the paths of the patches around it, by y and then by x. No leap goes further.
    around: [[(usize, &'static Path); 3]; 3],
}

#[derive(Clone)]
pub struct Quilt {
    /// By seat, as are the nests.
    stamps: Vec<Vec<Stamp>>,
    nests: Vec<Option<Nest>>,
    /// By a patch's number, from that of the slowest cursor on. One that nothing has been near is missing.
    slots: BTreeMap<u64, usize>,
    /// A slot is the index of the first of a patch for each seat. Slot 0 takes what nobody will read.
    patches: Vec<Patch>,
    spare_slots: Vec<usize>,
    riders: Riders,
}

impl Quilt {
    pub fn new(closings: &Closings) -> Quilt {
        let seats = closings.seats;
        let stamps_of = |seat: usize| {
            let mut by_leap = BTreeMap::<_, SeatSet>::new();
            for closing in closings.iter().filter(|closing| closing.from == seat) {
                for leap in &closing.moves.leaps {
                    let to =
                        by_leap.entry([leap.dx, leap.dy].map(|step| (step + PATCH_SIDE as i64) as usize)).or_default();
                    *to = to.with(closing.to);
                }
            }
            by_leap.into_iter().map(|(shift, to)| Stamp { shift, to }).collect()
        };
        Quilt {
            stamps: (0..seats).map(stamps_of).collect(),
            nests: vec![None; seats],
            slots: BTreeMap::new(),
            patches: vec![[0; _]; seats],
            spare_slots: Vec::new(),
            riders: Riders::new(closings),
        }
    }

    pub fn memory(&self) -> u64 {
        (self.patches.capacity() * size_of::<Patch>()) as u64
    }

    /// The lowest cell from `cell` on that a seat may take.
    #[inline(always)]
    pub fn first_free(&self, seat: usize, cell: u64) -> u64 {
        let nest = self.nests[seat].as_ref().filter(|nest| nest.number == cell / PATCH_CELLS);
        match nest.filter(|_| self.riders.closed_to(seat).is_none()) {
            Some(nest) => first_clear(&self.patches[nest.around[1][1].0 + seat], cell)
                .unwrap_or_else(|| self.search(seat, (nest.number + 1) * PATCH_CELLS)),
            None => self.search(seat, cell),
        }
    }

    #[inline(never)]
    fn search(&self, seat: usize, mut cell: u64) -> u64 {
        loop {
            let square = Square::holding(cell, TABLE_LEVEL);
            let mut closed = self.slots.get(&(cell / PATCH_CELLS)).map_or([0; _], |slot| self.patches[slot + seat]);
            if let Some(lines) = self.riders.closed_to(seat) {
                close_lines(&mut closed, square, lines);
            }
            if let Some(free) = first_clear(&closed, cell) {
                return free;
            }
            cell = square.cells().end;
        }
    }

    /// No seat will look below its cursor again.
    #[inline(always)]
    pub fn add_piece(&mut self, seat: usize, cell: u64, cursors: &[u64]) {
        if self.nests[seat].as_ref().is_none_or(|nest| nest.number != cell / PATCH_CELLS) {
            self.move_nest(seat, cell, cursors);
        }
        let nest = self.nests[seat].as_ref().expect("it has just been made");
        let (own_slot, path) = nest.around[1][1];
        let step = cell as usize % TABLE_CELLS;
        for patch in &mut self.patches[own_slot..][..cursors.len()] {
            patch[step / 64] |= 1 << (step % 64);
        }
        let [x, y] = path.points[step].map(usize::from);
        for stamp in &self.stamps[seat] {
            let [x, y] = [x + stamp.shift[0], y + stamp.shift[1]];
            let (slot, path) = nest.around[y / PATCH_SIDE][x / PATCH_SIDE];
            let step = usize::from(path.steps[y % PATCH_SIDE][x % PATCH_SIDE]) % TABLE_CELLS;
            for victim in stamp.to.iter() {
                self.patches[slot + victim][step / 64] |= 1 << (step % 64);
            }
        }
        self.riders.add_piece(seat, nest.corner + I64Vec2::new(x as i64, y as i64));
    }

    #[inline(never)]
    fn move_nest(&mut self, seat: usize, cell: u64, cursors: &[u64]) {
        let floor = cursors.iter().fold(cell, |slowest, &cursor| slowest.min(cursor)) / PATCH_CELLS;
        while let Some(passed) = self.slots.first_entry().filter(|patch| *patch.key() < floor) {
            self.spare_slots.push(passed.remove());
            // One of them may have that slot.
            self.nests.fill(None);
        }
        let square = Square::holding(cell, TABLE_LEVEL);
        let mut patch_at = |x: i64, y: i64| {
            let corner = square.corner + (I64Vec2::new(x, y) << TABLE_LEVEL);
            let inside = (corner.min_element() >= 0).then(|| hilbert::cell_at(corner));
            match inside.filter(|cell| cell / PATCH_CELLS >= floor) {
                Some(cell) => (self.slot_of(cell / PATCH_CELLS), Square::holding(cell, TABLE_LEVEL).path()),
                None => (0, square.path()),
            }
        };
        let around = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| patch_at(x, y)));
        self.nests[seat] = Some(Nest { number: cell / PATCH_CELLS, corner: square.corner, around });
    }

    fn slot_of(&mut self, number: u64) -> usize {
        let seats = self.nests.len();
        *self.slots.entry(number).or_insert_with(|| {
            let slot = self.spare_slots.pop().unwrap_or(self.patches.len());
            self.patches.resize(self.patches.len().max(slot + seats), [0; _]);
            self.patches[slot..][..seats].fill([0; _]);
            slot
        })
    }

    pub fn save(&self, out: &mut Writer) -> Result<()> {
        out.word(self.slots.len() as u64)?;
        for (&number, &slot) in &self.slots {
            out.word(number)?;
            out.words(self.patches[slot..][..self.nests.len()].as_flattened())?;
        }
        self.riders.save(out)
    }

    /// Fills an empty one from what [`Quilt::save`] wrote.
    pub fn load(&mut self, from: &mut Reader, cursors: &[u64]) -> Result<()> {
        let seats = self.nests.len();
        for _ in 0..from.count((seats * size_of::<Patch>()) as u64)? {
            let slot = self.slot_of(from.up_to(4 * CELL_LIMIT / PATCH_CELLS)?);
            from.fill(self.patches[slot..][..seats].as_flattened_mut())?;
        }
        let fastest = cursors.iter().copied().max().unwrap_or(0);
        self.riders.load(from, 2 * fastest.isqrt() as i64)
    }
}

/// The first cell of a patch from `cell` on that is not closed.
#[inline(always)]
fn first_clear(closed: &Patch, cell: u64) -> Option<u64> {
    let step = cell % PATCH_CELLS;
    let clear = super::band::first_clear(&closed[step as usize / 64..], step as i64) as u64;
    (clear < PATCH_CELLS).then_some(cell - step + clear)
}

fn close_lines(closed: &mut Patch, square: Square, lines: &ClosedLines) {
    let mut open: Patch = [0; _];
    for (y, steps) in (square.corner.y..).zip(&square.path().steps) {
        let start = Place { ring: y, side: Side::Hilbert, along: square.corner.x };
        let mut row = [if lines.closes_row(start) { !0 } else { 0 }];
        lines.or_into(start, &mut row);
        ones(!row[0]).map(|x| usize::from(steps[x])).for_each(|step| open[step / 64] |= 1 << (step % 64));
    }
    closed.iter_mut().zip(open).for_each(|(closed, open)| *closed |= !open);
}
