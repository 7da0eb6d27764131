//! The vivid look: an average in which an empty cell counts for less than a piece. vivid.wgsl is the twin of this file.
//!
//! Colors are averaged by their *roots*, the square roots of their linear light, which mix about as the eye expects.
//! The constants were chosen by eye.

use glam::{Vec3A, Vec4};

use super::Palette;
use super::look::{Look, TRUE_CELLS_SCALE};

/// The share of a pixel's color that its first piece gets. The rest is divided by area among all the pixel's cells.
const FIRST_PIECE_SHARE: f32 = 0.3;
/// In a pixel of more cells than this, it takes several pieces to earn that share. A texel holds no finer coverage.
const MAX_GAIN: f64 = 1024.0;
/// How much of the chroma that the empty cells dilute is given back.
const CHROMA_BOOST: f32 = 1.25;
const LUMA: Vec3A = Vec3A::new(0.3, 0.55, 0.15);

/// How the vivid look averages the cells of a pixel at one scale.
#[derive(Clone, Copy)]
pub struct VividAverage {
    /// This is 1 up to one pixel a cell, and falls to 0 at two, where the average has become the mix.
    strength: f32,
    /// The factor that turns a pixel's coverage into its number of pieces.
    gain: f32,
    /// The background's root, unless the background is transparent.
    background: Option<Vec3A>,
}

impl VividAverage {
    /// The average at `scale` pixels a cell. In the mix, the average is that of the true cells at any scale.
    pub fn new(palette: &Palette, scale: f64) -> VividAverage {
        let scale = if palette.look == Look::Mix { TRUE_CELLS_SCALE } else { scale };
        VividAverage {
            strength: (TRUE_CELLS_SCALE - scale).clamp(0.0, 1.0) as f32,
            gain: scale.powi(-2).clamp(1.0, MAX_GAIN) as f32,
            background: (!palette.is_transparent).then(|| Vec3A::from(palette.background.linear()).sqrt()),
        }
    }

    /// The value that is averaged for a color: its root at full strength, and its linear light at none.
    pub fn encode(self, root: Vec3A) -> Vec3A {
        root * (self.strength + (1.0 - self.strength) * root)
    }

    /// The linear light of an encoded color.
    fn decode(self, encoded: Vec3A) -> Vec3A {
        let discriminant = self.strength * self.strength + 4.0 * (1.0 - self.strength) * encoded;
        let root = 2.0 * encoded / (self.strength + discriminant.sqrt()).max(Vec3A::splat(1e-9));
        root * root
    }

    /// Turns a pixel's encoded color into light. Both are premultiplied, with the coverage in `w`.
    pub fn light(self, sum: Vec4) -> Vec4 {
        let pieces = (Vec3A::from_vec4(sum) / sum.w.max(1e-9)).max(Vec3A::ZERO);
        let coverage = sum.w.clamp(0.0, 1.0);
        let first_piece = (coverage * self.gain).min(1.0);
        let share = coverage + FIRST_PIECE_SHARE * (first_piece - coverage);
        let Some(background) = self.background else { return self.decode(pieces).extend(1.0) * share };

        let average = self.encode(background).lerp(pieces, share);
        let chroma = pieces - pieces.dot(LUMA);
        let boost = CHROMA_BOOST * self.strength * share * (1.0 - share);
        self.decode((average + chroma * boost).clamp(Vec3A::ZERO, Vec3A::ONE)).extend(1.0)
    }
}
