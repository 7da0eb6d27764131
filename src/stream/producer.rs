//! The simulation's end of the stream: takes orders, plays, and pushes batches into the ring.

use std::sync::mpsc::{Receiver, TryRecvError};

use super::Driver;
use crate::board::{Board, Update};
use crate::engine::OutOfCells;
use crate::game::{Goal, Rules};

/// What the consumer has room for.
#[derive(Clone, Copy)]
pub struct Room {
    /// Bytes, for the engine and the board together.
    pub memory: u64,
    pub tiles: usize,
    /// The most pieces that the consumer takes in a frame, and so the most in one batch.
    pub pieces_per_frame: u64,
}

impl Room {
    pub const UNLIMITED: Room = Room { memory: u64::MAX, tiles: usize::MAX, pieces_per_frame: u64::MAX };
}

/// Why a game cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("the board has filled the memory that is available to it")]
    Memory,
    #[error("the board has grown as large as this graphics adapter can hold")]
    Tiles,
    #[error(transparent)]
    OutOfCells(#[from] OutOfCells),
    #[error("the simulation has crashed, which is a fault in Knights")]
    Crash,
}

pub struct Order {
    pub number: u64,
    /// Starts a new run, which is known by this order's number.
    pub start: Option<(Rules, Room)>,
    pub goal: Goal,
}

/// The pieces placed since the last batch, packed in their tiles.
pub struct Batch {
    pub(super) run: u64,
    /// The number of the order that this batch completes, if it does.
    pub(super) completes: Option<u64>,
    pub(super) pieces: u64,
    pub update: Update,
    /// The cell that each player would take next.
    pub next_cells: Vec<u64>,
    pub halt: Option<Halt>,
}

struct Game {
    run: u64,
    driver: Driver,
    board: Board,
    room: Room,
}

impl Game {
    fn play(&mut self, goal: Goal) -> Result<(), Halt> {
        // Each batch makes the board copy its frontier tiles, so long frontiers are sent less often.
        let slices = 2 + self.board.tiles().len().isqrt() / 32;
        let full = self.driver.engine().pieces().saturating_add(self.room.pieces_per_frame);
        for _ in 0..slices {
            self.driver.largest_slice = full - self.driver.engine().pieces();
            if self.driver.has_reached(goal) || self.driver.largest_slice == 0 {
                break;
            } else if self.board.tiles().len() >= self.room.tiles {
                return Err(Halt::Tiles);
            } else if self.board.memory() + self.driver.engine().memory() >= self.room.memory {
                return Err(Halt::Memory);
            }
            self.driver.play_slice(goal, &mut self.board)?;
        }
        Ok(())
    }
}

/// What a producer needs before it can do more.
#[derive(PartialEq, Eq)]
pub enum Waiting {
    /// Nothing: it has just pushed a batch.
    No,
    /// An order, or room in the ring.
    ForConsumer,
    /// The consumer is gone.
    Forever,
}

pub struct Producer {
    orders: Receiver<Order>,
    ring: rtrb::Producer<Batch>,
    game: Option<Game>,
    /// The number and goal of the order being worked on.
    task: Option<(u64, Goal)>,
}

impl Producer {
    pub fn new(orders: Receiver<Order>, ring: rtrb::Producer<Batch>) -> Producer {
        Producer { orders, ring, game: None, task: None }
    }

    /// Plays for a few milliseconds, if there is anything to do. Never blocks.
    pub fn work(&mut self) -> Waiting {
        let mut start = None;
        loop {
            match self.orders.try_recv() {
                Ok(order) => {
                    self.task = Some((order.number, order.goal));
                    start = order.start.map(|start| (order.number, start)).or(start);
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Waiting::Forever,
            }
        }
        if let Some((run, (rules, room))) = start {
            self.game = Some(Game { run, driver: Driver::new(&rules), board: Board::new(rules.player_count()), room });
        }
        let (Some(game), Some((number, goal)), false) = (&mut self.game, self.task, self.ring.is_full()) else {
            return Waiting::ForConsumer;
        };

        let before = game.driver.engine().pieces();
        let halt = game.play(goal).err();
        let pieces = game.driver.engine().pieces() - before;
        if halt.is_some() || game.driver.has_reached(goal) {
            self.task = None;
        }
        let next_cells = (0..game.board.players()).map(|player| game.driver.engine().next_cell(player)).collect();
        let completes = self.task.is_none().then_some(number);
        let batch = Batch { run: game.run, completes, pieces, update: game.board.take_update(), next_cells, halt };
        assert!(self.ring.push(batch).is_ok(), "the ring had room, and only we fill it");
        Waiting::No
    }
}
