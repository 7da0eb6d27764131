//! Where a search may begin.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// An index that a reader may change. Unlike a `Cell`, it lets threads share the public types that hold an engine.
#[derive(Debug, Default)]
pub struct Hint(AtomicUsize);

impl Hint {
    #[inline(always)]
    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    #[inline(always)]
    pub fn set(&self, index: usize) {
        self.0.store(index, Relaxed);
    }
}

impl Clone for Hint {
    fn clone(&self) -> Hint {
        Hint(self.get().into())
    }
}
