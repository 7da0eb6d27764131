//! The kinds of file that show a board, and what each needs of the view.

use glam::UVec2;

use super::scene::Scene;
use super::svg;
use crate::board::Census;
use crate::game::count::grouped;
use crate::game::{Goal, InputError, Rules};
use crate::geometry::{CellOrder, Region};
use crate::picture::{Camera, Framing};

const UNROLLED_SIZE: UVec2 = UVec2::new(1920, 1080);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Npy,
}

impl Format {
    /// Gives the view the scale that the format needs or prefers.
    pub fn adjust(self, scene: &mut Scene) -> Result<(), InputError> {
        const SVG_SCALE: f64 = 32.0;
        const FIGURES_SCALE: f64 = 64.0;
        if self != Format::Png && scene.is_unrolled {
            return Err(InputError::new("only a .png can be unrolled"));
        }
        let view = &mut scene.view;
        match self {
            Format::Png if scene.is_unrolled => {
                *view = Framing { size: view.size.or(Some(UNROLLED_SIZE)), ..Framing::default() }
            }
            Format::Png if view.size.is_none() && scene.has_figures => view.scale = view.scale.or(Some(FIGURES_SCALE)),
            Format::Svg if view.size.is_none() => view.scale = view.scale.or(Some(SVG_SCALE)),
            Format::Npy if view.scale.is_some_and(|scale| scale != 1.0) => {
                return Err(InputError::new("an array has one element for each cell, so its scale must be 1"));
            }
            Format::Npy => {
                view.scale = Some(1.0);
                scene.fills = false;
                scene.has_walls = false;
            }
            _ => {}
        }
        Ok(())
    }

    /// The cell order whose lattice the file is laid out in. An array has hexagons in axial coordinates, as if they were squares.
    fn cell_order(self, cell_order: CellOrder) -> CellOrder {
        if self == Format::Npy && cell_order == CellOrder::Hex { CellOrder::Spiral } else { cell_order }
    }

    /// A lower bound on the picture's camera, so that too large a picture is refused before the game is played.
    pub fn smallest_camera(self, scene: &Scene, goal: Goal) -> Result<Camera, InputError> {
        let cells = least_cells(&scene.rules, goal);
        self.camera(scene, scene.rules.cell_order().square_within(cells), cells)
    }

    /// The cells that the picture depends on, or `None` if it depends on the whole board.
    pub fn cells_in_view(self, scene: &Scene) -> Option<Region> {
        let is_magnified = scene.palette().look.is_magnified_at(scene.view.scale?);
        // Only the whole board tells how many pieces a goal in cells has.
        let counts_pieces = scene.has_labels && matches!(scene.goal, Some(Goal::Cells(_)));
        let is_local = !scene.fills && !is_magnified && !counts_pieces;
        let camera = scene.view.camera(self.cell_order(scene.rules.cell_order())).filter(|_| is_local)?;
        Some(camera.cells().grown(1).intersection(Region::EVERYWHERE))
    }

    /// Chooses the camera for a board, and puts it into the scene.
    pub fn frame(self, scene: &mut Scene, census: &Census) -> Result<Camera, InputError> {
        let mut camera = self.camera(scene, census.extent(), census.furthest())?;
        if std::mem::take(&mut scene.fills) {
            camera = camera.within(census.settled_bounds());
        }
        scene.view = camera.into();
        Ok(camera)
    }

    /// The camera for a board whose pieces all lie in `extent`, and on its first `cells` cells.
    fn camera(self, scene: &Scene, extent: Region, cells: u64) -> Result<Camera, InputError> {
        let cell_order = self.cell_order(scene.rules.cell_order());
        let camera = scene.view.fit(cell_order, cell_order.bounds(extent, cells));
        let in_view = camera.as_ref().map_or(extent, Camera::cells);
        if self == Format::Svg && in_view.area() > svg::MAX_CELLS {
            let advice = "show fewer with --cells, or with --size and --scale, or write a .png";
            return Err(InputError::new(format!(
                "the limit for an SVG is {} cells in view: {advice}",
                grouped(svg::MAX_CELLS)
            )));
        }
        camera
    }
}

/// The region with a cell for each pixel of a camera at scale 1. With an even size, the extra cells lie right and up.
pub fn array_cells(camera: Camera, cell_order: CellOrder) -> Region {
    // Framed from a corner, an even size has its middle between two cells.
    let middle = if cell_order.is_bounded() { (camera.center - 0.5).ceil() } else { camera.center.round() };
    let min = middle.as_i64vec2() - (camera.size.as_i64vec2() - 1) / 2;
    Region { min, max: min + camera.size.as_i64vec2() }
}

/// A lower bound on the number of first cells that the pieces of a goal spread over.
fn least_cells(rules: &Rules, goal: Goal) -> u64 {
    let cell_order = rules.cell_order();
    let full_rings = (cell_order.place_of(goal.count()).ring - 1).max(0);
    let reach = rules.mechanics().reach();
    // Each settled cell has a piece on it or attacking it.
    let rings = match goal {
        Goal::Pieces(_) => full_rings,
        Goal::Cells(_) if rules.mechanics().has_lines() => (full_rings - 2 * reach).max(0) / 6,
        Goal::Cells(_) => (full_rings - 2 * reach).max(0),
    };
    cell_order.cells_inside(rings as u64 + 1)
}

/// Refuses a `given` option of the camera that another option of the scene overrules.
pub fn refuse_overruled<'a>(scene: &Scene, mut given: impl Iterator<Item = &'a str>) -> Result<(), InputError> {
    if let Some(key) = given.find(|&key| scene.is_unrolled || scene.fills && key == "scale") {
        let why = if scene.is_unrolled { "an unrolled view shows the whole board" } else { "fill chooses the scale" };
        return Err(InputError::new(format!("a {key} cannot be given here: {why}")));
    }
    Ok(())
}
