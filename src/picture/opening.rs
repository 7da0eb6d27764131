//! The view that a game opens on: its whole board or, if that is one flat color from afar, its first cells.
//!
//! The choice goes by counts of pieces, so it is the same in every palette and look, and at every size.

use glam::{DVec2, I64Vec2, UVec2};

use super::Camera;
use crate::board::{Board, CountGrid};
use crate::geometry::Region;

/// How many cells a close view has along its shorter side.
const CLOSE_CELLS: f64 = 64.0;
/// A board of up to this many cells a side shows its cells even in a thumbnail.
const SMALL_BOARD: i64 = 256;
/// From afar, the eye tells about this many blocks apart along a board's side.
const BLOCKS_SEEN: i64 = 96;
/// A block has at least 2^`LEAST_LEVEL` cells a side, so that it averages a fine texture.
const LEAST_LEVEL: u32 = 4;
/// How many blocks are sampled along each axis.
const SAMPLES: i64 = 32;
/// A block stands out if more than this share of its cells would have to change to make it typical.
const VISIBLE_DIFFERENCE: f64 = 0.2;
/// A board is flat if less than this share of its blocks stands out.
const VISIBLE_AREA: f64 = 0.05;
/// If pieces hold less than this share of the cells, they show as dots and rays on the background.
const SPARSE: f64 = 0.02;

/// The view that a game opens on, in a picture of `size`.
pub fn camera(board: &Board, size: UVec2) -> Camera {
    close_camera(board, size).unwrap_or_else(|| Camera::showing(board.census().bounds(), size))
}

/// A view of the cells around cell 0, if the board is flat from afar.
pub fn close_camera(board: &Board, size: UVec2) -> Option<Camera> {
    let settled = board.census().settled_bounds();
    let scale = f64::from(size.min_element()) / CLOSE_CELLS;
    let camera = Camera { center: DVec2::ZERO, scale, size, lattice: settled.lattice };
    is_flat(board).then(|| camera.within(settled))
}

/// Whether a large board has nearly the same mixture of players and empty cells all over its settled part.
fn is_flat(board: &Board) -> bool {
    let blocks: Vec<_> = sampled_blocks(board).into_iter().map(|block| shares(board, block)).collect();
    if blocks.is_empty() {
        return false;
    }
    let median = |code: usize| {
        let mut shares: Vec<_> = blocks.iter().map(|shares| shares[code]).collect();
        *shares.select_nth_unstable_by(blocks.len() / 2, f64::total_cmp).1
    };
    let typical: Vec<_> = (0..=board.players()).map(median).collect();
    let difference = |shares: &[f64]| shares.iter().zip(&typical).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0;
    let standing_out = blocks.iter().filter(|shares| difference(shares) > VISIBLE_DIFFERENCE).count();
    let is_sparse = 1.0 - typical[0] < SPARSE;
    !is_sparse && (standing_out as f64) < VISIBLE_AREA * blocks.len() as f64
}

/// Settled blocks of cells, spread evenly over the board. A small board has none.
fn sampled_blocks(board: &Board) -> Vec<Region> {
    let census = board.census();
    let extent = census.extent();
    let side = extent.size().max_element();
    if side <= SMALL_BOARD {
        return Vec::new();
    }
    // Blocks that line up with the board's tiles are the quickest to count.
    let level = (side / BLOCKS_SEEN).ilog2().max(LEAST_LEVEL);
    let block_at = |sample: I64Vec2| {
        let cell = extent.min + extent.size() * (2 * sample + 1) / (2 * SAMPLES);
        Region::block(cell >> level, level)
    };
    let settled = census.settled();
    let is_settled = |corner: I64Vec2| board.cell_order().cell_at(corner).is_some_and(|cell| cell < settled);
    let samples = Region { min: I64Vec2::ZERO, max: I64Vec2::splat(SAMPLES) }.points();
    samples.map(block_at).filter(|block| block.corner_cells().into_iter().all(is_settled)).collect()
}

/// The share of some cells that is empty, and then the share that each player holds.
pub fn shares(board: &Board, cells: Region) -> Vec<f64> {
    let mut grid = CountGrid::around(cells, board.players());
    board.count(cells, &mut grid);
    shares_at(&grid, I64Vec2::ZERO)
}

/// The [`shares`] of one box of a grid.
pub fn shares_at(grid: &CountGrid, at: I64Vec2) -> Vec<f64> {
    let cells = grid.cells_at(at).area();
    let empty = cells - grid.at(at).iter().sum::<u64>();
    [empty].iter().chain(grid.at(at)).map(|&count| count as f64 / cells as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::tests::game;

    #[test]
    fn a_fine_texture_opens_on_its_first_cells_on_every_board() {
        let games = ["ferz ferz", "dromedary fourleaper", "wazir dabbaba", "knight:avoid=all --board hex"];
        let in_a_corner = ["quadrant", "antidiagonal", "hilbert"].map(|name| format!("king:avoid=all --board {name}"));
        for rules in games.into_iter().chain(in_a_corner.iter().map(String::as_str)) {
            let (board, _) = game(rules, 150_000);
            let close = close_camera(&board, UVec2::new(384, 256)).expect(rules);
            assert_eq!(close.scale, 4.0, "{rules}");
            assert!(close.cells().contains(I64Vec2::ZERO), "{rules}");
            let settled = board.census().settled();
            let is_settled = |cell| board.cell_order().cell_at(cell).is_some_and(|cell| cell < settled);
            assert!(close.visible_cells(0).all(is_settled), "{rules}");
        }
    }

    #[test]
    fn territories_mazes_rays_and_small_boards_open_whole() {
        let games = [
            ("knight knight", 150_000),
            ("knight zebra", 150_000),
            ("3xknight --board hex", 150_000),
            ("queen:avoid=all", 500),
            ("ferz ferz", 10_000),
            ("ferz ferz", 0),
        ];
        for (rules, pieces) in games {
            let (board, _) = game(rules, pieces);
            let extent = board.census().extent();
            assert_eq!(close_camera(&board, UVec2::splat(256)), None, "{rules}");
            assert!(camera(&board, UVec2::splat(256)).cells().holds(extent), "{rules}");
        }
    }
}
