//! The GPU's part of the board: a directory of tiles, and the cells and counts of recently used patterns.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use super::limits::DeviceLimits;
use super::recorder::PassRecorder;
use super::slot_table::SlotTable;
use super::storage::StorageBuffer;
use super::{Gpu, pipeline};
use crate::board::pattern::{LINES, Pattern, planes_for};
use crate::board::{Board, TILE_CELLS, Tile};
use crate::geometry::Region;

// These two have twins in tiles.wgsl.
pub const LAST_COUNTED_LEVEL: u32 = 7;
const PYRAMID_BLOCKS: u64 = 340;

/// The most tiles in the directory, which is more than a view needs at the levels that are counted from cells.
/// Beyond that the CPU, which has the counts already, is done before the cells would have arrived.
pub const MAX_TILES: usize = 16_384;
/// About the most bytes that one submission uploads.
const UPLOAD_BYTES: u64 = 8 << 20;

fn pyramid_bytes(players: usize) -> u64 {
    players.div_ceil(2) as u64 * PYRAMID_BLOCKS * 4
}

fn cell_bytes(players: usize) -> u64 {
    (TILE_CELLS * TILE_CELLS / 8) as u64 * planes_for(players) as u64
}

/// How many tiles the device can work on at once, even if no two are equal.
pub fn capacity(limits: &DeviceLimits, players: usize) -> usize {
    let fitting = limits.buffer_bytes / (cell_bytes(players) + pyramid_bytes(players));
    if limits.compute { MAX_TILES.min(fitting as usize) } else { 0 }
}

/// Whether the tiles that touch `cells` are within the [`capacity`].
pub fn fits(limits: &DeviceLimits, board: &Board, cells: Region) -> bool {
    limits.compute && board.tiles_in(cells).nth(capacity(limits, board.players())).is_none()
}

/// The twin of `DirectoryEntry` in tiles.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct DirectoryEntry {
    key: IVec2,
    lines: [u32; 2],
    slot: u32,
    padding: u32,
}

/// The twin of `PatternUpload` in build.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PatternUpload {
    slot: u32,
    start: u32,
    players: u32,
}

/// Some lines of a tile.
pub struct TileLines<'a> {
    pub tile: Tile<'a>,
    pub lines: Range<usize>,
}

pub struct TileCache {
    build: wgpu::ComputePipeline,
    uploads: StorageBuffer,
    packed: StorageBuffer,
    pub directory: StorageBuffer,
    pub cells: StorageBuffer,
    pub pyramid: StorageBuffer,
    slots: SlotTable,
    /// The number of players, on which a slot's size depends.
    players: usize,
    /// How many tiles the directory has.
    pub tiles: u32,
    /// A board's version and a region, if the directory holds all the lines of all the tiles there.
    covered: Option<((u64, u64), Region)>,
}

impl TileCache {
    pub fn new(gpu: &Gpu) -> TileCache {
        let storage = |label| StorageBuffer::new(gpu, label);
        TileCache {
            build: pipeline::compute(gpu, pipeline::BUILD, "build"),
            uploads: storage("uploads"),
            packed: storage("packed"),
            directory: storage("directory"),
            cells: storage("cells"),
            pyramid: storage("pyramid"),
            slots: SlotTable::default(),
            players: 0,
            tiles: 0,
            covered: None,
        }
    }

    pub fn memory(&self) -> u64 {
        let buffers = [&self.uploads, &self.packed, &self.directory, &self.cells, &self.pyramid];
        buffers.iter().map(|storage| storage.buffer.size()).sum()
    }

    /// Makes the directory hold the tiles that touch `cells`, which must be within the [`capacity`].
    /// If there is room their neighbors come too, so that a pan only culls.
    pub fn cover(&mut self, recorder: &mut PassRecorder, board: &Board, cells: Region) {
        if self.covered.is_some_and(|(version, covered)| version == board.version() && covered.holds(cells)) {
            return;
        }
        let around = cells.grown(2 * TILE_CELLS);
        let cells = if fits(&recorder.gpu.limits, board, around) { around } else { cells };
        let tiles: Vec<_> = board.tiles_in(cells).map(|tile| TileLines { tile, lines: 0..LINES }).collect();
        self.load(recorder, board.players(), &tiles);
        self.covered = Some((board.version(), cells));
    }

    /// Makes the directory hold these lines of these tiles, which must be within the [`capacity`].
    pub fn load(&mut self, recorder: &mut PassRecorder, players: usize, tiles: &[TileLines]) {
        if self.players != players {
            self.players = players;
            self.slots = SlotTable::default();
        }
        self.slots.begin_load(tiles.iter().map(|wanted| wanted.tile.pattern.id()));

        let capacity = capacity(&recorder.gpu.limits, players);
        let mut entries = Vec::with_capacity(tiles.len());
        let mut new_patterns: Vec<(u32, &Pattern)> = Vec::new();
        for TileLines { tile, lines } in tiles {
            let slot = self.slots.slot_of(tile.pattern.id()).unwrap_or_else(|| {
                let slot = self.slots.insert(tile.pattern.id(), capacity);
                new_patterns.push((slot as u32, &tile.pattern));
                slot
            });
            let lines = [lines.start as u32, lines.end as u32];
            entries.push(DirectoryEntry { key: tile.key.as_ivec2(), lines, slot: slot as u32, padding: 0 });
        }
        self.tiles = entries.len() as u32;
        self.covered = None;
        self.directory.fill(recorder, bytemuck::cast_slice(&entries));

        let slots = self.slots.slots_in_use() as u64;
        self.cells.reserve(recorder, slots * cell_bytes(players));
        self.pyramid.reserve(recorder, slots * pyramid_bytes(players));
        let upload_bytes = UPLOAD_BYTES.min(recorder.gpu.limits.buffer_bytes / 4);
        let at_once = (upload_bytes / cell_bytes(players)).max(1);
        for new_patterns in new_patterns.chunks(at_once as usize) {
            self.build(recorder, new_patterns);
        }
    }

    /// Uploads patterns, and has the device unpack and count each into its slot, in one submission.
    fn build(&mut self, recorder: &mut PassRecorder, new_patterns: &[(u32, &Pattern)]) {
        let mut uploads = Vec::new();
        let mut packed = Vec::new();
        for &(slot, pattern) in new_patterns {
            let start = (packed.len() / size_of::<u32>()) as u32;
            uploads.push(PatternUpload { slot, start, players: self.players as u32 });
            packed.extend_from_slice(&pattern.order);
            for line in pattern.distinct_lines() {
                packed.extend_from_slice(bytemuck::cast_slice(line));
            }
        }
        self.uploads.fill(recorder, bytemuck::cast_slice(&uploads));
        self.packed.fill(recorder, &packed);
        let bindings = [
            (0, self.uploads.binding()),
            (1, self.packed.binding()),
            (2, self.cells.binding()),
            (3, self.pyramid.binding()),
        ];
        recorder.compute("build", &self.build, &bindings).dispatch_workgroups(uploads.len() as u32, 1, 1);
        recorder.submit();
    }
}
