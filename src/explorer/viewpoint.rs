//! The camera, as the user moves it or as it follows the board.

use glam::{DVec2, I64Vec2, UVec2};

use crate::board::Census;
use crate::geometry::{Bounds, CellOrder, Lattice, RING_LIMIT};
use crate::picture::{Camera, Framing};

const CLOSEST_SCALE: f64 = 400.0;
/// The user may zoom out until the board is this many pixels across.
const SMALLEST_BOARD: f64 = 24.0;
/// A fitted board leaves this share of the picture free.
const MARGIN: f64 = 0.04;
/// The rate, per second, at which a glide's remaining distance decays exponentially.
const GLIDE_RATE: f64 = 11.0;
/// The largest factor by which a following camera may be closer than its destination.
const MAX_LAG: f64 = 1.15;

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Still,
    /// Keeps the cells of a scene's picture in view at any size, since a window takes a while to find its own.
    Framed(Camera),
    Gliding {
        center: DVec2,
        scale: f64,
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
        self.motion = Motion::Following { center: None, held: false };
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

    pub fn resize(&mut self, size: UVec2) {
        let size = size.max(UVec2::ONE);
        self.camera = match self.motion {
            Motion::Framed(picture) => picture.resized(size),
            _ => Camera { size, ..self.camera },
        };
    }

    /// Returns Some while the camera follows the board. The inner value is the fixed center, if the scene gave one.
    pub fn followed_center(&self) -> Option<Option<DVec2>> {
        if let Motion::Following { center, held: false } = self.motion { Some(center) } else { None }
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

    fn stop_at(&mut self, center: DVec2) {
        self.motion = Motion::Still;
        if center.is_finite() {
            let limit = DVec2::splat(RING_LIMIT as f64);
            self.camera.center = center.clamp(-limit, limit);
        }
    }

    pub fn fit(&mut self, census: &Census) {
        let Camera { center, scale, .. } = self.fitting(census, None);
        self.motion = Motion::Gliding { center, scale };
    }

    pub fn fly_to(&mut self, Camera { center, scale, .. }: Camera) {
        self.motion = Motion::Gliding { center, scale };
    }

    pub fn go_to(&mut self, cell: I64Vec2) {
        let close = f64::from(self.camera.size.min_element()) / 9.0;
        self.motion = Motion::Gliding { center: cell.as_dvec2(), scale: self.camera.scale.max(close) };
    }

    /// Suspends or resumes following the board.
    pub fn hold(&mut self, hold: bool) {
        if let Motion::Following { held, .. } = &mut self.motion {
            *held = hold;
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

    fn destination(&self, census: &Census) -> Camera {
        match self.motion {
            Motion::Still | Motion::Framed(_) | Motion::Following { held: true, .. } => self.camera,
            Motion::Gliding { center, scale } => Camera { center, scale, ..self.camera },
            Motion::Following { center, .. } => self.fitting(census, center),
        }
    }

    pub fn is_moving(&self, census: &Census) -> bool {
        self.destination(census) != self.camera
    }

    pub fn tick(&mut self, seconds: f64, census: &Census) {
        self.camera.lattice = census.bounds().lattice;
        let destination = self.destination(census);
        if self.followed_center().is_some() {
            // However fast the board grows, it does not outrun the camera.
            let lag = (self.camera.scale / self.last_destination).max(MAX_LAG);
            let scale = self.camera.scale.min(destination.scale * lag);
            if census.cell_order().is_bounded() {
                // The board's corner stays where it is in the picture.
                self.camera.center = (self.camera.center + 0.5) * (self.camera.scale / scale) - 0.5;
            }
            self.camera.scale = scale;
        }
        self.last_destination = destination.scale;
        let share_left = (-GLIDE_RATE * seconds).exp();
        // Shrinking the distance in pixels, not in cells, keeps the destination in sight during a deep zoom.
        let pixels_left = (self.camera.center - destination.center) * self.camera.scale * share_left;
        let zoom_left = (self.camera.scale / destination.scale).ln() * share_left;
        if pixels_left.length() < 0.5 && zoom_left.abs() < 1e-3 {
            self.camera = destination;
        } else {
            self.camera.scale = destination.scale * zoom_left.exp();
            self.camera.center = destination.center + pixels_left / self.camera.scale;
        }
    }
}
