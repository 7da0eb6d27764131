//! Encodes linear light as sRGB bytes.

use std::sync::LazyLock;

use glam::{Vec3A, Vec4};

use super::Pixels;
use crate::game::Color;

/// RGB pixels of premultiplied light over a background. The twin of `over_background` in look.wgsl.
pub fn over_background(light: impl Iterator<Item = Vec4>, background: Color) -> Pixels {
    let encoder = &*ENCODER;
    let background = Vec3A::from(background.linear());
    let pixel = |light: Vec4| encoder.bytes(Vec3A::from_vec4(light) + background * (1.0 - light.w));
    light.map(pixel).collect::<Vec<_>>().into_flattened()
}

/// RGBA pixels of premultiplied light, whose coverage becomes alpha. A clear pixel has the background's color.
pub fn with_alpha(light: &[Vec4], background: Color) -> Pixels {
    let encoder = &*ENCODER;
    let pixel = |&light: &Vec4| {
        let alpha = (light.w * 255.0).round() as u8;
        let [r, g, b] = if alpha == 0 { background.0 } else { encoder.bytes(Vec3A::from_vec4(light) / light.w) };
        [r, g, b, alpha]
    };
    light.iter().flat_map(pixel).collect()
}

const BINS: usize = 4096;
pub static ENCODER: LazyLock<SrgbEncoder> = LazyLock::new(SrgbEncoder::new);

/// Rounds linear light to the nearest sRGB byte, exactly, without a power function.
pub struct SrgbEncoder {
    /// For each byte, the light from which the next byte is nearer.
    thresholds: [f32; 256],
    /// The byte at the low end of each bin. A bin is narrower than any byte, so its byte is at most one too low.
    bins: [u8; BINS + 1],
}

impl SrgbEncoder {
    fn new() -> SrgbEncoder {
        let mut thresholds: [f32; 256] = std::array::from_fn(|byte| {
            let halfway = (byte as f32 + 0.5) / 255.0;
            csscolorparser::Color::new(halfway, 0.0, 0.0, 1.0).to_linear_rgba()[0]
        });
        thresholds[255] = f32::INFINITY;
        let bins = std::array::from_fn(|bin| {
            let light = bin as f32 / BINS as f32;
            thresholds.partition_point(|&threshold| threshold <= light) as u8
        });
        SrgbEncoder { thresholds, bins }
    }

    #[inline(always)]
    pub fn bytes(&self, color: Vec3A) -> [u8; 3] {
        color.to_array().map(|light| {
            let bin = (light * BINS as f32) as usize;
            let low = self.bins[bin.min(BINS)];
            low + u8::from(light >= self.thresholds[usize::from(low)])
        })
    }
}
