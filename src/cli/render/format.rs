//! The kinds of file that `render` writes, and what each needs of the view.

use std::path::Path;

use crate::cli::output::is_standard_output;
use crate::formats::scene::Scene;
use crate::formats::svg;
use crate::game::InputError;
use crate::game::count::grouped;
use crate::geometry::{Course, Region};
use crate::picture::Camera;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Npy,
}

impl Format {
    pub fn of(output: &Path, extras: svg::Extras, asks_for_gpu: bool) -> Result<Format, InputError> {
        let refuse = |why: &str| Err(InputError::new(format!("cannot write \"{}\": {why}", output.display())));
        let has_extras = extras != svg::Extras::default();
        let extension = output.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let format = match extension.as_deref() {
            None if is_standard_output(output) && has_extras => Format::Svg,
            Some("png") | None => Format::Png,
            Some("svg") => Format::Svg,
            Some("npy") => Format::Npy,
            Some(_) => return refuse("end its name with .png, .svg or .npy"),
        };
        if format != Format::Svg && has_extras {
            refuse("--numbers, --spiral and --legend need a name that ends with .svg")
        } else if format != Format::Png && asks_for_gpu {
            refuse("the GPU draws only .png")
        } else {
            Ok(format)
        }
    }

    /// Gives the view the scale that the format needs or prefers.
    pub fn adjust(self, scene: &mut Scene) -> Result<(), InputError> {
        const SVG_SCALE: f64 = 32.0;
        const FIGURES_SCALE: f64 = 64.0;
        if self != Format::Png && scene.is_unrolled {
            return Err(InputError::new("only a .png can be unrolled"));
        }
        let view = &mut scene.view;
        match self {
            Format::Png if view.size.is_none() && scene.has_figures => view.scale = view.scale.or(Some(FIGURES_SCALE)),
            Format::Svg if view.size.is_none() => view.scale = view.scale.or(Some(SVG_SCALE)),
            Format::Npy if view.scale.is_some_and(|scale| scale != 1.0) => {
                return Err(InputError::new("an array has one element for each cell: use --scale 1"));
            }
            Format::Npy => {
                view.scale = Some(1.0);
                scene.fills = false;
            }
            _ => {}
        }
        Ok(())
    }

    /// One that is laid out as the file is. An array has hexagons in axial coordinates, as if they were squares.
    pub fn course(self, course: Course) -> Course {
        if self == Format::Npy && course == Course::Hex { Course::Spiral } else { course }
    }

    /// For a board whose pieces lie in `extent`, and among its first so many cells.
    pub fn camera(self, scene: &Scene, extent: Region, cells: u64) -> Result<Camera, InputError> {
        let course = self.course(scene.rules.course());
        let camera = scene.view.fit(course, course.bounds(extent, cells));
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

/// A cell for each pixel of a camera at scale 1. With an even size, the extra ones lie right and up.
pub fn array_cells(camera: Camera, course: Course) -> Region {
    // Framed from a corner, an even size has its middle between two cells.
    let middle = if course.is_bounded() { (camera.center - 0.5).ceil() } else { camera.center.round() };
    let min = middle.as_i64vec2() - (camera.size.as_i64vec2() - 1) / 2;
    Region { min, max: min + camera.size.as_i64vec2() }
}
