//! A long call: it runs without the GIL, reports its progress, hears Ctrl-C, and turns every failure into an exception.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use knights::{Control, Error, ErrorKind, InputError, Progress};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(knights._errors, TooLargeError);

/// Taking the GIL from a busy thread costs 5 ms, so it is taken no more often than this.
const PAUSE: Duration = Duration::from_millis(100);

/// The package's `Call`.
#[derive(FromPyObject)]
pub struct Call {
    memory: Option<u64>,
    law: bool,
    report: Option<Py<PyAny>>,
}

struct Watch {
    report: Option<Py<PyAny>>,
    latest: Mutex<Option<Progress>>,
    last_look: Mutex<Instant>,
    /// By a signal's handler or by `report`.
    raised: OnceLock<PyErr>,
}

impl Watch {
    fn note(&self, progress: Progress) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
    }

    fn is_stopped(&self) -> bool {
        let mut last_look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        if self.raised.get().is_none() && last_look.elapsed() >= PAUSE {
            // Python may be shutting down around a daemon thread.
            if let Some(Err(error)) = Python::try_attach(|py| self.look(py)) {
                let _ = self.raised.set(error);
            }
            *last_look = Instant::now();
        }
        self.raised.get().is_some()
    }

    fn look(&self, py: Python) -> PyResult<()> {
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
        let last_look = Instant::now().into();
        let watch = Arc::new(Watch { report, latest: None.into(), last_look, raised: OnceLock::new() });
        // A game keeps its control, and must not keep the Python function alive with it.
        let [for_progress, for_stop] = [(); 2].map(|()| Arc::downgrade(&watch));
        let mut control = Control::new()
            .laws(law)
            .on_progress(move |progress| for_progress.upgrade().into_iter().for_each(|watch| watch.note(progress)))
            .stop_when(move || for_stop.upgrade().is_some_and(|watch| watch.is_stopped()));
        if let Some(bytes) = memory {
            control = control.memory(bytes);
        }

        let outcome = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(control))));
        if let Some(raised) = watch.raised.get() {
            return Err(raised.clone_ref(py));
        }
        let outcome =
            outcome.map_err(|_| PyRuntimeError::new_err("the call has crashed, which is a fault in Knights"))?;
        let value = outcome.map_err(exception)?;
        // The last report says where the work has ended.
        watch.look(py)?;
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

pub fn refusal(error: InputError) -> PyErr {
    exception(error.into())
}
