//! Keeps a board on show while the stream plays it on, or replays it out of sight.

use crate::board::{Board, Census};
use crate::game::presets::{PRESETS, Preset};
use crate::game::{Goal, Rules};
use crate::simulation::{Halt, LawStatus, Simulation};
use crate::stream::Stream;

/// The seconds for which the old picture waits for a replay.
pub const REPLAY_WAIT: f64 = 0.75;

/// A board with the rules that made it.
pub struct Position {
    pub rules: Rules,
    pub board: Board,
    /// The cell that each player would take next.
    pub next_cells: Vec<u64>,
    /// The bytes that the game holds.
    pub memory: u64,
}

impl Position {
    fn new(rules: &Rules) -> Position {
        Position { rules: rules.clone(), board: Board::new(rules.mechanics()), next_cells: Vec::new(), memory: 0 }
    }

    pub fn pieces(&self) -> u64 {
        self.board.census().pieces()
    }
}

/// The picture that stays up during a replay.
struct Outgoing {
    position: Position,
    deadline: f64,
}

pub struct Playback {
    pub stream: Stream,
    /// The bytes that a game may hold.
    pub memory: u64,
    /// The position that the stream is filling.
    pub latest: Position,
    /// What is known of the law of the latest game.
    pub law_status: LawStatus,
    /// The preset with the mechanics of the latest game.
    pub preset: Option<&'static Preset>,
    outgoing: Option<Outgoing>,
    goal: Goal,
    /// The goal that the game was heading for, if a lack of memory has stopped it where it now stands.
    pub unreached: Option<Goal>,
    /// The most pieces that the engine may have placed, counting those still on their way.
    ceiling: u64,
}

impl Playback {
    pub fn new(stream: Stream, memory: u64, rules: &Rules) -> Playback {
        let mut playback = Playback {
            law_status: stream.first_law_status(),
            stream,
            memory,
            latest: Position::new(rules),
            preset: preset_of(rules),
            outgoing: None,
            goal: Goal::Pieces(0),
            unreached: None,
            ceiling: 0,
        };
        playback.restart(rules, Goal::Pieces(0), None);
        playback
    }

    pub fn shown(&self) -> &Position {
        self.outgoing.as_ref().map_or(&self.latest, |outgoing| &outgoing.position)
    }

    /// The census of the board on show.
    pub fn census(&self) -> &Census {
        self.shown().board.census()
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub fn is_busy(&self) -> bool {
        self.stream.is_busy()
    }

    pub fn is_replaying(&self) -> bool {
        self.outgoing.is_some()
    }

    pub fn drop_old_picture(&mut self) {
        self.outgoing = None;
    }

    /// Starts any game toward a goal. If `now` is given, the old picture stays up for a moment.
    pub fn restart(&mut self, rules: &Rules, goal: Goal, now: Option<f64>) {
        self.stream.start(rules, self.memory, goal);
        let replaced = self.replace_latest(Position::new(rules));
        let shown = self.outgoing.take().map_or(replaced, |outgoing| outgoing.position);
        self.outgoing = now.map(|now| Outgoing { position: shown, deadline: now + REPLAY_WAIT });
        self.head_for(goal);
    }

    /// Carries on a game that has been played some way.
    pub fn resume(&mut self, rules: &Rules, simulation: Box<Simulation>, goal: Goal) {
        let board = self.stream.resume(simulation, self.memory, goal);
        self.replace_latest(Position { board, ..Position::new(rules) });
        self.outgoing = None;
        self.head_for(goal);
    }

    fn replace_latest(&mut self, position: Position) -> Position {
        if position.rules.mechanics() != self.latest.rules.mechanics() {
            self.law_status = self.stream.first_law_status();
            self.preset = preset_of(&position.rules);
        }
        std::mem::replace(&mut self.latest, position)
    }

    fn head_for(&mut self, goal: Goal) {
        self.goal = goal;
        self.unreached = None;
        self.ceiling = match goal {
            Goal::Pieces(pieces) => pieces,
            // A board cut off at some cell cannot be played on.
            Goal::Cells(_) => u64::MAX,
        };
    }

    /// Goes to exactly `pieces`: onward if it can, and otherwise from an earlier position.
    pub fn seek(&mut self, pieces: u64, now: f64) {
        if pieces < self.ceiling {
            self.restart(&self.latest.rules.clone(), Goal::Pieces(pieces), Some(now));
        } else {
            self.play_to(pieces);
        }
    }

    /// Plays on to `pieces`. If the engine is past that, it stops where it is.
    pub fn play_to(&mut self, pieces: u64) {
        if self.goal != Goal::Pieces(pieces) {
            self.goal = Goal::Pieces(pieces);
            self.ceiling = self.ceiling.max(pieces);
            self.stream.play_to(self.goal);
        }
    }

    pub fn stop(&mut self) {
        match self.goal {
            Goal::Pieces(_) => self.play_to(self.latest.pieces()),
            Goal::Cells(_) => self.stream.play_to(Goal::Cells(0)),
        }
    }

    /// Makes the goal what has been played, which is less if the game was stopped early.
    fn come_to_rest(&mut self, settled_if_cut: Option<u64>, now: f64) {
        let settled = settled_if_cut.unwrap_or(self.latest.board.census().settled());
        match self.goal {
            Goal::Cells(cells) if settled >= cells => {}
            // Some searches have passed the cut and some have not, and no goal names such a board.
            Goal::Cells(_) if settled_if_cut.is_some() => {
                self.restart(&self.latest.rules.clone(), Goal::Cells(settled), Some(now));
            }
            _ => self.head_for(Goal::Pieces(self.latest.pieces())),
        }
    }

    /// Takes the newest position.
    pub fn receive(&mut self, now: f64) -> Result<(), Halt> {
        let mut halt = None;
        if let Some(snapshot) = self.stream.receive()? {
            self.latest.board = snapshot.board;
            self.latest.memory = snapshot.memory;
            self.latest.next_cells = snapshot.next_cells;
            halt = snapshot.halt;
            if !self.is_busy() {
                let goal = self.goal;
                self.come_to_rest(snapshot.settled_if_cut, now);
                self.unreached = halt.as_ref().is_some_and(Halt::lacks_memory).then_some(goal);
            }
        }
        if let Some(law_status) = self.stream.new_law_status() {
            self.law_status = law_status;
        }
        let replay_is_done = !self.is_busy();
        let memory_left = self.memory.saturating_sub(self.latest.memory);
        self.outgoing.take_if(|old| replay_is_done || now >= old.deadline || old.position.memory > memory_left);
        halt.map_or(Ok(()), Err)
    }
}

fn preset_of(rules: &Rules) -> Option<&'static Preset> {
    PRESETS.iter().find(|preset| preset.rules().mechanics() == rules.mechanics())
}
