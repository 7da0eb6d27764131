//! The simulation's end of the stream: takes orders, plays, and pushes snapshots into the ring.

use std::sync::mpsc::{Receiver, Sender, TryRecvError};

use web_time::{Duration, Instant};

use super::inquiry::{Finding, Inquiry};
use crate::board::Board;
use crate::game::{Goal, Rules};
use crate::play::{Bookmarks, Halt, Playthrough, ProvedGame};

/// Is called on the simulation's thread.
pub type MakeGame = Box<dyn FnOnce() -> Playthrough + Send>;

pub enum Order {
    /// Replaces the game. With `back_to`, the present one is the same game, and if it knows a
    /// position with at most so many pieces, it returns there instead.
    Start {
        game_number: u64,
        make_game: MakeGame,
        back_to: Option<u64>,
        /// The game's rules, if its law is to be looked for.
        inquire_into: Option<Rules>,
    },
    /// Replaces the task.
    Play(Task),
    /// Whether to play no further for now.
    Rest(bool),
    Visit(Box<dyn FnOnce(&mut Playthrough) + Send>),
}

/// A goal to play to.
#[derive(Clone, Copy)]
pub struct Task {
    /// The last snapshot for this task carries it back.
    pub number: u64,
    pub goal: Goal,
}

/// The board as it has become. It shares all but its newest tiles with the one before.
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
    pub reached: Reached,
}

/// What a board that is cut off at some cell cannot say about its game.
#[derive(Clone, Copy)]
pub struct Reached {
    pub settled_cells: u64,
    /// Whether the board lacks any piece that has been placed.
    pub is_cut: bool,
}

/// What a producer needs before it can do more.
#[derive(PartialEq, Eq)]
pub enum Waiting {
    /// Nothing: it can play on.
    No,
    /// An order, or that the ring be emptied.
    ForConsumer,
    /// The consumer is gone.
    Forever,
}

pub struct Producer {
    orders: Receiver<Order>,
    ring: rtrb::Producer<Snapshot>,
    findings: Sender<(u64, Finding)>,
    current: Option<CurrentGame>,
    /// About the current game. It outlasts a replay.
    inquiry: Option<Inquiry>,
    /// None once a snapshot has completed it.
    task: Option<Task>,
    is_resting: bool,
}

impl Producer {
    pub fn new(orders: Receiver<Order>, ring: rtrb::Producer<Snapshot>, findings: Sender<(u64, Finding)>) -> Producer {
        Producer { orders, ring, findings, current: None, inquiry: None, task: None, is_resting: false }
    }

    /// Plays for about `time`, if there is anything to do. Never blocks.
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
        let is_inquiring = self.inquire(time);
        let (Some(current), Some(task)) = (&mut self.current, self.task) else {
            return if is_inquiring { Waiting::No } else { Waiting::ForConsumer };
        };
        let proved = self.inquiry.as_ref().and_then(Inquiry::proved_game);
        let mut last = proved.and_then(|proved| current.jump(proved, task));
        if task.goal.needs_law() && last.is_none() && !is_inquiring {
            last = Some(current.snapshot(Some(task), Some(Halt::NoLaw)));
        }
        if let Some(snapshot) = last {
            self.task = None;
            self.push(snapshot);
            return Waiting::No;
        }

        let has_unread = self.ring.slots() < self.ring.buffer().capacity();
        let halt = match current.play(task.goal, time) {
            // Unread snapshots hold on to old tiles, so memory may yet come free.
            Err(Halt::BoardTooLarge(_)) if has_unread => return Waiting::ForConsumer,
            played => played.err(),
        };
        let is_complete = halt.is_some() || current.game.driver.has_reached(task.goal);
        if !is_complete && !current.is_due() {
            return Waiting::No;
        }
        if halt.is_none() {
            current.bookmarks.follow(&mut current.game, current.memory / BOOKMARKS_SHARE);
        }
        let mut snapshot = None;
        // A slow consumer sees fewer positions, and never slows the game.
        if is_complete || !has_unread {
            let completed = self.task.take_if(|_| is_complete);
            snapshot = Some(current.snapshot(completed, halt));
        }
        current.last_pause = Some(Instant::now());
        snapshot.into_iter().for_each(|snapshot| self.push(snapshot));
        Waiting::No
    }

    fn push(&mut self, snapshot: Snapshot) {
        assert!(self.ring.push(snapshot).is_ok(), "the ring had room, and only we fill it");
    }

    /// Gives the inquiry its share of time, and says what it has found. False if it had no use for any.
    fn inquire(&mut self, time: Duration) -> bool {
        let goal = self.task.map(|task| task.goal);
        let has_worked = self.inquiry.as_mut().is_some_and(|inquiry| inquiry.work(goal, time));
        // The end of a task may be the end of the search.
        if has_worked || self.current.as_ref().is_some_and(|current| current.was_looking) {
            self.report(goal);
        }
        has_worked
    }

    fn report(&mut self, goal: Option<Goal>) {
        if let (Some(current), Some(inquiry)) = (&mut self.current, &mut self.inquiry) {
            let finding = inquiry.finding(goal);
            // The consumer may be asleep for long, so it is not told again and again that the search goes on.
            let is_looking = matches!(finding, Finding::Looking);
            if !(std::mem::replace(&mut current.was_looking, is_looking) && is_looking) {
                // If it is gone, the next order says so.
                let _ = self.findings.send((current.number, finding));
            }
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Start { game_number, make_game, back_to, inquire_into } => {
                let same = self.current.take().zip(back_to).and_then(|(current, pieces)| current.taken_back(pieces));
                let current = same.unwrap_or_else(|| CurrentGame::new(make_game()));
                self.inquiry = inquire_into.map(|rules| {
                    let same = self.inquiry.take().filter(|inquiry| inquiry.rules.mechanics() == rules.mechanics());
                    same.unwrap_or_else(|| Inquiry::new(rules, current.memory / INQUIRY_SHARE))
                });
                self.current = Some(CurrentGame {
                    number: game_number,
                    last_pause: None,
                    jumped_to: None,
                    was_looking: false,
                    ..current
                });
                self.task = None;
                self.report(None);
            }
            Order::Play(task) => self.task = Some(task),
            Order::Rest(is_resting) => self.is_resting = is_resting,
            Order::Visit(visit) => {
                if let Some(current) = &mut self.current {
                    visit(&mut current.game);
                }
            }
        }
    }
}

/// Earlier positions may take one part in this many of the memory, and give way when the game needs it.
const BOOKMARKS_SHARE: u64 = 8;
/// Beside that memory, the search for a law or the board inside it may take as much as one part in this many.
const INQUIRY_SHARE: u64 = 4;
/// A goal that is nearer than this is played to, law or not.
const SHORTEST_JUMP: u64 = 200_000_000;

struct CurrentGame {
    /// Each of its snapshots carries this, so that the consumer can drop those of earlier games.
    number: u64,
    game: Playthrough,
    bookmarks: Bookmarks,
    /// The bytes for those two together.
    memory: u64,
    /// When it last stopped for a snapshot or a bookmark.
    last_pause: Option<Instant>,
    /// Where a law has taken the board on show, ahead of the game.
    jumped_to: Option<Goal>,
    /// Whether the last finding that was sent about it says so.
    was_looking: bool,
}

impl CurrentGame {
    fn new(game: Playthrough) -> CurrentGame {
        let bookmarks = Bookmarks::default();
        CurrentGame {
            number: 0,
            memory: game.budget,
            game,
            bookmarks,
            last_pause: None,
            jumped_to: None,
            was_looking: false,
        }
    }

    /// Completes a task by the law. None if it is better played.
    fn jump(&mut self, proved: &ProvedGame, task: Task) -> Option<Snapshot> {
        let halt = proved.law.check(task.goal).err();
        let wanted = if halt.is_some() { Goal::Pieces(proved.law.most_pieces()) } else { task.goal };
        // As with the engine, a goal that has been passed leaves the board as it is.
        let goal = self.jumped_to.filter(|earlier| earlier.count() > wanted.count()).unwrap_or(wanted);
        if goal.count() < self.game.driver.progress(goal) + SHORTEST_JUMP {
            return None;
        }
        let board = proved.board(goal)?;
        self.jumped_to = Some(goal);
        let tallies = board.census().tallies().into_iter().enumerate();
        Some(Snapshot {
            game_number: self.number,
            completes: Some(task.number),
            next_cells: tallies.map(|(player, tally)| proved.law.cell_in_round(player, tally.pieces)).collect(),
            memory: self.game.memory() + self.bookmarks.memory(),
            halt: halt.map(Halt::from),
            reached: Reached { settled_cells: board.census().settled_at(goal), is_cut: matches!(goal, Goal::Cells(_)) },
            board,
        })
    }

    fn taken_back(mut self, pieces: u64) -> Option<CurrentGame> {
        self.bookmarks.go_back(&mut self.game, pieces).then_some(self)
    }

    fn play(&mut self, goal: Goal, time: Duration) -> Result<(), Halt> {
        let start = Instant::now();
        while !self.game.driver.has_reached(goal) {
            self.game.budget = self.memory - self.bookmarks.memory();
            match self.game.play_slice(goal) {
                Err(_) if self.bookmarks.forget_all() => continue,
                played => played?,
            }
            if start.elapsed() >= time {
                break;
            }
        }
        Ok(())
    }

    /// Each pause packs the tiles on the front again, so a long front gets fewer:
    /// 60 a second at 10^8 pieces, and 6 at 10^10.
    fn is_due(&self) -> bool {
        let interval = Duration::from_millis((self.game.pieces().isqrt() / 600).min(200));
        self.last_pause.is_none_or(|last| last.elapsed() >= interval)
    }

    fn snapshot(&mut self, completed: Option<Task>, halt: Option<Halt>) -> Snapshot {
        let board = self.game.builder.board().clone();
        let engine = self.game.driver.engine();
        Snapshot {
            game_number: self.number,
            completes: completed.map(|task| task.number),
            next_cells: (0..board.players()).map(|player| engine.next_cell(player)).collect(),
            memory: self.game.memory() + self.bookmarks.memory(),
            board,
            halt,
            reached: Reached { settled_cells: engine.settled(), is_cut: self.game.cut_at().is_some() },
        }
    }
}
