//! A leap drawn by lot.

use fastrand::Rng;

use crate::game::Leap;
use crate::geometry::Lattice;

pub fn leap(rng: &mut Rng, lattice: Lattice, reach: i64) -> Leap {
    let mut leaps = std::iter::repeat_with(|| Leap::new(rng.i64(-reach..=reach), rng.i64(-reach..=reach)));
    leaps.find(|leap| (1..=reach).contains(&leap.reach(lattice))).expect("the draws never end")
}
