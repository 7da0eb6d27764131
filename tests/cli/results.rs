//! `stats`, `list`, `presets`, `selftest` and `bench`.

use std::io::Read;
use std::process::Stdio;

use super::*;

#[test]
fn list_prints_the_opening_of_red_and_black() {
    let expected =
        "turn,player,cell,x,y\n1,1,0,0,0\n2,2,1,1,0\n3,1,2,1,1\n4,2,3,0,1\n5,1,5,-1,0\n6,2,4,-1,1\n7,1,9,2,-1\n";
    let desk = Desk::new();
    assert_eq!(desk.output("list knight knight --pieces 7"), expected);
    assert_eq!(desk.output("list --pieces 7 -o pieces.csv"), "");
    assert_eq!(std::fs::read_to_string(desk.path("pieces.csv")).unwrap(), expected);
}

#[test]
fn stats_prints_counts_and_last_cells() {
    let desk = Desk::new();
    let stats = desk.json("stats 2xKnight --rounds 5");
    let player = |index: usize| ["pieces", "last_cell"].map(|key| stats["players"][index][key].as_u64().unwrap());
    assert_eq!((stats["pieces"].as_u64(), player(0), player(1)), (Some(10), [5, 11], [5, 10]));
    assert!(desk.json("stats --pieces 1")["players"][1]["last_cell"].is_null());
    assert!(desk.output("stats --pieces 1e7").contains("5,000,000  0.491817  10,166,385"));
}

#[test]
fn one_of_anything_is_counted_in_the_singular() {
    let desk = Desk::new();
    assert!(desk.output("stats knight --pieces 1").starts_with("1 piece; the first cell is settled"));
    assert!(
        desk.output("verify knight --pieces 1").starts_with("the 1 piece agrees with the definition: 1 cell checked")
    );
    assert!(desk.output("verify --pieces 99 --sample 1").starts_with("1 window on 99 pieces agrees"));
    assert_says(desk.run("render --cells 1 --size 9 --cpu -o a.png").success(), "a.png: 1 cell, 9x9");
    desk.run("stats --pieces 1 --checkpoint run").success();
    assert_says(desk.run("stats --pieces 2 --checkpoint run").success(), "resuming at 1 piece\n");
}

fn last_cells(stats: &serde_json::Value) -> Vec<u64> {
    let players = stats["players"].as_array().unwrap();
    players.iter().map(|player| player["last_cell"].as_u64().unwrap()).collect()
}

/// From a separate program that plays on a flat grid, one piece at a time.
#[test]
fn large_games_end_on_known_cells() {
    let known: [(&str, &str, &[u64]); 9] = [
        ("knight knight", "1e9", &[1001758387, 1001726941]),
        ("3xknight", "1e8", &[106300982, 106288107, 106273377]),
        ("4xknight", "1e8", &[131732688, 131723127, 131714728, 131738732]),
        ("knight:avoid=all", "1e8", &[300043163]),
        ("king:avoid=all", "1e8", &[400009951]),
        ("knight zebra", "1e8", &[106796616, 106879185]),
        ("wazir ferz wazir ferz", "1e8", &[119742493, 119724787, 119744867, 119733328]),
        ("knight dabbaba wazir", "1e8", &[111015929, 111050794, 111050793]),
        ("camel zebra giraffe dromedary knight", "1e8", &[100954308, 100910178, 100935516, 100973682, 100970312]),
    ];
    for (rules, pieces, known) in known {
        let stats = Desk::new().json(&format!("stats {rules} --pieces {pieces}"));
        assert_eq!(last_cells(&stats), known, "{rules}");
    }
}

#[test]
fn cells_shows_exactly_the_pieces_on_the_first_cells() {
    let desk = Desk::new();
    for rules in ["knight knight", "king:avoid=all knight:avoid=none pawn", "queen:avoid=all none:avoid=none"] {
        let mut expected = desk.list(&format!("{rules} --pieces 12000"));
        expected.retain(|&[_, _, cell, ..]| cell < 5000);
        assert_eq!(desk.list(&format!("{rules} --cells 5k")), expected, "{rules}");
        assert_eq!(desk.json(&format!("stats {rules} --cells 5k"))["pieces"], expected.len());
    }
}

/// The presets that the OEIS has, each with the entry of its first player's cells.
const PUBLISHED_PRESETS: [(&str, &str); 22] = [
    ("red-black", "A392177"),
    ("one-knight", "A308885"),
    ("three-knights", "A400005"),
    ("four-knights", "A396116"),
    ("five-knights", "A396122"),
    ("knight-cycle", "A396330"),
    ("two-kings", "A393450"),
    ("one-king", "A307188"),
    ("two-queens", "A395348"),
    ("one-queen", "A273059"),
    ("one-amazon", "A307283"),
    ("hex-knights", "A395365"),
    ("hex-one-knight", "A395362"),
    ("hex-three-knights", "A396653"),
    ("hex-knight-cycle", "A396656"),
    ("hex-queens", "A396294"),
    ("hex-three-queens", "A400186"),
    ("quadrant-knights", "A392182"),
    ("quadrant-three", "A396461"),
    ("antidiagonal-queen", "A275897"),
    ("hilbert-knights", "A397052"),
    ("hilbert-king", "A396975"),
];

/// The others, with each player's last cell at 10,000 pieces. The flat grid's program was given the leaps in the comments.
const OTHER_PRESETS: [(&str, &[u64]); 12] = [
    ("alfil-dromedary", &[12810, 12808]),                     // 2,2 0,3
    ("knight-antelope", &[11291, 10548]),                     // 1,2 3,4
    ("knight-zebra", &[11254, 10600]),                        // 1,2 2,3
    ("knight-dabbaba-wazirs", &[13734, 14145, 14144, 14146]), // 1,2 0,2 0,1 0,1
    ("wazirs-ferzes", &[13787, 13625, 13789, 13628]),         // 0,1 1,1 0,1 1,1
    ("five-leapers", &[14098, 13347, 13864, 14140, 13703]),   // 1,3 2,3 1,4 0,3 1,2
    ("feathers", &[12381, 12344]),                            // 1,1 0,3
    ("lightning", &[11036, 12653]),                           // 4,4 1,2
    ("thorns", &[13540, 13485]),                              // 3,4 2,3
    ("cross-in-a-maze", &[12826, 12597, 12679]),              // 2,4 2,3 1,2
    ("mandala", &[13345, 13192, 13267]),                      // 0,2 1,2 3,4
    ("broken-glass", &[13028, 13013, 13033]),                 // 4,4 4,4 0,1
];

/// The surveys' finds, which the plain engine checks.
const FOUND_PRESETS: [&str; 17] = [
    "loom",
    "picture-frame",
    "crossroads",
    "basket",
    "framed-flower",
    "beads",
    "geode",
    "lava",
    "confetti",
    "fir-trees",
    "arrows",
    "icicles",
    "herringbone",
    "waves",
    "mountains",
    "circuits",
    "patchwork",
];

#[test]
fn a_preset_with_an_a_number_begins_as_published() {
    let desk = Desk::new();
    for (name, id) in PUBLISHED_PRESETS {
        let row = FIRST_TERMS.lines().find(|row| row.starts_with(id)).unwrap();
        let (_, published) = row.rsplit_once('\t').unwrap();
        let played = desk.output(&format!("terms --preset {name} --player 1 --count 10 --data"));
        assert_eq!(played.trim_end(), published, "{name}");
    }
}

#[test]
fn any_other_preset_ends_on_known_cells() {
    let desk = Desk::new();
    for (name, known) in OTHER_PRESETS {
        assert_eq!(last_cells(&desk.json(&format!("stats --preset {name} --pieces 10k"))), known, "{name}");
    }
    for name in FOUND_PRESETS {
        assert!(desk.output(&format!("verify --preset {name} --pieces 10k")).starts_with("all 10,000 pieces agree"));
    }
}

#[test]
fn just_those_presets_are_listed_and_with_their_a_numbers() {
    let table = Desk::new().output("presets");
    let mut listed: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split_whitespace().take(2).collect()).collect();
    let published = PUBLISHED_PRESETS.map(|(name, id)| [name, id]);
    let others = OTHER_PRESETS.map(|(name, _)| [name, "-"]);
    let mut checked = [&published[..], &others, &FOUND_PRESETS.map(|name| [name, "-"])].concat();
    listed.sort();
    checked.sort();
    assert_eq!(listed, checked);
}

#[test]
fn soak_the_selftest_runs_as_a_command_and_from_the_environment() {
    let desk = Desk::new();
    let report = desk.output("selftest");
    assert_eq!(report.lines().filter(|line| line.starts_with("ok")).count(), 5);
    desk.command("").env("KNIGHTS_SELFTEST", "1").assert().success().stdout(report);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = Desk::new()
        .command("list --pieces 1e12")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .current_dir(".")
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    child.wait_with_output().unwrap().assert().success().stderr("");
}
