//! Laws against the plain engine, the played board and the verifier.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, UVec2};
use itertools::Itertools;

use super::fit::{compared_rings, fit_formula};
use super::ring_copy::RingCopy;
use super::{Law, LawBoard, ProofFailure};
use crate::Placement;
use crate::board::{Board, ComputedBoards, CountGrid};
use crate::engine::Engine;
use crate::engine::plain::PlainEngine;
use crate::formats::law::written;
use crate::game::{Goal, Rules, random};
use crate::geometry::{CELL_LIMIT, Region};
use crate::picture::{Accumulator, Camera, Look, Palette, View, cpu};
use crate::simulation::{Control, Simulation};
use crate::verify::check_law;

/// Games with lattices, slanted walls, a long period, one-way leaps, players far apart, and a rider whom nobody avoids.
const LAWFUL: [&str; 8] = [
    "3xwazir",
    "ferz zebra",
    "knight:avoid=all",
    "dabbaba dromedary",
    "camel giraffe",
    "@2,1+@-1,3 @0,1",
    "knight:avoid=all wazir:avoid=none",
    "rook+ferz:avoid=2 wazir:avoid=2",
];

fn search(rules: &Rules, pieces: u64) -> Result<Arc<Law>, ProofFailure> {
    Simulation::new(rules, Control::new()).prove(Goal::Pieces(pieces)).unwrap()
}

pub fn law_of(rules: &str) -> Arc<Law> {
    search(&rules.parse().unwrap(), 100_000_000).unwrap_or_else(|failure| panic!("{rules}: {failure}"))
}

pub fn played(rules: &Rules, goal: Goal) -> Board {
    Simulation::new(rules, Control::new().laws(false)).board_at(goal).unwrap()
}

/// The formula of some period that fits a game from a ring on, if one does, passed off as a law.
pub fn false_law(rules: &str, ring: i64, period: i64) -> Option<Law> {
    let rules: Rules = rules.parse().unwrap();
    let mechanics = rules.mechanics();
    let cells_inside = |ring: i64| rules.cell_order().cells_inside(ring as u64);
    let end = ring + period + compared_rings(mechanics.ring_reach());
    let mut copy = RingCopy::new(rules.cell_order(), rules.turns(), ring..end);
    let mut engine = Engine::new(mechanics);
    while engine.settled() < cells_inside(end) {
        engine.advance(10_000, &mut copy).unwrap();
    }
    let center = played(&rules, Goal::Cells(cells_inside(ring)));
    let inside: Vec<_> = center.census().tallies().iter().map(|tally| tally.pieces).collect();
    Some(Law::new(fit_formula(mechanics, &copy, &inside, period)?))
}

fn pieces_by_law(rules: &Rules, law: &Arc<Law>, skipped: u64) -> impl Iterator<Item = Placement> + use<> {
    let mut simulation = Simulation::new(rules, Control::new()).with_law(Some(law.clone()));
    simulation.tallies_at(Goal::Pieces(skipped)).unwrap();
    assert!(simulation.holds(Region::EVERYWHERE), "the law gives that position");
    simulation.placements(skipped, None).unwrap().flatten_ok().map(Result::unwrap)
}

/// A game's law, with the boards that it gives.
pub struct ProvedGame {
    law: Arc<Law>,
    boards: Arc<ComputedBoards>,
}

impl ProvedGame {
    pub fn board(&self, goal: Goal) -> Option<Board> {
        Some(self.boards.board(self.law.tallies(goal, u64::MAX)?, matches!(goal, Goal::Pieces(_))))
    }
}

pub fn proved_game(rules: &str) -> ProvedGame {
    let law = law_of(rules);
    let center = played(&rules.parse().unwrap(), Goal::Cells(law.formula().first_cell()));
    ProvedGame { boards: ComputedBoards::new(LawBoard::new(law.clone(), center)), law }
}

#[test]
fn soak_the_laws_of_random_games_give_the_plain_engines_pieces_far_beyond_where_they_were_found() {
    let mut rng = fastrand::Rng::with_seed(17);
    let mut laws = 0;
    for game in 0..300 {
        let rules = random::rules(&mut rng, 1 + game % 4, 1 + game as i64 % 3);
        let Ok(law) = search(&rules, 200_000) else { continue };
        laws += 1;
        let formula = law.formula();
        let in_center = (formula.inside.iter().max().unwrap() + 1) * rules.player_count() as u64;
        let played = PlainEngine::new(rules.mechanics()).skip(in_center as usize).take(24 * in_center as usize);
        for (expected, found) in played.zip(pieces_by_law(&rules, &law, in_center)) {
            assert_eq!(found, expected, "{rules}");
        }
        assert_eq!(check_law(rules.mechanics(), &written(&law), |_, _| Ok(())), Ok(law.densities()), "{rules}");
    }
    assert!(laws > 100, "{laws}");
}

/// A392177's a(10^12) is from a game that was played.
#[test]
fn red_and_black_splits_the_plane_in_two() {
    let law = law_of("knight knight");
    let formula = law.formula();
    assert!(formula.period == 2 && (4112..4300).contains(&formula.from_ring), "{}", formula.from_ring);
    assert_eq!(law.densities(), [num_rational::Ratio::new(1, 2); 2]);
    assert_eq!(law.nth_cell(0, 1_000_000_000_000 - 1), 2_000_077_690_025);
}

#[test]
fn a_game_that_lies_quiet_gets_no_law_but_the_ring_at_which_it_can_change() {
    for (rules, pieces, change) in
        [("knight knight", 36_000_000, 4100..4120), ("alfil dromedary", 200_000_000, 17_850..18_000)]
    {
        let failure = search(&rules.parse().unwrap(), pieces).unwrap_err();
        assert!(matches!(failure, ProofFailure::Closing { ring, .. } if change.contains(&ring)), "{rules}: {failure}");
    }
    let failure = |rules: &str| search(&rules.parse().unwrap(), 10_000_000).unwrap_err();
    assert!(matches!(failure("knight zebra"), ProofFailure::Changing { rings: 1500.. }));
    assert_eq!(failure("queen knight"), ProofFailure::Riders);
    assert_eq!(failure("rook:avoid=none:spare=2 knight:avoid=none"), ProofFailure::Riders);
    assert_eq!(failure("knight knight --board hilbert"), ProofFailure::Board);
}

#[test]
fn a_laws_board_answers_as_the_played_one_does() {
    let mut rng = fastrand::Rng::with_seed(18);
    for text in LAWFUL {
        let rules: Rules = text.parse().unwrap();
        let game = proved_game(text);
        for goal in [Goal::Pieces(rng.u64(3_000_000..4_000_000)), Goal::Cells(rng.u64(5_000_000..9_000_000))] {
            let [by_law, played] = [game.board(goal).unwrap(), played(&rules, goal)];
            by_law.assert_same_pieces(&played);
            let extent = played.census().extent();
            assert_eq!(by_law.census().extent(), extent, "{text}");

            let furthest = extent.area();
            for cell in (0..300).map(|_| rng.u64(..furthest + 100_000)) {
                assert_eq!(by_law.inspect(&rules, cell), played.inspect(&rules, cell), "{text}, cell {cell}");
                let inside =
                    |board: &Board| board.census().pieces_inside(0, rules.cell_order().place_of(cell).ring as u64);
                assert_eq!(inside(&by_law), inside(&played));
            }
            for widest in [3, 40, 700] {
                let mut edges = |axis: usize| {
                    let first = rng.i64(extent.min[axis] - 50..extent.max[axis]).min(extent.max[axis] - 20 * widest);
                    std::iter::successors(Some(first), |edge| Some(edge + rng.i64(1..=widest)))
                        .take(60)
                        .collect::<Vec<_>>()
                };
                let [xs, ys] = [edges(0), edges(1)];
                let counts = |board: &Board| {
                    let mut grid = CountGrid::new(xs.clone(), ys.clone(), board.players());
                    board.count(Region::EVERYWHERE, &mut grid);
                    grid.counts
                };
                assert!(counts(&by_law) == counts(&played), "{text}: {xs:?} by {ys:?}");
            }
        }
        assert!(game.board(Goal::Pieces(100)).is_none() && game.board(Goal::Cells(100)).is_none());
    }
}

#[test]
fn a_laws_pictures_are_the_played_boards_byte_for_byte() {
    for text in &LAWFUL[..7] {
        let rules: Rules = text.parse().unwrap();
        let goal = Goal::Pieces(20_000_001);
        let [by_law, played] = [proved_game(text).board(goal).unwrap(), played(&rules, goal)];
        for look in Look::ALL {
            let palette = Palette { look, ..Palette::new(&rules, crate::game::Color::hex(0xf6f1e7)) };
            let fitted = |side: u32| {
                Camera::fitting(played.census().bounds(), DVec2::new(70.3, -9.0), UVec2::new(side + 1, side))
            };
            for view in [fitted(7).into(), fitted(90).into(), View::of(fitted(64), true)] {
                assert!(
                    cpu::render(&by_law, view, &palette) == cpu::render(&played, view, &palette),
                    "{text}: {view:?}"
                );
            }
            if palette.is_additive() {
                let mut accumulator = Accumulator::new(fitted(17), palette.clone(), 0..17);
                accumulator.add(&played);
                assert!(accumulator.pixels().flatten().eq(cpu::render(&by_law, fitted(17), &palette)), "{text}");
            }
        }
    }
}

#[test]
fn at_the_last_cell_the_counts_still_add_up() {
    for text in LAWFUL {
        let game = proved_game(text);
        let most = game.law.most_pieces();
        assert!(game.law.check(Goal::Pieces(most)).is_ok() && game.law.check(Goal::Pieces(most + 1)).is_err());
        let last = pieces_by_law(&text.parse().unwrap(), &game.law, most - 1).next().unwrap();
        let turns = game.law.formula().turns;
        let next = turns.player_in((most % turns.seats() as u64) as usize);
        let beyond = game.law.nth_cell(next, game.law.tallies(Goal::Pieces(most), u64::MAX).unwrap()[next].pieces);
        assert!(last.cell < CELL_LIMIT && beyond >= CELL_LIMIT, "{text}");

        let board = game.board(Goal::Pieces(most)).unwrap();
        assert_eq!(board.turn(last.cell), Some(most));
        let in_tile = board.tile(I64Vec2::new(last.x, last.y) >> 8).unwrap().owner(I64Vec2::new(last.x, last.y));
        assert_eq!(in_tile, Some(last.player - 1));
        let mut grid = CountGrid::of_blocks(Region::EVERYWHERE.in_blocks_of(1 << 25), 25, board.players());
        board.count(Region::EVERYWHERE, &mut grid);
        for (player, tally) in board.census().tallies().iter().enumerate() {
            assert_eq!(grid.counts[player..].iter().step_by(board.players()).sum::<u64>(), tally.pieces, "{text}");
        }
    }
}
