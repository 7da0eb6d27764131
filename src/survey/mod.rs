//! Whole families of games, played into a folder, ranked, and shown as an atlas. `docs/formats.md` has the formats.

pub mod atlas;
mod choices;
mod close_up;
mod examine;
mod family;
mod features;
mod folder;
mod hashes;
mod ranking;
mod records;
mod results;
mod shard;
mod shard_file;
mod thumbnail;

pub use choices::{Choices, FamilyMember, VaryAvoid};
pub use examine::examine;
pub use family::GameFamily;
pub use ranking::{Appearance, by_interest};
pub use records::SurveySettings;
pub use results::{GameEntry, SurveyResults, check_memory};
pub use shard::Shard;
pub use shard_file::ShardFile;
