//! Undo and redo.

use super::colors::ReplacedColors;
use super::viewpoint::Viewpoint;
use crate::game::{Color, Goal, Rules};
use crate::picture::Look;

/// The most steps that can be undone.
const DEPTH: usize = 1000;

/// What undo brings back.
pub struct UndoState {
    pub rules: Rules,
    pub goal: Goal,
    /// Whether the game had a law, by which any goal is reached in a moment.
    pub has_law: bool,
    pub background: Color,
    pub look: Look,
    pub is_unrolled: bool,
    pub viewpoint: Viewpoint,
    pub(super) replaced_colors: Option<ReplacedColors>,
    pub earlier_lattice: Option<Rules>,
}

#[derive(Default)]
pub struct History {
    past: Vec<UndoState>,
    future: Vec<UndoState>,
}

impl History {
    /// Records the state that an edit is about to replace.
    pub fn record(&mut self, state: UndoState) {
        self.future.clear();
        if self.past.len() == DEPTH {
            self.past.remove(0);
        }
        self.past.push(state);
    }

    pub fn undo(&mut self, present: UndoState) -> Option<UndoState> {
        let earlier = self.past.pop()?;
        self.future.push(present);
        Some(earlier)
    }

    pub fn redo(&mut self, present: UndoState) -> Option<UndoState> {
        let later = self.future.pop()?;
        self.past.push(present);
        Some(later)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
