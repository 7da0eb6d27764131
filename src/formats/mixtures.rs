//! A table of colors for a file whose pixels are indices: mixtures of a scene's own.

use glam::{IVec3, Vec3};

use super::scene::Scene;
use crate::game::Color;

pub struct Mixtures {
    /// At most 256.
    pub colors: Vec<IVec3>,
    /// The nearest of them, by five bits of each channel, as far as that has been asked.
    nearest: Vec<Option<u8>>,
}

impl Mixtures {
    /// Each has up to so many equal parts.
    pub fn of(scene: &Scene, most_parts: usize) -> Mixtures {
        let pure = [&[scene.background], scene.rules.colors()].concat();
        let mut nearest = vec![None; 1 << 15];
        for (index, color) in (0..).zip(&pure) {
            nearest[key_of(color.0)] = Some(index);
        }
        Mixtures { colors: mixtures(&pure, most_parts), nearest }
    }

    /// Three bytes for each.
    pub fn table(&self) -> Vec<u8> {
        self.colors.iter().flat_map(|color| color.to_array().map(|channel| channel as u8)).collect()
    }

    pub fn indices_of(&mut self, pixels: &[u8]) -> Vec<u8> {
        let nearest_to = |pixel: [u8; 3]| {
            let color = IVec3::from(pixel.map(|channel| i32::from(channel & !7) + 4));
            let indexed = (0..=u8::MAX).zip(&self.colors);
            indexed.min_by_key(|(_, own)| own.distance_squared(color)).map_or(0, |(index, _)| index)
        };
        let index_of = |&pixel: &[u8; 3]| *self.nearest[key_of(pixel)].get_or_insert_with(|| nearest_to(pixel));
        pixels.as_chunks().0.iter().map(index_of).collect()
    }
}

fn key_of(pixel: [u8; 3]) -> usize {
    pixel.into_iter().fold(0, |key, channel| key << 5 | usize::from(channel >> 3))
}

/// The pure colors, and then all mixtures of them in as many equal parts as 256 colors have room for.
fn mixtures(pure: &[Color], most_parts: usize) -> Vec<IVec3> {
    let bytes = |color: &Color| IVec3::from(color.0.map(i32::from));
    // Each sum comes with the last color in it, so that no mixture is made twice.
    let mut sums = vec![(Vec3::ZERO, 0)];
    let mut parts = 0;
    while parts < most_parts {
        let more = |&(sum, last): &(Vec3, usize)| {
            (last..pure.len()).map(move |next| (sum + bytes(&pure[next]).as_vec3(), next))
        };
        let finer: Vec<_> = sums.iter().flat_map(more).collect();
        if finer.len() > 256 {
            break;
        }
        sums = finer;
        parts += 1;
    }
    let mut colors: Vec<_> = pure.iter().map(bytes).collect();
    for (sum, _) in sums {
        let mixture = (sum / parts as f32).round().as_ivec3();
        colors.extend((!colors.contains(&mixture)).then_some(mixture));
    }
    colors
}
