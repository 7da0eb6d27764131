//! The rules, in the two forms that the proof uses: which cells a piece closes, and when a player moves.

use std::collections::BTreeMap;

use glam::I64Vec2;

use super::{LawFault, require};
use crate::game::{Mechanics, Player};

/// A piece on b closes the point b + `offset` to some players.
#[derive(Clone, Copy)]
pub struct Closing {
    pub offset: I64Vec2,
    /// A bit for each of those players.
    pub players: u32,
}

pub struct LeaperRules {
    /// What a piece of each player closes. Each list has the offset 0, which is closed to all other players.
    pub closings: Vec<Vec<Closing>>,
    /// The player who moves on each turn of a round.
    pub round: Vec<usize>,
    /// Each player's turns in the first round.
    own_turns: Vec<Vec<i64>>,
    /// The largest |dx| + |dy| of any leap. No leap crosses more rings (Lemma 1).
    pub reach: i64,
}

impl LeaperRules {
    pub fn new(mechanics: &Mechanics) -> Result<LeaperRules, LawFault> {
        // Every field is named, so that a new rule cannot be left out of the proof unnoticed.
        let Mechanics { cell_order: _, players, turns } = mechanics;
        let round: Vec<_> = turns.iter().collect();
        let mut own_turns = vec![Vec::new(); players.len()];
        (0..).zip(&round).for_each(|(turn, &player)| own_turns[player].push(turn));
        let leaps = players.iter().flat_map(|player| &player.moves.leaps);
        let reach = leaps.map(|leap| leap.dx.abs() + leap.dy.abs()).max().unwrap_or(0);
        let closings = (0..players.len()).map(|owner| closings_of(players, owner)).collect::<Result<_, _>>()?;
        Ok(LeaperRules { closings, round, own_turns, reach })
    }

    pub fn players(&self) -> usize {
        self.closings.len()
    }

    /// How many turns of a round are this player's.
    pub fn turns_of(&self, player: usize) -> i64 {
        self.own_turns[player].len() as i64
    }

    /// The turn, counted from 0, on which a player moves when it has placed so many pieces.
    pub fn turn(&self, player: usize, pieces: i64) -> i64 {
        let round = self.round.len() as i64;
        match self.own_turns[player][..] {
            [only] => pieces * round + only,
            ref own => pieces / own.len() as i64 * round + own[pieces as usize % own.len()],
        }
    }
}

fn closings_of(players: &[Player], owner: usize) -> Result<Vec<Closing>, LawFault> {
    let mut closed = BTreeMap::from([([0, 0], 0)]);
    for (index, Player { moves, avoids, spares }) in players.iter().enumerate() {
        let mut close = |offset: [i64; 2]| *closed.entry(offset).or_insert(0) |= 1u32 << index;
        if index != owner {
            close([0, 0]);
        }
        let attacks = avoids.contains(owner).then_some((&players[owner].moves, 1));
        let attacks_back = spares.contains(owner).then_some((moves, -1));
        for (moves, sign) in attacks.into_iter().chain(attacks_back) {
            // Lemma 2 needs each piece to close finitely many cells, and Lemma 8 needs them to be near it.
            require(!moves.rides(), "a player avoids a rider or is spared by one, and a rider's attacks are no leaps")?;
            moves.leaps.iter().for_each(|leap| close([sign * leap.dx, sign * leap.dy]));
        }
    }
    Ok(closed.into_iter().map(|(offset, players)| Closing { offset: offset.into(), players }).collect())
}
