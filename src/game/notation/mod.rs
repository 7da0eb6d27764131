//! Games as words: `[COUNTx]MOVE[+MOVE...][:OPTION...]` for each player, and then `--board` and `--turns`.

mod piece;
mod read;
mod setting;
#[cfg(test)]
mod tests;
mod whom;
mod write;

pub use piece::parse_moves;
pub use read::{WrittenPlayer, check_player_count, complete};
pub use setting::Setting;
pub use whom::Whom;
