//! A drawing of rectangles and lines of text, which is written as SVG or as PNG.

use std::io::{self, Write};

use glam::{I64Vec2, Vec2};
use quick_xml::escape::escape;

use crate::game::Color;
use crate::picture::text::Face;

/// The pixels of a PNG for each unit of the drawing.
const PNG_SCALE: f32 = 2.0;

/// How a line of text is set.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub em: f32,
    pub is_bold: bool,
    pub color: Color,
}

impl TextStyle {
    fn face(self) -> Face {
        if self.is_bold { Face::Tabular } else { Face::Regular }
    }

    /// The width of a text. Our font lacks East Asian letters, and an SVG's viewer sets those a whole em wide.
    pub fn width(self, text: &str) -> f32 {
        let (wide, narrow): (String, String) = text.chars().partition(|&letter| letter >= '\u{2e80}');
        (self.face().width(&narrow) + wide.chars().count() as f32) * self.em
    }

    /// The text, with its middle left out if it is wider than `width`. Similar names differ at one end or the other.
    pub fn fitted(self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.into();
        }
        let half = (width - self.width("…")) / 2.0;
        let fits = |used: &mut f32, letter: char| {
            *used += self.width(&letter.to_string());
            (*used <= half).then_some(letter)
        };
        let start: String = text.chars().scan(0.0, fits).collect();
        let end: Vec<_> = text.chars().rev().scan(0.0, fits).collect();
        format!("{start}…{}", String::from_iter(end.iter().rev()))
    }
}

/// Which point of a line of text lies at its position.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

enum Shape {
    Rectangle { corner: Vec2, size: Vec2, color: Color },
    Text { text: String, baseline: Vec2, anchor: Anchor, style: TextStyle },
}

/// Shapes on white, from the lowest to the topmost.
#[derive(Default)]
pub struct Drawing {
    pub size: Vec2,
    shapes: Vec<Shape>,
}

impl Drawing {
    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, color: Color) {
        self.shapes.push(Shape::Rectangle { corner, size, color });
    }

    pub fn text(&mut self, text: &str, baseline: Vec2, anchor: Anchor, style: TextStyle) {
        self.shapes.push(Shape::Text { text: text.into(), baseline, anchor, style });
    }

    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size.to_array();
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let font = r#"font-family="Inter, Helvetica, Arial, sans-serif""#;
        writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>"#)?;
        writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        for shape in &self.shapes {
            match shape {
                Shape::Rectangle { corner: Vec2 { x, y }, size: Vec2 { x: width, y: height }, color } => {
                    writeln!(out, r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{height}" fill="{color}"/>"#)?;
                }
                Shape::Text { text, baseline: Vec2 { x, y }, anchor, style: TextStyle { em, is_bold, color } } => {
                    let weight = if *is_bold { r#" font-weight="600""# } else { "" };
                    let style = format!(r#"text-anchor="{anchor}" font-size="{em}"{weight} fill="{color}""#);
                    writeln!(out, r#"<text x="{x:.1}" y="{y}" {style}>{}</text>"#, escape(text))?;
                }
            }
        }
        writeln!(out, "</svg>")
    }

    pub fn write_png(&self, out: &mut dyn Write) -> anyhow::Result<()> {
        let size = (self.size * PNG_SCALE).as_i64vec2();
        let mut raster = Raster { size, pixels: vec![[255; 3]; size.element_product() as usize] };
        self.shapes.iter().for_each(|shape| raster.paint(shape));
        let mut encoder = png::Encoder::new(out, size.x as u32, size.y as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(raster.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

struct Raster {
    size: I64Vec2,
    pixels: Vec<[u8; 3]>,
}

impl Raster {
    fn paint(&mut self, shape: &Shape) {
        match *shape {
            Shape::Rectangle { corner, size, color } => {
                let [min, max] = [corner, corner + size].map(|point| (point * PNG_SCALE).round().as_i64vec2());
                for (y, x) in itertools::iproduct!(min.y..max.y, min.x..max.x) {
                    self.blend(I64Vec2::new(x, y), color, 1.0);
                }
            }
            Shape::Text { ref text, baseline, anchor, style } => {
                let share_before = match anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => 0.5,
                    Anchor::End => 1.0,
                };
                let start = (baseline - Vec2::X * share_before * style.width(text)) * PNG_SCALE;
                let cover = |pixel, coverage| self.blend(pixel, style.color, coverage);
                style.face().draw(text, style.em * PNG_SCALE, start, cover);
            }
        }
    }

    fn blend(&mut self, pixel: I64Vec2, color: Color, coverage: f32) {
        if pixel.cmpge(I64Vec2::ZERO).all() && pixel.cmplt(self.size).all() {
            let under = &mut self.pixels[(pixel.y * self.size.x + pixel.x) as usize];
            *under = mixed(Color(*under), color, coverage).0;
        }
    }
}

/// The color that lies a `share` of the way from one color to another.
pub fn mixed(from: Color, to: Color, share: f32) -> Color {
    let channel = |index: usize| f32::from(from.0[index]) * (1.0 - share) + f32::from(to.0[index]) * share;
    Color([0, 1, 2].map(|index| channel(index).round() as u8))
}
