//! Ctrl-C: ends the program at once and tidily, unless something must be saved first.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Listener = Box<dyn FnOnce() + Send>;

static REQUESTED: AtomicBool = AtomicBool::new(false);

fn listener() -> MutexGuard<'static, Option<Listener>> {
    static LISTENER: Mutex<Option<Listener>> = Mutex::new(None);
    LISTENER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn install() {
    // Without a handler Ctrl-C still ends the program, but may leave a draft behind.
    let _ = ctrlc::set_handler(|| {
        let mut listener = listener();
        REQUESTED.store(true, Ordering::SeqCst);
        listener.take().unwrap_or(Box::new(exit))();
    });
}

fn exit() {
    crate::formats::remove_unfinished_files();
    let _ = writeln!(std::io::stderr(), "interrupted");
    std::process::exit(130);
}

/// While it lives, a first Ctrl-C is only noted. Dropping it then ends the program.
pub struct Deferral(());

impl Deferral {
    pub fn new(on_request: impl FnOnce() + Send + 'static) -> Deferral {
        *listener() = Some(Box::new(on_request));
        Deferral(())
    }

    pub fn is_requested(&self) -> bool {
        REQUESTED.load(Ordering::SeqCst)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        *listener() = None;
        if self.is_requested() {
            exit();
        }
    }
}
