//! Limits hold: of memory, and on how far a game may be played.

use super::*;

const DRIFTING: &str = "king:avoid=all none:avoid=none";

#[cfg(target_os = "linux")]
#[test]
fn the_default_budget_keeps_within_ulimit() {
    for flag in ["-v", "-d"] {
        let desk = Desk::new();
        let script = format!(
            "ulimit {flag} 300000; knights stats queen:avoid=all none:avoid=none --pieces 1e13 --checkpoint run"
        );
        assert_says(desk.shell(&script).assert().code(1), "MiB of memory; --memory allows more");
        assert_eq!(desk.files(), ["run"]);
    }
}

#[test]
fn a_checkpoint_opens_under_the_budget_that_it_was_written_under() {
    let lines = [
        format!("stats {DRIFTING} --pieces 1e9 --memory 1M"),
        "stats 32xknight --pieces 1e9 --structure --memory 1M".into(),
        "render knight zebra --pieces 1e9 --memory 2M -o a.npy".into(),
    ];
    for line in lines {
        let desk = Desk::new();
        let line = format!("{line} --checkpoint run");
        assert_says(desk.run(&line).code(1), "--memory allows more");
        assert_says(desk.run(&line).code(1), "resuming at");
    }
    let desk = Desk::new();
    desk.run("render knight zebra --pieces 5e7 --size 9 --checkpoint run -o a.png").success();
    let squeezed = "stats knight zebra --pieces 5e7 --checkpoint run --memory 1M";
    assert_says(desk.run(squeezed).code(2), "needs more than the limit of 1 MiB");
}

#[test]
fn stats_goes_on_without_a_picture_s_board_which_stays_in_the_checkpoint() {
    let desk = Desk::new();
    let stats = "stats knight zebra --pieces 1e8";
    desk.render("knight zebra --pieces 1e5 --checkpoint run");
    let resumed = desk.run(&format!("{stats} --json --memory 2M --checkpoint run"));
    assert_says(resumed.success().stdout(desk.output(&format!("{stats} --json"))), "resuming at 100,000 pieces");
    let verdict = desk.output("verify run");
    assert!(verdict.starts_with("all ") && verdict.contains("to 100,000,000 pieces without a board"), "{verdict}");
    assert_says(desk.run("stats knight zebra --pieces 1.1e8 --checkpoint run").success(), "resuming at 100,000,000");
    let picture = "knight zebra --pieces 1.1e8 --size 50 --look weave";
    let resumed = desk.run(&format!("render {picture} --checkpoint run -o resumed.png"));
    assert_says(resumed.success(), "going on from the checkpoint's board");
    assert!(Picture::open(&desk.path("resumed.png")) == desk.render(picture));
}

#[test]
fn a_limit_is_the_same_in_every_unit_and_comes_before_any_work() {
    let desk = Desk::new();
    for goal in ["--pieces 1e12", "--rounds 5e11", "--cells 1e12"] {
        let cases = [
            ("render --checkpoint run -o a.svg", "the limit for an SVG"),
            ("render 2xqueen -o a.svg", "the limit for an SVG"),
            ("render -o a.npy", "100,000 pixels a side"),
            ("render --scale 1 -o a.png", "100,000 pixels a side"),
            ("survey --players 2 --reach 4 -o a", "the limit is 100 a shard"),
        ];
        for (line, expected) in cases {
            assert_says(desk.run(&format!("{line} {goal}")).code(2), expected);
        }
    }
    std::fs::write(desk.path("games"), "knight knight\n32xqueen\n").unwrap();
    for games in ["--players 32 --pool queen", "--games games"] {
        assert_says(desk.run(&format!("survey {games} --rounds 1e5 -o a")).code(2), "100,000 pieces");
    }
    assert_says(desk.run("survey --players 32 --pool ferz --rounds 1e14 -o a").code(2), "10^14 pieces");
    assert_says(desk.run("survey --players 2 --pool ferz --rounds 1e14 -o a").code(2), "10^14 pieces");
    assert_eq!(desk.files(), ["games"]);
}

#[test]
fn a_goal_in_cells_has_the_limit_of_one_in_pieces() {
    let desk = Desk::new();
    let lines = [
        "cell --no-law 1e17",
        "cell 2xqueen 1e17",
        "stats --board hilbert --cells 1e18",
        "render --board hilbert --cells 1e16 --size 9 -o a.png",
        "animate --no-law --cells 1e16 -o a.gif",
        "density --no-law --cells 1e16",
        "list --no-law --cells 1e16",
        "verify --cells 1e16",
        "terms --no-law --derive positive-x-axis --from 1e8 --count 1",
        "terms --no-law --derive lead-by-cell --from 1e16 --count 1",
        "terms --no-law --empty --from 1e16 --count 1",
    ];
    for line in lines {
        assert_says(desk.run(line).code(2), "the limit is 10^15 cells");
    }
    assert_eq!(desk.files(), [""; 0]);
}

#[test]
fn every_command_that_advises_more_memory_takes_it() {
    let desk = Desk::new();
    for command in ["list --from 1e9 --count 1", "density --pieces 1e9", "animate --pieces 1e9 --size 9 -o a.gif"] {
        assert_says(desk.run(&format!("{command} {DRIFTING} --no-law --memory 1M")).code(1), "; --memory allows more");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_film_that_bounces_does_not_keep_its_boards() {
    let script = "ulimit -v 500000; knights animate --size 16 --pieces 1000 --bounce --frames 3000 -o x.png";
    assert_says(Desk::new().shell(script).assert().success(), "5,998 frames");
}

#[test]
fn a_survey_s_games_share_its_memory() {
    let desk = Desk::new();
    let survey = "survey --players 2 --pool knight zebra --pieces 2e7 -o out";
    assert_says(desk.run(&format!("{survey} --memory 2M --jobs 2")).code(1), "its 1 MiB of memory");
    desk.run(&format!("{survey} --memory 1G")).success();
}

#[test]
fn every_flag_that_takes_a_count_reads_it_as_pieces_does() {
    let desk = Desk::new();
    assert_says(desk.run("animate --pieces 9 --size 9 --frames 1e1 --fps 3e1 -o a.png").success(), "10 frames");
    desk.run("survey --players 2e0 --reach 1e0 --sample 2e0 --seed 1k --jobs 1e0 --pieces 9 -o a").success();
    assert!(std::fs::read_to_string(desk.path("a/survey.json")).unwrap().contains("seed 1000"));
    assert_says(desk.run("animate --pieces 9 --frames 0 -o a.png").code(2), "the minimum is 1");
}
