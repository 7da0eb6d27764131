//! What a sequence lists.

use std::fmt;

use clap::ValueEnum;

use crate::game::{InputError, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// A player's cells, ascending. The player counts from 1.
    Player(usize),
    /// The cells that stay empty for ever, ascending.
    Empty,
    Derived(Derived),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Derived {
    /// The turn on which each cell is taken, or 0 if it stays empty
    TurnByCell,
    /// Player 1's pieces minus player 2's on cells 0 to n
    LeadByCell,
    /// Player 2's cell minus player 1's in each round
    CellGapByRound,
    /// The cell taken on each turn, negated for player 2
    SignedCellByTurn,
    /// n if player 1 holds cell n, -n if player 2 does, else 0
    SignedCellByCell,
    /// k if cell n holds player 1's k-th piece, -k for player 2's, else 0
    SignedPieceByCell,
    /// The signed cell at (n, 0)
    PositiveXAxis,
    /// The signed cell at (-n, 0)
    NegativeXAxis,
}

impl Listing {
    /// Every listing that these rules have.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Listing> {
        let derived = Derived::value_variants().iter().copied().map(Listing::Derived);
        let listings = (1..=rules.player_count()).map(Listing::Player).chain([Listing::Empty]).chain(derived);
        listings.filter(|listing| listing.check(rules).is_ok())
    }

    pub fn check(self, rules: &Rules) -> Result<Listing, InputError> {
        let players = rules.player_count();
        match self {
            Listing::Player(player) if !(1..=players).contains(&player) => {
                Err(InputError::new(format!("there is no player {player}: the players are numbered 1 to {players}")))
            }
            Listing::Derived(Derived::CellGapByRound) if players < 2 => {
                Err(InputError::new(format!("{self} needs two players")))
            }
            _ => Ok(self),
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Listing::Player(player) => write!(f, "player {player}"),
            Listing::Empty => f.write_str("empty"),
            Listing::Derived(derived) => f.write_str(derived.to_possible_value().expect("none is hidden").get_name()),
        }
    }
}
