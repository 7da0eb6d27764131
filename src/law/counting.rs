//! Counts the pieces in rectangles of any size, by sums over the bands.

use std::ops::Range;

use glam::I64Vec2;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::formula::Formula;
use super::linear::Linear;
use super::segment::{Segment, SegmentRow};
use crate::board::CountGrid;
use crate::game::PlayerSet;
use crate::geometry::{PolygonPlace, Region};

/// The state of [`Formula::count_into`].
struct GridCounter<'a> {
    formula: &'a Formula,
    /// The first cell whose piece is not counted, for each player.
    ends: Vec<PolygonPlace>,
    grid: &'a mut CountGrid,
    /// The index in `remembered` of the counts of each box so far, by side and sector and then by phase and size.
    known: FxHashMap<(usize, usize), FxHashMap<[u32; 4], usize>>,
    remembered: Vec<u64>,
}

impl GridCounter<'_> {
    /// Adds the pieces on `cells` to some boxes, which are halved until they are a single box, or lie in one sector
    /// and are crossed by no player's last ring.
    fn add_boxes(&mut self, boxes: Region, cells: Region) {
        let formula = self.formula;
        let part = self.grid.cells_of(boxes).intersection(cells);
        if part.area() == 0 {
            return;
        }
        let (first_ring, last_ring) = formula.cell_order.rings_through(part).into_inner();
        let reaching = |ring: i64| (0..self.ends.len()).filter(|&player| self.ends[player].ring >= ring).collect();
        let [arrived, passed]: [PlayerSet; 2] = [first_ring, last_ring + 1].map(reaching);
        if last_ring < formula.from_ring || arrived.is_empty() {
            return;
        }
        if let Some((rect, number)) = (arrived == passed).then(|| formula.sector_holding(part)).flatten() {
            self.add_within_sector(boxes, cells, passed, (rect.side, number));
        } else if boxes.area() == 1 {
            let counts = self.grid.at_mut(boxes.min);
            formula.count(part, last_ring + 1, passed, counts);
            for player in arrived.without(passed).iter() {
                formula.count_before(part, self.ends[player], PlayerSet::only(player), counts);
            }
        } else {
            let axis = boxes.size().max_position();
            let [mut low, mut high] = [boxes; 2];
            low.max[axis] = boxes.min[axis].midpoint(boxes.max[axis]);
            high.min[axis] = low.max[axis];
            self.add_boxes(low, cells);
            self.add_boxes(high, cells);
        }
    }

    /// Adds some players' pieces to boxes that lie in one sector. In a lattice, most boxes equal one that has been
    /// counted.
    fn add_within_sector(&mut self, boxes: Region, cells: Region, players: PlayerSet, (side, number): (usize, usize)) {
        let GridCounter { formula, grid, known, remembered, .. } = self;
        let frame = formula.sides[side].side;
        let sector = &formula.sides[side].sectors[number];
        let known = known.entry((side, number)).or_default();
        for at in boxes.points() {
            let part = grid.cells_at(at).intersection(cells);
            let (ring, along) = frame.to_frame(part.min.x, part.min.y);
            let [ring_phase, along_phase] = sector.phase(ring, along);
            let I64Vec2 { x: width, y: height } = part.size();
            let key = [ring_phase, along_phase, width, height].map(|number| number as u32);
            let start = *known.entry(key).or_insert_with(|| {
                let start = remembered.len();
                remembered.resize(start + formula.players(), 0);
                formula.count(part, i64::MAX, PlayerSet::all(formula.players()), &mut remembered[start..]);
                start
            });
            let counts = grid.at_mut(at);
            players.iter().for_each(|player| counts[player] += remembered[start + player]);
        }
    }
}

impl Formula {
    /// Adds the formula's pieces on a region of the board to a grid. Each player's are counted below its cell in
    /// `passed`, which must not come before [`Formula::first_cell`].
    pub fn count_into(&self, cells: Region, passed: &[u64], grid: &mut CountGrid) {
        let ends = passed.iter().map(|&cell| self.cell_order.polygon_place_of(cell)).collect();
        let boxes = grid.boxes_over(cells);
        GridCounter { formula: self, ends, grid, known: FxHashMap::default(), remembered: Vec::new() }
            .add_boxes(boxes, cells);
    }

    /// Adds some players' pieces on those of `cells` that are numbered before `end`.
    fn count_before(&self, cells: Region, end: PolygonPlace, players: PlayerSet, counts: &mut [u64]) {
        self.count(cells, end.ring, players, counts);
        let band = self.band_of(end.ring);
        for rect in self.rects_of(cells).filter(|rect| rect.rings.contains(&end.ring)) {
            let within = self.sides[rect.side].side.alongs_within(cells, end.ring);
            let before = self.cell_order.alongs_before(end, rect.side);
            let start = within.start.max(before.start);
            let bounds = [start, within.end.min(before.end).max(start)].map(Linear::constant);
            count_between(self.row(end.ring, rect.side), band..band + 1, bounds, players, counts);
        }
    }

    /// Adds some players' pieces on those of `cells` that lie inside the ring `end_ring`.
    fn count(&self, cells: Region, end_ring: i64, players: PlayerSet, counts: &mut [u64]) {
        if cells.area() == 0 || players.is_empty() {
            return;
        }
        for rect in self.rects_of(cells) {
            let side = self.sides[rect.side].side;
            // Along a slanted side, the region's bounds bend at the rings of its corners.
            let mut bends = side.corners_in_frame(cells).map(|corner| corner.x);
            bends.sort_unstable();
            let [_, second, third, _] = if side.is_slanted() { bends } else { [rect.rings.start; 4] };
            let limits = [rect.rings.start, second, third, rect.rings.end];
            for &[start, end] in limits.map(|ring| ring.max(self.from_ring).min(end_ring)).array_windows() {
                self.count_on_side(cells, rect.side, start..end, players, counts);
            }
        }
    }

    /// Adds some players' pieces on `cells`, on one side of some rings over which the region's bounds are straight.
    fn count_on_side(&self, cells: Region, side: usize, rings: Range<i64>, players: PlayerSet, counts: &mut [u64]) {
        let bounds_on = |ring: i64| {
            let alongs = self.sides[side].side.alongs_within(cells, ring);
            [alongs.start, alongs.end]
        };
        for ring in rings.clone().take(self.period as usize) {
            let first_band = self.band_of(ring);
            let bands = first_band..first_band + (rings.end - 1 - ring) / self.period + 1;
            let [here, next] = [ring, (ring + 1).min(rings.end - 1)].map(bounds_on);
            let bounds = [0, 1].map(|bound| {
                let step = (next[bound] - here[bound]) * self.period;
                Linear { first: here[bound] - step * first_band, step }
            });
            count_between(self.row(ring, side), bands, bounds, players, counts);
        }
    }
}

/// Adds some players' pieces on a row from the `along` of `low` up to that of `high`, over some bands.
fn count_between(
    row: &SegmentRow,
    bands: Range<i64>,
    [low, high]: [Linear; 2],
    players: PlayerSet,
    counts: &mut [u64],
) {
    let is_ever_positive = |number: Linear| number.at(bands.start).max(number.at(bands.end - 1)) > 0;
    let is_behind = |segment: &&Segment| !is_ever_positive(segment.end() - low);
    let has_begun = |segment: &&Segment| is_ever_positive(high - segment.start);
    for segment in row.iter().skip_while(is_behind).take_while(has_begun) {
        let [low, high] = [low, high].map(|along| SegmentCut::new(segment, along, bands.clone()));
        for player in players.iter() {
            counts[player] += (high.pieces_before(player) - low.pieces_before(player)) as u64;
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
    fn new(segment: &'a Segment, along: Linear, bands: Range<i64>) -> SegmentCut<'a> {
        let depth = along - segment.start;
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
