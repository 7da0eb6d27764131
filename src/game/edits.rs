//! The explorer's edits of a game's rules.

use super::moves::KNIGHT;
use super::notation::BoardAndTurns;
use super::{Color, InputError, MAX_SEATS, Moves, Player, PlayerSet, Rules, Shift};
use crate::geometry::CellOrder;

impl Rules {
    pub(crate) fn colors_mut(&mut self) -> &mut [Color] {
        &mut self.colors
    }

    pub(crate) fn with_colors(self, colors: Vec<Color>) -> Rules {
        Rules::new(self.mechanics, colors)
    }

    pub(crate) fn has_room_for_player(&self) -> bool {
        self.turns().seats() < MAX_SEATS
    }

    /// Appends a cooperative knight, with the round's last turn. Whoever avoided or spared all the others avoids or spares it too.
    pub(crate) fn add_player(&mut self, color: Color) {
        if !self.has_room_for_player() {
            return;
        }
        let count = self.player_count();
        for (index, player) in self.players_mut().iter_mut().enumerate() {
            let has_others = |named: PlayerSet| PlayerSet::others(index, count).without(named).is_empty();
            player.avoids.set(count, has_others(player.avoids));
            player.spares.set(count, has_others(player.spares) && !player.spares.is_empty());
        }
        let moves = Moves::leaper(self.cell_order().lattice(), KNIGHT);
        self.mechanics.players.push(Player { moves, avoids: PlayerSet::all(count), spares: PlayerSet::default() });
        self.mechanics.turns = self.turns().iter().chain([count]).collect();
        self.colors.push(color);
    }

    /// Removes a player and its turns, unless it is the last one.
    pub(crate) fn remove_player(&mut self, player: usize) {
        if self.player_count() > 1 {
            self.reorder(&self.all_but(player));
            let turns = self.turns();
            let others = turns.iter().filter(|&other| other != player);
            self.mechanics.turns = others.map(|other| other - usize::from(other > player)).collect();
        }
    }

    /// Whether another player has its first turn before this player's, or for [`Shift::Later`] after it.
    pub(crate) fn can_shift(&self, player: usize, shift: Shift) -> bool {
        self.turns().shifted_pair(player, shift).is_some()
    }

    /// Lets a player move before the one that precedes it, or after the one that follows. The lower of their two
    /// numbers goes to the one that now moves first. Who avoids and spares whom stays as it is.
    pub(crate) fn shift_player(&mut self, player: usize, shift: Shift) {
        let Some(pair @ [overtaken, overtaker]) = self.turns().shifted_pair(player, shift) else { return };
        self.mechanics.turns = self.turns().with_overtaking(pair);
        if overtaken < overtaker {
            let mut order: Vec<_> = (0..self.player_count()).collect();
            order.swap(overtaken, overtaker);
            self.reorder(&order);
            self.mechanics.turns = self.turns().iter().map(|player| order[player]).collect();
        }
    }

    /// The game on another board, where each piece becomes the piece with the same notation. That can merge leaps,
    /// so a piece that came from one of the `earlier` rules, on that board's lattice, turns back into that piece.
    pub(crate) fn on_board(&self, cell_order: CellOrder, earlier: Option<&Rules>) -> Result<Rules, InputError> {
        let convert = |rules: &Rules, cell_order| {
            BoardAndTurns { cell_order: Some(cell_order), turns: None }.apply_to(rules.clone())
        };
        let mut rules = convert(self, cell_order)?;
        let changes_lattice = cell_order.lattice() != self.cell_order().lattice();
        let earlier =
            earlier.filter(|earlier| changes_lattice && earlier.cell_order().lattice() == cell_order.lattice());
        let Some(earlier) = earlier else { return Ok(rules) };
        let Ok(converted) = convert(earlier, self.cell_order()) else { return Ok(rules) };
        for (index, player) in self.players().iter().enumerate() {
            let origins = (0..earlier.player_count()).filter(|&old| converted.players()[old].moves == player.moves);
            // Different pieces may have become the same one, and players may have been moved or recolored since.
            if let Some(old) = origins.max_by_key(|&old| (earlier.colors[old] == self.colors[index], old == index)) {
                rules.players_mut()[index].moves = earlier.players()[old].moves.clone();
            }
        }
        Ok(rules)
    }

    fn all_but(&self, player: usize) -> Vec<usize> {
        (0..self.player_count()).filter(|&other| other != player).collect()
    }

    fn reorder(&mut self, order: &[usize]) {
        let moved = |&old: &usize| {
            let player = self.players()[old].clone();
            let renumber = |named: PlayerSet| (0..order.len()).filter(|&new| named.contains(order[new])).collect();
            Player { avoids: renumber(player.avoids), spares: renumber(player.spares), ..player }
        };
        self.mechanics.players = order.iter().map(moved).collect();
        self.colors = order.iter().map(|&old| self.colors[old]).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_game(rules: &Rules, expected: &str) {
        assert_eq!(rules.mechanics(), expected.parse::<Rules>().unwrap().mechanics(), "{rules} is not {expected}");
    }

    #[test]
    fn edits_keep_who_avoids_whom() {
        let mut rules: Rules = "knight:avoid=3 ferz:avoid=1 wazir:avoid=all".parse().unwrap();
        rules.shift_player(0, Shift::Later);
        rules.shift_player(1, Shift::Later);
        assert_game(&rules, "ferz:avoid=3 wazir:avoid=all knight:avoid=2");
        rules.add_player(Color::PAPER);
        assert_game(&rules, "ferz:avoid=3 wazir:avoid=all knight:avoid=2 knight");
        rules.remove_player(1);
        assert_game(&rules, "ferz:avoid=2 knight:avoid=none knight");
    }

    #[test]
    fn edits_keep_who_spares_whom_and_the_turns() {
        let mut rules: Rules = "knight:spare=others ferz:spare=3 wazir --board hex --turns 1,2,3,2,3".parse().unwrap();
        rules.add_player(Color::PAPER);
        assert_game(&rules, "knight:spare=others ferz:spare=3 wazir knight --board hex --turns 1,2,3,2,3,4");
        rules.remove_player(0);
        assert_game(&rules, "ferz:spare=2 wazir knight --board hex --turns 1,2,1,2,3");
    }

    #[test]
    fn a_shifted_player_keeps_its_number_of_turns() {
        let cases = [
            ("ferz wazir --turns 2,1", 0, Shift::Earlier, "ferz wazir"),
            ("ferz wazir --turns 2,1", 1, Shift::Later, "ferz wazir"),
            ("ferz wazir --turns 1,2,2", 1, Shift::Earlier, "wazir ferz --turns 1,1,2"),
            ("ferz wazir zebra --turns 1,2,1,3", 2, Shift::Earlier, "ferz zebra wazir --turns 1,2,1,3"),
        ];
        for (game, player, shift, expected) in cases {
            let mut rules: Rules = game.parse().unwrap();
            rules.shift_player(player, shift);
            assert_game(&rules, expected);
        }
    }

    #[test]
    fn in_every_turn_order_a_shift_moves_the_players_turns_the_way_that_it_says() {
        let seats_of = |rules: &Rules, color: Color| -> Vec<_> {
            rules.turns().seats_of(rules.colors.iter().position(|&own| own == color).unwrap()).iter().collect()
        };
        let orders =
            (0..3usize.pow(5)).map(|code| (0..5).map(move |seat| (code / 3usize.pow(seat) % 3 + 1).to_string()));
        let games =
            orders.filter_map(|order| format!("3xknight --turns {}", Vec::from_iter(order).join(",")).parse().ok());
        let games: Vec<Rules> = games.collect();
        assert_eq!(games.len(), 150);
        for rules in games {
            for (player, shift) in (0..3).flat_map(|player| [(player, Shift::Earlier), (player, Shift::Later)]) {
                let mut shifted = rules.clone();
                shifted.shift_player(player, shift);
                let mut seats = [&rules, &shifted].map(|game| seats_of(game, rules.colors[player]));
                let first_turns = rules.colors.iter().map(|&color| seats_of(&rules, color)[0]);
                let end = if shift == Shift::Earlier { first_turns.min() } else { first_turns.max() };
                assert_eq!(rules.can_shift(player, shift), end != Some(seats[0][0]), "{rules}");
                if !rules.can_shift(player, shift) {
                    assert_eq!(shifted, rules);
                    continue;
                }
                if shift == Shift::Earlier {
                    seats.reverse();
                }
                let [sooner, later] = seats;
                assert!(sooner.len() == later.len() && sooner[0] < later[0], "{rules} became {shifted}");
                assert!(sooner.iter().zip(&later).all(|(sooner, later)| sooner <= later), "{rules} became {shifted}");
            }
        }
    }

    #[test]
    fn the_number_of_players_stays_in_bounds() {
        let mut rules = Rules::default();
        (0..40).for_each(|_| rules.add_player(Color::PAPER));
        assert_game(&rules, "32xknight");
        (0..40).for_each(|_| rules.remove_player(0));
        assert_game(&rules, "knight");
    }
}
