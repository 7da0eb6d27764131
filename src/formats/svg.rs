//! Close-ups as SVG, for papers.

use std::io::{self, Write};

use glam::{DVec2, I64Vec2};
use quick_xml::escape::partial_escape as escaped;
use quick_xml::events::Event;

use super::scene::Scene;
use crate::board::Board;
use crate::game::{Color, Rules};
use crate::geometry::{Lattice, Region};
use crate::picture::labels::{LabelLayout, Labels, OUTLINE_INK, TextLine};
use crate::picture::{Camera, Palette, WallOutlines};

/// The most cells in one drawing. Beyond that, viewers crawl and a PNG serves better.
pub const MAX_CELLS: u64 = 250_000;

const LEGEND_ROW_HEIGHT: u32 = 24;

/// What a drawing may show beside the pieces.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extras {
    pub numbers: bool,
    pub spiral: bool,
    pub legend: bool,
}

/// The color of text and lines on a background.
fn ink_on(ground: Color) -> &'static str {
    if ground.is_dark() { "#ffffff" } else { "#222222" }
}

/// Rounds a length to hundredths of a pixel. Adding zero turns -0 into 0.
fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}

struct Drawing<'a> {
    out: &'a mut dyn Write,
    board: &'a Board,
    palette: Palette,
    camera: Camera,
}

pub fn write(
    out: &mut dyn Write,
    board: &Board,
    scene: &Scene,
    camera: Camera,
    labels: Option<&Labels>,
    walls: Option<&WallOutlines>,
    extras: Extras,
) -> io::Result<()> {
    let palette = scene.palette();
    let [width, board_height] = camera.size.to_array();
    let legend = if extras.legend { legend_rows(&scene.rules) } else { Vec::new() };
    let full_width = legend.iter().map(|row| 40 + 8 * row.len() as u32).fold(width, u32::max);
    let legend_height = if extras.legend { 12 + LEGEND_ROW_HEIGHT * legend.len() as u32 } else { 0 };
    let height = board_height + legend_height;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{full_width}" height="{height}" viewBox="0 0 {full_width} {height}" font-family="sans-serif">"#
    )?;
    writeln!(out, "<desc>{}</desc>", escaped(scene.to_string()))?;
    if !palette.is_transparent {
        writeln!(out, r#"<rect width="{full_width}" height="{height}" fill="{}"/>"#, palette.background)?;
    }

    // An inner svg element clips the cells at the picture's edge.
    writeln!(out, r#"<svg width="{width}" height="{board_height}">"#)?;
    let mut drawing = Drawing { out, board, palette, camera };
    if extras.spiral {
        drawing.spiral()?;
    }
    drawing.pieces(extras.spiral)?;
    if extras.numbers {
        drawing.numbers()?;
    }
    if let Some(walls) = walls {
        drawing.walls(walls)?;
    }
    if let Some(labels) = labels {
        drawing.labels(labels.layout())?;
    }
    writeln!(drawing.out, "</svg>")?;
    drawing.legend(&legend)?;
    writeln!(out, "</svg>")
}

fn legend_rows(rules: &Rules) -> Vec<String> {
    let players = rules.player_names().into_iter().zip(rules.bare_words());
    players.map(|(name, word)| format!("{name}: {word}")).collect()
}

impl Drawing<'_> {
    /// Draws a swatch and a row of text for each player, under the board.
    fn legend(&mut self, rows: &[String]) -> io::Result<()> {
        let ink = ink_on(self.palette.background);
        let mut top = self.camera.size.y + 10;
        for (row, color) in rows.iter().zip(self.palette.players.iter().map(|player| player.color)) {
            let baseline = top + 13;
            writeln!(self.out, r#"<rect x="8" y="{top}" width="16" height="16" fill="{color}"/>"#)?;
            writeln!(self.out, r#"<text x="32" y="{baseline}" font-size="14" fill="{ink}">{}</text>"#, escaped(row))?;
            top += LEGEND_ROW_HEIGHT;
        }
        Ok(())
    }

    fn walls(&mut self, walls: &WallOutlines) -> io::Result<()> {
        let line = |[from, to]: [DVec2; 2]| format!("M{:.2} {:.2}L{:.2} {:.2}", from.x, from.y, to.x, to.y);
        let path: String = walls.pixel_lines().map(line).collect();
        for (color, width) in walls.strokes() {
            writeln!(
                self.out,
                r#"<path stroke="{color}" stroke-width="{width:.2}" stroke-linecap="round" d="{path}"/>"#
            )?;
        }
        Ok(())
    }

    fn labels(&mut self, layout: LabelLayout) -> io::Result<()> {
        let LabelLayout { plate, corner_radius, outline_width, bar, lines } = layout;
        let background = self.palette.background;
        let ink = ink_on(background);
        let place = |rectangle: Region| {
            let [x, y] = rectangle.min.to_array();
            let [width, height] = rectangle.size().to_array();
            format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
        };
        let outline = format!(r#"stroke="{ink}" stroke-opacity="{OUTLINE_INK}" stroke-width="{outline_width}""#);
        writeln!(self.out, r#"<rect {} rx="{corner_radius:.1}" fill="{background}" {outline}/>"#, place(plate))?;
        writeln!(self.out, r#"<g fill="{ink}" font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="end">"#)?;
        for rectangle in bar {
            writeln!(self.out, "<rect {}/>", place(rectangle))?;
        }
        for TextLine { text, em, end } in lines {
            writeln!(self.out, r#"<text x="{}" y="{}" font-size="{em:.1}">{text}</text>"#, end.x, end.y)?;
        }
        writeln!(self.out, "</g>")
    }

    fn pixel_of(&self, point: DVec2) -> [f64; 2] {
        self.camera.pixel_of(point).to_array().map(rounded)
    }

    /// The pixel at an offset from a cell's center, which is measured in cell widths right and up on the page.
    fn pixel_beside(&self, cell: I64Vec2, offset: DVec2) -> [f64; 2] {
        self.pixel_of(cell.as_dvec2() + self.camera.lattice.undrawn(offset))
    }

    fn color(&self, cell: I64Vec2) -> Option<Color> {
        self.board.owner(cell).map(|player| self.palette.players[player].color)
    }

    fn spiral(&mut self) -> io::Result<()> {
        let ink = ink_on(self.palette.background);
        let width = rounded(self.camera.scale / 16.0);
        write!(
            self.out,
            r#"<path fill="none" stroke="{ink}" opacity="0.35" stroke-width="{width}" stroke-linecap="square" d=""#
        )?;
        for cell in self.camera.visible_cells(1) {
            let Some(next) = self.board.cell_order().step_from(cell) else { continue };
            let [x, y] = self.pixel_of(cell.as_dvec2());
            let [next_x, next_y] = self.pixel_of(next.as_dvec2());
            write!(self.out, "M{x} {y}L{next_x} {next_y}")?;
        }
        writeln!(self.out, r#""/>"#)
    }

    /// Draws the pieces as whole cells, with gaps between them if a path is to show through.
    fn pieces(&mut self, gaps: bool) -> io::Result<()> {
        let size = if gaps { 0.8 } else { 1.0 };
        let side = rounded(size * self.camera.scale);
        let corners = self.camera.lattice.corners();
        let is_hex = self.camera.lattice == Lattice::Hex;
        // Without a stroke of its own color, the background would show between two hexagons.
        let style =
            if is_hex { r#"stroke-width="0.5" stroke-linejoin="round""# } else { r#"shape-rendering="crispEdges""# };
        writeln!(self.out, "<g {style}>")?;
        for cell in self.camera.visible_cells(0) {
            let Some(color) = self.color(cell) else { continue };
            if is_hex {
                let points = corners.iter().map(|corner| self.pixel_beside(cell, corner * size));
                let points: Vec<_> = points.map(|[x, y]| format!("{x},{y}")).collect();
                writeln!(self.out, r#"<polygon points="{}" fill="{color}" stroke="{color}"/>"#, points.join(" "))?;
            } else {
                let [x, y] = self.pixel_beside(cell, DVec2::new(-0.5, 0.5) * size);
                writeln!(self.out, r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{color}"/>"#)?;
            }
        }
        writeln!(self.out, "</g>")
    }

    fn numbers(&mut self) -> io::Result<()> {
        let cell_order = self.board.cell_order();
        let numbered: Vec<_> =
            self.camera.visible_cells(0).filter_map(|cell| Some((cell, cell_order.cell_at(cell)?))).collect();
        let highest = numbered.iter().map(|&(_, number)| number).max().unwrap_or(0);
        let digits = highest.to_string().len();
        let size = f64::min(0.4, 1.15 / digits as f64);
        writeln!(self.out, r#"<g text-anchor="middle" font-size="{}">"#, rounded(size * self.camera.scale))?;
        for (cell, number) in numbered {
            let number = number.to_string();
            let piece = self.color(cell);
            let ground = piece.unwrap_or(self.palette.background);
            if piece.is_none() {
                // A patch keeps the path out of the digits.
                let half_patch = DVec2::new(0.33 * size * number.len() as f64, 0.55 * size);
                let [x, y] = self.pixel_beside(cell, half_patch * DVec2::new(-1.0, 1.0));
                let [width, height] = (half_patch * 2.0 * self.camera.scale).to_array().map(rounded);
                writeln!(self.out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{ground}"/>"#)?;
            }
            let [x, y] = self.pixel_beside(cell, DVec2::NEG_Y * 0.36 * size);
            let ink = ink_on(ground);
            writeln!(self.out, r#"<text x="{x}" y="{y}" fill="{ink}">{number}</text>"#)?;
        }
        writeln!(self.out, "</g>")
    }
}

pub fn is_svg(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<svg")
}

/// The text of the first `desc` element, where Knights puts the scene. The start of the file is enough.
pub fn description(svg: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) if element.local_name().as_ref() == b"desc" => {
                let content = reader.read_text(element.name()).ok()?;
                let escaped = content.decode().ok()?;
                return quick_xml::escape::unescape(&escaped).ok().map(String::from);
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_is_escaped() {
        assert_eq!(super::escaped("</desc><a>&lt;"), "&lt;/desc&gt;&lt;a&gt;&amp;lt;");
    }
}
