//! Back and Forward through views.

use super::viewpoint::Destination;
use crate::picture::unrolled::UnrolledZoom;

/// The most views that Back can return to.
const DEPTH: usize = 200;
/// Drags and zooms that follow each other within this many seconds are one step.
const GESTURE_PAUSE: f64 = 1.0;

/// A view that Back and Forward can return to.
#[derive(Clone, Copy, PartialEq)]
pub enum Visit {
    Flat(Destination),
    Unrolled(UnrolledZoom),
}

#[derive(Default)]
pub struct ViewHistory {
    past: Vec<Visit>,
    future: Vec<Visit>,
    /// The view before the drags and zooms since the last tick. Only a tick knows how long the user had paused.
    before_gesture: Option<Visit>,
    /// The time of the last drag or zoom, unless a flight has come after it.
    last_gesture: Option<f64>,
}

impl ViewHistory {
    /// Records the view that a flight is about to leave.
    pub fn record_flight(&mut self, left: Visit) {
        self.end_gesture();
        self.record(left);
    }

    /// Records the view that a drag or a zoom is about to leave, unless that continues an earlier one.
    pub fn record_gesture(&mut self, left: Visit) {
        self.before_gesture.get_or_insert(left);
    }

    pub fn tick(&mut self, now: f64) {
        let Some(left) = self.before_gesture.take() else { return };
        if self.last_gesture.replace(now).is_none_or(|last| now - last > GESTURE_PAUSE) {
            self.record(left);
        }
    }

    fn end_gesture(&mut self) {
        self.tick(self.last_gesture.unwrap_or_default());
        self.last_gesture = None;
    }

    fn record(&mut self, left: Visit) {
        self.future.clear();
        if self.past.len() == DEPTH {
            self.past.remove(0);
        }
        self.past.push(left);
    }

    pub fn back(&mut self, present: Visit) -> Option<Visit> {
        self.end_gesture();
        step(&mut self.past, present, &mut self.future)
    }

    pub fn forward(&mut self, present: Visit) -> Option<Visit> {
        self.end_gesture();
        step(&mut self.future, present, &mut self.past)
    }

    pub fn can_go_back(&self, present: Visit) -> bool {
        self.past.iter().any(|&visit| visit != present)
    }

    pub fn can_go_forward(&self, present: Visit) -> bool {
        self.future.iter().any(|&visit| visit != present)
    }
}

/// Takes the last view of `ahead` that differs from the present one, and leaves the present one `behind`.
fn step(ahead: &mut Vec<Visit>, present: Visit, behind: &mut Vec<Visit>) -> Option<Visit> {
    let index = ahead.iter().rposition(|&visit| visit != present)?;
    behind.push(present);
    ahead.drain(index..).next()
}
