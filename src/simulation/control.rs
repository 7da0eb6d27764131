//! What a long job may use, who hears of its progress, and what stops it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, mpsc};

use super::Halt;
use crate::game::Goal;
use crate::memory::memory_allowance;

/// A function that hears of one call's progress. The call has ended when the listener is dropped.
type Listener = Box<dyn FnMut(Progress)>;

/// The hook that long work calls every few milliseconds with its progress. An error from it cancels the work. It is
/// async so that a web page can have its turn in between.
pub trait Monitor: AsyncFnMut(Progress) -> Result<(), Halt> {}

impl<T: AsyncFnMut(Progress) -> Result<(), Halt>> Monitor for T {}

/// The hook of work that runs on many threads, any of which may call it. An error from it cancels the work.
pub type SharedReporter<'a> = dyn Fn(Progress) -> Result<(), Halt> + Sync + 'a;

/// Adds so many finished things to the progress of parallel work, from any of its threads. An error cancels the work.
pub type AddProgress<'a> = dyn Fn(u64) -> Result<(), Halt> + Sync + 'a;

/// When a simulation looks for a law. A law that it knows already is always used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LawUse {
    /// On the way to a goal that a law would reach sooner.
    WhereQuicker,
    /// Only for a goal that is too far to play. A command with a checkpoint starts this way.
    WhereNeeded,
    /// Never, and a goal that is too far to play is refused.
    Never,
    /// Never, and a goal is played however far it is.
    PlayInstead,
}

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

impl Progress {
    pub(crate) fn towards(goal: Goal, done: u64) -> Progress {
        Progress { done, total: goal.count(), unit: goal.unit() }
    }

    pub(crate) fn share(self) -> f32 {
        self.done as f32 / self.total as f32
    }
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
    /// The budget in bytes. Unless it is given, the system is asked when it is first needed.
    memory: OnceLock<u64>,
    pub(crate) law_use: LawUse,
    /// Makes a listener for each long call.
    listeners: Arc<dyn Fn() -> Listener + Send + Sync>,
    is_stopped: Arc<dyn Fn() -> bool + Send + Sync>,
    /// Tells the user what becomes of a checkpoint.
    pub(crate) note: fn(&str),
}

impl Default for Control {
    fn default() -> Control {
        Control::new()
    }
}

impl Control {
    /// Uses laws and up to three quarters of the free memory, tells nobody, and never stops.
    pub fn new() -> Control {
        let listeners = Arc::new(|| -> Listener { Box::new(|_| {}) });
        let is_stopped = Arc::new(|| false);
        Control { memory: OnceLock::new(), law_use: LawUse::WhereQuicker, listeners, is_stopped, note: |_| {} }
    }

    /// The most bytes for a game with its board, and as many for a result.
    pub fn memory(self, bytes: u64) -> Control {
        Control { memory: bytes.into(), ..self }
    }

    /// Whether to look for a law on the way to a far goal. The answers are the same either way.
    pub fn laws(self, uses_laws: bool) -> Control {
        Control { law_use: if uses_laws { LawUse::WhereQuicker } else { LawUse::Never }, ..self }
    }

    /// Calls `report` every few milliseconds, on the caller's thread.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Control {
        let report = Arc::new(report);
        self.with_listeners(move || {
            let report = report.clone();
            Box::new(move |progress| report(progress))
        })
    }

    /// Asks `is_stopped` every few milliseconds, on the caller's thread, and ends the call once it says so.
    pub fn stop_when(self, is_stopped: impl Fn() -> bool + Send + Sync + 'static) -> Control {
        Control { is_stopped: Arc::new(is_stopped), ..self }
    }

    pub(crate) fn with_listeners(self, listeners: impl Fn() -> Listener + Send + Sync + 'static) -> Control {
        Control { listeners: Arc::new(listeners), ..self }
    }

    /// The budget of memory, in bytes.
    pub(crate) fn budget(&self) -> u64 {
        *self.memory.get_or_init(memory_allowance)
    }

    /// A function that passes progress to a new listener, and fails once the work is to stop.
    pub(crate) fn reporter(&self) -> impl FnMut(Progress) -> Result<(), Halt> + use<> {
        let control = self.clone();
        let mut listener = (self.listeners)();
        move |progress| {
            listener(progress);
            control.check_stop()
        }
    }

    /// [`Control::reporter`] as a [`Monitor`].
    pub(crate) fn monitor(&self) -> impl Monitor + use<> {
        let mut report = self.reporter();
        async move |progress| report(progress)
    }

    /// Runs parallel work on new threads, since a forked process would find rayon's global pool without its threads.
    /// The work's progress is passed to the calling thread, which alone tells the listener and asks whether to stop.
    pub(crate) fn on_own_threads<T: Send>(
        &self,
        work: impl FnOnce(&SharedReporter) -> anyhow::Result<T> + Send,
    ) -> anyhow::Result<T> {
        let (sender, receiver) = mpsc::sync_channel(0);
        let mut outcome = None;
        rayon::ThreadPoolBuilder::new().build()?.in_place_scope(|scope| {
            scope.spawn(|_| outcome = Some(work(&move |progress| sender.send(progress).map_err(|_| Halt::Stopped))));
            // A stop drops the receiver, so that the work's next report fails.
            let _ = receiver.into_iter().try_for_each(self.reporter());
        });
        outcome.expect("a scope waits for its work")
    }

    /// Runs work [on new threads](Control::on_own_threads) that each report how many more of `total` things are done.
    pub(crate) fn counting<T: Send>(
        &self,
        total: u64,
        unit: &'static str,
        work: impl FnOnce(&AddProgress) -> anyhow::Result<T> + Send,
    ) -> anyhow::Result<T> {
        let sum = AtomicU64::new(0);
        self.on_own_threads(|report| {
            work(&|more| {
                let done = sum.fetch_add(more, Ordering::Relaxed) + more;
                report(Progress { done: done.min(total), total, unit })
            })
        })
    }

    /// Fails once the work is to stop. Call it only where nothing is half done.
    pub(crate) fn check_stop(&self) -> Result<(), Halt> {
        if (self.is_stopped)() { Err(Halt::Stopped) } else { Ok(()) }
    }
}
