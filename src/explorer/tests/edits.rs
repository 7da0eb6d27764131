//! What a change of board, palette, color or look keeps, and how it is undone.

use super::*;
use crate::game::Shift;
use crate::game::scheme::{COLOR_BLIND, PAPER, Scheme};
use crate::geometry::CellOrder;
use crate::picture::Look;

fn change_rules(explorer: &mut Explorer, change: impl FnOnce(&mut Rules)) {
    let mut rules = explorer.rules().clone();
    change(&mut rules);
    explorer.apply(Command::Edit(rules));
}

#[test]
fn a_trip_through_any_boards_brings_back_every_leap() {
    let games = ["wazir+pawn wazir+@1,1 pawn", "@-1,1+@1,1 @-1,2+ferz+rook --board hex", "knight+@-1,3 @0,1+@-1,1"];
    let mut rng = fastrand::Rng::with_seed(3);
    for game in games.repeat(8) {
        let mut explorer = Explorer::paused(game, 0);
        let before = explorer.rules().clone();
        for _ in 0..6 {
            explorer.apply(Command::SetBoard(rng.choice(CellOrder::ALL).unwrap()));
            if rng.bool() {
                explorer.apply(Command::SetBoard(rng.choice(CellOrder::ALL).unwrap()));
                explorer.apply(Command::Undo);
            }
        }
        explorer.apply(Command::SetBoard(before.cell_order()));
        assert_eq!(*explorer.rules(), before, "{game} became {}", explorer.rules());
    }
}

#[test]
fn pieces_that_are_the_same_on_hexagons_each_get_their_own_leaps_back_after_an_edit_there() {
    let mut explorer = Explorer::paused("wazir+pawn wazir+@1,1", 50);
    explorer.apply(Command::SetBoard(CellOrder::Hex));
    assert_eq!(explorer.rules().players()[0].moves, explorer.rules().players()[1].moves);
    change_rules(&mut explorer, |rules| rules.shift_player(0, Shift::Later));
    explorer.apply(Command::AddPlayer);
    explorer.finish(Command::SetBoard(CellOrder::Spiral)).assert_shows("wazir+@1,1 wazir+pawn knight", 50);
}

#[test]
fn leaving_the_color_blind_palette_brings_back_the_colors_that_it_replaced() {
    let neon = Scheme::find("neon").unwrap();
    let [orange, navy] = [0xff8800, 0x000030].map(Color::hex);
    for entering in [Command::ToggleColorBlind, Command::UseScheme(COLOR_BLIND)] {
        let mut explorer = Explorer::paused("3xknight", 10);
        explorer.apply(Command::UseScheme(neon));
        explorer.apply(Command::Recolor(Some(1), orange));
        explorer.apply(Command::Recolor(None, navy));
        let before = explorer.scene();
        explorer.apply(entering);
        assert_eq!(explorer.scheme(), COLOR_BLIND);
        explorer.apply(Command::ToggleColorBlind);
        assert_eq!(explorer.scene(), before);

        explorer.apply(Command::Undo);
        explorer.apply(Command::AddPlayer);
        change_rules(&mut explorer, |rules| rules.remove_player(0));
        explorer.apply(Command::ToggleColorBlind);
        assert_eq!(explorer.rules().colors(), [orange, Color::hex(0x45179c), Color::hex(0xff2f92)]);
        assert_eq!(explorer.palette().background, navy);
    }
    let mut explorer = Explorer::paused("knight:color=#000000 knight:color=#e69f00", 10);
    explorer.apply(Command::ToggleColorBlind);
    assert!(explorer.scheme() == PAPER && *explorer.rules() == Rules::default());
}

#[test]
fn a_look_and_unrolling_are_each_one_step_of_undo_and_no_replay() {
    let mut explorer = Explorer::paused("knight knight", 1000);
    let first_look = explorer.palette().look;
    let board = explorer.shown().board.version();
    for command in
        [Command::SetLook(Look::Mix), Command::SetLook(Look::Mix), Command::Unroll(true), Command::Unroll(true)]
    {
        explorer.apply(command);
    }
    let mut after = |command| (explorer.finish(command).palette().look, explorer.is_unrolled);
    assert_eq!(after(Command::Undo), (Look::Mix, false));
    assert_eq!(after(Command::Undo), (first_look, false));
    assert_eq!(after(Command::Redo), (Look::Mix, false));
    assert_eq!(after(Command::Redo), (Look::Mix, true));
    assert_eq!(explorer.shown().board.version(), board);
}

#[test]
fn each_drag_of_a_color_is_one_step_of_undo_however_slow_or_close_together() {
    let mut explorer = Explorer::paused("knight knight", 10);
    for drag in [[1, 2], [3, 4]] {
        explorer.apply(Command::Recolor(Some(1), Color::hex(drag[0])));
        explorer.tick(explorer.now + 60.0);
        explorer.apply(Command::Recolor(Some(1), Color::hex(drag[1])));
        explorer.apply(Command::FinishRecolor);
    }
    assert_eq!(explorer.finish(Command::Undo).rules().colors()[1], Color::hex(2));
    assert!(*explorer.finish(Command::Undo).rules() == Rules::default() && !explorer.history.can_undo());
}
