//! The count of pieces, the scale bar and perhaps the game's rules, on a plate in a picture's corner.

use glam::{FloatExt, I64Vec2, UVec2, Vec2};

use super::close_up::{inside, outline_distance};
use super::text::{DIGIT_HEIGHT, Face};
use super::{ScaleBar, View};
use crate::game::Color;
use crate::game::count::counted;
use crate::geometry::{CellOrder, Region};

/// The count's em is this share of the picture's shorter side, within [`EM_PIXELS`].
const EM_SHARE: f32 = 1.0 / 36.0;
const EM_PIXELS: [f32; 2] = [10.0, 240.0];

// These lengths are in the count's ems.
const MARGIN: f32 = 0.8;
const PADDING: f32 = 0.75;
const CORNER_RADIUS: f32 = 0.5;
const LINE_SPACING: f32 = 1.35;
/// The size of the scale bar's words, and of the title.
const SMALL_EM: f32 = 0.85;
/// The room for the longest words of a scale bar, and a gap before them.
const WORDS_WIDTH: f32 = 5.2;
const LEAST_BAR_ROOM: f32 = 4.5;
const TICK_HEIGHT: f32 = 0.45;
const BAR_THICKNESS: f32 = 0.1;

/// The share of ink in the plate's outline, which sets the plate off from an empty board.
pub const OUTLINE_INK: f32 = 0.25;

/// What a picture's labels say, and how large they are.
#[derive(Clone)]
pub struct Labels {
    picture_size: Vec2,
    /// Whether the plate is at the upper right, and not at the lower left, where a bounded board has its first cells.
    is_at_top: bool,
    /// The size of the count's type, in pixels.
    em: f32,
    /// The plate's size, in ems.
    plate_size: Vec2,
    /// A line above the count.
    title: Option<String>,
    count: String,
    /// The scale bar, which has only words and no length if one cell is too long for the plate.
    bar: Option<ScaleBar>,
}

/// Where the parts of the labels lie, in the picture's pixels.
pub struct LabelLayout<'a> {
    pub plate: Region,
    pub corner_radius: f32,
    pub outline_width: f32,
    /// The rectangles of the scale bar and its two ticks.
    pub bar: Vec<Region>,
    pub lines: Vec<TextLine<'a>>,
}

/// A line of text that is aligned at its right, so that its words stand still while its number grows.
pub struct TextLine<'a> {
    pub text: &'a str,
    pub em: f32,
    /// The right end of the baseline.
    pub end: Vec2,
}

impl Labels {
    /// The labels of a view with so many `pieces`. The plate has room for `most_pieces`, so it keeps its size in a film.
    /// An unrolled view has no one scale, and so no bar.
    pub fn new(view: View, cell_order: CellOrder, title: Option<String>, pieces: u64, most_pieces: u64) -> Labels {
        let picture_size = view.size().as_vec2();
        let scale = if let View::Flat(camera) = view { Some(camera.scale) } else { None };
        let bar_line = scale.map_or(Vec2::ZERO, |_| Vec2::new(LEAST_BAR_ROOM + WORDS_WIDTH, LINE_SPACING));
        let title_line =
            title.as_ref().map_or(Vec2::ZERO, |title| Vec2::new(SMALL_EM * Face::Tabular.width(title), LINE_SPACING));
        let count_width = Face::Tabular.width(&counted(most_pieces.max(pieces), "piece"));
        let text_width = count_width.max(bar_line.x).max(title_line.x);
        let plate_size = Vec2::new(text_width, title_line.y + DIGIT_HEIGHT + bar_line.y) + 2.0 * PADDING;

        let largest_fitting = (picture_size / (plate_size + 2.0 * MARGIN)).min_element();
        let em = (picture_size.min_element() * EM_SHARE).clamp(EM_PIXELS[0], EM_PIXELS[1]).min(largest_fitting);
        let bar = scale.map(|scale| {
            let only_words = ScaleBar { length: 0.0, words: counted(scale.round() as u64, "pixel") + " a cell" };
            ScaleBar::within(((text_width - WORDS_WIDTH) * em).into(), scale).unwrap_or(only_words)
        });
        let count = counted(pieces, "piece");
        Labels { picture_size, is_at_top: cell_order.is_bounded(), em, plate_size, title, count, bar }
    }

    /// These labels in a smaller copy of their picture.
    pub fn resized(&self, size: UVec2) -> Labels {
        let factor = (size.as_vec2() / self.picture_size).min_element();
        let bar = self.bar.clone().map(|bar| ScaleBar { length: bar.length * f64::from(factor), ..bar });
        Labels { picture_size: size.as_vec2(), em: self.em * factor, bar, ..self.clone() }
    }

    /// Lays the labels out. Edges and baselines fall on whole pixels, which keeps them sharp.
    pub fn layout(&self) -> LabelLayout<'_> {
        let em = self.em;
        let size = (self.plate_size * em).round();
        let margin = (MARGIN * em).floor();
        let far_corner = self.picture_size - size - margin;
        let corner = if self.is_at_top { far_corner.with_y(margin) } else { far_corner.with_x(margin) };
        let rectangle = |min: Vec2, size: Vec2| Region { min: min.as_i64vec2(), max: (min + size).as_i64vec2() };

        let line_step = Vec2::Y * (LINE_SPACING * em).round();
        let mut end = (corner + Vec2::new(size.x - PADDING * em, (PADDING + DIGIT_HEIGHT) * em)).round();
        let mut lines = Vec::new();
        if let Some(title) = &self.title {
            lines.push(TextLine { text: title, em: SMALL_EM * em, end });
            end += line_step;
        }
        lines.push(TextLine { text: &self.count, em, end });
        let mut bar = Vec::new();
        if let Some(ScaleBar { length, words }) = &self.bar {
            end += line_step;
            lines.push(TextLine { text: words, em: SMALL_EM * em, end });
            let length = (*length as f32).round();
            if length > 0.0 {
                let thickness = (BAR_THICKNESS * em).round().max(1.0);
                let tick = Vec2::new(thickness, (TICK_HEIGHT * em).round());
                let start = Vec2::new(corner.x + (PADDING * em).round(), end.y);
                bar.push(rectangle(start - Vec2::Y * thickness, Vec2::new(length, thickness)));
                bar.extend([0.0, length - thickness].map(|along| rectangle(start + Vec2::new(along, -tick.y), tick)));
            }
        }
        let outline_width = (em / 20.0).round().max(1.0);
        LabelLayout { plate: rectangle(corner, size), corner_radius: CORNER_RADIUS * em, outline_width, bar, lines }
    }

    /// Draws the labels, in the ink of a background and on a plate of its color.
    pub fn draw(&self, background: Color) -> LabelImage {
        let LabelLayout { plate, corner_radius, outline_width, bar, lines } = self.layout();
        let half = plate.size().as_vec2() / 2.0;
        let blank = |pixel: I64Vec2| {
            let distance = outline_distance((pixel - plate.min).as_vec2() + 0.5 - half, half, corner_radius);
            PlatePixel { ink: OUTLINE_INK * (1.0 - inside(distance + outline_width)), opacity: inside(distance) }
        };
        let rows = (plate.min.y..plate.max.y).map(|y| (plate.min.x..plate.max.x).map(move |x| I64Vec2::new(x, y)));
        let mut rows: Vec<Vec<_>> = rows.map(|row| row.map(blank).collect()).collect();
        let mut add_ink = |pixel: I64Vec2, coverage: f32| {
            if plate.contains(pixel) {
                let [x, y] = (pixel - plate.min).to_array();
                let ink = &mut rows[y as usize][x as usize].ink;
                *ink = (*ink + coverage).min(1.0);
            }
        };
        bar.into_iter().flat_map(Region::points).for_each(|pixel| add_ink(pixel, 1.0));
        for TextLine { text, em, end } in lines {
            Face::Tabular.draw(text, em, end - Vec2::X * Face::Tabular.width(text) * em, &mut add_ink);
        }
        LabelImage { corner: plate.min, rows, background }
    }
}

#[derive(Clone, Copy)]
struct PlatePixel {
    /// The share of ink, beside the background's color.
    ink: f32,
    opacity: f32,
}

/// Labels that have been drawn, to be laid over a picture row by row.
pub struct LabelImage {
    corner: I64Vec2,
    rows: Vec<Vec<PlatePixel>>,
    background: Color,
}

impl LabelImage {
    /// Lays the labels over row `y` of a picture whose pixels have three or four `channels`.
    pub fn cover_row(&self, y: u32, row: &mut [u8], channels: usize) {
        let index = usize::try_from(i64::from(y) - self.corner.y).ok();
        let Some(plate_row) = index.and_then(|index| self.rows.get(index)) else { return };
        let [paper, ink] = [self.background, self.background.ink()].map(|color| color.0.map(f32::from));
        let pixels = row.chunks_exact_mut(channels).skip(self.corner.x as usize);
        for (pixel, plate) in pixels.zip(plate_row) {
            cover(pixel, [0, 1, 2].map(|channel| paper[channel].lerp(ink[channel], plate.ink)), plate.opacity);
        }
    }
}

/// Lays an sRGB color, with channels up to 255, over a pixel of three or four bytes.
pub(super) fn cover(pixel: &mut [u8], color: [f32; 3], opacity: f32) {
    if opacity > 0.0 {
        let alpha_below = pixel.get(3).map_or(1.0, |&alpha| f32::from(alpha) / 255.0);
        let alpha = opacity + alpha_below * (1.0 - opacity);
        for (value, color) in pixel.iter_mut().zip(color) {
            *value = f32::from(*value).lerp(color, opacity / alpha).round() as u8;
        }
        pixel[3..].fill((alpha * 255.0).round() as u8);
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::geometry::Lattice;
    use crate::picture::Camera;

    #[test]
    fn at_any_size_the_labels_lie_in_the_picture_and_the_bar_is_true_and_clear_of_its_words() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let size = UVec2::from([(); 2].map(|()| 10f64.powf(2.3 + 2.7 * rng.f64()) as u32));
            let scale = 10f64.powf(12.0 * rng.f64() - 9.0);
            let view = Camera { center: DVec2::ZERO, scale, size, lattice: Lattice::Square }.into();
            let cell_order = if rng.bool() { CellOrder::Spiral } else { CellOrder::Quadrant };
            let most_pieces = 10u64.pow(rng.u32(0..=18));
            let title = rng.bool().then(|| "king king --board antidiagonal".to_string());
            let labels = Labels::new(view, cell_order, title.clone(), 1, most_pieces);
            let LabelLayout { plate, bar, lines, .. } = labels.layout();
            assert!(Region { min: I64Vec2::ZERO, max: size.as_i64vec2() }.holds(plate), "{size}");
            assert_eq!(Labels::new(view, cell_order, title, most_pieces, most_pieces).layout().plate, plate);

            let left_of = |line: &TextLine| line.end - Vec2::X * Face::Tabular.width(line.text) * line.em;
            assert!(lines.iter().all(|line| plate.contains(left_of(line).as_i64vec2())), "{size}");

            let last = lines.last().unwrap();
            let text = last.text;
            if bar.is_empty() {
                assert!(scale > 40.0 && text == counted(scale.round() as u64, "pixel") + " a cell", "{text}");
                continue;
            }
            assert!((bar[0].max.x as f32) < left_of(last).x, "{text} in {size}");
            let number = text.split(' ').next().unwrap();
            let cells = crate::game::count::parse_count(number).unwrap() as f64;
            assert!((bar[0].size().x as f64 - cells * scale).abs() < 0.51, "{text} at {scale}");
        }
    }
}
