//! One checkpoint, passed between the commands, the library and the explorer.

use knights::{Control, Game};

use super::*;

pub const GAME: &str = "ferz zebra";
const PLAYED: u64 = 2_000_000;
const BY_LAW: u64 = 100_000_000_000_000_000;

/// Takes [`GAME`] to so many pieces and saves it in the file `run`. Returns false if that is refused.
pub type Front<'a> = (&'static str, &'a dyn Fn(&Desk, u64) -> bool);

pub const WITHOUT_WINDOW: [Front; 3] = [
    ("stats", &|desk, pieces| command_saves(desk, &format!("stats {GAME} --pieces {pieces} --structure"))),
    ("render", &|desk, pieces| command_saves(desk, &format!("render {GAME} --pieces {pieces} --size 9 -o a.png"))),
    ("the library", &|desk, pieces| {
        let mut game = Game::new(&GAME.parse().unwrap());
        game.play(pieces).unwrap();
        game.save(desk.path("run")).inspect_err(|error| assert!(error.to_string().contains("further on"))).is_ok()
    }),
];

fn command_saves(desk: &Desk, line: &str) -> bool {
    let outcome = desk.run(&format!("{line} --checkpoint run"));
    let is_saved = outcome.get_output().status.success();
    if !is_saved {
        assert_says(outcome.code(2), "further on");
    }
    is_saved
}

fn pieces_in(desk: &Desk) -> u64 {
    Game::open(desk.path("run"), Control::new()).unwrap().pieces()
}

/// The pieces of the checkpoint's played board, which must be right.
fn board_in(desk: &Desk) -> u64 {
    let verdict = desk.output("verify run --sample 3");
    let count = verdict.strip_prefix("3 windows on ").unwrap_or_else(|| panic!("{verdict}"));
    count.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

/// Has `first` save a played game and one by law, and then each of `seconds` save less and more of either kind there.
pub fn assert_nothing_is_lost(desk: &Desk, (first_name, first): Front, seconds: &[Front]) {
    for start in [PLAYED, BY_LAW] {
        let _ = std::fs::remove_file(desk.path("run"));
        assert!(first(desk, start) && pieces_in(desk) == start, "{first_name} at {start}");
        let saved = desk.read("run").unwrap();
        for ((second_name, second), pieces) in seconds
            .iter()
            .flat_map(|front| [PLAYED / 2, PLAYED * 2, BY_LAW / 2, BY_LAW * 2].map(|pieces| (front, pieces)))
        {
            let case = format!("{first_name} at {start}, then {second_name} at {pieces}");
            std::fs::write(desk.path("run"), &saved).unwrap();
            if !second(desk, pieces) {
                assert!(pieces < start && desk.read("run").unwrap() == saved, "{case}");
            }
            assert_eq!(pieces_in(desk), start.max(pieces), "{case}");
            assert_eq!(desk.json("stats run")["pieces"], start.max(pieces), "{case}");
            if start == PLAYED {
                let least_board = if pieces == PLAYED * 2 { pieces } else { PLAYED };
                assert!(board_in(desk) >= least_board, "{case}");
            }
        }
    }
}

#[test]
fn no_command_and_no_library_call_destroys_what_another_saved() {
    for first in WITHOUT_WINDOW {
        assert_nothing_is_lost(&Desk::new(), first, &WITHOUT_WINDOW);
    }
}

#[test]
fn a_played_board_under_a_count_by_law_is_verified_and_played_on() {
    let desk = Desk::new();
    let [_, (_, render), (_, library)] = WITHOUT_WINDOW;
    assert!(library(&desk, BY_LAW));
    let verdict = desk.output("verify run");
    assert!(
        verdict.starts_with("the law of") && verdict.ends_with("100,000,000,000,000,000 pieces follow from that law\n")
    );

    std::fs::remove_file(desk.path("run")).unwrap();
    assert!(render(&desk, PLAYED) && library(&desk, BY_LAW));
    assert_says(desk.run(&format!("stats {GAME} --pieces 3e6 --checkpoint run")).success(), "resuming at 2,000,000");
    assert_eq!((board_in(&desk), pieces_in(&desk)), (3_000_000, BY_LAW));
    assert!(desk.output("verify run").contains("right forever"));
}

#[test]
fn a_count_that_version_2_saved_by_law_is_kept() {
    let desk = Desk::new();
    let sample = include_bytes!("../samples/checkpoint-v2-by-law.knights");
    std::fs::write(desk.path("run"), sample).unwrap();
    for (_, front) in WITHOUT_WINDOW {
        assert!(!front(&desk, PLAYED) && !front(&desk, BY_LAW / 2));
    }
    assert!(pieces_in(&desk) == BY_LAW && desk.read("run").unwrap() == sample);
}

#[test]
fn the_library_opens_whatever_carries_a_scene() {
    let desk = Desk::new();
    desk.run("render knight zebra --pieces 777 -o a.png").success();
    desk.run("animate knight zebra --cells 500 --frames 2 --size 9 -o a.gif").success();
    std::fs::write(desk.path("a.toml"), "rounds = 4\n[[player]]\nmoves = 'king'\n[[player]]\nmoves = 'ferz'\n")
        .unwrap();
    let last_turn = desk.list("knight zebra --cells 500").last().unwrap()[0] as u64;
    for (name, pieces) in [("a.png", 777), ("a.gif", last_turn), ("a.toml", 8)] {
        assert_eq!(Game::open(desk.path(name), Control::new()).unwrap().pieces(), pieces, "{name}");
    }
}
