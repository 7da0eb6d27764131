//! Whole families of games, played into a folder, ranked, and shown as an atlas. `docs/surveys.md` has the formats.

pub mod atlas;
mod catalogue;
mod choices;
mod close_up;
mod details;
mod examine;
mod family;
mod folder;
mod hashes;
mod ranking;
mod records;
mod results;
mod shard;
mod shard_file;
mod thumbnail;
mod traits;

pub use catalogue::LinkBase;
pub use choices::{Choices, Member, VaryAvoid};
pub use examine::{Examined, examine};
pub use family::Family;
pub use ranking::{Portrait, by_interest};
pub use records::Settings;
pub use results::{Entry, Results};
pub use shard::Shard;
pub use shard_file::ShardFile;
