//! The public API. It wraps the crate's insides, so that those stay free to change.

mod board_kind;
mod cell;
mod error;
mod film;
mod game;
mod layout;
mod measures;
mod picture;
mod proof;
mod rules_builder;
mod sequence;
#[cfg(not(target_family = "wasm"))]
mod survey;
#[cfg(test)]
mod tests;
mod verification;
mod view;
mod window;

pub use board_kind::{BoardKind, cell_at, position};
pub use cell::Cell;
pub use error::{Error, ErrorKind};
pub use game::Game;
pub use layout::{Sector, Wall};
pub use measures::Densities;
pub use picture::Picture;
pub use proof::{Observation, Theorem, Unproved, Verdict, prove, prove_or_observe};
pub use rules_builder::RulesBuilder;
pub use sequence::Sequence;
#[cfg(not(target_family = "wasm"))]
pub use survey::{Survey, read_survey};
pub use verification::{Verification, WrongCell, verify};
pub use view::ViewOptions;
pub use window::Window;

pub use crate::export::FilmFiles;
pub use crate::game::presets::Preset;
pub use crate::measures::{Class, PeriodShare, Stability, Structure, Territory, TerritoryKind, Texture};
pub use crate::simulation::{Control, Progress};

use crate::game::InputError;

/// The built-in games, as `knights presets` lists them.
///
/// ```
/// let preset = &knights::presets()[0];
/// assert_eq!((preset.name, preset.oeis), ("red-black", Some("A392177")));
/// assert_eq!(preset.rules(), knights::Rules::default());
/// ```
pub fn presets() -> &'static [Preset] {
    crate::game::presets::PRESETS
}

/// Reads a count of up to 10^18 as the command line does.
///
/// ```
/// assert_eq!(knights::parse_count("2.5M"), Ok(2_500_000));
/// ```
pub fn parse_count(text: &str) -> Result<u64, InputError> {
    crate::game::count::parse_far_count(text)
}

/// Reads an amount of memory, such as `512M`, as the command line does.
pub fn parse_bytes(text: &str) -> Result<u64, InputError> {
    text.parse().map(|crate::game::bytes::Bytes(bytes)| bytes)
}
