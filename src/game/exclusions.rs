//! The rules, compiled to the moves by which one seat's pieces close cells to other seats.

use super::{Mechanics, Moves, SeatSet};
use crate::geometry::CellOrder;

/// Each piece of the seat `from` closes the cells at `moves` to the seats `to`, in addition to its own cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exclusion {
    pub from: usize,
    pub moves: Moves,
    /// The seats that may not take the closed cells, which may include `from`.
    pub to: SeatSet,
}

/// All that the fast engine knows of the rules. The plain engine and `verify` are its oracles, so
/// they read the [`Mechanics`] for themselves.
pub struct Exclusions {
    pub cell_order: CellOrder,
    pub seats: usize,
    /// Sorted by `from`. Each seat has at least one, and the `to` sets of one seat are disjoint.
    exclusions: Vec<Exclusion>,
}

impl Exclusions {
    pub fn new(mechanics: &Mechanics) -> Exclusions {
        let Mechanics { cell_order, turns, .. } = *mechanics;
        let mut exclusions = Vec::new();
        for (from, owner) in turns.iter().enumerate() {
            let mut own: Vec<Exclusion> = Vec::new();
            for blocked in 0..mechanics.player_count() {
                let moves = mechanics.excluded_moves(owner, blocked);
                let to = turns.seats_of(blocked);
                match own.iter_mut().find(|alike| alike.moves == moves) {
                    Some(alike) => alike.to = alike.to.with(to),
                    None if moves.is_none() => {}
                    None => own.push(Exclusion { from, moves, to }),
                }
            }
            if own.is_empty() {
                own.push(Exclusion { from, moves: Moves::none(cell_order.lattice()), to: SeatSet::default() });
            }
            exclusions.extend(own);
        }
        Exclusions { cell_order, seats: turns.seats(), exclusions }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Exclusion> {
        self.exclusions.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    /// Prints `from`, `moves` and `to` of each compiled rule.
    fn described(rules: &str) -> Vec<String> {
        let describe =
            |Exclusion { from, moves, to }: &Exclusion| format!("{from} {moves} {:?}", Vec::from_iter(to.iter()));
        Exclusions::new(rules.parse::<Rules>().unwrap().mechanics()).iter().map(describe).collect()
    }

    /// The players avoid each other in a cycle, so that a transposed matrix fails.
    #[test]
    fn a_player_closes_cells_to_the_seats_of_those_who_avoid_it() {
        let exclusions = described("knight:avoid=3 rook:avoid=1 zebra:avoid=2 --turns 1,2,3,2");
        assert_eq!(exclusions, ["0 knight [1, 3]", "1 rook [2]", "2 zebra [0]", "3 rook [2]"]);
    }

    #[test]
    fn moves_that_nobody_avoids_close_nothing() {
        assert_eq!(described("queen+giraffe:avoid=2 wazir:avoid=none"), ["0 none []", "1 wazir [0]"]);
    }

    #[test]
    fn a_piece_that_is_spared_closes_the_cells_from_which_it_would_be_attacked() {
        let exclusions = described("wazir @2,1:spare=1 ferz:avoid=1");
        assert_eq!(exclusions[..2], ["0 wazir+@-2,-1 [1]", "0 wazir [2]"]);
    }
}
