//! Everything that can be done to the explorer.

use glam::{DVec2, UVec2};

use crate::formats::scene::Scene;
use crate::game::{Color, Rules};
use crate::picture::Draw;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Starts or stops Auto-run. Stopping also ends a long step or replay.
    Run(bool),
    /// Pieces per frame during Auto-run; None is unlimited.
    SetBudget(Option<u64>),
    Step(u64),
    /// Goes forward or back to this many pieces.
    Seek(u64),
    Reset,

    /// Replaces the rules with an edited copy.
    Edit(Rules),
    /// Replaces the rules with another game, in the palette that is in use.
    Choose(Rules),
    AddPlayer,
    Surprise,
    Mutate,
    /// Changes a player's color, or with None the background.
    Recolor(Option<usize>, Color),
    UseColorBlindPalette(bool),
    Undo,
    Redo,
    Open(Scene),

    /// The size of the picture, in pixels.
    Resize(UVec2),
    /// Drags the board by this many pixels.
    Pan(DVec2),
    /// Zooms while the board stays put under the pixel `anchor`.
    Zoom {
        factor: f64,
        anchor: DVec2,
    },
    /// Shows the whole board as it is now.
    Fit,
    /// Returns to the origin, and keeps the whole board in view as it grows.
    Center,
    /// Shows a cell from close up.
    GoTo(u64),

    SetDraw(Option<Draw>),
    SetBold(bool),
    Notify(Notice),
    Dismiss,
}

/// Something to tell the user. There is one at a time.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Goes away by itself.
    Done(String),
    Problem(String),
    /// Auto-run has paused at a round number, and can go on.
    Milestone(u64),
}
