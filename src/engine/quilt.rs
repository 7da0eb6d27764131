//! What is closed on the Hilbert curve. That has no straight stretch, but it fills one square patch after another.

use std::collections::BTreeMap;
use std::io::Result;

use glam::I64Vec2;

use super::offsets::Offsets;
use super::riders::Riders;
use crate::game::{Closings, Moves};
use crate::geometry::hilbert::{self, Path, Square, TABLE_CELLS, TABLE_LEVEL};
use crate::geometry::{CELL_LIMIT, Lattice, Place, Side};
use crate::words::{Reader, Writer};

const PATCH_CELLS: u64 = TABLE_CELLS as u64;
const PATCH_SIDE: i64 = 1 << TABLE_LEVEL;

/// The cells that are closed to one seat: a word for each y, with a bit for each x.
type Patch = [u64; PATCH_SIDE as usize];

/// What one seat's piece closes to another in one row.
#[derive(Clone)]
struct Stamp {
    victim: usize,
    rows_up: i64,
    offsets: Offsets,
}

/// The patch that a seat is placing its pieces on.
#[derive(Clone)]
struct Nest {
    /// Its first cell, divided by [`PATCH_CELLS`].
    number: u64,
    corner: I64Vec2,
    path: &'static Path,
    /// The slots of the patches around it, by y and then by x. No leap goes further.
    slots: [[usize; 3]; 3],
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
        let none = Moves::none(Lattice::Square);
        let stamps_on = |from: usize, victim: usize| {
            let closing = closings.iter().find(|closing| closing.from == from && closing.to.contains(victim));
            let rows = Offsets::by_row(closing.map_or(&none, |closing| &closing.moves), Side::Hilbert, victim != from);
            rows.into_iter().map(move |(rows_up, offsets)| Stamp { victim, rows_up, offsets })
        };
        Quilt {
            stamps: (0..seats).map(|from| (0..seats).flat_map(|victim| stamps_on(from, victim)).collect()).collect(),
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
            Some(nest) => first_clear(&self.patches[nest.slots[1][1] + seat], nest.path, cell)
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
                for (y, word) in (square.corner.y..).zip(&mut closed) {
                    let start = Place { ring: y, side: Side::Hilbert, along: square.corner.x };
                    *word |= if lines.closes_row(start) { !0 } else { 0 };
                    lines.or_into(start, std::slice::from_mut(word));
                }
            }
            let has_room = closed.iter().any(|&word| word != !0);
            if has_room && let Some(free) = first_clear(&closed, square.path(), cell) {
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
        let local = I64Vec2::from(nest.path[cell as usize % TABLE_CELLS].map(i64::from));
        for stamp in &self.stamps[seat] {
            let y = (PATCH_SIDE + local.y + stamp.rows_up) as usize;
            let slots = nest.slots[y >> TABLE_LEVEL];
            for (slot, cells) in slots.into_iter().zip(stamp.offsets.around_bit(local.x as u32)) {
                if cells != 0 {
                    self.patches[slot + stamp.victim][y % PATCH_SIDE as usize] |= cells;
                }
            }
        }
        self.riders.add_piece(seat, nest.corner + local);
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
        let mut slot_at = |x: i64, y: i64| {
            let corner = square.corner + I64Vec2::new(x, y) * PATCH_SIDE;
            let number = (corner.min_element() >= 0).then(|| hilbert::cell_at(corner) / PATCH_CELLS);
            number.filter(|&number| number >= floor).map_or(0, |number| self.slot_of(number))
        };
        let slots = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| slot_at(x, y)));
        self.nests[seat] = Some(Nest { number: cell / PATCH_CELLS, corner: square.corner, path: square.path(), slots });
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
fn first_clear(closed: &Patch, path: &Path, cell: u64) -> Option<u64> {
    let is_clear = |&[x, y]: &[u8; 2]| closed[usize::from(y) % closed.len()] >> (x % 64) & 1 == 0;
    Some(cell + path[cell as usize % TABLE_CELLS..].iter().position(is_clear)? as u64)
}
