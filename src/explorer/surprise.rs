//! "Surprise me": the most striking of several games that are played out of sight.

use fastrand::Rng;
use glam::UVec2;
use rayon::prelude::*;

use super::state::Explorer;
use crate::board::Board;
use crate::game::scheme::COLOR_BLIND;
use crate::game::{Color, Rules, random};
use crate::picture::{Camera, Look, Palette, cpu};

const CANDIDATES: usize = 10;
const TRIAL_PIECES: u64 = 300_000;
const SHOWN_PIECES: u64 = 2_000_000;

impl Explorer {
    pub(super) fn surprise(&mut self) {
        let cell_order = self.rules().cell_order();
        let mut candidates: Vec<_> = (0..CANDIDATES).map(|_| random::surprise(&mut self.rng, cell_order)).collect();
        candidates.retain(|rules| rules.mechanics() != self.rules().mechanics());
        let rated = candidates.into_par_iter().map(|rules| (visual_score(&rules), rules));
        let Some((_, rules)) = rated.max_by(|(a, _), (b, _)| a.total_cmp(b)) else { return };

        let mut colors = self.scheme().colors(rules.player_count(), self.background);
        if self.scheme() == COLOR_BLIND {
            self.rng.shuffle(&mut colors);
        } else {
            colors = fresh_colors(&mut self.rng, colors.len(), self.background);
        }
        self.record_undo();
        self.open(self.scene_for(rules.with_colors(colors), SHOWN_PIECES));
        self.zoom_in_if_flat();
    }
}

/// Scores a game: high for large areas of several colors with long borders, and about 0 for one color or even noise.
pub(super) fn visual_score(rules: &Rules) -> f64 {
    const SIDE: usize = 40;
    let board = Board::played(rules, TRIAL_PIECES);
    let camera = Camera::showing(board.census().settled_bounds(), UVec2::splat(SIDE as u32));
    let pixels = cpu::render_alone(&board, camera, &Palette { look: Look::Vivid, ..Palette::new(rules, Color::PAPER) });
    let colors: Vec<_> = pixels.as_chunks().0.iter().map(|pixel| glam::Vec3::from(pixel.map(f32::from))).collect();
    // The mean difference of two pixels at this distance, across and down.
    let contrast = |distance: usize| {
        let across = colors.chunks(SIDE).flat_map(|row| row.iter().zip(&row[distance..]));
        let down = colors.iter().zip(&colors[distance * SIDE..]);
        let total: f32 = across.chain(down).map(|(a, b)| a.distance(*b)).sum();
        f64::from(total) / (2 * SIDE * (SIDE - distance)) as f64
    };
    let near = contrast(1);
    (contrast(SIDE / 4) - near).max(0.0) * near.sqrt()
}

/// Hues spread around the wheel from a random one, at lightnesses that differ and stand out from the background.
fn fresh_colors(rng: &mut Rng, count: usize, background: Color) -> Vec<Color> {
    let mut lightnesses =
        if background.is_dark() { [0.55, 0.88, 0.7, 0.62, 0.8] } else { [0.33, 0.74, 0.55, 0.45, 0.66] };
    rng.shuffle(&mut lightnesses[..count.min(5)]);
    let first_hue = rng.f32();
    let mut colors = Vec::new();
    for (index, lightness) in (0..count).zip(lightnesses.into_iter().cycle()) {
        let hue = (first_hue + index as f32 / (count as f32 + 0.5)) * std::f32::consts::TAU;
        let [r, g, b, _] = csscolorparser::Color::from_oklcha(lightness, 0.16, hue, 1.0).clamp().to_rgba8();
        let color = Color([r, g, b]);
        let shows = |color: &Color| color.shows_on(background);
        colors.push(if shows(&color) { color } else { Color::distinct_on(&colors, background, shows) });
    }
    colors
}
