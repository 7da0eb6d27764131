//! Whose turn it is.

use std::fmt;

use super::brackets::inside_brackets;
use super::count::parse_clamped;
use super::{InputError, MAX_PLAYERS, PlayerSet, quoted};

pub const MAX_SEATS: usize = MAX_PLAYERS;

/// A set of a round's seats.
pub type SeatSet = PlayerSet;

/// The direction in which a player's turns move within the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Earlier,
    Later,
}

/// A round, which is repeated. Each of its turns is a *seat*, and every player has at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnOrder {
    /// The player in each seat, padded with 0.
    players: [u8; MAX_SEATS],
    seats: u8,
}

impl TurnOrder {
    /// The order in which each player moves once, by ascending number.
    pub fn usual(players: usize) -> TurnOrder {
        (0..players).collect()
    }

    /// Reads `1,2,3,2,3` for a game of `players` players.
    pub fn parse(text: &str, players: usize) -> Result<TurnOrder, InputError> {
        let fail = |why: &str| InputError::new(format!("the turn order {} {why}", quoted(text)));
        let list = inside_brackets(text.trim()).unwrap_or(text);
        let words = list.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
        let numbers: Option<Vec<_>> = words.filter(|word| !word.is_empty()).map(parse_clamped).collect();
        let numbers = numbers.ok_or_else(|| fail("is not a list of players' numbers, such as 1,2,2"))?;
        if numbers.len() > MAX_SEATS {
            return Err(fail(&format!("is too long: the limit is {MAX_SEATS} turns")));
        }
        if let Some(unknown) = numbers.iter().find(|number| !(1..=players as i64).contains(number)) {
            return Err(fail(&format!("names player {unknown}, but the players are numbered 1 to {players}")));
        }
        if let Some(missing) = (1..=players as i64).find(|player| !numbers.contains(player)) {
            return Err(fail(&format!("leaves out player {missing}: every player needs a turn")));
        }
        Ok(numbers.into_iter().map(|number| number as usize - 1).collect())
    }

    #[inline(always)]
    pub fn seats(&self) -> usize {
        self.seats.into()
    }

    pub fn player_count(&self) -> usize {
        self.iter().max().map_or(0, |last| last + 1)
    }

    #[inline(always)]
    pub fn player_in(&self, seat: usize) -> usize {
        self.players[seat].into()
    }

    /// The player in each seat.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.seats()).map(|seat| self.player_in(seat))
    }

    pub fn seats_of(&self, player: usize) -> SeatSet {
        (0..self.seats()).filter(|&seat| self.player_in(seat) == player).collect()
    }

    pub fn is_usual(&self) -> bool {
        self.iter().eq(0..self.seats())
    }

    /// The two players that change places if `player` is shifted, the earlier one first. Players rank by first turn.
    pub fn shifted_pair(&self, player: usize, shift: Shift) -> Option<[usize; 2]> {
        let mut ranked: Vec<_> = (0..self.player_count()).collect();
        ranked.sort_by_key(|&player| self.seats_of(player).iter().next());
        let place = usize::from(shift == Shift::Earlier);
        ranked.array_windows().copied().find(|pair: &[usize; 2]| pair[place] == player)
    }

    /// The order in which `later` moves before `earlier`. Within the seats of these two, each run of turns of
    /// `later` changes places with the run before it, so everyone keeps their number of turns.
    pub fn with_overtaking(&self, [earlier, later]: [usize; 2]) -> TurnOrder {
        let is_in_pair = |player: &usize| [earlier, later].contains(player);
        let mut turns: Vec<_> = self.iter().filter(is_in_pair).collect();
        turns.chunk_by_mut(|&turn, &next| [turn, next] != [later, earlier]).for_each(<[usize]>::reverse);
        let mut turns = turns.into_iter();
        self.iter().filter_map(|player| if is_in_pair(&player) { turns.next() } else { Some(player) }).collect()
    }

    /// The turn, counted from 0, of the piece that a player places after `pieces` of its own.
    pub fn turn_after(&self, player: usize, pieces: u64) -> u64 {
        let own = self.seats_of(player);
        let rounds = pieces / own.len() as u64;
        let seat = own.iter().nth((pieces % own.len() as u64) as usize).expect("every player has a seat");
        rounds.saturating_mul(self.seats.into()).saturating_add(seat as u64)
    }
}

/// Collects the player of each seat.
impl FromIterator<usize> for TurnOrder {
    fn from_iter<I: IntoIterator<Item = usize>>(players: I) -> TurnOrder {
        let mut order = TurnOrder { players: [0; MAX_SEATS], seats: 0 };
        for player in players {
            order.players[order.seats()] = player as u8;
            order.seats += 1;
        }
        order
    }
}

impl fmt::Display for TurnOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers: Vec<_> = self.iter().map(|player| (player + 1).to_string()).collect();
        f.write_str(&numbers.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_is_read_as_people_write_lists() {
        for text in ["1,2,3,2,3", " 1, 2, 3, 2, 3,", "[1 2 3 2 3]", "1;2;3;2;3"] {
            assert_eq!(TurnOrder::parse(text, 3).unwrap().to_string(), "1,2,3,2,3");
        }
        let long = "1,2,3,".repeat(11);
        let faults =
            [("", "leaves out player 1"), ("1,3", "player 2"), ("123", "1 to 3"), ("a", "such as"), (&long, "32")];
        for (text, cause) in faults {
            assert!(TurnOrder::parse(text, 3).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_players_pieces_get_its_seats_in_turn() {
        let order = TurnOrder::parse("1,2,3,2,3", 3).unwrap();
        assert_eq!([0, 1, 2, 3].map(|pieces| order.turn_after(1, pieces)), [1, 3, 6, 8]);
        assert_eq!([0, 1, 2].map(|pieces| order.turn_after(0, pieces)), [0, 5, 10]);
    }
}
