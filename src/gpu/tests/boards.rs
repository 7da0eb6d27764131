//! Hexagons, and the other boards.

use super::*;
use crate::geometry::CellOrder;
use crate::picture::Look;
use crate::picture::compare::largest_error;

#[test]
fn hexagons_and_their_bricks_cover_each_pixel_as_on_the_cpu() {
    let subject = Subject::played(&format!("{LOPSIDED} --board hex"), 200_000);
    on_each_screen(|screen| {
        // From 32 pixels a cell on, edges are estimated. The last has the board's own corner in view.
        let views = [
            ((3.3, -7.1), 1.0, 0.01),
            ((-255.0, 100.0), 2.0, 0.01),
            ((90.0, 9.0), 11.3, 0.01),
            ((0.0, 0.0), 70.0, 0.08),
            ((-280.0, 0.0), 3.0, 0.01),
        ];
        for (center, scale, tolerance) in views {
            let camera = subject.camera(center, scale, (301, 203));
            let expected = subject.on_cpu(camera);
            for draw in DRAWS {
                let drawn = subject.drawn(screen, camera, asking_for(draw));
                assert_close(&drawn, &expected, camera, draw);
                let difference = largest_error(&drawn, &expected);
                assert!(difference <= tolerance, "{draw:?} at {camera:?}: {difference}");
            }
        }
    });
}

#[test]
fn zoomed_out_hexagons_agree_with_the_cpu() {
    let subject = Subject::played(&format!("{LOPSIDED} --board hex"), 600_000);
    on_each_screen(|screen| {
        for scale in [0.7f64, 0.3, 0.07, 0.02, 0.009] {
            let side = (900.0 * scale).clamp(8.0, 240.0) as u32;
            let camera = subject.camera((3.0, -7.0), scale, (side, side));
            subject.assert_close(screen, camera, &DRAWS);
        }
    });
}

#[test]
fn with_figures_a_piece_is_still_a_hexagon() {
    let subject = Subject::played("none --board hex", 1);
    let camera = subject.camera((0.0, 0.0), 100.0, (121, 121));
    on_each_screen(|screen| {
        for draw in MOSAIC_DRAWS {
            let pixels = subject.drawn(screen, camera, Style { figures: true, ..asking_for(draw) });
            let is_covered = |[x, y]: [i32; 2]| pixels.as_chunks::<3>().0[((60 + y) * 121 + 60 + x) as usize][0] < 30;
            // Just inside two corners and an edge, which a disc would miss, and just outside two edges.
            let points = [[0, -52], [45, 25], [-45, 0], [49, 0], [25, 43]];
            assert_eq!(points.map(is_covered), [true, true, true, false, false]);
        }
    });
}

#[test]
fn every_board_is_woven_and_unrolled_as_on_the_cpu() {
    for cell_order in CellOrder::ALL {
        let mut subject = Subject::played(&format!("knight:avoid=all ferz --board {}", cell_order.name()), 300_000);
        subject.palette.look = Look::Weave;
        let bounds = subject.board.census().bounds();
        // A fitted picture this small would have no room for a magnified texture.
        let camera = Camera { scale: 0.6, ..Camera::fitting(bounds, bounds.middle(), (200, 160).into()) };
        on_each_screen(|screen| {
            for view in [View::of(camera, false), View::of(camera, true)] {
                let error = subject.error(screen, view, asking_for(Draw::Gather));
                assert!(error < 2.0 * GPU_TOLERANCE, "{cell_order:?}, {view:?}: {error}");
            }
        });
    }
}
