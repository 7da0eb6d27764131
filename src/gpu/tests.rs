//! Every way of drawing against the CPU renderer. These tests fail where there is no adapter.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use super::*;
use crate::board::Board;
use crate::engine::Engine;
use crate::game::{Color, Rules};
use crate::picture::compare::{GPU_TOLERANCE, mean_error};
use crate::picture::tests::{LOPSIDED, camera, game};
use crate::picture::{AdapterChoice, Camera, Draw, Palette, Pixels, Style, cpu};

const WAYS: [Draw; 3] = [Draw::Gather, Draw::Splats, Draw::EveryPiece];

/// One test at a time, since an OpenGL context cannot be shared for long.
fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: LazyLock<Mutex<Gpu>> =
        LazyLock::new(|| Mutex::new(pollster::block_on(Gpu::headless(&AdapterChoice::default())).unwrap()));
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}

fn way(draw: Draw) -> Style {
    Style { draw: Some(draw), ..Style::default() }
}

fn render(screen: &mut Offscreen, (board, palette): &(Board, Palette), camera: Camera, style: Style) -> Pixels {
    pollster::block_on(screen.render(board, camera, palette, style)).unwrap()
}

fn error(screen: &mut Offscreen, game: &(Board, Palette), camera: Camera, draw: Draw) -> f32 {
    mean_error(&render(screen, game, camera, way(draw)), &cpu::render(&game.0, camera, &game.1), camera.size)
}

fn assert_exact(screen: &mut Offscreen, game: &(Board, Palette), camera: Camera) {
    let expected = cpu::render(&game.0, camera, &game.1);
    for draw in WAYS {
        assert!(render(screen, game, camera, way(draw)) == expected, "{draw:?} at {camera:?}");
    }
}

#[test]
fn where_cells_and_pixels_line_up_the_pictures_are_identical() {
    let gpu = gpu();
    let screen = &mut Offscreen::new(&gpu);
    for rules in [LOPSIDED, "knight:avoid=all", "32xknight"] {
        let game = game(rules, 200_000);
        assert_exact(screen, &game, camera((10.0, -20.0), 1.0, (701, 601)));
        assert_exact(screen, &game, camera((-255.0, 100.0), 5.0, (205, 105)));
        assert_exact(screen, &game, camera((0.0, 0.0), 1.0, (4201, 3)));
        assert_exact(screen, &game, camera((4e8, 0.0), 1.0, (9, 9)));
    }
    assert_exact(screen, &game(LOPSIDED, 0), camera((0.0, 0.0), 1.0, (9, 9)));
}

#[test]
fn every_byte_of_a_color_comes_back() {
    let gpu = gpu();
    let screen = &mut Offscreen::new(&gpu);
    let mut game = game("32xnone", 100);
    for first in [0u8, 96, 160] {
        for (index, (color, _)) in (0..).zip(&mut game.1.players) {
            *color = Color([0, 1, 2].map(|channel| first + index * 3 + channel));
        }
        assert_exact(screen, &game, camera((0.0, 0.0), 1.0, (13, 13)));
    }
}

#[test]
fn zoomed_out_they_agree_with_the_true_average() {
    let gpu = gpu();
    let screen = &mut Offscreen::new(&gpu);
    for rules in ["knight knight", LOPSIDED, "9xknight"] {
        let game = game(rules, 600_000);
        for scale in [2.7f64, 0.9, 0.51, 0.5, 0.3, 0.13, 0.07, 0.04, 0.02, 0.009, 0.004, 0.001] {
            // The board fills the picture, so that no empty margin dilutes the error.
            let side = (760.0 * scale).clamp(6.0, 240.0) as u32;
            let camera = camera((3.0, -7.0), scale, (side, side));
            for draw in WAYS {
                let error = error(screen, &game, camera, draw);
                assert!(error < GPU_TOLERANCE, "{rules}, {draw:?} at {scale}: {error}");
            }
        }
    }
}

#[test]
fn brightness_does_not_jump_between_levels() {
    let gpu = gpu();
    let (screen, game) = (&mut Offscreen::new(&gpu), game("3xknight", 4_000_000));
    for (level, draw) in (1..7).flat_map(|level| [(level, Draw::Gather), (level, Draw::Splats)]) {
        let scale = 1.0 / f64::from(1 << level);
        let side = 200;
        let [finer, coarser] = [1.0001, 0.9999].map(|factor| camera((0.0, 0.0), scale * factor, (side, side)));
        let levels = [finer, coarser].map(|camera| Plan::new(&game.0, camera, way(draw), &gpu.limits).level);
        assert_eq!(levels, [level - 1, level]);
        let [finer, coarser] = [finer, coarser].map(|camera| {
            let light = render(screen, &game, camera, way(draw)).into_iter().map(|byte| Color([byte; 3]).linear()[0]);
            light.map(f64::from).sum::<f64>() / f64::from(3 * side * side)
        });
        assert!(
            (finer - coarser).abs() < 0.003 * (2000.0 * scale / 200.0).min(1.0).powi(2),
            "{draw:?} at level {level}: {finer} and {coarser}"
        );
    }
}

#[test]
fn every_piece_keeps_a_coverage_of_a_thousandth_or_says_why_not() {
    let mut gpu = gpu().clone();
    let (game, camera) = (game("knight knight", 1_000_000), camera((0.0, 0.0), 0.03, (28, 28)));
    let screen = &mut Offscreen::new(&gpu);
    assert!(error(screen, &game, camera, Draw::EveryPiece) < GPU_TOLERANCE);
    assert_eq!(screen.fallback.is_none(), gpu.limits.float32_blending);

    gpu.limits.float32_blending = false;
    let screen = &mut Offscreen::new(&gpu);
    assert!(error(screen, &game, camera, Draw::EveryPiece) < GPU_TOLERANCE);
    assert!(screen.fallback.as_ref().unwrap().contains("16 pieces in a pixel"));
}

#[test]
fn the_cache_follows_a_growing_board_a_moving_camera_and_new_colors() {
    let gpu = gpu();
    let screen = &mut Offscreen::new(&gpu);
    let rules: Rules = LOPSIDED.parse().unwrap();
    let (mut engine, mut source, mut game) = (Engine::new(&rules), Board::new(3), game(LOPSIDED, 0));
    for (step, pieces) in [1, 10, 5000, 3, 100_000, 1000, 0, 0, 0].into_iter().enumerate() {
        engine.advance(pieces, &mut source).unwrap();
        game.0.apply(source.take_update());
        if step == 7 {
            game.1.players[1].0 = Color::hex(0x00ff00);
        }
        assert_exact(screen, &game, camera((step as f64 * 9.0, 0.0), 1.0, (301, 401)));
    }
}

#[test]
fn a_board_larger_than_the_device_is_drawn_from_what_fits() {
    let mut gpu = gpu().clone();
    // Room for the cells of 64 of the board's 200 tiles, and for one tile's splats at a time.
    gpu.limits.buffer_bytes = 1 << 20;
    let (screen, game) = (&mut Offscreen::new(&gpu), game("knight zebra", 11_000_000));
    for x in [-1500.0, 1500.0, 1400.0, 0.0, -1500.0] {
        assert_exact(screen, &game, camera((x, -x), 1.0, (601, 301)));
    }
    let whole = camera((0.0, 0.0), 0.1, (340, 340));
    assert_eq!(Plan::new(&game.0, whole, Style::default(), &gpu.limits).level, 4);
    assert!(error(screen, &game, whole, Draw::Gather) < 2.0 * GPU_TOLERANCE);
}

#[test]
fn figures_look_the_same_in_each_way_of_drawing() {
    let gpu = gpu();
    let (screen, game) = (&mut Offscreen::new(&gpu), game("knight king pawn ferz wazir queen:avoid=none", 60));
    for scale in [9.0, 18.0, 61.0] {
        let camera = camera((0.0, 0.0), scale, (301, 301));
        let [gathered, splatted] = [Draw::Gather, Draw::Splats]
            .map(|draw| render(screen, &game, camera, Style { figures: true, ..way(draw) }));
        assert!(gathered.iter().zip(&splatted).all(|(a, b)| a.abs_diff(*b) <= 2), "at {scale}");
        assert!(gathered != render(screen, &game, camera, way(Draw::Gather)), "at {scale}");
    }
}

#[test]
fn bold_drawing_keeps_lone_pieces_visible() {
    let gpu = gpu();
    let (screen, game) = (&mut Offscreen::new(&gpu), game("queen:avoid=all", 2000));
    let camera = camera((0.0, 0.0), 0.1, (200, 200));
    let mut darkest =
        |bold| render(screen, &game, camera, Style { bold, ..Style::default() }).into_iter().min().unwrap();
    assert!(darkest(false) > 200 && darkest(true) < 30);
}
