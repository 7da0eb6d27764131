//! The weave fills whole periodic territories, up to their outlines, and nothing else.

use glam::{I64Vec2, UVec2};

use super::territory_map::TerritoryMap;
use super::tests::{camera, game};
use super::weave::WeaveLayout;
use super::*;
use crate::board::Board;
use crate::game::Goal;
use crate::geometry::Region;
use crate::measures::WindowGrid;

fn is_woven(board: &Board, camera: Camera, palette: &Palette) -> bool {
    let [vivid, weave] = [Look::Vivid, Look::Weave].map(|look| Palette { look, ..palette.clone() });
    cpu::render(board, camera, &weave) != cpu::render(board, camera, &vivid)
}

/// A function that tells whether a cell lies under the weave, when the texels are 2^`level` cells wide.
fn woven_cells(board: &Board, palette: &Palette, level: u32) -> impl Fn(I64Vec2) -> bool + use<> {
    let mut map = TerritoryMap::default();
    map.update(board);
    let view = camera((0.0, 0.0), 4.0 / f64::from(1 << level), (1, 1)).into();
    let layout = WeaveLayout::of(board, view, &Palette { look: Look::Weave, ..palette.clone() }).unwrap();
    let layer = layout.rasterize(board, &map, board.census().extent().in_blocks_of(1 << level));
    move |cell| layer.at(cell >> level) != 0
}

#[test]
fn red_and_black_has_nothing_to_magnify_in_its_stripes() {
    let (board, palette) = game("knight knight", 100_000);
    for scale in [0.3, 0.8, 1.5] {
        assert!(!is_woven(&board, camera((0.0, 0.0), scale, (500, 500)), &palette), "{scale}");
    }
}

#[test]
fn five_knights_have_no_islands_and_their_outlines_are_true_at_every_zoom() {
    let (board, palette) = game("5xknight", 10_000_000);
    let levels = [3, 4, 5].map(|level| woven_cells(&board, &palette, level));
    let mut grid = WindowGrid::new(&board, 32);
    let mut texture_at = |window: I64Vec2| grid.at(window * 32).texture().cloned();
    // The largest territory is the upper left one. The cyan wedge at the lower right is periodic only in places.
    let largest = texture_at(I64Vec2::new(-30, 40)).unwrap();
    let mut inside = 0;
    for window in Region::NOWHERE.grown(52).points() {
        let cell = window * 32 + 16;
        let around: Vec<_> = Region::around(window - 1, window + 1).points().map(&mut texture_at).collect();
        let woven = levels.each_ref().map(|is_woven| is_woven(cell));
        if cell.x < 0 && cell.y > 0 && around.iter().all(|texture| texture.as_ref() == Some(&largest)) {
            assert_eq!(woven, [true; 3], "{cell}");
            inside += 1;
        }
        let is_in_cyan_wedge = cell.x > 0 && cell.y < -cell.x / 3;
        if is_in_cyan_wedge || around.iter().all(Option::is_none) {
            assert_eq!(woven, [false; 3], "{cell}");
        }
    }
    assert!(inside > 1000, "{inside}");
}

#[test]
fn a_territory_that_is_drawn_too_small_for_its_texture_stays_vivid() {
    let (board, palette) = game("knight:avoid=all", 200_000);
    let fitted = |side| Camera::fitting(board.census().bounds(), glam::DVec2::ZERO, UVec2::splat(side));
    assert!(is_woven(&board, fitted(400), &palette));
    assert!(!is_woven(&board, fitted(40), &palette));
}

#[test]
fn a_map_that_has_watched_a_game_grow_knows_what_a_new_one_does() {
    let rules = "4xknight".parse().unwrap();
    let mut game = crate::simulation::Simulation::new(&rules, crate::Control::new());
    let [mut watching, mut new] = [(); 2].map(|()| TerritoryMap::default());
    for pieces in [10, 40_000, 90_000, 400_000, 1_000_000] {
        game.board_at(Goal::Pieces(pieces)).unwrap();
        watching.update(&game.board());
    }
    let board = &game.board();
    new.update(board);
    let probes = board.census().extent().in_blocks_of(8);
    let found = |map: &TerritoryMap| Vec::from_iter(probes.points().map(|at| map.number_at(board, at * 8)));
    assert!(found(&watching) == found(&new) && found(&new).iter().max() >= Some(&2));
}
