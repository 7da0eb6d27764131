//! A law's board, from its whole plane down to single cells.

use glam::{DVec2, UVec2};

use super::*;
use crate::game::Goal;
use crate::geometry::spiral::position;
use crate::law::tests::proved_game;
use crate::picture::View;

#[test]
fn a_laws_board_is_drawn_at_every_zoom_and_as_it_grows() {
    const RULES: &str = "ferz zebra";
    const SIZE: UVec2 = UVec2::new(161, 141);
    let game = proved_game(RULES);
    let palette = Subject::played(RULES, 0).palette;
    on_each_device(|gpu| {
        for scale in [2e-7, 0.002, 0.01, 0.3, 1.0] {
            let screen = &mut Offscreen::new(&gpu);
            let first = game.board(Goal::Pieces(100_000_000_000_000_000)).unwrap();
            let (x, y) = position(first.census().settled());
            let camera =
                Camera { center: DVec2::new(x as f64, y as f64), scale, size: SIZE, lattice: Default::default() };
            // The edge moves out by about twenty pixels, and back.
            let more = (1e17 * 40.0 / scale / x.abs().max(y.abs()) as f64) as u64;
            for pieces in [0, more, more / 2].map(|more| first.census().pieces() + more) {
                let subject = Subject { board: game.board(Goal::Pieces(pieces)).unwrap(), palette: palette.clone() };
                let expected = subject.on_cpu(camera);
                for draw in [Draw::Gather, Draw::Splats] {
                    assert_close(&subject.drawn(screen, camera, asking_for(draw)), &expected, camera, draw);
                }
                if scale == 1.0 {
                    subject.assert_exact(screen, camera);
                }
            }
        }

        let board = game.board(Goal::Cells(1_000_000_000_000_000_000)).unwrap();
        let view = View::of(Camera { center: DVec2::ZERO, scale: 1.0, size: SIZE, lattice: Default::default() }, true);
        let (pixels, _) =
            pollster::block_on(Offscreen::new(&gpu).render(&board, view, &palette, Style::default())).unwrap();
        assert!(mean_error(&pixels, &cpu::render(&board, view, &palette), SIZE) < GPU_TOLERANCE);
    });
}
