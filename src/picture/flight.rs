//! The way from one view to another, after Jarke van Wijk and Wim Nuij, "Smooth and efficient zooming and panning"
//! (InfoVis 2003).
//!
//! Think of a camera as flying above the board, at a height in proportion to the width of its view. The path that
//! seems shortest is then an arc of a half circle that stands on the board. A point of such an arc is higher than it is
//! far from the nearer end, so the start or the goal is always in view.

use super::Camera;

/// A camera's height, as a share of the shorter side of its view. The paper calls this 1 / ρ². Anything less than
/// a half keeps an end of the flight inside the picture.
const HEIGHT_PER_WIDTH: f64 = 0.4;

/// A camera's path between two views.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    from: Camera,
    to: Camera,
    /// The distance between the two centers, in cells as they are drawn.
    distance: f64,
    /// The hyperbolic angles of the start and the goal from the top of the half circle: the paper's r₀ and r₁.
    angles: [f64; 2],
}

impl Flight {
    /// The flight between two cameras. On the way, the camera has the size and the lattice of `to`.
    pub fn between(from: Camera, to: Camera) -> Flight {
        let [start, goal] = [from.scale, to.scale].map(|scale| height(&to, scale));
        // A plain zoom is the limit of ever larger circles. One that no pixel can tell from it stands in for it.
        let distance = to.lattice.drawn(to.center - from.center).length().max(1e-12 * start.min(goal));
        let rise = (goal - start) * (goal + start) / distance;
        let angles = [-(distance + rise) / (2.0 * start), (distance - rise) / (2.0 * goal)].map(f64::asinh);
        Flight { from, to, distance, angles }
    }

    /// The length of the flight as it is perceived. Zooming by a factor f has the length |ln f|.
    pub fn length(&self) -> f64 {
        self.angles[1] - self.angles[0]
    }

    /// The camera after a share of the flight's length: exactly `from` at 0, and exactly `to` at 1.
    pub fn at(&self, share: f64) -> Camera {
        let Flight { from, to, distance, angles: [first, last] } = *self;
        if share <= 0.0 {
            return from;
        }
        if share >= 1.0 {
            return to;
        }
        let angle = first + share * self.length();
        let share_of_distance = |end: Camera, turn: f64| height(&to, end.scale) * turn.sinh() / angle.cosh() / distance;
        let behind = share_of_distance(from, angle - first);
        let ahead = share_of_distance(to, last - angle);
        // Measuring from the nearer end keeps that end steady, however far away the other is.
        let way = to.center - from.center;
        let center = if behind < ahead { from.center + way * behind } else { to.center - way * ahead };
        Camera { center, scale: from.scale * angle.cosh() / first.cosh(), ..to }
    }
}

/// The height, in cells, of a camera with the size of `picture` at some scale.
fn height(picture: &Camera, scale: f64) -> f64 {
    HEIGHT_PER_WIDTH * f64::from(picture.size.min_element()) / scale
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, UVec2};

    use super::*;
    use crate::geometry::Lattice;

    /// Two cameras, from a billionth of a pixel to 100,000 pixels a cell, and up to a billion cells apart.
    fn random_ends(rng: &mut fastrand::Rng) -> [Camera; 2] {
        let size = UVec2::new(rng.u32(1..4000), rng.u32(1..4000));
        let lattice = if rng.bool() { Lattice::Hex } else { Lattice::Square };
        let mut offset = || DVec2::from_angle(rng.f64() * 7.0) * 10f64.powf(rng.f64() * 15.0 - 6.0);
        let (start, way) = (offset(), offset());
        let goal = if rng.u8(..8) == 0 { start } else { start + way };
        [start, goal].map(|center| Camera { center, scale: 10f64.powf(rng.f64() * 14.0 - 9.0), size, lattice })
    }

    #[test]
    fn the_start_or_the_goal_is_in_view_in_every_frame() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let [from, to] = random_ends(&mut rng);
            let flight = Flight::between(from, to);
            assert_eq!([flight.at(0.0), flight.at(1.0)], [from, to]);
            for frame in 0..=100 {
                let camera = flight.at(f64::from(frame) / 100.0);
                assert!(camera.shows(from.center) || camera.shows(to.center), "{from:?} to {to:?}: {camera:?}");
            }
        }
    }

    #[test]
    fn a_flight_has_an_even_pace_and_no_jump_at_its_ends() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let [from, to] = random_ends(&mut rng);
            let flight = Flight::between(from, to);
            for frame in 0..50 {
                let [before, after] = [frame, frame + 1].map(|frame| flight.at(f64::from(frame) / 50.0));
                let step = Flight::between(before, after).length();
                assert!((step - flight.length() / 50.0).abs() < 0.02, "{from:?} to {to:?}: {step} in frame {frame}");
            }
        }
    }

    #[test]
    fn a_plain_zoom_multiplies_the_scale_evenly() {
        let from = Camera { center: DVec2::ONE, scale: 0.01, size: UVec2::new(800, 600), lattice: Lattice::Square };
        let flight = Flight::between(from, Camera { scale: 100.0, ..from });
        assert!((flight.length() - 10_000f64.ln()).abs() < 1e-9);
        assert!(flight.at(0.5).center == DVec2::ONE && (flight.at(0.5).scale - 1.0).abs() < 1e-9);
        assert!(Flight::between(from, from).length() < 1e-9);
    }
}
