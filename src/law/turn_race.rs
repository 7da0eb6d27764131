//! Which of two players' searches comes first, given how many pieces each has placed before.
//!
//! A player with several turns in a round has them at uneven times, so its time is no linear function of its pieces.
//! The *lead* is linear: it is the difference of the rounds that the two have played, scaled to a whole number.

use itertools::iproduct;
use num_integer::Integer;

use crate::game::TurnOrder;

/// The question whether one player's next turn comes before another's.
pub struct TurnRace {
    turns: TurnOrder,
    players: [usize; 2],
    /// Each of the two players' turns in a round.
    in_a_round: [i64; 2],
    /// The least lead from which on the first player wins, whichever of their seats the two are at.
    sure_lead: i64,
}

impl TurnRace {
    pub fn new(turns: TurnOrder, players: [usize; 2]) -> TurnRace {
        let in_a_round = players.map(|player| turns.seats_of(player).len() as i64);
        let race = TurnRace { turns, players, in_a_round, sure_lead: 0 };
        // The closest loss is between turns of one round or of two neighboring rounds.
        let pieces = iproduct!(0..2 * in_a_round[0], 0..2 * in_a_round[1]).map(<[i64; 2]>::from);
        let lost_leads = pieces.filter(|&pieces| !race.is_won(pieces)).map(|pieces| race.spare_lead(pieces));
        TurnRace { sure_lead: lost_leads.max().expect("a player who is a round behind loses") + 1, ..race }
    }

    /// Whether the first player's next turn comes before the second's, after each has placed so many pieces.
    pub fn is_won(&self, pieces: [i64; 2]) -> bool {
        let [first, second] = [0, 1].map(|index| self.turns.turn_after(self.players[index], pieces[index] as u64));
        first < second
    }

    /// By how much the first player's lead exceeds one that is sure to win. Below 0, the race may still be won.
    #[inline]
    pub fn spare_lead(&self, [first, second]: [i64; 2]) -> i64 {
        second * self.in_a_round[0] - first * self.in_a_round[1] - self.sure_lead
    }

    /// The bands after which both players are at the same seats again. A count of pieces is a + b·t + c·t(t − 1)/2 in
    /// the bands t, and t(t − 1)/2 repeats modulo an even number only after twice as many.
    pub fn seat_period(&self) -> i64 {
        let common = self.in_a_round[0].lcm(&self.in_a_round[1]);
        if common.is_even() { 2 * common } else { common }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spare_lead_wins_and_no_smaller_lead_always_does() {
        for text in ["1,2,3", "3,1,2,2", "1,1,2,2,3", "1,2,3,2,3,3", "2,2,2,1,3,1,1,1,1"] {
            let turns = TurnOrder::parse(text, 3).unwrap();
            for players in iproduct!(0..3, 0..3) {
                let race = TurnRace::new(turns, players.into());
                let lost = iproduct!(0..40, 0..40).map(<[i64; 2]>::from).filter(|&pieces| !race.is_won(pieces));
                assert_eq!(lost.map(|pieces| race.spare_lead(pieces)).max(), Some(-1), "{text}: {players:?}");
            }
        }
    }
}
