//! A long call: it runs without the GIL, reports its progress, stops on Ctrl-C, and turns every failure into an exception.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use knights::{Control, Error, ErrorKind, InputError, Progress};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(knights._errors, TooLargeError);

/// Taking the GIL from a busy thread costs 5 ms, so it is taken no more often than this.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The settings of one call, read from the package's `Call`.
#[derive(FromPyObject)]
pub struct Call {
    memory: Option<u64>,
    law: bool,
    report: Option<Py<PyAny>>,
}

/// Connects a running call with Python: progress goes one way, and exceptions the other.
struct Monitor {
    report: Option<Py<PyAny>>,
    latest: Mutex<Option<Progress>>,
    last_poll: Mutex<Instant>,
    /// The exception that a signal handler or `report` has raised.
    raised: OnceLock<PyErr>,
}

impl Monitor {
    fn record(&self, progress: Progress) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
    }

    fn is_stopped(&self) -> bool {
        let mut last_poll = self.last_poll.lock().unwrap_or_else(PoisonError::into_inner);
        if self.raised.get().is_none() && last_poll.elapsed() >= POLL_INTERVAL {
            // Python may be shutting down around a daemon thread.
            if let Some(Err(error)) = Python::try_attach(|py| self.poll(py)) {
                let _ = self.raised.set(error);
            }
            *last_poll = Instant::now();
        }
        self.raised.get().is_some()
    }

    /// Runs Python's signal handlers, and passes the latest progress to `report`.
    fn poll(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let (Some(report), Some(Progress { done, total, unit, .. })) = (&self.report, latest) {
            report.call1(py, (done, total, unit))?;
        }
        Ok(())
    }
}

impl Call {
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce(Control) -> Result<T, Error> + Send) -> PyResult<T> {
        let Call { memory, law, report } = self;
        let last_poll = Instant::now().into();
        let monitor = Arc::new(Monitor { report, latest: None.into(), last_poll, raised: OnceLock::new() });
        // A game keeps its control, and must not keep the Python function alive with it.
        let [for_progress, for_stop] = [(); 2].map(|()| Arc::downgrade(&monitor));
        let mut control = Control::new()
            .laws(law)
            .on_progress(move |progress| {
                for_progress.upgrade().into_iter().for_each(|monitor| monitor.record(progress))
            })
            .stop_when(move || for_stop.upgrade().is_some_and(|monitor| monitor.is_stopped()));
        if let Some(bytes) = memory {
            control = control.memory(bytes);
        }

        let outcome = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(control))));
        if let Some(raised) = monitor.raised.get() {
            return Err(raised.clone_ref(py));
        }
        let outcome =
            outcome.map_err(|_| PyRuntimeError::new_err("the call has crashed, which is a bug in Knights"))?;
        let value = outcome.map_err(exception)?;
        // The last report says where the work has ended.
        monitor.poll(py)?;
        Ok(value)
    }
}

fn exception(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(error.to_string()),
        ErrorKind::Memory => TooLargeError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

pub fn value_error(error: InputError) -> PyErr {
    exception(error.into())
}
