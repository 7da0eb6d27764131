//! Which of two players' searches comes first, given how many pieces each has placed before.
//!
//! A player with several turns in a round has them at uneven times, so its time is no linear function of its pieces.
//! The *lead* is linear: it is the difference of the rounds that the two have played, scaled to a whole number.

use itertools::iproduct;

use crate::game::TurnOrder;

/// A player's pieces before each image of a cell under two vectors, which may be equal.
#[derive(Clone, Copy)]
pub struct ImagePieces {
    /// The pieces before the cell itself.
    pub first: i64,
    /// The pieces that a first step by each vector adds.
    pub gains: [i64; 2],
    /// How many more pieces each step adds than a step from the band before.
    pub growth: i64,
}

impl ImagePieces {
    /// The pieces after m steps by the first vector and n by the second.
    fn at(self, m: i64, n: i64) -> i64 {
        self.first + self.gains[0] * m + self.gains[1] * n + self.growth * ((m + n) * (m + n - 1) / 2)
    }
}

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

    /// Whether the race is won at every image of the players' two cells, given that no step lowers the lead.
    pub fn is_always_won(&self, pieces: [ImagePieces; 2]) -> bool {
        // After so many steps by either vector, from anywhere, both players are at the same seats again.
        let keeps_seats = |&steps: &i64| {
            pieces.iter().zip(self.in_a_round).all(|(own, turns)| {
                let changes = [own.at(steps, 0) - own.first, own.at(0, steps) - own.first, own.growth * steps];
                changes.iter().all(|change| change % turns == 0)
            })
        };
        let period = (1..).find(keeps_seats).expect("twice the product of the players' turns keeps their seats");
        let at = |m: i64, n: i64| pieces.map(|own| own.at(m, n));
        let is_unsure = |pieces: &[i64; 2]| self.spare_lead(*pieces) < 0;
        (0..period).all(|m| (0..period).map(|n| at(m, n)).take_while(is_unsure).all(|pieces| self.is_won(pieces)))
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

    #[test]
    fn a_race_whose_lead_never_falls_is_always_won_exactly_if_a_long_search_finds_no_loss() {
        let mut rng = fastrand::Rng::with_seed(29);
        let mut late_losses = 0;
        for text in ["1,1,2,2", "1,2,2,1,1,2", "1,1,2,2,2", "2,1,1,2,2,2", "1,1,1,1,2,2,2,2"] {
            let race = TurnRace::new(TurnOrder::parse(text, 2).unwrap(), [0, 1]);
            for _ in 0..3000 {
                let mut small = || rng.i64(0..5);
                let pieces =
                    [(); 2].map(|()| ImagePieces { first: small(), gains: [small(), small()], growth: small() });
                let at = |m, n| pieces.map(|own| own.at(m, n));
                let lead = |m, n| race.spare_lead(at(m, n));
                let rises = [lead(1, 0), lead(0, 1), lead(2, 0) + 2 * (lead(0, 0) - lead(1, 0))];
                if rises.iter().any(|&later| later < lead(0, 0)) {
                    continue;
                }
                let never_loses = iproduct!(0..24, 0..24).all(|(m, n)| race.is_won(at(m, n)));
                assert_eq!(race.is_always_won(pieces), never_loses, "{text}");
                late_losses += usize::from(!never_loses && race.is_won(at(0, 0)));
            }
        }
        assert!(late_losses > 20, "{late_losses}");
    }
}
