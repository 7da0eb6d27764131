//! Motion that outlasts its cause: a drag that coasts, and a zoom that is spread over some frames.

use glam::DVec2;

/// The rates, per second, at which the remaining pan and the remaining zoom decay exponentially.
const PAN_RATE: f64 = 4.0;
const ZOOM_RATE: f64 = 14.0;

/// The pan and the zoom that are still to come.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Momentum {
    /// The pan, in pixels.
    pub pan: DVec2,
    /// The natural logarithm of the zoom's factor.
    pub zoom: f64,
    /// The pixel under which the board stays put during the zoom.
    pub anchor: DVec2,
}

impl Momentum {
    /// The momentum of a board that is let go at `velocity` pixels a second.
    pub fn coasting(velocity: DVec2) -> Momentum {
        let pan = if velocity.is_finite() { velocity / PAN_RATE } else { DVec2::ZERO };
        Momentum { pan, ..Momentum::default() }
    }

    pub fn is_spent(&self) -> bool {
        self.pan == DVec2::ZERO && self.zoom == 0.0
    }

    /// Takes away the part that falls into the next `seconds`, or all of a rest that is too small to see.
    pub fn spend(&mut self, seconds: f64) -> Momentum {
        let before = *self;
        self.pan *= if self.pan.length() < 1.0 { 0.0 } else { (-PAN_RATE * seconds).exp() };
        self.zoom *= if self.zoom.abs() < 1e-3 { 0.0 } else { (-ZOOM_RATE * seconds).exp() };
        Momentum { pan: before.pan - self.pan, zoom: before.zoom - self.zoom, anchor: self.anchor }
    }
}
