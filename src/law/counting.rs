//! Counts the pieces in rectangles of any size, by sums over the bands.

use std::ops::Range;

use glam::I64Vec2;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::content_key::SideRect;
use super::formula::Formula;
use super::linear::Linear;
use super::segment::Segment;
use crate::board::CountGrid;
use crate::geometry::spiral::SIDES;
use crate::geometry::{Region, Side};

/// The state of [`Formula::count_into`].
struct GridCounter<'a> {
    formula: &'a Formula,
    players: Range<usize>,
    grid: &'a mut CountGrid,
    /// The index in `remembered` of the counts of each box so far, by side and sector and then by phase and size.
    known: FxHashMap<(usize, usize), FxHashMap<[i32; 4], usize>>,
    remembered: Vec<u64>,
}

impl GridCounter<'_> {
    /// Adds the pieces on `cells` to some boxes, which are halved until they lie in one sector or are a single box.
    fn add_boxes(&mut self, boxes: Region, cells: Region) {
        if boxes.area() == 0 {
            return;
        }
        let part = self.grid.cells_of(boxes).intersection(cells);
        if let Some((rect, number)) = self.formula.sector_holding(part) {
            self.add_within_sector(boxes, cells, rect.side, number);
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

    /// Adds to boxes that lie in one sector. In a lattice, most boxes equal one that has been counted.
    fn add_within_sector(&mut self, boxes: Region, cells: Region, side: Side, number: usize) {
        let GridCounter { formula, players, grid, known, remembered } = self;
        let sector = &formula.sectors[side as usize][number];
        let known = known.entry((side as usize, number)).or_default();
        for at in boxes.points() {
            let part = grid.cells_at(at).intersection(cells);
            let rect = SideRect::on(side, part);
            let [ring_phase, along_phase] = sector.phase(rect.rings.start, rect.alongs.start);
            let I64Vec2 { x: width, y: height } = part.size();
            let key = [ring_phase, along_phase, width, height].map(|number| number as i32);
            let start = *known.entry(key).or_insert_with(|| {
                let start = remembered.len();
                remembered.resize(start + players.len(), 0);
                formula.count(part, players.start, &mut remembered[start..]);
                start
            });
            for (count, more) in grid.at_mut(at)[players.clone()].iter_mut().zip(&remembered[start..]) {
                *count += more;
            }
        }
    }
}

impl Formula {
    /// Adds some players' pieces on some regions, which lie beyond the formula's center, to a grid.
    pub fn count_into(&self, regions: [Region; 4], players: Range<usize>, grid: &mut CountGrid) {
        let mut counter =
            GridCounter { formula: self, players, grid, known: FxHashMap::default(), remembered: Vec::new() };
        regions.into_iter().for_each(|cells| counter.add_boxes(counter.grid.boxes_over(cells), cells));
    }

    /// Adds the pieces on `cells`, for each player from `first_player` on.
    fn count(&self, cells: Region, first_player: usize, counts: &mut [u64]) {
        for SideRect { side, rings, alongs } in SIDES.map(|side| SideRect::on(side, cells)) {
            let shortest_touching = alongs.start.max(2 - alongs.end);
            let first_ring = rings.start.max(self.from_ring).max(shortest_touching);
            for ring in first_ring..rings.end.min(first_ring + self.period) {
                let first_band = self.band_of(ring);
                let last_band = first_band + (rings.end - 1 - ring) / self.period;
                let bands = first_band..last_band + 1;
                let row = self.row(ring, side).iter();
                let is_behind =
                    |segment: &&Segment| segment.end().at(first_band).max(segment.end().at(last_band)) <= alongs.start;
                let has_begun =
                    |segment: &&Segment| segment.start.at(first_band).min(segment.start.at(last_band)) < alongs.end;
                for segment in row.skip_while(is_behind).take_while(has_begun) {
                    let [low, high] =
                        [alongs.start, alongs.end].map(|along| SegmentCut::new(segment, along, bands.clone()));
                    for (player, count) in (first_player..).zip(counts.iter_mut()) {
                        *count += (high.pieces_before(player) - low.pieces_before(player)) as u64;
                    }
                }
            }
        }
    }
}

/// How one `along` cuts a segment, over some bands.
struct SegmentCut<'a> {
    segment: &'a Segment,
    /// How many of the segment's cells would lie before the `along`, if the segment had no end.
    depth: Linear,
    /// The bands in which the segment lies wholly before the `along`.
    before: Range<i64>,
    /// The bands in which the `along` lies within the segment.
    cut: Range<i64>,
}

impl<'a> SegmentCut<'a> {
    fn new(segment: &'a Segment, along: i64, bands: Range<i64>) -> SegmentCut<'a> {
        let depth = Linear::constant(along) - segment.start;
        let beyond = segment.length - depth;
        let before = (Linear::constant(1) - beyond).positive_in(bands.clone());
        let cut = beyond.positive_in(depth.positive_in(bands));
        SegmentCut { segment, depth, before, cut }
    }

    /// A player's pieces before the `along`, summed over the bands.
    fn pieces_before(&self, player: usize) -> i64 {
        let word = &self.segment.word;
        if word.pieces(player) == 0 {
            return 0;
        }
        let mut pieces = if self.before.is_empty() { 0 } else { self.segment.pieces(player).sum(self.before.clone()) };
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
