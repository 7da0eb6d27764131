//! What a sequence lists.

use strum::{EnumIter, EnumMessage, IntoEnumIterator, IntoStaticStr};

use crate::game::{InputError, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Listing {
    /// A player's cells, ascending. The player counts from 1.
    #[strum(to_string = "player {0}")]
    Player(usize),
    /// The cells that stay empty forever, ascending.
    #[strum(to_string = "empty")]
    Empty,
    #[strum(transparent)]
    Derived(Derived),
}

/// A sequence that is worked out from the game. `--derive` and `oeis.tsv` use the variants' names, and the help
/// prints their doc comments, which define term n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, EnumIter, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Derived {
    /// The turn on which cell n is taken, or 0 if it stays empty
    TurnByCell,
    /// Player 1's pieces minus player 2's on cells 0 to n
    LeadByCell,
    /// Player 2's cell minus player 1's in round n
    CellGapByRound,
    /// The cell taken on turn n, negated for player 2
    SignedCellByTurn,
    /// n if player 1 holds cell n, -n if player 2 does, else 0
    SignedCellByCell,
    /// k if cell n holds player 1's k-th piece, -k for player 2's, else 0
    SignedPieceByCell,
    /// The signed cell at (n, 0)
    PositiveXAxis,
    /// The signed cell at (-n, 0)
    NegativeXAxis,
    /// Player 1's records minus player 2's in n turns; a record is a new highest cell
    RecordLeadByTurn,
    /// The records in n turns, minus the other pieces
    RecordBalanceByTurn,
    /// The turn on which the n-th cell is taken, leaving out those that stay empty
    TurnByTakenCell,
    /// k if turn n takes the k-th cell, leaving out those that stay empty
    TakenCellByTurn,
}

impl Derived {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Listing {
    /// Every listing that these rules have.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Listing> {
        let derived = Derived::iter().map(Listing::Derived);
        let listings = (1..=rules.player_count()).map(Listing::Player).chain([Listing::Empty]).chain(derived);
        listings.filter(|listing| listing.check(rules).is_ok())
    }

    /// The index of the first term. Cells and coordinates count from 0; turns, rounds and pieces count from 1.
    pub fn first_index(self) -> i64 {
        use Derived::*;
        match self {
            Listing::Derived(TurnByCell | LeadByCell | SignedCellByCell | SignedPieceByCell) => 0,
            Listing::Derived(PositiveXAxis | NegativeXAxis) => 0,
            Listing::Derived(CellGapByRound | SignedCellByTurn | RecordLeadByTurn | RecordBalanceByTurn) => 1,
            Listing::Derived(TurnByTakenCell | TakenCellByTurn) | Listing::Player(_) | Listing::Empty => 1,
        }
    }

    /// Refuses a listing that these rules do not have.
    pub fn check(self, rules: &Rules) -> Result<Listing, InputError> {
        let players = rules.player_count();
        match self {
            Listing::Player(player) if !(1..=players).contains(&player) => {
                Err(InputError::new(format!("there is no player {player}: the players are numbered 1 to {players}")))
            }
            Listing::Derived(Derived::CellGapByRound) if players < 2 => {
                Err(InputError::new(format!("{self} needs two players")))
            }
            Listing::Derived(Derived::CellGapByRound) if !rules.turns().is_usual() => {
                Err(InputError::new(format!("{self} needs the usual turn order")))
            }
            Listing::Derived(Derived::NegativeXAxis) if rules.cell_order().is_bounded() => Err(InputError::new(
                format!("{self} is off the board: {} has no cell with x < 0", rules.cell_order().name()),
            )),
            _ => Ok(self),
        }
    }
}
