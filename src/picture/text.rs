//! Lines of text in pictures, set in the explorer's typeface.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont, VariableFont};
use damascene_fonts_inter::INTER_VARIABLE;
use glam::{I64Vec2, Vec2};

/// The height of a digit, in ems.
pub const DIGIT_HEIGHT: f32 = 0.727;

/// A cut of the typeface.
#[derive(Clone, Copy)]
pub enum Face {
    /// The explorer's plain text.
    Regular,
    /// A heavier cut whose digits are all equally wide, so that a changing number stands still.
    Tabular,
}

/// A face's font, and the glyphs that it has for the digits.
struct Glyphs {
    font: FontRef<'static>,
    digits: [GlyphId; 10],
}

impl Glyphs {
    /// Inter at a weight. Its other sets of digits have no characters, so they are found by the suffix of their names.
    fn of_inter(weight: f32, digit_suffix: &str) -> Glyphs {
        const DIGITS: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let mut font = FontRef::try_from_slice(INTER_VARIABLE).expect("the built-in font is valid");
        font.set_variation(b"wght", weight);
        let tables = ttf_parser::Face::parse(INTER_VARIABLE, 0).expect("the built-in font is valid");
        let named = |digit| tables.glyph_index_by_name(&format!("{digit}{digit_suffix}")).expect("Inter has the digit");
        Glyphs { font, digits: DIGITS.map(|digit| GlyphId(named(digit).0)) }
    }

    fn of(&self, letter: char) -> GlyphId {
        letter.to_digit(10).map_or_else(|| self.font.glyph_id(letter), |digit| self.digits[digit as usize])
    }
}

impl Face {
    fn glyphs(self) -> &'static Glyphs {
        static REGULAR: LazyLock<Glyphs> = LazyLock::new(|| Glyphs::of_inter(400.0, ""));
        static TABULAR: LazyLock<Glyphs> = LazyLock::new(|| Glyphs::of_inter(560.0, ".tf"));
        match self {
            Face::Regular => &REGULAR,
            Face::Tabular => &TABULAR,
        }
    }

    /// The width of a line of text, in ems.
    pub fn width(self, text: &str) -> f32 {
        let glyphs = self.glyphs();
        let units: f32 = text.chars().map(|letter| glyphs.font.h_advance_unscaled(glyphs.of(letter))).sum();
        units / self.units_per_em()
    }

    fn units_per_em(self) -> f32 {
        self.glyphs().font.units_per_em().expect("the built-in font has an em")
    }

    /// Calls `cover` with each pixel of a line and its coverage. The baseline begins at `start`, and `em` is in pixels.
    pub fn draw(self, text: &str, em: f32, start: Vec2, mut cover: impl FnMut(I64Vec2, f32)) {
        let glyphs = self.glyphs();
        // ab_glyph measures a font by its whole height, and not by its em.
        let font = glyphs.font.as_scaled(em * glyphs.font.height_unscaled() / self.units_per_em());
        let mut left = start.x;
        for id in text.chars().map(|letter| glyphs.of(letter)) {
            let glyph = id.with_scale_and_position(font.scale, (left, start.y));
            left += font.h_advance(id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = I64Vec2::new(outline.px_bounds().min.x as i64, outline.px_bounds().min.y as i64);
            outline.draw(|x, y, coverage| cover(corner + I64Vec2::new(x.into(), y.into()), coverage.min(1.0)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_tabular_digits_are_equally_wide() {
        assert!(('1'..='9').all(|digit| Face::Tabular.width(&digit.to_string()) == Face::Tabular.width("0")));
        assert!(Face::Regular.width("1") < 0.8 * Face::Regular.width("0"));
    }
}
