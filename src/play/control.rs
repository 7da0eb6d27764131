//! What a long job may use, who hears of its progress, and what stops it.

use std::sync::{Arc, OnceLock};

use super::{Halt, memory_allowance};
use crate::game::Goal;

/// Is told how much of one task is done. The task has ended when it is dropped.
pub type Meter = Box<dyn FnMut(u64)>;

/// How far one task of a long call has come. A call may have several, such as playing and then drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How much is done.
    pub done: u64,
    /// How much there is to do at most.
    pub total: u64,
    /// What is counted, such as `pieces` or `rows`.
    pub unit: &'static str,
}

/// What a long call may use, who hears of its progress, and what stops it.
///
/// ```
/// use knights::{Control, ErrorKind, Game};
///
/// let deadline = std::time::Instant::now() + std::time::Duration::from_millis(50);
/// let mut game = Game::new(&"knight zebra".parse()?);
/// game.set_control(Control::new().stop_when(move || std::time::Instant::now() > deadline));
/// assert_eq!(game.play(1_000_000_000_000).unwrap_err().kind(), ErrorKind::Stopped);
///
/// game.set_control(Control::new());
/// game.play(game.pieces() + 1000)?;
/// # Ok::<(), knights::Error>(())
/// ```
#[derive(Clone)]
pub struct Control {
    /// In bytes. Unless it is given, the system is asked when it is first needed.
    memory: OnceLock<u64>,
    pub(crate) uses_laws: bool,
    /// Makes a meter for a task's total and unit.
    meters: Arc<dyn Fn(u64, &'static str) -> Meter + Send + Sync>,
    is_stopped: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Default for Control {
    fn default() -> Control {
        Control::new()
    }
}

impl Control {
    /// Uses laws and up to three quarters of the free memory, tells nobody, and never stops.
    pub fn new() -> Control {
        let meters = Arc::new(|_, _| -> Meter { Box::new(|_| {}) });
        Control { memory: OnceLock::new(), uses_laws: true, meters, is_stopped: Arc::new(|| false) }
    }

    /// The most bytes for a game with its board, and as many for a result.
    pub fn memory(self, bytes: u64) -> Control {
        Control { memory: bytes.into(), ..self }
    }

    /// Whether to look for a law on the way to a far goal. The answers are the same either way.
    pub fn laws(self, uses_laws: bool) -> Control {
        Control { uses_laws, ..self }
    }

    /// Calls `report` every few milliseconds, on the caller's thread.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Control {
        let report = Arc::new(report);
        self.with_meters(move |total, unit| {
            let report = report.clone();
            Box::new(move |done| report(Progress { done, total, unit }))
        })
    }

    /// Asks `is_stopped` every few milliseconds, on the caller's thread, and ends the call once it says so.
    pub fn stop_when(self, is_stopped: impl Fn() -> bool + Send + Sync + 'static) -> Control {
        Control { is_stopped: Arc::new(is_stopped), ..self }
    }

    pub(crate) fn with_meters(self, meters: impl Fn(u64, &'static str) -> Meter + Send + Sync + 'static) -> Control {
        Control { meters: Arc::new(meters), ..self }
    }

    pub(crate) fn budget(&self) -> u64 {
        *self.memory.get_or_init(memory_allowance)
    }

    pub(crate) fn meter(&self, total: u64, unit: &'static str) -> Meter {
        (self.meters)(total, unit)
    }

    pub(crate) fn meter_towards(&self, goal: Goal) -> Meter {
        self.meter(goal.count(), goal.unit())
    }

    /// Call it only where the work can stop with nothing half done.
    pub(crate) fn go_on(&self) -> Result<(), Halt> {
        if (self.is_stopped)() { Err(Halt::Stopped) } else { Ok(()) }
    }
}
