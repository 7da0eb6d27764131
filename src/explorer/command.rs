//! Everything that can be done to the explorer.

use std::io::{BufRead, Seek};

use glam::UVec2;

use super::Navigation;
use crate::formats::envelope;
use crate::formats::scene::Scene;
use crate::game::presets::Preset;
use crate::game::scheme::Scheme;
use crate::game::{Color, Rules};
use crate::geometry::CellOrder;
use crate::picture::{Draw, Look};
use crate::simulation::{Control, Resumed, Simulation};

pub enum Command {
    /// Starts or stops Auto-run. Stopping also ends a long step or replay.
    Run(bool),
    /// Sets the pieces per frame during Auto-run, or with None lifts the limit.
    SetBudget(Option<u64>),
    Step(u64),
    /// Goes forward or back to this many pieces.
    Seek(u64),
    Reset,
    /// Plays the game again from its first piece, at the intro's pace, as far as it has been played.
    WatchItGrow,
    /// Sets the speed of the intro, where 1 is normal.
    SetSpeed(f64),
    /// Ends the intro's captions, because the user has done something.
    SkipCaptions,

    /// Replaces the rules with an edited copy.
    Edit(Rules),
    /// Replaces the rules with another game, in the palette that is in use unless it names its colors.
    Choose(Rules),
    /// Replays the same players on another board.
    SetBoard(CellOrder),
    /// Opens a game of the gallery.
    OpenPreset(&'static Preset),
    AddPlayer,
    Surprise,
    Mutate,
    /// Changes a player's color, or with None the background.
    Recolor(Option<usize>, Color),
    UseScheme(&'static Scheme),
    Undo,
    Redo,
    Open(Scene),
    /// Opens a scene whose game has already been played some way.
    Resume(Scene, Box<Simulation>),

    /// Suspends the game until the next tick, because the window is hidden.
    Rest,
    /// Sets the size of the picture, in pixels.
    Resize(UVec2),
    Navigate(Navigation),

    SetLook(Look),
    Unroll(bool),
    SetDraw(Option<Draw>),
    SetBold(bool),
    Notify(Notice),
    Dismiss,
}

impl Command {
    /// The command that opens a file: a scene, a picture, or a checkpoint whose game may take `memory` bytes.
    pub fn from_file(mut file: impl BufRead + Seek, memory: u64) -> anyhow::Result<Command> {
        if file.fill_buf()?.starts_with(envelope::SIGNATURE) {
            let Resumed { scene, simulation, .. } = Resumed::read(file, None, Control::new().memory(memory))?;
            return Ok(Command::Resume(scene, simulation.into()));
        }
        Scene::read(file).map(Command::Open)
    }

    /// The command that opens a text: a link, a scene, a command line, or players' words.
    pub fn from_pasted_text(text: &str) -> Command {
        let opened = if Scene::is_in(text) {
            Scene::from_bytes(text.as_bytes()).map(Command::Open)
        } else {
            text.parse().map(Command::Choose)
        };
        opened.unwrap_or_else(|why| Command::Notify(Notice::Problem(format!("Cannot open the pasted text: {why}"))))
    }

    pub fn problem(error: anyhow::Error) -> Command {
        Command::Notify(Notice::Problem(format!("{error:#}")))
    }
}

/// Something to tell the user. There is one at a time, and it goes when the game or its count changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A confirmation, which goes away by itself.
    Done(String),
    Problem(String),
    /// Auto-run has paused at a round number, and can go on.
    Milestone(u64),
    /// A replay among riders has stopped short of this many pieces.
    ReplayShortened(u64),
    /// What to look for in this game.
    Hint(&'static str),
}

impl Notice {
    pub fn copied(what: &str) -> Notice {
        Notice::Done(format!("Copied {what}."))
    }
}
