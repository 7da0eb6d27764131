//! Scenes: a game, how far it has been played, and a view of it. `docs/scenes.md` has the format.

mod command_line;
mod open;
pub mod options;
pub(super) mod pairs;
mod read;
#[cfg(test)]
pub mod samples;
pub mod syntax;
mod write;

use crate::game::{Color, Goal, Rules};
use crate::picture::{Framing, Look, Palette};

const VERSION: u64 = 1;
pub const MAX_SCENE_BYTES: usize = 1 << 20;

/// A game, how far it is played, and a view of it.
///
/// Every field but the rules reaches files, links and flags through its entry in [`options::OPTIONS`].
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub rules: Rules,
    pub goal: Option<Goal>,
    pub background: Color,
    /// Whether a picture leaves its background out. The explorer shows the background regardless.
    pub is_transparent: bool,
    /// The look, which defaults to the mix in a picture and to vivid in the explorer.
    pub look: Option<Look>,
    /// Whether a picture draws close-ups as the explorer does.
    pub has_figures: bool,
    /// Whether the rings are laid out as rows, in which case only the view's size counts.
    pub is_unrolled: bool,
    pub view: Framing,
    /// Whether a picture zooms in until the board covers it.
    pub fills: bool,
    /// Whether a picture shows the count of pieces and a scale bar.
    pub has_labels: bool,
    /// Whether a picture outlines the walls of the game's law.
    pub has_walls: bool,
}

/// The scene in which no option is given.
impl From<Rules> for Scene {
    fn from(rules: Rules) -> Scene {
        Scene {
            rules,
            goal: None,
            background: Color::PAPER,
            is_transparent: false,
            look: None,
            has_figures: false,
            is_unrolled: false,
            view: Framing::default(),
            fills: false,
            has_labels: false,
            has_walls: false,
        }
    }
}

impl Scene {
    /// How many bytes a pixel of this scene's picture has.
    pub fn channels(&self) -> usize {
        if self.is_transparent { 4 } else { 3 }
    }

    pub fn palette(&self) -> Palette {
        let Scene { is_transparent, has_figures, .. } = *self;
        let look = self.look.unwrap_or_default();
        Palette { look, is_transparent, has_figures, ..Palette::new(&self.rules, self.background) }
    }
}
