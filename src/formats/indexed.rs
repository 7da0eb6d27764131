//! Indexed pixels for a GIF or a PNG: a palette's own colors, and the shades that a picture needs most.

use glam::{I64Vec3, IVec3};

use crate::picture::Palette;

/// A color that is this near to one in the table needs no shade of its own.
const UNSEEN_DISTANCE: i32 = 7;

/// A picture with a table of at most 256 colors.
pub struct IndexedPicture {
    pub colors: Vec<IVec3>,
    /// Each pixel's index in `colors`.
    pub indices: Vec<u8>,
}

/// The pixels whose channels agree in their upper five bits.
struct Bin {
    key: usize,
    pixels: i64,
    mean: IVec3,
    /// The index of the table's nearest color so far, and the square of the distance to it.
    nearest: u8,
    error: i32,
}

impl IndexedPicture {
    /// Reduces RGB pixels to the background, the players' colors and at most `most_shades` others. Each shade goes where
    /// the error is greatest, so that a territory keeps its true color in any look.
    pub fn of(pixels: &[u8], palette: &Palette, most_shades: usize) -> IndexedPicture {
        let pixels = pixels.as_chunks().0;
        let players = palette.players.iter().map(|player| player.color);
        let pure: Vec<_> = [palette.background].into_iter().chain(players).collect();
        let most_colors = (pure.len() + most_shades).min(256);

        let mut bins = bins_of(pixels);
        let mut colors = Vec::new();
        while colors.len() < most_colors {
            let visible = bins.iter().filter(|bin| bin.error > UNSEEN_DISTANCE.pow(2));
            let worst = || visible.max_by_key(|bin| bin.pixels * i64::from(bin.error)).map(|bin| bin.mean);
            let next_pure = pure.get(colors.len()).map(|color| IVec3::from(color.0.map(i32::from)));
            let Some(color) = next_pure.or_else(worst) else { break };
            for bin in &mut bins {
                let error = bin.mean.distance_squared(color);
                if error < bin.error {
                    (bin.nearest, bin.error) = (colors.len() as u8, error);
                }
            }
            colors.push(color);
        }

        let mut index_by_key = vec![0; 1 << 15];
        bins.iter().for_each(|bin| index_by_key[bin.key] = bin.nearest);
        (0..).zip(&pure).for_each(|(index, color)| index_by_key[key_of(color.0)] = index);
        IndexedPicture { colors, indices: pixels.iter().map(|&pixel| index_by_key[key_of(pixel)]).collect() }
    }

    /// The table as a file stores it, with three bytes for each color.
    pub fn table(&self) -> Vec<u8> {
        self.colors.iter().flat_map(|color| color.to_array().map(|channel| channel as u8)).collect()
    }
}

fn key_of(pixel: [u8; 3]) -> usize {
    pixel.into_iter().fold(0, |key, channel| key << 5 | usize::from(channel >> 3))
}

fn bins_of(pixels: &[[u8; 3]]) -> Vec<Bin> {
    let mut sums = vec![(I64Vec3::ZERO, 0); 1 << 15];
    for &pixel in pixels {
        let (sum, count) = &mut sums[key_of(pixel)];
        *sum += I64Vec3::from(pixel.map(i64::from));
        *count += 1;
    }
    let used = sums.into_iter().enumerate().filter(|(_, (_, count))| *count > 0);
    used.map(|(key, (sum, pixels))| Bin { key, pixels, mean: (sum / pixels).as_ivec3(), nearest: 0, error: i32::MAX })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::formats::film::{EncoderSettings, FrameRate, GifEncoder};
    use crate::formats::png;
    use crate::formats::scene::Scene;
    use crate::game::{Color, Rules};
    use crate::picture::{Camera, Look, cpu};

    /// The greatest difference between two pictures, 256 pixels wide, in a channel's mean over a block of 16 × 16.
    fn block_error(pixels: &[u8], truth: &[u8]) -> i32 {
        assert_eq!(pixels.len(), truth.len());
        let mut sums = [[[0; 3]; 16]; 16];
        for (index, (&value, &true_value)) in pixels.iter().zip(truth).enumerate() {
            sums[index / 3 / 256 / 16][index / 3 % 256 / 16][index % 3] += i32::from(value) - i32::from(true_value);
        }
        sums.as_flattened().as_flattened().iter().map(|sum| sum.abs() / 256).max().unwrap()
    }

    #[test]
    fn a_thumbnail_and_a_gif_far_over_its_budget_keep_the_color_of_every_area() {
        let size = glam::UVec2::splat(256);
        for game in ["5xknight", "wazir tripper", "1,6:avoid=all gnu:avoid=all 1,6 2,7"] {
            let scene = Scene { look: Some(Look::Vivid), ..game.parse::<Rules>().unwrap().into() };
            let board = Board::played(&scene.rules, 300_000);
            let camera = Camera::fitting(board.census().bounds(), glam::DVec2::ZERO, size);
            let truth = cpu::render(&board, camera, &scene.palette());
            let thumbnail = png::shrunk(size, &scene, &truth).unwrap();
            let (_, thumbnail) = png::read(std::io::Cursor::new(thumbnail)).unwrap();

            let (rate, length) = (FrameRate::whole(50), 1000);
            let settings = EncoderSettings { size, rate, length, rest_seconds: 0, label_plate: None, scene: &scene };
            let mut file = Vec::new();
            let mut encoder = GifEncoder::new(&mut file, settings).unwrap();
            encoder.add(&truth).unwrap();
            encoder.finish().unwrap();
            let mut decoder = gif::Decoder::new(&file[..]).unwrap();
            let frame = decoder.read_next_frame().unwrap().unwrap();
            let table = frame.palette.as_ref().unwrap().as_chunks::<3>().0;
            let frame: Vec<_> = frame.buffer.iter().flat_map(|&index| table[usize::from(index)]).collect();

            let errors = [thumbnail, frame].map(|pixels| block_error(&pixels, &truth));
            assert!(errors.iter().all(|&error| error < 24), "{game}: {errors:?}");
        }
    }

    #[test]
    fn in_any_look_the_pixels_stay_near_their_true_colors() {
        let rules: Rules = "5xknight".parse().unwrap();
        let board = Board::played(&rules, 100_000);
        let camera = Camera::fitting(board.census().bounds(), glam::DVec2::ZERO, glam::UVec2::splat(80));
        for look in Look::ALL {
            let palette = Palette { look, ..Palette::new(&rules, Color::PAPER) };
            let pixels = cpu::render(&board, camera, &palette);
            let IndexedPicture { colors, indices } = IndexedPicture::of(&pixels, &palette, 120);
            let true_colors = pixels.as_chunks().0.iter().map(|pixel| IVec3::from(pixel.map(i32::from)));
            let errors = true_colors.zip(indices).map(|(color, index)| color.distance_squared(colors[index as usize]));
            let mean_error = (f64::from(errors.sum::<i32>()) / 6400.0).sqrt();
            assert!(colors.len() <= 126 && mean_error < 9.0, "{look:?}: {mean_error}");
        }
    }
}
