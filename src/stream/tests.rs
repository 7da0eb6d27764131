use super::*;
use crate::board::Builder;
use crate::engine::Engine;
use crate::game::bytes::Bytes;
use crate::game::{Leap, Moves};

fn wait_until(mut done: impl FnMut() -> bool) {
    let mut tries = (0..120_000).inspect(|_| thread::sleep(Duration::from_millis(1)));
    assert!(tries.any(|_| done()), "the stream hangs");
}

/// Waits for the snapshot that completes the stream's task.
fn drain(stream: &mut Stream) -> Snapshot {
    loop {
        match stream.receive().unwrap() {
            Some(snapshot) if !stream.is_busy() => return snapshot,
            _ => thread::yield_now(),
        }
    }
}

/// Asserts that the stream ends without a halt, at so many pieces of a game.
fn assert_arrives(stream: &mut Stream, rules: &Rules, pieces: u64) {
    let Snapshot { board, halt, .. } = drain(stream);
    assert_eq!((halt, board.census().pieces()), (None, pieces));
    board.assert_same_pieces(&Board::played(rules, pieces));
}

#[test]
fn both_workers_deliver_the_whole_game() {
    for mut stream in [Stream::threaded(), Stream::inline()] {
        let rules = Rules::default();
        stream.start(&rules, u64::MAX, Goal::Pieces(7));
        assert_arrives(&mut stream, &rules, 7);
        stream.play_to(Goal::Pieces(30_000_000));
        assert_arrives(&mut stream, &rules, 30_000_000);
    }
}

/// The game has played on by the time that the second thread finishes such a snapshot's board.
#[test]
fn snapshots_on_the_way_are_whole_positions() {
    let rules: Rules = "king:avoid=all knight zebra 2xcamel --board diamond".parse().unwrap();
    let mut stream = Stream::threaded();
    stream.start(&rules, u64::MAX, Goal::Pieces(crate::game::count::MAX_PIECES));
    let mut snapshots = Vec::new();
    wait_until(|| {
        snapshots.extend(stream.receive().unwrap());
        snapshots.len() == 3
    });
    drop(stream);
    for Snapshot { board, next_cells, .. } in snapshots {
        let mut engine = Engine::new(rules.mechanics());
        let mut builder = Builder::new(rules.mechanics());
        engine.advance(board.census().pieces(), &mut builder).unwrap();
        board.assert_same_pieces(builder.board());
        assert!((0..rules.player_count()).map(|player| engine.next_cell(player)).eq(next_cells));
    }
}

#[test]
fn a_game_reaches_its_goal_with_nobody_reading_and_a_new_game_drops_its_snapshots() {
    let mut stream = Stream::threaded();
    stream.start(&Rules::default(), u64::MAX, Goal::Pieces(300_000_000));
    // The first position, and the last.
    wait_until(|| stream.ring.slots() == 2);
    let (sender, pieces) = mpsc::channel();
    stream.visit(move |game| sender.send(game.played_pieces()).unwrap());
    assert_eq!(pieces.recv(), Ok(300_000_000));

    let rules = "3xferz".parse().unwrap();
    stream.start(&rules, u64::MAX, Goal::Pieces(100_000));
    assert_arrives(&mut stream, &rules, 100_000);
}

#[test]
fn going_back_starts_from_an_earlier_position_if_there_is_one() {
    let rules = "knight zebra".parse().unwrap();
    let mut stream = Stream::inline();
    stream.start(&rules, u64::MAX, Goal::Pieces(0));
    for pieces in [100_000, 200_000, 300_000] {
        stream.play_to(Goal::Pieces(pieces));
        drain(&mut stream);
    }
    // A goal gets no bookmark of its own if a slice has ended, and left one, within 4% before it.
    for (goal, least_start) in [(250_000, 192_000), (199_999, 96_000), (1, 0)] {
        stream.start(&rules, u64::MAX, Goal::Pieces(goal));
        let (sender, start) = mpsc::channel();
        stream.visit(move |game| sender.send(game.played_pieces()).unwrap());
        assert_arrives(&mut stream, &rules, goal);
        assert!((least_start..=goal).contains(&start.recv().unwrap()));
    }
}

#[test]
fn the_producer_ends_when_the_consumer_hangs_up() {
    let mut stream = Stream::threaded();
    stream.hang_up();
    wait_until(|| stream.ring.is_abandoned());
}

const TINY: u64 = 1 << 20;

/// Unpacked, these boards take 75 MB and more.
#[test]
fn a_regular_game_far_outgrows_a_tiny_budget_and_loses_nothing() {
    for (rules, mut stream) in [("knight knight", Stream::threaded()), ("knight:avoid=all", Stream::inline())] {
        let rules = rules.parse().unwrap();
        stream.start(&rules, 2 * TINY, Goal::Pieces(300_000_000));
        assert_arrives(&mut stream, &rules, 300_000_000);
    }
}

#[test]
fn a_game_that_cannot_fit_halts_and_says_why() {
    let budget = Bytes(TINY);
    for (rules, halt) in [
        ("knight zebra", Halt::BoardTooLarge(budget)),
        ("king:avoid=all none:avoid=none", Halt::PlayersTooFarApart(budget)),
    ] {
        let rules = rules.parse().unwrap();
        let mut stream = Stream::inline();
        stream.start(&rules, TINY, Goal::Pieces(crate::game::count::MAX_PIECES));
        let Snapshot { board, halt: found, .. } = drain(&mut stream);
        assert_eq!(found, Some(halt));
        board.assert_same_pieces(&Board::played(&rules, board.census().pieces()));
    }
}

#[test]
fn a_panic_on_the_thread_is_reported() {
    let mut impossible = Rules::default();
    impossible.players_mut()[0].moves = Moves::leaper(Default::default(), Leap::new(1, 1000));
    let mut stream = Stream::threaded();
    stream.start(&impossible, u64::MAX, Goal::Pieces(1));
    wait_until(|| stream.receive().err() == Some(Halt::Crash));
    assert!(!stream.is_busy());

    stream.start(&Rules::default(), u64::MAX, Goal::Pieces(9));
    assert_arrives(&mut stream, &Rules::default(), 9);
}
