//! A law's board, from its whole plane down to single cells.

use super::*;
use crate::game::Goal;
use crate::geometry::CELL_LIMIT;
use crate::geometry::spiral::position;
use crate::law::tests::proved_game;

#[test]
fn a_laws_board_is_drawn_at_every_zoom_and_as_it_grows() {
    const RULES: &str = "ferz zebra";
    const SIZE: (u32, u32) = (161, 141);
    let game = proved_game(RULES);
    let palette = Subject::played(RULES, 0).palette;
    on_each_device(|gpu| {
        for scale in [2e-7, 0.002, 0.01, 0.3, 1.0] {
            let screen = &mut Offscreen::new(&gpu);
            let first = game.board(Goal::Pieces(100_000_000_000_000_000)).unwrap();
            let (x, y) = position(first.census().settled());
            let camera = camera((x as f64, y as f64), scale, SIZE);
            // The edge moves out by about twenty pixels, and back.
            let more = (1e17 * 40.0 / scale / x.abs().max(y.abs()) as f64) as u64;
            for pieces in [0, more, more / 2].map(|more| first.census().pieces() + more) {
                let subject = Subject { board: game.board(Goal::Pieces(pieces)).unwrap(), palette: palette.clone() };
                subject.assert_close(screen, camera, &MOSAIC_DRAWS);
                if scale == 1.0 {
                    subject.assert_exact(screen, camera);
                }
            }
        }

        let board = game.board(Goal::Cells(1_000_000_000_000_000_000)).unwrap();
        let subject = Subject { board, palette: palette.clone() };
        let view = View::of(camera((0.0, 0.0), 1.0, SIZE), true);
        assert!(subject.error(&mut Offscreen::new(&gpu), view, Style::default()) < GPU_TOLERANCE);
    });
}

#[test]
fn the_last_cells_of_the_other_boards_laws_are_drawn_from_near_and_far() {
    for rules in ["wazir dabbaba --board hex", "wazir dromedary --board antidiagonal"] {
        let board = proved_game(rules).board(Goal::Cells(CELL_LIMIT)).unwrap();
        let center = board.cell_order().position(CELL_LIMIT).as_dvec2();
        let subject = Subject { board, palette: Subject::played(rules, 0).palette };
        on_each_screen(|screen| {
            for scale in [5e-8, 0.002, 0.3, 3.0] {
                subject.assert_close(screen, subject.camera(center.into(), scale, (81, 71)), &MOSAIC_DRAWS);
            }
        });
    }
}
