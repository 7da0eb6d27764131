//! The fast engine against the plain one, and against values known from elsewhere.

mod far_games;
mod short_games;

use fastrand::Rng;

use super::plain::PlainEngine;
use super::*;
use crate::game::{Rules, random};
use crate::geometry::{CELL_LIMIT, CellOrder};

/// Plays both engines from cell `first` on, the fast one in these steps, and asserts that they agree. Returns the
/// fast engine's paths, and how many pieces it gave in periodic runs.
fn compare_steps(rules: &Rules, first: u64, steps: Vec<u64>) -> (PathCounts, u64) {
    let mut engine = Engine::new(rules.mechanics());
    engine.state.cursors.fill(first);
    let mut plain = PlainEngine::starting_at(rules.mechanics(), first);
    let mut turns = Turns::of(&engine);
    let mut periodic_pieces = 0;
    let mut expected_tallies = vec![Tally::default(); rules.player_count()];
    for step in steps {
        let mut collect = |run: Run| {
            periodic_pieces += if matches!(run.shape, Shape::Periodic { .. }) { run.pieces } else { 0 };
            turns.take(run);
        };
        engine.advance(step, &mut collect).unwrap();
        for expected in plain.by_ref().take(step as usize) {
            assert_eq!(turns.pop(), Some(expected), "{rules} from cell {first}");
            expected_tallies[expected.player - 1].add(1, expected.cell);
        }
        assert_eq!(turns.pop(), None, "{rules}");
        assert_eq!(engine.tallies(), expected_tallies, "{rules}");
    }
    let next = plain.next().unwrap();
    assert_eq!(engine.next_cell(next.player - 1), next.cell, "{rules}");
    (engine.paths(), periodic_pieces)
}

/// Splits `pieces` into steps of random size. Each is at most 2^n, for a random n among `exponents`.
fn random_steps(mut pieces: u64, exponents: std::ops::Range<u32>, rng: &mut Rng) -> Vec<u64> {
    let mut steps = Vec::new();
    while pieces > 0 {
        let longest = 1 << rng.u32(exponents.clone());
        let step = rng.u64(..=longest).min(pieces);
        steps.push(step);
        pieces -= step;
    }
    steps
}

fn compare(rules: &Rules, pieces: u64, rng: &mut Rng) -> PathCounts {
    compare_steps(rules, 0, random_steps(pieces, 0..18, rng)).0
}

fn compare_named(rules: &str, pieces: u64) -> PathCounts {
    compare(&rules.parse().unwrap(), pieces, &mut Rng::with_seed(0))
}

fn played(rules: &str, pieces: u64) -> Engine {
    let mut engine = Engine::new(rules.parse::<Rules>().unwrap().mechanics());
    engine.advance(pieces, &mut ()).unwrap();
    engine
}

fn saved(engine: &Engine) -> Vec<u8> {
    let mut bytes = Vec::new();
    engine.save(&mut Writer(&mut bytes)).unwrap();
    bytes
}

fn loaded(rules: &str, mut bytes: &[u8]) -> std::io::Result<Engine> {
    let mut from = Reader { source: &mut bytes, memory: u64::MAX, version: 2 };
    let engine = Engine::load(&mut from, rules.parse::<Rules>().unwrap().mechanics())?;
    assert!(bytes.is_empty(), "{rules}: all that was written is read");
    Ok(engine)
}

#[test]
fn the_plain_engine_gives_the_published_terms() {
    let opening: Vec<_> = PlainEngine::new(Rules::default().mechanics()).take(10).map(|piece| piece.cell).collect();
    assert_eq!(opening, [0, 1, 2, 3, 5, 4, 9, 6, 11, 10], "A392177 and A392178, in turn");
    let published = [
        ("A396331", "knight:avoid=3 knight:avoid=1 knight:avoid=2", 2, [1, 4, 7, 14, 20, 22, 24, 26, 31, 35]),
        ("A393451", "2xking", 2, [9, 15, 16, 23, 24, 25, 26, 34, 35, 36]),
        ("A273059", "queen:avoid=all", 1, [0, 9, 13, 17, 21, 82, 92, 102, 112, 228]),
        ("A395349", "2xqueen", 2, [9, 15, 21, 31, 47, 61, 75, 93, 117, 139]),
    ];
    for (id, rules, player, terms) in published {
        let pieces =
            PlainEngine::new(rules.parse::<Rules>().unwrap().mechanics()).filter(|piece| piece.player == player);
        assert_eq!(pieces.take(10).map(|piece| piece.cell).collect::<Vec<_>>(), terms, "{id}");
    }
}

/// In each of these games, a player's search passes a cell that is closed only by a piece that is later rolled back.
#[test]
fn a_piece_that_is_rolled_back_closes_nothing() {
    let cell_on_turn = |rules: &str, turn: u64| {
        let mut engine = played(rules, 0);
        let mut turns = Turns::of(&engine);
        engine.advance(turn + 1, &mut turns).unwrap();
        std::iter::from_fn(|| turns.pop()).nth(turn as usize - 1).unwrap().cell
    };
    assert_eq!(cell_on_turn("wazir:avoid=all ferz:avoid=all stag", 312), 595);
    assert_eq!(cell_on_turn("commuter 3xferz", 539), 623);

    let engine = played("ferz wazir wazir", 100_000);
    let last_cells: Vec<_> = engine.tallies().iter().filter_map(|tally| tally.last_cell).collect();
    assert_eq!(last_cells, [157_051, 157_641, 157_643]);
}

#[test]
fn soak_agrees_on_short_leaps_long_leaps_and_many_players() {
    for (games, players, reach) in [(150, 1..=8, 1..=4), (50, 1..=6, 5..=32), (20, 9..=32, 1..=32)] {
        for seed in 0..games {
            let rng = &mut Rng::with_seed(seed);
            let players = rng.usize(players.clone());
            let reach = rng.i64(reach.clone());
            compare(&random::rules(rng, players, reach), 200_000, rng);
        }
    }
}

#[test]
fn agrees_on_riders_among_leapers() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let players = rng.usize(1..=4);
        compare(&random::riders_on(rng, CellOrder::ALL[seed as usize % 6], players), 300, rng);
    }
}

#[test]
fn soak_agrees_on_every_board_with_spared_players_and_turn_orders() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let players = rng.usize(1..=5);
        let reach = if seed % 5 == 0 { rng.i64(5..=32) } else { rng.i64(1..=4) };
        compare(&random::rules_on(rng, CellOrder::ALL[seed as usize % 6], players, reach), 150_000, rng);
    }
}

#[test]
fn sparing_turns_nightriders_and_the_diamond_open_as_they_are_defined() {
    let games = [
        ("knight:spare=others zebra:spare=others", [0, 1, 2, 3, 5, 4, 11, 10, 17, 18, 27, 28, 38, 39, 42, 44]),
        (
            "king:avoid=2,3 knight:avoid=1 camel:avoid=1 --turns 1,2,3,2,3",
            [0, 9, 10, 11, 12, 1, 13, 14, 15, 16, 3, 17, 18, 19, 20, 5],
        ),
        ("nightrider nightrider", [0, 1, 2, 3, 5, 4, 9, 6, 11, 10, 15, 12, 21, 24, 31, 34]),
        ("knight knight --board diamond", [0, 1, 2, 3, 4, 8, 6, 12, 10, 15, 13, 18, 17, 21, 19, 24]),
    ];
    for (rules, cells) in games {
        let played: Vec<_> = Placements::new(&rules.parse().unwrap()).take(16).map(|piece| piece.cell).collect();
        assert_eq!(played, cells, "{rules}");
    }
}

#[test]
fn every_board_with_straight_stretches_is_played_by_the_word() {
    for cell_order in &CellOrder::ALL[..5] {
        let paths = compare_named(&format!("knight knight --board {}", cell_order.name()), 1_000_000);
        assert!(paths.single < 50_000, "{cell_order:?}: {paths:?}");
    }
}

#[test]
fn lone_players_and_followers_with_their_leaders_take_dense_words() {
    assert!(compare_named("knight knight", 1_000_000).dense > 900_000);
    assert!(compare_named("camel zebra giraffe dromedary knight", 2_000_000).dense > 1_500_000);
}

#[test]
fn a_player_far_from_a_contested_corner_keeps_its_plan() {
    let mut singles = [0; 4];
    let mut engine = played("3,2+1,3:avoid=3 @2,-3 1,2+@2,1+2,2 1,1:avoid=all", 200_000);
    engine.advance(800_000, &mut |run: Run| singles[run.seat] += u32::from(run.pieces == 1)).unwrap();
    assert!(2 * singles[0] < singles[3], "player 1 is seldom at a crowded corner: {singles:?}");
}

#[test]
fn every_size_of_group_goes_in_lockstep_and_repeats() {
    for players in [2, 3, 4, 5, 6, 7, 8, 9, 17, 32] {
        let paths = compare_named(&format!("{players}xnone"), 1_000_000);
        assert!(paths.lockstep > 0 && paths.repeated > 100_000, "{players}: {paths:?}");
    }
}

#[test]
fn windows_that_were_played_before_come_from_the_cache() {
    for rules in ["king:avoid=all", "knight dabbaba wazir"] {
        let paths = compare_named(rules, 1_000_000);
        assert!(paths.lockstep > 10_000 && paths.cached > 100_000, "{rules}: {paths:?}");
    }
}

#[test]
fn leaps_too_long_for_a_window_are_played_stepwise() {
    assert!(compare_named("0,32:avoid=all 0,32+0,31:avoid=all", 300_000).stepwise > 10_000);
}

#[test]
fn cursors_may_drift_apart() {
    compare_named("king:avoid=all knight:avoid=none", 1_000_000);
}

#[test]
fn memory_grows_with_the_square_root() {
    let engine = played("knight knight", 400_000_000);
    assert!(engine.memory() < 400_000, "a bit per cell would be 50 MB, and this is {}", engine.memory());
}

#[test]
fn the_game_stops_at_the_last_cell() {
    let mut engine = played("none", 0);
    engine.state.cursors[0] = CELL_LIMIT - 100;
    let Maps::Rows(maps) = &mut engine.state.maps else { panic!("the spiral has rows") };
    maps.drop_passed_rows(0, &engine.state.cursors);
    assert_eq!(engine.advance(1000, &mut ()), Err(OutOfCells));
    assert_eq!(engine.tallies(), [Tally { pieces: 100, last_cell: Some(CELL_LIMIT - 1) }]);
}

#[test]
fn below_cuts_runs_at_any_cell() {
    let rules = Rules::default();
    for cells in [0, 1, 640, 5000, 5001, 12_345] {
        let mut tallies = vec![Tally::default(); 2];
        let mut expected = tallies.clone();
        let sink = &mut |run: Run| tallies[run.seat].add(run.pieces, run.last().cell());
        Engine::new(rules.mechanics()).advance(20_000, &mut Below { cells, sink }).unwrap();
        for piece in PlainEngine::new(rules.mechanics()).take(20_000).filter(|piece| piece.cell < cells) {
            expected[piece.player - 1].add(1, piece.cell);
        }
        assert_eq!(tallies, expected);
    }
}

#[test]
fn the_iterator_gives_the_plain_engines_pieces() {
    let rules: Rules = "@2,1+@-1,3 knight ferz:avoid=all".parse().unwrap();
    assert!(Placements::new(&rules).take(100_000).eq(PlainEngine::new(rules.mechanics()).take(100_000)));
}

#[test]
fn a_stored_engine_plays_on_as_it_would_have() {
    let games = [
        ("knight knight", 0),
        ("@2,1+@-1,3 knight ferz:avoid=all", 100_001),
        ("king:avoid=all knight:avoid=none", 100_000),
        ("queen+knight rook bishop:avoid=all", 200),
        ("knight:spare=2 zebra @1,3:spare=all --board hex --turns 1,2,3,2", 100_003),
        ("knight 20,31 --board diamond", 100_000),
        ("knight zebra --board quadrant", 100_000),
        ("nightrider queen --board antidiagonal", 200),
        ("king:avoid=all knight --board hilbert", 100_000),
        ("nightrider+zebra rook --board hilbert", 200),
    ];
    for (rules, pieces) in games {
        let mut original = played(rules, pieces);
        let mut copy = loaded(rules, &saved(&original)).unwrap();
        for engine in [&mut original, &mut copy] {
            engine.advance(pieces + 100, &mut ()).unwrap();
        }
        assert_eq!(copy.tallies(), original.tallies(), "{rules}");
        assert!(saved(&copy) == saved(&original), "{rules}");
    }
}

#[test]
fn a_stored_engine_that_no_game_could_give_is_refused() {
    let bytes = saved(&played("2xknight", 1000));
    let with_word = |index: usize, word: u64| {
        let mut bytes = bytes.clone();
        bytes[index * 8..][..8].copy_from_slice(&word.to_le_bytes());
        loaded("2xknight", &bytes).map(|engine| engine.pieces()).map_err(|error| error.kind())
    };
    // The first words are the first player's pieces, the cells that it has passed, and its cursor.
    assert_eq!(with_word(0, 501), Ok(1001));
    for (index, word) in [(0, 499), (0, 502), (1, 499), (2, 0), (2, CELL_LIMIT + 1)] {
        assert_eq!(with_word(index, word), Err(std::io::ErrorKind::InvalidData), "word {index} is {word}");
    }
}

#[test]
fn memory_follows_the_cells_between_the_cursors() {
    let engine = played("king:avoid=all knight:avoid=none", 2_000_000);
    let gap = Tally::furthest(&engine.tallies()) - engine.settled();
    assert!(gap > 1_000_000);
    // These rows are so short that their padding and their table count for as much again.
    assert!((gap / 8..gap / 3).contains(&engine.memory()), "{} bytes for {gap} cells", engine.memory());
}

#[test]
fn pieces_that_are_played_singly_are_forgotten_too() {
    let mut engine = played("2xknight", 0);
    (0..400_000).for_each(|_| engine.advance(1, &mut ()).unwrap());
    assert_eq!(engine.paths().single, 400_000);
    assert!(engine.memory() < 20_000, "two sets of every cell would be 100 kB, and this is {}", engine.memory());
}

#[test]
fn each_piece_is_counted_on_one_path() {
    let counted = |rules: &str| {
        let PathCounts { single, dense, periodic, lockstep, cached, repeated, stepwise } =
            played(rules, 500_000).paths();
        single + dense + periodic + lockstep + cached + repeated + stepwise
    };
    // A lone player rolls nothing back.
    for rules in ["none", "king:avoid=all", "0,32+0,31:avoid=all"] {
        assert_eq!(counted(rules), 500_000, "{rules}");
    }
    // Several players plan pieces that are rolled back, but fewer than they keep.
    for rules in ["4xnone", "knight dabbaba wazir", "camel zebra giraffe dromedary knight"] {
        assert!((500_000..1_000_000).contains(&counted(rules)), "{rules}: {}", counted(rules));
    }
}
