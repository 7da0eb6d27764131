//! Single pictures of flat cells and blocks.

use super::*;
use crate::board::Builder;
use crate::engine::{Run, Shape, Sink};
use crate::game::Color;
use crate::geometry::Place;
use crate::geometry::spiral::SIDES;

#[test]
fn where_cells_and_pixels_line_up_the_pictures_are_identical() {
    on_each_screen(|screen| {
        for rules in [LOPSIDED, "knight:avoid=all", "32xknight"] {
            let subject = Subject::played(rules, 200_000);
            subject.assert_exact(screen, camera((10.0, -20.0), 1.0, (701, 601)));
            subject.assert_exact(screen, camera((-255.0, 100.0), 5.0, (205, 105)));
            subject.assert_exact(screen, camera((0.0, 0.0), 1.0, (4201, 3)));
        }
    });
}

#[test]
fn with_no_piece_in_view_the_picture_is_only_cleared() {
    on_each_screen(|screen| {
        for (pieces, x) in [(1000, 4e8), (0, 0.0)] {
            let subject = Subject::played(LOPSIDED, pieces);
            let camera = camera((x, 0.0), 1.0, (9, 9));
            for draw in DRAWS {
                assert_eq!(subject.drawn_by(Way::Cleared, screen, camera, asking_for(draw)), subject.on_cpu(camera));
            }
        }
    });
}

#[test]
fn every_byte_of_a_color_comes_back() {
    on_each_screen(|screen| {
        let mut subject = Subject::played("32xnone", 100);
        for first in [0u8, 96, 160] {
            for (index, player) in (0..).zip(&mut subject.palette.players) {
                player.color = Color([0, 1, 2].map(|channel| first + index * 3 + channel));
            }
            subject.assert_exact(screen, camera((0.0, 0.0), 1.0, (13, 13)));
        }
    });
}

#[test]
fn soak_zoomed_out_they_agree_with_the_true_average() {
    on_each_screen(|screen| {
        for rules in ["knight knight", LOPSIDED, "9xknight"] {
            println!("{rules}");
            let subject = Subject::played(rules, 600_000);
            for scale in [2.7f64, 0.9, 0.51, 0.5, 0.3, 0.13, 0.07, 0.04, 0.02, 0.009, 0.004, 0.001] {
                // The board fills the picture, so that no empty margin dilutes the error.
                let side = (760.0 * scale).clamp(6.0, 240.0) as u32;
                let camera = camera((3.0, -7.0), scale, (side, side));
                subject.assert_close(screen, camera, &DRAWS);
            }
        }
    });
}

/// A mean over the picture forgives pieces that are counted in the next block. This test does not.
#[test]
fn where_blocks_and_pixels_line_up_each_pixel_is_right_at_every_level() {
    on_each_screen(|screen| {
        for rules in [LOPSIDED, "9xknight"] {
            let subject = Subject::played(rules, 200_000);
            for (level, draw) in iproduct!(1..=7u32, MOSAIC_DRAWS) {
                // Cell 0 has a corner in the middle of the picture.
                let camera = camera((-0.5, -0.5), 1.0 / f64::from(1 << level), (130, 40));
                assert_eq!(subject.level(&screen.renderer.gpu, camera, asking_for(draw)), level);
                let pixels = subject.drawn(screen, camera, asking_for(draw));
                let difference = largest_difference(&pixels, &subject.on_cpu(camera));
                assert!(difference <= 1, "{rules}, {draw:?} at level {level}: {difference}");
            }
        }
    });
}

#[test]
fn where_cells_straddle_pixels_each_pixel_has_its_share_of_them() {
    on_each_screen(|screen| {
        let mut subject = Subject::played(LOPSIDED, 5000);
        // Near black, the rounding of half floats is worth several bytes.
        for (player, rgb) in subject.palette.players.iter_mut().zip([0x6090c0, 0xc06090, 0x90c060]) {
            player.color = Color::hex(rgb);
        }
        for (scale, draw) in iproduct!([2.7, 0.61], DRAWS) {
            // The board's edge is in view.
            let camera = camera((30.3, -20.6), scale, (131, 67));
            let pixels = subject.drawn(screen, camera, asking_for(draw));
            let difference = largest_difference(&pixels, &subject.on_cpu(camera));
            assert!(difference <= 2, "{draw:?} at {scale}: {difference}");
        }
    });
}

#[test]
fn the_background_does_not_shimmer_through_black() {
    on_each_screen(|screen| {
        let mut subject = Subject::played("none", 10_000);
        subject.palette.players[0].color = Color::hex(0);
        for (scale, draw) in iproduct!([2.7, 0.61], DRAWS) {
            let pixels = subject.drawn(screen, camera((0.3, 0.1), scale, (40, 40)), asking_for(draw));
            assert_eq!(pixels.into_iter().max(), Some(0), "{draw:?} at {scale}");
        }
    });
}

fn brightness(pixels: &[u8]) -> f64 {
    let light = crate::picture::compare::light_of_bytes();
    let total: f64 = pixels.iter().map(|&byte| f64::from(light[usize::from(byte)])).sum();
    total / pixels.len() as f64
}

#[test]
fn brightness_does_not_jump_between_levels() {
    on_each_screen(|screen| {
        let subject = Subject::played("3xknight", 4_000_000);
        for (level, draw) in iproduct!(1..7u32, MOSAIC_DRAWS) {
            let style = asking_for(draw);
            let scale = 1.0 / f64::from(1 << level);
            let cameras = [1.0001, 0.9999].map(|factor| camera((0.0, 0.0), scale * factor, (200, 200)));
            let levels = cameras.map(|camera| subject.level(&screen.renderer.gpu, camera, style));
            assert_eq!(levels, [level - 1, level]);

            let [finer, coarser] = cameras.map(|camera| brightness(&subject.drawn(screen, camera, style)));
            let share_of_board = (2000.0 * scale / 200.0).min(1.0).powi(2);
            let jump = (finer - coarser).abs();
            assert!(jump < 0.003 * share_of_board, "{draw:?} at level {level}: {finer} and {coarser}");
        }
    });
}

#[test]
fn every_piece_keeps_a_coverage_of_a_thousandth_or_says_why_not() {
    on_each_device(|mut gpu| {
        let subject = Subject::played("knight knight", 1_000_000);
        let camera = camera((0.0, 0.0), 0.03, (28, 28));
        let expected = subject.on_cpu(camera);
        let fallback_on = |gpu: &Gpu| {
            let mut screen = Offscreen::new(gpu);
            let pixels = subject.drawn(&mut screen, camera, asking_for(Draw::EveryPiece));
            assert_close(&pixels, &expected, camera, Draw::EveryPiece);
            screen.refresh(&subject.board, camera, &subject.palette, asking_for(Draw::EveryPiece)).fallback
        };
        assert_eq!(fallback_on(&gpu).is_none(), gpu.limits.float32_blending);

        gpu.limits.float32_blending = false;
        let why = if gpu.limits.compute { "16 pieces in a pixel" } else { "no compute shaders" };
        assert!(fallback_on(&gpu).unwrap().contains(why));
    });
}

/// Pieces put straight onto rings beyond cell 10^13, which no test has the time to play to.
pub fn far_from_the_center() -> Subject {
    let mut builder = Builder::new(crate::Rules::default().mechanics());
    let mut rng = fastrand::Rng::with_seed(1);
    for ring in (2_000_000..2_009_000).step_by(3) {
        for side in SIDES {
            let words = [(); 12].map(|()| rng.u64(..) | 1);
            let start = Place { ring, side, along: 1_000_000 };
            builder.take(Run::new(ring as usize / 1000 % 2, start, Shape::Words(&words)).unwrap());
        }
    }
    Subject { board: builder.board().clone(), ..Subject::played("2xknight", 0) }
}

#[test]
fn far_from_the_center_cells_are_crisp_and_the_overview_is_true() {
    let subject = far_from_the_center();
    on_each_screen(|screen| {
        for center in [(2_000_990.0, 1_000_100.0), (-1_000_700.0, 2_000_000.0), (1_000_256.0, -2_004_000.0)] {
            let camera = camera(center, 3.0, (303, 201));
            assert!(subject.on_cpu(camera).iter().any(|&byte| byte < 30));
            subject.assert_exact(screen, camera);
        }
        for scale in [0.01, 0.003, 0.001, 0.0002] {
            let camera = camera((2_004_500.0, 1_000_400.0), scale, (8, 8));
            subject.assert_close(screen, camera, &MOSAIC_DRAWS);
        }
    });
}

#[test]
fn bold_drawing_keeps_lone_pieces_visible() {
    on_each_screen(|screen| {
        let subject = Subject::played("queen:avoid=all", 2000);
        let camera = camera((0.0, 0.0), 0.1, (200, 200));
        for draw in MOSAIC_DRAWS {
            let [plain, bold] =
                [false, true].map(|bold| subject.drawn(screen, camera, Style { bold, ..asking_for(draw) }));
            assert!(plain.iter().all(|&byte| byte > 200), "{draw:?}");
            assert!(bold.iter().any(|&byte| byte < 30), "{draw:?}");
        }
    });
}
