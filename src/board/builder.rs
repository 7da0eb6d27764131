//! Turns the engine's runs into a board.
//!
//! Runs wait, and are merged in bulk. When many have come, or a board is requested ahead, a second thread merges them
//! while the engine plays on.

use std::ops::RangeInclusive;
use std::thread::JoinHandle;

use super::census::Census;
use super::merge::{PendingRuns, merge};
use super::page::{Interner, PAGE_LEVEL, Page, PageTable};
use super::position::Board;
use super::shared::new_id;
use crate::engine::{Engine, Run, Sink};
use crate::game::{Mechanics, Rules};
use crate::geometry::Region;

/// The most bytes of runs that wait for a merge. More would be no more efficient, and would miss the CPU's caches.
const MOST_PENDING_BYTES: u64 = 16 << 20;

pub struct Builder {
    /// The board, whose census has every piece so far, but whose pages lack those that are `pending`.
    pub(super) board: Board,
    pub(super) interner: Interner,
    /// A running merge, which has taken the interner and the board's pages with it.
    merge_job: Option<MergeJob>,
    /// The board that was requested, from the end of its merge until it is taken.
    requested: Option<Board>,
    /// Only the tiles that touch these cells are kept.
    pub(super) kept: Region,
    /// Only the pieces on these rings are kept.
    kept_rings: RangeInclusive<i64>,
    pending: PendingRuns,
    /// The size at which `pending` is merged.
    most_pending_bytes: u64,
}

/// A merge on another thread.
struct MergeJob {
    thread: JoinHandle<(PageTable, Interner)>,
    /// The bytes of all that the job has taken with it.
    bytes: u64,
    /// The board that was requested, if this job makes its pages.
    requested: Option<Board>,
}

impl Builder {
    pub fn new(mechanics: &Mechanics) -> Builder {
        Builder::within(mechanics, Region::EVERYWHERE)
    }

    /// Counts every piece, but remembers only the ones in or near `kept`.
    pub fn within(mechanics: &Mechanics, kept: Region) -> Builder {
        Builder::with_census(Census::new(mechanics.cell_order, mechanics.turns), kept)
    }

    /// A builder with these counts, and no pieces.
    pub(super) fn with_census(census: Census, kept: Region) -> Builder {
        Builder {
            board: Board::with_census(census),
            interner: Interner::default(),
            merge_job: None,
            requested: None,
            kept,
            kept_rings: 0..=i64::MAX,
            pending: PendingRuns::default(),
            most_pending_bytes: MOST_PENDING_BYTES,
        }
    }

    /// From now on, remembers only the pieces on these rings.
    pub fn keep_rings(&mut self, rings: RangeInclusive<i64>) {
        self.kept_rings = rings;
    }

    /// Forgets where the pieces stand, and from now on only counts them.
    pub fn keep_nothing(&mut self) {
        *self = Builder::with_census(self.board.census.clone(), Region::NOWHERE);
    }

    pub fn census(&self) -> &Census {
        &self.board.census
    }

    pub fn kept(&self) -> Region {
        self.kept
    }

    /// The board with every piece so far.
    pub fn board(&mut self) -> &Board {
        self.merge();
        // A requested board must not arrive after a later one.
        self.requested = None;
        &self.board
    }

    /// Has the second thread make the board with every piece so far, while the builder takes further runs. The request
    /// is withdrawn by [`Builder::board`], by going back, and by a lack of memory.
    pub fn request_board(&mut self) {
        self.merge_in_background();
        self.requested = None;
        let requested = self.merge_job.as_mut().map_or(&mut self.requested, |merge_job| &mut merge_job.requested);
        *requested = Some(self.board.clone());
    }

    /// Takes the board that was requested, if it is ready. Never waits.
    pub fn take_requested(&mut self) -> Option<Board> {
        if self.merge_job.as_ref().is_some_and(|merge_job| merge_job.thread.is_finished()) {
            self.finish_merge_job();
        }
        self.requested.take()
    }

    /// Goes back to a board that this builder has handed out.
    pub fn return_to(&mut self, board: &Board) {
        self.finish_merge_job();
        self.requested = None;
        self.pending = PendingRuns::default();
        // Within one id, a board only ever gains pieces.
        self.board = board.clone();
        self.board.id = new_id();
    }

    /// The bytes that the builder holds, including the pages and patterns that only earlier boards use.
    pub fn memory(&self) -> u64 {
        let in_job = self.merge_job.as_ref().map_or(0, |merge_job| merge_job.bytes);
        in_job + self.bytes_to_merge() + self.board.census.memory()
    }

    /// The bytes of all that a merge works on.
    fn bytes_to_merge(&self) -> u64 {
        self.interner.bytes() + self.pending.bytes() + self.board.table_bytes()
    }

    /// Frees what it must to stay within `budget` bytes, and returns whether that was possible.
    pub fn shrink_to(&mut self, budget: u64) -> bool {
        self.most_pending_bytes = MOST_PENDING_BYTES.min(budget / 16);
        if self.memory() <= budget {
            return true;
        }
        self.merge();
        self.sweep();
        // With less room than this leaves, the time would go into sweeping.
        let most_bytes = budget - budget / 16;
        if self.memory() > most_bytes && self.requested.take().is_some() {
            self.sweep();
        }
        self.memory() <= most_bytes
    }

    /// Removes the tiles that lie wholly within the first `settled` cells, and returns them as a board of their own.
    pub fn take_settled(&mut self, settled: u64) -> Board {
        self.merge();
        let cell_order = self.board.cell_order();
        let mut taken = Board::with_census(Census::new(cell_order, self.board.census.turns()));
        for (key, page) in std::mem::take(self.board.pages_mut()) {
            let mut staying = Page::EMPTY;
            let mut leaving = Page::EMPTY;
            for tile in page.tiles_in(key, Region::block(key, PAGE_LEVEL)) {
                let part = if cell_order.cells_to_hold(tile.cells()) <= settled { &mut leaving } else { &mut staying };
                part.0[Page::slot_of(tile.key)] = Some(tile.pattern.into_owned());
            }
            for (board, part) in [(&mut self.board, staying), (&mut taken, leaving)] {
                if part != Page::EMPTY {
                    board.pages_mut().insert(key, self.interner.pages.intern(part));
                }
            }
        }
        self.board.revision += 1;
        taken
    }

    /// Frees the pages and patterns that no board holds any more.
    pub fn sweep(&mut self) {
        self.finish_merge_job();
        self.interner.sweep();
    }

    fn merge(&mut self) {
        self.finish_merge_job();
        let pending = std::mem::take(&mut self.pending);
        // Sequences ask for the board once for each cell, and even an empty merge takes time.
        if !pending.is_empty() {
            (*self.board.pages_mut(), self.interner) = self.take_merge(pending)();
        }
    }

    fn merge_in_background(&mut self) {
        if cfg!(target_family = "wasm") {
            return self.merge();
        }
        self.finish_merge_job();
        let bytes = self.bytes_to_merge();
        let pending = self.pending.take_leaving_room();
        self.merge_job =
            Some(MergeJob { thread: std::thread::spawn(self.take_merge(pending)), bytes, requested: None });
    }

    /// Waits for the second thread. Any board that was requested is then ready.
    pub fn finish_merge_job(&mut self) {
        let Some(MergeJob { thread, requested, .. }) = self.merge_job.take() else { return };
        let (table, interner) = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        if let Some(mut board) = requested {
            board.pages_mut().clone_from(&table);
            self.requested = Some(board);
        }
        (*self.board.pages_mut(), self.interner) = (table, interner);
    }

    /// The job of merging some runs, which takes the pages and the interner and returns them.
    fn take_merge(&mut self, pending: PendingRuns) -> impl FnOnce() -> (PageTable, Interner) + use<> {
        let mut table = std::mem::take(self.board.pages_mut());
        let mut interner = std::mem::take(&mut self.interner);
        let players = self.board.players();
        let slack = self.most_pending_bytes / 4;
        move || {
            merge(pending, players, &mut table, &mut interner);
            interner.sweep_if_grown(slack);
            (table, interner)
        }
    }
}

impl Board {
    /// The board after `pieces` turns, which must be few enough for it to fit in memory.
    pub fn played(rules: &Rules, pieces: u64) -> Board {
        let mut builder = Builder::new(rules.mechanics());
        Engine::new(rules.mechanics()).advance(pieces, &mut builder).expect("memory runs out long before the cells do");
        builder.board().clone()
    }
}

impl Sink for Builder {
    fn take(&mut self, run: Run) {
        self.board.census.take(run);
        self.board.revision += 1;
        if self.kept_rings.contains(&run.start.ring) {
            self.pending.add(run, self.board.census.turns().player_in(run.seat), self.kept);
            if self.pending.filled_bytes() > self.most_pending_bytes {
                self.merge_in_background();
            }
        }
    }
}
