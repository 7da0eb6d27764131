//! The simulation's end of the stream: takes orders, steps the simulation, and pushes snapshots into the ring.

use std::sync::mpsc::{Receiver, Sender, TryRecvError};

use web_time::{Duration, Instant};

use crate::board::Board;
use crate::game::{Goal, Rules};
use crate::simulation::{Control, Halt, LawStatus, LivePosition, Need, Simulation};

/// The longest that the idle producer looks for a game's law.
const IDLE_SEARCH_TIME: Duration = Duration::from_secs(4);

pub enum Order {
    /// Heads for a goal in a game. If that is the present game, the simulation goes on, or back, from what it knows.
    Start {
        game_number: u64,
        rules: Rules,
        control: Control,
        goal: Goal,
        resumed: Option<Box<Simulation>>,
    },
    /// Replaces the task.
    Play(Task),
    /// Says whether to play no further for now.
    Rest(bool),
    Visit(Box<dyn FnOnce(&mut Simulation) + Send>),
}

/// A goal to play to. A game that is already past it stops where it is.
#[derive(Clone, Copy)]
pub struct Task {
    /// The number that the task's last snapshot carries back.
    pub number: u64,
    pub goal: Goal,
}

/// A position of the game. Its board shares all but the newest tiles with that of the snapshot before.
pub struct Snapshot {
    pub(super) game_number: u64,
    /// The number of the task that this snapshot completes, if it does.
    pub(super) completes: Option<u64>,
    pub board: Board,
    /// The cell that each player would take next.
    pub next_cells: Vec<u64>,
    /// The bytes that the game holds.
    pub memory: u64,
    pub halt: Option<Halt>,
    /// How many cells are settled in the game, if its board is cut off and so cannot tell.
    pub settled_if_cut: Option<u64>,
}

/// What a producer needs before it can do more.
pub enum Waiting {
    /// The producer can work on.
    No,
    /// The producer needs an order, or that the ring be emptied.
    ForConsumer,
    /// The consumer is gone.
    Forever,
}

pub struct Producer {
    orders: Receiver<Order>,
    ring: rtrb::Producer<Snapshot>,
    law_statuses: Sender<(u64, LawStatus)>,
    current: Option<CurrentGame>,
    /// The task, until a snapshot has completed it.
    task: Option<Task>,
    is_resting: bool,
    /// Whether the boards on the way to a goal are merged on a second thread, while the game plays on.
    pub has_second_thread: bool,
}

struct CurrentGame {
    /// The number that each snapshot carries, so that the consumer can drop those of earlier games.
    number: u64,
    simulation: Simulation,
    /// When the game's board was last asked for, for a snapshot or a bookmark.
    last_asked: Option<Instant>,
    idle_time_left: Duration,
    /// The last status of the law that the consumer was sent.
    law_status: Option<LawStatus>,
}

impl Producer {
    pub fn new(
        orders: Receiver<Order>,
        ring: rtrb::Producer<Snapshot>,
        law_statuses: Sender<(u64, LawStatus)>,
    ) -> Producer {
        Producer { orders, ring, law_statuses, current: None, task: None, is_resting: false, has_second_thread: false }
    }

    /// Works for about `time`, if there is anything to do. Never blocks.
    pub fn work(&mut self, time: Duration) -> Waiting {
        loop {
            match self.orders.try_recv() {
                Ok(order) => self.obey(order),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Waiting::Forever,
            }
        }
        if self.is_resting || self.task.is_some() && self.ring.is_full() {
            return Waiting::ForConsumer;
        }
        let Some(current) = &mut self.current else { return Waiting::ForConsumer };
        let Some(task) = self.task else {
            let has_worked = current.search_idly(time);
            self.report_finding();
            return if has_worked { Waiting::No } else { Waiting::ForConsumer };
        };

        let has_unread = self.ring.slots() < self.ring.buffer().capacity();
        let (is_complete, halt) = match current.play(task.goal, time) {
            // Unread snapshots hold on to old tiles, so memory may yet come free.
            Err(Halt::BoardTooLarge(_)) if has_unread => return Waiting::ForConsumer,
            Err(halt) => (true, Some(halt)),
            Ok(is_reached) => (is_reached, None),
        };
        // A slow consumer sees fewer positions, and never slows the game.
        let is_wanted = is_complete || !has_unread;
        let is_due = current.is_board_due() && (is_wanted || current.simulation.is_bookmark_due());
        // A game's first board is quickly merged, and someone is waiting to see it.
        let merges_here = !self.has_second_thread || current.last_asked.is_none();
        let position = if is_complete || is_due && merges_here {
            Some(current.present_position(halt.is_none()))
        } else if is_due {
            current.request_position()
        } else {
            current.simulation.take_requested()
        };
        let completed = self.task.take_if(|_| is_complete);
        let snapshot = position.filter(|_| is_wanted).map(|position| current.snapshot(position, completed, halt));
        self.report_finding();
        if let Some(snapshot) = snapshot {
            assert!(self.ring.push(snapshot).is_ok(), "the ring had room, and only we fill it");
        }
        Waiting::No
    }

    /// Sends what is known of the law, if that has changed. The consumer may be asleep for long.
    fn report_finding(&mut self) {
        let Some(current) = &mut self.current else { return };
        let law_status = current.simulation.law_status(self.task.is_some(), !current.idle_time_left.is_zero());
        if current.law_status.replace(law_status.clone()).is_none_or(|last| last != law_status) {
            // If the consumer is gone, the next order says so.
            let _ = self.law_statuses.send((current.number, law_status));
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Start { game_number: number, rules, control, goal, resumed } => {
                let is_same_game = |game: &CurrentGame| game.simulation.rules().mechanics() == rules.mechanics();
                let same = self.current.take().filter(|game| resumed.is_none() && is_same_game(game));
                let idle_time_left = same.as_ref().map_or(IDLE_SEARCH_TIME, |game| game.idle_time_left);
                let known = resumed.map(|simulation| *simulation).or(same.map(|game| game.simulation));
                let mut simulation = known.unwrap_or_else(|| Simulation::new(&rules, control.clone()));
                simulation.go_live(control, goal);
                self.current =
                    Some(CurrentGame { number, simulation, last_asked: None, idle_time_left, law_status: None });
                self.task = None;
            }
            Order::Play(task) => self.task = Some(task),
            Order::Rest(is_resting) => self.is_resting = is_resting,
            Order::Visit(visit) => {
                if let Some(current) = &mut self.current {
                    visit(&mut current.simulation);
                }
            }
        }
    }
}

impl CurrentGame {
    /// Steps towards `goal` for about `time`, and returns whether the game has got there.
    fn play(&mut self, goal: Goal, time: Duration) -> Result<bool, Halt> {
        let start = Instant::now();
        while !self.simulation.has_passed(goal) {
            if start.elapsed() >= time {
                return Ok(false);
            }
            self.simulation.aim(goal, Need::BOARD);
            self.simulation.step()?;
        }
        Ok(true)
    }

    /// Works on the law for about `time`. Returns false if there was nothing to do.
    fn search_idly(&mut self, time: Duration) -> bool {
        let start = Instant::now();
        let has_idle_time = !self.idle_time_left.is_zero();
        let has_worked = self.simulation.step_idly(has_idle_time);
        while start.elapsed() < time && self.simulation.step_idly(has_idle_time) {}
        self.idle_time_left = self.idle_time_left.saturating_sub(start.elapsed());
        has_worked
    }

    /// The position where the game stands. Its board is merged on this thread, so the game waits for it.
    fn present_position(&mut self, may_bookmark: bool) -> LivePosition {
        if may_bookmark {
            self.simulation.bookmark();
        }
        let position = self.simulation.position();
        self.last_asked = Some(Instant::now());
        position
    }

    /// Requests the position where the game stands from the second thread, and returns any that was requested earlier.
    fn request_position(&mut self) -> Option<LivePosition> {
        let earlier = self.simulation.request_position();
        self.last_asked = Some(Instant::now());
        earlier
    }

    /// Whether it is time for another board. Each one packs the tiles at the growing edge again, so a large game
    /// gets fewer: 60 a second at 10^8 pieces, and 6 at 10^10.
    fn is_board_due(&self) -> bool {
        let interval = Duration::from_millis((self.simulation.played_pieces().isqrt() / 600).min(200));
        self.last_asked.is_none_or(|last| last.elapsed() >= interval)
    }

    fn snapshot(&self, position: LivePosition, completed: Option<Task>, halt: Option<Halt>) -> Snapshot {
        Snapshot {
            game_number: self.number,
            completes: completed.map(|task| task.number),
            board: position.board,
            next_cells: position.next_cells,
            memory: self.simulation.memory(),
            halt,
            settled_if_cut: self.simulation.settled_if_cut(),
        }
    }
}
