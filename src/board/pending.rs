//! The engine's runs, which wait by lane or by tile until they are merged into the board.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::lane::{Lane, LaneKey};
use super::pattern::TILE_CELLS;
use super::scrap::{self, Scrap};
use crate::engine::Run;
use crate::geometry::{Region, Side};

/// The pieces that are not yet on the board.
#[derive(Default)]
pub struct Pending {
    lanes: FxHashMap<LaneKey, Lane>,
    /// By tile, the pieces of rows that run along no lane.
    scraps: FxHashMap<I64Vec2, Vec<Scrap>>,
    /// What those hold.
    bytes: u64,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.lanes.is_empty() && self.scraps.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Adds a run's pieces on the tiles that touch the cells `kept`.
    pub fn add(&mut self, run: Run, player: usize, kept: Region) {
        let kept_tiles = kept.in_blocks_of(TILE_CELLS);
        if run.start.side == Side::Hilbert || run.start.side.is_slanted() {
            return scrap::cut(run, player, kept_tiles, |tile, scrap| {
                let scraps = self.scraps.entry(tile).or_default();
                let room = scraps.capacity();
                scraps.push(scrap);
                self.bytes += ((scraps.capacity() - room) * size_of::<Scrap>()) as u64;
            });
        }
        let touched = Region::around(run.first().position().into(), run.last().position().into());
        let tiles = touched.in_blocks_of(TILE_CELLS).intersection(kept_tiles);
        if tiles.area() == 0 {
            return;
        }
        let key = LaneKey::through(tiles.min, run.start.side);
        let lane = self.lanes.entry(key).or_insert_with(|| Lane::new(key));
        self.bytes -= lane.bytes();
        lane.add(run, player, tiles);
        self.bytes += lane.bytes();
    }

    pub fn take_scraps(&mut self) -> FxHashMap<I64Vec2, Vec<Scrap>> {
        std::mem::take(&mut self.scraps)
    }

    /// Lanes that share pages come together.
    pub fn into_lanes(self) -> Vec<Lane> {
        let mut lanes: Vec<_> = self.lanes.into_values().collect();
        lanes.sort_unstable_by_key(|lane| (lane.key.side as usize, lane.key.across));
        lanes
    }
}
