//! `prove`, a law's file, and the commands that use a law.

use super::*;

#[test]
fn red_and_black_is_proved_in_words_and_its_file_is_verified() {
    let desk = Desk::new();
    let statement = desk.output("prove -o law.json").replace('\n', " ");
    for words in
        ["Proved.", "Its period is 2", "exactly 1/2 each for Black and Red", "repeating by (2, 0)", "solid Red"]
    {
        assert!(statement.contains(words), "{words:?} in {statement}");
    }
    let verdict = desk.output("verify law.json");
    assert!(verdict.contains("right forever") && verdict.contains("period 2 and densities 1/2, 1/2"), "{verdict}");

    let answer = desk.json("prove knight:avoid=all");
    assert!(
        answer["proved"] == true && answer["period"] == 6 && answer["from_ring"].as_u64().unwrap() < 100,
        "{answer}"
    );
    assert_eq!(desk.json("prove none")["densities"], serde_json::json!(["1/1"]));
}

#[test]
fn without_a_proof_it_says_why_exits_with_1_and_writes_nothing() {
    let desk = Desk::new();
    let cases = [
        ("--up-to 3e7", "can first change near ring 4,11"),
        ("knight zebra --up-to 1e7", "still changing"),
        ("queen knight", "rider"),
    ];
    for (arguments, why) in cases {
        let outcome = desk.run(&format!("prove {arguments} -o law.json")).code(1).stderr("");
        assert!(String::from_utf8_lossy(&outcome.get_output().stdout).contains(why));
        let answer: serde_json::Value =
            serde_json::from_slice(&desk.run(&format!("prove {arguments} --json")).code(1).get_output().stdout)
                .unwrap();
        assert!(answer["proved"] == false && answer["reason"].as_str().unwrap().contains(why), "{answer}");
    }
    assert!(desk.files().is_empty());
}

#[test]
fn a_law_reads_as_editors_save_it_and_a_damaged_or_false_one_is_refused() {
    let desk = Desk::new();
    let law = include_str!("../samples/law-v1.json");
    let verify = |bytes: &[u8]| {
        std::fs::write(desk.path("law.json"), bytes).unwrap();
        desk.run("verify law.json")
    };
    let for_windows = format!("\u{feff}{}", law.replace('\n', "\r\n"));
    verify(for_windows.as_bytes()).success();
    verify(&for_windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).success();

    assert_says(verify(&law.as_bytes()[..law.len() / 2]).code(2), "it is damaged");
    assert_says(verify(b"{\"proved\": true}").code(2), "not a law of Knights");
    assert_says(
        verify(law.replace("\"knights_law\": 1", "\"knights_law\": 3").as_bytes()).code(2),
        "install a newer Knights",
    );
    assert_says(verify(law.replace("ferz zebra", "ferz camel").as_bytes()).code(1), "the law is refused");
}

#[test]
fn each_sample_of_version_2_is_right() {
    let desk = Desk::new();
    for name in ["hex", "diamond", "quadrant", "antidiagonal", "turns"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/law-v2-{name}.json"));
        std::fs::copy(path, desk.path("sample.json")).unwrap();
        assert!(desk.output("verify sample.json").contains("right forever"), "{name}");
    }
}

#[test]
fn on_each_board_a_law_goes_to_the_last_cell() {
    let desk = Desk::new();
    for board in ["hex", "diamond", "quadrant", "antidiagonal"] {
        let game = format!("king king --board {board} --turns 1,2,2");
        let [[turn, player, cell, x, y]] = desk.list(&format!("{game} --from 3e17 --count 1"))[..] else { panic!() };
        assert_eq!((turn, player), (300_000_000_000_000_000, 2));
        assert_eq!(desk.json(&format!("stats {game} --pieces 3e17"))["players"][1]["last_cell"], cell);
        assert!(desk.output(&format!("cell {game} ({x},{y})")).ends_with(&format!("since turn {turn}\n")), "{game}");
        assert!(desk.output(&format!("cell {game} 999999999999999999")).starts_with("cell 999999999999999999 at"));
        // The board has one shape at any size.
        let [near, far] = ["1e14", "1e18"].map(|cells| desk.render(&format!("{game} --cells {cells} --size 40 --cpu")));
        assert!(far.count(RED) > 50 && far.count(RED).abs_diff(near.count(RED)) < 20, "{game}");
    }
}

#[test]
fn soak_each_command_prints_by_a_law_what_it_prints_by_playing() {
    let desk = Desk::new();
    let commands = [
        "stats ferz zebra --pieces 1000000001 --json",
        "stats ferz zebra --cells 1e9 --structure",
        "density ferz zebra --pieces 1e9 --rows 300",
        "cell ferz zebra 1000000007",
        "cell knight:avoid=all 1000000008",
        "list ferz zebra --from 1000000002 --count 300",
        "terms ferz zebra --player 2 --from 5e8 --count 300",
        "terms ferz zebra --derive turn-by-cell --from 1000000001 --count 300",
        "terms ferz zebra --derive negative-x-axis --from 16000 --count 30",
        "terms knight:avoid=all --empty --from 2e7 --count 300",
        "render ferz zebra --pieces 1e9 --size 100 --cpu -o -",
        "render ferz zebra --pieces 1e9 --size 300x200 --look weave --fill --cpu -o -",
        "animate ferz zebra --pieces 1e9 --size 64 --frames 6 -o -",
        "render ferz camel --board hex --pieces 1e9 --size 60 --cpu -o -",
        "density dabbaba knight --board diamond --pieces 1e9 --rows 300",
        "list ferz zebra --board quadrant --turns 1,2,2 --from 1000000002 --count 300",
        "cell camel dabbaba --board antidiagonal 1000000007",
    ];
    for command in commands {
        let [by_law, played] =
            ["", "--no-law"].map(|flag| desk.run(&format!("{command} {flag}")).success().get_output().stdout.clone());
        assert!(by_law == played && !played.is_empty(), "{command}");
    }
}

/// No test could play this far. A392177's a(10^12) is from a game that was played.
#[test]
fn a_law_goes_to_the_last_cell_and_nothing_else_does() {
    let desk = Desk::new();
    assert_eq!(desk.output("terms A392177 --from 1e12 --count 1"), "1000000000000 2000077690025\n");
    let [[turn, player, cell, x, y]] = desk.list("--from 1e17 --count 1")[..] else { panic!() };
    assert_eq!((turn, player), (100_000_000_000_000_000, 2));
    assert_eq!(desk.json("stats --pieces 1e17")["players"][1]["last_cell"], cell);
    assert!(desk.output(&format!("cell {x},{y}")).ends_with(&format!("(Red, knight) since turn {turn}\n")));
    std::fs::write(desk.path("b392178.txt"), format!("50000000000000000 {cell}\n")).unwrap();
    assert!(desk.output("check b392178.txt").starts_with("the 1 term agrees"));
    let picture = desk.render("--pieces 1e17 --size 200 --cpu");
    assert!([RED, BLACK].into_iter().all(|color| picture.count(color) > 19_000));

    assert_says(desk.run("stats knight:avoid=all --pieces 1e18").code(1), "cell 10^18");
    assert_says(desk.run("terms A392177 --from 6e17 --count 1").code(1), "cell 10^18");
    for (arguments, why) in [("--no-law", "--no-law is given"), ("queen knight", "a game with riders")] {
        assert_says(desk.run(&format!("stats {arguments} --pieces 1e16")).code(2), why);
    }
    desk.run("animate --cells 1e18 --frames 3 --size 50 -o far.gif").success();
    let [by_law, played] = ["", "--no-law"].map(|flag| {
        let outcome = desk.run(&format!("terms ferz zebra --empty --from 1e9 --count 1 --search 1e9 {flag}")).code(1);
        outcome.get_output().stderr.clone()
    });
    assert!(by_law == played && String::from_utf8_lossy(&played).contains("found below cell 1000000000"));
    assert_says(desk.run("verify --pieces 1e16").code(2), "10^15");
}

#[test]
fn soak_a_law_finds_the_empty_cells_beyond_the_usual_search() {
    let desk = Desk::new();
    let played = desk.output("terms --empty --count 600000 --search 1e9 --no-law");
    assert_eq!(desk.output("terms --empty --count 600000"), played);
    let last: Vec<u64> = played.lines().last().unwrap().split(' ').map(|field| field.parse().unwrap()).collect();
    assert!(last[1] > 100_000_000);
    assert_eq!(desk.output("terms --empty --from 600000 --count 1"), format!("600000 {}\n", last[1]));
    let far = "terms --empty --from 1e7 --count 2";
    assert_eq!(desk.output(far), desk.output(&format!("{far} --search 1e18")));
}

#[test]
fn from_gives_the_tail_of_what_is_printed_without_it() {
    let desk = Desk::new();
    for game in ["knight zebra", "3xknight", "queen knight"] {
        for goal in ["--pieces 400", "--cells 300"] {
            let whole = desk.list(&format!("{game} {goal}"));
            let tail: Vec<_> = whole.into_iter().filter(|row| row[0] >= 35).collect();
            assert_eq!(desk.list(&format!("{game} {goal} --from 35")), tail);
        }
        let derived = [
            "turn-by-cell",
            "lead-by-cell",
            "cell-gap-by-round",
            "signed-cell-by-turn",
            "signed-piece-by-cell",
            "positive-x-axis",
        ];
        for listing in
            ["--player 2".into(), "--empty".into()].into_iter().chain(derived.map(|kind| format!("--derive {kind}")))
        {
            let whole = desk.output(&format!("terms {game} {listing} --offset -3 --count 60"));
            let tail = desk.output(&format!("terms {game} {listing} --offset -3 --from 38 --count 19"));
            assert!(whole.ends_with(&tail) && tail.starts_with("38 "), "{game} {listing}");
        }
    }
    assert_says(desk.run("terms A392177 --from 0 --count 1").code(2), "starts at index 1");
    assert_says(desk.run("list --from 50 --pieces 10").code(2), "--count N");
}

#[test]
fn the_structure_says_whether_a_pattern_is_proved_regular_or_changing() {
    let desk = Desk::new();
    let cases = [
        ("--pieces 1e6", "still changing at ring 5"),
        ("--pieces 1e7", "regular since ring 1,216 but not proved"),
        ("--pieces 1e8", "proved from ring 4,2"),
        ("--pieces 1e17", "proved from ring 4,2"),
        ("knight zebra --pieces 1e7", "still changing"),
    ];
    for (game, verdict) in cases {
        let printed = desk.output(&format!("stats {game} --structure"));
        assert!(printed.contains(verdict), "{printed}");
    }
}
