use fastrand::Rng;

use super::report::Mistake;
use super::*;
use crate::board::{Board, Builder};
use crate::engine::plain::PlainEngine;
use crate::engine::{Engine, Run, Sink};
use crate::game::{Rules, random};
use crate::geometry::CellOrder;
use crate::geometry::spiral::position;

/// Each player's cells, ascending.
#[derive(Clone)]
struct PlayerCells(Vec<Vec<u64>>);

impl PlayerCells {
    fn played(rules: &Rules, turns: u64) -> PlayerCells {
        let mut cells = vec![Vec::new(); rules.player_count()];
        PlainEngine::new(rules.mechanics())
            .take(turns as usize)
            .for_each(|piece| cells[piece.player - 1].push(piece.cell));
        PlayerCells(cells)
    }

    fn add(&mut self, player: usize, cell: u64) {
        self.0[player].push(cell);
        self.0[player].sort_unstable();
    }

    /// Hands each piece to a sink, from the seat whose turn its count gives.
    fn feed_into(&self, rules: &Rules, sink: &mut dyn Sink) {
        for (player, cells) in self.0.iter().enumerate() {
            for (seat, &cell) in rules.turns().seats_of(player).iter().cycle().zip(cells) {
                sink.take(Run::single(seat, rules.cell_order().place_of(cell)));
            }
        }
    }

    fn board(&self, rules: &Rules) -> Board {
        let mut builder = Builder::new(rules.mechanics());
        self.feed_into(rules, &mut builder);
        builder.board().clone()
    }

    /// The first turn on which two boards differ, and the lower of their cells for it.
    fn first_difference(&self, other: &PlayerCells, rules: &Rules) -> Option<(u64, u64)> {
        let most = self.0.iter().chain(&other.0).map(Vec::len).max()?;
        let difference = |(player, index): (usize, usize)| {
            let [ours, theirs] = [self, other].map(|pieces| pieces.0[player].get(index).copied());
            let cell = ours.into_iter().chain(theirs).min().filter(|_| ours != theirs)?;
            Some((rules.turns().turn_after(player, index as u64), cell))
        };
        (0..self.0.len()).flat_map(|player| (0..most).map(move |index| (player, index))).filter_map(difference).min()
    }
}

fn go_on(_done: u64) -> Result<(), ()> {
    Ok(())
}

fn check_whole(rules: &Rules, pieces: &PlayerCells, turns: u64) -> CheckReport {
    check_cut(rules, pieces, turns, None)
}

fn check_cut(rules: &Rules, pieces: &PlayerCells, turns: u64, cut_at: Option<u64>) -> CheckReport {
    let board = pieces.board(rules);
    FullCheck::count(rules.mechanics(), &board, turns, cut_at, || go_on(0)).unwrap().check(go_on).unwrap()
}

/// Checks one sample that `feed` fills with runs and one that is copied from the stored board, which must agree.
fn check_both_samples(rules: &Rules, turns: u64, windows: u64, feed: impl Fn(&mut dyn Sink)) -> CheckReport {
    let mut builder = Builder::new(rules.mechanics());
    feed(&mut builder);
    let cells = builder.census().furthest();
    let [mut filled, mut copied] = [(); 2].map(|()| SampleCheck::new(rules.mechanics(), windows, cells));
    let mut filler = SampleFiller::new(&mut filled, rules.turns());
    feed(&mut filler);
    filler.finish();
    copied.copy_from(rules.mechanics(), builder.board(), || go_on(0)).unwrap();
    let report = filled.check(turns, go_on).unwrap();
    assert_eq!(copied.check(turns, go_on), Ok(report), "{rules}");
    report
}

fn check_sample(rules: &Rules, pieces: &PlayerCells, turns: u64, windows: u64) -> CheckReport {
    check_both_samples(rules, turns, windows, |sink| pieces.feed_into(rules, sink))
}

/// Games and their turns, with one-way leaps and a cycle, so that a mirrored board or a transposed matrix fails.
fn games() -> impl Iterator<Item = (Rules, u64)> {
    let named = [
        ("knight knight", 3001),
        ("@2,-1+@0,3:avoid=3 knight:avoid=1 @-1,1+wazir:avoid=2", 2000),
        ("king:avoid=all none:avoid=none", 1500),
        ("queen+knight rook bishop:avoid=all", 100),
        ("32,31:avoid=all", 4000),
        ("@2,1:spare=2 @0,3+wazir:spare=all --turns 2,1,2", 1500),
        ("nightrider:avoid=none:spare=2 bishop --board hex", 100),
        ("queen rook --board hilbert", 60),
    ];
    let mut rng = Rng::with_seed(12);
    let drawn = [1, 2, 3, 5, 8, 32].map(|players| (random::rules(&mut rng, players, 4), 2000));
    let on_boards = CellOrder::ALL.map(|cell_order| (random::rules_on(&mut rng, cell_order, 3, 4), 2000));
    named.into_iter().map(|(rules, turns)| (rules.parse().unwrap(), turns)).chain(drawn).chain(on_boards)
}

#[test]
fn the_true_game_passes_with_every_piece_looked_at() {
    for (rules, most) in games() {
        for turns in [0, 1, most] {
            let pieces = PlayerCells::played(&rules, turns);
            let cells = pieces.0.iter().flatten().max().map_or(0, |last| last + 1);
            assert_eq!(
                check_whole(&rules, &pieces, turns),
                CheckReport { cells, pieces: turns, fault: None },
                "{rules}"
            );
            assert_eq!(check_sample(&rules, &pieces, turns, 9).fault, None, "{rules}");
        }
    }
}

#[test]
fn a_piece_that_is_moved_added_removed_or_recolored_is_caught_at_the_first_wrong_cell() {
    let mut rng = Rng::with_seed(1);
    for (rules, turns) in games() {
        let truth = PlayerCells::played(&rules, turns);
        let taken: Vec<_> = truth.0.concat();
        let free: Vec<_> = (0..taken.iter().max().unwrap() + 50).filter(|cell| !taken.contains(cell)).collect();
        for round in 0..12 {
            let mut forged = truth.clone();
            let player = rng.usize(..rules.player_count());
            let count = forged.0[player].len();
            let index = if round < 4 { count - 1 } else { rng.usize(..count) };
            let elsewhere = *rng.choice(&free).unwrap();
            match round % 4 {
                0 => _ = forged.0[player].remove(index),
                1 => forged.add(player, elsewhere),
                2 => {
                    forged.0[player].remove(index);
                    forged.add(player, elsewhere);
                }
                _ => {
                    let cell = forged.0[player].remove(index);
                    forged.add((player + 1) % rules.player_count(), cell);
                }
            }
            let fault = check_whole(&rules, &forged, turns).fault;
            let found = fault.map(|fault| (fault.time, fault.cell));
            assert_eq!(found, truth.first_difference(&forged, &rules), "{rules}, round {round}");
        }
    }
}

#[test]
fn each_mistake_is_named() {
    let rules = Rules::default();
    let says = |black: &[u64], red: &[u64], turns| {
        check_whole(&rules, &PlayerCells(vec![black.into(), red.into()]), turns).fault.unwrap().to_string()
    };
    // OEIS A392177 and A392178 begin 0, 2, 5 and 1, 3, 4.
    assert_eq!(says(&[0, 2, 5], &[1, 3, 6], 6), "cell 4 at (-1, 1): player 2 should have taken it on turn 6");
    assert_eq!(
        says(&[0, 2, 4], &[1, 3], 5),
        "cell 4 at (-1, 1): player 1 took it on turn 5, though player 2's piece of turn 2 attacks it"
    );
    assert_eq!(says(&[0, 2], &[1], 2), "cell 2 at (1, 1): player 1 holds it, though turn 3 has not been played");
    let sparing = "none wazir:spare=1".parse().unwrap();
    assert_eq!(
        check_whole(&sparing, &PlayerCells(vec![vec![0], vec![1]]), 2).fault.unwrap().to_string(),
        "cell 1 at (1, 0): player 2 took it on turn 2, though from there it attacks player 1's piece of turn 1"
    );
}

#[test]
fn a_sample_catches_a_forged_piece_in_any_of_its_windows_and_most_are_on_corners() {
    let rules: Rules = "knight zebra @1,3".parse().unwrap();
    let turns = 300_000;
    let truth = PlayerCells::played(&rules, turns);
    let cells = truth.0.iter().flatten().max().unwrap() + 1;
    let middles: Vec<_> =
        SampleCheck::new(rules.mechanics(), 8, cells).windows.iter().map(|window| window.middle).collect();
    assert!(middles.iter().filter(|middle| middle.x.abs() == middle.y.abs()).count() >= 6);
    let report = check_sample(&rules, &truth, turns, 8);
    assert!(report.fault.is_none() && (20_000..turns / 4).contains(&report.pieces), "{report:?}");

    for middle in middles {
        let distance = |cell: u64| (glam::I64Vec2::from(position(cell)) - middle).abs().max_element();
        let mut forged = truth.clone();
        let remove = |cells: &mut Vec<u64>| cells.extract_if(.., |&mut cell| distance(cell) < 30).next();
        let removed = forged.0.iter_mut().find_map(remove).unwrap();
        let fault = check_sample(&rules, &forged, turns, 8).fault.unwrap();
        assert_eq!((fault.cell, fault.mistake), (removed, Mistake::Passed));
    }
}

#[test]
fn the_filler_takes_the_engines_long_runs() {
    for rules in [
        "knight knight",
        "knight zebra wazir",
        "king:avoid=all none:avoid=none",
        "knight zebra --board quadrant --turns 1,2,2",
    ] {
        let rules: Rules = rules.parse().unwrap();
        let play = |sink: &mut dyn Sink| Engine::new(rules.mechanics()).advance(2_000_000, sink).unwrap();
        let report = check_both_samples(&rules, 2_000_000, 40, play);
        assert!(report.fault.is_none() && report.pieces > 40_000, "{rules}: {report:?}");
    }
}

#[test]
fn a_board_that_is_cut_off_is_checked_as_far_as_nothing_is_missing() {
    for (rules, turns) in games() {
        let mut pieces = PlayerCells::played(&rules, turns);
        pieces.0.iter_mut().for_each(|cells| cells.retain(|&cell| cell < 900));
        let check = |pieces: &PlayerCells| check_cut(&rules, pieces, turns, Some(900));
        let report = check(&pieces);
        assert!(report.fault.is_none() && report.pieces > 10, "{rules}: {report:?}");
        let removed = pieces.0[0].remove(1);
        assert_eq!(check(&pieces).fault.map(|fault| fault.cell), Some(removed), "{rules}");
    }
}
