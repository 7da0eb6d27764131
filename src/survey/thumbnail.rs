//! A game's small picture, and the view that it shows.

use std::path::Path;

use glam::UVec2;

use crate::board::Board;
use crate::formats::png;
use crate::formats::scene::Scene;
use crate::game::{Goal, Rules};
use crate::measures::Summary;
use crate::picture::{Camera, Framing, Look, cpu, opening};

const SIZE: UVec2 = UVec2::splat(256);
/// A command has a scale but no size, so its scale is chosen for a window of about this size.
const WINDOW: UVec2 = UVec2::splat(768);

/// Draws a PNG of the view that a game opens on.
pub fn draw(board: &Board, rules: &Rules, goal: Goal) -> anyhow::Result<Vec<u8>> {
    let camera = opening::camera(board, SIZE);
    let scene = Scene { goal: Some(goal), look: Some(Look::Vivid), view: camera.into(), ..rules.clone().into() };
    let pixels = cpu::render_alone(board, camera, &scene.palette());
    png::shrunk(SIZE, &scene, &pixels)
}

/// What a stored thumbnail shows. Each release has chosen views in its own way, so only the file itself can tell.
pub struct ThumbnailView {
    /// The scene that opens the explorer on the thumbnail's view.
    pub scene: Scene,
    /// Whether the thumbnail shows only a part of the board.
    pub is_cropped: bool,
}

impl ThumbnailView {
    /// Reads the view of the thumbnail of `game`. A file that carries no view is taken to show the whole board.
    pub fn read(path: &Path, game: Scene, summary: &Summary) -> ThumbnailView {
        let cell_order = game.rules.cell_order();
        let stored = Scene::open(path).ok().and_then(|scene| Some((scene.view.camera(cell_order)?, scene.look)));
        let Some((camera, look)) = stored else { return ThumbnailView { scene: game, is_cropped: false } };

        let cells = camera.cells();
        let mut last_cells = summary.players.iter().filter_map(|player| player.last_cell);
        let hides_a_last_cell = last_cells.any(|cell| !cells.contains(cell_order.position(cell)));
        let is_cropped = hides_a_last_cell || cells.area() < summary.pieces;
        let scene = match look {
            _ if is_cropped => Scene { view: close_view(camera), ..game },
            Some(Look::Vivid) => game,
            Some(Look::Weave) => Scene { look, ..game },
            // The first release showed even a flat board whole. Given a center, so does the explorer.
            _ => Scene { view: Framing { center: Some(camera.center), ..Framing::default() }, ..game },
        };
        ThumbnailView { scene, is_cropped }
    }
}

/// The view in which a link or a command shows the cells of a small picture.
pub fn close_view(camera: Camera) -> Framing {
    camera.resized(WINDOW).into()
}
