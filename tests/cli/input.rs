//! Wrong input, and writes that fail.

use super::*;

#[test]
fn wrong_input_exits_with_2_and_says_what_would_be_right() {
    let desk = Desk::new();
    std::fs::write(desk.path("typo.toml"), "[[player]]\nmoves = 'knight'\ncolr = 'red'").unwrap();
    let cases = [
        ("stats knigt --pieces 5", "\"knigt\" is not a piece: did you mean knight?"),
        ("knigt", "did you mean knight?"),
        ("stat knight --pieces 5", "did you mean stats?"),
        ("stats knight knight", "--pieces N"),
        ("stats --pieces many", "\"many\" is not a count"),
        ("stats --pieces -5", "\"-5\" is not a count"),
        ("stats --pieces 2e18", "10^18"),
        ("stats 4xknight --rounds 1e18", "10^18"),
        ("stats --pieces 5 --cells 5", "cannot be used with"),
        ("list 33xknight --pieces 5", "the limit is 32"),
        ("list 33,1 --pieces 5", "the limit is 32"),
        ("list --preset red-blak --pieces 5", "did you mean red-black?"),
        ("list --scene missing.toml", "missing.toml"),
        ("stats missing.toml", "cannot open \"missing.toml\""),
        ("runs/missing", "cannot open \"runs/missing\""),
        ("stats typo.toml", "line 3: \"colr\" is not a key"),
        ("stats typo.toml knight", "\"typo.toml\" is a file: give it alone"),
        ("stats typo.toml --scene typo.toml", "not both"),
        ("list --scene typo.toml", "line 3: \"colr\" is not a key: did you mean color?"),
        ("list --pieces 1e15 -o nowhere/a.csv", "the folder \"nowhere\" does not exist"),
        ("list --pieces 1e15 -o .", "that is a folder"),
        ("render --pieces 1e15 -o a.jpg", ".png"),
        ("render --pieces 1e15 -o a.png --size 100001x5", "100,000"),
        ("render --pieces 1e15 -o a.png --scale 1", "100,000"),
        ("render --pieces 5 -o a.png --size big", "1920x1080"),
        ("render --pieces 5 -o a.png --scale 0", "the scale cannot be 0"),
        ("render --pieces 5 -o a.png --center 1", "100,-250"),
        ("render --pieces 5 -o a.png --center nan,0", "the center cannot be"),
        ("render --pieces 5 -o a.png --background whiet", "did you mean white?"),
        ("render --pieces 1e15 -o a.svg", "250,000 cells"),
        ("render --pieces 5 -o a.png --legend", ".svg"),
        ("render --pieces 5 -o a.npy --scale 2", "its scale must be 1"),
        ("animate --pieces 1e15 -o a.webm", "ffmpeg"),
        ("animate --pieces 1e15 -o nowhere/%04d.png", "does not exist"),
        ("terms A000045 --count 5", "terms --list"),
        ("terms A392177 --empty --count 5", "already says what it lists"),
        ("terms A392177 --scene typo.toml --count 5", "already says who plays"),
        ("check A392177 --preset two-kings typo.toml", "already says who plays"),
        ("terms knight knight --count 5", "--player K"),
        ("terms --player 3 --count 5", "numbered 1 to 2"),
        ("check A392177 missing.txt", "missing.txt"),
        ("cell knight knight", "\"knight\" is not a count"),
        ("stats --pieces 5 --memory 512", "write it like 512M"),
        ("stats --pieces 5 --checkpoint nowhere/run", "does not exist"),
        ("render --pieces 5 -o a.png --checkpoint a.png", "a file of its own"),
        ("list --scene https://example.org/#v=2", "the link has version 2"),
        ("survey --players 6 --reach 4 --pieces 1M -o s", "7,529,536 games"),
        ("survey --players 32 --reach 32 --vary-avoid matrix --pieces 1 -o s", "--sample N"),
        ("survey --players 2 --reach 4 --pieces 1e13 -o s", "196 games"),
        ("survey --players 2 --pool queen --pieces 1e7 -o s", "100,000 pieces"),
        ("survey --players 2 --pool knigt --pieces 9 -o s", "did you mean knight?"),
        ("survey --players 2 --reach 33 --pieces 9 -o s", "the limit is 32"),
        ("survey --players 2 --pieces 9 -o s", "--reach"),
        ("survey --players 2 --reach 1 --pieces 9 --shard 0/4 -o s", "counted from 1"),
        ("survey --games typo.toml --pieces 9 -o s", "line 1"),
        ("atlas .", "holds no survey"),
        ("atlas . --link-base javascript:alert(1)", "not a web address"),
        ("adapters --gpu-memory 1G", "unexpected argument"),
        ("bench --compare a.json b.json --backend gl", "cannot be used with"),
        ("cell 1e18", "too large"),
        ("diagram --rings 1001", "1,000"),
        ("render --pieces 5 -o a.png --gpu --cpu", "cannot be used with"),
    ];
    for (line, expected) in cases {
        assert_says(desk.run(line).code(2).stdout(""), expected);
    }
    assert_eq!(desk.files(), ["typo.toml"]);
}

#[test]
fn a_lone_cooperative_player_is_pointed_to_avoid_all() {
    let desk = Desk::new();
    assert_says(desk.run("stats knight --pieces 9").success(), "knight:avoid=all");
    desk.run("stats knight:avoid=all --pieces 9").success().stderr("");
    // A piece that attacks nothing fills the board whomever it avoids.
    desk.run("prove none").success().stderr("");
}

#[test]
fn a_flag_beside_a_scene_overrides_it() {
    let desk = Desk::new();
    std::fs::write(desk.path("a.toml"), "pieces = '5k'\n[[player]]\nmoves = 'king'\navoid = 'all'").unwrap();
    assert_eq!(desk.list("--scene a.toml"), desk.list("king:avoid=all --pieces 5000"));
    assert_eq!(
        desk.list("--scene a.toml"),
        desk.list("--scene https://example.org/#v=1&players=king:avoid=all&pieces=5k")
    );
    assert_eq!(desk.list("--scene a.toml --rounds 7"), desk.list("king:avoid=all --pieces 7"));
}

#[test]
fn every_file_that_carries_a_scene_reopens() {
    let desk = Desk::new();
    let game = "@2,1+wazir knight:avoid=all --pieces 300";
    desk.output(&format!("render {game} -o still.png"));
    desk.output(&format!("render {game} --numbers --legend -o figure.svg"));
    desk.output(&format!("animate {game} --size 40 --frames 3 -o film.png"));
    desk.output(&format!("stats {game} --checkpoint saved"));
    for file in ["still.png", "figure.svg", "film.png", "saved"] {
        assert_eq!(desk.list(&format!("--scene {file}")), desk.list(game), "{file}");
        assert_eq!(desk.list(file), desk.list(game), "{file}");
    }
    desk.output("render --scene figure.svg --numbers --legend -o again.svg");
    assert_eq!(std::fs::read(desk.path("again.svg")).unwrap(), std::fs::read(desk.path("figure.svg")).unwrap());
}

#[test]
fn every_command_takes_a_file_or_a_link_in_place_of_the_players() {
    let desk = Desk::new();
    let scene = "pieces = 50\n[[player]]\nmoves = 'ferz'\n[[player]]\nmoves = 'zebra'";
    // The second name is one slip away from a command's.
    for name in ["view.toml", "stat", "camel", "two-kings"] {
        std::fs::write(desk.path(name), scene).unwrap();
    }
    desk.output("terms ferz zebra --player 2 --count 9 -o terms.txt");
    let lines = [
        "stats {} --pieces 70",
        "list {} --pieces 70 --board hex",
        "density {} --pieces 70",
        "render {} --pieces 70 --numbers -o -",
        "terms {} --empty --count 5",
        "check {} terms.txt",
        "cell {} 5",
        "diagram {}",
    ];
    for line in lines {
        let expected = desk.output(&line.replace("{}", "ferz zebra"));
        for file in ["view.toml", "stat", "https://example.org/#v=1&players=ferz/zebra"] {
            assert_eq!(desk.output(&line.replace("{}", file)), expected, "{line} {file}");
        }
    }
    desk.output("stat");
    assert_eq!(desk.list("knights.png"), desk.list("ferz zebra --pieces 50"));

    assert_eq!(desk.list("camel --pieces 9"), desk.list("1,3 --pieces 9"));
    assert_eq!(desk.list("two-kings --pieces 9"), desk.list("--preset two-kings --pieces 9"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure_and_an_endless_scene_is_refused() {
    let desk = Desk::new();
    assert_says(desk.run("list --pieces 1e5 -o /dev/full").code(1), "No space left");
    assert_says(desk.run("render --pieces 1e5 -o /dev/full").code(1), "No space left");
    assert_says(desk.run("stats --scene /dev/zero").code(2), "1 MiB");
}

#[cfg(unix)]
#[test]
fn a_law_or_a_scene_from_a_pipe_is_read_only_once() {
    let desk = Desk::new();
    let piped = |text: &str, line: &str| assert_cmd::Command::from_std(desk.command(line)).write_stdin(text).assert();
    let [law, scene] = [include_str!("../samples/law-v1.json"), include_str!("../samples/scene-v1.toml")];
    piped(law, "verify /dev/stdin").success();
    piped(scene, "animate /dev/stdin --frames 2 -o film.gif").success();
    assert_says(piped(scene, "verify /dev/stdin").code(2), "save it to a file first");
    let mut stats = assert_cmd::Command::from_std(desk.command("stats /dev/stdin"));
    stats.write_stdin(&include_bytes!("../samples/checkpoint-v4.knights")[..]);
    assert_says(stats.assert().code(2), "save it to a file first");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_old_file_as_it_was() {
    let desk = Desk::new();
    std::fs::write(desk.path("a.csv"), "old").unwrap();
    let mut child =
        desk.command("list queen queen --pieces 1e9 -o a.csv").stderr(std::process::Stdio::null()).spawn().unwrap();
    while desk.files().len() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    signal("INT", &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((desk.files(), std::fs::read(desk.path("a.csv")).unwrap()), (vec!["a.csv".into()], b"old".into()));
}
