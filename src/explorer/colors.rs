//! Changes of color and of look. Each is one step of undo, and replays nothing.

use super::state::Explorer;
use crate::game::Color;
use crate::game::scheme::{COLOR_BLIND, PAPER, Scheme};
use crate::picture::Look;

/// The colors that the color-blind palette has replaced.
#[derive(Clone)]
pub(super) struct ReplacedColors {
    background: Color,
    /// Each player's color-blind color, with the color that it had before. Players may since have come, gone or moved.
    players: Vec<(Color, Color)>,
}

impl Explorer {
    pub(super) fn set_look(&mut self, look: Look) {
        if look != self.look {
            self.record_undo();
            self.look = look;
        }
    }

    pub(super) fn unroll(&mut self, is_unrolled: bool) {
        if is_unrolled != self.is_unrolled {
            self.record_undo();
            self.is_unrolled = is_unrolled;
        }
    }

    pub(super) fn recolor(&mut self, player: Option<usize>, color: Color) {
        let present = player.map_or(Some(&self.background), |player| self.rules().colors().get(player));
        if present.is_none_or(|&present| present == color) {
            return;
        }
        if self.recoloring != Some(player) {
            self.record_undo();
        }
        match player {
            Some(player) => self.playback.latest.rules.colors_mut()[player] = color,
            None => self.background = color,
        }
        self.recoloring = Some(player);
    }

    /// Whether further changes of the last color would join its step of undo.
    pub fn is_recoloring(&self) -> bool {
        self.recoloring.is_some()
    }

    pub(super) fn use_scheme(&mut self, scheme: &Scheme) {
        let colors = scheme.colors(self.rules().player_count(), scheme.background);
        let players = colors.iter().copied().zip(self.rules().colors().iter().copied()).collect();
        let replaced = ReplacedColors { background: self.background, players };
        let starts_color_blind = scheme == COLOR_BLIND && self.scheme() != COLOR_BLIND;
        self.set_colors(colors, scheme.background);
        if starts_color_blind {
            self.replaced_colors = Some(replaced);
        }
    }

    pub(super) fn toggle_color_blind(&mut self) {
        if self.scheme() != COLOR_BLIND {
            return self.use_scheme(COLOR_BLIND);
        }
        match &self.replaced_colors {
            Some(replaced) => self.set_colors(replaced.restored(self.rules().colors()), replaced.background),
            None => self.use_scheme(PAPER),
        }
        self.replaced_colors = None;
    }

    fn set_colors(&mut self, colors: Vec<Color>, background: Color) {
        if colors != self.rules().colors() || background != self.background {
            self.record_undo();
            self.playback.latest.rules = self.rules().clone().with_colors(colors);
            self.background = background;
        }
    }
}

impl ReplacedColors {
    /// The earlier color for each of `colors`. A player that had none gets the next color of the earlier scheme.
    fn restored(&self, colors: &[Color]) -> Vec<Color> {
        let mut taken: Vec<_> = self.players.iter().map(|&(_, earlier)| earlier).collect();
        let scheme = Scheme::of(&taken, self.background);
        let restore = |color: &Color| match self.players.iter().find(|(color_blind, _)| color_blind == color) {
            Some(&(_, earlier)) => earlier,
            None => {
                let next = scheme.next_color(&taken, self.background);
                taken.push(next);
                next
            }
        };
        colors.iter().map(restore).collect()
    }
}
