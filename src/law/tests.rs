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
use crate::geometry::{CELL_LIMIT, CellOrder, Region};
use crate::picture::{Accumulator, Camera, Look, Palette, View, cpu};
use crate::simulation::{Control, Simulation};
use crate::verify::check_law;

/// Games with lattices, slanted walls, a long period, one-way leaps, players far apart, and a rider whom nobody avoids.
/// Each board has some, and so have turn orders.
const LAWFUL: [&str; 14] = [
    "3xwazir",
    "ferz zebra",
    "knight:avoid=all",
    "dabbaba dromedary",
    "camel giraffe",
    "@2,1+@-1,3 @0,1",
    "knight:avoid=all wazir:avoid=none",
    "ferz camel --board hex",
    "knight:avoid=all wazir:avoid=none --board hex",
    "dabbaba knight --board diamond",
    "ferz zebra --board quadrant --turns 1,2,2",
    "king king --board antidiagonal --turns 1,1,2,2",
    "knight:avoid=all --board antidiagonal",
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
    let mut copy = RingCopy::new(mechanics, ring..end);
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
    fn new(rules: &Rules, law: Arc<Law>) -> ProvedGame {
        let center = played(rules, Goal::Cells(law.formula().first_cell()));
        ProvedGame { boards: ComputedBoards::new(LawBoard::new(law.clone(), center)), law }
    }

    pub fn board(&self, goal: Goal) -> Option<Board> {
        Some(self.boards.board(self.law.tallies(goal, u64::MAX)?, matches!(goal, Goal::Pieces(_))))
    }
}

pub fn proved_game(rules: &str) -> ProvedGame {
    ProvedGame::new(&rules.parse().unwrap(), law_of(rules))
}

/// Compares a law's pieces with the plain engine's, until the game has `times` as many as where the law takes over.
/// Also has the law verified, and compares its board with the played one.
fn assert_is_the_plain_game(rules: &Rules, law: &Arc<Law>, times: usize) {
    let first_turns =
        (0..).zip(&law.formula().inside).map(|(player, &inside)| rules.turns().turn_after(player, inside));
    let in_center = first_turns.max().unwrap() as usize + 1;
    let plain = PlainEngine::new(rules.mechanics()).take(times * in_center).skip(in_center);
    for (expected, found) in plain.zip(pieces_by_law(rules, law, in_center as u64)) {
        assert_eq!(found, expected, "{rules}");
    }
    assert_eq!(check_law(rules.mechanics(), &written(law), |_, _| Ok(())), Ok(law.densities()), "{rules}");

    let goal = Goal::Pieces(2 * in_center as u64);
    let by_law = ProvedGame::new(rules, law.clone()).board(goal).unwrap();
    assert_same_board(rules, &by_law, &played(rules, goal), &mut fastrand::Rng::with_seed(in_center as u64));
}

/// Compares two boards' tiles, and their counts in random grids.
fn assert_same_board(rules: &Rules, by_law: &Board, played: &Board, rng: &mut fastrand::Rng) {
    by_law.assert_same_pieces(played);
    let extent = played.census().extent();
    assert_eq!(by_law.census().extent(), extent, "{rules}");
    for widest in [3, 40, 700] {
        let mut edges = |axis: usize| {
            let first = rng.i64(extent.min[axis] - 50..extent.max[axis]).min(extent.max[axis] - 20 * widest);
            std::iter::successors(Some(first), |edge| Some(edge + rng.i64(1..=widest))).take(60).collect::<Vec<_>>()
        };
        let [xs, ys] = [edges(0), edges(1)];
        let counts = |board: &Board| {
            let mut grid = CountGrid::new(xs.clone(), ys.clone(), board.players());
            board.count(Region::EVERYWHERE, &mut grid);
            grid.counts
        };
        assert!(counts(by_law) == counts(played), "{rules}: {xs:?} by {ys:?}");
    }
}

/// Checks the laws of some random games on each board, and returns the fewest on one board that have a law, and that
/// have one although a player moves several times in a round.
fn check_random_laws(seed: u64, games: usize, pieces: u64, times: usize) -> [usize; 2] {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut fewest = [usize::MAX; 2];
    for board in CellOrder::ALL.into_iter().filter(|&board| board != CellOrder::Hilbert) {
        let mut laws = [0; 2];
        for game in 0..games {
            let mut rules = random::rules_on(&mut rng, board, 1 + game % 4, 1 + game as i64 % 3);
            // Pairs with short leaps settle soonest, so they get the uneven turns.
            if game % 3 == 0 {
                let mut seats: Vec<_> = [0, 1, 0, 1].into_iter().chain(rng.bool().then_some(1)).collect();
                rng.shuffle(&mut seats);
                rules = random::rules_on(&mut rng, board, 2, 1);
                rules.set_turns(seats.into_iter().collect());
            }
            let Ok(law) = search(&rules, pieces) else { continue };
            assert_is_the_plain_game(&rules, &law, times);
            laws[0] += 1;
            laws[1] += usize::from(rules.player_count() > 1 && rules.turns().seats() > rules.player_count());
        }
        fewest = [0, 1].map(|kind| fewest[kind].min(laws[kind]));
    }
    fewest
}

#[test]
fn the_laws_of_random_games_give_the_plain_engines_pieces_on_each_board() {
    let [laws, with_turns] = check_random_laws(29, 24, 40_000, 4);
    assert!(laws >= 5 && with_turns >= 1, "{laws}, {with_turns}");
}

#[test]
fn soak_the_laws_of_random_games_give_the_plain_engines_pieces_far_beyond_where_they_were_found() {
    let [laws, with_turns] = check_random_laws(17, 60, 200_000, 25);
    assert!(laws >= 18 && with_turns >= 4, "{laws}, {with_turns}");
}

#[test]
fn a_bands_segments_spell_its_cells_in_the_order_of_their_numbers() {
    for text in ["ferz zebra", "ferz zebra --board quadrant --turns 1,2,2"] {
        let law = law_of(text);
        let formula = law.formula();
        let mut cells = formula.cell_order.cells_inside((formula.from_ring + 3 * formula.period) as u64)..;
        for segment in formula.segments_by_cell() {
            let word = segment.word_by_cell();
            for (offset, cell) in (0..segment.length.at(3)).zip(&mut cells) {
                assert_eq!(usize::from(word.code_at(offset)).checked_sub(1), formula.owner(cell), "{text}: {cell}");
            }
        }
        assert_eq!(cells.start, formula.cell_order.cells_inside((formula.from_ring + 4 * formula.period) as u64));
    }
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
            assert_same_board(&rules, &by_law, &played, &mut rng);
            let furthest = played.census().furthest();
            for cell in (0..300).map(|_| rng.u64(..furthest + 100_000)) {
                assert_eq!(by_law.inspect(&rules, cell), played.inspect(&rules, cell), "{text}, cell {cell}");
                let inside =
                    |board: &Board| board.census().pieces_inside(0, rules.cell_order().place_of(cell).ring as u64);
                assert_eq!(inside(&by_law), inside(&played));
            }
        }
        assert!(game.board(Goal::Pieces(100)).is_none() && game.board(Goal::Cells(100)).is_none());
    }
}

#[test]
fn a_laws_pictures_are_the_played_boards_byte_for_byte() {
    for text in &LAWFUL[..13] {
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
