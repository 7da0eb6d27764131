//! Whether the view of a scene's file was chosen by someone, or only fitted to its board.

use crate::cli::args::SimulationArgs;
use crate::export::Fit;
use crate::formats::picture_format::Format;
use crate::formats::scene::Scene;
use crate::game::Goal;
use crate::picture::{Camera, Framing, film};
use crate::simulation::Need;

/// How the view of the scene's own file was fitted to its board, or None if someone chose it. A picture's scene always
/// has a whole view, so only its board can tell.
pub fn fit(saved: Scene, film_goal: Goal, args: &SimulationArgs) -> anyhow::Result<Option<Fit>> {
    /// A scene with more pieces or cells than both this and its film is not played only to judge its view.
    const QUICK_COUNT: u64 = 100_000_000;
    /// A view counts as fitted if it is off by less than the margin that the explorer leaves around a board.
    const TOLERANCE: f64 = 0.05;
    let (Some(goal), Some(camera)) = (saved.goal, saved.view.camera(saved.rules.cell_order())) else { return Ok(None) };
    let size = camera.size;
    let mut fitted = Scene { view: Framing { size: Some(size), ..Framing::default() }, fills: false, ..saved };

    // A view that is far closer than a filled picture of the least possible board was chosen, which takes no play to tell.
    let closest_fit = Format::Png.smallest_camera(&fitted, goal)?.scale * f64::from(size.max_element());
    if camera.scale * f64::from(size.min_element()) > 3.0 * closest_fit {
        return Ok(None);
    }
    if goal.count() > film_goal.count().max(QUICK_COUNT) {
        return Ok(Some(Fit::WithMargin));
    }
    let mut simulation = args.simulation(&fitted.rules);
    simulation.reach(goal, Need::Census)?;
    let board = simulation.board();
    let census = board.census();
    let whole_board = Format::Png.frame(&mut fitted, census)?;
    let fits = [
        (whole_board, Fit::WithMargin),
        (film::camera(census, None, size), Fit::WithMargin),
        (Camera::fitting(census.bounds(), census.bounds().middle(), size), Fit::WithMargin),
        (whole_board.within(census.settled_bounds()), Fit::Filled),
        (film::filling_camera(census, size), Fit::Filled),
    ];
    let differences = fits.map(|(fitted, fit)| (difference(camera, fitted), fit));
    let nearest = differences.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    Ok(nearest.filter(|&(difference, _)| difference < TOLERANCE).map(|(_, fit)| fit))
}

/// How far two cameras differ in their centers or their scales, as a share of the picture.
fn difference(camera: Camera, other: Camera) -> f64 {
    let shift = camera.center.distance(other.center) * camera.scale / f64::from(camera.size.min_element());
    shift.max((camera.scale / other.scale).ln().abs())
}
