//! Each look and the unrolled view against its twin on the CPU.

use glam::{DVec2, UVec2};

use super::*;
use crate::game::Goal;
use crate::picture::{Look, View};

const SIZE: UVec2 = UVec2::new(320, 200);

fn error(screen: &mut Offscreen, board: &Board, view: View, palette: &Palette, style: Style) -> f32 {
    let (pixels, _) = pollster::block_on(screen.render(board, view, palette, style)).unwrap();
    mean_error(&pixels, &cpu::render(board, view, palette), view.size())
}

#[test]
fn every_look_agrees_with_its_twin_in_every_way_of_drawing() {
    let subject = Subject::played("4xknight", 700_000);
    on_each_device(|gpu| {
        let mut screen = Offscreen::new(&gpu);
        for (look, scale) in
            [Look::Vivid, Look::Weave].into_iter().flat_map(|look| [0.11, 0.3, 1.0, 1.8].map(|scale| (look, scale)))
        {
            let camera = Camera { center: DVec2::new(130.2, -90.0), scale, size: SIZE, lattice: Default::default() };
            let subject =
                Subject { board: subject.board.clone(), palette: Palette { look, ..subject.palette.clone() } };
            let expected = subject.on_cpu(camera);
            let other = Palette { look: Look::ALL[look as usize - 1], ..subject.palette.clone() };
            let unlike = mean_error(&expected, &cpu::render(&subject.board, camera, &other), SIZE);
            assert!(unlike > GPU_TOLERANCE, "the looks are too alike to tell at {scale}: {unlike}");
            for draw in DRAWS.into_iter().filter(|&draw| draw != Draw::EveryPiece || scale >= 1.0) {
                assert_close(&subject.drawn(&mut screen, camera, asking_for(draw)), &expected, camera, draw);
            }
        }
    });
}

#[test]
fn the_weave_and_the_unrolled_view_follow_a_growing_board_a_pan_and_new_colors() {
    let rules = "4xknight".parse().unwrap();
    on_each_device(|gpu| {
        let mut screen = Offscreen::new(&gpu);
        let mut game = crate::play::Playthrough::new(&rules, crate::geometry::Region::EVERYWHERE, u64::MAX);
        for (pieces, look, background) in [
            (0, Look::Weave, 0),
            (90_000, Look::Weave, 0),
            (600_000, Look::Weave, 0),
            (600_000, Look::Weave, 0xffffff),
            (700_000, Look::Mix, 0),
        ] {
            game.play_to(Goal::Pieces(pieces)).unwrap();
            let palette = Palette { look, ..Palette::new(&rules, crate::game::Color::hex(background)) };
            let camera = |x| Camera { center: DVec2::new(x, 0.0), scale: 0.5, size: SIZE, lattice: Default::default() };
            for view in [camera(0.0).into(), camera(41.0).into(), camera(400.0).into(), View::of(camera(0.0), true)] {
                let error = error(&mut screen, game.builder.board(), view, &palette, Style::default());
                assert!(error < GPU_TOLERANCE, "{pieces} pieces in {view:?}: {error}");
            }
        }
    });
}

#[test]
fn the_close_up_on_the_cpu_has_the_same_discs_and_figures() {
    let subject = Subject::played("knight king wazir ferz queen @1,2", 60);
    let camera = Camera { center: DVec2::new(0.3, 0.0), scale: 25.0, size: SIZE, lattice: Default::default() };
    on_each_device(|gpu| {
        let style = Style { figures: true, ..Style::default() };
        let [with, without] = [true, false].map(|has_figures| {
            let palette = Palette { has_figures, ..subject.palette.clone() };
            error(&mut Offscreen::new(&gpu), &subject.board, camera.into(), &palette, style)
        });
        // They blend their edges differently.
        assert!(with < 0.04 && without > 3.0 * with, "{with}, {without}");
    });
}
