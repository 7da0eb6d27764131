//! What the flags and a scene's view together mean for a film's camera.

use glam::UVec2;

use super::Args;
use crate::cli::print::note;
use crate::formats::film::MAX_FILM_SIDE;
use crate::formats::picture_format::{Format, refuse_overruled};
use crate::formats::scene::Scene;
use crate::game::{Goal, InputError};
use crate::picture::{Camera, Framing, film};
use crate::simulation::Need;

const DEFAULT_SIZE: UVec2 = UVec2::splat(720);

/// How a view came to show the whole board.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    WithMargin,
    Filled,
}

/// Applies the flags to the scene, gives it the view that [`Film`](crate::export::Film) needs, and returns the size.
pub fn choose(args: &Args, scene: &mut Scene, goal: Goal) -> anyhow::Result<UVec2> {
    let camera_flags = || args.view.camera.given_keys();
    let has_camera_flag = camera_flags().next().is_some();
    let has_fill_flag = args.print.given_keys().any(|key| key == "fill");
    if has_fill_flag && !args.zoom {
        if let Some(key) = camera_flags().next() {
            return Err(InputError::new(format!("a {key} cannot be given here: fill chooses the view")).into());
        }
        scene.view = Framing::default();
    }
    args.view.look.override_in(scene)?;
    args.print.override_in(scene)?;

    if scene.is_unrolled {
        refuse_overruled(scene, camera_flags().chain(args.zoom.then_some("zoom")))?;
        scene.view = Framing::default();
    } else if scene.view.scale.is_some()
        && let Some(fit) = fit_of_saved_view(args, goal)?
    {
        if !args.zoom && !has_camera_flag {
            note("note: the scene's view is the whole board, so the camera follows it; --scale holds it still");
        }
        scene.view = Framing::default();
        scene.fills |= fit == Fit::Filled;
    }

    // The size comes first, since it changes the scene's scale and must not change that of --scale.
    let size = args.size.or(scene.view.size.map(shrunk_for_film));
    scene.view = Framing { size, ..Framing::default() }.or(scene.view);
    args.view.camera.override_in(scene)?;

    let size = size.unwrap_or(DEFAULT_SIZE);
    let Framing { center, scale, .. } = scene.view;
    let scale = scale.or(args.zoom.then_some(film::close_up_scale(size)));
    scene.view = Framing { center, scale, size: scale.map(|_| size) };
    // A growing board cannot cover a view that was chosen for it.
    scene.fills &= args.zoom || scene.view == Framing::default();
    Ok(size)
}

/// A picture's size, scaled down if it is too large for a film.
fn shrunk_for_film(size: UVec2) -> UVec2 {
    let longest = size.max_element().max(MAX_FILM_SIDE);
    (size * MAX_FILM_SIDE / longest).max(UVec2::ONE)
}

/// How the view of the scene's own file was fitted to its board, or None if someone chose it. A picture's scene always
/// has a whole view, so only its board can tell.
fn fit_of_saved_view(args: &Args, film_goal: Goal) -> anyhow::Result<Option<Fit>> {
    /// A scene with more pieces or cells than both this and its film is not played only to judge its view.
    const QUICK_COUNT: u64 = 100_000_000;
    /// A view counts as fitted if it is off by less than the margin that the explorer leaves around a board.
    const TOLERANCE: f64 = 0.05;
    let Some(path) = args.game.rules.inputs().scene else { return Ok(None) };
    let saved = Scene::open(path)?;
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
    let mut simulation = args.simulation.simulation(&fitted.rules);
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
