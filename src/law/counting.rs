//! Counts the pieces in rectangles of any size, by sums over the bands.

use std::ops::Range;

use glam::I64Vec2;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::Formula;
use super::formula::Stretch;
use super::linear::Linear;
use super::zones::Window;
use crate::board::CountGrid;
use crate::geometry::spiral::SIDES;
use crate::geometry::{Region, Side};

/// Adds some players' pieces, from a formula's first ring on, to a grid.
pub struct Counter<'a> {
    formula: &'a Formula,
    players: Range<usize>,
    grid: &'a mut CountGrid,
    /// By side and sector, then by the phase and the size of a box: where its counts start in `remembered`.
    known: FxHashMap<(usize, usize), FxHashMap<[i32; 4], usize>>,
    remembered: Vec<u64>,
}

impl<'a> Counter<'a> {
    pub fn new(formula: &'a Formula, players: Range<usize>, grid: &'a mut CountGrid) -> Counter<'a> {
        Counter { formula, players, grid, known: FxHashMap::default(), remembered: Vec::new() }
    }

    pub fn add(&mut self, cells: Region) {
        self.add_boxes(self.grid.boxes_over(cells), cells);
    }

    /// Halves the boxes until they lie in one sector, or are one.
    fn add_boxes(&mut self, boxes: Region, cells: Region) {
        if boxes.area() == 0 {
            return;
        }
        let part = self.grid.cells_of(boxes).intersection(cells);
        if let Some((window, number)) = self.formula.sector_holding(part) {
            self.add_within_sector(boxes, cells, window.side, number);
        } else if boxes.area() == 1 {
            let counts = &mut self.grid.at_mut(boxes.min)[self.players.clone()];
            self.formula.count(part, self.players.start, counts);
        } else {
            let axis = boxes.size().max_position();
            let [mut low, mut high] = [boxes; 2];
            low.max[axis] = boxes.min[axis].midpoint(boxes.max[axis]);
            high.min[axis] = low.max[axis];
            self.add_boxes(low, cells);
            self.add_boxes(high, cells);
        }
    }

    /// In a lattice, most boxes are like one that has been counted.
    fn add_within_sector(&mut self, boxes: Region, cells: Region, side: Side, number: usize) {
        let Counter { formula, players, grid, known, remembered } = self;
        let sector = &formula.sectors[side as usize][number];
        let known = known.entry((side as usize, number)).or_default();
        for at in boxes.points() {
            let part = grid.cells_at(at).intersection(cells);
            let window = Window::on(side, part);
            let [ring_phase, along_phase] = sector.phase(window.rings.start, window.alongs.start);
            let I64Vec2 { x: width, y: height } = part.size();
            let start = *known
                .entry([ring_phase, along_phase, width, height].map(|number| number as i32))
                .or_insert_with(|| {
                    let start = remembered.len();
                    remembered.resize(start + players.len(), 0);
                    formula.count(part, players.start, &mut remembered[start..]);
                    start
                });
            grid.at_mut(at)[players.clone()]
                .iter_mut()
                .zip(&remembered[start..])
                .for_each(|(count, more)| *count += more);
        }
    }
}

impl Formula {
    /// Adds the pieces on `cells`, for each player from `first_player` on.
    fn count(&self, cells: Region, first_player: usize, counts: &mut [u64]) {
        for Window { side, rings, alongs } in SIDES.map(|side| Window::on(side, cells)) {
            let shortest_touching = alongs.start.max(2 - alongs.end);
            let first_ring = rings.start.max(self.from_ring).max(shortest_touching);
            for ring in first_ring..rings.end.min(first_ring + self.period) {
                let first_band = self.band_of(ring);
                let last_band = first_band + (rings.end - 1 - ring) / self.period;
                let bands = first_band..last_band + 1;
                let row = self.row(ring, side).iter();
                let is_behind =
                    |stretch: &&Stretch| stretch.end().at(first_band).max(stretch.end().at(last_band)) <= alongs.start;
                let has_begun =
                    |stretch: &&Stretch| stretch.start.at(first_band).min(stretch.start.at(last_band)) < alongs.end;
                for stretch in row.skip_while(is_behind).take_while(has_begun) {
                    let [low, high] =
                        [alongs.start, alongs.end].map(|along| Crossing::new(stretch, along, bands.clone()));
                    for (player, count) in (first_player..).zip(counts.iter_mut()) {
                        *count += (high.pieces_before(player) - low.pieces_before(player)) as u64;
                    }
                }
            }
        }
    }
}

/// How a stretch passes one `along` over some bands.
struct Crossing<'a> {
    stretch: &'a Stretch,
    /// How many of its cells would lie before that `along`, if it had no end.
    depth: Linear,
    /// The bands in which it lies wholly before, and those in which it is cut.
    before: Range<i64>,
    cut: Range<i64>,
}

impl<'a> Crossing<'a> {
    fn new(stretch: &'a Stretch, along: i64, bands: Range<i64>) -> Crossing<'a> {
        let depth = Linear::constant(along) - stretch.start;
        let beyond = stretch.length - depth;
        let before = (Linear::constant(1) - beyond).positive_in(bands.clone());
        let cut = beyond.positive_in(depth.positive_in(bands));
        Crossing { stretch, depth, before, cut }
    }

    /// A player's pieces before the `along`, summed over the bands.
    fn pieces_before(&self, player: usize) -> i64 {
        let word = &self.stretch.word;
        if word.pieces(player) == 0 {
            return 0;
        }
        let mut pieces = if self.before.is_empty() { 0 } else { self.stretch.pieces(player).sum(self.before.clone()) };
        if self.cut.is_empty() {
            return pieces;
        }
        // After so many bands, the cut falls on the same cell of the word again.
        let cycle = word.length() / word.length().gcd(&self.depth.step);
        let step = cycle * self.depth.step / word.length() * word.pieces(player);
        for band in self.cut.clone().take(cycle as usize) {
            let terms = (self.cut.end - 1 - band) / cycle + 1;
            pieces += Linear { first: word.pieces_on(player, self.depth.at(band)), step }.sum(0..terms);
        }
        pieces
    }
}
