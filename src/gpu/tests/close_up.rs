//! Discs and figures, against their definition.

use glam::{IVec2, Vec2, Vec3};

use super::*;
use crate::game::Color;
use crate::picture::compare::largest_error;
use crate::picture::glyph::Glyph;

/// A player for each figure, in dark colors and a bright one.
const ALL_FIGURES: &str = "knight king pawn ferz wazir queen:avoid=none";

fn with_figures(draw: Draw) -> Style {
    Style { figures: true, ..asking_for(draw) }
}

#[test]
fn figures_look_the_same_in_each_way_of_drawing() {
    on_each_screen(|screen| {
        for (board, scale) in iproduct!(["spiral", "hex"], [9.0, 18.0, 61.0]) {
            let subject = Subject::played(&format!("{ALL_FIGURES} --board {board}"), 60);
            let camera = subject.camera((0.3, 0.1), scale, (301, 301));
            let gathered = subject.drawn(screen, camera, with_figures(Draw::Gather));
            let splatted = subject.drawn(screen, camera, with_figures(Draw::Splats));
            // Near black, the rounding of a hexagon's area is worth several bytes.
            let [bytes, light] = [largest_difference(&gathered, &splatted).into(), largest_error(&gathered, &splatted)];
            assert!(if board == "hex" { light < 0.02 } else { bytes <= 2.0 }, "{board} at {scale}: {bytes}, {light}");
            assert!(gathered != subject.drawn(screen, camera, asking_for(Draw::Gather)), "at {scale}");
        }
    });
}

/// How pieces must look at a scale that is a whole number of pixels.
struct ExpectedPiece {
    scale: u32,
    roundness: f32,
    /// How far the figures have faded in.
    figures: f32,
}

impl ExpectedPiece {
    /// The linear color of a cell's pixel, whose middle is `to_figure` cells outside the figure.
    fn color(&self, pixel: IVec2, to_figure: f32, player: Color, background: Color) -> Vec3 {
        let scale = self.scale as f32;
        let inside = |distance: f32| (0.5 - distance * scale).clamp(0.0, 1.0);

        // A rounded square is all that lies within its radius of a smaller square.
        let half = 0.5 - 0.04 * self.roundness;
        let radius = half * self.roundness;
        let core = Vec2::splat(half - radius);
        let point = (pixel.as_vec2() + 0.5) / scale - 0.5;
        let to_outline = point.distance(point.clamp(-core, core)) - radius;
        // The gaps between squares fade in during the first third of the rounding.
        let gap = (1.0 - inside(to_outline)) * (3.0 * self.roundness).min(1.0);

        let ink = if player.is_dark() { Vec3::new(0.93, 0.9, 0.84) } else { Vec3::splat(0.01) };
        let root = Vec3::from(player.linear()).sqrt().lerp(ink.sqrt(), inside(to_figure) * self.figures);
        (root * root).lerp(background.linear().into(), gap)
    }
}

#[test]
fn a_piece_is_a_rounding_square_with_its_own_figure_in_an_ink_that_shows() {
    const CELLS: u32 = 5;
    let subject = Subject::played(ALL_FIGURES, 60);
    let Palette { background, players, .. } = &subject.palette;
    assert!(Glyph::ALL.iter().all(|&glyph| players.iter().any(|player| player.glyph == glyph)));
    assert!(players.iter().any(|player| !player.color.is_dark()));

    on_each_screen(|screen| {
        for (scale, roundness, figures) in [(9, 0.25, 0.0), (13, 0.75, 0.0), (19, 1.0, 0.5), (31, 1.0, 1.0)] {
            let expected_piece = ExpectedPiece { scale, roundness, figures };
            let fields: Vec<Vec<f32>> =
                players.iter().map(|player| player.glyph.distance_field(scale).collect()).collect();
            let side = CELLS * scale;
            let camera = camera((0.0, 0.0), scale.into(), (side, side));
            let pixels = subject.drawn(screen, camera, with_figures(Draw::Gather));
            let mut seen = vec![false; players.len()];
            for (index, &drawn) in (0..).zip(pixels.as_chunks::<3>().0) {
                let pixel = IVec2::new(index % side as i32, index / side as i32);
                let cell = camera.cell_at(pixel.as_dvec2() + 0.5);
                let Some(player) = subject.board.owner(cell) else {
                    assert_eq!(drawn, background.0);
                    continue;
                };
                seen[player] = true;
                let in_cell = pixel % scale as i32;
                let to_figure = fields[player][(in_cell.y * scale as i32 + in_cell.x) as usize];
                let expected = expected_piece.color(in_cell, to_figure, players[player].color, *background);
                // The shader reads the figure from a texture, which rounds its edge a little.
                let is_on_edge = figures > 0.0 && to_figure.abs() * (scale as f32) < 0.7;
                let tolerance = if is_on_edge { 0.2 } else { 0.01 };
                let error = (Vec3::from(Color(drawn).linear()) - expected).abs().max_element();
                assert!(error < tolerance, "pixel {pixel} at {scale}: {error}");
            }
            assert!(!seen.contains(&false), "{seen:?}");
        }
    });
}
