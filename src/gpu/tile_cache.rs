//! The GPU's copy of the board: every tile's counts, and as many tiles' cells as fit.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use wgpu::BufferUsages;

use super::limits::Limits;
use super::recorder::Recorder;
use super::resource::Storage;
use super::{Gpu, pipeline};
use crate::board::{Board, TILE_CELLS, Tile, planes_for};

// These four have twins in tiles.wgsl.
pub const FIRST_COUNTED_LEVEL: u32 = 4;
pub const LAST_COUNTED_LEVEL: u32 = 7;
const PYRAMID_BLOCKS: u64 = 340;
const NO_SLOT: u32 = u32::MAX;

const DIRECTORY_ENTRY_BYTES: u64 = 24;
/// The most that one submission uploads.
const UPLOAD_BYTES: u64 = 8 << 20;

pub fn pyramid_bytes(players: usize) -> u64 {
    players.div_ceil(2) as u64 * PYRAMID_BLOCKS * 4
}

fn cell_bytes(players: usize) -> u64 {
    (TILE_CELLS * TILE_CELLS / 8) as u64 * planes_for(players) as u64
}

/// How many tiles can have their cells on the device at once.
pub fn cell_slots(limits: &Limits, players: usize) -> usize {
    (limits.buffer_bytes / cell_bytes(players)) as usize
}

/// The twin of `Arrival` in build.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Arrival {
    key: IVec2,
    slot: u32,
    uploaded: u32,
    changed: [u32; 2],
    index: u32,
    players: u32,
}

/// What the device has of one of the board's tiles.
#[derive(Clone, Default)]
struct Held {
    /// Shares its cells with the board, so it costs no memory until the board moves on.
    tile: Option<Tile>,
    slot: Option<u32>,
}

/// Which tile's cells are in which slot.
#[derive(Default)]
struct Ledger {
    tiles: Vec<Held>,
    slots: Vec<usize>,
    /// The slot that is considered for eviction next.
    hand: usize,
}

impl Ledger {
    /// Gives a tile a free slot or, if it is one of `needed`, the slot of a tile that is not.
    fn assign(&mut self, tile: usize, capacity: usize, needed: &[usize]) {
        let is_needed = |tile: usize| needed.binary_search(&tile).is_ok();
        if self.tiles[tile].slot.is_some() {
            return;
        }
        if self.slots.len() < capacity {
            self.tiles[tile].slot = Some(self.slots.len() as u32);
            self.slots.push(tile);
        } else if is_needed(tile) {
            while is_needed(self.slots[self.hand]) {
                self.hand = (self.hand + 1) % capacity;
            }
            let evicted = std::mem::replace(&mut self.slots[self.hand], tile);
            self.tiles[tile].slot = self.tiles[evicted].slot.take();
        }
    }
}

pub struct TileCache {
    build: wgpu::ComputePipeline,
    arrivals: Storage,
    upload: Storage,
    pub directory: Storage,
    pub cells: Storage,
    pub pyramid: Storage,
    ledger: Ledger,
    /// The board's id, and its revision at the last sync.
    pub version: (u64, u64),
    /// Counts the syncs that uploaded anything, and is stamped on the tiles that they did.
    pub uploads: u32,
}

impl TileCache {
    pub fn new(gpu: &Gpu) -> TileCache {
        let storage = |label| Storage::new(gpu, label, BufferUsages::empty());
        TileCache {
            build: pipeline::compute(gpu, pipeline::BUILD, "build"),
            arrivals: storage("arrivals"),
            upload: storage("upload"),
            directory: storage("directory"),
            cells: storage("cells"),
            pyramid: storage("pyramid"),
            ledger: Ledger::default(),
            version: (0, 0),
            uploads: 0,
        }
    }

    pub fn tile_count(&self) -> usize {
        self.ledger.tiles.len()
    }

    pub fn has_all_cells(&self) -> bool {
        self.ledger.slots.len() == self.ledger.tiles.len()
    }

    /// Uploads what has changed on the board, and the cells of the `needed` tiles: a sorted list
    /// that is no longer than [`cell_slots`].
    pub fn sync(&mut self, recorder: &mut Recorder, board: &Board, needed: &[usize]) {
        let (limits, players) = (recorder.gpu.limits, board.players());
        if board.version().0 != self.version.0 {
            self.ledger = Ledger::default();
        }
        let count = board.tiles().len().min(limits.tiles(players));
        let held = &mut self.ledger.tiles;
        held.resize(count, Held::default());
        let changed = if board.version() == self.version { 0..0 } else { 0..count };
        let mut stale: Vec<_> = changed
            .filter(|&tile| held[tile].tile.as_ref().is_none_or(|held| held.revision != board.tiles()[tile].revision))
            .collect();
        stale.extend(needed.iter().filter(|&&tile| tile < count && held[tile].slot.is_none()));
        stale.sort_unstable();
        stale.dedup();
        self.version = board.version();
        if stale.is_empty() {
            return;
        }

        self.uploads += 1;
        let arrivals: Vec<_> = stale.into_iter().map(|tile| self.admit(board, tile, &limits, needed)).collect();
        self.directory.reserve(recorder, count as u64 * DIRECTORY_ENTRY_BYTES);
        self.pyramid.reserve(recorder, count as u64 * pyramid_bytes(players));
        self.cells.reserve(recorder, self.ledger.slots.len() as u64 * cell_bytes(players));
        for arrivals in arrivals.chunks((UPLOAD_BYTES.min(limits.buffer_bytes) / cell_bytes(players)) as usize) {
            self.upload(recorder, board, arrivals);
        }
    }

    /// Books a tile in. A growing board changes only a few lines of each tile at its edge.
    fn admit(&mut self, board: &Board, index: usize, limits: &Limits, needed: &[usize]) -> Arrival {
        let (tile, slot_before) = (&board.tiles()[index], self.ledger.tiles[index].slot);
        self.ledger.assign(index, cell_slots(limits, board.players()), needed);
        let held = &mut self.ledger.tiles[index];
        let before = held.tile.replace(tile.clone()).filter(|_| held.slot == slot_before);
        let changed = before.map_or(0..TILE_CELLS as usize, |before| tile.lines_unlike(&before));
        Arrival {
            key: tile.key.as_ivec2(),
            slot: held.slot.unwrap_or(NO_SLOT),
            uploaded: self.uploads,
            changed: [changed.start as u32, changed.end as u32],
            index: index as u32,
            players: board.players() as u32,
        }
    }

    fn upload(&mut self, recorder: &mut Recorder, board: &Board, arrivals: &[Arrival]) {
        let (queue, tile_bytes) = (&recorder.gpu.queue, cell_bytes(board.players()));
        let bytes = wgpu::BufferSize::new(arrivals.len() as u64 * tile_bytes).expect("there are tiles");
        self.arrivals.reserve(recorder, size_of_val(arrivals) as u64);
        self.upload.reserve(recorder, bytes.get());
        queue.write_buffer(&self.arrivals.buffer, 0, bytemuck::cast_slice(arrivals));
        // If there is no staging memory, the device has recorded a fault for `Gpu::check` to report.
        if let Some(mut staging) = queue.write_buffer_with(&self.upload.buffer, 0, bytes) {
            for (arrival, start) in arrivals.iter().zip((0..).step_by(tile_bytes as usize)) {
                staging
                    .slice(start..start + tile_bytes as usize)
                    .copy_from_slice(bytemuck::cast_slice(board.tiles()[arrival.index as usize].words()));
            }
        }
        let buffers = [&self.arrivals, &self.upload, &self.directory, &self.cells, &self.pyramid];
        let bindings: Vec<_> = (0..).zip(buffers.map(Storage::binding)).collect();
        recorder.compute("build", &self.build, &bindings).dispatch_workgroups(arrivals.len() as u32, 1, 1);
        recorder.submit();
    }
}
