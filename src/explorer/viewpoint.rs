//! The camera, as the user moves it or as it follows the board.

use glam::{DVec2, UVec2};

use crate::board::Census;
use crate::geometry::{Bounds, CellOrder, Lattice, RING_LIMIT};
use crate::picture::{Camera, Flight, Framing};

const CLOSEST_SCALE: f64 = 400.0;
/// The user may zoom out until the board is this many pixels across.
const SMALLEST_BOARD: f64 = 24.0;
/// A fitted board leaves this share of the picture free.
const MARGIN: f64 = 0.04;
/// The rate, per second, at which a following camera's lag decays exponentially.
const FOLLOW_RATE: f64 = 11.0;
/// The largest factor by which a following camera may be closer than its destination.
const MAX_LAG: f64 = 1.15;

/// Where a flight ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Fixed {
        center: DVec2,
        scale: f64,
    },
    /// The whole board as it grows, around `center` if there is one.
    WholeBoard {
        center: Option<DVec2>,
    },
}

impl From<Camera> for Destination {
    fn from(Camera { center, scale, .. }: Camera) -> Destination {
        Destination::Fixed { center, scale }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Still,
    /// Keeps the cells of a scene's picture in view at any size, since a window takes a while to find its own.
    Framed(Camera),
    /// Flies from the camera `start`. `progress` is the share of the flight's time that has passed.
    Flying {
        start: Camera,
        destination: Destination,
        progress: f64,
    },
    /// Keeps the whole board in view, around `center` if there is one. An edit holds it until the game is played on.
    Following {
        center: Option<DVec2>,
        held: bool,
    },
}

/// The camera, and how it is moving.
#[derive(Clone)]
pub struct Viewpoint {
    pub camera: Camera,
    motion: Motion,
    /// The scale that the last tick was heading for.
    last_destination: f64,
}

impl Viewpoint {
    pub fn new() -> Viewpoint {
        let camera = Camera { center: DVec2::ZERO, scale: 72.0, size: UVec2::new(960, 720), lattice: Lattice::Square };
        Viewpoint { camera, motion: Motion::Following { center: None, held: false }, last_destination: camera.scale }
    }

    /// Restores an earlier viewpoint, at the picture's present size.
    pub fn return_to(&mut self, earlier: Viewpoint) {
        let size = self.camera.size;
        *self = earlier;
        self.resize(size);
    }

    pub fn follow(&mut self) {
        self.fly_to(Destination::WholeBoard { center: None });
    }

    pub fn follow_at_once(&mut self, census: &Census) {
        self.camera = self.fitting(census, None);
        self.last_destination = self.camera.scale;
        self.motion = Motion::Following { center: None, held: false };
    }

    pub fn fly_to(&mut self, destination: Destination) {
        self.motion = Motion::Flying { start: self.camera, destination, progress: 0.0 };
    }

    /// Stops a flight to a fixed view where it is.
    pub fn end_flight(&mut self) {
        if let Motion::Flying { destination: Destination::Fixed { .. }, .. } = self.motion {
            self.motion = Motion::Still;
        }
    }

    /// Where the camera is heading, or else where it stands.
    pub fn destination(&self) -> Destination {
        match self.motion {
            Motion::Flying { destination, .. } => destination,
            Motion::Following { center, held: false } => Destination::WholeBoard { center },
            _ => self.camera.into(),
        }
    }

    pub fn set_framing(&mut self, framing: Framing, cell_order: CellOrder) {
        let at_this_size = Framing { size: Some(self.camera.size), ..framing };
        self.motion = match (framing.camera(cell_order), at_this_size.camera(cell_order)) {
            (Some(picture), _) => Motion::Framed(picture),
            (None, Some(camera)) => {
                self.camera = camera;
                Motion::Still
            }
            (None, None) => Motion::Following { center: framing.center, held: false },
        };
        self.resize(self.camera.size);
    }

    /// Resizes the picture. A board that was fitted is fitted again, and a held camera follows the board again.
    pub fn resize_and_refit(&mut self, size: UVec2, census: &Census) {
        let was_fitted = self.is_still() && self.camera == self.fitting(census, None);
        self.resize(size);
        self.hold(false);
        if was_fitted {
            self.camera = self.fitting(census, None);
        }
    }

    fn resize(&mut self, size: UVec2) {
        let size = size.max(UVec2::ONE);
        self.camera = match self.motion {
            Motion::Framed(picture) => picture.resized(size),
            _ => Camera { size, ..self.camera },
        };
    }

    /// Returns Some while the camera follows the board. The inner value is the fixed center, if the scene gave one.
    pub fn followed_center(&self) -> Option<Option<DVec2>> {
        if let Destination::WholeBoard { center } = self.destination() { Some(center) } else { None }
    }

    pub fn pan(&mut self, pixels: DVec2) {
        let middle = self.camera.size.as_dvec2() / 2.0;
        self.stop_at(self.camera.point_at(middle - pixels));
    }

    pub fn zoom(&mut self, factor: f64, anchor: DVec2, census: &Census) {
        let point = self.camera.point_at(anchor);
        let scale = self.camera.scale;
        let furthest = (SMALLEST_BOARD / census.bounds().size().max_element()).min(1.0);
        // A scene may start outside these bounds, and then nothing jumps.
        let least = furthest.min(scale);
        let most = CLOSEST_SCALE.max(scale);
        self.camera.scale = (scale * factor).max(least).min(most);
        self.stop_at(self.camera.center + point - self.camera.point_at(anchor));
    }

    pub fn stop_at(&mut self, center: DVec2) {
        self.motion = Motion::Still;
        if center.is_finite() {
            let limit = DVec2::splat(RING_LIMIT as f64);
            self.camera.center = center.clamp(-limit, limit);
        }
    }

    pub fn fit(&mut self, census: &Census) {
        self.fly_to(self.fitting(census, None).into());
    }

    /// Suspends or resumes following the board.
    pub fn hold(&mut self, hold: bool) {
        match self.motion {
            Motion::Following { center, held } if held && !hold => self.fly_to(Destination::WholeBoard { center }),
            _ if hold && let Some(center) = self.followed_center() => {
                self.motion = Motion::Following { center, held: true };
            }
            _ => {}
        }
    }

    fn fitting(&self, census: &Census, center: Option<DVec2>) -> Camera {
        // The first few pieces do not fill the picture.
        const LEAST_SIDE: f64 = 9.0;
        let least_min = if census.cell_order().is_bounded() { -0.5 } else { -LEAST_SIDE / 2.0 };
        let [min, max] = [least_min, least_min + LEAST_SIDE].map(DVec2::splat);
        let bounds = census.bounds();
        let shown = Bounds { min: bounds.min.min(min), max: bounds.max.max(max), ..bounds };
        let camera = Camera::fitting(shown, center.unwrap_or(shown.middle()), self.camera.size);
        Camera { scale: camera.scale * (1.0 - MARGIN), ..camera }
    }

    /// The camera at the destination, for the board as it is now.
    fn goal(&self, census: &Census) -> Camera {
        match self.destination() {
            Destination::Fixed { center, scale } => Camera { center, scale, ..self.camera },
            Destination::WholeBoard { center } => self.fitting(census, center),
        }
    }

    pub fn is_still(&self) -> bool {
        self.motion == Motion::Still
    }

    pub fn is_flying(&self) -> bool {
        matches!(self.motion, Motion::Flying { .. })
    }

    pub fn is_moving(&self, census: &Census) -> bool {
        self.is_flying() || self.goal(census) != self.camera
    }

    pub fn tick(&mut self, seconds: f64, census: &Census) {
        self.camera.lattice = census.bounds().lattice;
        let goal = self.goal(census);
        match self.motion {
            Motion::Flying { start, destination, progress } => {
                // The goal moves while the board grows or the picture is resized, so each frame has its own flight.
                let flight = Flight::between(Camera { center: start.center, scale: start.scale, ..goal }, goal);
                let progress = progress + seconds / duration(&flight);
                self.camera = flight.at(ease(progress.min(1.0)));
                self.motion = match destination {
                    _ if progress < 1.0 => Motion::Flying { start, destination, progress },
                    Destination::Fixed { .. } => Motion::Still,
                    Destination::WholeBoard { center } => Motion::Following { center, held: false },
                };
            }
            Motion::Following { held: false, .. } => self.keep_up(goal, seconds, census.cell_order()),
            _ => {}
        }
        self.last_destination = goal.scale;
    }

    /// Moves a following camera towards `goal`, which fits the board.
    fn keep_up(&mut self, goal: Camera, seconds: f64, cell_order: CellOrder) {
        // However fast the board grows, it does not outrun the camera.
        let lag = (self.camera.scale / self.last_destination).max(MAX_LAG);
        let scale = self.camera.scale.min(goal.scale * lag);
        if cell_order.is_bounded() {
            // The board's corner stays where it is in the picture.
            self.camera.center = (self.camera.center + 0.5) * (self.camera.scale / scale) - 0.5;
        }
        self.camera.scale = scale;
        if !self.camera.shows(goal.center) {
            return self.fly_to(self.destination());
        }

        let share_left = (-FOLLOW_RATE * seconds).exp();
        // Shrinking the distance in pixels, not in cells, keeps the goal in sight during a deep zoom.
        let pixels_left = (self.camera.center - goal.center) * self.camera.scale * share_left;
        let zoom_left = (self.camera.scale / goal.scale).ln() * share_left;
        if pixels_left.length() < 0.5 && zoom_left.abs() < 1e-3 {
            self.camera = goal;
        } else {
            self.camera.scale = goal.scale * zoom_left.exp();
            self.camera.center = goal.center + pixels_left / self.camera.scale;
        }
    }
}

/// The seconds that a flight takes: half a second to double the scale, and about two across the largest board.
fn duration(flight: &Flight) -> f64 {
    0.25 + 0.3 * flight.length().max(0.0).sqrt()
}

/// The share of a flight's length after a share of its time. The flight starts and ends gently.
fn ease(time: f64) -> f64 {
    time * time * (3.0 - 2.0 * time)
}
