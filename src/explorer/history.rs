//! Undo and redo.

/// Older states are forgotten.
const DEPTH: usize = 1000;

pub struct History<T> {
    past: Vec<T>,
    future: Vec<T>,
}

impl<T> History<T> {
    pub fn new() -> History<T> {
        History { past: Vec::new(), future: Vec::new() }
    }

    /// Remembers the state that an edit is about to replace.
    pub fn record(&mut self, state: T) {
        self.future.clear();
        if self.past.len() == DEPTH {
            self.past.remove(0);
        }
        self.past.push(state);
    }

    pub fn undo(&mut self, present: T) -> Option<T> {
        self.past.pop().inspect(|_| self.future.push(present))
    }

    pub fn redo(&mut self, present: T) -> Option<T> {
        self.future.pop().inspect(|_| self.past.push(present))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
