//! Replays that cannot reach their goal in a moment.

use super::*;
use crate::geometry::CellOrder;

const FAR: u64 = 1_000_000_000_000;

/// An explorer that has jumped to [`FAR`] pieces of Red & Black, and finds no further laws unless `uses_laws`.
fn far_out(uses_laws: bool) -> Explorer {
    let stream = Stream::inline().using_laws(true);
    let mut explorer = Explorer::new(scene("knight knight", Goal::Pieces(FAR)), stream, u64::MAX);
    explorer.settle();
    assert_eq!(explorer.shown().pieces(), FAR);
    explorer.playback.stream = Stream::inline().using_laws(uses_laws);
    explorer
}

/// Lets the replay run in slow frames, and asserts that a visible board is on show with the offer of `goal`.
#[track_caller]
fn assert_shortened(explorer: &mut Explorer, goal: Goal) -> u64 {
    while explorer.running_replay().is_some() {
        explorer.tick(explorer.now + 0.25);
    }
    let extent = explorer.shown().board.census().extent();
    assert!(explorer.camera().cells().area() < 100 * extent.area().max(100), "the board is lost in the view");
    explorer.settle();
    let pieces = explorer.shown().pieces();
    assert_eq!(explorer.notice(), Some(&Notice::ReplayShortened { pieces, goal }));
    assert!(pieces > 0 && pieces.to_string().trim_end_matches('0').len() <= 2, "{pieces}");
    pieces
}

#[test]
fn every_kind_of_edit_shows_a_near_count_and_offers_the_first_one() {
    let mut explorer = far_out(false);
    explorer.rng.seed(1);
    let edits = [
        edit("knight zebra"),
        Command::AddPlayer,
        Command::Mutate,
        Command::SetBoard(CellOrder::Hex),
        Command::Undo,
        Command::Redo,
        Command::from_pasted_text("queen queen"),
    ];
    for command in edits {
        explorer.apply(command);
        let pieces = assert_shortened(&mut explorer, Goal::Pieces(FAR));
        assert_eq!(explorer.scene().goal, Some(Goal::Pieces(pieces)));
    }
    let (label, command) = explorer.notice().unwrap().offer().unwrap();
    explorer.apply(command);
    (0..40).for_each(|_| explorer.tick(explorer.now + 0.25));
    assert_eq!((label.as_str(), explorer.pieces(), explorer.notice()), ("Go on to 1T", FAR, None));
}

#[test]
fn a_game_that_gets_its_law_is_replayed_in_full_however_slow_the_frames_are() {
    let mut explorer = far_out(true);
    explorer.finish(Navigation::GoTo(FAR / 2));
    let view = explorer.camera();
    for (back_to_knights, keeps_view) in [(Command::Undo, true), (edit("knight knight"), false)] {
        explorer.apply(edit("queen queen"));
        assert_shortened(&mut explorer, Goal::Pieces(FAR));
        explorer.apply(back_to_knights);
        while explorer.shown().pieces() < FAR {
            explorer.tick(explorer.now + 0.25);
        }
        assert_eq!(explorer.notice(), None);
        if !keeps_view {
            explorer.finish(Navigation::Back);
        }
        assert_eq!(explorer.camera(), view);
    }
}

#[test]
fn a_goal_that_is_beyond_play_or_in_cells_is_shortened_too() {
    for goal in [Goal::Pieces(100_000 * FAR), Goal::Cells(FAR)] {
        let mut explorer = Explorer::inline(scene("knight knight", goal));
        explorer.apply(edit("knight zebra"));
        assert_shortened(&mut explorer, goal);
    }
}

#[test]
fn the_offer_outlasts_other_notices_and_ends_when_the_user_settles_for_a_count() {
    for settling in [Command::Dismiss, Command::Seek(500)] {
        let mut explorer = Explorer::inline(scene("knight knight", Goal::Pieces(FAR)));
        explorer.apply(edit("queen queen"));
        assert_shortened(&mut explorer, Goal::Pieces(FAR));
        explorer.apply(Command::Notify(Notice::copied("a link")));
        explorer.tick(explorer.now + NOTICE_SECONDS + 1.0);
        assert_shortened(&mut explorer, Goal::Pieces(FAR));

        let pieces = explorer.finish(settling).pieces();
        explorer.finish(edit("knight zebra")).assert_shows("knight zebra", pieces);
        assert_eq!(explorer.notice(), None);
    }
}

#[test]
fn a_replay_that_is_paused_offers_the_rest() {
    let mut explorer = Explorer::inline(scene("knight knight", Goal::Pieces(FAR)));
    explorer.apply(edit("knight zebra"));
    explorer.frames(1);
    explorer.apply(Command::Run(false));
    assert_eq!(explorer.running_replay(), None);
    assert_shortened(&mut explorer, Goal::Pieces(FAR));
}

#[test]
fn notices_count_one_piece_in_the_singular() {
    assert_eq!(Notice::Milestone { pieces: 1, next: 10 }.text(), "Paused at 1 piece.");
    assert_eq!(Notice::Milestone { pieces: 2000, next: 10_000 }.text(), "Paused at 2,000 pieces.");
}
