//! A game as people give it: its mechanics, and a color for each player.

use super::{Color, Mechanics, Player, TurnOrder};
use crate::geometry::CellOrder;

/// A game: its 1 to 32 players, its board and its turn order.
///
/// Rules are read from, and printed in, the notation of the command line:
///
/// ```
/// let rules: knights::Rules = "2x1,2 King:avoid=all".parse()?;
/// assert_eq!(rules.player_count(), 3);
/// assert_eq!(rules.to_string(), "knight knight king:avoid=all");
///
/// let rules: knights::Rules = "2xknight --board hex --turns 1,2,2".parse()?;
/// assert_eq!(rules.player_count(), 2);
/// # Ok::<(), knights::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) mechanics: Mechanics,
    /// A color for each player.
    pub(super) colors: Vec<Color>,
}

/// Red & Black Knights.
impl Default for Rules {
    fn default() -> Rules {
        "knight knight".parse().expect("the notation is valid")
    }
}

impl Rules {
    pub(crate) fn new(mechanics: Mechanics, colors: Vec<Color>) -> Rules {
        assert_eq!(colors.len(), mechanics.player_count());
        Rules { mechanics, colors }
    }

    /// How many players take turns.
    pub fn player_count(&self) -> usize {
        self.mechanics.player_count()
    }

    pub(crate) fn mechanics(&self) -> &Mechanics {
        &self.mechanics
    }

    pub(crate) fn cell_order(&self) -> CellOrder {
        self.mechanics.cell_order
    }

    pub(crate) fn turns(&self) -> TurnOrder {
        self.mechanics.turns
    }

    pub(crate) fn set_turns(&mut self, turns: TurnOrder) {
        assert_eq!(turns.player_count(), self.player_count());
        self.mechanics.turns = turns;
    }

    pub(crate) fn players(&self) -> &[Player] {
        &self.mechanics.players
    }

    pub(crate) fn players_mut(&mut self) -> &mut [Player] {
        &mut self.mechanics.players
    }

    pub(crate) fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// Whether a lone player takes every cell because it does not avoid itself, which is rarely what the user meant.
    pub(crate) fn fills_solid(&self) -> bool {
        matches!(self.players(), [lone] if lone.avoids.is_empty() && lone.spares.is_empty())
    }

    /// Whether a lone player fills the board, but would make a pattern if it avoided itself.
    pub(crate) fn should_avoid_itself(&self) -> bool {
        self.fills_solid() && !self.players()[0].moves.is_none()
    }

    /// Each player's name in messages, taken from its color: "Red", or "Red 3" if there are several.
    pub(crate) fn player_names(&self) -> Vec<String> {
        let names: Vec<_> = self.colors.iter().map(|color| color.name()).collect();
        let is_shared = |name| names.iter().filter(|&&other| other == name).count() > 1;
        let distinct = |(number, &name)| if is_shared(name) { format!("{name} {number}") } else { String::from(name) };
        (1..).zip(&names).map(distinct).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_of_one_color_get_numbers() {
        let rules: Rules = "knight:color=red knight:color=black knight:color=crimson".parse().unwrap();
        assert_eq!(rules.player_names(), ["Red 1", "Black", "Red 3"]);
    }
}
