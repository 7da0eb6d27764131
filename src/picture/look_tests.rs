//! The looks, the unrolled view and the close-up, against the board's own cells.

use glam::UVec2;

use super::tests::{camera, game};
use super::*;
use crate::board::Board;
use crate::game::scheme::SCHEMES;
use crate::game::{Color, Rules};
use crate::words::{Reader, Writer};

fn drawn(board: &Board, view: impl Into<View>, palette: &Palette, look: Look) -> Vec<[u8; 3]> {
    cpu::render(board, view, &Palette { look, ..palette.clone() }).as_chunks().0.to_vec()
}

fn fitted(board: &Board, side: u32) -> Camera {
    Camera::showing(board.census().settled_bounds(), UVec2::splat(side))
}

#[test]
fn one_knight_is_light_in_the_mix_darker_when_vivid_and_its_own_crosses_when_woven() {
    let (board, palette) = game("knight:avoid=all", 400_000);
    let camera = camera((255.5, 255.5), 1.0 / 8.0, (48, 48));
    assert!(drawn(&board, camera, &palette, Look::Mix).iter().all(|pixel| (190..220).contains(&pixel[0])));
    assert!(drawn(&board, camera, &palette, Look::Vivid).iter().all(|pixel| (115..150).contains(&pixel[0])));

    // At 4 pixels a texel, the picture is some 12 × 12 cells of that territory.
    let woven = drawn(&board, camera, &palette, Look::Weave);
    let is_cut_at = |left: i64, top: i64| {
        woven.iter().zip(0..).all(|(pixel, index)| {
            let owner = board.owner((left + index % 48 / 4, top - index / 48 / 4).into());
            *pixel == if owner.is_some() { [0x11; 3] } else { Color::PAPER.0 }
        })
    };
    assert!((250..280).any(|left| (250..280).any(|top| is_cut_at(left, top))));
}

#[test]
fn close_up_every_look_is_the_true_cells_and_a_band_is_a_part_of_the_whole() {
    let (board, palette) = game("4xknight", 500_000);
    let close = camera((200.3, -77.0), 2.0, (90, 70));
    let far = camera((0.0, 0.0), 0.25, (200, 160));
    for look in [Look::Vivid, Look::Weave] {
        assert!(drawn(&board, close, &palette, look) == drawn(&board, close, &palette, Look::Mix));
        for view in [View::of(far, false), View::of(far, true)] {
            let whole = drawn(&board, view, &palette, look);
            assert!(drawn(&board, view.rows(16..60), &palette, look) == whole[16 * 200..60 * 200], "{view:?}");
        }
    }
}

#[test]
fn on_every_palette_vivid_keeps_a_solid_field_s_color_and_tells_gaps_from_it_and_from_no_pieces() {
    // A lone knight that cooperates fills every cell, and one that does not fills a third of them.
    let [(solid, _), (gappy, _)] = ["knight", "knight:avoid=all"].map(|rules| game(rules, 40_000));
    let camera = camera((50.0, 50.0), 1.0 / 24.0, (1, 1));
    for scheme in SCHEMES {
        for color in scheme.colors(5, scheme.background) {
            let rules = "knight".parse::<Rules>().unwrap().with_colors(vec![color]);
            let palette = Palette::new(&rules, scheme.background);
            let [solid, gappy] = [&solid, &gappy].map(|board| Color(drawn(board, camera, &palette, Look::Vivid)[0]));
            assert_eq!(solid, color);
            assert!(gappy.distance_to(&[color, scheme.background]) > 0.05, "{color} in {}: {gappy}", scheme.name);
        }
    }
}

#[test]
fn vivid_shows_a_sparse_game_that_the_mix_loses() {
    let (board, palette) = game("queen queen", 4000);
    let darkest = |look| drawn(&board, fitted(&board, 21), &palette, look).iter().map(|pixel| pixel[0]).min().unwrap();
    assert!(darkest(Look::Mix) > 240 && darkest(Look::Vivid) < 200);
}

#[test]
fn on_a_transparent_background_vivid_keeps_the_pieces_color_and_makes_their_share_the_alpha() {
    let (board, palette) = game("knight:avoid=all", 40_000);
    let palette = Palette { look: Look::Vivid, is_transparent: true, ..palette };
    // The first piece earns 30%, and a third of the cells a third of the rest.
    let alpha = (255.0_f64 * (0.3 + 0.7 / 3.0)).round() as u8;
    assert_eq!(cpu::render(&board, camera((60.5, 60.5), 1.0 / 24.0, (1, 1)), &palette), [0x11, 0x11, 0x11, alpha]);
    assert_eq!(cpu::render(&board, camera((900.0, 0.0), 1.0 / 24.0, (1, 1)), &palette)[3], 0);
}

#[test]
fn vivid_melts_into_the_mix_without_a_jump() {
    for rules in ["4xknight", "3xknight --board hex"] {
        let (board, palette) = game(rules, 20_000);
        let camera_at = |scale| Camera { lattice: board.cell_order().lattice(), ..camera((9.3, 4.1), scale, (40, 40)) };
        let largest_step = |[a, b]: [(f64, Look); 2]| {
            let [a, b] = [a, b].map(|(scale, look)| drawn(&board, camera_at(scale), &palette, look));
            a.as_flattened().iter().zip(b.as_flattened()).map(|(a, &b)| a.abs_diff(b)).max().unwrap()
        };
        assert!(largest_step([(1.999, Look::Vivid), (1.999, Look::Mix)]) <= 1, "{rules}");
        assert!(largest_step([(0.9999, Look::Vivid), (1.0001, Look::Vivid)]) <= 3, "{rules}");
        assert!(largest_step([(1.0, Look::Vivid), (1.0, Look::Mix)]) > 20, "{rules}");
    }
}

#[test]
fn fields_with_gaps_have_much_more_color_when_vivid_than_in_the_mix() {
    for rules in ["4xknight", "5xknight"] {
        let (board, palette) = game(rules, 100_000);
        let chroma = |pixel: &[u8; 3]| u32::from(pixel.iter().max().unwrap() - pixel.iter().min().unwrap());
        let total = |look| drawn(&board, fitted(&board, 40), &palette, look).iter().map(chroma).sum::<u32>();
        assert!(5 * total(Look::Vivid) > 6 * total(Look::Mix), "{rules}");
    }
}

#[test]
fn vivid_rows_that_were_added_up_saved_and_loaded_are_the_picture_s() {
    let hex = "3xknight --board hex";
    for (rules, scale) in [("4xknight", 0.002), ("4xknight", 0.1), (hex, 1.3), (hex, 0.0039), ("4xknight", 2.5)] {
        let (board, palette) = game(rules, 100_000);
        let palette = Palette { look: Look::Vivid, ..palette };
        let camera = Camera { lattice: board.cell_order().lattice(), ..camera((3.2, -7.0), scale, (30, 50)) };
        let mut accumulator = Accumulator::new(camera, palette.clone(), 5..45);
        accumulator.add(&board);
        assert_eq!(accumulator.memory(), 30 * 40 * Accumulator::pixel_bytes(camera, &palette));
        let mut saved = Vec::new();
        accumulator.save(&mut Writer(&mut saved)).unwrap();
        let from = &mut Reader { source: &mut &saved[..], memory: u64::MAX, version: 4 };
        let loaded = Accumulator::load(from, camera, palette.clone()).unwrap();
        let whole = cpu::render(&board, camera, &palette);
        assert!(Vec::from_iter(loaded.pixels().flatten()) == whole[5 * 30 * 3..45 * 30 * 3], "{rules} at {scale}");
    }
}

#[test]
fn far_rows_of_hexagons_that_version_3_began_are_finished_as_light() {
    let (board, palette) = game("3xknight --board hex", 1_000_000);
    let palette = Palette { look: Look::Mix, ..palette };
    let camera = Camera { lattice: board.cell_order().lattice(), ..camera((3.2, -7.0), 0.0039, (8, 8)) };
    let mut saved = Vec::new();
    Writer(&mut saved).words(&[&[0, 8][..], &[0; 8 * 8 * 3]].concat()).unwrap();
    let from = &mut Reader { source: &mut &saved[..], memory: u64::MAX, version: 3 };
    let mut loaded = Accumulator::load(from, camera, palette.clone()).unwrap();
    loaded.add(&board);
    let total = |pixels: &[u8]| pixels.iter().map(|&channel| u32::from(channel)).sum::<u32>();
    let [as_light, by_counts] = [loaded.pixels().flatten().collect(), cpu::render(&board, camera, &palette)];
    let blank = Vec::from_iter(Accumulator::new(camera, palette, 0..8).pixels().flatten());
    assert!(5 * total(&as_light).abs_diff(total(&by_counts)) < total(&blank).abs_diff(total(&by_counts)));
}

#[test]
fn unrolled_the_rings_go_up_by_their_logarithm_and_each_runs_the_spiral_s_way() {
    let (board, palette) = game("@2,1+@-1,3 knight zebra", 30_000);
    let view = View::of(camera((0.0, 0.0), 1.0, (1600, 900)), true);
    let pixels = drawn(&board, view, &palette, Look::Mix);
    let top = (board.census().settled() as f64).sqrt() / 2.0 - 1.0;
    for ring in [2i64, 3, 7, 20] {
        let row = (900.0 * (1.0 - (ring as f64).ln() / top.ln())) as usize;
        for step in 1..8 * ring {
            let (x, y) = crate::geometry::spiral::position(((2 * ring - 1).pow(2) + step - 1) as u64);
            let expected = board.owner((x, y).into()).map_or(Color::PAPER, |player| palette.players[player].color);
            assert_eq!(pixels[row * 1600 + (1600 * step / (8 * ring)) as usize], expected.0, "({x}, {y})");
        }
    }
}

#[test]
fn a_transparent_picture_over_the_background_is_the_opaque_one() {
    let (board, palette) = game("knight zebra", 3000);
    let camera = camera((0.0, 0.0), 1.0, (81, 81));
    let clear = cpu::render(&board, camera, &Palette { is_transparent: true, ..palette.clone() });
    let expected = |pixel: [u8; 3]| [pixel[0], pixel[1], pixel[2], if pixel == Color::PAPER.0 { 0 } else { 255 }];
    assert!(clear == drawn(&board, camera, &palette, Look::Mix).into_iter().flat_map(expected).collect::<Vec<_>>());
}
