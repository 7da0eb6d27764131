//! The game itself: the pieces, the rules and their notation.

mod brackets;
pub mod bytes;
pub mod cell;
pub mod color;
pub mod count;
mod edits;
mod error;
mod exclusions;
mod goal;
mod mechanics;
pub mod moves;
pub mod notation;
mod player_set;
pub mod presets;
pub mod random;
mod rules;
pub mod scheme;
mod turn_order;

pub use color::Color;
pub use error::{InputError, quoted, suggestion};
pub use exclusions::{Exclusion, Exclusions};
pub use goal::Goal;
pub use mechanics::{Mechanics, Player};
pub use moves::{Leap, MAX_REACH, Moves};
pub use player_set::{MAX_PLAYERS, PlayerSet};
pub use rules::Rules;
pub use turn_order::{MAX_SEATS, SeatSet, Shift, TurnOrder};
