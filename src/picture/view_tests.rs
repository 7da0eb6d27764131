//! The zoomed unrolled view and the overview, against the board's own cells.

use glam::{DVec2, UVec2};

use super::clipmap::Clipmap;
use super::tests::game;
use super::unrolled::{UnrolledZoom, Unrolling};
use super::*;
use crate::board::Board;
use crate::game::Color;
use crate::geometry::CellOrder;

fn played_on(cell_order: CellOrder, pieces: u64) -> (Board, Palette) {
    game(&format!("wazir ferz knight --board {}", cell_order.name()), pieces)
}

#[test]
fn zoomed_in_the_unrolled_view_shows_single_cells_on_every_board() {
    let mut rng = fastrand::Rng::with_seed(5);
    for cell_order in CellOrder::ALL {
        let (board, palette) = played_on(cell_order, 100_000);
        for anchor in [DVec2::ZERO, DVec2::X, DVec2::new(0.5, 0.05), DVec2::new(rng.f64(), 0.2)] {
            let view = UnrolledZoom::default().zoomed(200.0, anchor).view(UVec2::splat(48));
            let unrolling = Unrolling::of(&board, view);
            let pixels = cpu::render(&board, View::Unrolled(view), &palette);
            let mut compared = 0;
            for (index, &color) in (0..).zip(pixels.as_chunks::<3>().0) {
                let pixel = (view.corner + UVec2::new(index % 48, index / 48)).as_dvec2();
                let corners = [[0.1, 0.1], [0.1, 0.9], [0.9, 0.1], [0.9, 0.9]].map(DVec2::from);
                let cells = corners.map(|corner| unrolling.point_at(pixel + corner).round().as_i64vec2());
                if cells == [cells[0]; 4] {
                    let owner = board.owner(cells[0]);
                    assert_eq!(color, owner.map_or(Color::PAPER, |player| palette.players[player].color).0);
                    compared += 1;
                }
            }
            assert!(compared > 200, "{compared} pixels lie within one cell on {cell_order:?}");
        }
    }
}

#[test]
fn a_clipmap_keeps_within_its_texels_at_any_zoom() {
    let (board, _) = game("knight knight", 1_000_000);
    for factor in [1.0, 3.0, 20.0, 256.0] {
        let view = UnrolledZoom::default().zoomed(factor, DVec2::new(0.25, 0.0)).view(UVec2::new(3840, 2160));
        let clipmap = Clipmap::of(Unrolling::of(&board, view), view, 100_000);
        assert!(clipmap.layers.iter().map(|layer| layer.blocks.area()).sum::<u64>() <= 100_000);
    }
}

#[test]
fn a_column_of_the_unrolled_view_has_the_angle_of_its_points() {
    for cell_order in CellOrder::ALL {
        let view = UnrolledZoom::default().view(UVec2::new(720, 10));
        let unrolling = Unrolling::of(&played_on(cell_order, 100).0, view);
        for x in (0..720).step_by(7).map(f64::from) {
            let direction = cell_order.lattice().drawn(unrolling.point_at(DVec2::new(x, 0.0))).normalize();
            assert!(DVec2::from_angle(unrolling.angle_at(x).to_radians()).distance(direction) < 1e-6);
            assert_eq!(unrolling.x_of_angle(unrolling.angle_at(x)), x);
        }
    }
}

#[test]
fn the_overview_looks_like_the_exact_picture_of_a_growing_board() {
    for cell_order in CellOrder::ALL {
        let mut overview = Overview::default();
        for (pieces, look) in [(60, Look::Vivid), (90_000, Look::Vivid), (100_000, Look::Vivid), (100_000, Look::Mix)] {
            let (board, palette) = played_on(cell_order, pieces);
            let palette = Palette { look, ..palette };
            let camera = Camera::showing(board.census().bounds(), UVec2::splat(64));
            let exact = cpu::render(&board, camera, &palette);
            let drawn = overview.draw(&board, camera, &palette, false);
            let difference: usize = exact.iter().zip(&drawn).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
            assert!(difference < 12 * exact.len(), "{pieces} on {cell_order:?}: {}", difference / exact.len());
        }
    }
}
