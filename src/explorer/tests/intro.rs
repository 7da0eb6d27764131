//! The intro's captions, and the count that "Watch it grow" keeps.

use super::*;
use crate::geometry::CellOrder;
use crate::picture::Look;

fn intro_at_second_piece() -> Explorer {
    let mut explorer = Explorer::inline(Rules::default().into());
    explorer.frames(3 * 60);
    assert_eq!(explorer.shown().pieces(), 2);
    explorer
}

fn watching(rules: &str, pieces: u64) -> Explorer {
    let mut explorer = Explorer::paused(rules, pieces);
    explorer.apply(Command::WatchItGrow);
    explorer.frames(10);
    assert_eq!(explorer.shown().pieces(), 1);
    explorer
}

fn last_move(explorer: &Explorer) -> String {
    explorer.caption().unwrap().lines().last().unwrap().into()
}

#[test]
fn a_pause_keeps_the_count_and_the_caption_and_auto_run_carries_on() {
    let mut explorer = intro_at_second_piece();
    explorer.apply(Command::Run(false));
    explorer.frames(600);
    assert_eq!((explorer.pieces(), last_move(&explorer)), (2, "Red takes cell 1.".into()));
    explorer.apply(Command::Run(true));
    explorer.frames(100);
    assert_eq!((explorer.pieces(), last_move(&explorer)), (3, "Black takes cell 2.".into()));
}

#[test]
fn each_single_step_is_narrated_and_auto_run_carries_on_from_there() {
    let mut explorer = intro_at_second_piece();
    // The first terms of A392177 and A392178.
    let moves = [("Black", 2), ("Red", 3), ("Black", 5), ("Red", 4), ("Black", 9), ("Red", 6), ("Black", 11)];
    for (name, cell) in moves {
        let said = last_move(explorer.finish(Command::Step(1)));
        assert!(said.ends_with(&format!("{name} takes cell {cell}.")) && !explorer.is_running(), "{said}");
    }
    assert_eq!(last_move(&explorer), "Cell 10 is under attack, so Black takes cell 11.");
    assert!(last_move(explorer.finish(Command::Seek(8))).ends_with("Red takes cell 6."));
    explorer.apply(Command::Run(true));
    explorer.frames(30);
    assert!((15..22).contains(&explorer.pieces()), "{}", explorer.pieces());
    assert_eq!(last_move(&explorer), "And so on, turn after turn.");
}

#[test]
fn a_move_is_credited_to_its_player_in_any_turn_order() {
    let mut explorer = watching("knight knight --turns 2,2,1", 100);
    assert_eq!(last_move(explorer.finish(Command::Step(1))), "Red takes cell 1.");
    assert_eq!(last_move(explorer.finish(Command::Step(1))), "Black takes cell 2.");
}

#[test]
fn only_a_change_of_the_game_the_count_or_the_view_ends_the_captions() {
    let ending = [
        Command::SkipCaptions,
        Command::Step(1000),
        Command::Reset,
        Command::AddPlayer,
        Command::SetBoard(CellOrder::Hex),
        Command::Unroll(true),
        Navigation::Pan(DVec2::X).into(),
    ];
    for command in ending {
        let mut explorer = intro_at_second_piece();
        explorer.apply(command);
        assert!(!explorer.has_captions() && explorer.caption().is_none());
    }
    let mut explorer = intro_at_second_piece();
    let harmless = [
        Command::Resize((500, 400).into()),
        Command::SetLook(Look::Mix),
        Command::Recolor(None, Color::hex(0xffffff)),
        Command::SetSpeed(0.5),
        Navigation::Mark(Some((1, 0).into())).into(),
        Command::Notify(Notice::copied("a link")),
        Command::Dismiss,
    ];
    harmless.into_iter().for_each(|command| explorer.apply(command));
    explorer.frames(2);
    assert_eq!((explorer.pieces(), last_move(&explorer)), (2, "Red takes cell 1.".into()));
}

#[test]
fn whatever_is_kept_while_watching_has_the_users_count() {
    let interruptions = [
        Command::SetSpeed(1.0),
        Command::Run(false),
        Command::Step(1),
        Command::SetBudget(Some(1)),
        Command::WatchItGrow,
    ];
    for interruption in interruptions {
        let mut explorer = watching("ferz zebra", 4321);
        explorer.apply(interruption);
        for scene in [explorer.scene(), explorer.linked_scene()] {
            let reloaded = Explorer::settled(scene);
            reloaded.assert_shows("ferz zebra", 4321);
            assert!(reloaded.camera().cells().holds(reloaded.shown().board.census().extent()));
        }
    }

    let mut explorer = watching("ferz zebra", 4321);
    explorer.finish(Command::Run(false));
    Explorer::paused("wazir", 1).finish(explorer.reopening()).assert_shows("ferz zebra", 4321);
    explorer.apply(Command::AddPlayer);
    explorer.finish(Command::Undo).assert_shows("ferz zebra", 4321);
    explorer.finish(Command::Redo).assert_shows("ferz zebra knight", 4321);

    let mut explorer = watching("ferz zebra", 4321);
    assert_eq!(explorer.finish(Command::Seek(77)).scene().goal, Some(Goal::Pieces(77)));
}
