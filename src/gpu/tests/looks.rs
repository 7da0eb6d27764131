//! Each look and the unrolled view against its twin on the CPU.

use super::*;
use crate::game::{Color, Goal};
use crate::picture::Look;

const SIZE: (u32, u32) = (320, 200);

#[test]
fn every_look_agrees_with_its_twin_in_every_way_of_drawing() {
    // The upper right territory is wide enough to be woven at every scale here.
    let (board, palette) = game("4xknight", 2_000_000);
    let with_look = |look| Subject { board: board.clone(), palette: Palette { look, ..palette.clone() } };
    on_each_screen(|screen| {
        for &[plainer, look] in Look::ALL.array_windows() {
            for scale in [0.11, 0.3, 1.0, 1.7] {
                let camera = camera((230.2, 110.0), scale, SIZE);
                let unlike =
                    mean_error(&with_look(look).on_cpu(camera), &with_look(plainer).on_cpu(camera), camera.size);
                assert!(unlike > GPU_TOLERANCE, "the looks are too alike to tell at {scale}: {unlike}");
                with_look(look).assert_close(screen, camera, if scale >= 1.0 { &DRAWS } else { &MOSAIC_DRAWS });
            }
        }
    });
}

#[test]
fn a_sparse_game_is_as_vivid_as_on_the_cpu_and_lone_pieces_can_be_kept_in_full_color() {
    let mut subject = Subject::played("queen queen", 4000);
    subject.palette.look = Look::Vivid;
    let darkest = |pixels: &[u8]| pixels.iter().step_by(3).copied().min().unwrap();
    // Each pixel is a block of 16 × 16 cells.
    let camera = camera((-0.5, -0.5), 1.0 / 16.0, (160, 160));
    let expected = subject.on_cpu(camera);
    assert!((150..200).contains(&darkest(&expected)));
    on_each_screen(|screen| {
        for draw in MOSAIC_DRAWS {
            assert!(largest_difference(&subject.drawn(screen, camera, asking_for(draw)), &expected) <= 3, "{draw:?}");
            assert_eq!(darkest(&subject.drawn(screen, camera, Style { bold: true, ..asking_for(draw) })), 0x11);
        }
    });
}

#[test]
fn a_frame_says_whether_it_has_magnified_anything_in_view() {
    let (board, palette) = game("3xknight", 700_000);
    on_each_screen(|screen| {
        let mut is_magnified = |look, center, scale| {
            let palette = Palette { look, ..palette.clone() };
            screen.draw(&board, camera(center, scale, (64, 64)), &palette, Style::default()).is_magnified
        };
        // Only the lower right has a texture, and the upper right is solid.
        assert!(is_magnified(Look::Weave, (300.0, -300.0), 1.0));
        assert!(!is_magnified(Look::Weave, (300.0, 300.0), 1.0));
        assert!(!is_magnified(Look::Weave, (300.0, -300.0), 2.0));
        assert!(!is_magnified(Look::Vivid, (300.0, -300.0), 1.0));
    });
}

#[test]
fn the_weave_and_the_unrolled_view_follow_a_growing_board_a_pan_and_new_colors() {
    let rules = "4xknight".parse().unwrap();
    on_each_screen(|screen| {
        let mut game = crate::simulation::Simulation::new(&rules, crate::Control::new());
        for (pieces, look, background) in [
            (0, Look::Weave, 0),
            (90_000, Look::Weave, 0),
            (600_000, Look::Weave, 0),
            (600_000, Look::Weave, 0xffffff),
            (700_000, Look::Mix, 0),
        ] {
            game.board_at(Goal::Pieces(pieces)).unwrap();
            let palette = Palette { look, ..Palette::new(&rules, Color::hex(background)) };
            let subject = Subject { board: game.board(), palette };
            let camera = |x| camera((x, 0.0), 0.5, SIZE);
            for view in [camera(0.0).into(), camera(41.0).into(), camera(400.0).into(), View::of(camera(0.0), true)] {
                let error = subject.error(screen, view, Style::default());
                assert!(error < GPU_TOLERANCE, "{pieces} pieces in {view:?}: {error}");
            }
        }
    });
}

#[test]
fn the_close_up_on_the_cpu_has_the_same_discs_and_figures() {
    on_each_screen(|screen| {
        let mut subject = Subject::played("knight king wazir ferz queen @1,2", 60);
        let [with, without] = [true, false].map(|has_figures| {
            subject.palette.has_figures = has_figures;
            subject.error(screen, camera((0.3, 0.0), 25.0, SIZE).into(), Style { figures: true, ..Style::default() })
        });
        // The two renderers blend their edges differently.
        assert!(with < 0.04 && without > 3.0 * with, "{with}, {without}");
    });
}

#[test]
fn the_unrolled_view_agrees_with_its_twin_through_zooms_and_pans() {
    let subject = Subject::played("4xknight", 700_000);
    on_each_screen(|screen| {
        let mut zoom = crate::picture::unrolled::UnrolledZoom::default();
        for (factor, drag) in [(3.0, 0.0), (1.0, -0.1), (1.0, -0.7), (8.0, 0.0), (10.0, 0.3), (0.01, 0.0)] {
            zoom = zoom.zoomed(factor, (0.3, 0.05).into()).panned((drag, 0.0).into());
            let error = subject.error(screen, View::Unrolled(zoom.view(SIZE.into())), Style::default());
            assert!(error < GPU_TOLERANCE, "{zoom:?}: {error}");
        }
    });
}
