use std::io::Cursor;

use super::bookmarks::MOST_BOOKMARKS;
use super::search::SearchLimits;
use super::*;
use crate::formats::scene::Scene;

fn live(rules: &Rules, memory: u64) -> Simulation {
    let mut simulation = Simulation::new(rules, Control::new());
    simulation.go_live(Control::new().memory(memory), Goal::Pieces(0));
    simulation
}

/// Plays in a hundred even steps, with bookmarks of at most `memory` bytes.
fn bookmarked(rules: &Rules, pieces: u64, memory: u64) -> Simulation {
    let mut game = live(rules, u64::MAX);
    for step in 1..=100 {
        game.board_at(Goal::Pieces(pieces * step / 100)).unwrap();
        game.bookmarks.follow(&mut game.played, memory);
        assert!(game.bookmarks.memory() <= memory && game.bookmarks.count() <= MOST_BOOKMARKS);
    }
    game
}

/// The pieces from which a live game sets out for a goal.
fn start_for(game: &mut Simulation, goal: Goal) -> u64 {
    game.go_live(game.control.clone(), goal);
    game.played_pieces()
}

#[test]
fn going_back_replays_less_than_it_takes_away_and_gives_the_same_pieces() {
    for (rules, pieces) in [("knight zebra", 2_000_000), ("@2,1+@-1,3 3xferz", 300_100), ("queen knight", 3000)] {
        let rules = rules.parse().unwrap();
        for tenths in [9, 5, 2] {
            let mut game = bookmarked(&rules, pieces, u64::MAX);
            let first_board = game.board().version().0;
            let goal = pieces / 10 * tenths - 1;
            let start = start_for(&mut game, Goal::Pieces(goal));
            assert!(start > 0 && goal - start < (pieces - goal) * 7 / 10, "{rules}: from {start}");
            game.board_at(Goal::Pieces(goal)).unwrap().assert_same_pieces(&Board::played(&rules, goal));
            assert_ne!(game.board().version().0, first_board, "caches must not take it for a later board");
        }
    }
}

#[test]
fn a_requested_position_becomes_a_bookmark_though_the_game_has_played_on() {
    let rules: Rules = "knight zebra".parse().unwrap();
    let mut game = live(&rules, u64::MAX);
    let play_to = |game: &mut Simulation, pieces: u64| {
        game.aim(Goal::Pieces(pieces), Need::BOARD);
        while game.step().unwrap().is_some() {}
    };
    play_to(&mut game, 100_001);
    assert!(game.request_position().is_none());
    play_to(&mut game, 300_000);
    let requested = game.request_position().expect("the first request was still open");
    requested.board.assert_same_pieces(&Board::played(&rules, 100_001));

    assert_eq!(start_for(&mut game, Goal::Pieces(200_000)), 100_001);
    assert_eq!(game.position().next_cells, requested.next_cells);
    assert!(game.take_requested().is_none(), "going back withdraws a request");
    game.board_at(Goal::Pieces(200_000)).unwrap().assert_same_pieces(&Board::played(&rules, 200_000));
}

#[test]
fn with_little_memory_few_bookmarks_are_kept_or_none() {
    let rules = Rules::default();
    let all = bookmarked(&rules, 1_000_000, u64::MAX).bookmarks.memory();
    assert!((2..=4).contains(&bookmarked(&rules, 1_000_000, all / 4).bookmarks.count()));
    let mut game = bookmarked(&rules, 1_000_000, 100);
    assert_eq!([1_000_000, 999_999].map(|goal| start_for(&mut game, Goal::Pieces(goal))), [1_000_000, 0]);
}

#[test]
fn a_game_that_is_cut_off_at_a_cell_goes_elsewhere_from_shortly_before_the_cut() {
    let rules = "knight zebra".parse().unwrap();
    for goal in [Goal::Cells(200_000), Goal::Pieces(150_000)] {
        let mut game = live(&rules, u64::MAX);
        game.board_at(Goal::Cells(100_000)).unwrap();
        game.bookmark();
        let cut = game.played_pieces();
        assert_eq!(start_for(&mut game, Goal::Cells(100_000)), cut);
        assert!((cut * 3 / 4..cut).contains(&start_for(&mut game, goal)));
        let fresh = Simulation::new(&rules, Control::new()).board_at(goal).unwrap();
        game.board_at(goal).unwrap().assert_same_pieces(&fresh);
    }
}

#[test]
fn a_search_that_may_spend_little_gives_up_early() {
    let limits = SearchLimits { goal: Goal::Pieces(100_000_000), effort: 1_000_000 };
    let mut game = Simulation::new(&Rules::default(), Control::new());
    while game.search.has_room(limits) {
        game.step_search(limits).unwrap();
    }
    assert!(game.law().is_none() && game.search.engine().unwrap().pieces() < 20_000_000);
}

/// Whatever was asked, saved or known before, each answer is that of a new simulation.
#[test]
fn no_answer_depends_on_the_questions_before_it() {
    let mut rng = fastrand::Rng::with_seed(26);
    let games = ["ferz zebra", "3xknight", "king:avoid=all none:avoid=none", "knight @1,3 --turns 1,2,2 --board hex"];
    for round in 0..48 {
        let rules: Rules = games[round % games.len()].parse().unwrap();
        let mut game = Simulation::new(&rules, Control::new());
        game.purpose = [Purpose::OneAnswer, Purpose::ManyAnswers, Purpose::Live][round % 3];
        for _ in 0..12 {
            let count = rng.u64(..60_000) >> rng.u32(..8);
            let goal = if rng.u8(..3) == 0 { Goal::Cells(count) } else { Goal::Pieces(count) };
            let expected = Simulation::new(&rules, Control::new()).board_at(goal).unwrap();
            let corner = glam::I64Vec2::new(rng.i64(-130..130), rng.i64(-130..130));
            let cells = Region::around(corner, corner + 9);
            let need = [Need::Tallies, Need::Census, Need::Cells(cells), Need::BOARD][rng.usize(..4)];
            game.reach(goal, need).unwrap();
            let board = game.board();
            match need {
                Need::BOARD => board.assert_same_pieces(&expected),
                Need::Cells(_) => {
                    assert!(cells.points().all(|at| board.owner(at) == expected.owner(at)))
                }
                _ => assert_eq!(game.tallies(), expected.census().tallies(), "{rules}: {goal:?}, {need:?}"),
            }
            match rng.u8(..8) {
                0 => drop(game.prove(Goal::Pieces(100_000)).unwrap()),
                1 => {
                    let mut file = Vec::new();
                    game.write(&mut file, &Scene { goal: Some(goal), ..rules.clone().into() }).unwrap();
                    let resumed = Resumed::read(Cursor::new(file), None, Control::new()).unwrap().simulation;
                    game = Simulation { purpose: game.purpose, ..resumed };
                }
                _ => {}
            }
        }
    }
}
