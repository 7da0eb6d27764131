//! The value of the options `avoid=` and `spare=`.

use std::fmt;

use itertools::Itertools;

use crate::game::count::parse_clamped;
use crate::game::{InputError, PlayerSet, quoted, suggestion};

/// A set of players as it is written. It can be resolved only once all the players are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerSelector {
    Others,
    All,
    /// Players counted from 1.
    Listed(Vec<i64>),
}

impl PlayerSelector {
    pub const NOBODY: PlayerSelector = PlayerSelector::Listed(Vec::new());

    /// Reads the value of the option `key`.
    pub fn parse(key: &str, text: &str) -> Result<PlayerSelector, InputError> {
        match text.trim().to_lowercase().as_str() {
            "others" => Ok(PlayerSelector::Others),
            "all" => Ok(PlayerSelector::All),
            "none" => Ok(PlayerSelector::NOBODY),
            list => {
                let numbers: Option<Vec<_>> = list.split(',').map(parse_clamped).collect();
                numbers.map(PlayerSelector::Listed).ok_or_else(|| {
                    let advice = suggestion(list, ["others", "all", "none"]);
                    let advice = advice.unwrap_or("write all, others, none, or players' numbers such as 2,3".into());
                    InputError::new(format!("cannot {key} {}: {advice}", quoted(text)))
                })
            }
        }
    }

    /// The shortest way for `player` to write the set `named`, in a game of `players` players.
    pub fn shortest(named: PlayerSet, player: usize, players: usize) -> PlayerSelector {
        if named == PlayerSet::others(player, players) {
            PlayerSelector::Others
        } else if named == PlayerSet::all(players) {
            PlayerSelector::All
        } else {
            PlayerSelector::Listed(named.iter().map(|other| other as i64 + 1).collect())
        }
    }

    pub fn resolve(&self, key: &str, player: usize, players: usize) -> Result<PlayerSet, InputError> {
        let index = |&number: &i64| match usize::try_from(number) {
            Ok(number) if (1..=players).contains(&number) => Ok(number - 1),
            _ => Err(InputError::new(format!(
                "{} names player {number}, but the players are numbered 1 to {players}",
                quoted(&format!("{key}={self}"))
            ))),
        };
        match self {
            PlayerSelector::Others => Ok(PlayerSet::others(player, players)),
            PlayerSelector::All => Ok(PlayerSet::all(players)),
            PlayerSelector::Listed(numbers) => numbers.iter().map(index).collect(),
        }
    }
}

impl fmt::Display for PlayerSelector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PlayerSelector::Others => f.write_str("others"),
            PlayerSelector::All => f.write_str("all"),
            PlayerSelector::Listed(numbers) if numbers.is_empty() => f.write_str("none"),
            PlayerSelector::Listed(numbers) => numbers.iter().format(",").fmt(f),
        }
    }
}
