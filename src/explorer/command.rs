//! Everything that can be done to the explorer.

use std::io::{BufRead, Seek};

use glam::UVec2;

use super::Navigation;
use crate::formats::envelope;
use crate::formats::scene::Scene;
use crate::game::count::{counted, short};
use crate::game::presets::Preset;
use crate::game::scheme::Scheme;
use crate::game::{Color, Goal, Rules};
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
    /// Ends the intro's captions, and skips its first slow moves.
    SkipCaptions,
    /// Plays the rest of a replay that was shortened.
    FinishReplay,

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
    /// Changes a player's color, or with None the background. A series of changes to one color is one step of undo.
    Recolor(Option<usize>, Color),
    /// Ends a series of [`Command::Recolor`], because the drag has ended or the color was typed.
    FinishRecolor,
    UseScheme(&'static Scheme),
    /// Switches to the color-blind palette, or back to the colors that it replaced.
    ToggleColorBlind,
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

    /// Takes the camera to the cells of the game that has just been opened, if its board turns out flat from afar.
    ZoomInIfFlat,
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

    /// Whether the command moves the view, which ends the intro's captions.
    pub(super) fn moves_view(&self) -> bool {
        match self {
            Command::Navigate(navigation) => !matches!(navigation, Navigation::Stop | Navigation::Mark(_)),
            command => matches!(command, Command::Unroll(_)),
        }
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
    /// Auto-run has paused at `pieces`, and would next pause at `next`.
    Milestone {
        pieces: u64,
        next: u64,
    },
    /// A replay stops at `pieces`, because it would take long to reach `goal`.
    ReplayShortened {
        pieces: u64,
        goal: Goal,
    },
    /// What to look for in this game.
    Hint(&'static str),
}

impl Notice {
    pub fn copied(what: &str) -> Notice {
        Notice::Done(format!("Copied {what}."))
    }

    pub fn text(&self) -> String {
        match self {
            Notice::Done(text) | Notice::Problem(text) => text.clone(),
            Notice::Hint(text) => text.to_string(),
            Notice::Milestone { pieces, .. } => format!("Paused at {}.", counted(*pieces, "piece")),
            Notice::ReplayShortened { pieces, .. } => {
                format!("Showing the first {}, since the rest takes longer.", counted(*pieces, "piece"))
            }
        }
    }

    /// The label of the notice's button, and the command that the button sends.
    pub fn offer(&self) -> Option<(String, Command)> {
        match *self {
            Notice::Milestone { next, .. } => Some((format!("Go on to {}", short(next as f64)), Command::Run(true))),
            Notice::ReplayShortened { goal, .. } => {
                let unit = if matches!(goal, Goal::Cells(_)) { " cells" } else { "" };
                Some((format!("Go on to {}{unit}", short(goal.count() as f64)), Command::FinishReplay))
            }
            Notice::Done(_) | Notice::Problem(_) | Notice::Hint(_) => None,
        }
    }
}
