//! The explorer's close-up on the CPU: the path, discs or hexagons with figures, and cell numbers.
//!
//! Like egui, this blends sRGB values and not linear light.

use std::sync::LazyLock;

use glam::{I64Vec2, Vec2, Vec3, Vec4};

use super::figures::{DISC_RADIUS, FIELD_SIDE, HEXAGON_RADIUS, NumberStyle, PathStyle, figure_strength, roundness};
use super::glyph::Glyph;
use super::palette::PlayerStyle;
use super::text::{DIGIT_HEIGHT, Face};
use super::{Camera, Palette, Pixels};
use crate::board::Board;
use crate::game::Color;
use crate::geometry::{HEX_ROW, Lattice, Region};

pub fn draw(board: &Board, camera: Camera, palette: &Palette) -> Pixels {
    let clear = if palette.is_transparent { Vec4::ZERO } else { srgb(palette.background).extend(1.0) };
    let mut painter = CloseUpPainter { camera, pixels: vec![clear; camera.size.element_product() as usize] };
    let player_on = |cell: I64Vec2| board.owner(cell).map(|player| palette.players[player]);
    let cells = || camera.visible_cells(1);
    let cell_order = board.cell_order();
    if let Some(style) = PathStyle::at(camera.scale as f32) {
        let steps = cells().filter_map(|cell| Some([cell, cell_order.step_from(cell)?]));
        steps.for_each(|step| painter.path(step, &style, palette.background.ink()));
    }
    for cell in cells() {
        player_on(cell).into_iter().for_each(|player| painter.piece(cell, player));
    }
    for (cell, number) in cells().filter_map(|cell| Some((cell, cell_order.cell_at(cell)?))) {
        painter.number(cell, number, player_on(cell), palette.background);
    }

    let channels = if palette.is_transparent { 4 } else { 3 };
    let straight = |pixel: Vec4| (pixel.truncate() / pixel.w.max(1e-6)).extend(pixel.w);
    let bytes = |pixel| (straight(pixel) * 255.0).round().to_array().map(|value| value as u8);
    painter.pixels.into_iter().flat_map(|pixel| bytes(pixel).into_iter().take(channels)).collect()
}

fn srgb(color: Color) -> Vec3 {
    Vec3::from(color.0.map(f32::from)) / 255.0
}

/// How far a point lies outside a rounded rectangle around the origin.
pub(super) fn outline_distance(point: Vec2, half: Vec2, radius: f32) -> f32 {
    let past = point.abs() - (half - radius);
    past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - radius
}

/// How much of a pixel lies inside an edge that is `distance` pixels outside its middle.
pub(super) fn inside(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// How far a point lies outside a figure. `point` is in cells from the cell's middle, with y down.
fn figure_distance(glyph: Glyph, point: Vec2) -> f32 {
    static FIELDS: LazyLock<[Vec<f32>; Glyph::ALL.len()]> =
        LazyLock::new(|| Glyph::ALL.map(|glyph| glyph.distance_field(FIELD_SIDE).collect()));
    let texel = (point + 0.5).clamp(Vec2::splat(0.02), Vec2::splat(0.98)) * FIELD_SIDE as f32 - 0.5;
    let first = (texel.y as u32 * FIELD_SIDE + texel.x as u32) as usize;
    let field = &FIELDS[glyph as usize][first..];
    let weight = texel.fract();
    let along_row = |row: &[f32]| row[0] + (row[1] - row[0]) * weight.x;
    along_row(field) * (1.0 - weight.y) + along_row(&field[FIELD_SIDE as usize..]) * weight.y
}

struct CloseUpPainter {
    camera: Camera,
    /// The pixels in sRGB, premultiplied by their alpha.
    pixels: Vec<Vec4>,
}

impl CloseUpPainter {
    fn middle(&self, cell: I64Vec2) -> Vec2 {
        self.camera.pixel_of(cell.as_dvec2()).as_vec2()
    }

    fn blend(&mut self, pixel: I64Vec2, color: Vec3, opacity: f32) {
        let size = self.camera.size.as_i64vec2();
        if (Region { min: I64Vec2::ZERO, max: size }).contains(pixel) {
            let under = &mut self.pixels[(pixel.y * size.x + pixel.x) as usize];
            *under = under.lerp(color.extend(1.0), opacity);
        }
    }

    /// Blends a color into each pixel near a rectangle. `paint` maps an offset from `middle` to a color and an opacity.
    fn fill(&mut self, middle: Vec2, half: Vec2, paint: impl Fn(Vec2) -> (Vec3, f32)) {
        let near = Region::around((middle - half).floor().as_i64vec2(), (middle + half).as_i64vec2());
        let all = Region { min: I64Vec2::ZERO, max: self.camera.size.as_i64vec2() };
        for pixel in near.intersection(all).points() {
            let (color, opacity) = paint(pixel.as_vec2() + 0.5 - middle);
            self.blend(pixel, color, opacity);
        }
    }

    fn path(&mut self, step: [I64Vec2; 2], style: &PathStyle, ink: Color) {
        let [from, to] = step.map(|end| self.middle(end));
        let half = Vec2::new(from.distance(to), style.width) / 2.0;
        let back_to_x_axis = (to - from).normalize() * Vec2::new(1.0, -1.0);
        self.fill(from.midpoint(to), (to - from).abs() / 2.0 + style.width, |point| {
            (srgb(ink), inside(outline_distance(back_to_x_axis.rotate(point), half, 0.0)) * style.opacity)
        });
    }

    /// The twin of `piece` in look.wgsl.
    fn piece(&mut self, cell: I64Vec2, player: PlayerStyle) {
        let lattice = self.camera.lattice;
        let scale = self.camera.scale as f32;
        let roundness = roundness(self.camera.scale);
        let strength = figure_strength(self.camera.scale);
        let radius = if lattice == Lattice::Hex { HEXAGON_RADIUS } else { DISC_RADIUS };
        let half = scale * (0.5 + (radius - 0.5) * roundness);
        let distance = |point: Vec2| match lattice {
            Lattice::Square => outline_distance(point, Vec2::splat(half), half * roundness),
            Lattice::Hex => point.x.abs().max(point.abs().dot(Vec2::new(0.5, HEX_ROW as f32))) - half,
        };
        self.fill(self.middle(cell), lattice.half_cell().as_vec2() * 2.0 * half, |point| {
            let inked = inside(figure_distance(player.glyph, point / scale) * scale) * strength;
            let color = srgb(player.color).lerp(srgb(player.color.ink()), inked);
            (color, inside(distance(point)))
        });
    }

    fn number(&mut self, cell: I64Vec2, number: u64, player: Option<PlayerStyle>, background: Color) {
        let text = number.to_string();
        let Some(style) = NumberStyle::at(self.camera.scale as f32, text.len(), player.is_some()) else { return };
        let width = Face::Regular.width(&text) * style.font_size;
        let middle = self.middle(cell) + Vec2::Y * style.drop;
        let plate_color = player.map_or(background, |player| player.color);
        let half = style.plate(width) / 2.0;
        self.fill(middle, half, |point| {
            (srgb(plate_color), inside(outline_distance(point, half, half.y)) * style.opacity)
        });

        let start = Vec2::new(middle.x - width / 2.0, (middle.y + DIGIT_HEIGHT / 2.0 * style.font_size).round());
        Face::Regular.draw(&text, style.font_size, start, |pixel, coverage| {
            self.blend(pixel, srgb(plate_color.ink()), coverage * style.opacity);
        });
    }
}
