use glam::{DVec2, I64Vec2, UVec2, Vec3A};

use super::srgb::ENCODER;
use super::*;
use crate::board::Board;
use crate::engine::plain::PlainEngine;
use crate::game::{Color, Rules};
use crate::geometry::{Bounds, CellOrder, Lattice, Region};

/// Players with one-way leaps, so that a mirrored or turned picture is a different picture.
pub const LOPSIDED: &str = "@2,1+@-1,3 knight @0,-2+ferz:avoid=all";

pub fn game(rules: &str, pieces: u64) -> (Board, Palette) {
    let rules: Rules = rules.parse().unwrap();
    (Board::played(&rules, pieces), Palette::new(&rules, Color::PAPER))
}

pub fn camera(center: (f64, f64), scale: f64, size: (u32, u32)) -> Camera {
    Camera { center: center.into(), scale, size: size.into(), lattice: Lattice::Square }
}

/// The definition of a pixel, cell by cell.
fn average(board: &Board, camera: Camera, colors: &[Vec3A], pixel: UVec2) -> [u8; 3] {
    let corners = [pixel, pixel + 1].map(|corner| camera.point_at(corner.as_dvec2()) + 0.5);
    let (low, high) = (corners[0].min(corners[1]), corners[0].max(corners[1]));
    let mut sum = glam::DVec3::ZERO;
    for cell in Region::around(low.floor().as_i64vec2(), high.floor().as_i64vec2()).points() {
        let overlap = high.min(cell.as_dvec2() + 1.0) - low.max(cell.as_dvec2());
        let code = board.owner(cell).map_or(0, |player| player + 1);
        sum += colors[code].as_dvec3() * overlap.element_product();
    }
    let light = (sum * camera.scale * camera.scale).as_vec3();
    let [r, g, b, _] = csscolorparser::Color::from_linear_rgba(light.x, light.y, light.z, 1.0).to_rgba8();
    [r, g, b]
}

#[test]
fn at_scale_one_each_pixel_is_its_cell() {
    let (board, palette) = game(LOPSIDED, 200_000);
    let mut expected = vec![Color::PAPER.0; 701 * 601];
    for piece in PlainEngine::new(LOPSIDED.parse::<Rules>().unwrap().mechanics()).take(200_000) {
        let (column, row) = (piece.x - 10 + 350, 300 - (piece.y + 20));
        if (0..701).contains(&column) && (0..601).contains(&row) {
            expected[(row * 701 + column) as usize] = palette.players[piece.player - 1].color.0;
        }
    }
    assert!(cpu::render(&board, camera((10.0, -20.0), 1.0, (701, 601)), &palette) == expected.into_flattened());
}

#[test]
fn at_any_scale_a_pixel_is_the_average_of_its_cells() {
    for rules in [LOPSIDED, "32xknight"] {
        let (board, palette) = game(rules, 300_000);
        for scale in [7.3f64, 1.0, 0.5, 0.37, 0.1, 0.021, 0.003] {
            let side = (900.0 * scale).clamp(3.0, 60.0) as u32;
            let camera = camera((3.0, -250.5), scale, (side + 1, side));
            let pixels = cpu::render(&board, camera, &palette);
            let colors = palette.linear();
            for (index, pixel) in (0..).zip(pixels.as_chunks::<3>().0) {
                let expected = average(&board, camera, &colors, UVec2::new(index % (side + 1), index / (side + 1)));
                let is_close = pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
                assert!(is_close, "{rules} at {scale}: {pixel:?} {expected:?}");
            }
        }
    }
}

#[test]
fn every_byte_survives_linear_light() {
    for byte in 0..=255 {
        assert_eq!(ENCODER.bytes(Color([byte; 3]).linear().into()), [byte; 3]);
    }
    assert_eq!(ENCODER.bytes(Vec3A::new(-0.01, 0.5, 1.01)), [0, 188, 255]);
}

#[test]
fn what_is_left_open_fits_the_board() {
    let extent = Region::around(I64Vec2::new(-10, -9), I64Vec2::new(10, 9));
    let fit = |center: Option<DVec2>, scale, size: Option<UVec2>| {
        Framing { center, scale, size }.fit(CellOrder::Spiral, Bounds::of_squares(extent))
    };
    assert_eq!(fit(None, None, None), Ok(camera((0.0, 0.0), 1.0, (21, 19))));
    assert_eq!(fit(None, Some(3.0), None), Ok(camera((0.0, 0.0), 3.0, (63, 57))));
    assert_eq!(fit(None, None, Some((42, 100).into())), Ok(camera((0.0, 0.0), 2.0, (42, 100))));
    assert_eq!(fit(Some((5.0, 0.0).into()), None, None), Ok(camera((5.0, 0.0), 1.0, (31, 19))));
    assert!(fit(None, Some(1e4), None).unwrap_err().to_string().contains("100,000"));
}

#[test]
fn a_bounded_board_is_framed_from_its_corner() {
    let (board, palette) = game("none --board quadrant", 9);
    let framing = Framing { size: Some((5, 3).into()), ..Framing::default() };
    let pixels = cpu::render(&board, framing.fit(CellOrder::Quadrant, board.census().bounds()).unwrap(), &palette);
    let row = [vec![palette.players[0].color.0; 3], vec![Color::PAPER.0; 2]].concat();
    assert_eq!(pixels, row.repeat(3).into_flattened());
}

/// A piece at (x, y) is drawn at (x + y/2, y·√3/2) on hexagons, and at (x, y) elsewhere.
#[test]
fn on_every_board_each_piece_is_drawn_at_its_coordinates() {
    for cell_order in CellOrder::ALL {
        let rules = format!("{LOPSIDED} --board {}", cell_order.name());
        let (board, palette) = game(&rules, 2000);
        let camera = Camera { lattice: cell_order.lattice(), ..camera((0.0, 0.0), 5.0, (1201, 1201)) };
        let pixels = cpu::render(&board, camera, &palette);
        for piece in PlainEngine::new(rules.parse::<Rules>().unwrap().mechanics()).take(2000) {
            let [x, y] = [piece.x as f64, piece.y as f64];
            let [x, y] = if cell_order == CellOrder::Hex { [x + y / 2.0, y * 0.75f64.sqrt()] } else { [x, y] };
            let pixel = (600.5 - 5.0 * y) as usize * 1201 + (600.5 + 5.0 * x) as usize;
            assert_eq!(pixels.as_chunks().0[pixel], palette.players[piece.player - 1].color.0, "{rules}: {piece:?}");
        }
    }
}

/// Bricks are right only on average, and hexagons in every pixel.
#[test]
fn a_pixel_is_the_average_of_its_hexagons() {
    const TAPS: i64 = 48;
    let (board, palette) = game(&format!("{LOPSIDED} --board hex"), 300_000);
    let colors = palette.linear();
    for (scale, worst, mean) in [
        (23.0f64, 0.03, 0.003),
        (2.0, 0.03, 0.005),
        (1.1, 0.2, 0.02),
        (0.2, 0.2, 0.02),
        (0.03, 0.1, 0.02),
        (0.004, 0.2, 0.05),
    ] {
        let side = (1200.0 * scale).clamp(4.0, 30.0) as u32;
        let camera = Camera { lattice: Lattice::Hex, ..camera((130.3, -250.5), scale, (side + 1, side)) };
        let pixels = cpu::render(&board, camera, &palette);
        let error = |(index, pixel): (u32, &[u8; 3])| {
            let corner = UVec2::new(index % (side + 1), index / (side + 1)).as_dvec2();
            let taps = Region::around(I64Vec2::ZERO, I64Vec2::splat(TAPS - 1)).points();
            let cells = taps.map(|tap| camera.cell_at(corner + (tap.as_dvec2() + 0.5) / TAPS as f64));
            let sum: Vec3A = board.owners(cells).map(|owner| colors[owner.map_or(0, |player| player + 1)]).sum();
            (sum / (TAPS * TAPS) as f32 - Vec3A::from(Color(*pixel).linear())).abs().max_element()
        };
        let errors: Vec<_> = (0..).zip(pixels.as_chunks().0).map(error).collect();
        let found = (errors.iter().copied().fold(0.0, f32::max), errors.iter().sum::<f32>() / errors.len() as f32);
        assert!(found.0 < worst && found.1 < mean, "{found:?} at {scale}");
    }
}
