//! Plays on a thread of its own, or a slice each frame, and carries the board through a lock-free ring.

mod producer;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Thread};

use web_time::{Duration, Instant};

use crate::board::Board;
use crate::game::{Goal, Rules};
use crate::simulation::{Control, Halt, LawStatus, Simulation};
pub use producer::Snapshot;
use producer::{Order, Producer, Task, Waiting};

const RING_SNAPSHOTS: usize = 8;

/// The thread looks for orders this often.
const BETWEEN_ORDERS: Duration = Duration::from_millis(4);
/// Without a thread the game gets as long as the rest of the frame took, within these bounds.
const LEAST_INLINE: Duration = Duration::from_millis(8);
const MOST_INLINE: Duration = Duration::from_millis(40);

enum Worker {
    /// A thread, which parks whenever it is done.
    Thread(Thread),
    /// A producer that works only inside [`Stream::receive`].
    Inline { producer: Box<Producer>, rests_since: Instant },
}

/// The consumer's end. None of its methods waits for the simulation.
pub struct Stream {
    orders: Sender<Order>,
    ring: rtrb::Consumer<Snapshot>,
    /// What is known of a game's law, each with the number of its game.
    law_statuses: Receiver<(u64, LawStatus)>,
    uses_laws: bool,
    worker: Worker,
    /// Counts the games that were started. Snapshots with another number are stale.
    game_number: u64,
    /// Counts the tasks that were sent.
    task_number: u64,
    /// True from sending a task until the snapshot that completes the last one.
    busy: bool,
    is_resting: bool,
}

impl Stream {
    /// Simulates on a thread of its own or, where none can be started, a slice each frame.
    pub fn threaded() -> Stream {
        let threaded = Stream::new(|mut producer| {
            producer.has_second_thread = true;
            let simulate = move || loop {
                match producer.work(BETWEEN_ORDERS) {
                    Waiting::No => {}
                    Waiting::ForConsumer => thread::park(),
                    Waiting::Forever => break,
                }
            };
            let handle = thread::Builder::new().name("simulation".into()).spawn(simulate)?;
            Ok(Worker::Thread(handle.thread().clone()))
        });
        threaded.unwrap_or_else(|_| Stream::inline())
    }

    /// Simulates a slice at each call of [`Stream::receive`].
    pub fn inline() -> Stream {
        let make_worker = |producer| Ok(Worker::Inline { producer: Box::new(producer), rests_since: Instant::now() });
        Stream::new(make_worker).expect("only starting a thread can fail")
    }

    fn new(make_worker: impl FnOnce(Producer) -> std::io::Result<Worker>) -> std::io::Result<Stream> {
        let (orders, inbox) = mpsc::channel();
        let (outbox, ring) = rtrb::RingBuffer::new(RING_SNAPSHOTS);
        let (reports, law_statuses) = mpsc::channel();
        let worker = make_worker(Producer::new(inbox, outbox, reports))?;
        Ok(Stream {
            orders,
            ring,
            law_statuses,
            uses_laws: false,
            worker,
            game_number: 0,
            task_number: 0,
            busy: false,
            is_resting: false,
        })
    }

    /// Sets whether the stream looks for the law of each game, and jumps by it.
    pub fn using_laws(mut self, uses_laws: bool) -> Stream {
        self.uses_laws = uses_laws;
        self
    }

    /// What is known of a game's law before anyone has looked.
    pub fn first_law_status(&self) -> LawStatus {
        if self.uses_laws { LawStatus::Looking } else { LawStatus::Unproved(None) }
    }

    /// What has become known of the present game's law since the last call.
    pub fn new_law_status(&self) -> Option<LawStatus> {
        self.law_statuses
            .try_iter()
            .filter(|&(number, _)| number == self.game_number)
            .last()
            .map(|(_, law_status)| law_status)
    }

    /// Heads for a goal in a game that may hold `memory` bytes. Snapshots from before are dropped from now on.
    pub fn start(&mut self, rules: &Rules, memory: u64, goal: Goal) {
        self.begin(rules, memory, goal, None);
    }

    /// Like [`Stream::start`], for a game that has been played some way. Returns the board that the game goes on from.
    pub fn resume(&mut self, mut simulation: Box<Simulation>, memory: u64, goal: Goal) -> Board {
        simulation.go_live(self.control(memory), goal);
        let board = simulation.board();
        self.begin(&simulation.rules().clone(), memory, goal, Some(simulation));
        board
    }

    fn control(&self, memory: u64) -> Control {
        Control::new().memory(memory).laws(self.uses_laws)
    }

    fn begin(&mut self, rules: &Rules, memory: u64, goal: Goal, resumed: Option<Box<Simulation>>) {
        if self.ring.is_abandoned() {
            *self = Stream::threaded().using_laws(self.uses_laws);
        }
        self.game_number += 1;
        let control = self.control(memory);
        self.send(Order::Start { game_number: self.game_number, rules: rules.clone(), control, goal, resumed });
        self.play_to(goal);
    }

    /// Plays on to `goal`, or stops if the game is already past it.
    pub fn play_to(&mut self, goal: Goal) {
        self.task_number += 1;
        self.busy = true;
        self.send(Order::Play(Task { number: self.task_number, goal }));
    }

    /// Plays no further until the next [`Stream::receive`].
    pub fn rest(&mut self) {
        self.set_resting(true);
    }

    fn set_resting(&mut self, is_resting: bool) {
        if std::mem::replace(&mut self.is_resting, is_resting) != is_resting {
            self.send(Order::Rest(is_resting));
        }
    }

    /// Has the producer call `visit` with its simulation, between two snapshots.
    pub fn visit(&self, visit: impl FnOnce(&mut Simulation) + Send + 'static) {
        self.send(Order::Visit(Box::new(visit)));
    }

    fn send(&self, order: Order) {
        // If the producer is gone, `receive` reports it.
        let _ = self.orders.send(order);
        self.wake();
    }

    fn wake(&self) {
        if let Worker::Thread(thread) = &self.worker {
            thread.unpark();
        }
    }

    fn hang_up(&mut self) {
        self.orders = mpsc::channel().0;
        self.wake();
    }

    /// Whether snapshots are still to come.
    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// Empties the ring. Each snapshot is a whole position, so only the newest is returned.
    pub fn receive(&mut self) -> Result<Option<Snapshot>, Halt> {
        self.set_resting(false);
        if let Worker::Inline { producer, rests_since } = &mut self.worker {
            producer.work(rests_since.elapsed().clamp(LEAST_INLINE, MOST_INLINE));
            *rests_since = Instant::now();
        }
        if self.busy && self.ring.is_abandoned() {
            self.busy = false;
            return Err(Halt::Crash);
        }
        let ready = self.ring.read_chunk(self.ring.slots()).expect("only we empty the ring");
        let newest = ready.into_iter().filter(|snapshot| snapshot.game_number == self.game_number).last();
        if newest.as_ref().is_some_and(|newest| newest.completes == Some(self.task_number)) {
            self.busy = false;
        }
        if self.busy {
            self.wake();
        }
        Ok(newest)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.hang_up();
    }
}
