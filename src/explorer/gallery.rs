//! The presets as the gallery shows and opens them.

use glam::UVec2;

use super::state::Explorer;
use crate::board::Board;
use crate::formats::scene::Scene;
use crate::game::presets::Preset;
use crate::game::{Goal, Rules};
use crate::picture::{Camera, Pixels, cpu};

impl Explorer {
    /// A game in the present look and background, with the whole board in view.
    pub(super) fn scene_for(&self, rules: Rules, pieces: u64) -> Scene {
        Scene { goal: Some(Goal::Pieces(pieces)), background: self.background, look: Some(self.look), ..rules.into() }
    }

    /// The scene that the gallery's thumbnail of a preset shows, and opens.
    pub fn gallery_scene(&self, preset: &Preset) -> Scene {
        let rules = preset.rules();
        let colors = self.scheme().colors(rules.player_count(), self.background);
        self.scene_for(rules.with_colors(colors), preset.pieces)
    }

    pub(super) fn open_preset(&mut self, preset: &'static Preset) {
        self.record_undo();
        self.open(self.gallery_scene(preset));
        self.zoom_in_if_flat();
        self.bold = None;
    }

    /// Plays a preset and draws the view that it opens on, in RGB. The picture changes with [`Self::gallery_scene`].
    pub fn preset_thumbnail(&self, preset: &Preset, size: UVec2) -> Pixels {
        let scene = self.gallery_scene(preset);
        let board = Board::played(&scene.rules, preset.pieces);
        let whole = Camera::showing(board.census().bounds(), size);
        cpu::render(&board, self.close_camera(&board, size).unwrap_or(whole), &scene.palette())
    }
}
