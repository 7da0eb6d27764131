//! The commands that move the view.

use glam::{DVec2, I64Vec2};

use super::momentum::Momentum;
use super::view_history::{ViewHistory, Visit};
use super::viewpoint::Destination;
use super::{Command, Explorer};
use crate::picture::unrolled::UnrolledZoom;

/// The cells across the shorter side of the picture, after a flight to a cell, to a wall, or to any other place.
const CELLS_AROUND_CELL: f64 = 15.0;
const CELLS_AROUND_PLACE: f64 = 41.0;
const CELLS_AROUND_WALL: f64 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Navigation {
    /// Drags the board by this many pixels.
    Pan(DVec2),
    /// Lets go of the board while it moves at this many pixels a second.
    Coast(DVec2),
    /// Zooms at once, while the board stays put under the pixel `anchor`.
    Zoom {
        factor: f64,
        anchor: DVec2,
    },
    /// Zooms like [`Navigation::Zoom`], but over some frames.
    ZoomSmoothly {
        factor: f64,
        anchor: DVec2,
    },
    /// Puts a point of the board into the middle of the picture at once.
    MoveTo(DVec2),
    /// Ends a coast, a smooth zoom or a flight where it is. A camera that follows the board goes on doing so.
    Stop,

    /// Flies to a point of the board. It ends at the present scale, unless that would show too few cells around it.
    FlyTo(DVec2),
    /// Shows the whole board as it is now.
    Fit,
    /// Returns to the origin, and keeps the whole board in view as it grows.
    Center,
    /// Shows a cell from close up, and marks it.
    GoTo(u64),
    /// Shows the cell that the next piece will take.
    GoToFrontier,
    /// Shows a wall of the game's law, and plays on if the board does not reach it yet.
    /// Walls are counted from 0, in the order of [`crate::law::Law::parts`].
    GoToWall(usize),
    Back,
    Forward,

    /// Marks a cell, or with None removes the mark.
    Mark(Option<I64Vec2>),
}

impl From<Navigation> for Command {
    fn from(navigation: Navigation) -> Command {
        Command::Navigate(navigation)
    }
}

/// The state of navigation, apart from the camera.
#[derive(Default)]
pub struct Navigator {
    pub momentum: Momentum,
    pub unrolled: UnrolledZoom,
    history: ViewHistory,
    marked_cell: Option<I64Vec2>,
}

impl Explorer {
    pub fn marked_cell(&self) -> Option<I64Vec2> {
        self.navigator.marked_cell
    }

    pub fn can_go_back(&self) -> bool {
        self.navigator.history.can_go_back(self.visit())
    }

    pub fn can_go_forward(&self) -> bool {
        self.navigator.history.can_go_forward(self.visit())
    }

    /// Whether the camera shows all of the board but its rim, or is on its way to following the whole.
    pub fn shows_whole_board(&self) -> bool {
        const RIM: f64 = 0.03;
        let bounds = self.playback.census().bounds();
        let corners = [RIM, 1.0 - RIM].map(|share| bounds.lattice.undrawn(bounds.min.lerp(bounds.max, share)));
        let is_in_view = corners.into_iter().all(|corner| self.camera().shows(corner));
        is_in_view || self.viewpoint.followed_center().is_some()
    }

    pub fn is_flying(&self) -> bool {
        self.viewpoint.is_flying()
    }

    /// Whether the view is coasting, zooming smoothly or flying.
    pub fn is_view_in_motion(&self) -> bool {
        !self.navigator.momentum.is_spent() || self.viewpoint.is_flying()
    }

    /// Moves the view on by one frame.
    pub(super) fn move_view(&mut self, seconds: f64) {
        if !self.is_unrolled && !self.viewpoint.is_still() {
            // Something else has taken the camera over.
            self.navigator.momentum = Momentum::default();
        }
        let step = self.navigator.momentum.spend(seconds);
        if step.pan != DVec2::ZERO {
            self.pan(step.pan);
        }
        if step.zoom != 0.0 {
            self.zoom(step.zoom.exp(), step.anchor);
        }
        self.navigator.history.tick(self.now);
        self.viewpoint.tick(seconds, self.playback.census());
    }

    pub(super) fn navigate(&mut self, navigation: Navigation) {
        self.awaited_board = None;
        let present = self.visit();
        let momentum = std::mem::take(&mut self.navigator.momentum);
        let Explorer { navigator, viewpoint, .. } = self;
        match navigation {
            Navigation::Pan(pixels) => self.pan(pixels),
            Navigation::Zoom { factor, anchor } => self.zoom(factor, anchor),
            Navigation::Coast(velocity) => navigator.momentum = Momentum::coasting(velocity),
            Navigation::ZoomSmoothly { factor, anchor } => {
                // A second press adds to what is left of the first.
                navigator.momentum = Momentum { pan: DVec2::ZERO, zoom: momentum.zoom + factor.ln(), anchor };
                self.zoom(1.0, anchor);
            }
            Navigation::MoveTo(center) => {
                navigator.history.record_gesture(present);
                viewpoint.stop_at(center);
            }
            Navigation::Stop => viewpoint.end_flight(),

            Navigation::FlyTo(center) => {
                self.fly_to(center, self.camera().scale.min(self.scale_showing(CELLS_AROUND_PLACE)));
            }
            Navigation::Fit | Navigation::Center => self.show_whole_board(navigation == Navigation::Center),
            Navigation::GoTo(cell) => self.go_to_cell(cell),
            Navigation::GoToFrontier => self.go_to_frontier(),
            Navigation::GoToWall(wall) => self.go_to_wall(wall),
            Navigation::Back => navigator.history.back(present).into_iter().for_each(|visit| self.revisit(visit)),
            Navigation::Forward => navigator.history.forward(present).into_iter().for_each(|visit| self.revisit(visit)),

            Navigation::Mark(cell) => {
                navigator.marked_cell = cell;
                navigator.momentum = momentum;
            }
        }
    }

    /// Makes the present view the one that Back returns to.
    pub(super) fn remember_view(&mut self) {
        self.navigator.history.record_flight(self.visit());
    }

    /// The present view or, during a flight, its goal.
    fn visit(&self) -> Visit {
        if self.is_unrolled {
            Visit::Unrolled(self.navigator.unrolled)
        } else {
            Visit::Flat(self.viewpoint.destination())
        }
    }

    fn revisit(&mut self, visit: Visit) {
        self.is_unrolled = matches!(visit, Visit::Unrolled(_));
        match visit {
            Visit::Flat(destination) => self.viewpoint.fly_to(destination),
            Visit::Unrolled(zoom) => self.navigator.unrolled = zoom,
        }
    }

    /// Converts a place or a distance in the picture from pixels to shares of the picture's width and height.
    fn in_shares(&self, pixels: DVec2) -> DVec2 {
        pixels / self.camera().size.as_dvec2()
    }

    fn pan(&mut self, pixels: DVec2) {
        self.navigator.history.record_gesture(self.visit());
        if self.is_unrolled {
            self.navigator.unrolled = self.navigator.unrolled.panned(self.in_shares(pixels));
        } else {
            self.viewpoint.pan(pixels);
        }
    }

    fn zoom(&mut self, factor: f64, anchor: DVec2) {
        self.navigator.history.record_gesture(self.visit());
        if self.is_unrolled {
            self.navigator.unrolled = self.navigator.unrolled.zoomed(factor, self.in_shares(anchor));
        } else {
            self.viewpoint.zoom(factor, anchor, self.playback.census());
        }
    }

    fn show_whole_board(&mut self, follows: bool) {
        if self.is_unrolled {
            // The picture's edges stop the zoom, which overshoots a little so that it surely reaches them.
            let zoom = -self.navigator.unrolled.factor().ln() - 0.01;
            self.navigator.momentum = Momentum { zoom, anchor: self.camera().size.as_dvec2() / 2.0, pan: DVec2::ZERO };
        }
        self.remember_view();
        if follows {
            self.viewpoint.follow();
        } else {
            self.viewpoint.fit(self.playback.census());
        }
    }

    fn fly_to(&mut self, center: DVec2, scale: f64) {
        if center.is_finite() {
            self.remember_view();
            self.revisit(Visit::Flat(Destination::Fixed { center, scale }));
        }
    }

    /// The scale at which this many cells lie across the shorter side of the picture.
    fn scale_showing(&self, cells: f64) -> f64 {
        f64::from(self.camera().size.min_element()) / cells
    }

    fn go_to_cell(&mut self, cell: u64) {
        let at = self.shown().board.cell_order().position(cell);
        self.navigator.marked_cell = Some(at);
        self.fly_to(at.as_dvec2(), self.camera().scale.max(self.scale_showing(CELLS_AROUND_CELL)));
    }

    fn go_to_frontier(&mut self) {
        let census = self.playback.census();
        let seat = census.pieces() % census.turns().seats() as u64;
        let next_cell = self.shown().next_cells.get(census.turns().player_in(seat as usize));
        let at = census.cell_order().position(next_cell.copied().unwrap_or(census.settled()));
        self.fly_to(at.as_dvec2(), self.scale_showing(CELLS_AROUND_CELL));
    }

    fn go_to_wall(&mut self, wall: usize) {
        let Some(law) = self.law().cloned() else { return };
        let Some(wall) = law.walls().nth(wall) else { return };
        let [start, end] = wall.ends_on(0.0);
        let cells = (3.0 * start.distance(end)).max(CELLS_AROUND_WALL);
        // The wall should cross the whole picture, so the view keeps away from the law's first ring and the frontier.
        let least_ring = law.formula().from_ring as f64 + 2.0 * cells;
        let census = self.playback.census();
        let radius = census.cell_order().radius_within(census.settled()) as f64;
        if radius < least_ring + 2.0 * cells {
            // A search passes at least one cell in each round of turns.
            let cells_wanted = census.cell_order().cells_inside((least_ring + 2.0 * cells) as u64);
            let pieces = cells_wanted.saturating_mul(census.turns().seats() as u64).min(law.most_pieces());
            self.record_undo();
            self.seek(pieces.max(self.pieces()));
        }
        let [start, end] = wall.ends_on(least_ring.max(radius / 2.0));
        self.fly_to(start.midpoint(end), self.scale_showing(cells));
    }
}
