//! Who plays, in what order, and whose attacks each player keeps away from.

use super::{Color, Moves};

pub const MAX_PLAYERS: usize = 32;

/// A set of players, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerSet(pub u32);

impl PlayerSet {
    pub fn all(players: usize) -> PlayerSet {
        PlayerSet(((1u64 << players) - 1) as u32)
    }

    pub fn only(player: usize) -> PlayerSet {
        PlayerSet(1 << player)
    }

    pub fn others(player: usize, players: usize) -> PlayerSet {
        PlayerSet::all(players).without(PlayerSet::only(player))
    }

    pub fn contains(self, player: usize) -> bool {
        self.0 >> player & 1 == 1
    }

    pub fn set(&mut self, player: usize, member: bool) {
        self.0 = self.0 & !(1 << player) | u32::from(member) << player;
    }

    pub fn with(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 | other.0)
    }

    pub fn without(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 & !other.0)
    }

    pub fn among(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 & other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members in turn order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        crate::bits::ones(self.0.into())
    }
}

impl FromIterator<usize> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = usize>>(players: I) -> PlayerSet {
        PlayerSet(players.into_iter().fold(0, |set, player| set | 1 << player))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub moves: Moves,
    /// It takes no cell that a piece of one of these players attacks.
    pub avoids: PlayerSet,
    pub color: Color,
}

/// The players of a game, in turn order: at least 1 and at most 32.
///
/// Rules are read from, and printed in, the notation of the command line:
///
/// ```
/// let rules: knights::Rules = "2x1,2 King:avoid=all".parse()?;
/// assert_eq!(rules.player_count(), 3);
/// assert_eq!(rules.to_string(), "knight knight king:avoid=all");
/// # Ok::<(), knights::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    players: Vec<Player>,
}

/// Red & Black Knights.
impl Default for Rules {
    fn default() -> Rules {
        "knight knight".parse().expect("the notation is valid")
    }
}

impl Rules {
    pub(crate) fn new(players: Vec<Player>) -> Rules {
        assert!((1..=MAX_PLAYERS).contains(&players.len()));
        Rules { players }
    }

    /// How many players take turns.
    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub(crate) fn players(&self) -> &[Player] {
        &self.players
    }

    pub(crate) fn players_mut(&mut self) -> &mut [Player] {
        &mut self.players
    }

    pub(crate) fn colors(&self) -> Vec<Color> {
        self.players.iter().map(|player| player.color).collect()
    }

    /// The players who keep away from `player`'s attacks.
    pub(crate) fn avoiders(&self, player: usize) -> PlayerSet {
        (0..self.players.len()).filter(|&other| self.players[other].avoids.contains(player)).collect()
    }

    /// Whether both rules place the same pieces; colors play no part.
    pub(crate) fn same_game(&self, other: &Rules) -> bool {
        let same = |(a, b): (&Player, &Player)| a.moves == b.moves && a.avoids == b.avoids;
        self.players.len() == other.players.len() && self.players.iter().zip(&other.players).all(same)
    }

    /// A lone player who does not avoid itself takes every cell, which is rarely what was meant.
    pub(crate) fn fills_solid(&self) -> bool {
        matches!(&self.players[..], [lone] if lone.avoids.is_empty())
    }

    /// A name for sentences, from the player's color: "Red", or "Red 3" if there are several.
    pub(crate) fn player_names(&self) -> Vec<String> {
        let names: Vec<_> = self.players.iter().map(|player| player.color.name()).collect();
        let shared = |name| names.iter().filter(|&&other| other == name).count() > 1;
        (1..)
            .zip(&names)
            .map(|(number, &name)| if shared(name) { format!("{name} {number}") } else { name.into() })
            .collect()
    }

    /// Whether anyone avoids a rider's lines. Such a board is nearly empty, and slow to play.
    pub(crate) fn avoids_riders(&self) -> bool {
        (0..self.players.len()).any(|player| self.players[player].moves.rides() && !self.avoiders(player).is_empty())
    }

    pub(crate) fn use_palette(&mut self, color_blind: bool) {
        let colors = Color::palette(self.players.len(), color_blind);
        self.players.iter_mut().zip(colors).for_each(|(player, color)| player.color = color);
    }

    /// Appends a cooperative knight. Whoever avoided all the others avoids it too.
    pub(crate) fn add_player(&mut self, color_blind: bool) {
        let count = self.players.len();
        if count == MAX_PLAYERS {
            return;
        }
        for (index, player) in self.players.iter_mut().enumerate() {
            let avoids_others = PlayerSet::others(index, count).without(player.avoids).is_empty();
            player.avoids.set(count, avoids_others);
        }
        let color = Color::unlike(&self.colors(), color_blind);
        self.players.push(Player { moves: Moves::knight(), avoids: PlayerSet::all(count), color });
    }

    /// Removes a player, unless it is the last one.
    pub(crate) fn remove_player(&mut self, player: usize) {
        if self.players.len() > 1 {
            self.reorder(&(0..self.players.len()).filter(|&other| other != player).collect::<Vec<_>>());
        }
    }

    /// Gives a player another place in the turn order. Who avoids whom stays as it is.
    pub(crate) fn move_player(&mut self, from: usize, to: usize) {
        let mut order: Vec<_> = (0..self.players.len()).filter(|&other| other != from).collect();
        order.insert(to, from);
        self.reorder(&order);
    }

    fn reorder(&mut self, order: &[usize]) {
        let renumbered = |&old: &usize| {
            let player = self.players[old].clone();
            let avoids = (0..order.len()).filter(|&new| player.avoids.contains(order[new])).collect();
            Player { avoids, ..player }
        };
        self.players = order.iter().map(renumbered).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_game(rules: &Rules, expected: &str) {
        assert!(rules.same_game(&expected.parse().unwrap()), "{rules} is not {expected}");
    }

    #[test]
    fn edits_keep_who_avoids_whom() {
        let mut rules: Rules = "knight:avoid=3 ferz:avoid=1 wazir:avoid=all".parse().unwrap();
        rules.move_player(0, 2);
        assert_game(&rules, "ferz:avoid=3 wazir:avoid=all knight:avoid=2");
        rules.add_player(false);
        assert_game(&rules, "ferz:avoid=3 wazir:avoid=all knight:avoid=2 knight");
        rules.remove_player(1);
        assert_game(&rules, "ferz:avoid=2 knight:avoid=none knight");
    }

    #[test]
    fn the_number_of_players_stays_in_bounds() {
        let mut rules = Rules::default();
        (0..40).for_each(|_| rules.add_player(false));
        assert_game(&rules, "32xknight");
        (0..40).for_each(|_| rules.remove_player(0));
        assert_game(&rules, "knight");
    }

    #[test]
    fn players_of_one_color_get_numbers() {
        let rules: Rules = "knight:color=red knight:color=black knight:color=crimson".parse().unwrap();
        assert_eq!(rules.player_names(), ["Red 1", "Black", "Red 3"]);
    }
}
