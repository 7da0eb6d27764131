//! The colors and figures of a board's players.

use glam::Vec3A;

use super::glyph::Glyph;
use super::look::{Look, TRUE_CELLS_SCALE};
use crate::game::{Color, Rules};

/// How a board's players look.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub background: Color,
    pub players: Vec<PlayerStyle>,
    pub look: Look,
    /// Whether empty cells are clear. Only the CPU renderer heeds this and `has_figures`.
    pub is_transparent: bool,
    pub has_figures: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerStyle {
    pub color: Color,
    pub glyph: Glyph,
}

impl Palette {
    pub fn new(rules: &Rules, background: Color) -> Palette {
        let glyphs = rules.players().iter().map(|player| Glyph::of(&player.moves));
        let players = rules.colors().iter().zip(glyphs).map(|(&color, glyph)| PlayerStyle { color, glyph }).collect();
        Palette { background, players, look: Look::Mix, is_transparent: false, has_figures: false }
    }

    pub fn is_vivid_at(&self, scale: f64) -> bool {
        self.look != Look::Mix && scale < TRUE_CELLS_SCALE
    }

    /// Whether only the CPU renderer can draw with this palette.
    pub fn needs_cpu(&self) -> bool {
        self.is_transparent || self.has_figures
    }

    /// Whether each pixel is opaque and follows from a sum over its own cells, so that tiles can be added one by one.
    pub fn is_additive(&self) -> bool {
        self.look != Look::Weave && !self.is_transparent && !self.has_figures
    }

    /// The colors that are mixed, by a cell's code. A vivid look mixes the square roots of the players' colors.
    pub fn mixing_colors(&self, is_vivid: bool) -> Vec<Vec3A> {
        let mut colors = self.linear();
        if is_vivid {
            colors[1..].iter_mut().for_each(|color| *color = color.sqrt());
        }
        colors
    }

    /// Linear colors by a cell's code: the background, then the players.
    pub fn linear(&self) -> Vec<Vec3A> {
        let players = self.players.iter().map(|player| player.color);
        [self.background].into_iter().chain(players).map(|color| color.linear().into()).collect()
    }
}
